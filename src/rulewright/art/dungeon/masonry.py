"""Walls, arches and steps, seen from the front."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from rulewright.art.chance import jitter
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import sketch
from rulewright.art.geometry import Bounds, Polygon, box, middle, sides_of, softened
from rulewright.art.tones import hatching

ARCHES = ("round", "pointed", "shouldered")
_STONE_LENGTHS = (1.1, 1.5, 1.9, 2.3)
_TONES = 7
"""How many steps of darkness a wall's stones have."""


def stone(pen: Pen, corners: Polygon, dark: float) -> None:
    random, centre = pen.random, middle(corners)
    size = min(abs(a - b) for a, b in sides_of(corners))
    if dark > 0.2 and not pen.scene.saves_ink:
        pen.canvas.stroke(corners, pen.ink, 0.4, fill=pen.ink)
    inset = (p + cmath.rect(0.25, cmath.phase(centre - p)) for p in corners)
    chipped = [p + jitter(random, size * 0.05) for p in inset]
    shape = pen.wobble(softened(chipped, random.uniform(0.04, 0.11)))
    pen.solid(shape, 0.2 + size * 0.02)
    pen.shade(shape, dark * (0.45 if pen.scene.saves_ink else 1) + random.uniform(-0.08, 0.1))
    pit = centre + jitter(random, size * 0.2)
    specks = [pit + jitter(random, size * 0.25) for _ in range(random.randrange(7))]
    pen.flick(((p, p + 0.35 * pen.breadth) for p in specks), 0.35 * pen.breadth)
    if random.random() < 0.25:
        rim = random.choice(shape)
        pen.flick(pairwise([rim, (rim + centre) / 2 + jitter(random, size / 7), pit]), 0.36)


def wall(pen: Pen, area: Bounds, course: float, dark: Callable[[complex], float]) -> None:
    """Courses of stone from the area's foot up. None is laid where `dark` is negative."""
    random, y = pen.random, area.bottom
    while y > area.top:
        scale = random.uniform(0.85, 1.15)
        x, y = area.left - random.uniform(0, course), y - course * scale
        while x < area.right:
            length = course * random.choice(_STONE_LENGTHS)
            place = Bounds(x, y, x + length * scale, y + course * scale)
            if (tone := dark(complex(place.centre.real, y))) >= 0 and pen.fits(place.grown(0.4)):
                step = round(min(tone, 1.2) * _TONES + random.uniform(-0.5, 0.5))
                draw = partial(stone, corners=box(0, 0, length, course), dark=step / _TONES)
                symbol = pen.symbol((length, step, random.randrange(2)), draw)
                pen.canvas.stamp(symbol, complex(x, y), scale)
            x = place.right


def archway(pen: Pen, opening: Bounds, thick: float, shape: str) -> list[complex]:
    """A dark doorway in a ring of stones. A pointed arch rises above `opening`."""
    joints = _joints(opening, thick, shape)
    outline = [point for point, _ in joints]
    pen.flood(outline)
    for index, ((a, out_a), (b, out_b)) in enumerate(pairwise(joints)):
        depth = thick * (1.18 if index % 2 else 0.92)
        stone(pen, [a - out_a * thick * 0.25, a, b, b - out_b * thick * 0.25], 0.8)
        stone(pen, [a, a + out_a * depth, b + out_b * depth, b], 0.12)
    return outline


def _joints(opening: Bounds, thick: float, shape: str) -> list[tuple[complex, complex]]:
    """Where an arch's stones meet, from its right foot to its left, and which way is outwards."""
    radius = opening.width / 2
    head = _head(shape, radius, max(2, round(radius * 1.5 / thick)))
    spring = head[0][0].imag
    rows = max(1, round((opening.height - spring) / thick))
    right = [
        (complex(radius, opening.height + (spring - opening.height) * row / rows), 1 + 0j)
        for row in range(rows)
    ] + head
    left = [(-p.conjugate(), -out.conjugate()) for p, out in reversed(right) if p.real > 1e-6]
    return [(opening.at(0.5, 0) + p, out) for p, out in right + left]


def _head(shape: str, radius: float, stones: int) -> list[tuple[complex, complex]]:
    """The joints of the right half of an arch's curve. The origin is the top of the opening."""
    if shape == "round":
        spokes = [cmath.rect(1, -math.pi / 2 * i / (stones + 0.5)) for i in range(stones + 1)]
        return [((1j + spoke) * radius, spoke) for spoke in spokes]
    if shape == "pointed":
        centre, reach = complex(-0.25, 1) * radius, 1.25 * radius
        sweep = math.acos(0.25 / 1.25)
        spokes = [cmath.rect(1, -sweep * i / stones) for i in range(stones)]
        apex = centre + cmath.rect(reach, -sweep)
        return [(centre + spoke * reach, spoke) for spoke in spokes] + [(apex.imag * 1j, -1.1j)]
    shoulder = [(complex(1, 0.36) * radius, 1 - 0.35j), (complex(0.84, 0.18) * radius, 0.8 - 0.8j)]
    lintel = [0.68 * (1 - i / (stones // 2 + 0.5)) for i in range(stones // 2 + 1)]
    return shoulder + [(complex(x * radius), complex(x * 0.55, -1)) for x in lintel]


def portcullis(pen: Pen, doorway: Polygon, lowest: float, gap: float) -> None:
    """Raised, so that its spikes end at the height `lowest`."""
    bars = [(a, complex(a.real, lowest)) for a, _ in hatching(doorway, math.pi / 2, gap)]
    rails = [(a, b) for a, b in hatching(doorway, 0, gap * 0.85) if a.imag < lowest - gap * 0.5]
    inset = gap * 0.45
    pen.glint(((a + inset * 1j, b) for a, b in bars if a.imag < lowest - gap * 0.8), gap * 0.22)
    for a, b in rails:
        if abs(b - a) > 4 * inset:
            pen.glint(
                [(a + inset * 1.6, b - inset * 1.6), (b - inset * 1.6, a + inset * 1.6)], gap * 0.17
            )


def steps(pen: Pen, area: Bounds, rise: float) -> None:
    """A flight that comes down towards the reader, lit in the middle."""
    y, row = area.top, 0
    while y < area.bottom:
        run = rise * 6.5
        for index in range(int(area.width / run) + 2):
            x = area.left + run * (index - row % 2 / 2 - 0.2)
            aside = abs(x + run / 2 - area.centre.real) / area.width
            stone(pen, box(x, y, run, rise * 1.3), max(0, aside - 0.1))
            stone(pen, box(x, y + rise * 1.3, run, rise), 1.25)
        y, row, rise = y + rise * 2.3, row + 1, rise * 1.2


def gate(pen: Pen, opening: Bounds, thick: float, shape: str) -> None:
    """An arch with a raised portcullis, and a skull for a keystone."""
    doorway = archway(pen, opening, thick, shape)
    portcullis(pen, doorway, opening.top + opening.width * 0.17, max(opening.width / 12, 1.9))
    apex = min(point.imag for point in doorway)
    jaw = apex + thick * (0.85 if shape == "pointed" else 0.45)
    sketch(pen, "skull", complex(opening.centre.real, jaw), thick * 2)
