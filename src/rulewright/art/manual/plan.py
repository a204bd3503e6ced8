"""A dungeon's floor plan on squared paper. It has no numbers, so nobody takes it for a real key."""

from __future__ import annotations

from itertools import product
from random import Random

from rulewright.art.geometry import Bounds, box, ring
from rulewright.art.manual.inks import Inks, inks_of
from rulewright.art.outline import Outline, disc, joined, lines, polygon
from rulewright.art.scene import Scene

SMALLEST_SQUARE, LARGEST_SQUARE = 1.7, 4.6
ROOM_SIDES = (3, 3, 5, 5, 7)
"""Odd, so that a passage meets a wall in its middle square."""
_TREADS = [(n * 0.33 - 1, 0.9 - n * 0.11) for n in range(7)]
"""A stair narrows as it goes down."""


def draw_plan(scene: Scene, area: Bounds) -> None:
    canvas, inks = scene.canvas, inks_of(scene)
    square = max(SMALLEST_SQUARE, min(min(area.width, area.height) / 21, LARGEST_SQUARE))
    columns, rows = int(area.width / square), int(area.height / square)
    rooms = _rooms(scene.random, columns, rows)
    passages = [part for n in range(1, len(rooms)) for part in _passage(rooms[n], rooms[:n])]
    floor = joined([*map(_floor, rooms), *(polygon(part.corners) for part in passages)])
    with canvas.moved(area.centre - complex(columns, rows) * square / 2, square):
        with canvas.moved(0.3 + 0.4j):
            canvas.stroke(floor, inks.deep, 0.7, join="miter")
        canvas.stroke(floor, inks.line, 0.3 if scene.saves_ink else 0.6, join="miter")
        canvas.fill(floor, inks.light)
        with canvas.clipped(floor):
            uprights = [(x, complex(x, rows)) for x in range(columns)]
            levels = [(y * 1j, complex(columns, y)) for y in range(rows)]
            canvas.stroke(lines([*uprights, *levels]), inks.pale, 0.07)
        for number, room in enumerate(rooms):
            _furnish(scene, inks, room, number)


def _rooms(random: Random, columns: int, rows: int) -> list[Bounds]:
    """From left to right."""
    rooms: list[Bounds] = []
    for _ in range(columns * rows):
        wide, deep = random.choice(ROOM_SIDES), random.choice(ROOM_SIDES)
        if wide > columns or deep > rows:
            continue
        x, y = random.randint(0, columns - wide), random.randint(0, rows - deep)
        room = Bounds(x, y, x + wide, y + deep)
        if not any(map(room.grown(1.5).meets, rooms)):
            rooms.append(room)
    return sorted(rooms)


def _passage(room: Bounds, others: list[Bounds]) -> list[Bounds]:
    """Two straight lengths, to the nearest of the others."""
    end = min((other.centre for other in others), key=lambda at: abs(at - room.centre))
    bend = complex(end.real, room.centre.imag)
    return [Bounds.around([at, bend]).grown(0.5) for at in (room.centre, end)]


def _floor(room: Bounds) -> Outline:
    if room.width == room.height > 3:
        return disc(room.centre, room.width / 2)
    return polygon(room.corners)


def _furnish(scene: Scene, inks: Inks, room: Bounds, number: int) -> None:
    canvas, at = scene.canvas, room.centre
    if room.width == room.height > 3:
        canvas.stroke(disc(at, room.width / 2 - 1.2), inks.line, 0.12, fill=inks.bright)
        star = ring(at, room.width / 2 - 1.3, 5)
        canvas.fill(star[::2] + star[1::2], inks.light)
    elif min(room.width, room.height) > 3:
        inner = room.grown(-1)
        canvas.fill(inner.grown(-0.8).corners, inks.bright)
        canvas.fill(joined(disc(corner, 0.33) for corner in inner.corners), inks.line)
    elif number % 3 == 0:
        treads = ((at + complex(x, -y), at + complex(x, y)) for x, y in _TREADS)
        canvas.stroke(lines(treads), inks.line, 0.14, cap="butt")
    elif number % 3 == 1:
        canvas.stroke(
            box(at.real - 0.6, at.imag - 0.6, 1.2, 1.2), inks.line, 0.12, fill=inks.bright
        )
        canvas.stroke(lines((at - p, at + p) for p in (0.6 + 0.6j, 0.6 - 0.6j)), inks.line, 0.12)
    else:
        corners = product((-0.8, 0.8), repeat=2)
        canvas.fill(joined(disc(at + complex(*p), 0.26) for p in corners), inks.line)
