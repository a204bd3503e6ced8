"""Dark shapes that frame a landscape, as if it were seen from within them."""

from __future__ import annotations

import math
from random import Random

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import jitter, noise
from rulewright.art.geometry import Bounds
from rulewright.art.outline import joined
from rulewright.art.scene import Scene
from rulewright.art.tome.landmarks import boughs
from rulewright.art.tome.pigments import Mood, along
from rulewright.art.tome.scrollwork import bezier, leaf, tapered

_LIP_STEPS = 240


def forest_edge(scene: Scene, mood: Mood, area: Bounds) -> None:
    """Trunks at both ends, under a fringe of leaves."""
    random, unit = scene.random, area.height
    for distance, reach, girth in (0.42, 0.17, 0.016), (0.2, 0.11, 0.028), (0, 0.035, 0.055):
        colour = along(mood.land, distance)
        for side, end in (1, area.left), (-1, area.right):
            for share in 1, 0.45:
                x = end + side * area.width * (reach * share + random.uniform(-0.015, 0.015))
                _tree(scene, complex(x, area.bottom), unit, girth * share**0.6, side, colour)
        _canopy(scene, area, 0.13 + 0.4 * distance, colour)


def _tree(scene: Scene, foot: complex, unit: float, girth: float, side: int, colour: str) -> None:
    low, high, top = (foot + jitter(scene.random, unit / 20) - unit * y for y in (0.4j, 0.7j, 1.1j))
    path = bezier(foot, low, high, top)
    trunk = tapered(path, lambda t: unit * girth * (0.8 + 1.4 * math.exp(-9 * t) - 0.2 * t))
    fork, angle = path[scene.random.randrange(8, 11)], -math.pi / 2 + side * 0.95
    limbs = boughs(scene.random, fork, angle, unit * 0.17, unit * girth * 0.4, 3)
    scene.canvas.fill(joined([trunk, *(outline for outline, _ in limbs)]), colour)


def _canopy(scene: Scene, area: Bounds, depth: float, colour: str) -> None:
    """Sprays of leaves, which hang lowest at the ends."""
    random, spray = scene.random, ArtCanvas()
    leaves = (leaf(jitter(random, 5), random.uniform(0.2, 2.9), 4.5, 0.4) for _ in range(26))
    spray.fill(joined(leaves), colour)
    for _ in range(min(260, int(60 * area.width / area.height))):
        across = random.betavariate(0.6, 0.6)
        down = depth * random.random() * abs(2 * across - 1) ** 2.2 * 1.5 - 0.03
        scale, turn = area.height * random.uniform(0.006, 0.009), random.uniform(-1, 1)
        scene.canvas.stamp(spray, area.at(across, down), scale, turn)


def cave_mouth(scene: Scene, mood: Mood, area: Bounds) -> None:
    """Three lips of rock, one within another."""
    outside = [area.at(2, 1), area.at(2, -1), area.at(-1, -1), area.at(-1, 1)]
    for distance, reach in (0.45, 0.9), (0.24, 0.95), (0, 1.01):
        scene.canvas.fill([*_lip(scene.random, area, reach), *outside], along(mood.land, distance))


def _lip(random: Random, area: Bounds, reach: float) -> list[complex]:
    """A rough arch from left to right. Stalactites hang from its shoulders."""
    rough, edge = noise(random, 0.9, waves=10, roughness=0.8), []
    for step in range(_LIP_STEPS + 1):
        angle = math.pi * step / _LIP_STEPS
        across, up = -math.cos(angle), abs(math.sin(angle)) ** 0.55
        swell, longest = reach * (1 + 0.11 * rough(angle)), 0.17 * up**3 * abs(across) ** 0.6
        stalactite = longest * random.random() ** 7 if step % 2 else 0
        edge.append(area.at(0.5 + 0.5 * across * swell, 1 - 1.04 * up * swell + stalactite))
    return edge
