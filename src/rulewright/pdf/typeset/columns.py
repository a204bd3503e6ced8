"""Fills and balances one band of columns from a queue of blocks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulewright.pdf.typeset.blocks import Block, Piece

SMALL_HOLE = 0.13
"""As a share of the page's height: a gap at a column's foot that is left as it is."""
LARGE_HOLE = 0.24
"""A gap that is worth splitting a short table or a box for."""
WIDEST_STRETCH = 0.7
"""In lines: the most that a gap above a heading or figure grows, to bring a column to the foot."""


@dataclass(frozen=True)
class Item:
    """A block, or what is left of one."""

    block: Block
    skip: Any = None


Queue = tuple[Item, ...]


@dataclass(frozen=True)
class Placed:
    item: Item
    piece: Piece
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Band:
    """Columns side by side, or one of them. Positions are from its top left corner."""

    placed: tuple[Placed, ...]
    rest: Queue
    floated: Queue
    """Figures that did not fit, and wait for the top of the next column."""
    is_full: bool

    @property
    def height(self) -> float:
        return max((placed.y + placed.piece.height for placed in self.placed), default=0.0)


@dataclass(frozen=True)
class Columns:
    context: Any
    count: int
    width: float
    gap: float
    line: float
    page_height: float

    def band(self, queue: Queue, room: float, tops_page: bool) -> Band:
        """The leading blocks that are all wide or all narrow, in level columns if they run out."""
        filled = self._fill_all(queue, room, tops_page, trial=False)
        breaks = any(item.block.kind == "column-break" for item in queue if item not in filled.rest)
        if filled.is_full or filled.floated or breaks or self._count(queue) == 1:
            return filled
        bottoms = {placed.x: placed.y + placed.piece.height for placed in filled.placed}
        height, step = sum(bottoms.values()) / self.count + self.line / 2, self.line
        while height < filled.height:
            level = self._fill_all(queue, height, tops_page=False, trial=True)
            if not level.is_full:
                return level
            height, step = height + step, step * 1.5
        return filled

    def _count(self, queue: Queue) -> int:
        return 1 if queue[0].block.wide else self.count

    def _fill_all(self, queue: Queue, room: float, tops_page: bool, trial: bool) -> Band:
        count, wide = self._count(queue), queue[0].block.wide
        width = (self.width - self.gap * (count - 1)) / count
        placed: list[Placed] = []
        column = Band((), queue, (), is_full=True)
        for number in range(count):
            queue = ahead_of(column.rest, column.floated)
            column = self._fill(queue, wide, width, room, tops_page, trial)
            stretch = column.is_full and not trial
            in_column = self._stretched(column, room) if stretch else column.placed
            placed += [replace(p, x=number * (width + self.gap)) for p in in_column]
            if not column.placed or not (column.is_full or column.floated):
                break
        return replace(column, placed=tuple(placed))

    def _fill(
        self, queue: Queue, wide: bool, width: float, room: float, tops_page: bool, trial: bool
    ) -> Band:
        placed: list[Placed] = []
        floated: list[Item] = []
        for index, item in enumerate(queue):
            block = item.block
            if block.kind == "column-break":
                return Band(tuple(placed), queue[index + 1 :], tuple(floated), is_full=True)
            if block.kind in ("page-break", "plate") or block.wide != wide:
                return Band(tuple(placed), queue[index:], tuple(floated), is_full=False)
            if floated and block.may_float:
                floated.append(item)
                continue
            y = _next_top(placed, block)
            mark = None
            if item.skip is not None and block.continued and not placed:
                mark = block.continued.piece(self.context, None, width, self.page_height, True)
                y += mark.height if mark else 0
            force = tops_page and not placed
            piece = block.piece(self.context, item.skip, width, room - y, force)
            hole = (room - y) / self.page_height
            may_float = block.may_float and item.skip is None and not trial and hole > SMALL_HOLE
            splits_badly = piece and piece.rest and block.is_short and item.skip is None
            if splits_badly and not force and (trial or may_float or hole < LARGE_HOLE):
                piece = None
            if (
                piece is None
                and may_float
                and not (wide and placed and placed[-1].item.block.keeps_with_next)
            ):
                floated.append(item)
                continue
            if piece is None:
                kept = _without_stranded(placed, tops_page)
                returned = [p.item for p in placed[len(kept) :]]
                return Band(tuple(kept), (*returned, *queue[index:]), tuple(floated), is_full=True)
            if mark and block.continued:
                placed.append(Placed(Item(block.continued), mark, 0, 0, width))
            placed.append(Placed(item, piece, 0, y, width))
            if piece.rest is not None:
                rest = (Item(block, piece.rest), *queue[index + 1 :])
                return Band(tuple(placed), rest, tuple(floated), is_full=True)
        return Band(tuple(placed), (), tuple(floated), is_full=False)

    def _stretched(self, column: Band, room: float) -> tuple[Placed, ...]:
        """Share a little slack among the gaps where it shows least."""
        gaps = [p for p in column.placed[1:] if p.item.block.kind in ("heading", "figure")]
        slack = room - column.height
        if not gaps or slack > len(gaps) * WIDEST_STRETCH * self.line or slack < 0:
            return column.placed
        return tuple(
            replace(p, y=p.y + slack * sum(gap.y <= p.y for gap in gaps) / len(gaps))
            for p in column.placed
        )


def ahead_of(queue: Queue, floated: Queue) -> Queue:
    """Floated figures go first, but never between the pieces of a table or a box."""
    if (
        queue
        and queue[0].skip is not None
        and (queue[0].block.continued or queue[0].block.is_short)
    ):
        return (queue[0], *floated, *queue[1:])
    return (*floated, *queue)


def _next_top(placed: list[Placed], block: Block) -> float:
    if not placed:
        return 0.0
    last = placed[-1]
    return last.y + last.piece.height + max(last.item.block.space_after, block.space_before)


def _without_stranded(placed: list[Placed], tops_page: bool) -> list[Placed]:
    """Headings at a column's foot go with what follows, unless that would leave the page empty."""
    count = len(placed)
    while (
        count and placed[count - 1].item.block.keeps_with_next and not placed[count - 1].item.skip
    ):
        count -= 1
    return placed[:count] if count or not tops_page else placed
