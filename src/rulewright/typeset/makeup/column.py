"""Fills one column, and chooses at its foot between a split, a float and a hole."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from rulewright.typeset.makeup.blocks import PAGE_ART, Block, Piece
from rulewright.typeset.makeup.keeps import LONGEST_LEAD_IN
from rulewright.typeset.makeup.placing import Item, Placed, Queue, Tier, without_stranded

SMALL_HOLE = 0.13
"""As a share of the page's height: a gap at a column's foot that is left as it is.

On a page with tighter spacing, it is smaller.
"""
LARGE_HOLE = 0.24
"""A gap that is worth floating a second figure for."""
GAPING_HOLE = 0.36
"""A gap that is worth splitting a table for, even though it could float."""
MOST_FLOATED = 2


@dataclass(frozen=True)
class ColumnFrame:
    count: int
    """Of the columns in its tier. A block that wants another number ends the tier."""
    set_for: int
    """The number of columns that gives its width. It is 1 for a tier that runs across."""
    width: float
    room: float
    page_height: float
    spacing: float
    table_hole: float
    entry_hole: float
    tops_page: bool
    is_verso: bool
    squeezes: bool
    is_beside_start: bool = False
    """Whether it follows, in one tier, the column where its first block began."""
    is_last: bool = True
    floats: bool = True
    is_trial: bool = False
    """In a trial for level columns, the only short blocks that are split are in `may_split`."""
    may_split: frozenset[Block] = frozenset()

    def fill(self, queue: Queue) -> Tier:
        """A table floats, unless there is too little text to fill the room that it leaves."""
        filled = _Filling(self).take(queue)
        if filled.floated and filled.is_full and self.hole_below(filled.height) > GAPING_HOLE:
            unfloated = _Filling(replace(self, floats=False)).take(queue)
            return max(filled, unfloated, key=lambda tier: tier.height)
        return filled

    def hole_below(self, y: float) -> float:
        return (self.room - y) / self.page_height


@dataclass
class _Filling:
    column: ColumnFrame
    placed: list[Placed] = field(default_factory=list)
    floated: list[Item] = field(default_factory=list)
    is_overtaken: bool = False
    """Whether a block has gone ahead of the last figure that floated."""

    def take(self, queue: Queue) -> Tier:
        for index, item in enumerate(queue):
            block = item.block
            if block.kind == "column-break":
                return self._tier(queue[index + 1 :], is_full=True)
            if block.kind in PAGE_ART or block.columns != self.column.count:
                return self._tier(queue[index:], is_full=False)
            mark = [] if self.placed else self._continued_mark(item)
            y = self._next_top(mark or self.placed, block)
            hole = self._hole(self.placed, y)
            if self._leaves_figures_behind(block) or self._would_split_entry(block, y, hole):
                return self._ended(queue[index:])
            floats = self._may_float(item, hole)
            if squeezed := self._squeezed(item, y):
                self.placed.append(squeezed)
                self.is_overtaken = bool(self.floated)
            elif piece := self._piece(item, y, hole, floats):
                self.placed += [*mark, Placed(item, piece, 0, y, self.column.width)]
                self.is_overtaken = bool(self.floated)
                if piece.rest is not None:
                    rest = Item(block, piece.rest, self._is_set_for_verso(item))
                    return self._tier((rest, *queue[index + 1 :]), is_full=True)
            elif self._takes_its_paragraph(block):
                return self._ended((self.placed.pop().item, *queue[index:]))
            elif floats:
                self.floated.append(item)
                self.is_overtaken = False
            else:
                return self._ended(queue[index:])
        return self._tier((), is_full=False)

    def _tier(self, rest: Queue, is_full: bool) -> Tier:
        return Tier(tuple(self.placed), rest, tuple(self.floated), is_full)

    def _ended(self, rest: Queue) -> Tier:
        self.placed, stranded = without_stranded(self.placed, self.column.tops_page)
        return self._tier((*stranded, *rest), is_full=True)

    def _hole(self, placed: list[Placed], y: float) -> float:
        """What is left if the block at `y` moves on, and with it the headings above it."""
        staying, leaving = without_stranded(placed, self.column.tops_page)
        return self.column.hole_below(placed[len(staying)].y if leaving else y)

    def _leaves_figures_behind(self, block: Block) -> bool:
        """No figure floats out of its section."""
        return block.starts_section and bool(self.floated)

    def _would_split_entry(self, heading: Block, y: float, hole: float) -> bool:
        """Whether a short entry that starts here is better in the next column."""
        overruns = heading.entry_height > max(0, self.column.room - y)
        return overruns and hole < self.column.entry_hole and self._holds_more_than_headings()

    def _holds_more_than_headings(self) -> bool:
        return any(not placed.item.block.keeps_with_next for placed in self.placed)

    def _must_wait(self, block: Block) -> bool:
        """A figure may go ahead of one other, and only if text lies between them."""
        return block.may_float and len(self.floated) > (1 if self.is_overtaken else 0)

    def _may_float(self, item: Item, hole: float) -> bool:
        if not (item.block.may_float and not item.start and self.column.floats):
            return False
        if self._must_wait(item.block):
            return len(self.floated) < MOST_FLOATED and hole > LARGE_HOLE
        return not self.floated and hole > SMALL_HOLE * self.column.spacing**2

    def _squeezed(self, item: Item, y: float) -> Placed | None:
        """A whole table with its rows closed up. Any room that is left is given back later."""
        column = self.column
        setting = item.block.settings.get(column.set_for)
        if not (column.squeezes and setting and setting.least_stretch and setting.whole):
            return None
        placed = Placed(item, setting.whole, 0, y, column.width, 0, setting.least_stretch)
        is_next = not (item.start or item.block.is_doubled or self._must_wait(item.block))
        return placed if is_next and placed.bottom <= column.room else None

    def _piece(self, item: Item, y: float, hole: float, floats: bool) -> Piece | None:
        """As much of the item as is well placed here."""
        block, column = item.block, self.column
        if self._must_wait(block):
            return None
        force = column.tops_page and not self.placed
        is_short = block.is_short and not item.start and block not in column.may_split
        # The headings that would go with it count for half: they are no reason to split it.
        is_cheap = (hole + column.hole_below(y)) / 2 < column.table_hole
        may_move = is_cheap and (not column.tops_page or self._holds_more_than_headings())
        can_wait = column.is_trial or floats or self.floated or may_move
        is_verso = self._is_set_for_verso(item)
        piece = block.piece(item.start, column.set_for, column.room - y, force, is_verso)
        if force or not ((is_short and can_wait) or (column.is_trial and column.is_last)):
            return piece
        return piece if piece and piece.rest is None else None

    def _is_set_for_verso(self, item: Item) -> bool:
        """A block that is split goes on in the setting that it began in."""
        return item.began_on_verso if item.start else self.column.is_verso

    def _takes_its_paragraph(self, figure: Block) -> bool:
        """Whether a figure that does not fit takes the paragraph before it to the next column."""
        if not (figure.may_float and self.placed and self.placed[-1].item.block.length):
            return False
        if self.floated:
            # Or the figure that waits would come between the two.
            return self.is_overtaken
        *above, paragraph = self.placed
        opens_section = len(above) > 1 and above[-1].item.block.kind == "heading"
        is_brief = paragraph.item.block.length < LONGEST_LEAD_IN
        is_cheap = self._hole(above, paragraph.y) < 1.5 * SMALL_HOLE
        return opens_section and is_brief and is_cheap

    def _continued_mark(self, item: Item) -> list[Placed]:
        block, column = item.block, self.column
        # Beside its own first half, a table with no title needs no word, and its heads stay level.
        is_plain_half = column.is_beside_start and block.is_doubled and not block.has_title
        if not item.start or block.continued is None or is_plain_half:
            return []
        mark = block.continued.whole(column.set_for)
        return [Placed(Item(block.continued), mark, 0, 0, column.width)]

    def _next_top(self, placed: list[Placed], block: Block) -> float:
        if not placed:
            return 0.0
        last = placed[-1].item.block
        gap = 0.0 if last.kind == "mark" else max(last.space_after, block.space_before)
        return placed[-1].bottom + self.column.spacing * gap
