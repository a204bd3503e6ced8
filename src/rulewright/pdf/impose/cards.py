"""Cards in a grid with cut marks, and their backs mirrored to print behind them."""

from __future__ import annotations

from dataclasses import dataclass

import pikepdf

from rulewright.book.paper import INCH, Paper
from rulewright.book.printing import Flip
from rulewright.diagnostics import fault
from rulewright.pdf.impose.sheets import Placement, Sheets, backs_need_turning
from rulewright.pdf.press.geometry import Line, Rect, bleed_of, cut_marks, stroke, trim_of

DESK_MARGIN = INCH / 4
CORNER_MARK = 3.0
ROUNDING = 0.01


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

    def frame(self, index: int, mirrored: bool = False) -> Rect:
        row, column = divmod(index, self.columns)
        across = (column - (self.columns - 1) / 2) * (self.card.width + 2 * self.bleed)
        down = (row - (self.rows - 1) / 2) * (self.card.height + 2 * self.bleed)
        return Rect.at(
            (self.sheet.width - self.card.width) / 2 + (-across if mirrored else across),
            (self.sheet.height - self.card.height) / 2 - down,
            self.card,
        )


def card_grid(card: Paper, sheet: Paper, margin: float = DESK_MARGIN, bleed: float = 0.0) -> Grid:
    """The grid that holds most, with the sheet either way up."""

    def fitting(room: float, length: float) -> int:
        return max(0, int((room - 2 * margin + ROUNDING) // (length + 2 * bleed)))

    grids = [
        Grid(way, card, bleed, fitting(way.width, card.width), fitting(way.height, card.height))
        for way in (sheet.portrait, sheet.landscape)
    ]
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        raise fault("a card does not fit on the sheet", hint="use smaller cards or larger paper")
    return best


def impose_cards(
    fronts: pikepdf.Pdf,
    sheet: Paper,
    backs: pikepdf.Pdf | None = None,
    flip: Flip = "long-edge",
    margin: float = DESK_MARGIN,
) -> pikepdf.Pdf:
    """`backs` has a page for each card, or one for them all."""
    faces = list(fronts.pages)
    reverses = [] if backs is None else list(backs.pages)
    if len(reverses) == 1:
        reverses *= len(faces)
    if reverses and len(reverses) != len(faces):
        raise ValueError(f"{len(faces)} cards cannot have {len(reverses)} backs")
    trim = trim_of(faces[0])
    grid = card_grid(trim.size, sheet, margin, min(trim.gaps_to(bleed_of(faces[0]))))

    def placed(pages: list[pikepdf.Page], mirrored: bool) -> list[Placement]:
        frames = [grid.frame(index, mirrored) for index in range(len(pages))]
        return [Placement(p, f, f.padded(grid.bleed)) for p, f in zip(pages, frames, strict=True)]

    sheets = Sheets(fronts)
    sheets.ask_for_actual_size(flip if reverses else None)
    for start in range(0, len(faces), grid.capacity):
        batch = slice(start, start + grid.capacity)
        cards = placed(faces[batch], mirrored=False)
        sheets.add(grid.sheet, cards, _marks([card.frame for card in cards], grid.bleed))
        if reverses:
            turned = backs_need_turning(grid.sheet, flip)
            sheets.add(grid.sheet, placed(reverses[batch], mirrored=True), turned=turned)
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
