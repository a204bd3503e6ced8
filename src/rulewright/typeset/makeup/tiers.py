"""Fills one tier of columns from a queue of blocks, and makes their feet level."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.typeset.makeup.blocks import FEW_LINES, Flow
from rulewright.typeset.makeup.column import SMALL_HOLE, ColumnFrame
from rulewright.typeset.makeup.placing import Placed, Queue, Tier, ahead_of

WIDEST_STRETCH = 0.7
"""In lines: the most that a gap above a heading or figure grows, to bring a column to the foot."""


@dataclass(frozen=True)
class Columns:
    """A flow's columns, and how tightly they are being filled."""

    flow: Flow
    page_height: float
    spacing: float = 1.0
    """Scales the gaps between blocks."""
    small_hole: float = SMALL_HOLE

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
            room,
            self.page_height,
            self.spacing,
            self.small_hole,
            tops_page,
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
            return level if across.is_full else across
        return level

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
        if self.count == 1 or not filled.rest or filled.rest[0].block.kind != "figure":
            return False
        if filled.placed and filled.placed[0].item.start:
            return False  # Its two last lines would become a widow.
        is_lopsided = not any(placed.x for placed in level.placed)
        return (
            is_lopsided
            or sum({p.x: p.bottom for p in level.placed}.values()) < FEW_LINES * self.line
        )

    def _fill_all(self, queue: Queue, first: ColumnFrame) -> Tier:
        placed: list[Placed] = []
        filled = Tier((), queue, (), is_full=True)
        for number in range(first.count):
            is_beside_start = number > 0 and not queue[0].start
            column = replace(
                first, is_beside_start=is_beside_start, is_last=number == first.count - 1
            )
            filled = column.fill(ahead_of(filled.rest, filled.floated))
            stretch = filled.is_full and not column.is_trial
            in_column = self._stretched(filled, column.room) if stretch else filled.placed
            placed += [
                replace(p, x=number * (column.width + self.flow.area.gap)) for p in in_column
            ]
            if not filled.placed or not (filled.is_full or filled.floated):
                break
        return replace(filled, placed=tuple(placed))

    def _stretched(self, column: Tier, room: float) -> tuple[Placed, ...]:
        """Share a little slack among the gaps where it shows least."""
        later = (placed for placed in column.placed[1:] if not placed.item.start)
        gaps = [
            placed for placed in later if placed.item.block.kind in ("opener", "heading", "figure")
        ]
        slack = room - column.height
        if not 0 < slack <= len(gaps) * WIDEST_STRETCH * self.line:
            return column.placed
        return tuple(
            replace(p, y=p.y + slack * sum(gap.y <= p.y for gap in gaps) / len(gaps))
            for p in column.placed
        )
