"""A party crossing a viaduct, against the sun and the mountains."""

from __future__ import annotations

from rulewright.art.geometry import Bounds, Transform, box, placed, ring
from rulewright.art.manual.dice import draw_sun
from rulewright.art.manual.inks import inks_of
from rulewright.art.outline import Outline, joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.silhouettes import ADVENTURERS, adventurer, pine

TALLEST_FIGURE = 17
_TOWERS = (
    (),
    (0.17, 0.14 - 0.55j, 0.21 - 0.55j, -1j),
    (
        0.24,
        0.2 - 0.6j,
        0.27 - 0.68j,
        0.27 - 0.85j,
        0.16 - 0.85j,
        0.16 - 0.76j,
        0.06 - 0.76j,
        0.06 - 0.85j,
    ),
)
"""The right half of each, 1 tall."""


def draw_viaduct(scene: Scene, room: Bounds) -> None:
    """It needs a bright ground."""
    inks = inks_of(scene)
    figure = min(room.height * 0.36, room.width * 0.17, TALLEST_FIGURE)
    road = room.top + min(room.height * 0.66, max(figure * 3.6, room.height * 0.42))
    centre = complex(room.at(scene.random.uniform(0.36, 0.64), 0).real, road)
    radius = min((road - room.top) * 0.72, room.width * 0.4)
    with scene.canvas.clipped(box(0, 0, scene.width, road)):
        _draw_mountains(scene, road, radius)
        draw_sun(scene, centre - 0.35j * radius, radius, inks.light)
    _draw_arcade(scene, road, figure * 1.15)
    for side in -1, 1:
        spare = (room.right - centre.real if side > 0 else centre.real - room.left) - radius
        if spare > figure * 2.4:
            foot = centre + side * (radius + spare * scene.random.uniform(0.55, 0.8))
            tall = (road - room.top) * scene.random.uniform(0.7, 1)
            scene.canvas.stroke(_landmark(scene, foot, tall), inks.line, 0.25, fill=inks.dark)
    _draw_party(scene, centre, figure, room.width)


def _draw_party(scene: Scene, centre: complex, figure: float, width: float) -> None:
    most = min(scene.random.randint(3, 5), int(width / figure / 1.3))
    party = scene.random.sample(ADVENTURERS, max(1, most))
    for place, name in enumerate(party):
        feet = centre + (place - (len(party) - 1) / 2) * figure * 0.92
        body = adventurer(name).transformed(Transform.placing(feet, figure))
        scene.canvas.fill(body, inks_of(scene).line)


def _landmark(scene: Scene, foot: complex, tall: float) -> Outline:
    """A tower or a clump of pines."""
    random = scene.random
    if half := random.choice(_TOWERS):
        return polygon(placed([*half, *(-p.conjugate() for p in reversed(half))], foot, tall))
    trees = ((foot + x * tall, tall * random.uniform(0.55, 0.9)) for x in (-0.32, 0, 0.32))
    return joined(polygon(placed(pine(random), at, size)) for at, size in trees)


def _draw_mountains(scene: Scene, road: float, tallest: float) -> None:
    canvas, inks, random = scene.canvas, inks_of(scene), scene.random
    count = min(int(scene.width / max(tallest, 1) / 1.1) + 2, 40)
    for n in random.sample(range(count), count):
        tip = complex(scene.width * n / (count - 1), road - tallest * random.uniform(0.35, 1))
        drop = road - tip.imag
        left, right = (tip + complex(side, 1) * drop for side in (-1.1, 1.1))
        spur = [tip + complex(x, y) * tallest for x, y in ((-0.08, 0.25), (0.12, 0.42), (0, 0.7))]
        canvas.fill([tip, left, right], inks.pale)
        canvas.fill([tip, *spur, tip + complex(0.3, 1) * drop, right], inks.deep)


def _draw_arcade(scene: Scene, road: float, span: float) -> None:
    """Each tier of arches is twice as wide as the one above."""
    canvas, inks = scene.canvas, inks_of(scene)
    top, span, arches, courses = road, max(span, 3), [], []
    while top < scene.height:
        deep = span * 1.25
        courses += [
            (y * 1j, complex(scene.width, y)) for y in (top + span * 0.07, top + span * 0.11)
        ]
        for n in range(int(scene.width / span) + 1):
            centre = complex((n + 0.5) * span, top + span * 0.6)
            head = ring(centre, -span * 0.37, 24)[:13]
            arches.append(polygon([*head, *(complex(p.real, top + deep) for p in head[::-12])]))
        top, span = top + deep, span * 2
    wall = polygon(box(-1, road, scene.width + 2, scene.height))
    with canvas.clipped(wall):
        canvas.fill(joined([wall, *arches]), inks.dark, even_odd=True)
    canvas.stroke(joined([wall, *arches]), inks.line, 0.25)
    canvas.stroke(lines(courses), inks.deep, 0.25)
