"""An old map of islands, in brown ink. It is pale enough to suit every edition."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import scattered
from rulewright.art.geometry import box, placed
from rulewright.art.outline import Outline, disc, from_svg, joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.brush import dry_reach, pixel_size, traced
from rulewright.art.tome.gems import gem
from rulewright.art.tome.heavens import polar
from rulewright.art.tome.landscape import ship
from rulewright.art.tome.pigments import NIGHT, enamel, gold
from rulewright.theme.palette import mix

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_PER_MM = 3
_COAST = 128
"""Heights run from 0 to 255."""
_SHOALS = ((104, 0.3), (114, 0.22), (122, 0.13))
"""A height under the sea, and how blue the water is above it."""
_KEEP = "M-2 0V-3.4L-1.4-4.8-.8-3.4V-2H-.6V-4.6L0-6.4.6-4.6V-2H.8V-3.4L1.4-4.8 2-3.4V0Z"


class Habitat(NamedTuple):
    """Where one kind of symbol is scattered."""

    heights: range
    radius: float
    area_each: float
    """A place is tried for each of these square millimetres."""


_SHIPS, _KEEPS = Habitat(range(108), 7, 1100), Habitat(range(134, 150), 3.4, 300)
_PEAKS, _WOODS = Habitat(range(182, 256), 1.9, 7), Habitat(range(146, 170), 0.8, 5)
_MOST_TRIES = 2500
_HULL = (-6 + 2j, 3j, 6 + 2j)
"""A ship's stern, keel and bow, from its place."""
_CLEAR_OF_TRIM, _FOLIO_HEIGHT = 8, 11


def sea_chart(scene: Scene) -> None:
    from rulewright.art.tome import washes

    stage = scene.stage
    radius = min(24, min(stage.width, stage.height) * 0.27)
    rose = stage.centre + scene.in_turn((-0.4, 0.4), "side") * (stage.width - 3.6 * radius)
    size = pixel_size(scene.bounds, _PIXELS_PER_MM)
    land = washes.islands(scene.random, size, rose * _PIXELS_PER_MM, radius * _PIXELS_PER_MM)

    def contour(height: int) -> Outline:
        return traced(washes.rows_above(land, height), 0, _PIXELS_PER_MM)

    _sea(scene, contour, rose)
    _land(scene, contour(_COAST))
    _features(scene, land, (rose, radius))
    _compass_rose(scene, rose, radius)


def _sea(scene: Scene, contour: Callable[[int], Outline], rose: complex) -> None:
    """Paler towards the shore, and crossed by the compass's lines."""
    canvas, paper = scene.canvas, scene.palette.paper
    water = paper if scene.saves_ink else NIGHT[2]
    canvas.fill(scene.bounds.corners, mix(paper, water, 0.4))
    for height, blueness in _SHOALS:
        canvas.fill(shoal := contour(height), mix(paper, water, blueness), even_odd=True)
        canvas.stroke(shoal, mix(paper, NIGHT[2], 0.55), 0.1)
    rhumbs = lines([rose, polar(rose, scene.width + scene.height, n / 32)] for n in range(32))
    canvas.stroke(rhumbs, mix(paper, gold(scene.palette)[0], 0.55), 0.11)


def _land(scene: Scene, coast: Outline) -> None:
    palette = scene.palette
    sand = palette.paper if scene.saves_ink else mix(palette.paper, palette.second, 0.3)
    scene.canvas.fill(coast, sand, even_odd=True)
    scene.canvas.stroke(coast, gold(palette)[0], 0.3)


def _features(scene: Scene, land: Image, rose: tuple[complex, float]) -> None:
    """Ships and keeps get room of their own. Peaks and woods may overlap each other."""
    heights = land.tobytes()

    inner = scene.bounds.grown(-scene.bleed - _CLEAR_OF_TRIM)
    inner = inner._replace(bottom=inner.bottom - _FOLIO_HEIGHT * ("bottom" in scene.edges))

    def height(at: complex) -> int:
        return heights[int(at.imag * _PIXELS_PER_MM) * land.width + int(at.real * _PIXELS_PER_MM)]

    def is_whole(at: complex, radius: float) -> bool:
        """Whether a symbol escapes the trim, the folio and the brush's ragged edge."""
        return inner.distance(at) == 0 and scene.is_free(at, radius + dry_reach(scene))

    def places(habitat: Habitat, taken: list[tuple[complex, float]]) -> list[tuple[complex, float]]:
        def suits(at: complex, radius: float) -> bool:
            if habitat in (_SHIPS, _KEEPS) and not is_whole(at, radius):
                return False
            is_aground = habitat is _SHIPS and any(height(at + end) >= _COAST for end in _HULL)
            return height(at) in habitat.heights and not is_aground

        tries = min(_MOST_TRIES, int(scene.width * scene.height / habitat.area_each))
        found = scattered(scene.random, scene.bounds, [habitat.radius] * tries, suits, taken=taken)
        return found[len(taken) :]

    ships, keeps = places(_SHIPS, [rose]), places(_KEEPS, [rose])
    groups = places(_PEAKS, keeps), places(_WOODS, keeps), keeps, ships
    kinds = zip(_symbols(scene), groups, strict=True)
    marks = [(at, symbol) for symbol, group in kinds for at, _ in group]
    for at, symbol in sorted(marks, key=lambda mark: mark[0].imag):
        scene.canvas.stamp(symbol, at + 1.2j, scene.random.uniform(0.85, 1.25))


def _symbols(scene: Scene) -> list[ArtCanvas]:
    """A peak, a tree, a keep and a ship."""
    ink, paper = gold(scene.palette)[0], scene.palette.paper
    peak, tree, keep, vessel = symbols = [ArtCanvas() for _ in range(4)]
    slopes = [-3.2, -1.5 - 2j, -0.9 - 2.3j, -4.2j, 1.3 - 2.2j, 3.2]
    peak.fill(slopes, paper)
    peak.fill([-4.2j, 1.3 - 2.2j, 3.2, 0.7, -0.1 - 1.3j, 0.4 - 2.4j], mix(paper, ink, 0.55))
    peak.stroke(lines([slopes]), ink, 0.2)
    tree.fill(box(-0.1, -0.6, 0.2, 0.8), ink)
    tree.stroke([-0.9 - 0.4j, -2.7j, 0.9 - 0.4j], ink, 0.14, fill=mix(paper, "#4f6b3c", 0.65))
    keep.stroke(from_svg(_KEEP), ink, 0.16, fill=enamel(scene.palette)[2])
    with vessel.moved(2j, 0.27):
        ship(vessel, ink, enamel(scene.palette))
    return symbols


def _compass_rose(scene: Scene, at: complex, radius: float) -> None:
    canvas, brass, paper = scene.canvas, gold(scene.palette), scene.palette.paper
    canvas.stroke(disc(at, radius * 0.74), brass[0], radius / 90, fill=paper)
    canvas.stroke(
        disc(at, radius * 0.68), brass[1], radius / 16, cap="butt", dash=[radius / 15] * 2
    )
    points = (16, 0.62, brass[1]), (8, 0.8, NIGHT[1]), (4, 1.06, enamel(scene.palette)[1])
    for count, reach, colour in points:
        turns = [polar(0, radius, n / count) for n in range(count)]
        for side, fill in (1, colour), (-1, paper):
            halves = (placed([0, complex(0.24, 0.13 * side), reach], at, turn) for turn in turns)
            canvas.stroke(joined(map(polygon, halves)), brass[0], radius / 130, fill=fill)
    canvas.stroke(disc(at, radius * 0.3), brass[0], radius / 90, fill=brass[2])
    gem(scene, 0, at, radius * 0.27)
