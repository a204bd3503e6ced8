"""Six panels on the two sides of one sheet, folded in three like a letter."""

from __future__ import annotations

from itertools import accumulate, pairwise

import pikepdf
from pikepdf import Name

from rulewright.pdf.geometry import is_bound_on_right, stroke
from rulewright.pdf.impose.minizine import FOLD_MARK
from rulewright.pdf.impose.sheets import PlacedPage
from rulewright.pdf.impose.side_by_side import Panel, join_pages
from rulewright.project.paper import MM, Paper

OUTSIDE, INSIDE = (4, 5, 0), (1, 2, 3)
"""From left to right, counted in reading order: the cover, the inside, the flap and the back."""
TUCKED_IN = (3, 4)
TUCK = 2 * MM
"""How much narrower the leaf that folds inwards is, so that it lies flat."""
PANELS = len(OUTSIDE + INSIDE)


def widest_panel(sheet: Paper) -> Paper:
    return Paper((sheet.landscape.width + TUCK) / 3, sheet.landscape.height)


def impose_pamphlet(pdf: pikepdf.Pdf, sheet: Paper, marks_folds: bool) -> list[list[PlacedPage]]:
    """Turn six pages of the widest panel's size into the outside and the inside."""
    step, width = -1 if is_bound_on_right(pdf) else 1, widest_panel(sheet).width
    sides = []
    for pages in OUTSIDE[::step], INSIDE[::step]:
        edges = accumulate((width - TUCK * (page in TUCKED_IN) for page in pages), initial=0.0)
        sides.append([Panel(p, *ends) for p, ends in zip(pages, pairwise(edges), strict=True)])
    # Drawn in reading order, so that the text can be extracted in it.
    join_pages(pdf, [sorted(side) for side in sides])
    pdf.Root.ViewerPreferences.PrintScaling = Name("/None")
    pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipShortEdge
    if marks_folds:
        top = sheet.landscape.height
        ends = (0.0, FOLD_MARK), (top, top - FOLD_MARK)
        ticks = [(each.left, a, each.left, b) for each in sides[1][1:] for a, b in ends]
        marks = stroke(ticks, "0.45 G 0.5 w [1 2] 0 d")
        pdf.pages[1].contents_add(f"\n/Artifact BMC {marks} EMC".encode())
    across = sheet.landscape.width
    return [
        [PlacedPage(page, left / across, 0, right / across, 1) for page, left, right in side]
        for side in sides
    ]
