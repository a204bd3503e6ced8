"""Wild country as a board of raised hexes."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cache, partial
from itertools import product

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import noise
from rulewright.art.geometry import ring
from rulewright.art.manual import landmarks
from rulewright.art.manual.inks import inks_of
from rulewright.art.manual.isometric import ACROSS, Plot
from rulewright.art.manual.rooms import CENTRE
from rulewright.art.manual.terraces import Furnish
from rulewright.art.outline import lines
from rulewright.art.scene import Scene

RADIUS = 3.1
"""Of a hex, in tiles."""
SLOPE = 0.55
"""How steeply the board's far edge falls away from its peak."""
SETTLED = 0.55
SITES = (landmarks.village, landmarks.tower, landmarks.keep, landmarks.stone_circle, landmarks.camp)


def draw_country(scene: Scene, peak: complex, tile: float) -> None:
    """`peak` is the middle of the farthest hex."""
    across = 1.5 * RADIUS * math.sqrt(2) * ACROSS * tile
    down = RADIUS * math.sqrt(1.5) * tile / 2
    relief = noise(scene.random, across * 5, waves=3)
    sites = scene.random.sample(SITES, len(SITES))
    hex_of = cache(partial(_hex, scene, tile))
    columns = range(int(-peak.real / across) - 1, int((scene.width - peak.real) / across) + 2)
    rows = range(int((scene.height - peak.imag) / down) + 4)
    for row, column in product(rows, columns):
        at = peak + complex(column * across, row * down)
        if (row + column) % 2 or row < min(abs(column) * SLOPE * 2, len(rows) * 0.3) - 0.5:
            continue
        height = relief(at) + 0.45 * (row < 2)
        kind = _terrain(height)
        if kind is _plain and scene.random.random() < SETTLED:
            sites.append(kind := sites.pop(0))
        rise = -0.7 if kind is _lake else scene.random.choice((0, 0.35, 0.7))
        scene.canvas.stamp(hex_of(kind), at - rise * tile * 1j)


def _terrain(height: float) -> Furnish:
    if height > 0.42:
        return landmarks.mountain
    return landmarks.wood if height > 0.18 else _plain if height > -0.25 else _lake


def _hex(scene: Scene, tile: float, furnish: Furnish) -> ArtCanvas:
    """One hex, centred on the origin."""
    own, inks = replace(scene, canvas=ArtCanvas()), inks_of(scene)
    plot = Plot(own, inks, -CENTRE.real * tile * 1j, tile)
    tops: dict[Furnish, str] = {_lake: inks.bright, landmarks.wood: inks.pale}
    plot.prism(ring(CENTRE, RADIUS, 6, -math.pi / 4), -9, 9, tops.get(furnish, inks.light))
    furnish(plot)
    return own.canvas


def _marks(plot: Plot, shape: tuple[complex, ...], colour: str) -> None:
    places = (plot.at(place) for place in ring(CENTRE, 1.4, 3, 0.3))
    plot.paint(lines([at + p * plot.tile for p in shape] for at in places), None, colour, 1.6)


def _lake(plot: Plot) -> None:
    _marks(plot, (-0.8, -0.4 - 0.2j, 0, 0.4 - 0.2j, 0.8), plot.inks.light)


def _plain(plot: Plot) -> None:
    _marks(plot, (-0.3 - 0.35j, 0, -0.5j, 0, 0.3 - 0.35j), plot.inks.line)
