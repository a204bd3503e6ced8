"""Dice in two inks: one at a time, strewn about, or as big as a mountain."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulewright.art.chance import scattered
from rulewright.art.dice import DieFace, throw
from rulewright.art.geometry import Bounds, Transform, placed
from rulewright.art.outline import Outline, joined, polygon
from rulewright.art.riso.duplicator import MISREGISTRATION, Duplicator

SMALLEST_DIE = 3.0
SMALLEST_MARKED_FACE = 0.9
"""The radius of the circle that fits a face. A smaller one's numeral would be a blot."""
THROWS = 160


def die(riso: Duplicator, index: int, at: complex, radius: float, is_bold: bool = False) -> None:
    """A bold one is in the deep ink, and shows its best roll. The others are pale."""
    sides = riso.scene.die_sides(index)
    thrown = throw(riso.random, sides, at, radius, roll=sides if is_bold else None)
    riso.canvas.stroke(placed(thrown.silhouette, -MISREGISTRATION), riso.paper, 0.7)
    lit = (riso.deep, riso.dark) if is_bold else (riso.paper, riso.bright)
    shaded = (riso.dark, riso.bright) if is_bold else (riso.deep, riso.dark)
    for face in thrown.faces:
        is_lit = face is thrown.faces[0] or (sides > 4 and face.light > 0.35)
        ground, dots = lit if is_lit else shaded
        riso.shade(face.corners, ground, dots, -0.45, 0.45)
        # Pips can be read at a slant that would crush a numeral.
        if (is_lit or sides > 4) and face.facing > (0.15 if sides == 6 else 0.45):
            is_pale = ground == riso.paper or riso.scene.saves_ink
            riso.canvas.fill(_marks(riso, face, sides), riso.dark if is_pale else riso.paper)
    edges = joined(polygon(face.corners) for face in thrown.faces)
    riso.canvas.stroke(edges, riso.dark, 0.2 + radius / 60)


def _marks(riso: Duplicator, face: DieFace, sides: int) -> Outline:
    if sides == 6:
        return face.pips()
    if face.plane.scale < SMALLEST_MARKED_FACE:
        return Outline()
    return face.numeral(riso.scene.lettering, 1.12)


def strew_dice(
    riso: Duplicator,
    area: Bounds,
    largest: float,
    is_free: Callable[[complex, float], bool],
    taken: Sequence[tuple[complex, float]] = (),
) -> None:
    """As many as fit in `area`, loosely, around the discs that are `taken`."""
    radii = (largest * (1 - 0.5 * n / THROWS) for n in range(THROWS))
    fitting = (radius for radius in radii if radius >= SMALLEST_DIE)
    places = scattered(riso.random, area, fitting, is_free, largest * 0.3, taken)
    for index, (at, radius) in enumerate(places[len(taken) :]):
        die(riso, index, at, radius, is_bold=index % 3 == 2)


def giant_die(riso: Duplicator, base: complex, height: float) -> None:
    """The book's main die, sunk into the ground. A d4 is a pyramid, with a door."""
    if riso.scene.dice[0] != 4:
        die(riso, 0, base - 0.44j * height, height * 0.58, is_bold=riso.random.random() < 0.5)
        return
    peak, left, front, right = placed([-1j, -0.66, 0.36, 0.72], base, height)
    riso.shade([peak, front, right], riso.dark, riso.deep, -0.2, 0.75)
    riso.shade([peak, left, front], riso.paper, riso.deep, -0.3, 0.26)
    foot = (left + front) / 2
    face = Transform(foot, (front - left) / 2, foot - peak)
    numeral = riso.scene.lettering.outline("4", -0.55j, 0.24)
    numeral = numeral.transformed(face._replace(right=face.right * 2.2))
    riso.canvas.fill(numeral.transformed(Transform(MISREGISTRATION)), riso.bright)
    riso.canvas.fill(numeral, riso.dark)
    for arch, ink in enumerate((riso.dark, riso.bright, riso.dark, riso.bright, riso.paper)):
        half = 0.33 - 0.053 * arch
        riso.canvas.fill(face.apply([-half, -half * 1j, half]), ink)
    riso.canvas.stroke([peak, left, front], riso.dark, 0.2 + height / 220)
