"""Paths of lines and curves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.art.geometry import Polygon, Transform

_CIRCLE_HANDLE = 0.5523
"""How far a curve's control points lie from its ends, for a quarter of a unit circle."""


@dataclass(frozen=True)
class Outline:
    verbs: str = ""
    """`M` moves and `L` draws a line, to one point; `C` curves, by three; `Z` closes."""
    points: Sequence[complex] = ()

    def transformed(self, transform: Transform) -> Outline:
        return Outline(self.verbs, transform.apply(self.points))


def joined(outlines: Iterable[Outline]) -> Outline:
    """One outline, which is quicker to paint and smaller to store than many."""
    parts = list(outlines)
    return Outline("".join(o.verbs for o in parts), [p for o in parts for p in o.points])


def line(points: Sequence[complex]) -> Outline:
    return Outline("M" + "L" * (len(points) - 1), points) if points else Outline()


def lines(runs: Iterable[Sequence[complex]]) -> Outline:
    return joined(map(line, runs))


def polygon(corners: Polygon) -> Outline:
    return Outline(line(corners).verbs + "Z", corners) if corners else Outline()


def disc(centre: complex, radius: float) -> Outline:
    points = [centre + radius]
    for turn in 1, 1j, -1, -1j:
        quarter = complex(1, _CIRCLE_HANDLE), complex(_CIRCLE_HANDLE, 1), 1j
        points += [centre + p * turn * radius for p in quarter]
    return Outline("MCCCCZ", points)


def curve(points: Sequence[complex], closed: bool = False) -> Outline:
    """A smooth curve through every point."""
    ends = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    handles = [points[0]]
    for a, b, c, d in zip(ends, ends[1:], ends[2:], ends[3:], strict=False):
        handles += [b + (c - a) / 6, c - (d - b) / 6, c]
    return Outline("M" + "C" * (len(ends) - 3) + "Z" * closed, handles)


def from_svg(path_data: str) -> Outline:
    """Read the `d` of an SVG path. This is slow: keep it for fixed shapes."""
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    parse_path(path_data, pen := RecordingPen())
    return from_pen_calls(pen.value)


def from_pen_calls(calls: Iterable[tuple[str, Any]]) -> Outline:
    """Convert what a fontTools `RecordingPen` holds."""
    verbs, points = "", list[complex]()
    for method, pairs in calls:
        given = [complex(*pair) for pair in pairs]
        if method == "qCurveTo":
            control, end = given
            given = [(points[-1] + 2 * control) / 3, (end + 2 * control) / 3, end]
        verbs += _VERBS[method]
        points += given
    return Outline(verbs, points)


_VERBS = {
    "moveTo": "M",
    "lineTo": "L",
    "curveTo": "C",
    "qCurveTo": "C",
    "closePath": "Z",
    "endPath": "",
}
