"""Hatching and dots for a chart's shapes, as plain strokes, which every printer can take."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulewright.figures.canvas import Point, Stroke

LINE_WIDTH, DOT_WIDTH = 0.55, 1.4


def hatched(
    outline: Sequence[Point], colour: str, gap: float, is_dotted: bool, is_falling: bool
) -> Stroke:
    """Diagonals, `gap` apart along the x axis, which are cut to the outline."""
    path, flip = [], -1 if is_falling else 1
    for offset, left, right in _diagonals([(x, flip * y) for x, y in outline], gap):
        if is_dotted:
            # Each row starts on the same lattice, or the dots would follow the outline.
            left = math.ceil(left / (gap / 2)) * gap / 2
        if left < right:
            start, end = flip * (offset - left), flip * (offset - right)
            path.append(f"M{left:.1f} {start:.1f}L{right:.1f} {end:.1f}")
    if is_dotted:
        dashes = f"0.01 {gap / math.sqrt(2) - 0.01:.2f}"
        return Stroke("".join(path), colour=colour, width=DOT_WIDTH, dashes=dashes, is_round=True)
    return Stroke("".join(path), colour=colour, width=LINE_WIDTH)


def _diagonals(outline: Sequence[Point], gap: float) -> Iterator[tuple[float, float, float]]:
    """For each stretch inside the outline of a line `x + y = offset`: that, and its ends' x."""
    corners = [(x, x + y) for x, y in (*outline, outline[0])]
    offsets = [offset for _, offset in corners]
    for index in range(math.ceil(min(offsets) / gap), math.ceil(max(offsets) / gap)):
        offset = index * gap
        crossings = sorted(
            x1 + (x2 - x1) * (offset - at1) / (at2 - at1)
            for (x1, at1), (x2, at2) in pairwise(corners)
            if (at1 <= offset) != (at2 <= offset)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            yield offset, left, right
