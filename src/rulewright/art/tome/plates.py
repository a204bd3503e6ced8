"""The pictures inside the book, each composed to suit its box."""

from __future__ import annotations

from rulewright.art.geometry import Bounds
from rulewright.art.scene import Motif, Scene
from rulewright.art.tome.brush import dry_reach, lay, pixel_size, pixels_per_mm, running_dry, stain
from rulewright.art.tome.crypt import crypt
from rulewright.art.tome.foregrounds import cave_mouth, forest_edge
from rulewright.art.tome.landscape import Landscape, landscape
from rulewright.art.tome.ornaments import divider, wings
from rulewright.art.tome.orrery import orrery
from rulewright.art.tome.pigments import aged
from rulewright.art.tome.sea_chart import sea_chart
from rulewright.art.tome.vignettes import ASTROLABE, HEIGHT, OLD_TREE, VIGNETTES, Vignette, wyrm
from rulewright.theme.palette import WHITE, is_dark

SMALLEST_PICTURE = 9
"""A box with a shorter side than this gets an ornament."""
SMALLEST_PLATE = 56
"""A hole with a shorter side than this gets a vignette, and no picture that fills it."""
DEEP_HOLE = 100
LARGEST_VIGNETTE = 64
_SKY_FROM = 46
"""In a shallower strip there is only a horizon."""
_WIDEST_COLUMN = 115
"""A wider hole, with its margin, spans the page."""
_PAPER_PIXELS_PER_MM = 3


def opener(scene: Scene) -> None:
    """A landscape: in the open, or seen from a wood or a cave."""
    if min(scene.width, scene.height) < SMALLEST_PICTURE:
        divider(scene)
        return
    foreground = scene.in_turn((forest_edge, cave_mouth, None, None, None, None), "foreground")
    is_framed = foreground and scene.width > 1.6 * scene.height and not scene.saves_ink
    with running_dry(scene):
        view = _landscape_within_brush(scene, spread=0.72 if is_framed else 1)
        view.paint()
        if foreground and is_framed:
            foreground(scene, view.mood, view.area)


def panorama(scene: Scene) -> None:
    if scene.saves_ink:
        opener(scene)
    else:
        landscape(scene, scene.bounds, min(scene.height, scene.width)).paint()


def spot(scene: Scene) -> None:
    """A picture that fills the hole, or a vignette that stands in it."""
    shortest = min(scene.stage.width, scene.stage.height)
    is_strip = {"left", "right", "bottom"} <= scene.edges and scene.height < _SKY_FROM
    plate = _plate(scene)
    if shortest < SMALLEST_PICTURE:
        divider(scene)
    elif plate and is_strip:
        landscape(scene, scene.bounds, scene.height / 0.8).paint(with_sky=False)
    elif plate and shortest >= SMALLEST_PLATE:
        with running_dry(scene):
            plate(scene)
    else:
        _place(scene, _vignette(scene), _within_margins(scene))


def _plate(scene: Scene) -> Motif | None:
    """None goes under an opener's painting. Elsewhere, a deep hole always takes one."""
    plate = scene.in_turn((sea_chart, crypt, orrery, _vista), "plate")
    if scene.options.get("page") == "0":
        return None
    if scene.saves_ink:
        return plate if plate is sea_chart else None
    return plate if scene.height > DEEP_HOLE or scene.variant % 3 == 0 else None


def _vignette(scene: Scene) -> Vignette:
    """The opener may have a dragon, so there is no other on its spread."""
    chosen = scene.in_turn(VIGNETTES)
    return OLD_TREE if chosen.draw is wyrm and scene.number("page", 2, 0, 2) < 2 else chosen


def _vista(scene: Scene) -> None:
    _landscape_within_brush(scene).paint()


def _landscape_within_brush(scene: Scene, spread: float = 1) -> Landscape:
    """Scaled so that the brush's ragged edge takes only sky and ground."""
    top = 0 if "top" in scene.edges else 0.6 * dry_reach(scene)
    foot = 0 if "bottom" in scene.edges else 0.75 * dry_reach(scene)
    area = scene.bounds._replace(bottom=scene.height - foot)
    tallest = min(area.height - top - scene.bleed, 1.05 * scene.width)
    under_text = area.height - max((each.bottom for each in scene.clear), default=0)
    return landscape(scene, area, max(0.7 * tallest, min(tallest, 1.5 * under_text)), spread=spread)


def _within_margins(scene: Scene) -> Bounds:
    """The stage, less the page's margins and folio where it reaches the edge of the paper."""
    left, top, right, bottom = scene.stage
    spans_page = {"left", "right"} <= scene.edges or scene.width > _WIDEST_COLUMN
    margin = scene.width * (0.1 if spans_page else 0.17)
    left = max(left, scene.bleed + margin) if "left" in scene.edges else left
    right = min(right, scene.width - scene.bleed - margin) if "right" in scene.edges else right
    foot = min(19, scene.stage.height / 2.5) * ("bottom" in scene.edges)
    return Bounds(left, top, right, bottom - foot)


def _place(scene: Scene, vignette: Vignette, room: Bounds) -> None:
    """In the middle of the room, on a stain of gold, and between vines if the room is wide."""
    scale = min(room.width / vignette.width, min(room.height, LARGEST_VIGNETTE) / HEIGHT) * 0.94
    centre, half = room.centre, complex(vignette.width, HEIGHT) * scale / 2
    if room.width > 3.6 * half.real and room.height < _SKY_FROM:
        # The room is only an estimate of the text's measure, so the vines stop well short of it.
        span = room.grown(-0.07 * room.width)
        size = min(0.5, (span.width / 2 - half.real) / 66)
        wings(scene, span, size, half.real - 8 * size)
    elif not scene.saves_ink:
        reach = complex(min(room.width / 2, half.real * 1.6), min(room.height / 2, half.imag * 1.1))
        stain(scene, Bounds.around([centre - reach, centre + reach]))
    with scene.canvas.moved(centre, scale):
        vignette.draw(scene)


def emblem(scene: Scene) -> None:
    """For a title page."""
    _place(scene, ASTROLABE, scene.bounds)


def paper(scene: Scene) -> None:
    from rulewright.art.tome import washes

    palette = scene.palette
    if scene.saves_ink or palette.paper == WHITE or is_dark(palette.paper):
        return
    tans = [aged(palette, age) for age in (1.15, 0.72, 0.38, 0.14, 0)]
    scale = min(_PAPER_PIXELS_PER_MM, pixels_per_mm(scene, scene.bounds))
    lay(
        scene,
        washes.parchment(scene.random, pixel_size(scene.bounds, scale), tans),
        scene.bounds,
    )
