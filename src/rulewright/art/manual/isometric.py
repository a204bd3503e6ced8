"""Solids in isometric projection: light on top, bright to the left and dark to the right."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rulewright.art.geometry import Polygon, Transform, box, middle, ring, sides_of
from rulewright.art.manual.inks import Inks
from rulewright.art.outline import Outline
from rulewright.art.scene import Scene
from rulewright.art.silhouettes import ADVENTURERS, adventurer

ACROSS = math.sqrt(3) / 2
Facing = Literal["left", "right"]
FACINGS: tuple[Facing, ...] = ("right", "left")


@dataclass(frozen=True)
class Plot:
    """A patch of ground, measured in floor tiles. Paint what is on it from back to front.

    A place is a complex number, whose real axis runs down to the right and whose imaginary axis
    runs down to the left.
    """

    scene: Scene
    inks: Inks
    origin: complex
    tile: float
    """In millimetres."""

    def at(self, place: complex, height: float = 0) -> complex:
        x, y = place.real, place.imag
        return self.origin + complex((x - y) * ACROSS, (x + y) / 2 - height) * self.tile

    def level(self, height: float = 0) -> Transform:
        """Lays a drawing flat."""
        return Transform(self.at(0, height), self.at(1) - self.origin, self.at(1j) - self.origin)

    def upright(self, facing: Facing, depth: float) -> Transform:
        """Stands a drawing on a wall, with its imaginary axis upwards."""
        along, out = (1, 1j) if facing == "left" else (1j, 1)
        return Transform(self.at(out * depth), self.at(along) - self.origin, -1j * self.tile)

    def paint(
        self, shape: Outline | Polygon, fill: str | None, line: str = "", weight: float = 1
    ) -> None:
        """Paint a shape that is already projected."""
        width = max(0.1, weight * self.tile * 0.042)
        self.scene.canvas.stroke(shape, line or self.edge_of(fill), width, fill=fill)

    def edge_of(self, fill: str | None) -> str:
        return self.inks.deep if fill == self.inks.line else self.inks.line

    def side_colour(self, facing: Facing) -> str:
        return self.inks.bright if facing == "left" else self.inks.dark

    def flat(self, shape: Polygon, fill: str | None, height: float = 0, line: str = "") -> None:
        self.paint(self.level(height).apply(shape), fill, line)

    def prism(self, base: Polygon, foot: float, tall: float, top: str = "") -> None:
        """Raise a convex footprint, whose corners run clockwise."""
        for a, b in sides_of(base):
            if self.at(b).real < self.at(a).real - 1e-6:
                corners = (a, foot), (b, foot), (b, foot + tall), (a, foot + tall)
                self.paint(self._projected(corners), self.side_colour(_facing(a, b)))
        self.flat(base, top or self.inks.light, foot + tall)

    def block(self, corner: complex, size: complex, foot: float, tall: float) -> None:
        self.prism(box(corner.real, corner.imag, size.real, size.imag), foot, tall)

    def slab(self, centre: complex, side: float, foot: float, tall: float) -> None:
        self.block(centre - side * (0.5 + 0.5j), side * (1 + 1j), foot, tall)

    def spire(self, base: Polygon, foot: float, tall: float, lit: str = "") -> None:
        """A pyramid or a cone."""
        tip = middle(base)
        for a, b in sorted(sides_of(base), key=lambda side: self.at(middle(side)).imag):
            colour = (lit or self.inks.light) if _facing(a, b) == "left" else self.inks.dark
            self.paint(self._projected([(a, foot), (b, foot), (tip, foot + tall)]), colour)

    def roof(self, corner: complex, size: complex, foot: float, tall: float) -> None:
        """A gabled roof, whose ridge runs down to the right."""
        back, right, front, left = box(corner.real, corner.imag, size.real, size.imag)
        far, near = ((back + left) / 2, foot + tall), ((right + front) / 2, foot + tall)
        self.paint(self._projected([(back, foot), (right, foot), near, far]), self.inks.pale)
        self.paint(self._projected([(right, foot), (front, foot), near]), self.inks.dark)
        self.paint(self._projected([(left, foot), (front, foot), near, far]), self.inks.light)

    def doorway(self, facing: Facing, depth: float, sill: complex, size: complex) -> None:
        """A round arch, with the middle of its sill at `sill`."""
        radius = size.real / 2
        head = ring(sill + (size.imag - radius) * 1j, radius, 16)[:9]
        corners = self.upright(facing, depth).apply([*head, sill - radius, sill + radius])
        self.paint(corners, self.inks.dark if facing == "left" else self.inks.deep, weight=0.7)

    def figure(self, place: complex, flip: bool = False) -> None:
        canvas, inks = self.scene.canvas, self.inks
        canvas.fill(self.level().apply(ring(place, 0.42, 16)), inks.bright)
        placing = Transform.placing(self.at(place), self.tile * 1.75, flip=flip)
        body = adventurer(self.scene.random.choice(ADVENTURERS)).transformed(placing)
        canvas.stroke(body, inks.light, self.tile * 0.14)
        canvas.fill(body, inks.line)

    def _projected(self, corners: Iterable[tuple[complex, float]]) -> Sequence[complex]:
        return [self.at(place, height) for place, height in corners]


def _facing(start: complex, end: complex) -> Facing:
    """Which way the wall between two corners looks."""
    run = end - start
    return "right" if run.imag + run.real > 1e-6 else "left"
