"""Reader's spreads: facing pages side by side, as in the open book."""

from __future__ import annotations

import pikepdf

from rulewright.book.paper import Paper
from rulewright.pdf.impose.sheets import Placement, Sheets
from rulewright.pdf.press.geometry import Rect, trim_of


def impose_spreads(pdf: pikepdf.Pdf) -> pikepdf.Pdf:
    """The first page stands alone, as does the last if it is a left-hand page."""
    pages = list(pdf.pages)
    size = trim_of(pages[0]).size
    sheets = Sheets(pdf)
    for spread in [pages[:1], *(pages[i : i + 2] for i in range(1, len(pages), 2))]:
        sheets.add(
            Paper(size.width * len(spread), size.height),
            [Placement(page, Rect.at(i * size.width, 0, size)) for i, page in enumerate(spread)],
        )
    return sheets.pdf
