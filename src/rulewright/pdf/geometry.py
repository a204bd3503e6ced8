"""Rectangles, lines and crop marks in PDF coordinates: points, with y upwards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import pikepdf

from rulewright.project.paper import Paper

LineSegment = tuple[float, float, float, float]

HAIRLINE = 0.3
MARK_LENGTH = 12.0
MARK_GAP = 3.0
"""The space between the bleed and a crop mark, so that no mark shows on a badly cut page."""


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def of(cls, box: pikepdf.Object) -> Rect:
        """Read a PDF rectangle, which may give any two opposite corners."""
        x0, y0, x1, y1 = map(float, box.as_list())
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @classmethod
    def at(cls, left: float, bottom: float, size: Paper) -> Rect:
        return cls(left, bottom, left + size.width, bottom + size.height)

    @property
    def size(self) -> Paper:
        return Paper(self.right - self.left, self.top - self.bottom)

    def grown(self, left: float, bottom: float, right: float, top: float) -> Rect:
        return Rect(self.left - left, self.bottom - bottom, self.right + right, self.top + top)

    def padded(self, length: float) -> Rect:
        return self.grown(length, length, length, length)

    def intersection(self, other: Rect) -> Rect:
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def gaps_to(self, outer: Rect) -> tuple[float, float, float, float]:
        """The distance to each of `outer`'s edges; negative where this sticks out."""
        return (
            self.left - outer.left,
            self.bottom - outer.bottom,
            outer.right - self.right,
            outer.top - self.top,
        )

    def array(self) -> pikepdf.Array:
        return pikepdf.Array([round(side, 4) for side in self])

    def clip(self) -> str:
        """The operators that clip drawing to this rectangle."""
        return (
            f"{format_operands(self.left, self.bottom, self.size.width, self.size.height)} re W n"
        )


def trim_of(page: pikepdf.Page) -> Rect:
    return Rect.of(page.trimbox)


def bleed_of(page: pikepdf.Page) -> Rect:
    return Rect.of(page.bleedbox).intersection(Rect.of(page.mediabox))


def is_bound_on_right(pdf: pikepdf.Pdf) -> bool:
    """Whether the pages turn from right to left, as in a Hebrew or Arabic book."""
    preferences = pdf.Root.get("/ViewerPreferences", pikepdf.Dictionary())
    return preferences.get("/Direction") == pikepdf.Name.R2L


def format_operands(*values: float) -> str:
    return " ".join(f"{round(value, 5) + 0.0:.5f}".rstrip("0").rstrip(".") for value in values)


def stroke(lines: Iterable[LineSegment], style: str = "") -> str:
    """The operators that draw these lines: black hairlines, unless `style` sets otherwise."""
    path = " ".join(
        f"{format_operands(*line[:2])} m {format_operands(*line[2:])} l" for line in lines
    )
    return f"q 0 G {HAIRLINE} w {style} {path} S Q" if path else ""


def cut_marks(columns: Iterable[float], rows: Iterable[float], around: Rect) -> list[LineSegment]:
    """Crop marks outside `around`, in line with cuts at these x and y positions."""
    near, far = around.padded(MARK_GAP), around.padded(MARK_GAP + MARK_LENGTH)
    lines: list[LineSegment] = []
    for x in columns:
        lines += [(x, near.bottom, x, far.bottom), (x, near.top, x, far.top)]
    for y in rows:
        lines += [(near.left, y, far.left, y), (near.right, y, far.right, y)]
    return lines
