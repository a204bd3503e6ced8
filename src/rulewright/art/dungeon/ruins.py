"""Subjects for holes that are built of stone."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle, pairwise

from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.masonry import ARCHES, archway, gate, stone, wall
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import DIE, draw_prop, line_up, sketch, stamp_prop
from rulewright.art.dungeon.wilds import moon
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
        # Counted from the peak, so that a narrow wall has a niche where it is tallest.
        for column in range(-columns, columns + 1):
            x = ground.peak + ground.scene.width * (column + row % 2 / 2) / columns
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
    figure = min(stage.height * 0.3, stage.width * 0.3, size * 1.3)
    deck = Bounds(stage.left, stage.top + figure * 1.45, stage.right, ground.front)
    moon(pen, deck.at(0.5, 0) - figure * 0.35j, figure * 1.02)
    _party(pen, deck, figure)
    wall(pen, deck._replace(top=deck.top + course), course, _shadow_under(deck))
    _arches(ground, deck._replace(top=deck.top + course * 2.2))
    slabs = max(1, round(deck.width / size))
    for slab in range(slabs):
        length = (deck.width - 2) / slabs
        stone(pen, box(deck.left + 1 + slab * length, deck.top, length, course * 1.1), 0.1)
    # Props would choke low arches.
    if deck.height > size * 3:
        _floor(ground, (DIE, "skull", DIE, "inkcap"), 0.9, start=0.9)


def _party(pen: Pen, deck: Bounds, figure: float) -> None:
    party = pen.random.sample(ADVENTURERS, max(1, min(5, int(deck.width / figure / 1.3))))
    for place, name in enumerate(party):
        x = deck.centre.real + (place - (len(party) - 1) / 2) * figure * 0.95
        with pen.canvas.moved(complex(x, deck.top), figure):
            pen.canvas.fill(adventurer(name), pen.ink)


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


def colonnade(ground: Ground) -> None:
    """What is left of a temple: two columns under a lintel, and the stumps of the others."""
    pen, scene, stage = ground.pen, ground.scene, ground.scene.stage
    room = ground.level - stage.top - 1
    width = max(min(room / 5.5, stage.width / 7), ground.size * 0.5)
    bay, height = width * 2.5, min(room - width * 0.7, width * 7)
    centre = max(stage.left + bay, min(ground.peak, stage.right - bay))
    moon(pen, complex(centre + bay * 0.3, ground.level - height * 0.62), height * 0.36)
    wall(pen, scene.bounds._replace(bottom=ground.level), ground.size * 0.38, _low_wall(ground))
    bays, foot = int(scene.width / bay) + 1, ground.level + ground.size * 0.12
    for offset in (step + 0.5 for step in range(-bays, bays)):
        x, is_whole = centre + offset * bay, abs(offset) < 1
        most = min(height, ground.headroom(x - width), ground.headroom(x + width))
        tall = height if is_whole else most * pen.random.uniform(0.35, 0.85)
        if tall > width and -width < x < scene.width + width:
            _column(pen, Bounds(x - width / 2, ground.level - tall, x + width / 2, foot), is_whole)
    if height > width:
        stone(pen, box(centre - bay * 0.9, ground.level - height, bay * 1.8, -width * 0.6), 0.15)
    _floor(ground, ("urn", DIE, "rat", DIE, "skull", "goblet", DIE))


def _low_wall(ground: Ground) -> Callable[[complex], float]:
    def dark(point: complex) -> float:
        below_top = ground.hill(point.real) * 0.3 - (ground.level - point.imag)
        return min(0.85, below_top / ground.size)

    return dark


def _column(pen: Pen, shaft: Bounds, is_whole: bool) -> None:
    """Fluted drums on a plinth. The top one bears a capital, or is broken off."""
    width, uniform = shaft.width, pen.random.uniform
    count = max(1, round(shaft.height / width / 1.1))
    joints = [shaft.bottom - shaft.height * index / count for index in range(count + 1)]
    for bottom, top in pairwise(joints):
        drum = Bounds(shaft.left, top, shaft.right, bottom)
        is_broken = top == joints[-1] and not is_whole
        rim = [drum.at(x / 5, uniform(0, 0.45) * is_broken) for x in range(6)]
        outline = pen.wobble([*rim, drum.at(1, 1), drum.at(0, 1)])
        pen.solid(outline, 0.25 + width * 0.015)
        pen.shade(outline, 0.22, -2.7)
        flutes = ((complex(p.real, bottom - 0.4), p + 0.6j) for p in rim[1:-1])
        pen.flick(flutes, 0.2 + width * 0.02)
    slab = width * 0.22
    ends = [(shaft.bottom, -slab), (shaft.top, slab)] if is_whole else [(shaft.bottom, -slab)]
    for y, rise in ends:
        stone(pen, box(shaft.left - slab * 0.5, y + rise, width + slab, rise), 0.15)
        stone(pen, box(shaft.left - slab * 1.2, y, width + slab * 2.4, rise), 0.15)


def _is_on_wall(ground: Ground, area: Bounds) -> bool:
    """Whether a thing there has stone behind it, and is not cut by the side of the page."""
    scene, height = ground.scene, min(ground.hill(area.left), ground.hill(area.right))
    is_whole = area.left >= scene.bleed and area.right <= scene.width - scene.bleed
    return is_whole and ground.level - area.top < height and ground.pen.fits(area)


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
    first = pen.random.randrange(len(props))
    line_up(pen, props[first:] + props[:first], ground.floor(start), size, gap)
