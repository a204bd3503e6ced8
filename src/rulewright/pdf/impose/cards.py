"""Cards in a grid with cut marks, and their backs mirrored to print behind them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pikepdf
from pikepdf import Name

from rulewright.book.paper import INCH, Paper
from rulewright.book.printing import Flip
from rulewright.diagnostics import fault
from rulewright.pdf.impose.card_tags import CardTags
from rulewright.pdf.impose.sheets import Placement, Sheets, backs_need_turning
from rulewright.pdf.press.geometry import Line, Rect, bleed_of, cut_marks, stroke, trim_of

DESK_MARGIN = INCH / 4
CORNER_MARK = 3.0
ROUNDING = 0.01


@dataclass(frozen=True)
class Printed:
    """One card, as pages of the stitched decks."""

    size: Paper
    front: int
    back: int


@dataclass(frozen=True)
class Grid:
    """Cards centred on a sheet, which is what lets the backs line up."""

    sheet: Paper
    card: Paper
    bleed: float
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def placed(self, pages: Sequence[pikepdf.Page], mirrored: bool = False) -> list[Placement]:
        frames = [self._frame(index, mirrored) for index in range(len(pages))]
        return [Placement(p, f, f.padded(self.bleed)) for p, f in zip(pages, frames, strict=True)]

    def _frame(self, index: int, mirrored: bool) -> Rect:
        row, column = divmod(index, self.columns)
        across = (column - (self.columns - 1) / 2) * (self.card.width + 2 * self.bleed)
        down = (row - (self.rows - 1) / 2) * (self.card.height + 2 * self.bleed)
        return Rect.at(
            (self.sheet.width - self.card.width) / 2 + (-across if mirrored else across),
            (self.sheet.height - self.card.height) / 2 - down,
            self.card,
        )


def card_grid(card: Paper, sheet: Paper, bleed: float = 0.0) -> Grid:
    """The grid that holds most, with the sheet either way up."""

    def fitting(room: float, length: float) -> int:
        return max(0, int((room - 2 * DESK_MARGIN + ROUNDING) // (length + 2 * bleed)))

    grids = [
        Grid(way, card, bleed, fitting(way.width, card.width), fitting(way.height, card.height))
        for way in (sheet.portrait, sheet.landscape)
    ]
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        raise fault("a card does not fit on the sheet", hint="use smaller cards or larger paper")
    return best


def impose_cards(
    pdf: pikepdf.Pdf, cards: Sequence[Printed], sheet: Paper, flip: Flip | None
) -> pikepdf.Pdf:
    """Cards of one size share sheets, whatever their deck. With no `flip` there are no backs."""
    pages, sheets = list(pdf.pages), Sheets(pdf)
    sheets.ask_for_actual_size(flip)
    tags = CardTags(pdf, sheets.pdf) if Name.StructTreeRoot in pdf.Root else None
    for size in dict.fromkeys(card.size for card in cards):
        same = [card for card in cards if card.size == size]
        first = pages[same[0].front]
        grid = card_grid(size, sheet, min(trim_of(first).gaps_to(bleed_of(first))))
        for start in range(0, len(same), grid.capacity):
            batch = same[start : start + grid.capacity]
            fronts = grid.placed([pages[card.front] for card in batch])
            marks = _marks([front.frame for front in fronts], grid.bleed)
            sheets.add(grid.sheet, fronts, f"/Artifact BMC {marks} EMC")
            if tags:
                side = sheets.pdf.pages[-1]
                for index, front in enumerate(fronts):
                    tags.add(front.page, side.Resources.XObject[f"/Page{index}"], side)
            if flip:
                backs = grid.placed([pages[card.back] for card in batch], mirrored=True)
                sheets.add(grid.sheet, backs, turned=backs_need_turning(grid.sheet, flip))
    return sheets.pdf


def _marks(frames: list[Rect], bleed: float) -> str:
    columns = sorted({round(x, 2) for frame in frames for x in (frame.left, frame.right)})
    rows = sorted({round(y, 2) for frame in frames for y in (frame.bottom, frame.top)})
    block = Rect(columns[0], rows[0], columns[-1], rows[-1])
    lines: list[Line] = cut_marks(columns, rows, block.padded(bleed))
    if not bleed:
        # A desk printer may not reach the marks outside, and the first cut removes them.
        for x in columns:
            for y in rows:
                lines.append((x - CORNER_MARK, y, x + CORNER_MARK, y))
                lines.append((x, y - CORNER_MARK, x, y + CORNER_MARK))
    return stroke(lines)
