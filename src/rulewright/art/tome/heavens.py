"""Star charts, and the brass instruments that frame them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from rulewright.art.outline import Outline, disc, joined, line, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.pigments import gold
from rulewright.art.tome.scrollwork import gild, star

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
LIMB_OPENING = 0.82
"""The share of an astrolabe's radius that lies inside its brass ring."""


def polar(centre: complex, radius: float, turns: float) -> complex:
    """Clockwise from the top."""
    return centre + cmath.rect(radius, (turns - 0.25) * math.tau)


def star_chart(scene: Scene, centre: complex, radii: Sequence[float], colour: str) -> None:
    """Graduated rings, with constellations between the first and the last."""
    canvas, random, step = scene.canvas, scene.random, radii[0] * 0.055
    weight = max(0.1, step / 10)
    for radius in radii:
        rings = disc(centre, radius), disc(centre, radius + step)
        canvas.stroke(joined([*rings, _ticks(centre, radius, step, 120)]), colour, weight)
    for sector in range(9):
        reaches = [random.uniform(radii[0] + 3 * step, radii[-1] - step) for _ in range(4)]
        stars = [polar(centre, reach, sector / 9 + n * 0.022) for n, reach in enumerate(reaches)]
        canvas.stroke(line(stars), colour, weight * 0.55)
        canvas.fill(joined(star(at, step * random.uniform(0.5, 1.4)) for at in stars), colour)


def _ticks(centre: complex, radius: float, length: float, count: int) -> Outline:
    """Every fifth is longer."""
    reaches = [radius + length * (1 if n % 5 else 2.1) for n in range(count)]
    return lines(
        [polar(centre, radius, n / count), polar(centre, reach, n / count)]
        for n, reach in enumerate(reaches)
    )


def rays(centre: complex, start: float, end: float, count: int = 96) -> Outline:
    """Thin spikes between two radii. Every fourth is full length."""
    tips = [end if n % 4 == 0 else (start + end) / 2 for n in range(count)]
    spread = 0.16 / count
    return joined(
        polygon([polar(centre, r, n / count + aside) for r, aside in corners])
        for n, tip in enumerate(tips)
        for corners in [((start, -spread), (tip, 0), (start, spread))]
    )


def limb(scene: Scene, centre: complex, radius: float) -> None:
    """An astrolabe's ring, numbered like the book's main die if its faces are few enough."""
    canvas, brass = scene.canvas, gold(scene.palette)
    hours = scene.dice[0] if 6 <= scene.dice[0] <= len(_ROMAN) else len(_ROMAN)
    outer, inner = disc(centre, radius * 0.94), disc(centre, radius * LIMB_OPENING)
    studs = [
        polygon([polar(centre, radius * r, n / hours / 2 + aside) for r, aside in corners])
        for n in range(2 * hours)
        for corners in [((0.93, -0.008), (0.975 if n % 2 else 1, 0), (0.93, 0.008))]
    ]
    band = joined([outer, Outline(inner.verbs, inner.points[::-1]), *studs])
    if scene.saves_ink:
        canvas.stroke(band, brass[1], radius / 150, fill=scene.palette.paper)
    else:
        gild(canvas, band, brass, radius / 70)
    rings = [disc(centre, radius * share) for share in (0.925, 0.9, 0.832)]
    scale = _ticks(centre, radius * 0.925, radius * -0.012, hours * 20)
    canvas.stroke(joined([*rings, scale]), brass[0], radius / 260)
    for hour in range(1, hours + 1):
        canvas.fill(
            star(polar(centre, radius * 0.866, (hour - 0.5) / hours), radius / 55), brass[0]
        )
        with canvas.moved(polar(centre, radius * 0.866, hour / hours), 1, math.tau * hour / hours):
            numeral = scene.lettering.outline(_ROMAN[hour - 1], 0, radius * 0.046)
            canvas.fill(numeral, brass[0])
