"""Eight pages on one side of one sheet, made into a booklet by three folds and a slit."""

from __future__ import annotations

import pikepdf

from rulewright.diagnostics import fault
from rulewright.pdf.geometry import LineSegment, Rect, is_bound_on_right, stroke
from rulewright.pdf.impose.sheets import ImposedPdf, Placement, padded_page_order
from rulewright.project.paper import INCH, Paper

BOTTOM_ROW, TOP_ROW = (6, 7, 8, 1), (5, 4, 3, 2)
PAGES = len(BOTTOM_ROW + TOP_ROW)
FOLD_MARK = INCH / 2
"""Long enough to reach past the edge that a desk printer leaves blank."""


def impose_minizine(pdf: pikepdf.Pdf, sheet: Paper) -> pikepdf.Pdf:
    count, sheet, panel = len(pdf.pages), sheet.landscape, sheet.eighth
    if count > PAGES:
        raise fault(f"a mini-zine holds {PAGES} pages, not {count}", hint="cut some text")
    order = padded_page_order(count, PAGES, back_cover=True)
    step = -1 if is_bound_on_right(pdf) else 1
    placements = {
        number: Placement(
            pdf.pages[index],
            Rect.at(column * panel.width, row * panel.height, panel),
            upside_down=numbers is TOP_ROW,
        )
        for row, numbers in enumerate((BOTTOM_ROW, TOP_ROW))
        for column, number in enumerate(numbers[::step])
        if (index := order[number - 1]) is not None
    }
    sheets = ImposedPdf(pdf)
    sheets.ask_for_actual_size(None)
    # Drawn in reading order, so that the text can be extracted in it.
    sheets.add(sheet, [placements[number] for number in sorted(placements)], _marks(sheet, panel))
    return sheets.pdf


def _marks(sheet: Paper, panel: Paper) -> str:
    """Dotted ticks where each fold meets an edge, and a dashed line for the slit."""
    middle = panel.height
    folds: list[LineSegment] = [
        (0, middle, FOLD_MARK, middle),
        (sheet.width, middle, sheet.width - FOLD_MARK, middle),
    ]
    for x in (panel.width, 2 * panel.width, 3 * panel.width):
        folds += [(x, 0, x, FOLD_MARK), (x, sheet.height, x, sheet.height - FOLD_MARK)]
    start, end = panel.width, 3 * panel.width
    stops = [(x, middle - 3, x, middle + 3) for x in (start, end)]
    return "\n".join(
        [
            stroke(folds, "0.45 G 0.5 w [1 2] 0 d"),
            stroke([(start, middle, end, middle)], "0.5 w [5 3] 0 d"),
            stroke(stops, "0.5 w"),
        ]
    )
