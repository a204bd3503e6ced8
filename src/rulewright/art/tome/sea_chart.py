"""An old map of islands, in brown ink. It is pale enough to suit every edition."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import scattered
from rulewright.art.geometry import box, placed
from rulewright.art.outline import disc, from_svg, joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.brush import pixel_size, traced
from rulewright.art.tome.gems import gem
from rulewright.art.tome.heavens import polar
from rulewright.art.tome.landscape import ship
from rulewright.art.tome.pigments import NIGHT, enamel, gold
from rulewright.theme.palette import mix

_PIXELS_PER_MM = 3
_COAST, _WOODS, _PEAKS = 128, 146, 182
"""Heights of the land, from 0 to 255."""
_SHOALS = ((104, 0.3), (114, 0.22), (122, 0.13))
"""A height under the sea, and how blue the water is above it."""
_KEEP = "M-2 0V-3.4L-1.4-4.8-.8-3.4V-2H-.6V-4.6L0-6.4.6-4.6V-2H.8V-3.4L1.4-4.8 2-3.4V0Z"


def sea_chart(scene: Scene) -> None:
    from rulewright.art.tome import washes

    canvas, palette, stage = scene.canvas, scene.palette, scene.stage
    radius, ink = min(24, min(stage.width, stage.height) * 0.27), gold(palette)[0]
    rose = stage.centre + scene.in_turn((-0.4, 0.4), "side") * (stage.width - 3.6 * radius)
    size = pixel_size(scene.bounds, _PIXELS_PER_MM)
    land = washes.islands(scene.random, size, rose * _PIXELS_PER_MM, radius * _PIXELS_PER_MM)
    heights = land.tobytes()

    def height(at: complex) -> int:
        x, y = (
            min(side - 1, int(n * _PIXELS_PER_MM))
            for side, n in zip(size, (at.real, at.imag), strict=True)
        )
        return heights[y * size[0] + x]

    water = palette.paper if scene.saves_ink else NIGHT[2]
    canvas.fill(scene.bounds.corners, mix(palette.paper, water, 0.4))
    for level, depth in _SHOALS:
        shoal = traced(washes.rows_above(land, level), 0, _PIXELS_PER_MM)
        canvas.fill(shoal, mix(palette.paper, water, depth), even_odd=True)
        canvas.stroke(shoal, mix(palette.paper, NIGHT[2], 0.55), 0.1)
    rhumbs = lines([rose, polar(rose, scene.width + scene.height, n / 32)] for n in range(32))
    canvas.stroke(rhumbs, mix(palette.paper, ink, 0.55), 0.11)
    coast = traced(washes.rows_above(land, _COAST), 0, _PIXELS_PER_MM)
    canvas.fill(
        coast, mix(palette.paper, palette.second, 0.3 * (not scene.saves_ink)), even_odd=True
    )
    canvas.stroke(coast, ink, 0.3)
    _features(scene, height, [(rose, radius)])
    compass_rose(scene, rose, radius)


def _features(
    scene: Scene, height: Callable[[complex], int], taken: list[tuple[complex, float]]
) -> None:
    """Ships at sea, keeps near the shore, and woods and peaks inland."""
    random, bounds, area = scene.random, scene.bounds, scene.width * scene.height
    peak, tree, keep, vessel = _symbols(scene)
    kinds = (vessel, 0, 108, 7, 1600), (keep, 134, 150, 3.4, 420)
    marks = []
    for symbol, lowest, highest, radius, room in (
        *kinds,
        (peak, _PEAKS, 255, 1.9, 7),
        (tree, _WOODS, _PEAKS - 12, 0.8, 5),
    ):

        def suits(at: complex, _: float, lowest: int = lowest, highest: int = highest) -> bool:
            return lowest <= height(at) <= highest

        radii = [radius] * min(2500, int(area / room))
        found = scattered(random, bounds, radii, suits, taken=taken)[len(taken) :]
        marks += [(at, symbol) for at, _ in found]
        taken = taken + found * (radius > 2)
    for at, symbol in sorted(marks, key=lambda mark: mark[0].imag):
        scene.canvas.stamp(symbol, at + 1.2j, random.uniform(0.85, 1.25))


def _symbols(scene: Scene) -> list[ArtCanvas]:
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


def compass_rose(scene: Scene, at: complex, radius: float) -> None:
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
