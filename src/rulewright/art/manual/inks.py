"""The colours of a picture: `accent` is the dark ink, and `second` the bright one."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.art.scene import Scene
from rulewright.theme.palette import at_lightness, is_dark, lightness, mix

PALEST_DARK = 0.22


class Inks(NamedTuple):
    line: str
    """Outlines and small marks. Unlike the rest, it is not thinned to save ink."""
    dark: str
    deep: str
    bright: str
    pale: str
    light: str


class GroundInks(NamedTuple):
    fill: str
    line: str


def inks_of(scene: Scene) -> Inks:
    palette = scene.palette
    dark, light, bright = palette.accent, palette.paper, palette.second
    if is_dark(palette.paper):
        dark, light = palette.paper, palette.ink
    dark = at_lightness(dark, min(lightness(dark), PALEST_DARK))
    if scene.saves_ink:
        deep, bright, pale = (mix(bright, light, share) for share in (0.45, 0.7, 0.9))
        return Inks(dark, mix(dark, light, 0.8), deep, bright, pale, light)
    return Inks(dark, dark, mix(bright, dark, 0.24), bright, mix(bright, light, 0.65), light)


def dark_ground(scene: Scene) -> GroundInks:
    """Text in `on_solid` can be read on it."""
    solid = scene.palette.solid
    return GroundInks(solid, mix(solid, scene.palette.second, 0.3 if scene.saves_ink else 0.46))


def bright_ground(scene: Scene) -> GroundInks:
    inks = inks_of(scene)
    return dark_ground(scene) if scene.saves_ink else GroundInks(inks.bright, inks.deep)
