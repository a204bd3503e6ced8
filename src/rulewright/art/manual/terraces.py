"""Rooms on stone terraces, linked by stairs. They fall away from a peak, and off the picture."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product

from rulewright.art.geometry import box
from rulewright.art.manual.inks import inks_of
from rulewright.art.manual.isometric import ACROSS, FACINGS, Facing, Plot
from rulewright.art.manual.landmarks import TOWN_COURTS
from rulewright.art.manual.rooms import DUNGEON_ROOMS, ROOM
from rulewright.art.outline import joined, lines, polygon
from rulewright.art.scene import Scene

PITCH, DROP = 8.5, 2.0
"""From one room to the next, and the fall between them, in tiles."""
DEPTH, STEPS = 16, 6
COLUMNS_BETWEEN_PEAKS = 6
WIDE = 1.8
"""A picture this many times as wide as it is tall has more than one peak."""

Furnish = Callable[[Plot], None]


def draw_terraces(
    scene: Scene, peak: complex, tile: float, is_town: bool, summit: Furnish | None = None
) -> None:
    """`peak` is the back corner of the highest floor, which `summit` furnishes."""
    step = complex(PITCH * ACROSS, PITCH / 2 + DROP) * tile
    places = _places(scene, peak, step, tile)
    choices: Sequence[Furnish] = TOWN_COURTS if is_town else DUNGEON_ROOMS
    choices = scene.random.sample(choices, len(choices))
    for (column, row), origin in places.items():
        plot = Plot(scene, inks_of(scene), origin, tile)
        _plinth(plot)
        if summit and (column, row) == (0, 0):
            summit(plot)
        else:
            if not is_town:
                _walls(plot, [(column + side, row - 1) in places for side in (-1, 1)])
            choices[(column + 2 * row) % len(choices)](plot)
        for facing in FACINGS:
            _stairs(plot, facing)


def _places(
    scene: Scene, peak: complex, step: complex, tile: float
) -> dict[tuple[int, int], complex]:
    """By column and row, from back to front."""
    columns = range(
        math.floor(-peak.real / step.real), math.ceil((scene.width - peak.real) / step.real) + 1
    )
    rows = range(math.ceil((scene.height + 3 * tile - peak.imag) / step.imag))
    between = min(COLUMNS_BETWEEN_PEAKS, max(4, len(rows) // 2 * 2))
    if scene.width < WIDE * scene.height:
        between = 2 * len(columns)
    return {
        (column, row): peak + complex(column * step.real, row * step.imag)
        for row, column in product(rows, columns)
        if (row + column) % 2 == 0 and row >= min(column % between, -column % between)
    }


def _plinth(plot: Plot) -> None:
    """An arcade of masonry, paved."""
    random, inks = plot.scene.random, plot.inks
    plot.block(-0.5 - 0.5j, (ROOM + 0.5) * (1 + 1j), -DEPTH, DEPTH)
    for facing in FACINGS:
        bricks = joined(
            polygon(box(n - 0.4 + course % 2 * 0.4, -0.4 * course, 0.8, -0.4))
            for course, n in product(range(1, 28), range(ROOM))
            if random.random() < 0.28
        )
        line = plot.edge_of(plot.side_colour(facing))
        plot.paint(bricks.transformed(plot.upright(facing, ROOM)), None, line, 0.7)
        for along in 0.9, 3.5:
            plot.doorway(facing, ROOM, complex(along, -DEPTH), complex(1.4, DEPTH - 1.3))
    plot.block(-0.5 - 0.5j, (ROOM + 0.65) * (1 + 1j), -0.35, 0.35)
    tiles = product(range(ROOM), repeat=2)
    shaded = joined(polygon(box(x, y, 1, 1)) for x, y in tiles if not x or random.random() < 0.08)
    plot.scene.canvas.fill(shaded.transformed(plot.level()), inks.pale)
    joints = lines(
        (n * turn, n * turn + ROOM * 1j / turn) for n in range(ROOM + 1) for turn in (1, 1j)
    )
    plot.paint(joints.transformed(plot.level()), None, weight=0.45)


def _walls(plot: Plot, has_stairs: Sequence[bool]) -> None:
    """The two back walls, which crumble away from their corner."""
    plot.block(-0.5 - 0.5j, 0.5 + 0.5j, 0, 2.5)
    for facing, is_open in zip(FACINGS, has_stairs, strict=True):
        for n in (0, 1, 4) if is_open else range(ROOM):
            for course in range(max(1, 5 - n * 2 // 3 - plot.scene.random.randrange(2))):
                corner, size = _turned(facing, complex(n, -0.5), 1 + 0.5j)
                plot.block(corner, size, course * 0.45, 0.45)
        if not is_open:
            plot.doorway(facing, 0, 1.5, 0.84 + 1.17j)


def _stairs(plot: Plot, facing: Facing) -> None:
    tread = (PITCH - ROOM - 0.15) / STEPS
    for n in range(STEPS):
        corner, size = _turned(facing, complex(2.1, ROOM + 0.15 + n * tread), complex(1.8, tread))
        plot.block(corner, size, -DROP - 0.5, DROP + 0.5 - n * DROP / STEPS)


def _turned(facing: Facing, *places: complex) -> list[complex]:
    """Places that were given for something that faces left."""
    return [p if facing == "left" else complex(p.imag, p.real) for p in places]
