"""Suns, rays, clouds and stars."""

from __future__ import annotations

import cmath
import math

from rulewright.art.geometry import Bounds, placed
from rulewright.art.outline import Outline, disc, joined, lines, polygon
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.tones import dot_glow

RAYS = 18


def sun(riso: Duplicator, centre: complex, radius: float, ink: str, reach: float = 0.35) -> None:
    """A disc that fades out in dots. `reach` is how far, as a share of its radius."""
    if riso.scene.saves_ink:
        dot_glow(riso.canvas, centre, radius, radius * min(reach, 0.35), riso.bright, 0.35)
        riso.canvas.fill(disc(centre, radius), riso.paper)
    else:
        if reach:
            dot_glow(riso.canvas, centre, radius, radius * reach, ink, 0.55)
        riso.canvas.fill(disc(centre, radius), ink)


def rays(riso: Duplicator, centre: complex, length: float, ink: str, area: Bounds) -> None:
    """Wedges of dots, which fade towards the top of `area`."""
    step, start = math.tau / RAYS, riso.random.random()
    wedges = joined(
        polygon([centre, *(centre + cmath.rect(length, start + step * (n + t)) for t in (0, 0.5))])
        for n in range(RAYS)
    )
    with riso.canvas.clipped(wedges):
        riso.screen(area, ink, -0.02, 0.5)


def ripples(riso: Duplicator, centre: complex, radius: float, ink: str) -> None:
    """Rings round a disc, each thinner than the last."""
    for ring in range(1, 6):
        width = radius * 0.085 * 0.66**ring
        riso.canvas.stroke(disc(centre, radius * (1 + 0.11 * ring)), ink, width)


def cloud(riso: Duplicator, at: complex, length: float, ink: str) -> None:
    uniform = riso.random.uniform
    starts = [at + length * complex(uniform(-0.7, -0.25), bar / 12) for bar in range(3)]
    bars = lines([start, start + length * uniform(0.6, 0.95)] for start in starts)
    riso.canvas.stroke(bars, ink, length / 22)


def star(at: complex, radius: float) -> Outline:
    """Four points, with hollow sides."""
    points = [-1j]
    for tip in 0.7, 1j, -0.7, -1j:
        points += [points[-1] * 0.25, tip * 0.25, tip]
    return Outline("MCCCCZ", placed(points, at, radius))


def stars(riso: Duplicator, area: Bounds, ink: str, size: float = 1) -> None:
    chance = riso.random.random
    count = int(area.width * area.height / (260 * size**2))
    each = (
        star(area.at(chance(), chance()), size * (0.7 + 2 * chance() ** 4)) for _ in range(count)
    )
    riso.canvas.fill(joined(each), ink)


def night(riso: Duplicator, area: Bounds, dark_to: float) -> None:
    """The deep ink, darkening upwards from the height `dark_to`."""
    if not riso.scene.saves_ink:
        riso.canvas.fill(area.corners, riso.deep)
        riso.screen(area._replace(bottom=dark_to), riso.dark, 0.7, 0)
