"""Blocks that wait for a place, and blocks that have one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from rulewright.typeset.makeup.blocks import Block, Piece


@dataclass(frozen=True, eq=False)
class Item:
    """A block, or what is left of one."""

    block: Block
    start: int = 0
    """How many of its breaks have been passed."""
    began_on_verso: bool = False


Queue = tuple[Item, ...]


class Placed(NamedTuple):
    item: Item
    piece: Piece
    x: float
    y: float
    width: float
    room: float = 0.0
    """For a picture that is scaled: the height that it is given."""
    stretch: float = 1.0
    """For a whole table: how far its rows are opened out, or closed up."""

    @property
    def height(self) -> float:
        return self.room or self.piece.height * self.stretch

    @property
    def bottom(self) -> float:
        return self.y + (self.room or self.piece.height * self.stretch)

    @property
    def is_elastic(self) -> bool:
        return self.piece is self.piece.setting.whole and bool(self.piece.setting.least_stretch)

    def moved(self, right: float = 0.0, down: float = 0.0) -> Placed:
        item, piece, x, y, *others = self
        return Placed(item, piece, x + right, y + down, *others)


@dataclass(frozen=True)
class Tier:
    """A row of columns on a page, or one of them. Positions are from its top left corner."""

    placed: tuple[Placed, ...]
    rest: Queue
    floated: Queue
    """Figures that did not fit, and wait for the top of the next column."""
    is_full: bool

    @property
    def height(self) -> float:
        return max((placed.bottom for placed in self.placed), default=0.0)


def ahead_of(queue: Queue, floated: Queue) -> Queue:
    """Floated figures go first, but never between the pieces of a table or a box."""
    if queue and queue[0].start and (queue[0].block.continued or queue[0].block.is_short):
        return (queue[0], *floated, *queue[1:])
    return (*floated, *queue)


def up_to_heading(queue: Queue, held: Queue) -> tuple[Queue, Queue]:
    """The queue without the figures that are held back, parted where their section ends."""
    if not held:
        return queue, ()
    end = min(_section_end(queue, queue.index(item)) for item in held)
    return tuple(item for item in queue[:end] if item not in held), queue[end:]


def _section_end(queue: Queue, index: int) -> int:
    later = range(index + 1, len(queue))
    return next((n for n in later if queue[n].block.holds_back(queue[index].block)), len(queue))


def without_stranded(placed: list[Placed], tops_page: bool) -> tuple[list[Placed], Queue]:
    """Headings at a column's foot go with what follows, unless that would leave the page empty."""
    count = len(placed)
    while count and (item := placed[count - 1].item).block.keeps_with_next and not item.start:
        count -= 1
    if tops_page and not count:
        count = len(placed)
    return placed[:count], tuple(stranded.item for stranded in placed[count:])
