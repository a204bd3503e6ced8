"""A flood behind a chapter's title. Its left three fifths are left plain, for the text."""

from __future__ import annotations

import math
from collections.abc import Callable

from rulewright.art.geometry import Bounds, bell
from rulewright.art.outline import Outline, curve, line
from rulewright.art.riso.dice import strew_dice
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.riso.emblems import EMBLEMS, emblem
from rulewright.art.riso.sky import rays, ripples, sun
from rulewright.art.riso.terrain import closed_to, scallops
from rulewright.art.scene import Scene

TEXT_SHARE = 0.585
HALO = 0.55
"""How far the sun shines, as a share of its radius. Any more would run under the title."""
HEM = 4.0
"""How far the flood's shaped edge rises into the picture, under the text."""


def opener(scene: Scene) -> None:
    riso, width, height = Duplicator(scene), scene.width, scene.height
    top = scene.bleed if "top" in scene.edges else 0
    room = Bounds(TEXT_SHARE * width, top, width * (0.94 if scene.edges else 1), height - HEM)
    radius = max(1, min(0.39 * room.width, 0.36 * room.height))
    centre = room.at(0.5, 0.5)
    hem = scene.in_turn(HEMS, "hem")(scene, centre.real)
    with riso.canvas.clipped(flood := closed_to(hem, -1)):
        if not scene.saves_ink:
            riso.canvas.fill(flood, riso.bright)
            riso.fleck(scene.bounds._replace(left=room.left))
        _pale_sun(riso, centre, radius, room)
    if scene.saves_ink:
        riso.canvas.stroke(hem, riso.bright, 0.7)

    def is_free(at: complex, own: float) -> bool:
        fits = room.left + own < at.real and at.imag + 1.5 * own < room.bottom
        return fits and scene.is_free(at, own)

    strew_dice(riso, room.grown(-1), 0.42 * radius, is_free, [(centre, 0.85 * radius)])
    # A book opens on its own die.
    emblem(riso, scene.in_turn(EMBLEMS[1:]) if scene.variant % 9 else None, centre, radius)


def _pale_sun(riso: Duplicator, centre: complex, radius: float, room: Bounds) -> None:
    kind = riso.scene.in_turn(("glow", "rays", "ripples"), "backdrop")
    if kind == "rays" and not riso.scene.saves_ink:
        rays(riso, centre, (1 + HALO) * radius, riso.paper, room.grown(radius))
    elif kind == "ripples" and not riso.scene.saves_ink:
        ripples(riso, centre, radius, riso.paper)
    sun(riso, centre, radius, riso.paper, {"glow": HALO, "rays": 0.2, "ripples": 0}[kind])


def _traced(scene: Scene, rise_at: Callable[[float], float]) -> Outline:
    xs = (scene.width * n / 60 for n in range(-1, 62))
    return curve([complex(x, scene.height - 0.5 - rise_at(x)) for x in xs])


def _bell(scene: Scene, peak: float) -> Outline:
    rise = 0.14 * min(scene.height, scene.width / 2)
    return _traced(scene, lambda x: rise * bell((x - peak) / rise / 1.1))


def _waves(scene: Scene, _: float) -> Outline:
    return _traced(scene, lambda x: HEM / 2 * (1 + math.sin(x * 7 * math.pi / scene.width)))


def _teeth(scene: Scene, _: float) -> Outline:
    count = int(scene.width / HEM) + 2
    return line([complex(n * HEM, scene.height - 0.5 - n % 2 * HEM * 0.85) for n in range(count)])


def _awning(scene: Scene, _: float) -> Outline:
    return scallops(complex(-2, scene.height - HEM), scene.width, 2.8 * HEM, 1.1 * HEM)


HEMS = (_bell, _waves, _teeth, _awning)
