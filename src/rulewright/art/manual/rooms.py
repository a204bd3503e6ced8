"""What stands in a dungeon's rooms. Each is `ROOM` tiles square."""

from __future__ import annotations

import math
from itertools import product

from rulewright.art.geometry import box, ring
from rulewright.art.manual.dice import draw_die
from rulewright.art.manual.isometric import FACINGS, Plot
from rulewright.art.outline import lines

ROOM = 5
CENTRE = ROOM * (0.5 + 0.5j)
LEFT_DOOR, RIGHT_DOOR = 1.3 + 4.55j, 4.55 + 1.4j
"""Where someone may stand at the front of a room."""


def octagon(centre: complex, radius: float) -> list[complex]:
    return ring(centre, radius, 8, math.pi / 8)


def pillar(plot: Plot, at: complex, tall: float) -> None:
    """A short one has lost its capital."""
    plot.flat(box(at.real, at.imag - 0.3, 0.7, 0.6), plot.inks.pale, line=plot.inks.pale)
    plot.slab(at, 0.76, 0, 0.22)
    plot.prism(ring(at, 0.3, 8), 0.22, tall)
    if tall > 1.5:
        plot.slab(at, 0.76, tall + 0.22, 0.22)


def hall(plot: Plot) -> None:
    for x, y in product((0.9, 4.3), repeat=2):
        pillar(plot, complex(x, y), plot.scene.random.choice((2, 2, 0.9)) if min(x, y) < 1 else 0.3)
    plot.figure(CENTRE - 0.2 + 1.1j)
    plot.figure(CENTRE + 1.1 - 0.2j, flip=True)


def pit(plot: Plot) -> None:
    inks = plot.inks
    plot.flat(box(1, 1, 3, 3), inks.dark)
    plot.flat([1 + 1j, 4 + 1j, 4 + 4j], inks.bright)
    courses = ([complex(4, n), complex(n, n), complex(n, 4)] for n in (1.5, 2, 2.5))
    plot.paint(lines(map(plot.level().apply, courses)), None, inks.deep)
    for facing, (along, tall) in product(FACINGS, ((2.5, 0.8), (3.2, 1.1))):
        spike = [along - 0.2, along + 0.2, complex(along, tall)]
        plot.paint(plot.upright(facing, 4).apply(spike), inks.light)
    plot.figure(LEFT_DOOR)
    plot.figure(RIGHT_DOOR, flip=True)


def fountain(plot: Plot) -> None:
    inks = plot.inks
    plot.prism(octagon(CENTRE, 1.7), 0, 0.4)
    for radius, line in (1.3, inks.line), (0.95, inks.light), (0.6, inks.light):
        plot.flat(ring(CENTRE, radius, 24), inks.bright, 0.4, line)
    for radius, foot, tall in (0.22, 0.4, 0.9), (0.7, 1.3, 0.2), (0.14, 1.5, 0.6):
        plot.prism(octagon(CENTRE, radius), foot, tall)


def altar(plot: Plot) -> None:
    for step in range(3):
        plot.slab(CENTRE, 2.8 - 0.7 * step, 0.25 * step, 0.25)
    draw_die(plot.scene, plot.scene.random.randint(1, 6), plot.at(CENTRE, 1.8), plot.tile * 1.25)
    plot.figure(LEFT_DOOR)


def crypt(plot: Plot) -> None:
    for y in 0.7, 2.6:
        plot.block(complex(1, y), 2.6 + 1.1j, 0, 0.6)
    plot.block(0.9 + 0.6j, 2.8 + 1.3j, 0.6, 0.2)
    plot.flat([1.4 + 1.25j, 1.9 + 0.95j, 3.3 + 1.25j, 1.9 + 1.55j], plot.inks.bright, 0.8)
    plot.flat(box(1.15, 2.75, 2.3, 0.8), plot.inks.dark, 0.6)
    plot.block(2.2 + 2.8j, 1.9 + 1.3j, 0.6, 0.2)
    plot.figure(RIGHT_DOOR, flip=True)


def throne(plot: Plot) -> None:
    plot.flat(box(2, 1.9, 3, 1.2), plot.inks.bright)
    plot.block(0.2 + 1.2j, 2.3 + 2.6j, 0, 0.25)
    plot.block(0.4 + 1.9j, 0.3 + 1.2j, 0.25, 2.2)
    for y, deep, tall in (1.9, 0.25, 0.95), (2.15, 0.7, 0.55), (2.85, 0.25, 0.95):
        plot.block(complex(0.7, y), complex(1, deep), 0.25, tall)
    for at in 3.6 + 0.9j, 3.6 + 4.1j:
        brazier(plot, at)


def brazier(plot: Plot, at: complex) -> None:
    plot.prism(octagon(at, 0.16), 0, 0.7)
    plot.prism(octagon(at, 0.42), 0.7, 0.2, plot.inks.dark)
    flame(plot, plot.at(at, 0.85))


def flame(plot: Plot, foot: complex) -> None:
    shape = (0.2, 0.36 - 0.3j, 0.25 - 0.7j, 0.14 - 0.5j, -1.05j, -0.32 - 0.4j, -0.2)
    plot.paint([foot + corner * plot.tile for corner in shape], plot.inks.bright)


def hoard(plot: Plot) -> None:
    random = plot.scene.random
    for corner in 0.5 + 0.6j, 2.6 + 0.5j:
        plot.block(corner, 1.5 + 0.9j, 0, 0.7)
        plot.roof(corner, 1.5 + 0.9j, 0.7, 0.35)
        plot.doorway("left", corner.imag + 0.9, corner.real + 0.75 + 0.25j, 0.2 + 0.35j)
    for at in 1.2 + 2.4j, 2 + 2.2j, 1.1 + 3.2j, 3 + 2.3j, 2 + 3.1j:
        for coin in range(random.randint(1, 5)):
            plot.prism(ring(at, 0.3, 8), coin * 0.16, 0.16)
    plot.figure(3.9 + 3.7j, flip=True)


DUNGEON_ROOMS = (hall, pit, fountain, altar, crypt, throne, hoard)
