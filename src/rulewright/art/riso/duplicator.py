"""Lays down the inks: flat, or as screens of dots. Where ink is to be saved, it floods nothing."""

from __future__ import annotations

import math

from rulewright.art.geometry import Bounds, Polygon
from rulewright.art.outline import Outline, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tones import PITCH, dot_screen

MISREGISTRATION = 0.45 + 0.35j
"""How far the second pass through the machine lands from the first."""
LARGEST_SOLID = 90
"""In square millimetres: the most that one shape may ink, where ink is to be saved."""
PAGE_SIDE = 200
"""A picture much larger than this is seen from further off, and gets a coarser screen."""
AREA_PER_FLECK = 60


class Duplicator:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.canvas, self.random = scene, scene.canvas, scene.random
        palette = scene.palette
        self.paper, self.deep, self.dark = palette.paper, palette.accent, palette.art_ink
        self.bright = palette.second if scene.saves_ink else palette.highlight
        self._pitch = PITCH * max(1, math.sqrt(scene.width * scene.height) / PAGE_SIDE)

    def flood(self, shape: Outline | Polygon, ink: str) -> None:
        if ink != self.paper and self._is_costly(shape):
            self.canvas.stroke(shape, ink, 0.35, fill=self.paper)
        else:
            self.canvas.fill(shape, ink)

    def screen(self, area: Bounds, ink: str, top: float, bottom: float) -> None:
        """Dots whose tone runs from `top` to `bottom`. At 1 they are solid, and under 0 absent."""
        strength = 0.25 if self.scene.saves_ink else 1
        dot_screen(self.canvas, area, ink, top * strength, bottom * strength, self._pitch)

    def shade(
        self, shape: Outline | Polygon, ground: str, ink: str, top: float, bottom: float
    ) -> None:
        """A flood with a screen of another ink over it."""
        self.flood(shape, ground)
        if ground != self.paper and self._is_costly(shape):
            ink, top, bottom = ground, 0.05, 0.45
        with self.canvas.clipped(shape):
            self.screen(_bounds_of(shape), ink, top, bottom)

    def fleck(self, area: Bounds) -> None:
        """Specks of paper, where the drum missed. Never behind figures: they read as points."""
        if self.scene.saves_ink:
            return
        count = int(area.width * area.height / AREA_PER_FLECK / self._pitch**2)
        for size in 0.13, 0.22:
            places = (area.at(self.random.random(), self.random.random()) for _ in range(count))
            self.canvas.stroke(lines([at, at + 0.04] for at in places), self.paper, size)

    def _is_costly(self, shape: Outline | Polygon) -> bool:
        if not self.scene.saves_ink:
            return False
        bounds = _bounds_of(shape)
        return bounds.width * bounds.height > LARGEST_SOLID


def _bounds_of(shape: Outline | Polygon) -> Bounds:
    return Bounds.around((shape if isinstance(shape, Outline) else polygon(shape)).points)
