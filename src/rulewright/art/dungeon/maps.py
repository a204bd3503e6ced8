"""A dungeon seen from above."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product

from rulewright.art.chance import jitter, wobbled
from rulewright.art.dungeon.floor_plan import CHAMBERS, Space, centred, grow_plan
from rulewright.art.dungeon.pen import Pen
from rulewright.art.dungeon.props import sketch
from rulewright.art.dungeon.rock import rock
from rulewright.art.geometry import Bounds, Polygon, box, middle, placed, ring, sides_of, softened
from rulewright.art.outline import joined, polygon

_COFFIN = [-0.16 - 0.55j, 0.16 - 0.55j, 0.3 - 0.25j, 0.17 + 0.6j, -0.17 + 0.6j, -0.3 - 0.25j]
_ROCK_DEPTH = 4.6
"""How far the hatching reaches from a wall."""


def dungeon_map(
    pen: Pen,
    centre: complex,
    square: float,
    first: tuple[str, int, int],
    is_allowed: Callable[[Bounds], bool] = lambda _: True,
) -> None:
    """It grows from a `first` chamber of that kind and size. A `pit` is dark, to hold a title."""

    def on_page(area: Bounds) -> Bounds:
        return Bounds.around(placed(area.corners, centre, square))

    def fits(area: Bounds) -> bool:
        own = on_page(area)
        is_seen = pen.scene.bounds.distance(own.centre) < min(own.width, own.height) / 3
        return is_seen and is_allowed(own) and pen.fits(own.grown(_ROCK_DEPTH * pen.breadth))

    kind, width, height = first
    plan = grow_plan(pen.random, Space(centred(0, width, height), kind, height > width), fits)
    spaces = [space._replace(bounds=on_page(space.bounds)) for space in plan]
    floors = [pen.wobble(_floor(pen, space, square)) for space in spaces]
    _dig(pen, floors)
    with pen.canvas.clipped(joined(map(polygon, floors))):
        _pave(pen, floors, centre + complex(square, square) / 2, square)
    for space, floor in zip(spaces, floors, strict=True):
        _furnish(pen, space, floor, square)


def _floor(pen: Pen, space: Space, square: float) -> Polygon:
    area = space.bounds
    match space.kind:
        case "cave":
            blob = ring(area.centre, area.width * 0.53, 11, squash=area.height / area.width)
            rough = wobbled(pen.random, blob, square * 0.3, area.width)
            return softened(wobbled(pen.random, rough, square * 0.2, square), 0.2, 1)
        case "well":
            return ring(area.centre, area.width / 2, 32)
        case "shrine":
            return ring(area.centre, area.width * 0.541, 8, math.tau / 16)
        case "pit":
            return softened(area.corners, 0.13, 1)
        case kind if kind in CHAMBERS:
            return area.corners
    # A passage runs into its chambers, to open their walls.
    extra = 1.4 * square * (1j if space.is_upright else 1)
    return centred(area.centre, area.width + extra.real, area.height + extra.imag).corners


def _dig(pen: Pen, floors: Sequence[Polygon]) -> None:
    depth = _ROCK_DEPTH * pen.breadth
    rims = [(p, (p - middle(f)) / abs(p - middle(f))) for f in floors for p in f]
    reaches = (0.1, 0.35, 0.6, 0.85)
    rock(
        pen, (p + (out * r + jitter(pen.random, 0.15)) * depth for p, out in rims for r in reaches)
    )
    for point, out in rims[::13]:
        if pen.scene.is_free(point + out * depth * 0.6, 3):
            pen.rubble(point + out * depth * 0.6, 1.5, 1, 1.2 * pen.breadth)
    pen.canvas.stroke(joined(map(polygon, floors)), pen.ink, 1.7 * pen.breadth)


def _pave(pen: Pen, floors: Sequence[Polygon], corner: complex, square: float) -> None:
    """The shadow of the walls, the squares, and the dirt."""
    scene, uniform = pen.scene, pen.random.uniform
    for colour, shift in (scene.palette.shades[3], 0), (pen.paper, (1 + 1.1j) * square / 4):
        pen.canvas.fill(joined(polygon(placed(floor, shift)) for floor in floors), colour)
    origin = complex(corner.real % square, corner.imag % square)
    grid = product(
        range(-1, int(scene.width / square) + 1), range(-1, int(scene.height / square) + 1)
    )
    areas = [Bounds.around(floor).grown(square / 2) for floor in floors]
    points = [origin + complex(i, j) * square for i, j in grid]
    paved = [
        p
        for p in points
        if any(a.left < p.real < a.right and a.top < p.imag < a.bottom for a in areas)
    ]
    sides = (
        (p + way * 0.1, p + way * uniform(0.7, 1)) for p in paved for way in (square, square * 1j)
    )
    pen.flick(sides, 0.16 * pen.breadth)
    rim = [point for floor in floors for point in floor]
    specks = (point + jitter(pen.random, square * 0.6) for point in rim)
    pen.flick(((p, p + 0.3) for p in specks), 0.3)
    for point in rim[::31]:
        pen.rubble(point, square * 0.5, 5, square * 0.26)


def _furnish(pen: Pen, space: Space, floor: Polygon, square: float) -> None:
    area = space.bounds
    long, wide = sorted((round(area.width / square), round(area.height / square)), reverse=True)
    turn = square * (1j if space.is_upright else 1)
    for thing in _furniture(pen, space.kind, long, wide):
        pen.solid(placed(thing, area.centre, turn), 0.22 * pen.breadth)
    match space.kind:
        case "well":
            pen.flood(pen.wobble(ring(area.centre, area.width * 0.15)))
        case "shrine":
            sketch(pen, "skull", area.at(0.5, 0.61), area.width * 0.22)
        case "cave":
            _pool(pen, softened(floor[:: len(floor) // 9 + 1]), area.centre)
        case "pit":
            _pit(pen, area.grown(-square), square)


def _furniture(pen: Pen, kind: str, long: int, wide: int) -> list[list[complex]]:
    """In squares from the middle of a space that runs across the page."""
    bays = [complex(i - long / 2, s * (wide / 2 - 0.95)) for i in range(1, long) for s in (-1, 1)]
    some = [(p, 1 + jitter(pen.random, 0.09)) for p in bays if pen.random.random() < 0.75]
    match kind:
        case "door":
            return [box(-0.08, -0.55, 0.16, 1.1), box(-0.17, -0.34, 0.34, 0.68)]
        case "stairs":
            widths = [1 - i / long / 5.5 for i in range(long * 3)]
            return [box(i / 3 - long / 2, -w / 2, 0.04, w) for i, w in enumerate(widths)]
        case "hall":
            pillars = [p for p in bays if abs(p.real) % 2 > 0.9]
            return [part for p in pillars for part in (ring(p, 0.5, 4, math.pi / 4), ring(p, 0.26))]
        case "tombs":
            return [placed(_COFFIN, p, skew * scale) for p, skew in some for scale in (1, 0.55)]
        case "store":
            goods = [(p, skew**4, pen.random.choice((4, 14))) for p, skew in some]
            return [
                placed(ring(0, r, n, 0.8), p, skew) for p, skew, n in goods for r in (0.4, 0.26)
            ]
        case "well":
            return [placed(box(0.14, -0.043, 0.1, 0.086), 0, p) for p in ring(0, long, 14)]
        case "shrine":
            return [ring(0, long * radius, 8, math.tau / 16) for radius in (0.28, 0.22, 0.16)]
    return []


def _pool(pen: Pen, shore: Polygon, centre: complex) -> None:
    offsets = placed(shore, -centre)
    pen.canvas.stroke(placed(offsets, centre, 0.62), pen.ink, 0.2, fill=pen.paper)
    pen.flood(placed(offsets, centre, 0.52))
    ripples = [centre + p * pen.random.uniform(0.05, 0.33) for p in offsets[::3]]
    pen.glint((p - 1, p + pen.random.uniform(0.3, 1.6)) for p in ripples)


def _pit(pen: Pen, area: Bounds, square: float) -> None:
    """A chasm with a kerb of stones."""
    edge = softened(area.corners, 0.11, 1)
    pen.flood(edge)
    kerb = wobbled(pen.random, edge, square * 0.04, square)
    for a, b in sides_of(kerb):
        depth = (b - a) / abs(b - a) * -1j * square * pen.random.uniform(0.4, 0.55)
        pen.solid(softened([a, b, b + depth, a + depth], 0.1), 0.3 * pen.breadth)
