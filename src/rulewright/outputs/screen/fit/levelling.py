"""Shares a panel's spare height out as padding, so that its columns end level.

Lengths are in em.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from rulewright.outputs.screen.fit.arrangements import GUTTER, MOST_PADDING
from rulewright.outputs.screen.fit.packing import GAP
from rulewright.typeset.measurements import Extent

LEAST_PADDING = -0.08
"""Rows may be this much tighter than any plan asks, where a block proves taller than planned."""
MOST_EXTRA_GAP = 1.5


@dataclass(frozen=True)
class Region:
    """One block, or several regions: in a row, or else one above another."""

    x: float
    width: float
    block: int | None = None
    """The block's position in the panel's reading order."""
    parts: tuple[Region, ...] = ()
    is_row: bool = False

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Region:
        return cls(**{**data, "parts": tuple(map(cls.from_data, data["parts"]))})


class StretchRegion:
    """A region's height as extra padding is added to its blocks."""

    def __init__(self, region: Region, extents: Sequence[Extent]) -> None:
        self.region = region
        self.extent = None if region.block is None else extents[region.block]
        self.parts = [StretchRegion(part, extents) for part in region.parts]
        self.limit = inf
        if region.is_row:
            # Growing past a neighbour that cannot follow would leave a hole under it.
            self.limit = max(self.at(0), min(part.at(MOST_PADDING) for part in self.parts))

    def at(self, padding: float) -> float:
        if self.extent:
            return self.extent.at(padding)
        heights = [part.at(padding) for part in self.parts]
        if self.region.is_row:
            return min(max(heights), self.limit)
        return sum(heights) + GAP * (len(heights) - 1)

    def padding_to_fill(self, height: float) -> float:
        low, high = LEAST_PADDING, MOST_PADDING
        if self.at(high) <= height + 1e-9:
            return high
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (middle, high) if self.at(middle) <= height else (low, middle)
        return low


class BlockPlace(NamedTuple):
    """A block's rectangle on its panel, and the extra padding that makes it fill that."""

    block: int
    x: float
    y: float
    width: float
    height: float
    padding: float


def level(region: Region, extents: Sequence[Extent], height: float) -> list[BlockPlace]:
    """Place the blocks. Those in one stack get the same padding, and then wider gaps."""
    return list(_places(StretchRegion(region, extents), height, 0.0))


def _places(sized: StretchRegion, height: float, top: float) -> Iterator[BlockPlace]:
    region = sized.region
    if region.is_row:
        for part in sized.parts:
            yield from _places(part, height, top)
        return
    padding = sized.padding_to_fill(height)
    if region.block is not None:
        yield BlockPlace(region.block, region.x, top, region.width, sized.at(padding), padding)
        return
    spare = max(0.0, height - sized.at(padding))
    gap = GAP + min(MOST_EXTRA_GAP, spare / (len(sized.parts) - 1))
    for part in sized.parts:
        yield from _places(part, part.at(padding), top)
        top += part.at(padding) + gap


def fullness(places: list[BlockPlace], width: float, height: float) -> float:
    """The share of the panel that blocks cover, each with its ordinary gap and gutter."""
    covered = sum((place.width + GUTTER) * (place.height + GAP) for place in places)
    return covered / ((width + GUTTER) * (height + GAP))


def unevenness(places: list[BlockPlace]) -> float:
    """From the highest foot of a column to the lowest."""
    feet = [
        max(
            o.y + o.height
            for o in places
            if o.x <= place.x + place.width / 2 <= o.x + o.width + GUTTER
        )
        for place in places
    ]
    return max(feet) - min(feet)
