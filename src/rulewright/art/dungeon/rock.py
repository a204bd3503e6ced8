"""Solid rock, as map-makers draw it: clusters of strokes, each cluster at its own angle."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial
from itertools import product
from random import Random

from rulewright.art.chance import jitter
from rulewright.art.dungeon.pen import Pen
from rulewright.art.geometry import Bounds, Segment, ring
from rulewright.art.tones import hatching

CLUSTER = 2.5
"""How far apart the clusters are."""
_TILE = 8
"""After this many clusters, the pattern repeats."""

Cell = tuple[int, int]


def rock_tile(random: Random, columns: int, rows: int, pitch: complex) -> dict[Cell, list[Segment]]:
    """Each cluster's strokes, about its own place in a grid. The tile meets itself on all sides."""
    size = (pitch.real + pitch.imag) / 2
    cells = list(product(range(columns), range(rows)))
    strays = {cell: jitter(random, size * 0.34) for cell in cells}
    tile = {}
    for i, j in cells:
        own = strays[i, j]
        neighbours = [
            complex(u * pitch.real, v * pitch.imag)
            + strays[(i + u) % columns, (j + v) % rows]
            - own
            for u, v in product((-1, 0, 1), repeat=2)
            if u or v
        ]
        # All that is nearer to this cluster than to any other.
        patch = [
            own + p / max(1, *(2 * (p / other).real for other in neighbours))
            for p in ring(0, size, 14)
        ]
        tile[i, j] = hatching(patch, i * 1.1 + j * 2 + random.uniform(-0.4, 0.4), size * 0.26)
    return tile


def rock(pen: Pen, places: Iterable[complex]) -> None:
    """A cluster at each place where it can be drawn whole."""
    size = CLUSTER * pen.breadth
    tile = rock_tile(pen.random, _TILE, _TILE, complex(size, size))
    visible = pen.scene.bounds.grown(size)
    for i, j in sorted({(round(p.real / size), round(p.imag / size)) for p in places}):
        at, key = complex(i, j) * size, (i % _TILE, j % _TILE)
        if not visible.distance(at) and pen.scene.is_free(at, size * 0.8):
            draw = partial(Pen.flick, strokes=tile[key], nib=0.28 * pen.breadth)
            pen.canvas.stamp(pen.symbol(key, draw), at)


def places_in(pen: Pen, area: Bounds) -> list[complex]:
    """One for every cluster."""
    size = CLUSTER * pen.breadth
    columns = range(math.floor(area.left / size), math.ceil(area.right / size) + 1)
    rows = range(math.floor(area.top / size), math.ceil(area.bottom / size) + 1)
    return [complex(i, j) * size for i, j in product(columns, rows)]
