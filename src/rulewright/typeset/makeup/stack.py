"""Stacks tiers of columns down a page, and gives a `fill` picture the room that is left."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.typeset.makeup.blocks import PINNED, PLATES
from rulewright.typeset.makeup.placing import Item, Placed, Queue, Tier, ahead_of, without_stranded
from rulewright.typeset.makeup.tiers import Columns

LEAST_FILL = 0.16
"""As a share of the page's height. With less room, a `fill` picture goes to the next page."""


class Stack(NamedTuple):
    placed: tuple[Placed, ...]
    rest: Queue
    met: Queue = ()
    """Figures that cannot stay where they were met. The page must be filled again without them."""


def stack_tiers(columns: Columns, queue: Queue, height: float, tops_page: bool) -> Stack:
    """With `tops_page`, something is placed even if it is too tall."""
    placed: list[Placed] = []
    y = space_after = 0.0
    while queue:
        block, is_first = queue[0].block, tops_page and not placed
        if block.kind in PLATES or block.kind in PINNED:
            return Stack((), queue, queue[:1])
        top = y + columns.spacing * max(space_after, block.space_before) if placed else 0.0
        if block.kind == "fill":
            tier = _filled(columns, queue, height - top, is_first)
        else:
            tier = columns.tier(queue, height - top, is_first)
        if block.columns == 1 < columns.count and tier.floated:
            # The text on either side of a figure that floats away runs together.
            return Stack((), queue, tier.floated)
        if placed and _splits_doubled_table(tier) and height - top < columns.table_hole * height:
            tier = Tier((), queue, (), is_full=True)
        queue = ahead_of(tier.rest, tier.floated)
        if tier.is_full and not tier.placed:
            placed, stranded = without_stranded(placed, tops_page)
            queue = (*stranded, *queue)
        placed += [p.moved(down=top) for p in tier.placed]
        if tier.is_full or tier.floated:
            break
        if tier.placed:
            y, last = top + tier.height, tier.placed[-1].item.block
            space_after = max(last.space_after, 0 if last.keeps_with_next else columns.line / 2)
    return Stack(tuple(placed), queue)


def _splits_doubled_table(tier: Tier) -> bool:
    """Over two pages it would be in four pieces."""
    return bool(tier.rest and tier.rest[0].start and tier.rest[0].block.is_doubled)


def _filled(columns: Columns, queue: Queue, room: float, is_first: bool) -> Tier:
    """It ends the page, unless all that follows it has room there too."""
    item, rest = queue[0], queue[1:]
    block, least = item.block, LEAST_FILL * columns.page_height
    picture = block.whole(1)
    wanted = max(least, picture.setting.least_scale * picture.height)
    captions = [] if picture.rest is None else [block.whole(1, picture.rest)]
    room -= sum(caption.height + columns.line / 3 for caption in captions)
    if room < wanted and not is_first:
        return Tier((), queue, (), is_full=True)
    after = stack_tiers(columns, rest, room - wanted - columns.line, tops_page=False)
    if after.rest or block.bleeds:
        after = Stack((), rest)
    if after.placed:
        room -= max(each.bottom for each in after.placed) + columns.line
    placed = [Placed(item, picture, 0, 0, columns.width, max(room, least))]
    for caption in captions:
        # A picture that runs off the foot has its caption above it.
        line = Placed(Item(block, 1), caption, 0, 0, columns.width)
        first, second = (line, placed[0]) if block.bleeds else (placed[0], line)
        placed = [first, second.moved(down=first.height + columns.line / 3)]
    placed += [each.moved(down=placed[-1].bottom + columns.line) for each in after.placed]
    return Tier(tuple(placed), after.rest, (), is_full=True)
