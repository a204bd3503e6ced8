"""Chooses a panel's columns, spans and type size.

The search uses estimated heights. The plan that wins is then checked with measured ones.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from math import inf
from typing import NamedTuple

from rulewright.outputs.screen.fit.items import PackItem
from rulewright.outputs.screen.fit.levelling import fullness, level
from rulewright.outputs.screen.fit.packing import FINE_GRID, GAP, Packer, Packing, width_of
from rulewright.outputs.screen.fit.plans import SIZE_STEP, PanelPlan, PanelRoom, make_plan, resized
from rulewright.outputs.screen.fit.settings import RANKS

COMFORTABLE_PADDING = 0.11
"""Rows keep this much extra padding, in em, while the type can still shrink."""
CHECKED_MERIT = 1.015
"""A checked plan is kept unless an unchecked one promises this many times its merit."""
REGULAR_GRIDS = (2, 3, 4, 5, 6)
NARROWEST_COLUMN = 9.0
MOST_BLOCKS_ON_FINE_GRID = 24
REORDER_EFFORT = 6000
"""How many runs of blocks the search for a better order may solve."""
NEAR_MISS = 1.15
"""Blocks up to this many times too tall are packed again, measured at every width."""
SPARSE = 0.9
"""A panel less full than this is planned again with its blocks at their tallest."""
HOPELESS = 1.25
"""Blocks with this many times a panel's area are not packed, even to try a size below."""


class _Candidate(NamedTuple):
    """A packing, with the type size and the merit that the estimates promise for it."""

    merit: float
    packing: Packing
    size: float


def plan_panel(items: Sequence[PackItem], room: PanelRoom) -> PanelPlan | None:
    """The best plan, or None if the blocks do not fit even when cramped at the smallest type."""
    items = in_reading_order(items)
    if is_hopeless(items, room):
        return None
    best = _best_plan(items, room)
    if room.limits.reorder and len(items) > 2:
        size = best.size + SIZE_STEP if best else room.limits.smallest_type
        other = _best_plan(_better_order(items, room, size), room)
        if other and (best is None or other.merit > 1.01 * best.merit):
            return other
    return best


def plan_at_size(items: Sequence[PackItem], room: PanelRoom, size: float) -> PanelPlan | None:
    """The best plan in one type size, which may be much smaller than the panel could take."""
    size = max(size, room.limits.smallest_type)
    room = replace(room, limits=replace(room.limits, smallest_type=size, largest_type=size))
    plan = plan_panel(items, room)
    if plan is None or _fullness(plan, room) >= SPARSE:
        return plan
    # The search favours low packings, and here there is height to spare.
    plain = [item.made_plain() for item in items]
    stacked = [replace(item, span=item.span or "all") for item in plain]
    plans = (plan, plan_panel(plain, room), plan_panel(stacked, room))
    return max(filter(None, plans), key=lambda each: each.merit)


def _fullness(plan: PanelPlan, room: PanelRoom) -> float:
    width, height = room.width / plan.size, room.height / plan.size
    return fullness(level(plan.region, plan.extents, height), width, height)


def in_reading_order(items: Sequence[PackItem]) -> list[PackItem]:
    """With the blocks marked `at: top` first, and those marked `at: foot` last."""
    return sorted(items, key=lambda item: RANKS[item.at])


def least_height(items: Sequence[PackItem], room: PanelRoom) -> float | None:
    """The measured height in points of the lowest packing at the smallest type.

    None if a block is too wide.
    """
    packing = _lowest_packing(items, room)
    return (packing.height - GAP) * room.limits.smallest_type if packing else None


def is_hopeless(items: Sequence[PackItem], room: PanelRoom) -> bool:
    """Whether the blocks' area is far more than the panel's, which is quick to find."""
    size = room.limits.smallest_type
    packers = (Packer(grid, room.width / size, 0.0, 0.0) for grid in grids(items, room))
    return all(packer.area_as_height(items) * size > HOPELESS * room.height for packer in packers)


def grids(items: Sequence[PackItem], room: PanelRoom) -> list[int]:
    """The numbers of columns to try."""
    if room.limits.columns:
        return [room.limits.columns]
    blocks = [block for item in items for block in (item, *item.members)]
    across = room.width / room.limits.smallest_type
    regular = [n for n in REGULAR_GRIDS if width_of(1, n, across) >= NARROWEST_COLUMN] or [1]
    if spans := [block.span for block in blocks if isinstance(block.span, int)]:
        # A span counts equal columns, and leaves one beside it where there is room.
        return [n for n in regular if n > max(spans)] + [max(spans)]
    return regular + [FINE_GRID] * (len(blocks) <= MOST_BLOCKS_ON_FINE_GRID)


def _best_plan(items: Sequence[PackItem], room: PanelRoom) -> PanelPlan | None:
    comfortable = [found for grid in grids(items, room) for found in _search(items, room, grid)]
    if plan := _best_checked(comfortable, room, COMFORTABLE_PADDING):
        return plan
    if plan := _best_checked(list(_cramped(items, room)), room, 0.0):
        return plan
    # The estimates may have been too high.
    lowest = _lowest_packing(items, room)
    return lowest and make_plan(lowest, room, room.limits.smallest_type, 0.0, exact=True)


def _best_checked(
    candidates: list[_Candidate], room: PanelRoom, padding: float
) -> PanelPlan | None:
    """Measure the most promising candidates. One that does not fit is tried a size smaller."""
    best = None
    while candidates:
        candidates.sort(key=lambda candidate: candidate.merit)
        merit, packing, size = candidates.pop()
        if best and merit < CHECKED_MERIT * best.merit:
            break
        if plan := make_plan(packing, room, size, padding, exact=True):
            best = plan if best is None or plan.merit > best.merit else best
        elif size > room.limits.smallest_type:
            candidates += _candidate(packing, room, size - SIZE_STEP, padding)
    return best


def _candidate(packing: Packing, room: PanelRoom, size: float, padding: float) -> list[_Candidate]:
    """A list of one, or of none if the packing is not expected to fit."""
    plan = make_plan(packing, room, size, padding, exact=False)
    return [_Candidate(plan.merit, packing, size)] if plan else []


def _search(items: Sequence[PackItem], room: PanelRoom, grid: int) -> Iterator[_Candidate]:
    """Bisect the type size on one grid. Each packing found is offered at its own largest size."""
    sizes = room.sizes
    low, high = -1, len(sizes)
    while high - low > 1:
        middle = (low + high) // 2
        packer = _packer(room, grid, sizes[middle], COMFORTABLE_PADDING, level_weight=1.0)
        too_much = packer.area_as_height(items) > HOPELESS * room.height / sizes[middle]
        packing = None if too_much else packer.pack(items)
        reached = _largest_size(packing, room) if packing else -1
        if packing and reached >= 0:
            yield from _candidate(packing, room, sizes[reached], COMFORTABLE_PADDING)
        low, high = max(low, reached), middle if reached < middle else high
    # With room to spare, a taller packing fills the panel better than the lowest one.
    for level_weight in (2.0, 4.0, 12.0) if low >= 0 else ():
        packing = _packer(room, grid, sizes[low], COMFORTABLE_PADDING, level_weight).pack(items)
        if packing and (reached := _largest_size(packing, room)) >= 0:
            yield from _candidate(packing, room, sizes[reached], COMFORTABLE_PADDING)
        if low < len(sizes) - 1 and len(items) > 5:
            break


def _largest_size(packing: Packing, room: PanelRoom) -> int:
    """The index in `room.sizes` of the largest at which a packing should fit, or -1."""

    def overflows(size: float) -> bool:
        again = resized(packing, packing.span, room.width / size, COMFORTABLE_PADDING, exact=False)
        return again is None or again.height - GAP > room.height / size

    return bisect_left(room.sizes, True, key=overflows) - 1


def _cramped(items: Sequence[PackItem], room: PanelRoom) -> Iterator[_Candidate]:
    """Candidates at the smallest type, with no extra padding."""
    size = room.limits.smallest_type
    for grid in grids(items, room):
        # A more level packing is never lower, so one that does not fit ends the search.
        for level_weight in 0.0, 0.25, 1.0:
            packing = _packer(room, grid, size, 0.0, level_weight).pack(items)
            if not (found := packing and _candidate(packing, room, size, 0.0)):
                break
            yield from found


def _lowest_packing(items: Sequence[PackItem], room: PanelRoom) -> Packing | None:
    """With measured heights. If it only just fails to fit, no estimate decides that."""
    size = room.limits.smallest_type

    def lowest(items: Sequence[PackItem]) -> Packing | None:
        packings = (_packer(room, grid, size, 0.0, 0.0).pack(items) for grid in grids(items, room))
        best = min(filter(None, packings), key=lambda packing: packing.height, default=None)
        return best and resized(best, best.span, room.width / size, 0.0, exact=True)

    packing = lowest(items)
    if packing and 1 < (packing.height - GAP) * size / room.height < NEAR_MISS:
        return lowest([item.made_exact() for item in items])
    return packing


def _packer(room: PanelRoom, grid: int, size: float, padding: float, level_weight: float) -> Packer:
    return Packer(grid, room.width / size, padding, level_weight, bool(room.limits.columns))


def _better_order(items: list[PackItem], room: PanelRoom, size: float) -> list[PackItem]:
    """Start from a few sorted orders, then move one block at a time while that helps."""
    packers = [_packer(room, grid, size, COMFORTABLE_PADDING, 1.0) for grid in grids(items, room)]
    packers = [packer for packer in packers if packer.grid != FINE_GRID and packer.pack(items)]
    if not packers:
        return items

    def score(trial: tuple[Packer, list[PackItem]]) -> float:
        packing = trial[0].pack(trial[1])
        return trial[0].score(packing) if packing else inf

    widest_first = in_reading_order(sorted(items, key=lambda item: -item.narrowest))
    largest_first = in_reading_order(sorted(items, key=lambda item: -packers[0].areas[item.index]))
    starts = [items, widest_first, largest_first, in_reading_order(widest_first[::-1])]
    packer, order = min(((packer, start) for packer in packers for start in starts), key=score)
    for _ in range(2):
        for source, target in permutations(range(len(items)), 2):
            if len(packer.solved) > REORDER_EFFORT:
                return order
            moved = order.copy()
            moved.insert(target, moved.pop(source))
            if score((packer, moved := in_reading_order(moved))) < 0.995 * score((packer, order)):
                order = moved
    return order
