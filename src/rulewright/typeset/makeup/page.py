"""Fills one page: tiers of columns, floating figures and footnotes."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.typeset.makeup.blocks import Block
from rulewright.typeset.makeup.placing import Item, Placed, Queue, Tier, ahead_of, without_stranded
from rulewright.typeset.makeup.tiers import Columns

FOOTNOTE_SHARE = 0.45
"""Footnotes past this share of a page go on as ordinary blocks, at the top of the next."""


@dataclass(frozen=True)
class Page:
    placed: tuple[Placed, ...]
    rest: Queue
    height: float
    foot: float
    """Where its text may end, above any footnotes."""
    carried: float = 0.0
    """How much of its fullness would have fitted on the page before."""

    @property
    def fullness(self) -> float:
        return max((p.bottom for p in self.placed), default=0.0) / self.height


def fill_page(columns: Columns, queue: Queue) -> Page:
    """Make room for the notes that the page calls, which may push a call onto the next page."""
    reserved = 0.0
    while True:
        page = _make_up(columns, queue, columns.page_height - reserved)
        calls = (number for placed in page.placed for number in placed.piece.notes_called)
        called = [columns.flow.notes[number] for number in dict.fromkeys(calls)]
        notes: list[Placed] = []
        height = columns.line
        for note in called:
            whole = _whole(columns, note, height)
            if height + whole.piece.height > FOOTNOTE_SHARE * columns.page_height:
                break
            notes.append(whole)
            height += whole.piece.height + note.space_after
        if not notes or height <= reserved:
            break
        reserved = height
    overflow = tuple(map(Item, called[len(notes) :]))
    if notes and (rule := columns.flow.note_rule):
        notes.insert(0, _whole(columns, rule, 0.7 * columns.line))
    at_foot = [note.moved(down=columns.page_height - height) for note in notes]
    rest = ahead_of(page.rest, overflow)
    return Page((*page.placed, *at_foot), rest, columns.page_height, page.foot)


def _whole(columns: Columns, block: Block, y: float) -> Placed:
    return Placed(Item(block), block.whole(1), 0, y, columns.width)


def _splits_doubled_table(tier: Tier) -> bool:
    """Over two pages it would be in four pieces."""
    return bool(tier.rest and tier.rest[0].start and tier.rest[0].block.is_doubled)


def _make_up(columns: Columns, queue: Queue, height: float) -> Page:
    start = queue
    placed: list[Placed] = []
    held: Queue = ()
    y = space_after = 0.0
    while queue:
        block = queue[0].block
        if block.kind == "plate" and not placed and not held:
            placed, queue = [_whole(columns, block, 0)], queue[1:]
            break
        top = y + columns.spacing * max(space_after, block.space_before) if placed else 0.0
        tier = None if block.kind == "plate" else columns.tier(queue, height - top, not placed)
        if tier is None or (block.columns < columns.count and tier.floated):
            # The text on either side of a figure that floats away runs together: start again.
            held += tier.floated if tier else queue[:1]
            queue = tuple(item for item in start if item not in held)
            placed, y = [], 0.0
            continue
        if placed and _splits_doubled_table(tier) and height - top < columns.table_hole * height:
            tier = Tier((), queue, (), is_full=True)
        queue = ahead_of(tier.rest, tier.floated)
        if tier.is_full and not tier.placed:
            placed, stranded = without_stranded(placed, tops_page=True)
            queue = (*stranded, *queue)
        placed += [p.moved(down=top) for p in tier.placed]
        if tier.is_full or tier.floated:
            break
        if tier.placed:
            y, last = top + tier.height, tier.placed[-1].item.block
            space_after = max(last.space_after, 0 if last.keeps_with_next else columns.line / 2)
    rest = ahead_of(queue, held)
    is_only_breaks = all(item.block.kind == "column-break" for item in rest)
    return Page(tuple(placed), () if is_only_breaks else rest, height, height)
