"""Imposes a saddle-stitched booklet: two pages to a side, in order once folded and nested."""

from __future__ import annotations

from dataclasses import dataclass

import pikepdf

from rulewright.diagnostics import Report
from rulewright.pdf.geometry import (
    MARK_GAP,
    Rect,
    bleed_of,
    cut_marks,
    is_bound_on_right,
    stroke,
    trim_of,
)
from rulewright.pdf.impose.sheets import (
    ImposedPdf,
    Placement,
    backs_need_rotating,
    padded_page_order,
)
from rulewright.project.edition import round_up
from rulewright.project.paper import Paper
from rulewright.project.printing import PAGES_PER_SHEET, Booklet

WARN_BELOW_SCALE = 0.9
"""Low enough that A5 on Letter, or half-letter on A4, gives no warning."""


@dataclass(frozen=True)
class SheetSide:
    """One side of a sheet. Pages count from 0, and None is a blank."""

    left: int | None
    right: int | None
    is_back: bool
    depth: int
    """How many sheets of its signature lie outside this one."""


def booklet_sides(count: int, settings: Booklet, back_cover: bool = False) -> list[SheetSide]:
    """The sides in printing order."""
    pages = padded_page_order(count, round_up(count, PAGES_PER_SHEET), back_cover)
    size = settings.signature or len(pages)
    sides = []
    for start in range(0, len(pages), size):
        signature = pages[start : start + size]
        for depth in range(len(signature) // PAGES_PER_SHEET):
            first, last = 2 * depth, -1 - 2 * depth
            sides.append(SheetSide(signature[last], signature[first], False, depth))
            sides.append(SheetSide(signature[first + 1], signature[last - 1], True, depth))
    if settings.duplex:
        return sides
    fronts, backs = sides[::2], sides[1::2]
    return fronts + (backs[::-1] if settings.reverse_backs else backs)


def impose_booklet(
    pdf: pikepdf.Pdf, settings: Booklet, report: Report, back_cover: bool = False
) -> pikepdf.Pdf:
    pages = list(pdf.pages)
    trim = trim_of(pages[0])
    size = trim.size
    paper = settings.paper or _rounded(size).desk_sheet
    sheet = max(paper.landscape, paper.portrait, key=lambda option: _scale(size, option))
    scale = _scale(size, sheet)
    if scale < WARN_BELOW_SCALE:
        report.warn(
            f"the booklet's pages are reduced to {int(scale * 100)}% to fit two on a sheet",
            settings.origin,
            "give the book a smaller `paper`, such as `a5`, or the booklet a larger one",
        )
    page = Paper(size.width * scale, size.height * scale)
    fold, foot = sheet.width / 2, (sheet.height - page.height) / 2
    spread = Rect(fold - page.width, foot, fold + page.width, foot + page.height)
    inked = spread.padded(scale * max(trim.gaps_to(bleed_of(pages[0]))))
    needs_cutting = max(spread.gaps_to(Rect.at(0, 0, sheet))) > 2 * MARK_GAP
    marks = cut_marks([spread.left, spread.right], [spread.bottom, spread.top], inked)

    sheets = ImposedPdf(pdf)
    sheets.ask_for_actual_size(settings.flip if settings.duplex else None)
    for side in booklet_sides(len(pages), settings, back_cover):
        creep = side.depth * settings.creep
        left, right = (side.right, side.left) if is_bound_on_right(pdf) else (side.left, side.right)
        halves = [
            (left, Rect.at(spread.left + creep, foot, page), inked._replace(right=fold)),
            (right, Rect.at(fold - creep, foot, page), inked._replace(left=fold)),
        ]
        sheets.add(
            sheet,
            [Placement(pages[i], frame, window) for i, frame, window in halves if i is not None],
            stroke(marks) if needs_cutting and not side.is_back else "",
            turned=side.is_back and backs_need_rotating(sheet, settings.flip),
        )
    return sheets.pdf


def _scale(page: Paper, sheet: Paper) -> float:
    return min(1.0, sheet.width / (2 * page.width), sheet.height / page.height)


def _rounded(size: Paper) -> Paper:
    """Round to hundredths of a point, so that `desk_sheet` can tell a size that is in inches."""
    return Paper(round(size.width, 2), round(size.height, 2))
