"""Printer's ornaments, which tome.css sets behind headings, boxes, initials and folios."""

from __future__ import annotations

from rulewright.art.geometry import Bounds, placed, ring
from rulewright.art.outline import disc, joined, line, lines
from rulewright.art.scene import Scene
from rulewright.art.tome.pigments import along, enamel, gold
from rulewright.art.tome.scrollwork import (
    corner_clasp,
    corner_vine,
    corners_of,
    star,
    tapered,
    wing,
)

_WING_HEIGHT, _WING_LENGTH = 17, 63
_KITE = [-1j, 0.92 - 0.2j, 0.92 + 0.26j, 1j, -0.92 + 0.26j, -0.92 - 0.2j]
_HEXAGON = ring(0, 1, 6, turn=0.5236)
_SQUARE = Bounds(-0.8, -0.8, 0.8, 0.8).corners
_PROFILES = {
    4: [-1j, 1.05 + 0.85j, -1.05 + 0.85j],
    6: _SQUARE,
    8: ring(0, 1, 4),
    10: _KITE,
    12: ring(0, 1, 10, turn=0.3142),
    20: _HEXAGON,
}
"""The flat shape of each die, within about 1 of the origin."""


def divider(scene: Scene) -> None:
    """A jewel between two vines."""
    scale = min(scene.height / _WING_HEIGHT, scene.width / _WING_LENGTH / 2)
    wings(scene, scene.bounds, scale)
    jewel(scene, scene.bounds.centre, 8 * scale)


def wings(scene: Scene, area: Bounds, scale: float, gap: float = 0) -> None:
    """Vines that start `gap` further from the middle than usual, and trail off in hairlines."""
    end = max(58, (area.width / 2 - gap) / scale)
    hairline = tapered([57, end], lambda share: 0.5 - 0.42 * share)
    for side in -1, 1:
        with scene.canvas.moved(area.centre + side * gap, scale, flip=side < 0):
            scene.canvas.fill(joined([wing(), hairline]), scene.palette.second)


def jewel(scene: Scene, at: complex, radius: float) -> None:
    """The book's main die, small and flat."""
    shape = _PROFILES[scene.dice[0]]
    table = placed(shape, at, radius * 0.5)
    rim = placed(shape, at, radius * 0.95)
    scene.canvas.fill(rim, enamel(scene.palette)[1])
    facets = lines([[*table, table[0]], *zip(table, rim, strict=True)])
    scene.canvas.stroke(facets, gold(scene.palette)[2], radius / 16)


def underline(scene: Scene) -> None:
    """A rule that thins, and ends in a star."""
    half, end = scene.height / 2, scene.bounds.at(1, 0.5)
    rule = tapered([half * 1j, end - 4.2 * half], lambda share: half * (0.17 - 0.11 * share))
    marks = disc(end - 3.2 * half, half / 4), star(end - half, half, waist=0.36)
    scene.canvas.fill(joined([rule, *marks]), scene.palette.second)


def flourish(scene: Scene) -> None:
    """A vine that trails from a folio, on the side that the option `from` names."""
    scale = min(scene.height / _WING_HEIGHT, scene.width / (_WING_LENGTH - 9))
    flip = scene.choice("from", "left", "right") == "right"
    with scene.canvas.moved(scene.bounds.at(flip, 0.5), scale, flip=flip), scene.canvas.moved(-9):
        scene.canvas.fill(wing(), scene.palette.second)


def corner(scene: Scene) -> None:
    """A clasp, or with `size=large` a vine, for the corner where its `edges` meet.

    Unlike an option, they name the same corner of the page in a right-to-left book.
    """
    size, is_large = min(scene.width, scene.height), scene.choice("size", "", "large") == "large"
    is_right = "right" in scene.edges
    placing = corners_of(scene.bounds, size)[3 - is_right if "bottom" in scene.edges else is_right]
    with scene.canvas.transformed(placing):
        for half in corner_vine() if is_large else corner_clasp():
            scene.canvas.fill(half, scene.palette.second)
        if not is_large:
            scene.canvas.fill(ring(15 + 15j, 15, 4), enamel(scene.palette)[1])


def initial(scene: Scene) -> None:
    """Vines and a frame, to go behind a drop cap on a ground of `--solid`."""
    canvas, palette, size = scene.canvas, scene.palette, min(scene.width, scene.height)
    faint = along((palette.solid, palette.second), 0.5)
    for placing in corners_of(scene.bounds.grown(-0.07 * size), 0.8 * size)[::2]:
        with canvas.transformed(placing):
            for half in corner_vine():
                canvas.fill(half, faint)
    canvas.stroke(scene.bounds.corners, palette.second, size * 0.06, join="miter")
    canvas.stroke(scene.bounds.grown(-0.055 * size).corners, gold(palette)[2], size / 130)


def badge(scene: Scene) -> None:
    """The shape of a die, to go behind a number in `--on-solid`."""
    canvas, palette, radius = scene.canvas, scene.palette, min(scene.width, scene.height) / 2
    # Three digits need a larger square than a jewel's, and do not fit a triangle or a lozenge.
    shape = _PROFILES[scene.dice[0]] if scene.dice[0] not in (4, 8) else _HEXAGON
    centre = scene.bounds.centre
    radius *= 1.12 if shape is _SQUARE else 1
    canvas.stroke(
        placed(shape, centre, radius * 0.95), palette.second, radius / 12, fill=palette.solid
    )
    faint = along((palette.solid, palette.second), 0.6)
    canvas.stroke(placed(shape, centre, radius * 0.8), faint, radius / 30)


def bullet(scene: Scene) -> None:
    radius = min(scene.width, scene.height) / 2
    scene.canvas.fill(star(scene.bounds.centre, radius, waist=0.38), scene.palette.second)


def ribbon(scene: Scene) -> None:
    """A bookmark with a forked end."""
    notch = 0.42 * scene.width

    def edge(area: Bounds) -> list[complex]:
        fork = area.at(0.5, 1) - notch * 1j * area.width / scene.width
        return [area.at(0, 0), area.at(0, 1), fork, area.at(1, 1), area.at(1, 0)]

    inset = scene.width / 10
    hem = Bounds(inset, 0, scene.width - inset, scene.height - 2.2 * inset)
    scene.canvas.fill(edge(scene.bounds), scene.palette.solid)
    scene.canvas.stroke(line(edge(hem)), gold(scene.palette)[2], inset / 4, join="miter")
