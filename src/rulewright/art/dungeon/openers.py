"""The head of a chapter: a dark place for its number, and a floor that runs under its title.

Lengths are in hundredths of the picture's width, from its lower left corner, as in dungeon.css.
A picture too shallow for the doorway, such as the web's, has a smaller unit.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.art.chance import noise
from rulewright.art.dungeon.maps import dungeon_map
from rulewright.art.dungeon.masonry import gate, stone, wall
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import DIE, line_up, sketch, stand
from rulewright.art.dungeon.rock import places_in, rock
from rulewright.art.dungeon.wilds import cave_mouth, tentacle
from rulewright.art.geometry import Bounds, box, placed, ring, sides_of
from rulewright.art.scene import Scene

DOORWAY = Bounds(12, -31, 30, -7)
"""The number stands in the lower part of this."""
TITLE_LEFT = 43
FLOOR = Bounds(29, -2.5, 96, -1.5)


def opener(scene: Scene) -> None:
    unit = min(scene.width / 100, scene.height / 41)

    def on_page(area: Bounds) -> Bounds:
        return Bounds.around(placed(area.corners, scene.height * 1j, unit))

    pen = Pen(scene)
    props = scene.in_turn((_gate, _cave, _banner, _pit, _crypt, _lair))(pen, on_page(DOORWAY), unit)
    floor = on_page(FLOOR)._replace(right=scene.width * 0.96)
    line_up(pen, props, floor, unit * 8.6, 0.42, tallest=1)


def _edge(point: complex, door: Bounds, unit: float) -> float:
    """How far a point is inside the scenery, which leans away from the title."""
    above = (door.bottom - point.imag) / unit
    reach = TITLE_LEFT - 3.5 - min(above * 0.2, 11) if above > 3.5 else TITLE_LEFT + 6
    return reach - point.real / unit


def _wall(pen: Pen, door: Bounds, unit: float) -> None:
    area = Bounds(0, 0, (TITLE_LEFT + 8) * unit, door.bottom)
    wall(pen, area, unit * 3.2, lambda point: min(0.85, _edge(point, door, unit) / 24))


def _rock(pen: Pen, door: Bounds, unit: float) -> None:
    ragged = noise(pen.random, unit * 14, 3)
    places = places_in(pen, Bounds(0, 0, (TITLE_LEFT + 8) * unit, door.bottom - unit))
    rock(pen, (p for p in places if _edge(p, door, unit) > 1.5 + 2.5 * ragged(p)))


def _gate(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    _wall(pen, door, unit)
    gate(pen, door, unit * 3.8, "round")
    stand(pen, DIE, door.at(0, 1.22), unit * 8)
    return (DIE,)


def _crypt(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    _wall(pen, door, unit)
    gate(pen, door._replace(top=door.top + unit), unit * 3.4, "pointed")
    stand(pen, "candle", door.at(-0.2, 1.15), unit * 13)
    stand(pen, "stub", door.at(0.02, 1.2), unit * 7)
    return "skull", DIE, "stub", DIE, "rat", DIE


def _cave(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    _rock(pen, door, unit)
    cave_mouth(pen, door.grown(unit)._replace(bottom=door.bottom), unit * 3.2)
    stand(pen, "toadstool", door.at(-0.2, 1.2), unit * 12)
    return "inkcap", DIE, "toadstool", DIE, DIE


def _banner(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    _wall(pen, door, unit)
    hem = [door.at(*p) for p in ((1, 0.97), (0.75, 0.92), (0.5, 1.06), (0.25, 0.92), (0, 0.97))]
    cloth = pen.wobble([door.at(0, 0), door.at(1, 0), *hem], 0.15)
    pen.canvas.stroke(cloth, pen.ink, unit * 1.5)
    pen.canvas.stroke(cloth, pen.paper, unit * 1.1)
    pen.flood(cloth)
    stone(pen, box(door.left - unit * 2.5, door.top - unit, door.width + unit * 5, unit * 1.5), 0.1)
    sketch(pen, "crown", door.at(0.5, 0.25), unit * 4)
    for side in -0.27, 1.27:
        sketch(pen, "torch", door.at(side, 0.75), unit * 15)
    stand(pen, "shield", door.at(-0.05, 1.22), unit * 10, -0.15)
    return DIE, "goblet", DIE, "chest", DIE


def _pit(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    def is_allowed(area: Bounds) -> bool:
        return area.right < (TITLE_LEFT - 6) * unit and area.bottom < door.bottom + unit * 2

    dungeon_map(pen, door.at(0.5, 0.58), unit * 2.4, ("pit", 9, 9), is_allowed)
    return DIE, DIE, "flask", DIE, "hourglass"


def _lair(pen: Pen, door: Bounds, unit: float) -> Sequence[str]:
    """A round drain, with something coming out of it."""
    _wall(pen, door, unit)
    centre, radius = door.at(0.5, 0.55), unit * 10.5
    pen.flood(ring(centre, radius, 32))
    for a, b in sides_of(ring(0, 1, 16, 0.2)):
        outer = radius + unit * pen.random.uniform(2.8, 3.8)
        stone(pen, placed([a * radius, a * outer, b * outer, b * radius], centre), 0.12)
    for x, height, side in (-0.22, 25, -1), (1.22, 19, -1):
        foot = door.at(x, 1.14)
        pen.flood(pen.wobble(ring(foot, unit * 4.5, 14, squash=0.25)))
        tentacle(pen, foot, unit * height, side, Bounds.around(ring(centre, unit * 7.5)))
    return DIE, "bottle", DIE, "skull", DIE
