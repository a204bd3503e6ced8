"""Bands of map behind a title."""

from __future__ import annotations

from functools import partial

from rulewright.art.geometry import Bounds
from rulewright.art.manual import subjects
from rulewright.art.manual.backdrop import draw_backdrop
from rulewright.art.manual.dice import draw_die, draw_sun, draw_throw
from rulewright.art.manual.gear import draw_gear
from rulewright.art.manual.inks import bright_ground, dark_ground, inks_of
from rulewright.art.manual.plan import draw_plan
from rulewright.art.manual.viaduct import draw_viaduct
from rulewright.art.scene import Scene

TITLE_SHARE = 0.7
"""Of the band's width. The theme's style sheet keeps the title within it."""
LEAN = 0.3
"""Of the edge between the title and a window."""


def survey(scene: Scene) -> None:
    """The map alone."""
    draw_backdrop(scene, dark_ground(scene))


def opener(scene: Scene) -> None:
    """The map, with a subject beside the title."""
    survey(scene)
    start = scene.width * TITLE_SHARE
    room = scene.stage._replace(left=start)
    if min(room.width, room.height) > 8:
        scene.in_turn(_COMPOSITIONS)(scene, room)


def _dice(scene: Scene, room: Bounds) -> None:
    draw_throw(scene, _padded(room))


def _sunrise(scene: Scene, room: Bounds) -> None:
    radius = min(room.width * 0.46, room.height * 0.62)
    centre = room.at(0.48, 0.56)
    draw_sun(scene, centre, radius, inks_of(scene).bright)
    draw_die(scene, 0, centre - 0.05j * room.height, radius * 0.66)


def _gear(scene: Scene, room: Bounds) -> None:
    draw_gear(scene, _padded(room))


def _padded(room: Bounds) -> Bounds:
    padding = min(room.width, room.height) * 0.08
    return room._replace(right=room.right - padding).grown(-padding)


def _window(draw: subjects.Draw, scene: Scene, room: Bounds) -> None:
    """A bright panel with a slanting edge, for a subject that would spread under the title."""
    inks, lean = inks_of(scene), min(scene.height * LEAN, room.width * 0.3)
    window = scene.bounds._replace(left=room.left).corners
    window[0] += lean
    with scene.canvas.clipped(window):
        draw_backdrop(scene, bright_ground(scene), has_hexes=False)
        draw(scene, _padded(room._replace(left=room.left + 0.8 * lean)))
    scene.canvas.stroke(window[::3], inks.line if scene.saves_ink else inks.light, 0.5)


_IN_WINDOWS = subjects.ruins, subjects.town, subjects.country, draw_plan, draw_viaduct
_COMPOSITIONS: tuple[subjects.Draw, ...] = (
    _dice,
    _sunrise,
    _gear,
    *(partial(_window, draw) for draw in _IN_WINDOWS),
)
