"""The pictures inside the book, each composed to suit its box."""

from __future__ import annotations

from rulewright.art.geometry import Bounds
from rulewright.art.scene import Scene
from rulewright.art.tome.brush import lay, pixel_size, pixels_per_mm, running_dry, stain
from rulewright.art.tome.landscape import landscape
from rulewright.art.tome.ornaments import divider, wings
from rulewright.art.tome.vignettes import HEIGHT, VIGNETTES, Vignette
from rulewright.theme.palette import is_dark, mix

SMALLEST_PICTURE = 9
"""A box with a shorter side than this gets an ornament."""
SMALLEST_LANDSCAPE = 56
LARGEST_VIGNETTE = 84
_SKY_FROM = 46
"""In a shallower strip there is only a horizon."""
_PAPER_PIXELS_PER_MM = 3


def opener(scene: Scene) -> None:
    if min(scene.width, scene.height) < SMALLEST_PICTURE:
        divider(scene)
    else:
        _brushed_landscape(scene)


def panorama(scene: Scene) -> None:
    if scene.saves_ink:
        opener(scene)
    else:
        landscape(scene, scene.bounds, min(scene.height, scene.width)).paint()


def spot(scene: Scene) -> None:
    """A horizon in a strip at the foot. A roomy hole takes a landscape or a vignette, by turns."""
    stage = scene.stage
    shortest, is_foot = min(stage.width, stage.height), {"left", "right", "bottom"} <= scene.edges
    prefers_land = bool(scene.clear) or scene.variant % 2 == 1
    if shortest < SMALLEST_PICTURE:
        divider(scene)
    elif is_foot and scene.height < _SKY_FROM:
        landscape(scene, scene.bounds, scene.height / 0.74).paint(with_sky=False)
    elif shortest >= SMALLEST_LANDSCAPE and prefers_land and not scene.saves_ink:
        _brushed_landscape(scene)
    else:
        _place(scene, scene.in_turn(VIGNETTES), _within_margins(scene))


def _brushed_landscape(scene: Scene) -> None:
    reach = min(10, min(scene.width, scene.height) / 8)
    top = 0 if "top" in scene.edges else 0.6 * reach
    foot = 0 if "bottom" in scene.edges else 0.75 * reach
    area = scene.bounds._replace(bottom=scene.height - foot)
    unit = min(area.height - top - scene.bleed, 1.05 * scene.width)
    lowest = max((each.bottom for each in scene.clear), default=0)
    with running_dry(scene, reach):
        landscape(scene, area, max(0.7 * unit, min(unit, 1.5 * (area.height - lowest)))).paint()


def _within_margins(scene: Scene) -> Bounds:
    """The stage, less the page's margins and folio where it reaches the edge of the paper."""
    left, top, right, bottom = scene.stage
    margin = min(13, scene.stage.width / 6)
    left = max(left, scene.bleed + margin) if "left" in scene.edges else left
    right = min(right, scene.width - scene.bleed - margin) if "right" in scene.edges else right
    foot = min(19, scene.stage.height / 2.5) * ("bottom" in scene.edges)
    return Bounds(left, top, right, bottom - foot)


def _place(scene: Scene, vignette: Vignette, room: Bounds) -> None:
    """In the middle of the room, on a stain of gold, and between vines if the room is wide."""
    scale = min(room.width / vignette.width, min(room.height, LARGEST_VIGNETTE) / HEIGHT) * 0.94
    centre, half = room.centre, complex(vignette.width, HEIGHT) * scale / 2
    if room.width > 3.6 * half.real and room.height < _SKY_FROM:
        size = min(0.5, (room.width / 2 - half.real) / 70)
        wings(scene, room, size, half.real - 8 * size)
    elif not scene.saves_ink:
        reach = complex(min(room.width / 2, half.real * 1.6), min(room.height / 2, half.imag * 1.1))
        stain(scene, Bounds.around([centre - reach, centre + reach]))
    with scene.canvas.moved(centre, scale):
        vignette.draw(scene)


def emblem(scene: Scene) -> None:
    """For a title page."""
    _place(scene, scene.in_turn(VIGNETTES), scene.bounds)


def paper(scene: Scene) -> None:
    from rulewright.art.tome import washes

    palette = scene.palette
    if scene.saves_ink or palette.paper == "#ffffff" or is_dark(palette.paper):
        return
    tans = [mix(palette.paper, palette.second, share) for share in (0.5, 0.34, 0.2, 0.08, 0)]
    scale = min(_PAPER_PIXELS_PER_MM, pixels_per_mm(scene, scene.bounds))
    lay(
        scene,
        washes.parchment(scene.random, pixel_size(scene.bounds, scale), tans),
        scene.bounds,
    )
