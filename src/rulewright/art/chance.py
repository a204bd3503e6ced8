"""Irregularity: an unsteady hand, rolling ground, and things that lie where they fell."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable
from random import Random

from rulewright.art.geometry import Bounds, Polygon, sides_of

GOLDEN_ANGLE = 2.4


def jitter(random: Random, by: float) -> complex:
    return complex(random.uniform(-by, by), random.uniform(-by, by))


def wobbled(random: Random, polygon: Polygon, by: float = 0.1, step: float = 1.8) -> list[complex]:
    """With a corner at least every `step`, each a little out of place."""
    runs = [(a, b - a, int(abs(b - a) / step) + 1) for a, b in sides_of(polygon)]
    return [a + run * i / n + jitter(random, by) for a, run, n in runs for i in range(n)]


def noise(
    random: Random, wavelength: float, waves: int = 8, roughness: float = 0.7
) -> Callable[[complex], float]:
    """Smooth hills and hollows, between -1 and 1. Each wave is shorter, and `roughness` as high."""
    heights = [roughness**n for n in range(waves)]
    terms = [
        (
            height / sum(heights),
            cmath.rect(math.tau / wavelength * 1.45**n, n * GOLDEN_ANGLE + random.random()),
            random.uniform(0, math.tau),
        )
        for n, height in enumerate(heights)
    ]
    return lambda point: sum([h * math.sin((point * k).real + phase) for h, k, phase in terms])


def ridge(
    random: Random, start: complex, end: complex, rise: float, step: float = 1.5
) -> list[complex]:
    """A mountain skyline between two points, which strays up or down by about `rise`."""
    points = [start, end]
    while abs(end - start) / (len(points) - 1) > step:
        finer = [start]
        for point in points[1:]:
            finer += [(finer[-1] + point) / 2 + random.uniform(-rise, rise) * 1j, point]
        points, rise = finer, rise * 0.55
    return points


def scattered(
    random: Random,
    bounds: Bounds,
    radii: Iterable[float],
    is_free: Callable[[complex, float], bool],
    gap: float = 0,
    taken: Iterable[tuple[complex, float]] = (),
) -> list[tuple[complex, float]]:
    """Try one place for each radius in turn, and keep the discs that fit. `taken` come first."""
    discs = list(taken)
    for radius in radii:
        at = bounds.at(random.random(), random.random())
        if is_free(at, radius) and all(abs(at - p) > radius + r + gap for p, r in discs):
            discs.append((at, radius))
    return discs
