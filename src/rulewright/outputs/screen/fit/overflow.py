"""Works out why blocks do not fit a panel, and where a draft can put them instead."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.outputs.screen.fit.items import PackItem
from rulewright.outputs.screen.fit.packing import width_of
from rulewright.outputs.screen.fit.planning import (
    grids,
    in_reading_order,
    is_hopeless,
    least_height,
    plan_panel,
)
from rulewright.outputs.screen.fit.plans import PanelPlan, PanelRoom


@dataclass(frozen=True)
class BlockOverflow:
    """A block that does not fit its panel, why, and by how much."""

    index: int
    cause: Literal["wide", "tall", "crowded", "spans"]
    excess: float
    """In points, at the smallest type."""
    others: int = 0
    """How many blocks after it are crowded out too."""
    panel_excess: float = 0.0
    """For a block that is too tall, the excess of all the panel's blocks together."""


@dataclass(frozen=True)
class SpilledPanel:
    """An overfull panel as a draft prints it: over several pages."""

    plans: list[PanelPlan]
    loose: list[int]
    """Blocks that no panel can hold, which must run on over pages."""
    overflows: list[BlockOverflow]


def spill(items: Sequence[PackItem], room: PanelRoom) -> SpilledPanel:
    """Spread blocks that do not fit one panel over several, and say why they do not fit."""
    items = in_reading_order(items)
    overflows = [overflow for item in items if (overflow := _alone(item, room))]
    if overflows and (height := least_height(items, room)):
        overflows = [replace(overflow, panel_excess=height - room.height) for overflow in overflows]
    loose = [item.index for item in items if not fits([item], room)]
    rest = [item for item in items if item.index not in loose]
    plans: list[PanelPlan] = []
    while rest:
        held = _most_held(rest, room)
        if held < len(rest) and not plans:
            overflows.append(_crowded_out(rest, held, room))
        plan = plan_panel(rest[:held], room)
        assert plan, "blocks whose lowest packing fits always have a plan"
        plans.append(plan)
        rest = rest[held:]
    return SpilledPanel(plans, loose, overflows)


def _most_held(items: Sequence[PackItem], room: PanelRoom) -> int:
    """How many from the start fit together. The first is known to fit alone."""
    counts = range(len(items), 1, -1)
    return len(items) - bisect_left(counts, True, key=lambda count: fits(items[:count], room))


def fits(items: Sequence[PackItem], room: PanelRoom) -> bool:
    """Whether the blocks fit in this order, cramped and at the smallest type."""
    if is_hopeless(items, room):
        return False
    height = least_height(items, room)
    return height is not None and height <= room.height - 1e-6


def _alone(item: PackItem, room: PanelRoom) -> BlockOverflow | None:
    """Why a block would not fit even with the panel to itself."""
    size = room.limits.smallest_type
    if fits([item], room):
        return None
    if (height := least_height([item], room)) is not None:
        return BlockOverflow(item.index, "tall", height - room.height)
    width = room.width / size
    if isinstance(item.span, int):
        width = max(width_of(min(item.span, grid), grid, width) for grid in grids([item], room))
    widest = max(item.members or [item], key=lambda block: block.narrowest)
    return BlockOverflow(widest.index, "wide", (item.narrowest - width) * size)


def _crowded_out(items: Sequence[PackItem], held: int, room: PanelRoom) -> BlockOverflow:
    index, others = items[held].index, len(items) - held - 1
    height = least_height(items, room)
    if height is None:
        return BlockOverflow(index, "spans", 0.0, others)
    return BlockOverflow(index, "crowded", height - room.height, others)
