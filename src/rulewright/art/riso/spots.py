"""Pictures for the holes in a page. Landscapes and emblems take turns."""

from __future__ import annotations

import cmath
import math
from functools import partial

from rulewright.art.geometry import Bounds, bell
from rulewright.art.outline import Outline, disc, joined
from rulewright.art.riso.dice import die, strew_dice
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.riso.emblems import EMBLEMS, emblem
from rulewright.art.riso.heaps import Heap, bars, cloud_bank, hoard
from rulewright.art.riso.landscape import COUNTRIES, dusk, landscape, sun_of, vista_in
from rulewright.art.riso.sky import night, rays, star, stars, sun
from rulewright.art.riso.terrain import Vista
from rulewright.art.scene import Scene

MARGIN = 13.0
FOOT = 15.0
"""The height that the folio needs."""
LARGEST_SUN = 42.0
SMALLEST_WINDOW = 20.0
LONGEST_WINDOW = 2.2
"""How many times as tall as it is wide a window may be."""


def spot(scene: Scene) -> None:
    riso, is_open = Duplicator(scene), scene.edges >= {"left", "right", "bottom"}
    has_room = min((room := _inside_margins(scene)).width, room.height) >= SMALLEST_WINDOW
    if scene.variant % 2:
        (_treasure if is_open else _badge)(riso)
    else:
        (_open_country if is_open else _window if has_room else _badge)(riso)


def _inside_margins(scene: Scene) -> Bounds:
    """The stage, clear of the folio and of the paper's edges, for a picture that does not bleed."""
    stage = scene.stage
    side, foot = min(MARGIN, stage.width / 5), min(FOOT, stage.height / 2)
    return Bounds(
        stage.left + side * ("left" in scene.edges),
        stage.top,
        stage.right - side * ("right" in scene.edges),
        stage.bottom - foot * ("bottom" in scene.edges),
    ).grown(-0.3)


def _headroom(scene: Scene) -> float:
    """The height that is free all the way across."""
    return scene.height - max((area.bottom for area in scene.clear), default=0)


def _tallest_room(scene: Scene) -> Bounds:
    """The stage, or the upright of an L-shaped hole if a larger picture fits there."""
    left = max((c.right for c in scene.clear if c.left <= 0), default=0)
    right = min((c.left for c in scene.clear if c.left > left), default=scene.width)
    upright = Bounds(left, 0, right, scene.height)
    is_usable = scene.clear and upright.width > 0.9 * _headroom(scene) > 0
    return upright if is_usable else scene.stage


def _open_country(riso: Duplicator) -> None:
    """A landscape that runs off the foot and both sides of the page."""
    scene, room = riso.scene, _tallest_room(riso.scene)
    size = min(0.94 * room.height, room.width * (1 if scene.clear else 0.9))
    leeway = max(0, room.width - 1.5 * size) / 2
    focus = room.centre.real + 0.04 * size + riso.random.uniform(-0.5, 0.7) * leeway
    vista = vista_in(scene.bounds, focus, size, _headroom(scene))
    dusk(riso, vista)
    _falling_dice(riso, vista, room)
    landscape(riso, vista, scene.in_turn(COUNTRIES))


def _falling_dice(riso: Duplicator, vista: Vista, room: Bounds) -> None:
    """In whatever sky is left above the sun."""
    sky = room._replace(bottom=vista.frame.bottom - 0.75 * vista.size)
    if sky.height > 0.45 * vista.size:
        inner = sky.grown(-0.13 * vista.size)
        strew_dice(riso, inner, 0.1 * vista.size, lambda *_: True, [sun_of(vista)])


def _window(riso: Duplicator) -> None:
    """A landscape by night, seen through an arch."""
    scene, room = riso.scene, _inside_margins(riso.scene)
    frame = room._replace(top=max(room.top, room.bottom - LONGEST_WINDOW * room.width))
    size = min(0.92 * frame.height, 1.05 * frame.width)
    vista, arch = vista_in(frame, frame.at(0.56, 0).real, size), _arch(frame)
    with riso.canvas.clipped(arch):
        night(riso, frame, vista.horizon)
        stars(riso, frame, riso.deep if scene.saves_ink else riso.paper)
        dusk(riso, vista)
        _falling_dice(riso, vista, frame)
        landscape(riso, vista, scene.in_turn(COUNTRIES))
    riso.canvas.stroke(arch, riso.dark, 0.5)


def _arch(frame: Bounds) -> Outline:
    radius = min(frame.width / 2, frame.height * 0.6)
    left, right = (
        disc(complex(x, frame.top + radius), radius).points
        for x in (frame.left + radius, frame.right - radius)
    )
    return Outline("MLCLCLZ", [frame.at(0, 1), *left[6:10], *right[9:13], frame.at(1, 1)])


def _treasure(riso: Duplicator) -> None:
    """An emblem rises like the sun, over a bell curve of dice, bars or clouds."""
    scene, room = riso.scene, _tallest_room(riso.scene)
    radius = min(LARGEST_SUN, 0.32 * room.height, 0.3 * room.width)
    leeway = max(0, room.width - 5 * radius) / 2
    x = room.centre.real + riso.random.uniform(-0.6, 0.6) * leeway
    rise = min(1.35 * radius, room.height - 2.2 * radius)
    centre = complex(x, scene.height - rise - 0.85 * radius)
    level = min(0.45 * rise + 3, 0.4 * _headroom(scene))

    def depth(at: float) -> float:
        is_under_text = any(area.left - 8 < at < area.right + 8 for area in scene.clear)
        most = 0.55 * _headroom(scene) if is_under_text else rise + level
        return min(most, level + (rise - level) * bell((at - x) / (1.5 * radius)))

    top = scene.height - min(_headroom(scene), rise + 4 * radius)
    rays(riso, centre, scene.width + scene.height, riso.bright, scene.bounds._replace(top=top + 1))
    sun(riso, centre, radius, riso.bright, 0.25)
    steps = partial(bars, emblem=Bounds.around([centre]).grown(radius))
    heaps: tuple[Heap, ...] = hoard, steps, cloud_bank
    scene.in_turn(heaps, "foreground")(riso, depth, 3 + radius / 7)
    emblem(riso, scene.in_turn(EMBLEMS), centre, radius)


def _badge(riso: Duplicator) -> None:
    """An emblem on a small sun. Dice trail away from it, along a hole that is long."""
    scene, stage = riso.scene, _inside_margins(riso.scene)
    radius = min(LARGEST_SUN, 0.36 * min(stage.width, stage.height))
    sun(riso, stage.centre, radius, riso.bright)
    emblem(riso, scene.in_turn(EMBLEMS), stage.centre, radius)
    along, length = (1, stage.width) if stage.width > stage.height else (1j, stage.height)
    small = max(3, 0.42 * radius)
    count = min(4, int((length / 2 - 1.35 * radius) / (2.5 * small)))
    for side in -1, 1:
        for n in range(count):
            step = complex(1.35 * radius + (2.5 * n + 1.3) * small, (-1) ** n * 0.4 * radius)
            die(riso, n, stage.centre + side * along * step, small * 0.9**n, is_bold=n == 1)
    start = riso.random.uniform(-0.2, 0.2) + math.pi / 4
    corners = (stage.centre + cmath.rect(1.5 * radius, start + n * math.pi) for n in (0.5, 1.5))
    riso.canvas.fill(joined(star(at, 0.17 * radius) for at in corners), riso.deep)
