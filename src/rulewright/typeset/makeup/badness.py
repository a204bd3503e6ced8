"""What is wrong with a page, and how much that matters. The weights only rank pages."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from rulewright.typeset.makeup.blocks import Block
from rulewright.typeset.makeup.keeps import LONGEST_LEAD_IN
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.placing import Item, Placed
from rulewright.typeset.makeup.tiers import Columns

NOTICED_HOLE = 0.15
"""A page that is emptier than this looks like a mistake, unless it ends a chapter."""
SPARSE = 0.2
"""So does a last page that is less full than this."""


@dataclass(frozen=True)
class Flaws:
    holes: tuple[float, ...]
    """Below each column, as a share of the page's height. A last page has none."""
    stranded_headings: int
    parted_openings: int
    """A heading and one short paragraph, with their figure in the next column."""
    lone_lines: int
    """Breaks that leave a widow, an orphan or a row alone, or split what asks not to be."""
    split_tables: int
    """Of those that would fit a page. Boxes count too."""
    split_entries: int
    floats: int
    """Figures that wait for the next page, while text that follows them goes ahead."""

    @property
    def emptiness(self) -> float:
        return sum(self.holes) / max(1, len(self.holes))

    @property
    def badness(self) -> float:
        return (
            sum(2000 * hole**2 for hole in self.holes)
            + 150 * (self.emptiness > NOTICED_HOLE)
            + 2000 * self.stranded_headings
            + 250 * self.parted_openings
            + 500 * self.lone_lines
            + 700 * self.split_tables
            + 40 * self.split_entries
            + 15 * self.floats
        )


def flaws_of(page: Page, columns: Columns, order: dict[Block, int]) -> Flaws:
    """`order` has the position of each block in its chapter."""
    text = [placed for placed in page.placed if placed.item.block in order]
    breaks = [(a, b.item) for a, b in pairwise(text) if b.x > a.x]
    breaks += [(text[-1], page.rest[0])] if text and page.rest else []
    cuts = [placed for placed in text if placed.piece.stop and placed.piece.stop.kind != "forced"]
    furthest = max((order[placed.item.block] for placed in text), default=-1)
    waiting = (order.get(item.block, furthest) for item in page.rest[:3])
    return Flaws(
        _holes(page, text, columns) if page.rest else (),
        sum(last.item.block.keeps_with_next and not last.piece.stop for last, _ in breaks),
        sum(_parts_opening(first, text, order) for _, first in breaks),
        sum(bool(p.piece.stop and p.piece.stop.kind == "last resort") for p in cuts),
        sum(_splits_table(placed, page, columns) for placed in cuts),
        sum(first.block.is_in_entry for _, first in breaks),
        sum(position < furthest for position in waiting),
    )


def coverage(page: Page, columns: Columns) -> float:
    """The share of the page that its blocks take."""
    return sum(p.width * p.piece.height for p in page.placed) / (columns.width * page.height)


def _holes(page: Page, text: list[Placed], columns: Columns) -> tuple[float, ...]:
    if any(placed.item.block.kind == "plate" for placed in text):
        return ()
    area, holes = columns.flow.area, []
    for number in range(area.columns):
        x = number * (area.column_width(area.columns) + area.gap) + 1
        bottom = max(
            (p.bottom for p in text if area.columns == 1 or p.x < x < p.x + p.width), default=0.0
        )
        holes.append(max(0.0, page.foot - bottom) / page.height)
    return tuple(holes)


def _parts_opening(first: Item, text: list[Placed], order: dict[Block, int]) -> bool:
    """`first` is the first item of a column."""
    if first.start or first.block.kind != "figure":
        return False
    return any(
        heading.item.block.kind == "heading"
        and 0 < words.item.block.length < LONGEST_LEAD_IN
        and order[words.item.block] + 1 == order[first.block]
        for heading, words in pairwise(text)
    )


def _splits_table(cut: Placed, page: Page, columns: Columns) -> bool:
    block, height = cut.item.block, cut.piece.setting.height
    if block.is_doubled:
        runs_on = (
            bool(page.rest) and page.rest[0].block is block and page.rest[0].start == cut.piece.rest
        )
        return runs_on and height < 0.95 * block.columns * page.height
    return block.is_short and height <= page.height
