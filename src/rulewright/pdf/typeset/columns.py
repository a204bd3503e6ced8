"""Fills and balances one band of columns from a queue of blocks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulewright.pdf.typeset.blocks import Block, Piece

SMALL_HOLE = 0.13
"""As a share of the page's height: a gap at a column's foot that is left as it is."""
LARGE_HOLE = 0.24
"""A gap that is worth splitting a short table or a box for."""
GAPING_HOLE = 0.36
"""A gap that is worth splitting a table for, even though it could float."""
MOST_FLOATED = 2
FEW_LINES = 8
"""Above a wide figure, fewer lines than this run across the page and are not cut into columns."""
WIDEST_STRETCH = 0.7
"""In lines: the most that a gap above a heading or figure grows, to bring a column to the foot."""


@dataclass(frozen=True, eq=False)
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
class _Column:
    count: int
    width: float
    room: float
    tops_page: bool
    resumes: bool
    """Whether the band starts in the middle of a block."""
    number: int = 0
    floats: bool = True
    is_trial: bool = False
    """In a trial for level columns, the only short blocks that are split are in `may_split`."""
    may_split: frozenset[Block] = frozenset()


@dataclass(frozen=True)
class Columns:
    context: Any
    count: int
    width: float
    gap: float
    line: float
    page_height: float
    spacing: float = 1.0
    """Scales the gaps between blocks."""
    small_hole: float = SMALL_HOLE

    def band(self, queue: Queue, room: float, tops_page: bool) -> Band:
        """The leading blocks that want the same number of columns, level if they run out."""
        count = queue[0].block.columns
        first = _Column(count, self._width(count), room, tops_page, resumes=bool(queue[0].skip))
        filled = self._fill_all(queue, first)
        used = queue[: len(queue) - len(filled.rest)]
        is_broken = any(item.block.kind == "column-break" for item in used)
        if filled.is_full or filled.floated or is_broken or count == 1:
            return filled
        trial = replace(first, tops_page=False, is_trial=True, floats=False)
        level = self._levelled(queue, filled, trial)
        split = frozenset(
            p.item.block for p in filled.placed if p.item.skip and p.item.block.is_short
        )
        if level is None and split:
            level = self._levelled(queue, filled, replace(trial, may_split=split))
        level = level or filled
        is_lopsided = not any(placed.x for placed in level.placed)
        is_above_figure = filled.rest and filled.rest[0].block.kind == "figure"
        if (
            is_above_figure
            and count == self.count
            and (is_lopsided or filled.height < FEW_LINES * self.line)
        ):
            across = self._fill(queue, replace(trial, width=self.width, room=filled.height))
            return level if across.is_full else across
        return level

    def _width(self, count: int) -> float:
        return (self.width - self.gap * (count - 1)) / count

    def _levelled(self, queue: Queue, filled: Band, trial: _Column) -> Band | None:
        bottoms = {placed.x: placed.y + placed.piece.height for placed in filled.placed}
        height, step = sum(bottoms.values()) / trial.count + self.line / 2, self.line / 2
        while height < filled.height:
            level = self._fill_all(queue, replace(trial, room=height))
            if not level.is_full:
                return level
            height, step = height + step, step * 1.5
        return None

    def _fill_all(self, queue: Queue, first: _Column) -> Band:
        placed: list[Placed] = []
        filled = Band((), queue, (), is_full=True)
        for number in range(first.count):
            column = replace(first, number=number)
            filled = self._fill_well(ahead_of(filled.rest, filled.floated), column)
            stretch = filled.is_full and not column.is_trial
            in_column = self._stretched(filled, column.room) if stretch else filled.placed
            placed += [replace(p, x=number * (column.width + self.gap)) for p in in_column]
            if not filled.placed or not (filled.is_full or filled.floated):
                break
        return replace(filled, placed=tuple(placed))

    def _fill_well(self, queue: Queue, column: _Column) -> Band:
        """A table floats, unless there is too little text to fill the room that it leaves."""
        filled = self._fill(queue, column)
        hole = (column.room - filled.height) / self.page_height
        if filled.floated and filled.is_full and hole > GAPING_HOLE:
            unfloated = self._fill(queue, replace(column, floats=False))
            return max(filled, unfloated, key=lambda band: band.height)
        return filled

    def _fill(self, queue: Queue, column: _Column) -> Band:
        placed: list[Placed] = []
        floated: list[Item] = []
        overtaking = 0  # How many blocks have gone ahead of the last figure that floated.
        for index, item in enumerate(queue):
            block = item.block
            if block.kind == "column-break":
                return Band(tuple(placed), queue[index + 1 :], tuple(floated), is_full=True)
            if block.kind == "plate" or block.columns != column.count:
                return Band(tuple(placed), queue[index:], tuple(floated), is_full=False)
            mark = [] if placed else self._continued_mark(item, column)
            y = self._next_top([*placed, *mark], block)
            # If this block moves on, so do the headings above it.
            staying, leaving = without_stranded(placed, column.tops_page)
            hole = (column.room - (placed[len(staying)].y if leaving else y)) / self.page_height
            # A hole is better than figures that stray from their section.
            may_overtake = block.kind == "heading" and hole > LARGE_HOLE and len(floated) == 1
            if floated and block.kind in ("heading", "opener") and not may_overtake:
                return self._ended(placed, queue[index:], floated, column)
            may_float = block.may_float and item.skip is None and column.floats
            # Figures with no text between them keep their order.
            must_wait = bool(floated) and may_float and not overtaking
            floats = may_float and (
                len(floated) < MOST_FLOATED and hole > LARGE_HOLE
                if must_wait
                else not floated and hole > self.small_hole
            )
            force = column.tops_page and not placed
            piece = None
            if not must_wait:
                piece = block.piece(self.context, item.skip, column.width, column.room - y, force)
            if piece and piece.rest and block.is_short and item.skip is None and not force:
                is_better_whole = column.is_trial or floats or floated or hole < LARGE_HOLE
                piece = None if is_better_whole and block not in column.may_split else piece
            if piece is None and floats:
                floated.append(item)
                overtaking = 0
            elif piece is None:
                # Or the figure that waits would come between a paragraph and its own figure.
                back = bool(floated and overtaking and may_float and placed[-1].item.block.length)
                return self._ended(
                    placed[: len(placed) - back], queue[index - back :], floated, column
                )
            else:
                placed += [*mark, Placed(item, piece, 0, y, column.width)]
                overtaking += 1
                if piece.rest is not None:
                    rest = (Item(block, piece.rest), *queue[index + 1 :])
                    return Band(tuple(placed), rest, tuple(floated), is_full=True)
        return Band(tuple(placed), (), tuple(floated), is_full=False)

    def _ended(
        self, placed: list[Placed], rest: Queue, floated: list[Item], column: _Column
    ) -> Band:
        placed, stranded = without_stranded(placed, column.tops_page)
        return Band(tuple(placed), (*stranded, *rest), tuple(floated), is_full=True)

    def _continued_mark(self, item: Item, column: _Column) -> list[Placed]:
        mark = item.block.continued
        # Beside its own first half, a table with no title needs no word, and its heads stay level.
        is_beside_itself = column.number and item.block.is_doubled and not item.block.has_title
        if item.skip is None or mark is None or (is_beside_itself and not column.resumes):
            return []
        return [Placed(Item(mark), mark.whole(self.context, column.width), 0, 0, column.width)]

    def _next_top(self, placed: list[Placed], block: Block) -> float:
        if not placed:
            return 0.0
        last = placed[-1]
        gap = max(last.item.block.space_after, block.space_before)
        return last.y + last.piece.height + (last.item.block.kind != "mark") * self.spacing * gap

    def _stretched(self, column: Band, room: float) -> tuple[Placed, ...]:
        """Share a little slack among the gaps where it shows least."""
        later = (placed for placed in column.placed[1:] if placed.item.skip is None)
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


def ahead_of(queue: Queue, floated: Queue) -> Queue:
    """Floated figures go first, but never between the pieces of a table or a box."""
    if queue and queue[0].skip and (queue[0].block.continued or queue[0].block.is_short):
        return (queue[0], *floated, *queue[1:])
    return (*floated, *queue)


def without_stranded(placed: list[Placed], tops_page: bool) -> tuple[list[Placed], Queue]:
    """Headings at a column's foot go with what follows, unless that would leave the page empty."""
    count = len(placed)
    while count and (item := placed[count - 1].item).block.keeps_with_next and not item.skip:
        count -= 1
    if tops_page and not count:
        count = len(placed)
    return placed[:count], tuple(stranded.item for stranded in placed[count:])
