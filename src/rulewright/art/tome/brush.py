"""Lays washes on the canvas, and gives them the ragged edge of a brush that has run dry.

The edge is an outline to clip by, and not transparency, so it suits any paper and any press.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING

from rulewright.art.geometry import Bounds, placed
from rulewright.art.outline import Outline, joined, polygon
from rulewright.art.scene import MM_PER_INCH, Scene
from rulewright.theme.palette import mix

if TYPE_CHECKING:
    from PIL.Image import Image

SHARE_OF_PPI = 0.8
"""A wash is soft, so it needs fewer pixels than a photograph, and that keeps a book small."""
FINEST_PPI = 180
MOST_PIXELS = 2_400_000
"""A larger picture is painted more coarsely, which bounds the time that it takes."""
EDGE_PIXELS_PER_MM = 5
_FAR = 500
_FEWEST_CORNERS = 3


def pixels_per_mm(scene: Scene, area: Bounds) -> float:
    finest = min(scene.ppi * SHARE_OF_PPI, FINEST_PPI) / MM_PER_INCH
    return min(finest, math.sqrt(MOST_PIXELS / (area.width * area.height)))


def pixel_size(area: Bounds, scale: float) -> tuple[int, int]:
    return max(2, math.ceil(area.width * scale)), max(2, math.ceil(area.height * scale))


def lay(scene: Scene, wash: Image, area: Bounds) -> None:
    """For a press it is enlarged, to the resolution that printers ask for."""
    if scene.ppi > FINEST_PPI:
        wash = wash.resize((scene.pixels(area.width), scene.pixels(area.height)))
    scene.canvas.image(wash, area)


def dry_reach(scene: Scene) -> float:
    """How wide a picture's ragged edge is."""
    return min(10, min(scene.width, scene.height) / 8)


@contextmanager
def running_dry(scene: Scene) -> Iterator[None]:
    """What is drawn inside stops short of `clear`, and of each edge that stays on the page."""
    from rulewright.art.tome import washes

    scale = min(EDGE_PIXELS_PER_MM, pixels_per_mm(scene, scene.bounds))
    dry = [Bounds(*(side * scale for side in area)) for area in _dry_areas(scene)]
    load = washes.bristles(
        scene.random, pixel_size(scene.bounds, scale), dry, dry_reach(scene) * scale
    )
    if not scene.saves_ink:
        stain = mix(scene.palette.paper, scene.palette.second, 0.42)
        scene.canvas.fill(traced(washes.rows_above(load, 108), 0, scale), stain, even_odd=True)
    with scene.canvas.clipped(traced(washes.rows_above(load, 128), 0, scale), even_odd=True):
        yield


def stain(scene: Scene, area: Bounds) -> None:
    """An oval of thin gold, to stand things on."""
    from rulewright.art.tome import washes

    scale = min(EDGE_PIXELS_PER_MM, pixels_per_mm(scene, area))
    load = washes.blot(scene.random, pixel_size(area, scale))
    for level, depth in (92, 0.26), (160, 0.38):
        colour = mix(scene.palette.paper, scene.palette.second, depth)
        edge = traced(washes.rows_above(load, level), area.at(0, 0), scale)
        scene.canvas.fill(edge, colour, even_odd=True)


def _dry_areas(scene: Scene) -> list[Bounds]:
    around = scene.bounds.grown(_FAR)
    beyond = {
        "left": around._replace(right=0),
        "top": around._replace(bottom=0),
        "right": around._replace(left=scene.width),
        "bottom": around._replace(top=scene.height),
    }
    # An area that touches an edge runs on past it, so that its corners are not rounded there.
    clear = [
        Bounds(
            area.left if area.left > 1 else around.left,
            area.top if area.top > 1 else around.top,
            area.right if area.right < scene.width - 1 else around.right,
            area.bottom,
        )
        for area in scene.clear
    ]
    return [*clear, *(area for edge, area in beyond.items() if edge not in scene.edges)]


def traced(rows: Sequence[bytes], corner: complex, scale: float) -> Outline:
    """The outlines of the pixels that are 1, to be filled by the even-odd rule."""
    # The first and last rows are repeated, so that an outline reaches the picture's very edge.
    ends = [
        [complex(x, y - 0.5) for run in re.finditer(b"\x01+", row) for x in run.span()]
        for y, row in enumerate([rows[0], *rows, rows[-1]])
    ]
    # Taken from left to right, the ends of two neighbouring rows' runs join up in pairs.
    links: dict[complex, list[complex]] = {}
    for upper, lower in pairwise([[], *ends, []]):
        both = sorted([*upper, *lower], key=lambda end: end.real)
        for one, other in zip(both[::2], both[1::2], strict=True):
            links.setdefault(one, []).append(other)
            links.setdefault(other, []).append(one)
    loops = (loop for loop in _loops(links) if len(loop) >= _FEWEST_CORNERS)
    return joined(polygon(placed(loop, corner, 1 / scale)) for loop in loops)


def _loops(links: dict[complex, list[complex]]) -> Iterator[list[complex]]:
    """Uses up `links`, which gives each point's two neighbours."""
    while links:
        point, ahead = links.popitem()
        loop = [point]
        while onward := [each for each in ahead if each in links]:
            loop.append(onward[0])
            ahead = links.pop(onward[0])
        yield loop
