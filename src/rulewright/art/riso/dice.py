"""Dice against a sun. The bright ink is `second`, the deep one `accent`, and both make `ink`."""

from __future__ import annotations

import cmath
import math

from rulewright.art.chance import scattered
from rulewright.art.dice import throw
from rulewright.art.geometry import Bounds, placed
from rulewright.art.outline import disc, joined, polygon
from rulewright.art.scene import Scene
from rulewright.art.tones import dot_glow, dot_screen

MISREGISTRATION = 0.45 + 0.35j
SMALLEST_DIE = 2.5


def spot(scene: Scene) -> None:
    """A small sun, with one die before it and two in orbit."""
    stage = scene.stage
    centre, radius = stage.centre, min(stage.width, stage.height) * 0.33
    dot_glow(scene.canvas, centre, radius, radius * 0.42, scene.palette.second)
    if not scene.saves_ink:
        scene.canvas.fill(disc(centre, radius), scene.palette.second)
    _die(scene, 0, centre, radius * 0.85, is_bold=True)
    angle = scene.random.uniform(0, math.tau)
    for index in 1, 2:
        _die(scene, index, centre + cmath.rect(radius * 1.12, angle + 3.05 * index), radius * 0.36)


def tumble(scene: Scene) -> None:
    """Dice thrown across a flood of ink, around a pale sun."""
    canvas, palette, stage = scene.canvas, scene.palette, scene.stage
    size = min(stage.width, stage.height)
    centre, radius = complex(stage.right - size * 0.4, stage.at(0, 0.45).imag), size * 0.27
    if not scene.saves_ink:
        canvas.fill(scene.bounds.corners, palette.second)
    glow = palette.second if scene.saves_ink else palette.paper
    dot_glow(canvas, centre, radius, radius * 0.8, glow, 0.55)
    canvas.fill(disc(centre, radius), palette.paper)
    radii = (max(SMALLEST_DIE, size * (0.12 - attempt / 6000)) for attempt in range(300))
    places = scattered(
        scene.random, scene.bounds, radii, scene.is_free, size * 0.05, [(centre, radius)]
    )
    for index, (at, own) in enumerate(places):
        _die(scene, index, at, own * 0.94, is_bold=index % 3 == 0)


def _die(scene: Scene, index: int, at: complex, radius: float, is_bold: bool = False) -> None:
    canvas, palette, sides = scene.canvas, scene.palette, scene.die_sides(index)
    die = throw(scene.random, sides, at, radius, roll=None if index else sides)
    canvas.stroke(placed(die.silhouette, -MISREGISTRATION), palette.paper, 0.6)
    lit = (palette.accent, palette.ink) if is_bold else (palette.paper, palette.second)
    shaded = (palette.ink, palette.second) if is_bold else (palette.accent, palette.ink)
    for face in die.faces:
        ground, dots = lit if face.light > 0.35 or face is die.faces[0] else shaded
        canvas.fill(face.corners, ground)
        with canvas.clipped(face.corners):
            dot_screen(canvas, Bounds.around(face.corners), dots, -0.5, 0.45)
        if face.facing > 0.3:
            marks = face.pips() if sides == 6 else face.numeral(scene.lettering["heading"])
            canvas.fill(marks, palette.ink if ground == palette.paper else palette.paper)
    edges = joined(polygon(face.corners) for face in die.faces)
    canvas.stroke(edges, palette.ink, 0.15 + radius / 55)
