"""The subjects that spots and openers take in turn. Each suits itself to the room that it has."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.art.geometry import Bounds
from rulewright.art.manual.compass import draw_compass
from rulewright.art.manual.country import draw_country
from rulewright.art.manual.dice import draw_throw
from rulewright.art.manual.gear import draw_gear
from rulewright.art.manual.plan import draw_plan
from rulewright.art.manual.terraces import draw_terraces
from rulewright.art.manual.viaduct import draw_viaduct
from rulewright.art.scene import Scene

SMALLEST_TILE = 1.8

Draw = Callable[[Scene, Bounds], None]


def tile_for(room: Bounds, across: float, down: float, largest: float) -> float:
    """The size of tile at which so many fit the room."""
    return max(SMALLEST_TILE, min(room.width / across, room.height / down, largest))


def _peak(scene: Scene, room: Bounds, headroom: float) -> complex:
    """A tall picture has more sky."""
    sky = headroom + max(0, room.height - room.width) * 0.25
    return room.at(scene.random.uniform(0.5, 0.66), 0) + sky * 1j


def ruins(scene: Scene, room: Bounds) -> None:
    tile = tile_for(room, 15, 10.5, 5)
    draw_terraces(scene, _peak(scene, room, 3.2 * tile), tile, is_town=False)


def town(scene: Scene, room: Bounds) -> None:
    tile = tile_for(room, 15, 11, 5)
    draw_terraces(scene, _peak(scene, room, 3.9 * tile), tile, is_town=True)


def country(scene: Scene, room: Bounds) -> None:
    tile = tile_for(room, 16, 12, 3.7)
    draw_country(scene, _peak(scene, room, 4.6 * tile), tile)


SUBJECTS: tuple[Draw, ...] = (
    ruins,
    draw_gear,
    town,
    draw_throw,
    country,
    draw_plan,
    draw_viaduct,
    draw_compass,
)
"""A landscape for a bright ground and a still life for a dark one, by turns."""
