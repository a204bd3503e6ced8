"""The map behind every picture: contour lines, and numbered hexes towards the right."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from rulewright.art.chance import noise
from rulewright.art.geometry import ring
from rulewright.art.manual.inks import GroundInks
from rulewright.art.outline import Outline, curve, joined, polygon
from rulewright.art.scene import Scene

LEVELS = 13
"""From the plain to the highest hill."""
HEAVY_EVERY = 5
MOST_SAMPLES = 4200
NUMBERED_HEXES = 0.3

Node = tuple[int, int]
Crossing = tuple[Node, Node]
"""A side of the grid, from its lower end to its higher."""


def draw_backdrop(scene: Scene, ground: GroundInks, has_hexes: bool = True) -> None:
    scene.canvas.fill(scene.bounds.corners, ground.fill)
    step = max(2.2, math.sqrt(scene.width * scene.height / MOST_SAMPLES))
    relief = noise(scene.random, wavelength=step * 52, waves=6, roughness=0.66)
    heights = {
        (x, y): LEVELS * relief(complex(x, y) * step)
        for x, y in product(*(range(-1, int(side / step) + 3) for side in scene.bounds[2:]))
    }
    for level, links in _links(heights).items():
        runs = ([_place(heights, c, level) * step for c in run] for run in _chains(links))
        outline = joined(_smoothed(run, step) for run in runs)
        scene.canvas.stroke(outline, ground.line, 0.14 if level % HEAVY_EVERY else 0.38)
    if has_hexes:
        _draw_hexes(scene, ground.line, step * 2.2)


def _links(heights: dict[Node, float]) -> dict[int, dict[Crossing, Crossing]]:
    """Marching squares: for each level, where a line that enters a square leaves it."""
    links: dict[int, dict[Crossing, Crossing]] = defaultdict(dict)
    for x, y in heights:
        if (x + 1, y + 1) not in heights:
            continue
        square = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        sides = list(zip(square, (*square[1:], square[0]), strict=True))
        own = [heights[node] for node in square]
        for level in range(math.floor(min(own)) + 1, math.floor(max(own)) + 1):
            rising = [(a, b) for a, b in sides if heights[a] < level <= heights[b]]
            falling = [(b, a) for a, b in sides if heights[b] < level <= heights[a]]
            links[level].update(zip(rising, falling, strict=True))
    return links


def _chains(links: dict[Crossing, Crossing]) -> Iterator[list[Crossing]]:
    """Lines that run off the map, and then those that close. This empties `links`."""
    ends = set(links.values())
    for start in sorted(links, key=ends.__contains__):
        chain = [start]
        while chain[-1] in links:
            chain.append(links.pop(chain[-1]))
        if len(chain) > 4:
            yield chain


def _place(heights: dict[Node, float], crossing: Crossing, level: int) -> complex:
    low, high = crossing
    share = (level - heights[low]) / (heights[high] - heights[low])
    return complex(*low) + (complex(*high) - complex(*low)) * share


def _smoothed(points: list[complex], step: float) -> Outline:
    """Crowded points would put kinks in the curve."""
    kept = points[:1]
    for point in points[1:-1]:
        if min(abs(point - kept[-1]), abs(point - points[-1])) > step * 0.8:
            kept.append(point)
    if points[0] != points[-1]:
        return curve([*kept, points[-1]])
    return curve(kept, closed=True) if len(kept) > 3 else Outline()


def _draw_hexes(scene: Scene, colour: str, radius: float) -> None:
    across, down = 1.5 * radius, math.sqrt(3) * radius
    cells, numbers = [], []
    for column, row in product(
        range(int(scene.width / across) + 2), range(int(scene.height / down) + 2)
    ):
        at = complex(column * across, (row + column % 2 / 2) * down)
        if at.real / scene.width < scene.random.uniform(0.66, 0.88):
            continue
        cells.append(polygon(ring(at, radius, 6)))
        if scene.random.random() < NUMBERED_HEXES:
            name = f"{column:02}{row:02}"
            numbers.append(scene.lettering.outline(name, at - 0.56j * radius, radius / 4))
    scene.canvas.stroke(joined(cells), colour, 0.16)
    scene.canvas.fill(joined(numbers), colour)
