"""Tones made of solid ink: hatching and screens of dots."""

from __future__ import annotations

import cmath
import math

from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds, Polygon, Segment, placed, sides_of
from rulewright.art.outline import disc, line

PITCH = 1.15
"""Between the dots of a screen, whatever the size of the picture."""
SMALLEST_DOT = 0.16
_DOT_LENGTH = 0.002
"""A dot is a dash with round ends. Some viewers leave out one with no length at all."""


def hatching(polygon: Polygon, angle: float, gap: float) -> list[Segment]:
    """Parallel lines across a polygon."""
    turn = cmath.rect(1, angle)
    sides = sides_of(placed(polygon, 0, 1 / turn))
    top, bottom = min(a.imag for a, _ in sides), max(a.imag for a, _ in sides)
    count = max(1, round((bottom - top) / gap))
    segments: list[Segment] = []
    for row in range(count):
        y = top + (row + 0.5) * (bottom - top) / count
        xs = sorted(
            a.real + (b - a).real * (y - a.imag) / (b - a).imag
            for a, b in sides
            if (a.imag > y) != (b.imag > y)
        )
        cuts = [complex(x, y) * turn for x in xs]
        segments += zip(cuts[::2], cuts[1::2], strict=True)
    return segments


def dot_screen(
    canvas: ArtCanvas, bounds: Bounds, ink: str, start: float, end: float, pitch: float = PITCH
) -> None:
    """A 45° halftone, whose tone runs from `start` at the top to `end`. A tone of 1 is solid."""
    step = pitch / math.sqrt(2)
    for row in range(math.floor(bounds.top / step), math.ceil(bounds.bottom / step) + 1):
        y = row * step
        size = _dot_size(start + (end - start) * (y - bounds.top) / max(bounds.height, step), pitch)
        x = (2 * math.floor(bounds.left / step / 2) - row % 2) * step
        if size > SMALLEST_DOT:
            run = line([complex(x, y), complex(bounds.right + step, y)])
            canvas.stroke(run, ink, size, dash=(_DOT_LENGTH, 2 * step - _DOT_LENGTH))


def dot_glow(
    canvas: ArtCanvas, centre: complex, radius: float, reach: float, ink: str, tone: float = 0.5
) -> None:
    """Rings of dots that fade outwards from a disc."""
    count = max(2, round(reach / PITCH))
    for ring in range(count):
        own = radius + (ring + 0.4) * PITCH
        gap = math.tau * own / round(math.tau * own / PITCH / 1.1)
        size = _dot_size(tone * (1 - ring / count) ** 1.7, PITCH) + 0.1
        canvas.stroke(disc(centre, own), ink, size, dash=(_DOT_LENGTH, gap - _DOT_LENGTH))


def _dot_size(tone: float, pitch: float) -> float:
    """The diameter of a dot that inks this share of the paper. Large dots overlap."""
    tone = min(max(tone, 0), 1)
    return pitch * (2 * math.sqrt(tone / math.pi) + 0.32 * tone**6)
