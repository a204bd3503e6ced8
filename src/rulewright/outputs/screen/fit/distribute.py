"""Shares blocks out among panels, so that the panels' type sizes come out close."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import ceil, inf

from rulewright.outputs.screen.fit.items import PackItem
from rulewright.outputs.screen.fit.packing import FINE_GRID, Packer
from rulewright.outputs.screen.fit.planning import (
    COMFORTABLE_PADDING,
    grids,
    in_reading_order,
    plan_panel,
)
from rulewright.outputs.screen.fit.plans import PanelPlan, PanelRoom

ESTIMATING_GRID = 6
USABLE_SHARE = 0.88
"""Of a panel's area, what blocks usually cover before any padding is added."""
CUTS_TRIED = 4

PanelBlocks = tuple[PackItem, ...]


def distribute(
    items: Sequence[PackItem], room: PanelRoom, count: int | None
) -> list[tuple[PanelBlocks, PanelPlan | None]]:
    """Each panel's blocks, and its plan if they fit. With no count, as few panels as will do."""
    if count:
        return _distribute(items, room, count)
    size = room.limits.smallest_type
    areas = _areas(items, _packer(items, room, size))
    fewest = max(1, min(len(items), ceil(sum(areas) * size / room.height - 0.05)))
    for number in range(fewest, len(items)):
        panels = _distribute(items, room, number)
        # More panels cannot help a block that is too large for a whole one.
        if all(plan or not all(plan_panel([i], room) for i in blocks) for blocks, plan in panels):
            return panels
    return _distribute(items, room, len(items))


def _distribute(
    items: Sequence[PackItem], room: PanelRoom, count: int
) -> list[tuple[PanelBlocks, PanelPlan | None]]:
    ways = []
    for size in dict.fromkeys([_common_size(items, room, count), room.limits.smallest_type]):
        packer = _packer(items, room, size)
        shares = [_in_order(items, packer, count)]
        if room.limits.reorder:
            shares.append(_largest_first(items, packer, count))
        for panels in sorted(shares, key=lambda panels: _worst(panels, packer)):
            ways.append([(blocks, plan_panel(blocks, room)) for blocks in panels])
            if all(plan for _, plan in ways[-1]):
                return ways[-1]
    return min(ways, key=lambda way: sum(plan is None for _, plan in way))


def _packer(items: Sequence[PackItem], room: PanelRoom, size: float) -> Packer:
    usual = grids(items, room)
    is_free = not room.limits.columns and not any(isinstance(i.span, int) for i in items)
    grid = ESTIMATING_GRID if is_free else usual[0]
    is_tight = size == room.limits.smallest_type
    if is_free and is_tight and len(items) <= 2 * FINE_GRID:
        grid = FINE_GRID
    return Packer(
        grid, room.width / size, 0.0 if is_tight else COMFORTABLE_PADDING, 0.25 if is_tight else 1.0
    )


def _areas(items: Sequence[PackItem], packer: Packer) -> list[float]:
    """Each block's area, as the height that it would have if spread across the panel."""
    return [
        packer.areas[item.index] / packer.grid if packer.pack([item]) else 0.0 for item in items
    ]


def _common_size(items: Sequence[PackItem], room: PanelRoom, count: int) -> float:
    """The type size at which the blocks should about fill `count` panels."""
    limits = room.limits
    areas = _areas(items, _packer(items, room, limits.smallest_type))
    fill = sum(areas) * limits.smallest_type / (count * room.height * USABLE_SHARE)
    widest = max(item.comfortable for item in items) or 1.0
    size = min(limits.smallest_type / max(fill, 1e-3) ** 0.5, 0.98 * room.width / widest)
    return float(max(limits.smallest_type, min(size, limits.largest_type)))


def _cost(blocks: Sequence[PackItem], packer: Packer) -> float:
    packing = packer.pack(in_reading_order(blocks))
    return packer.score(packing) if packing else inf


def _worst(panels: Sequence[PanelBlocks], packer: Packer) -> float:
    return max(_cost(blocks, packer) for blocks in panels)


def _in_order(items: Sequence[PackItem], packer: Packer, count: int) -> list[PanelBlocks]:
    """Cut the list near each even share of its area, where the fullest panel is least full."""
    areas = [0.0, *accumulate(_areas(items, packer))]

    @cache
    def rest(start: int, panels: int) -> tuple[float, tuple[int, ...]]:
        if panels == 1:
            return _cost(items[start:], packer) ** 4, (len(items),)
        even = areas[-1] * (count - panels + 1) / count
        cuts = range(start + 1, len(items) - panels + 2)
        ways = []
        for cut in sorted(cuts, key=lambda cut: abs(areas[cut] - even))[:CUTS_TRIED]:
            cost, ends = rest(cut, panels - 1)
            ways.append((cost + _cost(items[start:cut], packer) ** 4, (cut, *ends)))
        return min(ways, key=lambda way: way[0])

    ends = rest(0, count)[1]
    return [tuple(items[start:end]) for start, end in zip((0, *ends), ends, strict=False)]


def _largest_first(items: Sequence[PackItem], packer: Packer, count: int) -> list[PanelBlocks]:
    """Give each block, the largest first, to the panel that has least so far."""
    areas = _areas(items, packer)
    panels: list[list[int]] = [[] for _ in range(count)]
    for place in sorted(range(len(items)), key=lambda place: -areas[place]):
        min(panels, key=lambda blocks: (sum(areas[p] for p in blocks), len(blocks))).append(place)
    return [tuple(items[place] for place in blocks) for blocks in sorted(map(sorted, panels))]
