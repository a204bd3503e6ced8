"""Fills one tier of columns from a queue of blocks, and makes their feet level."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise

from rulewright.typeset.makeup.blocks import FEW_LINES, Flow
from rulewright.typeset.makeup.column import ColumnFrame
from rulewright.typeset.makeup.placing import Placed, Queue, Tier, ahead_of

WIDEST_STRETCH = 1.3
"""In lines: the most that a gap above a heading or figure grows, to bring a column to the foot."""
NARROW_STRETCH = 0.2
"""The same, for a gap between paragraphs."""
MOST_LEVELLED = 3
"""In lines: the most that a column gains, to end level with one that is not at the foot."""
USUAL_ROW_STRETCH, MOST_ROW_STRETCH = 1.1, 1.25
"""How far a table opens out to level its column, and to mend a hole."""
SIDE_BY_SIDE_ROW_STRETCH = 1.07
"""The most for a table that stands beside another, where unequal rows would show."""
NOTICED_HOLE = 0.15
"""A page that is emptier than this looks like a mistake, unless it ends a chapter."""


@dataclass(frozen=True)
class Columns:
    """A flow's columns, and how tightly they are being filled."""

    flow: Flow
    page_height: float
    spacing: float = 1.0
    """Scales the gaps between blocks."""
    table_hole: float = 0.5
    """As a share of the page's height: the largest gap that is left to keep a table whole."""
    entry_hole: float = 0.12
    """The same, for a short entry."""
    shortfall: float = 0.0
    """In the same units: how far above the foot to stop, so that the next page has more."""
    is_verso: bool = False
    noticed_hole: float = NOTICED_HOLE
    squeezes: bool = False
    """Whether tables' rows are closed up."""
    keeps_sections: bool = False
    """Whether a page ends before a section that it cannot finish."""

    @property
    def has_room_to_spare(self) -> bool:
        """Whether a hole costs little, as where art will fill it."""
        return self.noticed_hole > 2 * NOTICED_HOLE

    @property
    def count(self) -> int:
        return self.flow.area.columns

    @property
    def width(self) -> float:
        return self.flow.area.width

    @property
    def line(self) -> float:
        return self.flow.area.line

    def tier(self, queue: Queue, room: float, tops_page: bool) -> Tier:
        """The leading blocks that want the same number of columns, level if they run out."""
        count = queue[0].block.columns
        column = ColumnFrame(
            count,
            count,
            self.flow.area.column_width(count),
            room - self.shortfall * self.page_height,
            self.page_height,
            self.spacing,
            self.table_hole,
            self.entry_hole,
            tops_page,
            self.is_verso,
            self.squeezes,
        )
        filled = self._fill_all(queue, column)
        used = queue[: len(queue) - len(filled.rest)]
        is_broken = any(item.block.kind == "column-break" for item in used)
        if filled.is_full or filled.floated or is_broken or count == 1:
            return filled
        trial = replace(column, room=filled.height, tops_page=False, is_trial=True, floats=False)
        level = self._levelled(queue, filled, trial)
        if self._is_better_across(filled, level):
            across = replace(trial, set_for=1, width=self.width).fill(queue)
            return self._with_even_feet(level) if across.is_full else across
        return self._with_even_feet(level)

    def _with_even_feet(self, tier: Tier) -> Tier:
        """Stretch each column to the longest, where a little will do it."""
        runs = groupby(tier.placed, lambda placed: placed.x)
        columns = [replace(tier, placed=tuple(run)) for _, run in runs]
        even = (
            self._stretched(column, tier.height, columns)
            if tier.height - column.height < MOST_LEVELLED * self.line
            else column.placed
            for column in columns
        )
        return replace(tier, placed=tuple(chain.from_iterable(even)))

    def _levelled(self, queue: Queue, filled: Tier, trial: ColumnFrame) -> Tier:
        """With no short block split if that can be, and else only those that were split before."""
        bottoms = {placed.x: placed.bottom for placed in filled.placed}
        resumed = (placed.item.block for placed in filled.placed if placed.item.start)
        split = frozenset(block for block in resumed if block.is_short)
        for may_split in dict.fromkeys([trial.may_split, split]):
            height, step = sum(bottoms.values()) / trial.count + self.line / 2, self.line / 2
            while height < filled.height:
                level = self._fill_all(queue, replace(trial, room=height, may_split=may_split))
                if not level.is_full:
                    return level
                height, step = height + step, step * 1.5
        return filled

    def _is_better_across(self, filled: Tier, level: Tier) -> bool:
        if self.count == 1 or not filled.placed:
            return False
        if any(placed.item.start for placed in filled.placed[:2]):  # The first may be a mark.
            return False  # Its two last lines would become a widow.
        is_lopsided = not any(placed.x for placed in level.placed)
        if not filled.rest or filled.rest[0].block.kind != "figure":
            return is_lopsided and filled.placed[-1].item.block.is_short
        return (
            is_lopsided
            or sum({p.x: p.bottom for p in level.placed}.values()) < FEW_LINES * self.line
        )

    def _fill_all(self, queue: Queue, first: ColumnFrame) -> Tier:
        columns: list[Tier] = []
        filled = Tier((), queue, (), is_full=True)
        for number in range(first.count):
            is_beside_start = number > 0 and not queue[0].start
            column = replace(
                first, is_beside_start=is_beside_start, is_last=number == first.count - 1
            )
            columns.append(filled := column.fill(ahead_of(filled.rest, filled.floated)))
            if not filled.placed or not (filled.is_full or filled.floated):
                break
        placed: list[Placed] = []
        foot = first.room + self.shortfall * self.page_height
        for number, each in enumerate(columns):
            stretch = each.is_full and not first.is_trial
            in_column = self._stretched(each, foot, columns) if stretch else each.placed
            placed += [
                p.moved(right=number * (first.width + self.flow.area.gap)) for p in in_column
            ]
        return replace(filled, placed=tuple(placed))

    def _stretched(self, column: Tier, room: float, columns: list[Tier]) -> tuple[Placed, ...]:
        """Share slack among the gaps and the tables' rows, if a little will end it or hide it."""
        slack = room - column.height
        if slack <= 0:
            return column.placed
        if squeeze := sum(each.piece.height * max(0, 1 - each.stretch) for each in column.placed):
            # Rows that were closed up are opened first.
            opened = self._with_slack(column.placed, min(slack, squeeze), 1.0, gaps=False)
            column, slack = replace(column, placed=opened or column.placed), max(0, slack - squeeze)
        excess = slack - 0.95 * self.noticed_hole * self.page_height
        beside = (p for other in columns if other is not column for p in other.placed)
        most = SIDE_BY_SIDE_ROW_STRETCH if any(p.is_elastic for p in beside) else MOST_ROW_STRETCH
        tries = [(slack, min(most, USUAL_ROW_STRETCH)), *[(slack, most)] * (self.count > 1)]
        tries += [(excess, most)] * (excess > 0)
        stretched = (self._with_slack(column.placed, *each) for each in tries)
        return next(filter(None, stretched), column.placed)

    def _with_slack(
        self, column: tuple[Placed, ...], slack: float, most_stretch: float, gaps: bool = True
    ) -> tuple[Placed, ...] | None:
        """`None` if the gaps and the rows cannot take so much."""
        above = [0.0, *(gaps * self._most_added(*pair) for pair in pairwise(column))]
        within = [
            p.piece.height * max(0.0, most_stretch - p.stretch) * p.is_elastic for p in column
        ]
        most = sum(above) + sum(within)
        if not 0 < slack <= most + 0.01 or not most:
            return None
        share, down, stretched = slack / most, 0.0, []
        for placed, gap, growth in zip(column, above, within, strict=False):
            placed, down = placed.moved(down=down + share * gap), down + share * (gap + growth)
            more = share * growth / placed.piece.height if growth else 0.0
            stretched.append(placed._replace(stretch=placed.stretch + more) if more else placed)
        return tuple(stretched)

    def _most_added(self, above: Placed, below: Placed) -> float:
        if below.item.start:
            return 0.0
        if below.item.block.kind in ("opener", "heading", "figure"):
            return 0.0 if above.item.block.keeps_with_next else WIDEST_STRETCH * self.line
        has_gap = below.y - above.bottom > 1 and not above.item.block.keeps_with_next
        return NARROW_STRETCH * self.line if has_gap else 0.0
