"""A compass rose, and a route across the map from camp to camp."""

from __future__ import annotations

import math

from rulewright.art.geometry import Bounds, ring
from rulewright.art.manual.dice import draw_sun
from rulewright.art.manual.inks import inks_of
from rulewright.art.outline import curve, disc
from rulewright.art.scene import Scene

LARGEST_ROSE = 46
LAYERS = ((16, 0.52, 0.2), (8, 0.7, 0.2), (4, 1.04, 0.22))
"""For each layer of the rose: its points, their reach, and its width between them."""


def draw_compass(scene: Scene, room: Bounds) -> None:
    radius = min(room.width / 2, room.height / 2, max(room.width, room.height) / 3, LARGEST_ROSE)
    centre = room.grown(-radius).at(0.8, 0.7)
    _draw_route(scene, room, centre, radius)
    _draw_rose(scene, centre, radius)


def _draw_route(scene: Scene, room: Bounds, end: complex, radius: float) -> None:
    canvas, inks, random = scene.canvas, inks_of(scene), scene.random
    size, is_wide = min(radius * 0.2, 4), room.width > room.height
    count = max(2, min(9, int(max(room.width, room.height) / (radius * 0.6 + 6))))
    shares = ((n / (count - 1), 0.5 + random.uniform(0.15, 0.5) * (-1) ** n) for n in range(count))
    stops = [room.grown(-size).at(*(share if is_wide else share[::-1])) for share in shares]
    # A stop that the rose would hide moves to its centre, or a stub of the route would show.
    stops = list(dict.fromkeys(at if abs(at - end) > radius + size else end for at in stops))
    if stops == [end]:
        return
    colour = inks.line if scene.saves_ink else inks.light
    canvas.stroke(curve(stops), colour, size * 0.22, cap="butt", dash=(size * 0.7, size * 0.4))
    for at in (stop for stop in stops if stop != end):
        canvas.stroke(ring(at, size, 6), inks.line, size * 0.14, fill=inks.light)
        canvas.fill(ring(at, size * 0.5, 6), inks.deep)


def _draw_rose(scene: Scene, centre: complex, radius: float) -> None:
    canvas, inks, north = scene.canvas, inks_of(scene), scene.random.uniform(-0.3, 0.3)
    canvas.stroke(disc(centre, radius), inks.line, radius * 0.02, fill=inks.light)
    draw_sun(scene, centre, radius * 0.93, inks.deep)
    canvas.stroke(disc(centre, radius * 0.6), inks.line, radius * 0.012, fill=inks.bright)
    for points, reach, waist in LAYERS:
        dips = ring(centre, radius * waist * 4 / min(points, 6), points, north + math.pi / points)
        for n, tip in enumerate(ring(centre, radius * reach, points, north)):
            for dip, fill in (dips[n - 1], inks.light), (dips[n], inks.dark):
                canvas.stroke([centre, dip, tip], inks.line, radius * 0.012, fill=fill)
    canvas.stroke(disc(centre, radius * 0.07), inks.line, radius * 0.012, fill=inks.bright)
