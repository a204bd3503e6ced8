"""Covers: leather tooled in gold. Lengths are in the cover's em, as in tome.css."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.art.geometry import Bounds, placed, ring, sides_of
from rulewright.art.outline import Outline, disc, joined
from rulewright.art.scene import EMS_ACROSS, Scene
from rulewright.art.tome.brush import lay, pixel_size, pixels_per_mm
from rulewright.art.tome.gems import gem
from rulewright.art.tome.heavens import LIMB_OPENING, limb, polar, rays
from rulewright.art.tome.landmarks import pointed_arch
from rulewright.art.tome.landscape import landscape
from rulewright.art.tome.pigments import COOL_MOODS, SHADOW, along, enamel, gold
from rulewright.art.tome.scrollwork import bezier, corner_vine, corners_of, gild, star
from rulewright.art.tome.vignettes import HEIGHT, astrolabe

TITLES_END, TITLES_SHARE = 14.6, 0.33
"""The titles keep this many em, or this share of the height if that is more."""
AUTHORS_START = 5.2
"""In em from the foot."""
_ROW_OF_DICE = (0, 0, 0.29), (1, -0.38, 0.19), (4, 0.38, 0.19), (2, -0.66, 0.16), (3, 0.66, 0.16)
"""From the front: each one's index, which pairs their colours, its place and its size."""


def front(scene: Scene) -> None:
    """A window on a landscape, with dice before it."""
    face, em = _tooled_board(scene)
    top = face.top + max(TITLES_END * em, TITLES_SHARE * face.height)
    room = face.grown(-3.4 * em)._replace(top=top, bottom=face.bottom - AUTHORS_START * em)
    if room.height > 4 * em:
        scene.in_turn((_lancet, _roundel, _quatrefoil, _escutcheon), "window")(scene, room)


def back(scene: Scene) -> None:
    face, em = _tooled_board(scene)
    gem(scene, 0, face.at(0.5, 0) + 4.6j * em, 1.7 * em)


def spine(scene: Scene) -> None:
    """Leather, with a pair of gold bands near each end."""
    _leather(scene)
    for share in 0.035, 0.042, 0.958, 0.965:
        y = scene.height * share
        scene.canvas.fill(Bounds(0, y - 0.2, scene.width, y + 0.2).corners, gold(scene.palette)[2])


def card_back(scene: Scene) -> None:
    """An astrolabe, above the room for the deck's name."""
    face, em = _tooled_board(scene, inset=2)
    size = min(20 * em, face.height * 0.46)
    with scene.canvas.moved(face.at(0.5, 0.38), size / HEIGHT):
        astrolabe(scene)


def _tooled_board(scene: Scene, inset: float = 1.3) -> tuple[Bounds, float]:
    """Leather, a border and four corners. Returns the trimmed face, and its em."""
    face = scene.stage
    em = max(1, min(face.width, face.height)) / EMS_ACROSS
    _leather(scene)
    frame = face.grown(-(0.1 if scene.saves_ink else inset) * em)
    _border(scene, frame, em)
    for placing in corners_of(frame.grown(-em), 6.6 * em):
        for half in corner_vine():
            _tool(scene, half.transformed(placing), em)
    return face, em


def _leather(scene: Scene) -> None:
    from rulewright.art.tome import washes

    if not scene.saves_ink:
        size = pixel_size(scene.bounds, pixels_per_mm(scene, scene.bounds) * 0.85)
        colours = [along(enamel(scene.palette), share) for share in (0, 0.05, 0.3, 0.52, 0.7)]
        lay(scene, washes.leather(scene.random, size, colours), scene.bounds)


def _tool(scene: Scene, shape: Outline, em: float) -> None:
    if scene.saves_ink:
        scene.canvas.fill(shape, scene.palette.second)
    else:
        gild(scene.canvas, shape, gold(scene.palette), em / 24)


def _border(scene: Scene, frame: Bounds, em: float) -> None:
    for inset, width in (0, 0.11), (0.2, 0.035), (0.84, 0.035):
        rule = frame.grown(-inset * em).corners
        scene.canvas.stroke(rule, along(gold(scene.palette), 0.55), width * em, join="miter")
    _tool(scene, _studs(frame.grown(-0.52 * em).corners, 0.23 * em), em)


def _studs(path: Sequence[complex], radius: float) -> Outline:
    """Stars and dots in turn, along each side of a polygon."""
    places: list[complex] = []
    for start, end in sides_of(path):
        count = 2 * max(1, min(60, round(abs(end - start) / radius / 5)))
        places += [start + (end - start) * step / count for step in range(count)]
    return joined(
        disc(at, radius / 5) if n % 2 else star(at, radius) for n, at in enumerate(places)
    )


def _roundel(scene: Scene, room: Bounds) -> None:
    radius = min(room.width, room.height / 1.04) / 2
    centre = room.centre - 0.04j * radius
    sunburst = along((scene.palette.solid, scene.palette.second), 0.6)
    with scene.canvas.clipped(room._replace(left=0, right=scene.width).corners):
        scene.canvas.fill(rays(centre, 0.9 * radius, 1.13 * radius, 120), sunburst)
    _view(scene, ring(centre, radius * (LIMB_OPENING + 0.02), 60))
    limb(scene, centre, radius)
    _dice_in_a_row(scene, centre + 0.8j * radius, radius, sag=0.3)


def _lancet(scene: Scene, room: Bounds) -> None:
    width = min(room.width * 0.86, room.height * 0.9)
    height = min(room.height * 0.88, width * 1.6)
    sill = room.centre + (height / 2 - 0.06 * width) * 1j
    _framed_view(scene, pointed_arch(sill, width, height))
    _dice_in_a_row(scene, sill - 0.02j * width, width * 0.55, sag=0)


def _quatrefoil(scene: Scene, room: Bounds) -> None:
    radius = min(room.width, room.height) / 2.1
    lobe = [polar(-0.45j, 0.55, step / 72) for step in range(-13, 14)]
    barbed = [*lobe, 0.72 - 0.72j]
    turns = (placed(barbed, room.centre, radius * turn) for turn in (1, 1j, -1, -1j))
    _framed_view(scene, [point for side in turns for point in side])
    _dice_in_a_row(scene, room.centre + 0.8j * radius, radius * 0.9, sag=0.35, count=3)


def _escutcheon(scene: Scene, room: Bounds) -> None:
    radius = min(room.width / 1.9, room.height / 2.12)
    chief = bezier(-1j, 0.3 - 0.84j, 0.6 - 0.8j, 0.86 - 0.84j)
    right = [*chief, *bezier(0.86 - 0.84j, 0.95 + 0.1j, 0.7 + 0.7j, 1.02j, 24)[1:]]
    shield = [*right, *(-point.conjugate() for point in reversed(right[1:-1]))]
    _framed_view(scene, placed(shield, room.centre, radius))
    _dice_in_a_row(scene, room.centre + 0.78j * radius, radius, sag=0.5)


def _view(scene: Scene, window: Sequence[complex]) -> None:
    area = Bounds.around(window)
    land = area._replace(bottom=area.bottom - 0.1 * area.height)
    with scene.canvas.clipped(window):
        landscape(scene, land, min(land.height, land.width) * 0.92, COOL_MOODS, 0.8).paint()


def _framed_view(scene: Scene, window: Sequence[complex]) -> None:
    """The window, in a gold moulding that is set with pearls."""
    canvas, brass, band = scene.canvas, gold(scene.palette), Bounds.around(window).width / 24
    _view(scene, window)
    if not scene.saves_ink:
        canvas.stroke(placed(window, band * (0.12 + 0.2j)), SHADOW, band * 1.3, join="miter")
    channel = scene.palette.paper if scene.saves_ink else brass[0]
    for colour, share in (brass[1], 1.2), (brass[3], 1), (brass[2], 0.85), (channel, 0.52):
        canvas.stroke(window, colour, band * share, join="miter")
    canvas.stroke(window, along(brass, 0.8), band * 0.3, dash=(0.02, band * 0.52))


def _dice_in_a_row(scene: Scene, at: complex, reach: float, sag: float, count: int = 5) -> None:
    """`sag` lifts the ends."""
    for index, aside, size in reversed(_ROW_OF_DICE[:count]):
        centre = at + reach * complex(aside, 0.04 * bool(index) - sag * aside**2 * 1.6)
        gem(scene, index, centre, size * reach)
