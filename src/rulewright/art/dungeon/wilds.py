"""What grows, drips and writhes: tentacles, dead trees and the mouths of caves."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

from rulewright.art.chance import jitter, wobbled
from rulewright.art.dungeon.masonry import stone
from rulewright.art.dungeon.pen import HATCH_GAP, Pen
from rulewright.art.dungeon.props import sketch
from rulewright.art.geometry import Bounds, Polygon, placed, ring, softened
from rulewright.art.outline import disc, joined

_JOINTS, _ATTEMPTS = 70, 12
_FRONT_ARC = ring(0, 1, 16, squash=0.3)[:9]
"""The near half of a circle that lies on the floor, from right to left."""

Rib = tuple[complex, complex]
"""A point on a tentacle's spine, and the step from it to the side that has the suckers."""


def tentacle(
    pen: Pen, foot: complex, height: float, side: int, avoid: Bounds | None = None
) -> float:
    """Its tip curls to the right if `side` is 1. It sways less until it can be drawn whole.

    Returns half its width at the foot, or zero if there was no room for it.
    """
    girth = min(height * 0.085, 7 * pen.breadth)
    for attempt in range(_ATTEMPTS):
        spine = _writhing(pen, side, 0.65 * (1 - attempt / _ATTEMPTS))
        spine = placed(spine, foot, height / Bounds.around(spine).height)
        ribs = [
            (a, (b - a) / abs(b - a) * 1j * side * girth * (1.03 - i / _JOINTS))
            for i, (a, b) in enumerate(pairwise(spine))
        ]
        outline = [p + rib for p, rib in ribs] + [p - rib for p, rib in reversed(ribs)]
        outline += [foot - ribs[0][1].real * p.real + girth * p.imag * 1j for p in _FRONT_ARC]
        if all(pen.scene.is_free(p, 0.6) and (not avoid or avoid.distance(p)) for p in outline):
            pen.solid(outline, 0.25 + girth * 0.05)
            _ring_with_strokes(pen, ribs)
            _suckers(pen, ribs)
            return girth
    return 0


def ripples(pen: Pen, at: complex, radius: float) -> None:
    """On dark water, round a thing of this radius that rises from it."""
    for spread in 1.5, 2.1:
        arc = placed(_FRONT_ARC, at, radius * spread)
        if all(pen.scene.is_free(point, 2) for point in arc):
            pen.glint(pairwise(arc), 0.2 + radius * 0.04)


def moon(pen: Pen, centre: complex, radius: float) -> None:
    """It shrinks until it fits, and is left out if that makes it too small."""
    while radius > 6 and not pen.scene.is_free(centre, radius + 1):
        radius *= 0.85
    if radius > 6:
        pen.canvas.stroke(disc(centre, radius), pen.ink, 0.35, fill=pen.scene.palette.tint)
        pen.shade(ring(centre, radius, 40), 0.1)


def _suckers(pen: Pen, ribs: Sequence[Rib]) -> None:
    suckers, last = [], ribs[0][0]
    for point, rib in ribs[:-8]:
        if abs(point - last) > abs(rib) * 0.85:
            suckers.append((point + rib * 0.68, abs(rib) * 0.34))
            last = point
    pen.canvas.stroke(joined(disc(*s) for s in suckers), pen.ink, 0.3, fill=pen.paper)
    pen.canvas.fill(joined(disc(at, radius * 0.45) for at, radius in suckers), pen.ink)


def _writhing(pen: Pen, side: int, sway: float) -> list[complex]:
    """A line that snakes upwards from the origin, and ends in a curl."""
    phase, curl = pen.random.uniform(-0.6, 0.9), pen.random.uniform(4.5, 7.5)
    shares = [joint / _JOINTS for joint in range(_JOINTS)]
    turns = (
        sway * min(1, t * 9) * math.cos(t * 7.5 + phase) + curl * max(0, t / 0.4 - 1.5) ** 2
        for t in shares
    )
    moves = (
        cmath.rect(1.2 - t * 0.7, side * turn) * -1j for t, turn in zip(shares, turns, strict=True)
    )
    return list(accumulate(moves, initial=0j))


def _ring_with_strokes(pen: Pen, ribs: Sequence[Rib]) -> None:
    strokes = []
    for (a, rib), (b, _) in pairwise(ribs):
        each = max(1, round(abs(b - a) / HATCH_GAP / pen.breadth))
        for point in (a + (b - a) * step / each for step in range(each)):
            strokes.append((point - rib, point + rib * pen.random.uniform(-0.4, 0.25)))
    pen.flick(strokes, 0.36 * pen.breadth)


def dead_tree(pen: Pen, foot: complex, height: float, lean: float = 0) -> None:
    """Its branches stop short of whatever must stay clear."""
    girth = height * (0.025 if pen.scene.saves_ink else 0.045)
    roots = [
        foot - girth * 3,
        foot - girth * (0.9 + 2j),
        foot + girth * (0.9 - 2j),
        foot + girth * 3,
    ]
    pen.canvas.fill(roots, pen.ink)
    _branch(pen, foot, cmath.rect(height * 0.28, lean - math.pi / 2), girth)


def _branch(pen: Pen, start: complex, reach: complex, girth: float) -> None:
    uniform = pen.random.uniform
    while abs(reach) > 1 and not pen.scene.is_free(start + reach, girth * 4 + 1):
        reach, girth = reach * 0.6, girth * 0.9
    elbow, end = start + reach * complex(0.5, uniform(-0.14, 0.14)), start + reach
    is_twig = girth < 0.16 * pen.breadth or abs(reach) < 1.5
    side, tip = cmath.rect(girth, cmath.phase(reach)) * 1j, 0 if is_twig else 0.7
    edge = [(start, side), (elbow, side * 0.8), (end, side * tip)]
    outline = [p + out for p, out in edge] + [p - out for p, out in reversed(edge)]
    pen.canvas.stroke(outline, pen.ink, girth * 0.3, fill=pen.ink)
    if girth > 1:
        pen.flick([(start - side * 0.4, elbow - side * 0.3), (elbow, end)], girth * 0.16, pen.paper)
    if not is_twig:
        way = pen.random.choice((-1, 1))
        _branch(
            pen,
            end,
            reach * cmath.rect(uniform(0.68, 0.82), way * uniform(0.1, 0.45)),
            girth * 0.68,
        )
        _branch(
            pen, end, reach * cmath.rect(uniform(0.55, 0.8), -way * uniform(0.5, 1)), girth * 0.5
        )


def cave_mouth(pen: Pen, opening: Bounds, thick: float) -> None:
    """Darkness in a ring of boulders. Stalactites hang in it, no lower than `thick` and a half."""
    corners = [
        opening.at(*p) for p in ((1, 1), (1.03, 0.25), (0.8, 0), (0.2, 0), (-0.03, 0.25), (0, 1))
    ]
    rim = wobbled(pen.random, corners, thick * 0.12, thick * 1.1)
    pen.flood(rim)
    for point in rim:
        if point.imag < opening.top + thick * 0.6:
            length = thick * pen.random.uniform(1, 2)
            sketch(pen, "stalagmite", point - thick * 0.2j, length, math.pi, flip=True)
    for point in rim:
        if (
            point.imag < opening.bottom - thick * 0.2
            or abs(point - opening.at(0.5, 1)) > opening.width * 0.45
        ):
            away = (point - opening.centre) / abs(point - opening.centre)
            boulder(pen, point + away * thick * 0.55, thick * pen.random.uniform(0.7, 0.95))


def crag(pen: Pen, area: Bounds, radius: float, hollow: Bounds) -> None:
    """A face of dark boulders all over `area`, except in `hollow`."""
    pen.flood(area.corners)
    for row in range(int(area.height / radius / 1.25) + 2):
        for column in range(int(area.width / radius / 1.5) + 2):
            at = area.at(0, 0) + complex((column - row % 2 / 2) * 1.5, row * 1.25) * radius
            if depth := hollow.distance(at):
                dark = min(1.1, 0.45 + round(depth / radius) * 0.15)
                key = "boulder", dark, pen.random.randrange(4)
                symbol = pen.symbol(key, partial(boulder, at=0, radius=radius, dark=dark))
                scale = pen.random.uniform(0.8, 1.2)
                pen.canvas.stamp(symbol, at + jitter(pen.random, radius * 0.25), scale)


def boulder(pen: Pen, at: complex, radius: float, dark: float = 0.2) -> None:
    corners: Polygon = ring(at, radius, pen.random.choice((5, 6)), pen.random.random(), 0.88)
    corners = softened([p + jitter(pen.random, radius * 0.14) for p in corners], 0.06, 1)[::2]
    stone(pen, corners, dark)
