"""Shares blocks out among panels, so that the panels' type sizes come out close."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import ceil, inf

from rulewright.pdf.fit.block_forms import Item
from rulewright.pdf.fit.packing import FINE_GRID, Packer
from rulewright.pdf.fit.planning import EASY_AIR, Frame, Plan, grids, in_place, plan_panel

DEALING_GRID = 6
USABLE_SHARE = 0.88
"""Of a panel's area, what blocks usually cover before any air is added."""
CUTS_TRIED = 4

Hand = tuple[Item, ...]


def deal(items: Sequence[Item], frame: Frame, count: int | None) -> list[tuple[Hand, Plan | None]]:
    """Each panel's blocks, and its plan if they fit. With no count, as few panels as will do."""
    if count:
        return _deal(items, frame, count)
    size = frame.limits.smallest_type
    areas = _areas(items, _packer(items, frame, size))
    fewest = max(1, min(len(items), ceil(sum(areas) * size / frame.height - 0.05)))
    for number in range(fewest, len(items)):
        hands = _deal(items, frame, number)
        # More panels cannot help a block that is too large for a whole one.
        if all(plan or not all(plan_panel([i], frame) for i in hand) for hand, plan in hands):
            return hands
    return _deal(items, frame, len(items))


def _deal(items: Sequence[Item], frame: Frame, count: int) -> list[tuple[Hand, Plan | None]]:
    ways = []
    for size in dict.fromkeys([_common_size(items, frame, count), frame.limits.smallest_type]):
        packer = _packer(items, frame, size)
        shares = [_in_order(items, packer, count)]
        if frame.limits.reorder:
            shares.append(_largest_first(items, packer, count))
        for hands in sorted(shares, key=lambda hands: _worst(hands, packer)):
            ways.append([(hand, plan_panel(hand, frame)) for hand in hands])
            if all(plan for _, plan in ways[-1]):
                return ways[-1]
    return min(ways, key=lambda way: sum(plan is None for _, plan in way))


def _packer(items: Sequence[Item], frame: Frame, size: float) -> Packer:
    usual = grids(items, frame)
    is_free = not frame.limits.columns and not any(isinstance(i.span, int) for i in items)
    grid = DEALING_GRID if is_free else usual[0]
    is_tight = size == frame.limits.smallest_type
    if is_free and is_tight and len(items) <= 2 * FINE_GRID:
        grid = FINE_GRID
    return Packer(
        grid, frame.width / size, 0.0 if is_tight else EASY_AIR, 0.25 if is_tight else 1.0
    )


def _areas(items: Sequence[Item], packer: Packer) -> list[float]:
    """As the height that each would have if it were spread across the panel."""
    return [
        packer.areas[item.index] / packer.grid if packer.pack([item]) else 0.0 for item in items
    ]


def _common_size(items: Sequence[Item], frame: Frame, count: int) -> float:
    limits = frame.limits
    areas = _areas(items, _packer(items, frame, limits.smallest_type))
    fill = sum(areas) * limits.smallest_type / (count * frame.height * USABLE_SHARE)
    widest = max(item.easy for item in items) or 1.0
    size = min(limits.smallest_type / max(fill, 1e-3) ** 0.5, 0.98 * frame.width / widest)
    return float(max(limits.smallest_type, min(size, limits.largest_type)))


def _cost(hand: Sequence[Item], packer: Packer) -> float:
    packing = packer.pack(in_place(hand))
    return packer.score(packing) if packing else inf


def _worst(hands: Sequence[Hand], packer: Packer) -> float:
    return max(_cost(hand, packer) for hand in hands)


def _in_order(items: Sequence[Item], packer: Packer, count: int) -> list[Hand]:
    """Cuts the list near each even share of its area, where the fullest panel is least full."""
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


def _largest_first(items: Sequence[Item], packer: Packer, count: int) -> list[Hand]:
    areas = _areas(items, packer)
    hands: list[list[int]] = [[] for _ in range(count)]
    for place in sorted(range(len(items)), key=lambda place: -areas[place]):
        min(hands, key=lambda hand: (sum(areas[p] for p in hand), len(hand))).append(place)
    return [tuple(items[place] for place in hand) for hand in sorted(map(sorted, hands))]
