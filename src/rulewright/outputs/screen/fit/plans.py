"""Turns a packing into a plan for a panel at one type size, and rates it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.outputs.screen.fit.arrangements import GUTTER, Arrangement
from rulewright.outputs.screen.fit.levelling import Region, fullness, level, unevenness
from rulewright.outputs.screen.fit.packing import FINE_GRID, GAP, Packing, width_of
from rulewright.outputs.screen.fit.settings import BlockSetting, FitLimits
from rulewright.typeset.measurements import Extent

SIZE_STEP = 0.25
FULL_ENOUGH = 0.98
MOST_UNEVEN_COST = 0.15
UNEQUAL_COLUMNS_MERIT = 0.97


@dataclass(frozen=True)
class PanelRoom:
    """The room for a panel's blocks, in points, and the limits on fitting them."""

    width: float
    height: float
    limits: FitLimits

    @property
    def sizes(self) -> list[float]:
        """The type sizes to choose from, smallest first."""
        low, high = self.limits.smallest_type, self.limits.largest_type
        return [low + SIZE_STEP * step for step in range(int((high - low) / SIZE_STEP) + 1)]


@dataclass(frozen=True)
class PanelPlan:
    """A panel's type size, and where and how each block is printed."""

    size: float
    region: Region
    settings: tuple[BlockSetting, ...]
    """In reading order."""
    merit: float
    """Higher for larger type and a fuller, more level panel."""
    extents: tuple[Extent, ...]
    """The height of the block in each setting."""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> PanelPlan:
        settings = tuple(BlockSetting(**{**s, "cuts": tuple(s["cuts"])}) for s in data["settings"])
        extents = tuple(Extent(*extent) for extent in data["extents"])
        return cls(data["size"], Region.from_data(data["region"]), settings, data["merit"], extents)


def resized(
    packing: Packing, grid: int, width: float, padding: float, exact: bool
) -> Packing | None:
    """The same packing on a grid that is `width` em wide. None if a block is then too narrow."""
    if packing.item:
        across = width_of(packing.span, grid, width)
        for arrangement, estimate, _ in packing.item.choices(across, may_cramp=not padding):
            if arrangement is packing.arrangement:
                extent = arrangement.extent(across, exact=True) if exact else estimate
                height = extent.at(padding) + GAP
                return packing._replace(height=height, load=packing.load * packing.height / height)
        return None
    first, second = (resized(part, grid, width, padding, exact) for part in packing.parts)
    if first is None or second is None:
        return None
    old, new = packing.parts, (first, second)
    # Scaling the old load keeps the costs that the packer multiplied it by.
    load = packing.load * _joint_load(new, packing.is_row) / _joint_load(old, packing.is_row)
    height = max(first.height, second.height) if packing.is_row else first.height + second.height
    return packing._replace(height=height, load=load, parts=new)


def make_plan(
    packing: Packing, room: PanelRoom, size: float, padding: float, exact: bool
) -> PanelPlan | None:
    """None if the packing does not fit at this type size with this much extra padding."""
    grid, width, height = packing.span, room.width / size, room.height / size
    fitted = resized(packing, grid, width, padding, exact)
    if fitted is None or fitted.height - GAP > height:
        return None
    leaves: list[tuple[int, Arrangement, float]] = []
    region = _region(fitted, 0, (width + GUTTER) / grid, leaves)
    extents = [arrangement.extent(across, exact) for _, arrangement, across in leaves]
    places = level(region, extents, height)
    settings = []
    for (index, arrangement, across), place in zip(leaves, places, strict=True):
        picture = arrangement.picture_extent(across)
        drawn = picture.at(place.padding)
        settings.append(BlockSetting(index, across, arrangement.fold, arrangement.cuts, drawn))
        # A chart or picture is drawn to the height chosen here, and stretches no further.
        extents[place.block] = extents[place.block].plus(picture, -1).plus(Extent(drawn))
    strain = fitted.load * (height + GAP) / grid
    merit = size / strain**0.5 * min(FULL_ENOUGH, fullness(places, width, height)) ** 2
    merit *= 1 - min(MOST_UNEVEN_COST, unevenness(places) / 8)
    if grid == FINE_GRID:
        merit *= UNEQUAL_COLUMNS_MERIT
    return PanelPlan(size, region, tuple(settings), merit, tuple(extents))


def _joint_load(parts: Sequence[Packing], is_row: bool) -> float:
    return sum(p.load for p in parts) if is_row else 1 / sum(1 / p.load for p in parts)


def _region(
    packing: Packing, column: int, pitch: float, leaves: list[tuple[int, Arrangement, float]]
) -> Region:
    """Flatten nested pairs into stacks and rows, and append each block to `leaves`."""
    x, width = column * pitch, packing.span * pitch - GUTTER
    if packing.item and packing.arrangement:
        leaves.append((packing.item.index, packing.arrangement, width))
        return Region(x, width, len(leaves) - 1)
    parts: list[Region] = []
    for part in packing.parts:
        inner = _region(part, column, pitch, leaves)
        parts += inner.parts if inner.parts and inner.is_row == packing.is_row else [inner]
        column += part.span if packing.is_row else 0
    return Region(x, width, None, tuple(parts), packing.is_row)
