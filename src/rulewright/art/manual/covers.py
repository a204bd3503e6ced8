"""Pictures that fill a page: covers, the backs of cards, and the players' side of a screen."""

from __future__ import annotations

from rulewright.art.geometry import Bounds, ring
from rulewright.art.manual import landmarks, rooms, subjects
from rulewright.art.manual.country import draw_country
from rulewright.art.manual.dice import draw_die, draw_sun
from rulewright.art.manual.inks import inks_of
from rulewright.art.manual.isometric import Plot
from rulewright.art.manual.openers import survey
from rulewright.art.manual.terraces import draw_terraces
from rulewright.art.scene import EMS_ACROSS, Scene

TITLE_DEPTH = 18.2
"""In a cover's em. The subtitle goes below this, on the left."""
PANEL_SHAPE = 1.3
"""The width of a screen's usual panel, over its height."""


def cover(scene: Scene) -> None:
    """A landscape whose peak, and the sun behind it, stand to the right under the title."""
    survey(scene)
    em = min(scene.width, scene.height) / EMS_ACROSS
    is_wide = scene.width > 44 * em
    top = 3 * em if is_wide else max(TITLE_DEPTH * em, scene.height * 0.36)
    radius = min(7 * em, (scene.height - top) / 3.9) * scene.random.uniform(0.96, 1.05)
    centre = complex(scene.width - radius - em * scene.random.uniform(0.8, 2.4), top + radius)
    _landscape(scene, centre, radius)


def back(scene: Scene) -> None:
    """A low horizon, which leaves most of the page for text."""
    survey(scene)
    depth = min(scene.width, scene.height) * 0.55
    foot = Bounds(0, scene.height - depth, depth * 0.8, scene.height - depth * 0.2)
    scene.in_turn((subjects.ruins, subjects.town, subjects.country))(scene, foot)


def card_back(scene: Scene) -> None:
    """The deck's name goes above the sun."""
    survey(scene)
    _landscape(scene, scene.stage.at(0.5, 0.57), min(scene.width * 0.3, scene.height * 0.2))


def panorama(scene: Scene) -> None:
    """One landscape, with dice in the sky of the outer panels."""
    survey(scene)
    radius = min(scene.height * 0.27, scene.width * 0.3)
    panels = max(1, round(scene.width / scene.height / PANEL_SHAPE))
    centre = complex(scene.width * (panels // 2 + 0.5) / panels, scene.height * 0.09 + radius)
    for index in range(1, 2 * panels + 1):
        across = (index - 0.5 + 0.12 * (-1) ** index) / (2 * panels)
        at = scene.bounds.at(across, scene.random.uniform(0.14, 0.34))
        if abs(at - centre) > radius * 1.5:
            draw_die(scene, index, at, radius * scene.random.uniform(0.26, 0.42))
    _landscape(scene, centre, radius)


def _landscape(scene: Scene, sun: complex, radius: float) -> None:
    draw_sun(scene, sun, radius, inks_of(scene).bright)
    scene.in_turn((_die_over_ruins, _castle, _die_over_country, _die_on_shrine))(scene, sun, radius)


def _tile(radius: float) -> float:
    return max(subjects.SMALLEST_TILE, radius / 6.2)


def _die_over_ruins(scene: Scene, sun: complex, radius: float) -> None:
    def well(plot: Plot) -> None:
        plot.flat(ring(rooms.CENTRE, 2, 32), plot.inks.bright)
        plot.flat(ring(rooms.CENTRE + 0.15, 1.4, 32), plot.inks.dark)
        draw_die(scene, 0, sun, radius * 0.76)
        plot.figure(rooms.LEFT_DOOR - 0.6)
        plot.figure(rooms.RIGHT_DOOR - 0.7j, flip=True)

    draw_terraces(scene, sun + 0.5j * radius, _tile(radius), False, well)


def _castle(scene: Scene, sun: complex, radius: float) -> None:
    def castle(plot: Plot) -> None:
        landmarks.turret(plot, 0.6 + 0.6j, 0.95, 5.2)
        for at in 4.2 + 0.3j, 0.3 + 4.2j:
            landmarks.turret(plot, at, 0.7, scene.random.uniform(3.6, 5.2))
        landmarks.keep(plot, 3.4)
        plot.figure(3.7 + 4.7j, flip=True)

    for index, bearing in enumerate((0.78 - 0.5j, -0.7 - 0.52j)):
        draw_die(scene, index, sun + bearing * radius, radius * (0.33 - 0.1 * index))
    draw_terraces(scene, sun + 0.45j * radius, _tile(radius), True, castle)


def _die_over_country(scene: Scene, sun: complex, radius: float) -> None:
    draw_die(scene, 0, sun - 0.06j * radius, radius * 0.7)
    draw_country(scene, sun + 1.02j * radius, _tile(radius) * 0.62)


def _die_on_shrine(scene: Scene, sun: complex, radius: float) -> None:
    def shrine(plot: Plot) -> None:
        for step in range(4):
            plot.slab(rooms.CENTRE, 4 - 0.8 * step, 0.35 * step, 0.35)
        draw_die(scene, 0, sun - 0.1j * radius, radius * 0.62)
        for at in 0.1 + 4.6j, 4.6 + 0.1j:
            rooms.brazier(plot, at)
        plot.figure(3.6 + 4.8j)

    draw_terraces(scene, sun + 0.36j * radius, _tile(radius), scene.random.random() < 0.5, shrine)
