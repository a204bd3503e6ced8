"""Fills a hole with a panel of colour, whose corners are cut at the isometric angle."""

from __future__ import annotations

import math
from itertools import groupby, pairwise
from random import Random

from rulewright.art.geometry import Bounds, Polygon
from rulewright.art.manual.backdrop import draw_backdrop
from rulewright.art.manual.inks import bright_ground, dark_ground
from rulewright.art.manual.subjects import SUBJECTS
from rulewright.art.scene import Scene

LEAST_FOR_A_SUBJECT = 12
SMALLEST_STEP = 15
LARGEST_CUT = 16
PADDING = 0.09
TAB, FOLIO = 9, 23 + 15j
"""How far they reach into a page."""
SLANT = math.sqrt(3)


def spot(scene: Scene) -> None:
    turn = (scene.variant + Random(scene.seed).randrange(len(SUBJECTS))) % len(SUBJECTS)
    stage, ground = scene.stage, dark_ground(scene) if turn % 2 else bright_ground(scene)
    short_side = min(stage.width, stage.height)
    cut = min(short_side * 0.2, LARGEST_CUT)
    panel = _cut_corners(scene, _panel(scene), cut)
    with scene.canvas.clipped(panel):
        draw_backdrop(scene, ground)
        if short_side >= LEAST_FOR_A_SUBJECT:
            room = _room(scene, short_side * PADDING)
            # A still life fills its room, so it starts below the cut corner.
            top = room.top + 0.3 * cut * (turn % 2)
            SUBJECTS[turn](scene, room._replace(top=top))
        if scene.saves_ink:
            scene.canvas.stroke(panel, scene.palette.accent, 0.6, join="miter")


def _room(scene: Scene, padding: float) -> Bounds:
    """The part of the stage that neither the folio nor a thumb tab will cover."""
    room = scene.stage.grown(-padding)
    is_tall = room.height > 2.2 * FOLIO.imag
    reach = min(max(0, (TAB if is_tall else FOLIO.real) - padding), room.width / 3)
    left, right = (reach * (side in scene.edges) for side in ("left", "right"))
    foot = max(0, FOLIO.imag - padding) * (is_tall and "bottom" in scene.edges)
    return Bounds(room.left + left, room.top, room.right - right, room.bottom - foot)


def _panel(scene: Scene) -> list[complex]:
    """Clockwise: all that is below the text, or else the stage alone."""
    stage = scene.stage
    if stage.bottom < scene.height - scene.bleed or scene.skyline(stage.centre.real) > stage.top:
        return stage.corners
    xs = sorted({x for area in (scene.bounds, *scene.clear) for x in area[::2]})
    strips = pairwise(x for x in xs if 0 <= x <= scene.width)
    corners = [scene.height * 1j]
    for top, level in groupby(strips, key=lambda strip: _top(scene, sum(strip) / 2)):
        ends = [x for strip in level for x in strip]
        corners += [complex(ends[0], top), complex(ends[-1], top)]
    return list(dict.fromkeys([*corners, complex(scene.width, scene.height)]))


def _top(scene: Scene, x: float) -> float:
    """The skyline, without steps so small that they would look like mistakes."""
    top, usual = scene.skyline(x), scene.stage.top
    if top > usual:
        return top if scene.height - top > SMALLEST_STEP else scene.height
    return usual if scene.clear and usual - top < SMALLEST_STEP else top


def _cut_corners(scene: Scene, panel: Polygon, cut: float) -> list[complex]:
    """Cuts each step's corner, or else one end's: more would make a gravestone of it."""
    turns = zip([panel[-1], *panel], panel, [*panel[1:], panel[0]], strict=False)
    sides = {at: (at - before, after - at) for before, at, after in turns}
    upper = [at for at in panel if _is_upper_corner(*sides[at]) and not _is_at_top(scene, at)]
    ends = [at for at in upper if at.real in Bounds.around(panel)[::2]]
    ends = sorted(ends[:: (-1) ** scene.variant], key=lambda at: _is_at_side(scene, at))
    chosen = [at for at in upper if at not in ends] or ends[:1]
    corners = []
    for at, (coming, going) in sides.items():
        upright, level = sorted((coming, going), key=lambda side: abs(side.real))
        own = min(cut, abs(upright) * 0.7, abs(level) / SLANT * 0.45)
        corners += [at - _along(coming, own), at + _along(going, own)] if at in chosen else [at]
    return corners


def _is_upper_corner(coming: complex, going: complex) -> bool:
    return (coming.conjugate() * going).imag > 0 and (coming.imag < 0 or going.imag > 0)


def _along(side: complex, cut: float) -> complex:
    return side / abs(side) * (cut * SLANT if side.real else cut)


def _is_at_top(scene: Scene, at: complex) -> bool:
    return at.imag <= 0 and "top" in scene.edges


def _is_at_side(scene: Scene, at: complex) -> bool:
    return {0: "left", scene.width: "right"}.get(at.real) in scene.edges
