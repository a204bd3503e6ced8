"""Points, polygons and transforms. A polygon is a list of its corners."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

Polygon = Sequence[complex]
Segment = tuple[complex, complex]


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> Bounds:
        xs, ys = zip(*((p.real, p.imag) for p in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> list[complex]:
        return box(self.left, self.top, self.width, self.height)

    def at(self, across: float, down: float) -> complex:
        """The point at these shares of the width and the height."""
        return complex(self.left + across * self.width, self.top + down * self.height)

    def grown(self, by: float) -> Bounds:
        return Bounds(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: Bounds) -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def meets(self, other: Bounds) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def distance(self, point: complex) -> float:
        """Zero for a point inside."""
        x, y = point.real, point.imag
        return math.hypot(
            max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom)
        )


class Transform(NamedTuple):
    """An affine map: where the origin goes, and what a step right and a step down become."""

    origin: complex = 0
    right: complex = 1
    down: complex = 1j

    @classmethod
    def placing(
        cls, at: complex = 0, scale: float = 1, turn: float = 0, flip: bool = False
    ) -> Transform:
        """Swap left and right if `flip`, scale, turn clockwise in radians, and move to `at`."""
        step = cmath.rect(scale, turn)
        return cls(at, -step if flip else step, step * 1j)

    @property
    def scale(self) -> float:
        """How much it magnifies lengths, on average."""
        return math.sqrt(abs((self.right.conjugate() * self.down).imag))

    def apply(self, points: Iterable[complex]) -> list[complex]:
        origin, right, down = self
        return [origin + right * p.real + down * p.imag for p in points]

    def after(self, first: Transform) -> Transform:
        steps = self._replace(origin=0).apply([first.right, first.down])
        return Transform(*self.apply([first.origin]), *steps)


def box(x: float, y: float, width: float, height: float) -> list[complex]:
    return [complex(x, y) + p for p in (0, width, complex(width, height), height * 1j)]


def ring(
    centre: complex, radius: float, sides: int = 20, turn: float = 0, squash: float = 1
) -> list[complex]:
    """A regular polygon with its first corner to the right. `squash` scales its height."""
    spokes = (cmath.rect(radius, turn + math.tau * i / sides) for i in range(sides))
    return [centre + complex(p.real, p.imag * squash) for p in spokes]


def placed(points: Iterable[complex], at: complex, scale: complex = 1) -> list[complex]:
    """Scaled about the origin and moved. A complex `scale` also turns them."""
    return [at + p * scale for p in points]


def middle(polygon: Polygon) -> complex:
    return sum(polygon) / len(polygon)


def sides_of(polygon: Polygon) -> list[Segment]:
    return list(pairwise([*polygon, polygon[0]]))


def softened(polygon: Polygon, cut: float = 0.25, times: int = 2) -> list[complex]:
    """With its corners cut off, `times` over. `cut` is the share that each side's ends lose."""
    cropped = [a + (b - a) * t for a, b in sides_of(polygon) for t in (cut, 1 - cut)]
    return softened(cropped, min(0.25, cut * 1.5), times - 1) if times > 1 else cropped


def hull(points: Iterable[complex]) -> list[complex]:
    """The smallest convex polygon around the points."""

    def half(run: Iterable[complex]) -> list[complex]:
        kept: list[complex] = []
        for p in run:
            while len(kept) > 1 and ((kept[-1] - kept[-2]).conjugate() * (p - kept[-2])).imag <= 0:
                kept.pop()
            kept.append(p)
        return kept[:-1]

    ordered = sorted(points, key=lambda p: (p.real, p.imag))
    return half(ordered) + half(reversed(ordered))


def bell(z: float) -> float:
    """The bell curve, with a peak of 1."""
    return math.exp(-z * z / 2)
