"""The pictures that fill a sheet: covers, the players' side of a screen, and the backs of cards."""

from __future__ import annotations

from rulewright.art.geometry import Bounds
from rulewright.art.riso.dice import die
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.riso.emblems import EMBLEMS, emblem
from rulewright.art.riso.landscape import (
    COUNTRIES,
    MONOLITH,
    dusk,
    landmark,
    landscape,
    sun_of,
    vista_in,
)
from rulewright.art.riso.sky import cloud, night, rays, ripples, stars, sun
from rulewright.art.riso.terrain import Vista, forest, lake, peaks, sea
from rulewright.art.scene import EMS_ACROSS, Scene

TITLE_DEPTH, FOOT_DEPTH = 21, 7
"""The room that a cover leaves for its title and for its subtitle, in the cover's em."""


def _em(scene: Scene) -> float:
    return min(scene.width, scene.height) / EMS_ACROSS


def cover(scene: Scene) -> None:
    """The title goes on the sky, in the ink, and the subtitle on the dark foot."""
    riso, em, random = Duplicator(scene), _em(scene), scene.random
    depth = scene.number("foot", FOOT_DEPTH, 0, 12) * em + scene.bleed
    frame = scene.bounds._replace(bottom=scene.height - depth)
    title_foot = TITLE_DEPTH * em + scene.bleed
    size = min(1.1 * scene.width, (frame.bottom - title_foot) / 0.84)
    vista = vista_in(frame, scene.width * random.uniform(0.5, 0.64), size)
    _cover_sky(riso, vista, title_foot)
    landscape(riso, vista, MONOLITH if random.random() < 0.3 else scene.in_turn(COUNTRIES))
    foot = scene.bounds._replace(top=frame.bottom - 0.6)
    riso.canvas.fill(foot.corners, riso.paper if scene.saves_ink else riso.dark)


def _cover_sky(riso: Duplicator, vista: Vista, title_foot: float) -> None:
    scene, size = riso.scene, vista.size
    radius = min(0.5 * size, 0.4 * scene.width)
    centre = complex(vista.focus - 0.08 * size, vista.horizon - 0.44 * size)
    is_flooded = riso.random.random() < 0.4 and not scene.saves_ink
    ink = riso.paper if is_flooded else riso.bright
    if is_flooded:
        riso.canvas.fill(scene.bounds.corners, riso.bright)
    backdrop = scene.in_turn(("glow", "rays", "ripples"), "backdrop")
    if backdrop == "rays":
        rays(riso, centre, scene.width + scene.height, ink, vista.frame)
    elif backdrop == "ripples":
        ripples(riso, centre, radius, ink)
    sun(riso, centre, radius, ink, {"glow": 1.0, "rays": 0.15, "ripples": 0}[backdrop])
    for across, up in (-0.62, 0.36), (0.5, 0.3):
        at = complex(vista.focus + across * size, vista.horizon - up * size)
        cloud(riso, at, 0.26 * size, riso.deep)
    sky = Bounds(0, title_foot, scene.width, vista.horizon - 0.4 * size)
    for index, (across, down, own) in enumerate(((0.09, 0.75, 6), (0.22, 0.5, 9), (0.88, 0.45, 8))):
        die(riso, index, sky.at(across, down), own * size / 100, is_bold=index == 2)


def back(scene: Scene) -> None:
    """Night, for pale text, over a low horizon."""
    riso, em = Duplicator(scene), _em(scene)
    vista = vista_in(scene.bounds, scene.width * scene.random.uniform(0.35, 0.5), 9.6 * em)
    night(riso, scene.bounds, 3.5 * em)
    for left in 0.5 * em + scene.bleed, scene.width - 2.8 * em - scene.bleed:
        margin = Bounds(left, 0, left + 2.3 * em, vista.horizon - 4 * em)
        stars(riso, margin, riso.paper, 0.9)
    dusk(riso, vista)
    die(riso, 0, sun_of(vista)[0], 2.3 * em, is_bold=True)
    scene.in_turn((peaks, forest))(riso, vista._replace(size=0.5 * vista.size))
    lake(riso, vista)


def panorama(scene: Scene) -> None:
    """Any width. It has a landmark in the middle, and smaller ones where there is room."""
    riso, frame = Duplicator(scene), scene.bounds
    size = min(0.94 * scene.height, 0.8 * scene.width)
    vista = vista_in(frame, 0.52 * scene.width, size, 0.55 * size)
    if "top" in scene.edges and not scene.saves_ink:
        night(riso, frame, 0.6 * vista.horizon)
        stars(riso, frame._replace(bottom=0.7 * vista.horizon), riso.paper, max(1, size / 90))
    dusk(riso, vista)
    others = scene.random.sample([each for each in COUNTRIES if each.near is not sea], 2)
    shares = (0.16, 0.85) if scene.width > 2.5 * size else ()
    bases = [complex(share * scene.width, vista.horizon) for share in shares]
    for base in bases:
        sun(riso, base - 0.38j * size, 0.23 * size, riso.bright, 0.25)
    peaks(riso, vista)
    for country, base in zip(others, bases, strict=False):
        landmark(riso, country, base, 0.56 * size)
    centre, radius = sun_of(vista)
    for index, step in enumerate((-1.35 - 0.55j, 1.45 - 0.65j)):
        die(riso, index, centre + step * radius, 0.19 * radius)
    landmark(riso, MONOLITH, complex(vista.focus, vista.horizon), 0.62 * size)
    lake(riso, vista)


def card_back(scene: Scene) -> None:
    """An emblem, above the room for a title. Successive decks swap the inks."""
    riso, bounds = Duplicator(scene), scene.bounds
    ground, glow = (riso.deep, riso.bright) if scene.variant % 2 else (riso.bright, riso.paper)
    centre, radius = bounds.at(0.5, 0.39), 0.3 * min(scene.width, 0.8 * scene.height)
    if not scene.saves_ink:
        riso.canvas.fill(bounds.corners, ground)
        rays(riso, centre, scene.width + scene.height, glow, bounds)
    sun(riso, centre, radius, glow, 0.2)
    emblem(riso, scene.in_turn(EMBLEMS), centre, radius)
