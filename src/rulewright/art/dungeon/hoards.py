"""Subjects for holes that are made of many small things."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, pairwise

from rulewright.art.chance import jitter
from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.masonry import stone
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import (
    DIE,
    draw_prop,
    fitting_height,
    line_up,
    stamp_prop,
    usual_height,
)
from rulewright.art.dungeon.ruins import broken_wall
from rulewright.art.geometry import Bounds, box, ring

BONES = (DIE,) * 8 + ("skull", "skull", "stub")
_LOOT = (DIE, "sword", "goblet", DIE, "crown", "shield", DIE, "skull", "urn", "axe")
_STORES = ("book", "tome", "book", "flask", "bottle", "jar", "skull", "hourglass", DIE, DIE, "stub")


def bone_heap(ground: Ground) -> None:
    """Dice and skulls, piled against a wall."""
    pen, size, uniform = ground.pen, ground.size, ground.pen.random.uniform
    broken_wall(ground, 2)
    pen.flood(ground.bank(lambda x: ground.hill(x) * 0.62 - size * 0.75))
    lowest = ground.scene.height + size * 0.6 if "bottom" in ground.scene.edges else ground.front
    for row in reversed(range(int(ground.scene.height / (size * 0.62)) + 1)):
        for x in ground.across(size * 0.95):
            foot = complex(x, lowest - (row * 0.62 + uniform(0, 0.25)) * size)
            if ground.level - foot.imag + size * 0.7 < ground.hill(x) * 0.62:
                _drop(pen, pen.random.choice(BONES), foot, size * uniform(0.85, 1.15))


def _drop(pen: Pen, name: str, foot: complex, size: float) -> None:
    tilt = 0 if name == "stub" else pen.random.uniform(-0.3, 0.3)
    if height := fitting_height(pen, name, foot, size * usual_height(name), tilt):
        stamp_prop(pen, name, foot, height, tilt)


def treasure(ground: Ground) -> None:
    """A drift of coins, with a chest in it that may have teeth."""
    pen, size = ground.pen, ground.size
    tall = min((ground.headroom(ground.peak) + size / 2) * 0.72, ground.scene.stage.width * 0.45)

    def depth(x: float) -> float:
        return max(0, ground.hill(x) * 0.9 - tall * 0.6)

    chest = complex(ground.peak, min(ground.level - depth(ground.peak) + tall * 0.35, ground.front))
    pen.flood(ground.bank(lambda x: depth(x) - size * 0.15))
    coins = list(_coin_places(ground, depth))
    loot = cycle(pen.random.sample(_LOOT, len(_LOOT)))
    things = [(at, partial(_stamp_coin, pen, at, size)) for at in coins]
    for at in _apart(pen.random.sample(coins, len(coins) // 5), size * 1.7):
        if abs((at - chest).real) > tall * 0.6 + size * 0.7 or (at - chest).imag > size * 2:
            things.append((at, partial(_drop, pen, next(loot), at + size * 0.15j, size)))
    name = pen.random.choice(("chest", "mimic"))
    if height := fitting_height(pen, name, chest, tall):
        things.append((chest - tall * 0.06j, partial(draw_prop, pen, name, chest, height)))
    for _, draw in sorted(things, key=lambda thing: thing[0].imag):
        draw()


def _coin_places(ground: Ground, depth: Callable[[float], float]) -> Iterator[complex]:
    step = ground.size * 0.2
    for row in range(int(ground.scene.height / step) + 2):
        for x in ground.across(ground.size * 0.43):
            at = complex(x, row * step) + jitter(ground.pen.random, step * 0.5)
            if ground.level - at.imag < depth(x) and ground.scene.is_free(at, ground.size * 0.29):
                yield at


def _apart(places: list[complex], gap: float) -> list[complex]:
    kept: list[complex] = []
    for place in places:
        if all(abs(place - other) > gap for other in kept):
            kept.append(place)
    return kept


def _stamp_coin(pen: Pen, at: complex, size: float) -> None:
    coin = pen.symbol("coin", partial(_coin, radius=size * 0.24))
    pen.canvas.stamp(coin, at, turn=pen.random.uniform(-0.4, 0.4))


def _coin(pen: Pen, radius: float) -> None:
    pen.solid(ring(radius * 0.2j, radius, 14, squash=0.55), 0.2)
    pen.canvas.stroke(ring(0, radius, 14, squash=0.55), pen.ink, 0.2, fill=pen.paper)
    pen.flick(pairwise(ring(0, radius * 0.62, 12, squash=0.5)[6:]), 0.16)


def shelves(ground: Ground) -> None:
    """An alchemist's, in bays as tall as there is room for."""
    scene, size = ground.scene, ground.size
    left, right = (-size if edge in scene.edges else 1.5 for edge in ("left", "right"))
    count = max(1, round((scene.width - left - right) / (size * 3.2)))
    width, rise = (scene.width - left - right) / count, size * 1.5
    for x in (left + width * bay for bay in range(count)):
        cubby = Bounds(x, ground.front - rise, x + width, ground.front)
        room = ground.hill(min(max(cubby.centre.real, 0), scene.width))
        while ground.front - cubby.top < room and ground.pen.fits(cubby.grown(0.6)):
            _shelf(ground.pen, cubby, size, is_boxed=True)
            cubby = cubby._replace(top=cubby.top - rise, bottom=cubby.top)
        _shelf(ground.pen, cubby, size, is_boxed=False)


def _shelf(pen: Pen, cubby: Bounds, size: float, is_boxed: bool) -> None:
    plank = size * 0.2
    if is_boxed:
        pen.flood(cubby.corners)
        for x in cubby.left, cubby.right - plank * 0.6:
            stone(pen, box(x, cubby.top, plank * 0.6, cubby.height), 0.2)
    board = cubby.bottom - plank * 0.8
    strip = Bounds(cubby.left + plank * 0.7, board, cubby.right - plank * 0.5, board)
    names = pen.random.sample(_STORES, len(_STORES))
    line_up(pen, names, strip, size * 1.05, 0.04 if is_boxed else 0.3, tallest=1.05)
    stone(pen, box(cubby.left - 0.5, cubby.bottom, cubby.width + 1, -plank), 0.15)
