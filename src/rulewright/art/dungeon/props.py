"""Draws dice and sketched things, and stands them where they fit."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import cycle, pairwise

from rulewright.art.dice import throw
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.sketches import SKETCHES
from rulewright.art.geometry import Bounds, Transform, softened

DIE = "die"
"""Stands wherever the name of a sketch may."""
_DIE_RADIUS = 0.56
_VERSIONS = 12
_SMOOTHED_FROM = 25
"""The height at which the corners of a sketch's curves would show."""


def sketch(
    pen: Pen, name: str, foot: complex, height: float, tilt: float = 0, flip: bool = False
) -> None:
    placing = Transform.placing(foot, height, tilt, flip)
    nib = min(0.2 + height * 0.008, 0.55 * pen.breadth)
    for mark in SKETCHES[name]:
        points = placing.apply(mark.points)
        if height > _SMOOTHED_FROM and mark.kind != "line":
            points = softened(points, times=1)
        match mark.kind:
            case "solid":
                pen.solid(points, nib)
                pen.shade(points, mark.shade, -2.7)
            case "line":
                pen.flick(pairwise(points), nib * 1.2)
            case "dark" if pen.scene.saves_ink and height > 30:
                pen.flood(points)
                pen.shade(points, 0.6)
            case "dark":
                pen.canvas.fill(points, pen.ink)
            case "light":
                pen.canvas.stroke(points, pen.ink, nib / 2, fill=pen.paper)


def die(pen: Pen, index: int, at: complex, radius: float) -> None:
    """The picture's first die shows its best roll."""
    # Unless a game rolls a whole set, its other dice are rarities.
    is_main = len(pen.scene.dice) < 4 and index != _VERSIONS - 1
    sides = pen.scene.die_sides(0 if is_main else index)
    thrown = throw(pen.random, sides, at, radius, roll=None if index else sides)
    rounding = 0.09 if sides == 6 else 0.05
    outline = softened(thrown.silhouette, rounding)
    pen.canvas.stroke(outline, pen.ink, 0.3 + radius * 0.06, fill=pen.ink)
    for face in thrown.faces:
        shape = pen.wobble(softened(face.corners, rounding), 0.03 + radius * 0.002)
        pen.canvas.stroke(shape, pen.ink, 0.15 + radius * 0.012, fill=pen.paper)
        if face is not thrown.faces[0]:
            along = cmath.phase(face.corners[0] - face.corners[1])
            pen.shade(shape, min(0.55, (0.9 - face.light) * 0.55), along - 0.5)
        if sides == 6:
            pen.canvas.fill(face.pips(0.2), pen.ink)
        elif face.facing > 0.4:
            pen.canvas.fill(face.numeral(pen.scene.lettering), pen.ink)


def draw_prop(pen: Pen, name: str, foot: complex, height: float, tilt: float = 0) -> None:
    _draw(pen, name, foot, height, tilt, pen.random.randrange(_VERSIONS))


def _draw(pen: Pen, name: str, foot: complex, height: float, tilt: float, version: int) -> None:
    if name == DIE:
        die(pen, version, foot - height * 0.45j, height * _DIE_RADIUS)
    else:
        sketch(pen, name, foot, height, tilt, flip=version % 2 == 1)


def stamp_prop(pen: Pen, name: str, foot: complex, height: float, tilt: float = 0) -> None:
    """For things that come by the dozen: a few are drawn, and repeated."""
    drawn = 1.5 ** round(math.log(height, 1.5))
    version = pen.random.randrange(_VERSIONS if name == DIE else 2)
    symbol = pen.symbol((name, drawn, version), lambda own: _draw(own, name, 0, drawn, 0, version))
    pen.canvas.stamp(symbol, foot, height / drawn, tilt)


def half_width(name: str) -> float:
    """Of a prop that is 1 tall."""
    if name == DIE:
        return _DIE_RADIUS
    return max(abs(p.real) for mark in SKETCHES[name] for p in mark.points)


def fitting_height(pen: Pen, name: str, foot: complex, height: float, tilt: float = 0) -> float:
    """The height, or a little less, at which a prop can stand there whole. Zero if it cannot."""
    for share in 1, 0.85, 0.7, 0.55:
        own = height * share
        reach = own * (half_width(name) + abs(tilt) * 0.8) + 0.6
        if pen.fits(Bounds(foot.real - reach, foot.imag - own * 1.1, foot.real + reach, foot.imag)):
            return own
    return 0


def stand(pen: Pen, name: str, foot: complex, height: float, tilt: float = 0) -> None:
    """Set a prop on the floor with its shadow, if there is room."""
    if height := fitting_height(pen, name, foot, height, tilt):
        pen.shadow(foot - height * 0.03j, height * min(half_width(name), 0.6) * 1.6)
        draw_prop(pen, name, foot, height, tilt)


_HEIGHTS = {
    "axe": 2.3,
    "barrel": 1.7,
    "bottle": 1.3,
    "candle": 1.5,
    "chest": 1.7,
    "cross": 2.2,
    "crown": 0.7,
    "headstone": 1.7,
    "inkcap": 1.4,
    "mimic": 1.8,
    "rat": 0.5,
    "shield": 1.5,
    "stalagmite": 1.8,
    "sword": 2.4,
    "urn": 1.4,
}


def usual_height(name: str) -> float:
    """Beside a die that is 1 tall."""
    return _HEIGHTS.get(name, 1)


def line_up(
    pen: Pen, names: Sequence[str], strip: Bounds, size: float, gap: float, tallest: float = 9
) -> None:
    """Stand props in turn along a strip of floor, about `gap` times their `size` apart."""
    uniform, x = pen.random.uniform, strip.left
    for name in cycle(names):
        height = size * min(usual_height(name), tallest) * uniform(0.78, 1)
        reach = half_width(name) * height
        if x + 2 * reach > strip.right:
            return
        foot = complex(x + reach, uniform(strip.top, strip.bottom))
        stand(pen, name, foot, height, uniform(-0.07, 0.07))
        x += 2 * reach + size * gap * uniform(0.3, 1.7)
