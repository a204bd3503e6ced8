"""Chooses a panel's columns, spans and type size by arithmetic alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from rulewright.pdf.fit.block_forms import Form, Item
from rulewright.pdf.fit.levelling import Region, fullness, level, unevenness
from rulewright.pdf.fit.packing import FINE_GRID, GAP, Packer, Packing, width_of
from rulewright.pdf.fit.shapes import GUTTER, Extent
from rulewright.render.screen.outline import RANKS, Limits, Setting

SIZE_STEP = 0.25
EASY_AIR = 0.14
"""Rows keep this much padding while the type can still shrink."""
TIGHT_AIR = 0.0
REGULAR_GRIDS = (2, 3, 4, 5, 6)
NARROWEST_COLUMN = 9.0
UNEQUAL_COLUMNS_MERIT = 0.97
MOST_BLOCKS_ON_FINE_GRID = 24
REORDER_EFFORT = 6000
"""How many runs the search for a better order may solve."""
HOPELESS = 1.25
"""Blocks with this many times a panel's area are not packed, even to try a size below."""
FULL_ENOUGH = 0.98
MOST_UNEVEN_COST = 0.15


@dataclass(frozen=True)
class Frame:
    """The room for blocks, in points."""

    width: float
    height: float
    limits: Limits

    @property
    def sizes(self) -> list[float]:
        low, high = self.limits.smallest_type, self.limits.largest_type
        return [low + SIZE_STEP * step for step in range(int((high - low) / SIZE_STEP) + 1)]


@dataclass(frozen=True)
class Plan:
    size: float
    region: Region
    settings: tuple[Setting, ...]
    """In reading order."""
    merit: float
    extents: tuple[Extent, ...]
    """As computed, for each setting."""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Plan:
        settings = tuple(Setting(**{**s, "cuts": tuple(s["cuts"])}) for s in data["settings"])
        extents = tuple(Extent(*extent) for extent in data["extents"])
        return cls(data["size"], Region.from_data(data["region"]), settings, data["merit"], extents)


def plan_panel(items: Sequence[Item], frame: Frame) -> Plan | None:
    """The best layout, or None if the blocks do not fit even when tight at the smallest type."""
    items = in_place(items)
    if is_hopeless(items, frame):
        return None
    best = _best_of(items, frame)
    if frame.limits.reorder and len(items) > 2:
        size = best.size + SIZE_STEP if best else frame.limits.smallest_type
        other = _best_of(_better_order(items, frame, size), frame)
        if other and (best is None or other.merit > 1.01 * best.merit):
            return other
    return best


def in_place(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda item: RANKS[item.at])


def lowest(items: Sequence[Item], frame: Frame, size: float) -> float | None:
    """The least height in points that the blocks need at a type size; None if one is too wide."""
    packings = [
        Packer(grid, frame.width / size, TIGHT_AIR, care=0.0).pack(items)
        for grid in grids(items, frame)
    ]
    return min(((packing.height - GAP) * size for packing in packings if packing), default=None)


def is_hopeless(items: Sequence[Item], frame: Frame) -> bool:
    size = frame.limits.smallest_type
    packers = (Packer(grid, frame.width / size, TIGHT_AIR, 0.0) for grid in grids(items, frame))
    return all(packer.least_height(items) * size > HOPELESS * frame.height for packer in packers)


def grids(items: Sequence[Item], frame: Frame) -> list[int]:
    if frame.limits.columns:
        return [frame.limits.columns]
    blocks = [block for item in items for block in (item, *item.members)]
    across = frame.width / frame.limits.smallest_type
    regular = [n for n in REGULAR_GRIDS if width_of(1, n, across) >= NARROWEST_COLUMN] or [1]
    if spans := [block.span for block in blocks if isinstance(block.span, int)]:
        # A span counts equal columns, and leaves one beside it where there is room.
        return [n for n in regular if n > max(spans)] + [max(spans)]
    return regular + [FINE_GRID] * (len(blocks) <= MOST_BLOCKS_ON_FINE_GRID)


def _best_of(items: Sequence[Item], frame: Frame) -> Plan | None:
    plans = [plan for grid in grids(items, frame) for plan in _search(items, frame, grid)]
    if not plans:
        size = frame.limits.smallest_type
        for grid in grids(items, frame):
            # More care for levelness never makes a packing lower, so one that fails ends it.
            for care in 0.0, 0.25, 1.0:
                packing = _packer(frame, grid, size, TIGHT_AIR, care).pack(items)
                if not (plan := packing and _plan(packing, frame, size, TIGHT_AIR)):
                    break
                plans.append(plan)
    return max(plans, key=lambda plan: plan.merit, default=None)


def _packer(frame: Frame, grid: int, size: float, air: float, care: float) -> Packer:
    return Packer(grid, frame.width / size, air, care, bool(frame.limits.columns))


def _search(items: Sequence[Item], frame: Frame, grid: int) -> Iterator[Plan]:
    """Bisects the type size. A packing found on the way is tried at the size that suits it."""
    sizes = frame.sizes
    low, high = -1, len(sizes)
    while high - low > 1:
        middle = (low + high) // 2
        packer = _packer(frame, grid, sizes[middle], EASY_AIR, care=1.0)
        too_much = packer.least_height(items) > HOPELESS * frame.height / sizes[middle]
        packing = None if too_much else packer.pack(items)
        reached, plan = _enlarged(packing, frame) if packing else (-1, None)
        if plan:
            yield plan
        low, high = max(low, reached), middle if reached < middle else high
    # With room to spare, a taller packing fills the panel better than the lowest one.
    for care in (2.0, 4.0, 12.0) if low >= 0 else ():
        packing = _packer(frame, grid, sizes[low], EASY_AIR, care).pack(items)
        if packing and (plan := _enlarged(packing, frame)[1]):
            yield plan
        if low < len(sizes) - 1 and len(items) > 5:
            break


def _enlarged(packing: Packing, frame: Frame) -> tuple[int, Plan | None]:
    """The largest of the frame's sizes at which a packing fits, and its plan there."""
    sizes = frame.sizes
    low, high = -1, len(sizes)
    while high - low > 1:
        middle = (low + high) // 2
        again = _refitted(packing, packing.span, frame.width / sizes[middle], EASY_AIR)
        fits = again and again.height - GAP <= frame.height / sizes[middle]
        low, high = (middle, high) if fits else (low, middle)
    return low, _plan(packing, frame, sizes[low], EASY_AIR) if low >= 0 else None


def _refitted(packing: Packing, grid: int, width: float, air: float) -> Packing | None:
    """The same arrangement on a grid of another width."""
    if packing.item:
        across = width_of(packing.span, grid, width)
        for form, extent, _ in packing.item.choices(across, tight=not air):
            if form is packing.form:
                height = extent.at(air) + GAP
                return packing._replace(height=height, load=packing.load * packing.height / height)
        return None
    first, second = (_refitted(part, grid, width, air) for part in packing.parts)
    if first is None or second is None:
        return None
    old, new = packing.parts, (first, second)
    # The load keeps whatever costs the packer laid on it.
    load = packing.load * _joint_load(new, packing.abreast) / _joint_load(old, packing.abreast)
    height = max(first.height, second.height) if packing.abreast else first.height + second.height
    return packing._replace(height=height, load=load, parts=new)


def _joint_load(parts: Sequence[Packing], abreast: bool) -> float:
    return sum(p.load for p in parts) if abreast else 1 / sum(1 / p.load for p in parts)


def _plan(packing: Packing, frame: Frame, size: float, air: float) -> Plan | None:
    grid, width, height = packing.span, frame.width / size, frame.height / size
    fitted = _refitted(packing, grid, width, air)
    if fitted is None or fitted.height - GAP > height:
        return None
    leaves: list[tuple[int, Form, float]] = []
    region = _region(fitted, 0, (width + GUTTER) / grid, leaves)
    slots = level(region, [form.extent(across) for _, form, across in leaves], height)
    settings = [
        Setting(index, slot.width, form.fold, form.cuts, form.drawn(slot.width).at(slot.air))
        for (index, form, _), slot in zip(leaves, slots, strict=True)
    ]
    strain = fitted.load * (height + GAP) / grid
    merit = size / strain**0.5 * min(FULL_ENOUGH, fullness(slots, width, height)) ** 2
    merit *= 1 - min(MOST_UNEVEN_COST, unevenness(slots) / 8)
    if grid == FINE_GRID:
        merit *= UNEQUAL_COLUMNS_MERIT
    # Charts and pictures are drawn to the heights chosen here, and stretch no further.
    rests = [form.shape.extent(across) for _, form, across in leaves]
    extents = [Extent(h + s.drawn, give) for (h, give), s in zip(rests, settings, strict=True)]
    return Plan(size, region, tuple(settings), merit, tuple(extents))


def _region(
    packing: Packing, column: int, pitch: float, leaves: list[tuple[int, Form, float]]
) -> Region:
    """Nested pairs become one stack or one row of many."""
    x, width = column * pitch, packing.span * pitch - GUTTER
    if packing.item and packing.form:
        leaves.append((packing.item.index, packing.form, width))
        return Region(x, width, len(leaves) - 1)
    parts: list[Region] = []
    for part in packing.parts:
        inner = _region(part, column, pitch, leaves)
        parts += inner.parts if inner.parts and inner.abreast == packing.abreast else [inner]
        column += part.span if packing.abreast else 0
    return Region(x, width, None, tuple(parts), packing.abreast)


def _better_order(items: list[Item], frame: Frame, size: float) -> list[Item]:
    """Starts from a few sorted orders, then moves one block at a time while that helps."""
    packers = [_packer(frame, grid, size, EASY_AIR, care=1.0) for grid in grids(items, frame)]
    packers = [packer for packer in packers if packer.grid != FINE_GRID and packer.pack(items)]
    if not packers:
        return items

    def score(trial: tuple[Packer, list[Item]]) -> float:
        packing = trial[0].pack(trial[1])
        return trial[0].score(packing) if packing else float("inf")

    widest_first = in_place(sorted(items, key=lambda item: -item.least))
    largest_first = in_place(sorted(items, key=lambda item: -packers[0].areas[item.index]))
    starts = [items, widest_first, largest_first, in_place(widest_first[::-1])]
    packer, order = min(((packer, start) for packer in packers for start in starts), key=score)
    for _ in range(2):
        for source, target in permutations(range(len(items)), 2):
            if len(packer.solved) > REORDER_EFFORT:
                return order
            moved = order.copy()
            moved.insert(target, moved.pop(source))
            if score((packer, moved := in_place(moved))) < 0.995 * score((packer, order)):
                order = moved
    return order
