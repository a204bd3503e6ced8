"""What stands in the open: in a town's courts, or on a map's hexes. Each is `ROOM` tiles square."""

from __future__ import annotations

import math

from rulewright.art.geometry import box, ring
from rulewright.art.manual.isometric import FACINGS, Plot
from rulewright.art.manual.rooms import CENTRE, flame, octagon


def tree(plot: Plot, at: complex, tall: float) -> None:
    for tier, radius in enumerate((0.3, 0.21)):
        base = ring(at, radius * tall, 4, math.pi / 4)
        plot.spire(base, tall * (0.1 + 0.34 * tier), tall * 0.56, plot.inks.bright)


def wood(plot: Plot) -> None:
    for at in 1.4 + 1.5j, 3.5 + 1.2j, 1.3 + 3.6j, 3.5 + 3.3j:
        tree(plot, at, plot.scene.random.uniform(1.9, 2.7))


def mountain(plot: Plot) -> None:
    tall = plot.scene.random.uniform(3.4, 4.2)
    for at, share in (CENTRE - 0.2, 1), (2 + 3.9j, 0.5):
        turn = plot.scene.random.uniform(0.6, 1)
        plot.spire(ring(at, 2.4 * share, 4, turn), 0, tall * share)


def house(plot: Plot, corner: complex, size: complex, tall: float) -> None:
    front = corner + size
    plot.block(corner, size, 0, tall)
    plot.doorway("right", front.real, front.imag - size.imag / 2, 0.5 + 0.8j)
    for share in 0.28, 0.72:
        sill = complex(corner.real + size.real * share, tall - 0.75)
        plot.doorway("left", front.imag, sill, 0.28 + 0.45j)
    plot.roof(corner - 0.1 - 0.1j, size + 0.2 + 0.2j, tall, size.imag * 0.62)


def village(plot: Plot) -> None:
    house(plot, 0.9 + 0.6j, 2.6 + 1.5j, plot.scene.random.uniform(1.2, 2))
    house(plot, 1 + 2.9j, 1.8 + 1.3j, 1)
    plot.figure(4 + 3.2j, flip=True)


def turret(plot: Plot, at: complex, radius: float, tall: float) -> None:
    """With a pointed roof and a pennant."""
    plot.prism(octagon(at, radius), 0, tall)
    for facing, depth, along in zip(FACINGS, (at.real, at.imag), (at.imag, at.real), strict=True):
        plot.doorway(facing, depth + radius * 0.92, complex(along, tall - 1.1), 0.3 + 0.7j)
    plot.spire(octagon(at, radius * 1.25), tall, radius * 2.3)
    tip = plot.at(at, tall + radius * 2.3)
    pennant = (0, -0.9j, 1 - 0.65j, -0.4j)
    plot.paint([tip + corner * plot.tile for corner in pennant], plot.inks.light)


def tower(plot: Plot) -> None:
    turret(plot, CENTRE - 0.3 - 0.3j, 1.05, plot.scene.random.uniform(2.2, 3))
    tree(plot, 2 + 4.1j, 1.8)
    plot.figure(4.2 + 2.6j, flip=True)


def keep(plot: Plot, tall: float = 2.6) -> None:
    plot.block(1 + 1j, 3 + 3j, 0, tall)
    plot.doorway("left", 4, 2.5, 1 + 1.5j)
    for along in 1.8, 3.2:
        plot.doorway("right", 4, complex(along, tall - 1.3), 0.3 + 0.8j)
    plot.block(0.8 + 0.8j, 3.4 + 3.4j, tall, 0.4)
    plot.flat(box(1.3, 1.3, 2.4, 2.4), plot.inks.pale, tall + 0.4)
    places = (1.05, 2.02, 2.98, 3.95)
    for x in places:
        for y in places if x in (places[0], places[-1]) else places[::3]:
            plot.slab(complex(x, y), 0.5, tall + 0.4, 0.45)


def stone_circle(plot: Plot) -> None:
    plot.flat(ring(CENTRE, 1, 20), plot.inks.bright)
    for at in sorted(ring(CENTRE, 1.8, 7, 0.35), key=lambda at: at.real + at.imag):
        plot.slab(at, 0.5, 0, plot.scene.random.uniform(0.7, 1.6))


def camp(plot: Plot) -> None:
    tree(plot, 3.5 + 0.8j, 2.4)
    plot.roof(0.6 + 1.6j, 1.9 + 1.7j, 0, 1.5)
    plot.flat(ring(3.6 + 3.3j, 0.45, 10), plot.inks.dark)
    flame(plot, plot.at(3.6 + 3.3j))
    plot.figure(2.3 + 4.3j)


TOWN_COURTS = (village, tower, keep, wood, village, stone_circle, camp)
