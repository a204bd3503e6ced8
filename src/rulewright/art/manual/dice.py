"""Dice with flat faces, and the sun that stands behind a large one."""

from __future__ import annotations

from rulewright.art.chance import scattered
from rulewright.art.dice import throw
from rulewright.art.geometry import Bounds, ring
from rulewright.art.manual.inks import inks_of
from rulewright.art.outline import disc, lines
from rulewright.art.scene import Scene

LARGEST_DIE = 34


def draw_die(scene: Scene, index: int, at: complex, radius: float) -> None:
    """The first die of a picture shows its highest face."""
    canvas, inks, sides = scene.canvas, inks_of(scene), scene.die_sides(index)
    die = throw(scene.random, sides, at, radius, roll=None if index else sides)
    canvas.stroke(die.silhouette, inks.light, 0.45 + radius * 0.05)
    for face in die.faces:
        body, mark = inks.dark, inks.line if scene.saves_ink else inks.bright
        if face is die.faces[0] or face.light > 0.72:
            body, mark = inks.light, inks.line
        elif face.light > 0.12:
            body, mark = inks.bright, inks.line
        canvas.stroke(face.corners, mark, 0.15 + radius * 0.014, fill=body)
        if face.facing > 0.25:
            canvas.fill(face.pips() if sides == 6 else face.numeral(scene.lettering), mark)


def draw_sun(scene: Scene, at: complex, radius: float, colour: str) -> None:
    """A disc in a graduated ring."""
    scene.canvas.fill(disc(at, radius * 0.9), colour)
    scene.canvas.stroke(disc(at, radius), colour, 0.2 + radius * 0.006)
    spokes = enumerate(ring(0, radius, 72))
    ticks = ([at + spoke, at + spoke * (0.97 if n % 6 else 0.93)] for n, spoke in spokes)
    scene.canvas.stroke(lines(ticks), colour, 0.15 + radius * 0.004)


def draw_throw(scene: Scene, room: Bounds) -> None:
    """One large die, and smaller ones wherever they fit."""
    random = scene.random
    radius = min(
        min(room.width, room.height) * 0.42, max(room.width, room.height) * 0.3, LARGEST_DIE
    )
    first = room.grown(-radius * 1.1).at(random.uniform(0.7, 1), random.uniform(0.3, 0.9))
    radii = (radius * (0.8 - attempt / 900) for attempt in range(330))

    def is_inside(at: complex, own: float) -> bool:
        return room.grown(-own * 1.1).distance(at) == 0

    places = scattered(random, room, radii, is_inside, radius * 0.14, [(first, radius)])
    for index, (at, own) in enumerate(places):
        draw_die(scene, index, at, own)
