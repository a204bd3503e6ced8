"""Dice of enamel and ivory, with gilt edges."""

from __future__ import annotations

from rulewright.art.dice import DieFace, ThrownDie, throw
from rulewright.art.geometry import Bounds, middle, placed, ring
from rulewright.art.outline import joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.pigments import IVORY, NIGHT, SHADOW, Ramp, along, enamel, gold
from rulewright.art.tones import hatching

_LEAST_FACING = 0.22
"""A numeral on a face that is turned further away would be a smear."""


def gem(scene: Scene, index: int, at: complex, radius: float) -> None:
    """The first of a picture's dice is in the accent, and shows its best roll."""
    sides, palette = scene.die_sides(index), scene.palette
    turn = None if index else scene.random.uniform(-0.2, 0.2)
    die = throw(scene.random, sides, at, radius, None if index else sides, turn)
    body = (enamel(palette), IVORY, NIGHT, NIGHT, IVORY)[index % 5]
    if scene.saves_ink:
        paint_die(scene, die, (IVORY[1], palette.paper, palette.paper), palette.accent, IVORY[0])
    elif body is IVORY:
        paint_die(scene, die, body, enamel(palette)[1], gold(palette)[0])
    else:
        paint_die(scene, die, body, along(gold(palette), 0.85), along(gold(palette), 0.6))


def paint_die(scene: Scene, die: ThrownDie, body: Ramp, marks: str, edges: str) -> None:
    canvas, size = scene.canvas, Bounds.around(die.silhouette).width
    canvas.stroke(die.silhouette, along((SHADOW, body[0]), 0.6), size / 34)
    for face in die.faces:
        _paint_face(scene, face, body, size)
        centre = middle(face.corners)
        inlay = placed([corner - centre for corner in face.corners], centre, 0.86)
        canvas.stroke(inlay, along((body[1], edges), 0.65), size / 190)
        if face.facing > _LEAST_FACING:
            canvas.fill(face.numeral(scene.lettering, 0.82), marks)
    canvas.stroke(joined(polygon(face.corners) for face in die.faces), edges, size / 70)


def _paint_face(scene: Scene, face: DieFace, body: Ramp, size: float) -> None:
    area, light = Bounds.around(face.corners), 0.28 + 0.58 * face.light
    shades = along(body, light + 0.24), along(body, light), along(body, light - 0.2)
    scene.canvas.gradient(face.corners, area.at(0.2, 0), area.at(0.8, 1), shades)
    if face.light < 0.55:
        strokes = lines(hatching(face.corners, -0.9, max(0.45, size / 55)))
        scene.canvas.stroke(strokes, along(body, light - 0.28), max(0.1, size / 260))


def ground_shadow(scene: Scene, at: complex, width: float) -> None:
    """Engraved lines under something that stands at `at` in a vignette."""
    oval = ring(at + width * 0.05, width / 2, squash=12 / width)
    strokes = []
    for start, end in hatching(oval, 0, 1.1):
        swell = 0.5 * abs(end - start) / width
        centre, slip = (start + end) / 2, scene.random.uniform(-4, 4)
        strokes.append([start + slip, centre - swell * 0.6j, end + slip, centre + swell * 0.6j])
    scene.canvas.fill(joined(map(polygon, strokes)), gold(scene.palette)[0])
