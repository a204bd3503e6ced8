"""Pictures that fill a face, round a dark place for its lettering.

An em is the cover's own, as in dungeon.css.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rulewright.art.chance import jitter
from rulewright.art.dungeon.floor_plan import centred
from rulewright.art.dungeon.hoards import BONES
from rulewright.art.dungeon.maps import dungeon_map
from rulewright.art.dungeon.masonry import ARCHES, archway, gate, steps, wall
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import DIE, die, line_up, sketch, stamp_prop, stand, usual_height
from rulewright.art.dungeon.ruins import arms
from rulewright.art.dungeon.wilds import cave_mouth, crag, tentacle
from rulewright.art.geometry import Bounds, ring
from rulewright.art.scene import EMS_ACROSS, Scene
from rulewright.art.silhouettes import ADVENTURERS, adventurer

View = Callable[[Pen, Bounds, float], None]
"""Draws round a doorway, given the em."""
TITLE_CENTRE = 0.44
"""As a share of the height."""
_TREASURE = (DIE,) * 7 + ("skull", "goblet", "crown", "shield", "flask")


def cover(scene: Scene) -> None:
    em = _em(scene)
    centre = scene.stage.at(0.5, TITLE_CENTRE)
    doorway = Bounds.around([centre + em * (-12 - 13.4j), centre + em * (12 + 12.6j)])
    views: list[View] = [partial(_gateway, shape=shape) for shape in ARCHES]
    scene.in_turn([*views, _cavern, _chasm, _depths], "view")(Pen(scene), doorway, em)


def _em(scene: Scene) -> float:
    """A picture that saves ink has a margin round it, and so is fewer em across."""
    return _shorter_side(scene) / (28.5 if scene.saves_ink else EMS_ACROSS)


def _shorter_side(scene: Scene) -> float:
    """A sliver counts as wider than it is, or it would take thousands of stones."""
    return max(min(scene.stage.width, scene.stage.height), max(scene.width, scene.height) / 5)


def _dark_wall(pen: Pen, foot: float, course: float) -> None:
    area = pen.scene.bounds._replace(bottom=foot)
    wall(pen, area, course, lambda point: max(0.3, 1.2 - 0.8 * point.imag / foot))


def _gateway(pen: Pen, doorway: Bounds, em: float, shape: str) -> None:
    """Dice tumble down the steps of a gate."""
    _dark_wall(pen, doorway.bottom, em * 1.8)
    gate(pen, doorway, em * 2.5, shape)
    if doorway.top > em * 13:
        arms(
            pen, complex(doorway.centre.real, doorway.top - em * 6.5), (doorway.top - em * 8) / 2.4
        )
    stair = pen.scene.bounds._replace(top=doorway.bottom)
    steps(pen, stair, em * 0.75)
    for side in 0, 1:
        for inset, height in (0.02, 5.5), (0.08, 3.4):
            foot = doorway.at(abs(side - inset), 1.02)
            sketch(pen, "candle", foot, em * height * pen.random.uniform(0.8, 1.1), flip=bool(side))
    _throw(pen, stair._replace(bottom=pen.scene.stage.bottom), em)


def _throw(pen: Pen, floor: Bounds, em: float) -> None:
    """Four dice, which grow as they near the reader."""
    radius, way = min(em * 4.5, max(floor.height * 0.36, em)), pen.random.choice((-1, 1))
    places = (-3.8, 0.2, 0.55), (9.3, 0.4, 0.78), (-9.8, 0.52, 0.88), (0.4, 0.6, 1)
    for index, (aside, down, share) in zip((3, 2, 1, 0), places, strict=True):
        at = floor.at(0.5, down) + way * aside * em + jitter(pen.random, em * 0.4)
        pen.shadow(at + radius * share * 0.75j, radius * share * 1.8)
        die(pen, index, at, radius * share)


def _pile(pen: Pen, names: tuple[str, ...], top: float, size: float) -> None:
    """Props from side to side, heaped from the foot of the picture up to `top`."""
    scene, uniform, y = pen.scene, pen.random.uniform, top + size
    pen.flood(scene.bounds.grown(1)._replace(top=top + size * 0.5).corners)
    while y < scene.height + size * 0.7:
        x = uniform(-0.5, 0) * size
        while x < scene.width + size / 2:
            name = pen.random.choice(names)
            height = size * min(usual_height(name), 1.1) * uniform(0.85, 1.1)
            stamp_prop(
                pen, name, complex(x, y + uniform(0, 0.25) * size), height, uniform(-0.3, 0.3)
            )
            x += size * uniform(0.9, 1.2)
        y, size = y + size * 0.68, size * 1.1


def _cavern(pen: Pen, doorway: Bounds, em: float) -> None:
    """A hoard spills from the mouth of a cave."""
    scene = pen.scene
    crag(pen, scene.bounds.grown(1), em * 2, doorway._replace(bottom=scene.height + em * 3))
    cave_mouth(pen, doorway._replace(bottom=doorway.bottom + em * 2), em * 2.3)
    for x, name, tilt in (0.0, "sword", -0.12), (1.0, "axe", 0.12):
        sketch(pen, name, doorway.at(x, 1.1), em * 11, tilt)
    _pile(pen, _TREASURE, doorway.bottom, em * 3.3)
    floor = scene.stage._replace(top=doorway.bottom)
    die(pen, 0, floor.at(0.5, 0.58), min(em * 4.6, max(floor.height * 0.4, em)))


def _chasm(pen: Pen, doorway: Bounds, em: float) -> None:
    """Dice lie on the map of a dungeon."""
    dungeon_map(pen, doorway.at(0.5, 0.55), em * 1.04, ("pit", 25, 25))
    floor = pen.scene.stage._replace(top=doorway.bottom)
    radius = min(em * 4.4, max(floor.height * 0.36, em))
    for index, at, share in (1, floor.at(0.52, 0.68), 0.72), (0, floor.at(0.78, 0.48), 1):
        pen.flood(pen.wobble(ring(at + radius * (0.1 + 0.14j), radius * share * 1.02), 0.3))
        die(pen, index, at, radius * share)


def _depths(pen: Pen, doorway: Bounds, em: float) -> None:
    """Tentacles rise in the dark, from a heap of dice and bones."""
    scene, foot = pen.scene, doorway.bottom + em * 3
    pen.flood(scene.bounds.grown(1).corners)
    for step in range(int(scene.width / em / 1.7) + 2):
        length = pen.random.uniform(0.4, 1) * max(min(doorway.top, em * 12), em)
        sketch(pen, "stalagmite", complex(step * em * 1.7, -em / 2), length, 3.14, flip=True)
    sketch(pen, "eyes", doorway.at(0.5, 0.12), em * 2.2)
    title = Bounds.around([doorway.at(0.08, 0.15), doorway.at(0.92, 0.86)])
    for side in -1, 1:
        for aside, height, curl in (14.5, 31, -side), (13, 20, side), (12, 10.5, side):
            at = complex(doorway.centre.real + side * aside * em, foot)
            tentacle(pen, at, em * height * pen.random.uniform(0.92, 1.05), curl, title)
    _pile(pen, BONES, doorway.bottom, em * 3.6)


def back(scene: Scene) -> None:
    """A wide doorway for the blurb, with a heap on its sill."""
    pen, em, stage = Pen(scene), _em(scene), scene.stage
    margin = em * (1.6 if scene.saves_ink else 3)
    opening = stage.grown(-margin)._replace(bottom=stage.bottom - margin)
    _dark_wall(pen, scene.height + em, em * 1.8)
    archway(pen, opening, em * 1.5, "shouldered")
    _pile(pen, BONES, opening.bottom - em * 2.2, em * 3)


def card_back(scene: Scene) -> None:
    pen, stage = Pen(scene), scene.stage
    unit = _shorter_side(scene) / 20
    opening = centred(stage.centre, stage.width - unit * 5.6, max(stage.height - unit * 9, unit))
    _dark_wall(pen, opening.bottom, unit * 1.6)
    gate(pen, opening, unit * 1.6, "round")
    steps(pen, scene.bounds._replace(top=opening.bottom), unit * 0.7)
    for index, x in enumerate((0.3, 0.72)):
        die(pen, index, opening.at(x, 1) + unit * 1.4j, unit * (2.2 - index * 0.4))


def panorama(scene: Scene) -> None:
    """A hall of gates. Adventurers stand in one, and eyes watch from the rest."""
    pen, em = Pen(scene), max(scene.height, scene.width / 12) / 40
    count, sill = max(1, round(scene.width / em / 30)), scene.height - em * 9
    _dark_wall(pen, sill, em * 1.9)
    bay = scene.width / count
    width = min(bay * 0.5, em * 16)
    for index in range(count):
        x = bay * (index + 0.5)
        opening = Bounds(x - width / 2, sill - em * 22, x + width / 2, sill)
        gate(pen, opening, em * 2.1, scene.in_turn(ARCHES) if index % 2 else "round")
        (_party if index == count // 2 else _watchers)(pen, opening)
    for index in range(count + 1):
        sketch(pen, "torch", complex(bay * index, sill - em * 9), em * 11)
    steps(pen, scene.bounds._replace(top=sill), em * 0.85)
    for index in range(count + 1):
        name = ("chest", "barrel", "mimic", "urn")[(index + scene.variant) % 4]
        stand(pen, name, complex(bay * index, sill + em * 2), em * 7.5)
    floor = Bounds(em, sill + em * 5, scene.width, sill + em * 7.5)
    line_up(pen, (DIE, DIE, "skull", DIE, "rat", DIE, "stub"), floor, em * 5.5, 0.7)


def _party(pen: Pen, opening: Bounds) -> None:
    for x, name in zip((0.24, 0.5, 0.76), pen.random.sample(ADVENTURERS, 3), strict=True):
        with pen.canvas.moved(opening.at(x, 0.99), opening.width * 0.46):
            pen.canvas.fill(adventurer(name), pen.scene.palette.on_solid)


def _watchers(pen: Pen, opening: Bounds) -> None:
    for x, y, size in (0.32, 0.5, 0.06), (0.7, 0.66, 0.04), (0.4, 0.82, 0.03):
        at = opening.at(x, y) + jitter(pen.random, opening.width * 0.05)
        sketch(pen, "eyes", at, opening.width * size)
