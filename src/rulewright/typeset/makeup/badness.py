"""What is wrong with a page, and how much that matters. The weights only rank pages."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from rulewright.typeset.makeup.blocks import PINNED, PLATES, Block
from rulewright.typeset.makeup.keeps import LONGEST_LEAD_IN, LONGEST_LINE
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.placing import Item, Placed
from rulewright.typeset.makeup.tiers import Columns

SPARSE = 0.2
"""A last page that is less full than this looks like a mistake."""
EARLY_CUT = 2.5
"""In lines. A column that stops further above the foot than this seems to have ended its text."""


@dataclass(frozen=True)
class Flaws:
    holes: tuple[float, ...]
    """Below each column, as a share of the page's height. A last page has none."""
    stranded_headings: int
    parted_openings: int
    """A heading and one short paragraph, with their figure in the next column."""
    parted_lead_ins: int
    """A line of text whose figure has floated away from it."""
    lone_lines: int
    """Breaks that leave a widow, an orphan or a row alone, or split what asks not to be."""
    early_cuts: int
    """Paragraphs, lists and tables that are split well above the foot."""
    split_tables: int
    """Of those that would fit a page. Boxes count too."""
    split_entries: int
    splits_section: bool
    """Where there is room to spare: whether the next page starts with no heading."""
    floats: int
    """Figures that wait for the next page, while text that follows them goes ahead."""
    noticed_hole: float

    @property
    def emptiness(self) -> float:
        return sum(self.holes) / max(1, len(self.holes))

    @property
    def badness(self) -> float:
        return (
            sum(45 * (hole / self.noticed_hole) ** 2 for hole in self.holes)
            + 450 * (self.emptiness > self.noticed_hole)
            + 200 * (max(self.holes, default=0) - min(self.holes, default=0))
            + 2000 * self.stranded_headings
            + 250 * self.parted_openings
            + 180 * self.parted_lead_ins
            + 500 * self.lone_lines
            + 260 * self.early_cuts
            + 1100 * self.split_tables
            + 40 * self.split_entries
            + 70 * self.splits_section
            + 15 * self.floats
        )


def flaws_of(page: Page, columns: Columns, order: dict[Block, int]) -> Flaws:
    """`order` has the position of each block in its chapter."""
    text = [p for p in page.placed if p.item.block in order and p.item.block.kind not in PINNED]
    breaks = [(a, b.item) for a, b in pairwise(text) if b.x > a.x]
    if text and page.rest and page.rest[0].block.kind not in (*PLATES, *PINNED):
        breaks.append((text[-1], page.rest[0]))
    cuts = [placed for placed in text if placed.piece.stop and placed.piece.stop.kind != "forced"]
    furthest = max((order[placed.item.block] for placed in text), default=-1)
    waiting = (order.get(item.block, furthest) for item in page.rest[:3])
    return Flaws(
        holes_of(page, columns) if page.rest else (),
        sum(last.item.block.keeps_with_next and not last.piece.stop for last, _ in breaks),
        sum(_parts_opening(first, text, order) for _, first in breaks),
        sum(_parts_lead_in(first, text, order) for _, first in breaks),
        sum(bool(p.piece.stop and p.piece.stop.kind == "last resort") for p in cuts),
        sum(page.runs_on(p) and page.foot - p.bottom > EARLY_CUT * columns.line for p in cuts),
        sum(_splits_table(placed, page, columns) for placed in cuts),
        sum(first.block.is_in_entry for _, first in breaks),
        columns.has_room_to_spare and any(not item.block.starts_section for item in page.rest[:1]),
        sum(position < furthest for position in waiting),
        columns.noticed_hole,
    )


def coverage(page: Page, columns: Columns) -> float:
    """The share of the page that its blocks take."""
    return sum(p.width * p.height for p in page.placed) / (columns.width * page.height)


def holes_of(page: Page, columns: Columns) -> tuple[float, ...]:
    """The room below each column, as a share of the page's height."""
    return tuple((page.foot - foot) / page.height for _, _, foot in page.skyline(columns.flow.area))


def _parts_opening(first: Item, text: list[Placed], order: dict[Block, int]) -> bool:
    """`first` is the first item of a column."""
    if first.start or not (first.block.kind == "figure" or first.block.introduces_figure):
        return False
    return any(
        heading.item.block.kind == "heading"
        and 0 < words.item.block.length < LONGEST_LEAD_IN
        and order[words.item.block] + 1 == order[first.block]
        for heading, words in pairwise(text)
    )


def _parts_lead_in(first: Item, text: list[Placed], order: dict[Block, int]) -> bool:
    if first.start or not first.block.has_title:
        return False
    before = (p.item.block for p in text if order[p.item.block] + 1 == order.get(first.block))
    return any(0 < block.length < LONGEST_LINE for block in before)


def _splits_table(cut: Placed, page: Page, columns: Columns) -> bool:
    block, height = cut.item.block, cut.piece.setting.height
    if block.is_doubled:
        return page.runs_on(cut) and height < 0.95 * block.columns * page.height
    return block.is_short and height <= page.height
