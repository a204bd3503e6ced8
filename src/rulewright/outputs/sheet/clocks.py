"""The geometry of a clock's segments, in percent of its width, from its top left corner."""

from __future__ import annotations

from dataclasses import dataclass
from math import asin, cos, pi, sin, sqrt

_TICK_RADIUS, _LARGEST_TICK = 31.0, 23.0
_ARC_POINTS = 13
_FILLING_RADIUS, _SPOKE_GAP = 44.5, 2.5

Point = tuple[float, float]


@dataclass(frozen=True)
class ClockSegment:
    angle: float
    """Of the spoke where it starts, in degrees clockwise from the top."""
    tick: tuple[float, ...]
    """The left, top, width and height of its PDF field. Fields are rectangles, and two that
    overlapped would take each other's clicks, so this is a small square inside it."""
    bounds: tuple[float, ...]
    """The same for the rectangle around the whole segment."""
    outline: tuple[Point, ...]
    """In percent of `bounds`."""
    filling: tuple[Point, ...]
    """The same, but clear of the spokes and the rim, so that full segments can be counted."""


def clock_segments(count: int) -> list[ClockSegment]:
    """Clockwise from the top."""
    side = min(sqrt(2) * _TICK_RADIUS * sin(pi / count), _LARGEST_TICK)
    segments = []
    for index in range(count):
        x, y = _point((index + 0.5) / count, _TICK_RADIUS)
        arc = [_point((index + n / (_ARC_POINTS - 1)) / count, 50) for n in range(_ARC_POINTS)]
        xs, ys = zip((50.0, 50.0), *arc, strict=True)
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        outline, filling = (
            tuple((100 * (a - left) / width, 100 * (b - top) / height) for a, b in points)
            for points in (zip(xs, ys, strict=True), _filling(index, count))
        )
        tick = x - side / 2, y - side / 2, side, side
        segments.append(
            ClockSegment(360 * index / count, tick, (left, top, width, height), outline, filling)
        )
    return segments


def _filling(index: int, count: int) -> list[Point]:
    gap = asin(_SPOKE_GAP / _FILLING_RADIUS) / (2 * pi)
    step = (1 / count - 2 * gap) / (_ARC_POINTS - 1)
    arc = (_point(index / count + gap + n * step, _FILLING_RADIUS) for n in range(_ARC_POINTS))
    return [_point((index + 0.5) / count, _SPOKE_GAP / sin(pi / count)), *arc]


def _point(turns: float, radius: float) -> Point:
    return 50 + radius * sin(2 * pi * turns), 50 - radius * cos(2 * pi * turns)
