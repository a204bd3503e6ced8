"""The shapes of the six polyhedral dice, in three dimensions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

Vector = tuple[float, ...]
_PHI = (1 + math.sqrt(5)) / 2
_TOLERANCE = 1e-6


class Facet(NamedTuple):
    """A face of a solid. `right` and `down` are those of its numeral."""

    corners: list[Vector]
    centre: Vector
    right: Vector
    down: Vector
    normal: Vector
    inradius: float
    """From the centre to the nearest side."""


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def combined(*terms: tuple[float, Vector]) -> Vector:
    """The sum of each vector times its factor."""
    return tuple(sum(factor * vector[i] for factor, vector in terms) for i in range(3))


def unit(vector: Vector) -> Vector:
    return combined((1 / (math.hypot(*vector) or 1), vector))


@cache
def facets_of(sides: int) -> list[Facet]:
    """The faces of a die whose furthest corners are 1 from its middle."""
    points = _corners(sides)
    reach = max(math.hypot(*point) for point in points)
    points = [combined((1 / reach, point)) for point in points]
    planes: dict[tuple[Vector, ...], Vector] = {}
    for a, b, c in combinations(points, 3):
        normal = unit(cross(_towards(a, b), _towards(a, c)))
        normal = combined((math.copysign(1, dot(normal, a)), normal))
        level = dot(normal, a)
        if all(dot(normal, point) < level + _TOLERANCE for point in points):
            planes[tuple(p for p in points if dot(normal, p) > level - _TOLERANCE)] = normal
    return [_facet(corners, normal, sides) for corners, normal in planes.items()]


def _corners(sides: int) -> list[Vector]:
    cube: list[Vector] = list(product((1.0, -1.0), repeat=3))
    # At this height, each of a d10's kites is flat.
    waist = 1 - 2 / math.sqrt(5)
    girdle: list[Vector] = [
        (math.cos(i * math.pi / 5), math.sin(i * math.pi / 5), (-1) ** i * waist) for i in range(10)
    ]
    return {
        4: [corner for corner in cube if math.prod(corner) > 0],
        6: cube,
        8: sorted(set(_cycled(0, 1))),
        10: [*girdle, (0, 0, 1), (0, 0, -1)],
        12: cube + _cycled(_PHI, 1 / _PHI),
        20: _cycled(1, _PHI),
    }[sides]


def _cycled(a: float, b: float) -> list[Vector]:
    signed = [(0.0, s * a, t * b) for s, t in product((1, -1), repeat=2)]
    return [vector[k:] + vector[:k] for vector in signed for k in range(3)]


def _towards(start: Vector, end: Vector) -> Vector:
    return combined((1, end), (-1, start))


def _facet(corners: Sequence[Vector], normal: Vector, sides: int) -> Facet:
    centre = combined(*((1 / len(corners), corner) for corner in corners))
    top = max(corners, key=lambda corner: round(math.dist(corner, centre), 6))
    if sides == 6:
        # A cube's numeral stands square to its sides.
        top = combined((0.5, top), (0.5, sorted(corners, key=lambda c: math.dist(c, top))[1]))
    down = unit(_towards(top, centre))
    right = cross(down, normal)

    def bearing(corner: Vector) -> float:
        return math.atan2(dot(_towards(centre, corner), down), dot(_towards(centre, corner), right))

    ordered = sorted(corners, key=bearing)
    inradius = min(
        math.hypot(*cross(unit(_towards(a, b)), _towards(a, centre)))
        for a, b in zip(ordered, [*ordered[1:], ordered[0]], strict=True)
    )
    return Facet(ordered, centre, right, down, normal, inradius)
