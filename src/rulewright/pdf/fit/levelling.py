"""Spends a panel's spare height, so that its columns end level. Lengths are in em."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.pdf.fit.forms import MOST_AIR
from rulewright.pdf.fit.packing import GAP
from rulewright.pdf.fit.shapes import GUTTER, Extent

LEAST_AIR = -0.08
"""Plans ask for none under 0, which leaves this in hand for their errors."""
MOST_EXTRA_GAP = 1.5


@dataclass(frozen=True)
class Region:
    """One block, or regions that lie in a stack or abreast."""

    x: float
    width: float
    block: int | None = None
    """Its place in the panel's reading order."""
    parts: tuple[Region, ...] = ()
    abreast: bool = False

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Region:
        return cls(**{**data, "parts": tuple(map(cls.from_data, data["parts"]))})

    def is_rigid(self, extents: Sequence[Extent]) -> bool:
        if self.block is not None:
            return not extents[self.block].give
        return all(part.is_rigid(extents) for part in self.parts)

    def height(self, extents: Sequence[Extent], air: float) -> float:
        if self.block is not None:
            return extents[self.block].at(air)
        if self.abreast and air > 0 and any(part.is_rigid(extents) for part in self.parts):
            # Growing past a neighbour that cannot follow would leave a hole under it.
            air = 0.0
        heights = [part.height(extents, air) for part in self.parts]
        return max(heights) if self.abreast else sum(heights) + GAP * (len(heights) - 1)


class Slot(NamedTuple):
    block: int
    x: float
    y: float
    width: float
    height: float
    air: float


def level(
    region: Region, extents: Sequence[Extent], height: float, top: float = 0.0
) -> Iterator[Slot]:
    """Blocks in one stack get the same air. What air cannot fill widens the gaps, within reason."""
    if region.abreast:
        for part in region.parts:
            yield from level(part, extents, height, top)
        return
    air = _air_to_fill(region, extents, height)
    if region.block is not None:
        yield Slot(region.block, region.x, top, region.width, region.height(extents, air), air)
        return
    spare = max(0.0, height - region.height(extents, air))
    gap = GAP + min(MOST_EXTRA_GAP, spare / (len(region.parts) - 1))
    for part in region.parts:
        own = part.height(extents, air)
        yield from level(part, extents, own, top)
        top += own + gap


def _air_to_fill(region: Region, extents: Sequence[Extent], height: float) -> float:
    low, high = LEAST_AIR, MOST_AIR
    if region.height(extents, high) <= height + 1e-9:
        return high
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if region.height(extents, middle) <= height else (low, middle)
    return low


def fullness(slots: list[Slot], width: float, height: float) -> float:
    """The share of the frame that blocks cover, each with its ordinary gap and gutter."""
    covered = sum((slot.width + GUTTER) * (slot.height + GAP) for slot in slots)
    return covered / ((width + GUTTER) * (height + GAP))


def unevenness(slots: list[Slot]) -> float:
    """From the highest foot of a column to the lowest."""
    feet = [
        max(
            o.y + o.height
            for o in slots
            if o.x <= slot.x + slot.width / 2 <= o.x + o.width + GUTTER
        )
        for slot in slots
    ]
    return max(feet) - min(feet)
