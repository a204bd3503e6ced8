"""Cards in a grid with cut marks, and their backs mirrored to print behind them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pikepdf
from pikepdf import Name

from rulewright.diagnostics import fault
from rulewright.outputs.cards.pdf_tags import CardTags
from rulewright.pdf.geometry import LineSegment, Rect, bleed_of, cut_marks, stroke, trim_of
from rulewright.pdf.impose.sheets import ImposedPdf, Placement, backs_need_rotating
from rulewright.project.paper import INCH, Paper
from rulewright.project.printing import Flip

DESK_MARGIN = INCH / 4
CORNER_MARK = 3.0
TOLERANCE = 0.01


@dataclass(frozen=True)
class CardPages:
    """One card: its size, and the indices of its front and back in the PDF of the decks."""

    size: Paper
    front: int
    back: int


@dataclass(frozen=True)
class CardGrid:
    """Rows and columns of cards, centred on a sheet so that the backs line up with the fronts."""

    sheet: Paper
    card: Paper
    bleed: float
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def placements(self, pages: Sequence[pikepdf.Page], mirrored: bool = False) -> list[Placement]:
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


def card_grid(card: Paper, sheet: Paper, bleed: float = 0.0) -> CardGrid:
    """The grid that holds the most cards, on a portrait or a landscape sheet."""

    def count_fitting(room: float, length: float) -> int:
        return max(0, int((room - 2 * DESK_MARGIN + TOLERANCE) // (length + 2 * bleed)))

    grids = [
        CardGrid(
            way,
            card,
            bleed,
            count_fitting(way.width, card.width),
            count_fitting(way.height, card.height),
        )
        for way in (sheet.portrait, sheet.landscape)
    ]
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        raise fault("a card does not fit on the sheet", hint="use smaller cards or larger paper")
    return best


def impose_cards(
    pdf: pikepdf.Pdf, cards: Sequence[CardPages], sheet: Paper, flip: Flip | None
) -> ImposedPdf:
    """Arrange cards on sheets, grouped by size, not by deck. With no `flip` there are no backs."""
    pages, sheets = list(pdf.pages), ImposedPdf(pdf)
    sheets.ask_for_actual_size(flip)
    tags = CardTags(pdf, sheets.pdf) if Name.StructTreeRoot in pdf.Root else None
    for size in dict.fromkeys(card.size for card in cards):
        same = [card for card in cards if card.size == size]
        first = pages[same[0].front]
        grid = card_grid(size, sheet, min(trim_of(first).gaps_to(bleed_of(first))))
        for start in range(0, len(same), grid.capacity):
            batch = same[start : start + grid.capacity]
            fronts = grid.placements([pages[card.front] for card in batch])
            marks = _marks([front.frame for front in fronts], grid.bleed)
            sheets.add(grid.sheet, fronts, f"/Artifact BMC {marks} EMC")
            if tags:
                side = sheets.pdf.pages[-1]
                for index, front in enumerate(fronts):
                    tags.add(front.page, side.Resources.XObject[f"/Page{index}"], side)
            if flip:
                backs = grid.placements([pages[card.back] for card in batch], mirrored=True)
                sheets.add(grid.sheet, backs, turned=backs_need_rotating(grid.sheet, flip))
    return sheets


def _marks(frames: list[Rect], bleed: float) -> str:
    columns = sorted({round(x, 2) for frame in frames for x in (frame.left, frame.right)})
    rows = sorted({round(y, 2) for frame in frames for y in (frame.bottom, frame.top)})
    block = Rect(columns[0], rows[0], columns[-1], rows[-1])
    lines: list[LineSegment] = cut_marks(columns, rows, block.padded(bleed))
    if not bleed:
        # Mark each corner too: a desk printer may miss the outer marks, and one cut removes them.
        for x in columns:
            for y in rows:
                lines.append((x - CORNER_MARK, y, x + CORNER_MARK, y))
                lines.append((x, y - CORNER_MARK, x, y + CORNER_MARK))
    return stroke(lines)
