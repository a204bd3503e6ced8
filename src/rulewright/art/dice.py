"""Dice seen in the round, as faces for a style to colour."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import NamedTuple

from rulewright.art.geometry import Transform, hull
from rulewright.art.lettering import Lettering
from rulewright.art.outline import Outline, disc, joined
from rulewright.art.solids import Facet, Vector, combined, cross, dot, facets_of, unit

_LIGHT = unit((-0.55, -0.6, 0.58))
_LEAST_FACING = 0.02
_VIEWS = {
    4: (0.72, -0.5),
    6: (0.66, 0.8),
    8: (0.38, 0.4),
    10: (0.34, 1.3),
    12: (0.28, 0.8),
    20: (0.2, 0.8),
}
"""How far the eye leans from the main face, and towards which bearing on it, in radians."""
_CORNER_PIPS = (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 1, -1)


class DieFace(NamedTuple):
    corners: list[complex]
    number: int
    light: float
    """From -1, turned away from a lamp at the upper left, to 1."""
    facing: float
    """From 0, edge on, to 1."""
    plane: Transform
    """Lays a drawing on the face, upright. A circle of radius 1 just fits."""

    def numeral(self, lettering: Lettering, size: float = 1) -> Outline:
        return lettering.outline(str(self.number), 0, 1.15 * size, 1.5 * size).transformed(
            self.plane
        )

    def pips(self, radius: float = 0.19) -> Outline:
        """For a d6."""
        return joined(disc(at, radius) for at in pip_places(self.number)).transformed(self.plane)


class ThrownDie(NamedTuple):
    silhouette: list[complex]
    faces: list[DieFace]
    """Those that can be seen, which never overlap. The first shows the roll."""


def pip_places(number: int) -> list[complex]:
    """On a face that reaches from -1 to 1."""
    return [0.52 * place for place in _CORNER_PIPS[: number // 2 * 2]] + [0j] * (number % 2)


def throw(
    random: Random,
    sides: int,
    at: complex,
    radius: float,
    roll: int | None = None,
    turn: float | None = None,
) -> ThrownDie:
    """A die that fits in a disc. Its roll, and its turn from upright, are random unless given."""
    facets = facets_of(sides)
    turn = random.uniform(-0.55, 0.55) if turn is None else turn
    right, down, eye = _view(random, facets[0], sides, turn)

    def flat(vector: Vector) -> complex:
        return complex(dot(vector, right), dot(vector, down)) * radius

    def seen(facet: Facet, number: int) -> DieFace:
        steps = (flat(step) * facet.inradius for step in (facet.right, facet.down))
        normal = tuple(dot(facet.normal, axis) for axis in (right, down, eye))
        corners = [at + flat(corner) for corner in facet.corners]
        plane = Transform(at + flat(facet.centre), *steps)
        return DieFace(corners, number, dot(normal, _LIGHT), normal[2], plane)

    numbers = _numbering(random, facets, roll or random.randint(1, sides))
    faces = [face for face in map(seen, facets, numbers) if face.facing > _LEAST_FACING]
    return ThrownDie(hull(corner for face in faces for corner in face.corners), faces)


def _view(random: Random, main: Facet, sides: int, turn: float) -> tuple[Vector, Vector, Vector]:
    """The directions that will be right, down and towards the reader."""
    lean, bearing = _VIEWS[sides]
    aside = cmath.rect(
        math.tan(lean * random.uniform(0.85, 1.15)), bearing + random.uniform(-0.25, 0.25)
    )
    eye = unit(combined((1, main.normal), (aside.real, main.right), (aside.imag, main.down)))
    right = unit(cross(combined((math.cos(turn), main.down), (math.sin(turn), main.right)), eye))
    return right, cross(eye, right), eye


def _numbering(random: Random, facets: list[Facet], first: int) -> list[int]:
    """A number for each face. Opposite faces add up to the same, as on real dice."""
    total = len(facets) + 1
    unused = [first, *random.sample([n for n in range(1, total) if n != first], total - 2)]
    numbers: list[int] = []
    for facet in facets:
        opposite = (
            total - n
            for n, other in zip(numbers, facets, strict=False)
            if dot(facet.normal, other.normal) < -0.999
        )
        # A d4 has no opposite faces, so it runs out of whole pairs.
        paired = (n for n in unused if total - n not in numbers)
        numbers.append(next(opposite, 0) or next(paired, unused[0]))
        unused.remove(numbers[-1])
    return numbers
