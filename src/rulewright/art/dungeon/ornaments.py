"""Small pictures that go behind or beside text."""

from __future__ import annotations

import cmath
from itertools import product

from rulewright.art.chance import jitter
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import DIE, sketch, stand
from rulewright.art.dungeon.rock import CLUSTER, rock_tile
from rulewright.art.geometry import placed
from rulewright.art.scene import Scene


def tablet(scene: Scene) -> None:
    """A chipped slab, to lie behind a box."""
    pen = Pen(scene)
    area = scene.bounds.grown(-0.4)._replace(right=scene.width - 1.1, bottom=scene.height - 1.3)
    outline = []
    for corner, way in zip(area.corners, (1, 1j, -1, -1j), strict=True):
        before, after = (pen.random.uniform(0.4, 1.5) for _ in range(2))
        outline += [corner + way * 1j * before, corner + way * after]
    slab = pen.wobble(outline, 0.13)
    pen.canvas.fill(placed(slab, 0.8 + 1j), scene.palette.accent)
    pen.canvas.stroke(slab, scene.palette.accent, 0.4, fill=pen.paper)
    inwards = ((p, cmath.rect(1.1, cmath.phase(area.centre - p))) for p in slab[3::7])
    pen.flick(
        ((p, p + way + jitter(pen.random, 0.4)) for p, way in inwards), 0.3, scene.palette.accent
    )


def stroke(scene: Scene) -> None:
    """One stroke of the pen, which trails off to a hairline."""
    area = scene.bounds
    top = (0, 0.05), (0.55, 0.36), (1, 0.44)
    outline = [area.at(x, y) for x, y in top] + [area.at(x, 1 - y) for x, y in reversed(top)]
    scene.canvas.fill(outline, scene.palette.accent)


def bedrock(scene: Scene) -> None:
    """For a table's cell: pale enough to print on, and seamless with the cells round it."""
    pen = Pen(scene)
    columns, rows = (max(2, round(side / CLUSTER / pen.breadth)) for side in scene.bounds[2:])
    across, down = scene.width / columns, scene.height / rows
    tile = rock_tile(pen.random, columns, rows, complex(across, down))
    for i, j in product(range(-1, columns + 1), range(-1, rows + 1)):
        at = complex(i * across, j * down)
        strokes = ((at + a, at + b) for a, b in tile[i % columns, j % rows])
        pen.flick(strokes, 0.26, scene.palette.toned(pen.ink, 0.48))


def emblem(scene: Scene) -> None:
    """A skull, or with `of=eyes` a pair of eyes."""
    name, height = scene.choice("of", "skull", "eyes"), scene.height * 0.9
    sketch(Pen(scene), name, scene.bounds.at(0.5, 0.94), height * (0.75 if name == "eyes" else 1))


def still_life(scene: Scene) -> None:
    """A skull by candlelight, and a throw of dice."""
    pen, size = Pen(scene), min(scene.height / 1.75, scene.width / 4.2)
    floor = complex(0, scene.height - size * 0.25)
    things = ("candle", 0.4, 1.3), ("skull", 1.15, 1), (DIE, 2.3, 0.75), (DIE, 3.4, 0.62)
    for name, x, height in things:
        stand(pen, name, floor + x * size, height * size)
