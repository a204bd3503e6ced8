"""The inner side of a wrap-around cover."""

from __future__ import annotations

import pikepdf

from rulewright.pdf.geometry import Rect, bleed_of, is_bound_on_right, trim_of
from rulewright.pdf.impose.sheets import ImposedPdf, Placement
from rulewright.project.paper import INCH, Paper

GLUE_STRIP = INCH / 8
"""On each side of the spine. Glue does not hold on ink, so these and the spine are left bare."""


def impose_inside_covers(
    book: pikepdf.Pdf, front: pikepdf.Page | None, back: pikepdf.Page | None, spine: float
) -> pikepdf.Pdf:
    """One page of the cover's size, with the two pages of `book` on either side of the spine."""
    size = trim_of(book.pages[0]).size
    bleed = max(trim_of(book.pages[0]).gaps_to(bleed_of(book.pages[0])))
    left, right = Rect.at(0, 0, size), Rect.at(size.width + spine, 0, size)
    bare = GLUE_STRIP if spine else 0.0
    halves = [
        (left, left.grown(bleed, bleed, -bare, bleed)),
        (right, right.grown(-bare, bleed, bleed, bleed)),
    ]
    pages = (back, front) if is_bound_on_right(book) else (front, back)
    placed = zip(pages, halves, strict=True)
    sheets = ImposedPdf(book)
    sheets.add(
        Paper(right.right, size.height),
        [Placement(page, *half) for page, half in placed if page is not None],
    )
    [sheet] = sheets.pdf.pages
    sheet.MediaBox = sheet.BleedBox = trim_of(sheet).padded(bleed).array()
    return sheets.pdf
