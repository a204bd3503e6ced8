"""Subjects for holes that are built of stone."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle

from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.masonry import ARCHES, archway, gate, stone, wall
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import DIE, draw_prop, line_up, sketch, stamp_prop
from rulewright.art.geometry import Bounds, box
from rulewright.art.silhouettes import ADVENTURERS, adventurer


def broken_wall(ground: Ground, fade: float) -> None:
    """It darkens downwards, over the height of `fade` dice."""

    def dark(point: complex) -> float:
        below_top = ground.hill(point.real) - (ground.level - point.imag)
        return min(0.85, below_top / (ground.size * fade))

    area = ground.scene.bounds._replace(bottom=ground.level)
    wall(ground.pen, area, ground.size * 0.38, dark)


def gatehouse(ground: Ground) -> None:
    """A gate in a broken wall, and what was left outside it."""
    pen, x = ground.pen, ground.peak
    broken_wall(ground, 4)
    width = min(ground.hill(x) * 0.44, ground.scene.stage.width * 0.36)
    opening = Bounds(x - width / 2, ground.level - width * 1.45, x + width / 2, ground.level)
    if width > 9 and pen.fits(opening.grown(width * 0.25)._replace(bottom=ground.level)):
        gate(pen, opening, width * 0.2, pen.random.choice(ARCHES))
        sketch(pen, "eyes", opening.at(0.55, 0.6), width * 0.07)
        for side in -1, 1:
            _hang(ground, "torch", opening.at(0.5 + side * 1.05, 0.7), width * 0.7)
    _floor(ground, (DIE, "skull", DIE, "rat", DIE, "candle", DIE, "urn"))


def catacomb(ground: Ground) -> None:
    """Rows of niches, each with its tenant."""
    pen, size = ground.pen, ground.size
    broken_wall(ground, 2.5)
    tenants = cycle(("skull", "skull", "stub", "skull", DIE, "urn", "skull"))
    columns = max(1, int(ground.scene.width / (size * 2.3)))
    for row in range(int(ground.level / (size * 2.1)) + 1):
        sill = ground.level - size * (0.25 + row * 2.1)
        for column in range(columns):
            x = ground.scene.width * (column + 0.5 + row % 2 / 2) / columns
            niche = Bounds(x - size * 0.68, sill - size * 1.35, x + size * 0.68, sill)
            if _is_on_wall(ground, niche.grown(size * 0.2)):
                archway(pen, niche, size * 0.28, "round")
                stamp_prop(pen, next(tenants), niche.at(0.5, 1), size * 0.85)
                stone(pen, box(niche.left - size * 0.3, sill, size * 1.96, size * 0.2), 0.1)
    _floor(ground, ("candle", DIE, "rat", "skull", "stub", DIE))


def armoury(ground: Ground) -> None:
    """Shields hang on crossed arms, over a row of stores."""
    size = ground.size
    broken_wall(ground, 5)
    columns = max(1, int(ground.scene.width / (size * 3)))
    for row in range(int(ground.level / (size * 3))):
        for column in range(columns):
            x = ground.scene.width * (column + 0.5) / columns
            foot = complex(x, ground.level - size * (1 + row * 3))
            if (row + column) % 2:
                _hang(ground, "torch", foot, size * 1.7)
            elif _is_on_wall(ground, Bounds.around([foot - size, foot + size * (1 - 2j)])):
                arms(ground.pen, foot, size)
    _floor(ground, ("barrel", DIE, "chest", DIE, "barrel", "axe", DIE, "urn"), 0.15)


def arms(pen: Pen, foot: complex, size: float) -> None:
    """A shield on crossed swords, about twice `size` each way."""
    for side in -1, 1:
        sketch(pen, "sword", foot - side * size * 0.8, size * 2.6, side * 0.65)
    sketch(pen, "shield", foot - size * 0.25j, size * 1.3)


def bridge(ground: Ground) -> None:
    """Adventurers cross a row of arches."""
    pen, scene, size = ground.pen, ground.scene, ground.size
    stage, course = scene.stage, size * 0.34
    figure = min(stage.height * 0.3, stage.width * 0.3, size * 1.8)
    deck = Bounds(stage.left, stage.top + figure * 1.45, stage.right, ground.front)
    wall(pen, deck._replace(top=deck.top + course), course, _shadow_under(deck))
    _arches(ground, deck._replace(top=deck.top + course * 2.2))
    slabs = max(1, round(deck.width / size))
    for slab in range(slabs):
        length = (deck.width - 2) / slabs
        stone(pen, box(deck.left + 1 + slab * length, deck.top, length, course * 1.1), 0.1)
    party = pen.random.sample(ADVENTURERS, max(1, min(5, int(deck.width / figure / 1.3))))
    for place, name in enumerate(party):
        x = deck.centre.real + (place - (len(party) - 1) / 2) * figure * 0.95
        with pen.canvas.moved(complex(x, deck.top), figure):
            pen.canvas.fill(adventurer(name), pen.ink)
    _floor(ground, (DIE, "skull", DIE, "inkcap"), 0.9, start=0.9)


def _shadow_under(deck: Bounds) -> Callable[[complex], float]:
    def dark(point: complex) -> float:
        is_inside = deck.left <= point.real <= deck.right and point.imag >= deck.top
        return 0.3 + 0.5 * (point.imag - deck.top) / deck.height if is_inside else -1

    return dark


def _arches(ground: Ground, face: Bounds) -> None:
    pen = ground.pen
    count = max(1, round(face.width / min(max(face.height, 9) * 1.7, ground.size * 4.5)))
    bay = face.width / count
    width = min(bay * 0.68, face.height * 1.6)
    for index in range(count if width > 5 else 0):
        x = face.left + bay * (index + 0.5)
        opening = Bounds(x - width / 2, face.top + width * 0.06, x + width / 2, face.bottom)
        archway(pen, opening, width * 0.13, "round")
        if index % 2 == count // 2 % 2:
            sketch(pen, "eyes", opening.at(0.5, 0.45), width * 0.06)


def _is_on_wall(ground: Ground, area: Bounds) -> bool:
    height = min(ground.hill(area.left), ground.hill(area.right))
    return ground.level - area.top < height and ground.pen.fits(area)


def _hang(ground: Ground, name: str, foot: complex, height: float) -> None:
    if _is_on_wall(ground, Bounds.around([foot - height * 0.2, foot + height * (0.2 - 1j)])):
        draw_prop(ground.pen, name, foot, height)


def _floor(ground: Ground, props: tuple[str, ...], gap: float = 0.6, start: float = 0.45) -> None:
    """Pebbles and cracks, and a row of props."""
    pen, size = ground.pen, ground.size
    for x in ground.across(size * 0.8):
        at = complex(x, pen.random.uniform(ground.floor(start).top, ground.front))
        if ground.scene.is_free(at, 2.5) and ground.scene.is_free(at + size, 1):
            pen.flick([(at, at + size * pen.random.uniform(0.4, 1))], 0.3)
            pen.rubble(at, 1, 2, size * 0.09)
    line_up(pen, props, ground.floor(start), size, gap)
