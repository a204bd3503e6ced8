"""Works out why blocks do not fit a panel, and where a draft can put them instead."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.pdf.fit.block_forms import Item
from rulewright.pdf.fit.packing import width_of
from rulewright.pdf.fit.planning import (
    Frame,
    Plan,
    grids,
    in_place,
    is_hopeless,
    lowest,
    plan_panel,
)


@dataclass(frozen=True)
class Misfit:
    index: int
    cause: Literal["wide", "tall", "crowded", "spans"]
    excess: float
    """In points, at the smallest type."""
    others: int = 0
    """How many blocks after it are crowded out too."""
    panel_excess: float = 0.0
    """For a block that is too tall, the excess of all the panel's blocks together."""


@dataclass(frozen=True)
class Spill:
    plans: list[Plan]
    loose: list[int]
    """Blocks that no panel can hold, which must run on over pages."""
    misfits: list[Misfit]


def spill(items: Sequence[Item], frame: Frame) -> Spill:
    """For blocks that do not fit one panel."""
    items = in_place(items)
    misfits = [misfit for item in items if (misfit := _alone(item, frame))]
    if misfits and (height := lowest(items, frame, frame.limits.smallest_type)):
        misfits = [replace(misfit, panel_excess=height - frame.height) for misfit in misfits]
    loose = [item.index for item in items if not fits([item], frame)]
    rest = [item for item in items if item.index not in loose]
    plans: list[Plan] = []
    while rest:
        held = _most_held(rest, frame)
        if held < len(rest) and not plans:
            misfits.append(_crowded_out(rest, held, frame))
        plan = plan_panel(rest[:held], frame)
        assert plan, "blocks whose lowest packing fits always have a plan"
        plans.append(plan)
        rest = rest[held:]
    return Spill(plans, loose, misfits)


def _most_held(items: Sequence[Item], frame: Frame) -> int:
    """How many from the start fit together. The first is known to fit alone."""
    low, high = 1, len(items) + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(items[:middle], frame) else (low, middle)
    return low


def fits(items: Sequence[Item], frame: Frame) -> bool:
    if is_hopeless(items, frame):
        return False
    height = lowest(items, frame, frame.limits.smallest_type)
    return height is not None and height <= frame.height - 1e-6


def _alone(item: Item, frame: Frame) -> Misfit | None:
    size = frame.limits.smallest_type
    if fits([item], frame):
        return None
    if (height := lowest([item], frame, size)) is not None:
        return Misfit(item.index, "tall", height - frame.height)
    room = frame.width / size
    if isinstance(item.span, int):
        room = max(width_of(min(item.span, grid), grid, room) for grid in grids([item], frame))
    widest = max(item.members or [item], key=lambda block: block.least)
    return Misfit(widest.index, "wide", (item.least - room) * size)


def _crowded_out(items: Sequence[Item], held: int, frame: Frame) -> Misfit:
    index, others = items[held].index, len(items) - held - 1
    height = lowest(items, frame, frame.limits.smallest_type)
    if height is None:
        return Misfit(index, "spans", 0.0, others)
    return Misfit(index, "crowded", height - frame.height, others)
