"""A party finds a landmark, against the sun."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulewright.art.geometry import Bounds
from rulewright.art.riso import landmarks
from rulewright.art.riso.cutouts import Cutout, paste
from rulewright.art.riso.dice import giant_die
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.riso.sky import sun
from rulewright.art.riso.terrain import Vista, clouds, downs, forest, lake, peaks, sea

Scenery = Callable[[Duplicator, Vista], None]
SMALLEST_VISTA = 8.0
SKYLINE = 0.7
"""How high the scenery on the horizon reaches, as a share of a vista's `scale`."""


class Country(NamedTuple):
    landmark: Cutout | None
    """`None` stands for the book's main die."""
    far: Scenery
    near: Scenery


MONOLITH = Country(None, peaks, lake)
"""Kept for covers and screens, so that no page repeats them."""
COUNTRIES = (
    Country(landmarks.LIGHTHOUSE, clouds, sea),
    Country(landmarks.CASTLE, forest, lake),
    Country(landmarks.SHIP, clouds, sea),
    Country(landmarks.GATE, peaks, downs),
    Country(landmarks.SERPENT, peaks, sea),
    Country(landmarks.TOADSTOOLS, forest, downs),
    Country(landmarks.GIANTS_SWORD, clouds, lake),
)


def vista_in(frame: Bounds, focus: float, size: float, headroom: float | None = None) -> Vista:
    """`headroom` is the height that the scenery must keep under, away from the landmark."""
    scale = min(size, (headroom or size) / SKYLINE)
    return Vista(frame, focus, max(SMALLEST_VISTA, size), max(SMALLEST_VISTA, scale))


def sun_of(vista: Vista) -> tuple[complex, float]:
    """Its centre and radius."""
    centre = complex(vista.focus - 0.04 * vista.size, vista.horizon - 0.37 * vista.size)
    return centre, 0.36 * vista.size


def dusk(riso: Duplicator, vista: Vista) -> None:
    """A glow along the horizon, and the sun."""
    glow = vista.frame._replace(top=vista.horizon - 0.46 * vista.scale, bottom=vista.horizon + 2)
    riso.screen(glow, riso.bright, 0, 0.85)
    sun(riso, *sun_of(vista), riso.bright, 0.24)


def landmark(riso: Duplicator, country: Country, base: complex, height: float) -> None:
    if country.landmark:
        paste(riso, country.landmark, base, height)
    else:
        giant_die(riso, base, height)


def landscape(riso: Duplicator, vista: Vista, country: Country) -> None:
    """Everything but the sky."""
    country.far(riso, vista)
    landmark(riso, country, complex(vista.focus, vista.horizon), 0.62 * vista.size)
    country.near(riso, vista)
    riso.fleck(vista.frame._replace(top=vista.horizon))
