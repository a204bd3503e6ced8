"""Works out why blocks do not fit a panel, and where a draft can put them instead."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.pdf.fit.forms import Item
from rulewright.pdf.fit.packing import width_of
from rulewright.pdf.fit.planning import Frame, Plan, grids, in_place, lowest, plan_panel

SMALLEST_SUGGESTED_TYPE, SUGGESTION_STEP = 6.0, 0.5


@dataclass(frozen=True)
class Misfit:
    index: int
    cause: Literal["wide", "tall", "crowded"]
    excess: float
    """In points, at the smallest type."""
    fits_at: float | None
    """A type size under the floor that would do."""
    others: int = 0
    """How many blocks after it are crowded out too."""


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
    loose = [item.index for item in items if not _fit([item], frame)]
    rest = [item for item in items if item.index not in loose]
    plans: list[Plan] = []
    while rest:
        held = next(
            n for n in range(1, len(rest) + 1) if n == len(rest) or not _fit(rest[: n + 1], frame)
        )
        if held < len(rest) and not plans:
            excess = (lowest(rest, frame, frame.limits.smallest_type) or 0) - frame.height
            others = len(rest) - held - 1
            misfits.append(
                Misfit(rest[held].index, "crowded", excess, _fits_at(rest, frame), others)
            )
        plan = plan_panel(rest[:held], frame)
        assert plan, "blocks whose lowest packing fits always have a plan"
        plans.append(plan)
        rest = rest[held:]
    return Spill(plans, loose, misfits)


def _fit(items: Sequence[Item], frame: Frame) -> bool:
    height = lowest(items, frame, frame.limits.smallest_type)
    return height is not None and height <= frame.height - 1e-6


def _alone(item: Item, frame: Frame) -> Misfit | None:
    size = frame.limits.smallest_type
    if _fit([item], frame):
        return None
    if (height := lowest([item], frame, size)) is not None:
        return Misfit(item.index, "tall", height - frame.height, _fits_at([item], frame))
    room = frame.width / size
    if isinstance(item.span, int):
        room = max(width_of(min(item.span, grid), grid, room) for grid in grids([item], frame))
    widest = max(item.members or [item], key=lambda block: block.least)
    return Misfit(widest.index, "wide", (item.least - room) * size, _fits_at([item], frame))


def _fits_at(items: Sequence[Item], frame: Frame) -> float | None:
    size = frame.limits.smallest_type
    while (size := size - SUGGESTION_STEP) >= SMALLEST_SUGGESTED_TYPE:
        if _fit(items, replace(frame, limits=replace(frame.limits, smallest_type=size))):
            return size
    return None
