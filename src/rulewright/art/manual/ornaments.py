"""Small shapes behind numbers and names."""

from __future__ import annotations

from rulewright.art.manual.isometric import ACROSS
from rulewright.art.outline import line
from rulewright.art.scene import Scene

OUTLINE = 0.3


def hexagon(scene: Scene) -> None:
    """As wide as its box, in the highlight."""
    point = min(scene.height / ACROSS / 4, scene.width / 2)
    right, middle, foot = scene.width, scene.height * 0.5j, scene.height * 1j
    corners = [middle, point, right - point, right + middle, right - point + foot, point + foot]
    scene.canvas.fill(corners, scene.palette.highlight)


def arrow(scene: Scene) -> None:
    """The point of a bar in `solid`."""
    edge = line([0j, complex(scene.width - OUTLINE, scene.height / 2), scene.height * 1j])
    scene.canvas.stroke(edge, scene.palette.accent, OUTLINE, fill=scene.palette.solid)
