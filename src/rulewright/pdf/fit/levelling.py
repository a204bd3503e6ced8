"""Spends a panel's spare height, so that its columns end level. Lengths are in em."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from rulewright.pdf.fit.block_forms import MOST_AIR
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


class Spring:
    """A region's height as air is added to it."""

    def __init__(self, region: Region, extents: Sequence[Extent]) -> None:
        self.region = region
        self.extent = None if region.block is None else extents[region.block]
        self.parts = [Spring(part, extents) for part in region.parts]
        self.limit = inf
        if region.abreast:
            # Growing past a neighbour that cannot follow would leave a hole under it.
            self.limit = max(self.at(0), min(part.at(MOST_AIR) for part in self.parts))

    def at(self, air: float) -> float:
        if self.extent:
            return self.extent.at(air)
        heights = [part.at(air) for part in self.parts]
        if self.region.abreast:
            return min(max(heights), self.limit)
        return sum(heights) + GAP * (len(heights) - 1)

    def air_to_fill(self, height: float) -> float:
        low, high = LEAST_AIR, MOST_AIR
        if self.at(high) <= height + 1e-9:
            return high
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (middle, high) if self.at(middle) <= height else (low, middle)
        return low


class Slot(NamedTuple):
    block: int
    x: float
    y: float
    width: float
    height: float
    air: float


def level(region: Region, extents: Sequence[Extent], height: float) -> list[Slot]:
    """Blocks in one stack get the same air. What air cannot fill widens the gaps, within reason."""
    return list(_slots(Spring(region, extents), height, 0.0))


def _slots(spring: Spring, height: float, top: float) -> Iterator[Slot]:
    region = spring.region
    if region.abreast:
        for part in spring.parts:
            yield from _slots(part, height, top)
        return
    air = spring.air_to_fill(height)
    if region.block is not None:
        yield Slot(region.block, region.x, top, region.width, spring.at(air), air)
        return
    spare = max(0.0, height - spring.at(air))
    gap = GAP + min(MOST_EXTRA_GAP, spare / (len(spring.parts) - 1))
    for part in spring.parts:
        yield from _slots(part, part.at(air), top)
        top += part.at(air) + gap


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
