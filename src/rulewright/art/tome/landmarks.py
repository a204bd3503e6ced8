"""What stands on a landscape's crag. Each is about 70 tall, with its foot at the origin.

`stone` is a ramp from shadow to sunlight, and `lamp` is the colour of a lit window.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from random import Random

from rulewright.art.chance import jitter, wobbled
from rulewright.art.dice import throw
from rulewright.art.geometry import box, placed, ring
from rulewright.art.outline import Outline, disc, joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.gems import paint_die
from rulewright.art.tome.pigments import Ramp, along
from rulewright.art.tome.relics import sword
from rulewright.art.tome.scrollwork import bezier, leaf, star, tapered

Landmark = Callable[[Scene, Ramp, str], None]
_FOOTING = 26
"""How far walls run down behind the crag."""


def pointed_arch(foot: complex, width: float, height: float) -> list[complex]:
    """Clockwise, from its lower left corner. `foot` is the middle of its sill."""
    spring = min(0, width * 0.8 - height) * 1j
    side = bezier(
        spring + 0.5 * width,
        spring + (0.5 - 0.4j) * width,
        (0.25 + 0.16j) * width - height * 1j,
        -height * 1j,
    )
    right = [0.5 * width, *side]
    return placed([*(-p.conjugate() for p in right), *reversed(right[:-1])], foot)


def citadel(scene: Scene, stone: Ramp, lamp: str) -> None:
    random = scene.random
    for x in 2, -8, 10, -16, 18, -24, 26:
        height = 56 - abs(x) * 1.5 + random.uniform(-9, 3)
        _tower(scene, complex(x, -height), random.uniform(2.6, 4), stone, lamp)
    merlons = [polygon(box(x, -9.6, 1.4, 2)) for x in range(-21, 23, 3)]
    scene.canvas.fill(joined([polygon(box(-21, -8, 44, 8 + _FOOTING)), *merlons]), stone[1])
    scene.canvas.fill(pointed_arch(2 + 4j, 3.6, 8), lamp)
    for x in -4, 8, -14:
        _tower(scene, complex(x, random.uniform(-26, -14)), random.uniform(2.6, 3.6), stone, lamp)


def spire(scene: Scene, stone: Ramp, lamp: str) -> None:
    """A wizard's tower, in three stages, with a light at its tip."""
    scene.canvas.fill(star(-77j, 6, waist=0.16), lamp)
    for top, radius in (-58, 3.4), (-38, 5), (-17, 7):
        for side in -1, 1:
            turret = complex(side * (radius + 0.8), top + scene.random.uniform(-4, 6))
            _turret(scene, turret, radius * 0.36, 8, stone)
        _tower(scene, top * 1j, radius, stone, lamp)
    _tower(scene, 15 - 6j, 3, stone, lamp)


def _tower(scene: Scene, top: complex, radius: float, stone: Ramp, lamp: str) -> None:
    canvas, random = scene.canvas, scene.random
    _turret(scene, top, radius, _FOOTING - top.imag, stone)
    _turret(scene, top + random.choice((-radius, radius)) + 6j, 1.3, 5, stone)
    for storey in range(3):
        window = pointed_arch(top + (5 + 6 * storey) * 1j, 0.95, 2.2)
        canvas.fill(window, random.choice((lamp, lamp, stone[0])))
    pennant = placed([0.6j, -3.6j, 4.6 - 2.4j, 0.3 - 1.8j, 0.3 + 0.6j], top - radius * 4.1j)
    canvas.fill(pennant, stone[0])


def _turret(scene: Scene, top: complex, radius: float, height: float, stone: Ramp) -> None:
    wall = placed(
        [-radius, radius, radius + height * 1j, (height + 3) * 1j, height * 1j - radius], top
    )
    roof = placed([-1.35, -0.5 - 1.7j, -4.2j, 0.5 - 1.7j, 1.35], top, radius)
    for shape, lit in (wall, 0.95), (roof, 0.55):
        shades = [along(stone, lit * share) for share in (1, 0.55, 0.15, 0.05)]
        scene.canvas.gradient(shape, top - radius, top + radius, shades)
    scene.canvas.fill(box(top.real - radius * 1.2, top.imag, radius * 2.4, 0.7), stone[0])


def viaduct(scene: Scene, length: float, stone: Ramp, haze: str) -> None:
    """It runs to the right, and its piers go down into the mist."""
    canvas, piers = scene.canvas, range(20, int(length) + 13, 13)
    arches = [polygon(pointed_arch(x + 6.5 + 60j, 9.4, 51)) for x in piers]
    with canvas.clipped(joined([polygon(box(0, 3, length + 40, 57)), *arches]), even_odd=True):
        canvas.gradient(box(0, 3, length + 13, 57), 8j, 56j, (stone[0], stone[1], haze))
    canvas.fill(joined(polygon(box(x - 1, 1, 2, 3)) for x in piers), stone[0])
    canvas.stroke(lines([[5j, length + 5j]]), stone[2], 0.4)


def abbey(scene: Scene, stone: Ramp, lamp: str) -> None:
    """A roofless gable with a rose window, and the broken arcade of its nave."""
    canvas, random = scene.canvas, scene.random
    gable = [-22, -22 - 40j, -20 - 54j, -18 - 40j, -5 - 64j, 1 - 53j, 3 - 55j, 5 - 44j, 9 - 42j]
    nave = [10 - 27j, 19 - 28j, 22 - 23j, 27 - 24j, 29 - 12j, 33 - 9j, 34]
    wall = wobbled(random, [*gable, *nave, 34 + 26j, -29 + 26j, -27 - 9j, -22 - 21j], 0.35, 2.5)
    lancets = [pointed_arch(x - 6j, 4.6, h) for x, h in ((-13, 22), (-6, 26), (1, 22))]
    lancets += [pointed_arch(x - 2j, 5.4, 18) for x in (13.5, 22)]
    petals = [leaf(-6 - 43j, n * math.tau / 8, 7, 0) for n in range(8)]
    openings = joined([*map(polygon, [wall, *lancets]), *petals])
    with canvas.clipped(openings, even_odd=True):
        canvas.gradient(wall, -30 - 40j, 20, (along(stone, 0.6), stone[1], stone[0]))
        courses = [complex(random.uniform(-26, 30), -2 * random.randrange(28)) for _ in range(90)]
        canvas.stroke(lines([at, at + 2.2] for at in courses), stone[0], 0.35)
        canvas.stroke(lines([x + 20j, x - 40j] for x in (-21.3, -17.6, 6)), stone[2], 0.7)
    canvas.fill(star(-6 - 43j, 2.4, 8), lamp)


def henge(scene: Scene, stone: Ramp, lamp: str) -> None:
    """Standing stones, the tallest with a lintel and glowing runes."""
    canvas, random = scene.canvas, scene.random
    uprights = [(-29, 6, 13), (24, 6, 17), (-21, 7, 24), (15, 7, 27), (-11, 8, 38), (4, 8, 38)]
    slabs = [box(x, -height, width, height + _FOOTING) for x, width, height in uprights]
    for slab in [*slabs, box(-14, -45, 29, 7.5)]:
        rough = wobbled(random, [corner + jitter(random, 0.9) for corner in slab], 0.4, 4)
        shades = [along(stone, share) for share in (0.85, 0.3, 0.15, 0)]
        canvas.gradient(rough, slab[0], slab[1], shades)
    for at in (x + y * 1j for x in (-6.6, 8.4) for y in (-31, -24, -17, -10)):
        twig = at + random.choice((-1.4, 1.4)) + random.uniform(-1, 1) * 1j
        canvas.stroke(lines([[at + 2j, at - 2j, twig, at + random.random() * 1j]]), lamp, 0.4)


def old_tree(scene: Scene, stone: Ramp, lamp: str) -> None:
    """Bare, and hung with lanterns."""
    limbs = boughs(scene.random, 12j, -math.pi / 2, 27, 4.6, 6)
    roots = [
        tapered(bezier(-6j, x / 6 + 2j, x / 2 + 4j, x + 17j), lambda t: 3.4 - 3 * t)
        for x in (-15, 15)
    ]
    scene.canvas.fill(joined([*roots, *(outline for outline, _ in limbs)]), stone[0])
    for _, fork in scene.random.sample(limbs[1:], 9):
        scene.canvas.stroke(lines([[fork, fork + 4j]]), stone[0], 0.2)
        scene.canvas.stroke(ring(fork + 5j, 0.9, 4, squash=1.5), stone[0], 0.3, fill=lamp)


def boughs(
    random: Random, start: complex, angle: float, length: float, width: float, forks: int
) -> list[tuple[Outline, complex]]:
    """A bough and all that grow from it, each with its tip."""
    run = cmath.rect(length, angle)
    bends = (start + run * share + jitter(random, length / 7) for share in (0.35, 0.7))
    path = bezier(start, next(bends), next(bends), tip := start + run, 5)
    own = joined([tapered(path, lambda t: width * (1 - 0.38 * t)), disc(tip, width * 0.6)])
    grown = [(own, tip)]
    for side in (-1, 1) if forks else ():
        turn, shorter = side * random.uniform(0.3, 0.75), random.uniform(0.66, 0.82)
        grown += boughs(random, tip, angle + turn, length * shorter, width * 0.6, forks - 1)
    return grown


def fallen_die(scene: Scene, stone: Ramp, lamp: str) -> None:
    """A giant's die, half sunk in the hill."""
    sides = scene.dice[0]
    die = throw(scene.random, sides, -13j, 38, sides, scene.random.choice((-0.25, 0.25)))
    paint_die(scene, die, stone[:3], lamp, along(stone, 0.9))


def giant_sword(scene: Scene, stone: Ramp, lamp: str) -> None:
    with scene.canvas.moved(-22j, 0.92, math.pi + scene.random.uniform(-0.2, 0.2)):
        sword(scene.canvas, stone, stone[:3], stone[0])
        scene.canvas.fill(star(26j, 3.4), lamp)


LANDMARKS: tuple[Landmark, ...] = old_tree, spire, abbey, henge, citadel, fallen_die, giant_sword
