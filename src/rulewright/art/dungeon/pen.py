"""An unsteady pen. The light comes from the upper left."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Hashable, Iterable

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import jitter, wobbled
from rulewright.art.geometry import Bounds, Polygon, Segment, placed, ring, softened
from rulewright.art.outline import Outline
from rulewright.art.scene import Scene
from rulewright.art.tones import hatching

HATCH_GAP = 0.7
_CROSSINGS = (0, 1.25, 2.2)
"""The angle of each layer of hatching to the first."""
_PAGE_SIDE = 190
"""A picture larger than this square gets a broader pen, and so no more strokes."""


class Pen:
    def __init__(self, scene: Scene, canvas: ArtCanvas | None = None) -> None:
        self.scene, self.random = scene, scene.random
        self.canvas = canvas or scene.canvas
        self.ink, self.paper = scene.palette.ink, scene.palette.paper
        self.breadth = max(1, math.sqrt(scene.width * scene.height) / _PAGE_SIDE)
        self._symbols: dict[Hashable, ArtCanvas] = {}

    def symbol(self, key: Hashable, draw: Callable[[Pen], None]) -> ArtCanvas:
        """A drawing to stamp, which is made only the first time that `key` is asked for."""
        if key not in self._symbols:
            self._symbols[key] = ArtCanvas()
            draw(Pen(self.scene, self._symbols[key]))
        return self._symbols[key]

    def wobble(self, shape: Polygon, by: float = 0.1) -> list[complex]:
        return wobbled(self.random, shape, by * self.breadth, 2.2 * self.breadth)

    def solid(self, shape: Polygon, nib: float = 0.25) -> None:
        """Outline a thing, with more ink on the side away from the light."""
        self.canvas.stroke(placed(shape, nib * (0.7 + 1j)), self.ink, nib)
        self.canvas.stroke(shape, self.ink, nib, fill=self.paper)

    def flood(self, shape: Polygon) -> None:
        """Darkness. Where ink is to be saved, it is only outlined."""
        self.canvas.stroke(shape, self.ink, 0.4, fill=self.scene.palette.solid)

    def flick(self, strokes: Iterable[Segment], nib: float = 0.25, colour: str = "") -> None:
        """Strokes that land heavily and lift almost to a point."""
        points: list[complex] = []
        for start, end in strokes:
            side = cmath.rect(nib * self.random.uniform(0.42, 0.68), cmath.phase(end - start)) * 1j
            points += start + side, end + side / 3, end - side / 3, start - side
        self.canvas.fill(Outline("MLLLZ" * (len(points) // 4), points), colour or self.ink)

    def glint(self, strokes: Iterable[Segment], nib: float = 0.3) -> None:
        """Strokes on a flood."""
        self.flick(strokes, nib, self.scene.palette.on_solid)

    def shade(self, shape: Polygon, dark: float, angle: float = -2.2) -> None:
        """Feather up to three layers of hatching in from a shape's edge. `dark` is 0 to 1."""
        uniform = self.random.uniform
        for layer, turn in enumerate(_CROSSINGS[: 1 if self.scene.saves_ink else None]):
            if (reach := dark * 1.7 - layer * 0.6) > 0.06:
                lines = hatching(shape, angle + turn + uniform(-0.1, 0.1), HATCH_GAP * self.breadth)
                strokes = ((a, a + (b - a) * min(1, reach * uniform(0.6, 1.2))) for a, b in lines)
                self.flick(strokes, 0.25 * self.breadth)

    def shadow(self, foot: complex, width: float) -> None:
        """What a thing casts on the floor."""
        patch = ring(foot + width * 0.12, width * 0.6, 9, self.random.random(), 0.2)
        gap = 0.55 + width * 0.006
        self.flick(hatching(patch, 0, gap), gap * (0.5 if self.scene.saves_ink else 1.05))

    def rubble(self, at: complex, spread: float, count: int, size: float = 1) -> None:
        for _ in range(count):
            own = size * self.random.uniform(0.35, 1)
            corners = ring(at + jitter(self.random, spread), own, 5, squash=0.75)
            pebble = softened([p + jitter(self.random, own * 0.3) for p in corners], 0.15, 1)
            self.solid(pebble, min(size * 0.2, 0.3))

    def fits(self, area: Bounds) -> bool:
        """Whether a thing there would be drawn whole, unless it runs off the page."""
        scene = self.scene
        gaps = area.left, area.top, scene.width - area.right, scene.height - area.bottom
        edges = zip(("left", "top", "right", "bottom"), gaps, strict=True)
        is_inside = all(gap >= 0 or edge in scene.edges for edge, gap in edges)
        return is_inside and not any(map(area.meets, scene.clear))
