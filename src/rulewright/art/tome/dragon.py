"""A dragon in flight, facing left. It is about 140 long, with its chest at the origin."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from rulewright.art.canvas import ArtCanvas
from rulewright.art.outline import Outline, disc, from_svg, joined, polygon
from rulewright.art.tome.pigments import Ramp, along
from rulewright.art.tome.scrollwork import bezier, tapered

Knot = tuple[complex, float]
"""A point on a limb, and the limb's half width there."""
LENGTH = 140
CENTRE = 10 - 18j

_SPINE = (
    *((-42 - 17j, 2.6), (-31 - 20j, 2.8), (-27 - 8j, 3.5), (-22 + 4j, 5.4), (-8 + 8j, 7.6)),
    *((8 + 9j, 5), (21 + 14j, 4), (33 + 28j, 2.6), (51 + 30j, 1.9), (60 + 17j, 1.4)),
    *((55 + 5j, 1), (66 - 1j, 0.7), (76 + 5j, 0.3)),
)
_LIMBS = {
    "horn": ((-43 - 21j, 1.2), (-39 - 26j, 0.8), (-31 - 28j, 0.1)),
    "far horn": ((-45 - 21j, 0.9), (-44 - 26j, 0.6), (-39 - 30j, 0.1)),
    "foreleg": (
        (-17 + 9j, 3),
        (-13 + 19j, 1.6),
        (-15 + 20j, 1.4),
        (-24 + 21j, 1),
        (-26 + 25j, 0.2),
    ),
    "claw": ((-23 + 21j, 0.8), (-28 + 20j, 0.6), (-30 + 23j, 0.1)),
    "hind leg": ((15 + 12j, 4.6), (7 + 23j, 2.6), (19 + 28j, 1.2), (18 + 35j, 1), (14 + 38j, 0.1)),
    "spur": ((18 + 33j, 0.9), (21 + 36j, 0.6), (20 + 40j, 0.1)),
    "barb": ((72 + 3j, 0.3), (75 + 4j, 2.8), (83 + 10j, 0.1)),
}
_HEAD = (
    "M-38-21L-44-22-47-20-53-18.6-55-19.6-56.5-17-55.5-14-54.5-16-52-15.8-51.5-14.2-50.5-15.7"
    "-46-15.2-51-12-52.5-13-53.5-9.6-45-12-41-13-37-10.5-38.5-15Z"
)
_EYE = (-47 - 18.4j, -44 - 19.8j, -44.6 - 18.2j)
_WINGS = (
    (-14 + 2j, -13 - 20j, -23 - 37j, -10 - 76j, 10 - 62j, 14 - 40j, -10j),
    (-10 + 3j, 3 - 12j, -3 - 36j, 40 - 70j, 57 - 45j, 50 - 20j, 33 - 4j, 15 + 10j),
)
"""The far one first: its shoulder, elbow and wrist, and then the points of its trailing edge."""


def dragon(canvas: ArtCanvas, hide: str, membrane: Ramp, eye: str) -> None:
    for depth, (shoulder, elbow, wrist, *tips) in enumerate(_WINGS):
        shades = along(membrane, 0.2 + 0.15 * depth), along(membrane, 0.5 + 0.3 * depth)
        canvas.gradient(_membrane(shoulder, wrist, tips), wrist, tips[1], shades)
        arm = [(shoulder, 3.4), (elbow, 1.9), (elbow + 0.1, 1.7), (wrist, 1.5), (wrist - 5 - 3j, 0)]
        fingers = ([(wrist, 1.1), (_knuckle(wrist, tip), 0.7), (tip, 0.15)] for tip in tips[:-1])
        canvas.fill(joined([*map(_limb, [arm, *fingers]), disc(wrist, 1.5)]), hide)
    for part in _body():
        canvas.fill(part, hide)
    canvas.fill(_EYE, eye)


def _knuckle(wrist: complex, tip: complex) -> complex:
    return wrist + (tip - wrist) * 0.45 + 1 - 6j


def _membrane(shoulder: complex, wrist: complex, tips: Sequence[complex]) -> list[complex]:
    knuckle = _knuckle(wrist, tips[0])
    edge = [shoulder, *bezier(wrist, knuckle, knuckle, tips[0])]
    for start, end in pairwise(tips):
        thirds = (start + (end - start) * share for share in (1 / 3, 2 / 3))
        first, second = (point + (wrist - point) * 0.3 for point in thirds)
        edge += bezier(start, first, second, end)
    return edge


@cache
def _body() -> tuple[Outline, ...]:
    spikes = []
    for (root, width), (end, _) in pairwise(_smoothed(_SPINE)[4:-6:2]):
        outwards = (end - root) / abs(end - root) * -1j
        spikes.append(polygon([2 * root - end, end + outwards * (width * 1.25 + 1.5), end]))
    return joined(map(_limb, [_SPINE, *_LIMBS.values()])), joined(spikes), from_svg(_HEAD)


def _limb(knots: Sequence[Knot]) -> Outline:
    path, widths = zip(*_smoothed(knots), strict=True)
    return tapered(path, lambda share: widths[round(share * (len(widths) - 1))])


def _smoothed(knots: Sequence[Knot]) -> Sequence[Knot]:
    """With its corners cut off, three times over."""
    for _ in range(3):
        cuts = [
            (a + (b - a) * share, v + (w - v) * share)
            for (a, v), (b, w) in pairwise(knots)
            for share in (0.25, 0.75)
        ]
        knots = [knots[0], *cuts, knots[-1]]
    return knots
