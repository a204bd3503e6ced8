"""Vines, leaves and stars. All run clockwise, so that they can overlap in one outline."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Sequence
from functools import cache

from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds, Transform
from rulewright.art.outline import Outline, disc, joined, polygon
from rulewright.art.tome.pigments import SHADOW, Ramp

Coil = tuple[complex, float]
"""A centre and a radius."""
_COIL_ANGLE = 8.2
CORNER_SIZE = 104


def tapered(path: Sequence[complex], half_width: Callable[[float], float]) -> Outline:
    """A stroke whose width is a function of the share of its length."""
    sides = []
    for index, point in enumerate(path):
        heading = path[min(index + 1, len(path) - 1)] - path[max(index - 1, 0)]
        aside = cmath.rect(half_width(index / (len(path) - 1)), cmath.phase(heading)) * 1j
        sides.append((point - aside, point + aside))
    return polygon([left for left, _ in sides] + [right for _, right in reversed(sides)])


def bezier(a: complex, b: complex, c: complex, d: complex, steps: int = 14) -> list[complex]:
    shares = (step / steps for step in range(steps + 1))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares]


def leaf(stalk: complex, angle: float, length: float, bend: float = 0.8) -> Outline:
    path = [stalk]
    for step in range(9):
        path.append(path[-1] + cmath.rect(length / 9, angle + bend * step / 9))
    return tapered(path, lambda t: length * 0.17 * abs(math.sin(math.pi * t**1.5)) ** 1.3)


def star(centre: complex, radius: float, rays: int = 4, waist: float = 0.3) -> Outline:
    reaches = [radius, radius * waist] * rays
    angles = (math.pi * (step / rays - 0.5) for step in range(2 * rays))
    return polygon([centre + cmath.rect(*each) for each in zip(reaches, angles, strict=True)])


def vine(coils: Sequence[Coil], angle: float, weight: float = 1) -> Outline:
    """Coils that touch and turn opposite ways. The first starts at `angle` from its centre."""
    parts, way = [], 1
    for index, (centre, radius) in enumerate(coils):
        if index:
            angle = cmath.phase(coils[index - 1][0] - centre)
            fork, heading = centre + cmath.rect(radius, angle), angle + way * math.pi / 2
            parts.append(leaf(fork, heading + way * 0.05, radius * 1.5, way * 0.25))
            parts.append(leaf(fork, heading + math.pi - way * 0.1, radius, way * -0.3))
        parts.append(_coil(centre, radius, angle, way, weight))
        way = -way
    return joined(parts)


def _coil(centre: complex, radius: float, angle: float, way: int, weight: float) -> Outline:
    """A spiral that ends in three leaves."""

    def at(share: float) -> complex:
        shrinking = 0.62 * max(0, (share - 0.3) / 0.7) ** 1.25
        return centre + cmath.rect(radius * (1 - shrinking), angle + way * share * _COIL_ANGLE)

    path = [at(step / 40) for step in range(41)]
    stem = tapered(path, lambda t: weight * (0.22 + radius * 0.05 * math.sin(math.pi * t)))
    heading = angle + way * (_COIL_ANGLE + 2)
    leaves = [
        leaf(path[-1], heading + aside, radius * length, way * 0.5 + aside * 0.6)
        for aside, length in ((-0.85, 0.55), (0, 0.72), (0.85, 0.55))
    ]
    return joined([stem, *leaves, disc(path[-1], radius * 0.09)])


@cache
def wing() -> Outline:
    """Half of a divider. It runs from x = 10 to 63, and reaches 8 up and down."""
    coils = vine([(17, 7), (29.3, 5.3), (38.4, 3.8)], math.pi, 1.2)
    return joined([coils, tapered(bezier(42, 44 + 5j, 48, 58), lambda _: 0.4), star(60, 3)])


@cache
def corner_vine() -> tuple[Outline, Outline]:
    """Fills a top left corner, `CORNER_SIZE` each way. Its halves mirror each other."""
    coils = [(33 + 15j, 12), (53.2 + 11.6j, 8.5), (67.4 + 8.6j, 6), (77.4 + 6.6j, 4.2)]
    tendril = tapered(bezier(81.5 + 6j, 83 + 11j, 90 + 3j, 99 + 3.4j), lambda t: 0.55 - 0.45 * t)
    shoot = tapered(bezier(21.3 + 17.8j, 22 + 23j, 27 + 28j, 33 + 32j), lambda _: 0.4)
    leaves = leaf(86 + 6.5j, 0.1, 7, 0.6), leaf(28 + 28j, 0.45, 15, -0.9), leaf(21 + 14j, -1.75, 11)
    berries = [disc(at, 0.9) for at in (101.5 + 3.4j, 46 + 28j, 60 + 22.4j, 71.6 + 16.6j)]
    diagonal = star(9 + 9j, 8.5, 8, 0.36), leaf(27 + 27j, math.pi / 4, 21, 0), disc(45 + 45j, 1.3)
    half = joined([vine(coils, 2.9), tendril, shoot, *leaves, *berries])
    return joined([half, *diagonal]), _across_diagonal(half)


@cache
def corner_clasp() -> tuple[Outline, Outline]:
    """As `corner_vine`, but simple enough for the corner of a box."""
    path = bezier(10 + 10j, 32 - 2j, 58 + 0j, 61 + 17j) + bezier(
        61 + 18j, 62 + 31j, 44 + 32j, 46 + 21j
    )
    hook = tapered(path, lambda t: 1.2 + 1.5 * math.sin(math.pi * t))
    half = joined([hook, disc(48 + 20j, 4), leaf(60 + 8j, 0, 42, 0.2)])
    return joined([half, leaf(12 + 12j, math.pi / 4, 42, 0)]), _across_diagonal(half)


def _across_diagonal(outline: Outline) -> Outline:
    return outline.transformed(Transform(0, 1j, 1))


def corners_of(area: Bounds, size: float) -> list[Transform]:
    """Each takes a corner ornament to one corner of `area`, clockwise from the top left."""
    step = size / CORNER_SIZE
    ways = (1, 1j), (-1, 1j), (-1, -1j), (1, -1j)
    return [
        Transform(at, right * step, down * step)
        for at, (right, down) in zip(area.corners, ways, strict=True)
    ]


def gild(canvas: ArtCanvas, shape: Outline, gold: Ramp, relief: float = 0.25) -> None:
    """Raised gold leaf, which catches the light in bands."""
    area = Bounds.around(shape.points)
    canvas.fill(shape.transformed(Transform(relief * (0.8 + 1j))), SHADOW)
    sheen = gold[2], gold[3], gold[2], gold[1], gold[2], gold[1]
    canvas.gradient(shape, area.at(0, 0), area.at(1, 1) + 0.1, sheen)
