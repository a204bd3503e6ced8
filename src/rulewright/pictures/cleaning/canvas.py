"""A coarse map of which parts of a picture can still be seen. In doubt, a part can."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw

from rulewright.pictures.cleaning.svg_geometry import Outline

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the canvas's pixels."""
_EDGE = 3
"""The width of the band along an outline that counts as neither inside nor outside."""
MAX_WORK = 10_000_000_000
"""In pixels looked at. It takes about as long to trace a point as to look at `_POINT_WORK`."""
_POINT_WORK = 2000


class TooIntricate(Exception):
    """Finding what a picture hides would take too long."""


@dataclass(frozen=True)
class Clip:
    """The masks of a clipping path within `box`: all that may be inside, and all that surely is."""

    box: Box
    outer: Image.Image
    inner: Image.Image


class Canvas:
    """A mask of the area that nothing covers yet. Shapes are given from the front to the back."""

    def __init__(self, width: int, height: int) -> None:
        self._open = Image.new("L", (width, height), 255)
        self._work = 0
        self.box: Box = (0, 0, width, height)

    def box_of(self, outlines: Sequence[Outline], margin: float = 0) -> Box:
        """The part of the canvas around the outlines, which is empty if they lie outside it."""
        xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
        left, top = (max(0, math.floor(min(side) - margin)) for side in (xs, ys))
        right = min(self._open.width, math.floor(max(xs) + margin) + 1)
        bottom = min(self._open.height, math.floor(max(ys) + margin) + 1)
        self._spend(max(0, right - left) * max(0, bottom - top) + _POINT_WORK * len(xs))
        return (left, top, right, bottom) if left < right and top < bottom else (0, 0, 0, 0)

    def visible(self, box: Box, clips: Sequence[Clip]) -> Image.Image:
        mask = self._open.crop(box)
        self._spend(mask.width * mask.height * (1 + len(clips)))
        for clip in clips if mask.width else ():
            mask = ImageChops.darker(mask, clip.outer.crop(_within(box, clip.box)))
        return mask

    def cover(self, outlines: Sequence[Outline], clips: Sequence[Clip]) -> None:
        """Note an opaque shape."""
        box = self.box_of(outlines)
        if min(box[2] - box[0], box[3] - box[1]) > _EDGE:
            mask = _mask(box, [_joined(outlines)], edge=0)
            for clip in clips:
                mask = ImageChops.darker(mask, clip.inner.crop(_within(box, clip.box)))
            self._open.paste(0, box, mask)

    def clip(self, shapes: Sequence[Sequence[Outline]]) -> Clip:
        every = [outline for shape in shapes for outline in shape]
        box = self.box_of(every, _EDGE)
        inner = _mask(box, [_joined(shape) for shape in shapes], edge=0)
        # Where an outline crosses itself, the even-odd rule may leave out too much.
        is_simple = all(map(_turns_once, every))
        outer = _mask(box, every, edge=255) if is_simple else Image.new("L", inner.size, 255)
        return Clip(box, outer, inner)

    def mask(self, shapes: Sequence[tuple[Sequence[Outline], bool]]) -> Clip:
        """The clip of an SVG `mask`, from its shapes in order, each with whether it is black."""
        seen = Image.new("L", self._open.size)
        self._spend(seen.width * seen.height)
        for outlines, is_black in shapes:
            shape = self.clip([outlines])
            seen.paste(0 if is_black else 255, shape.box, shape.inner if is_black else shape.outer)
        return Clip(self.box, seen, Image.new("L", (0, 0)))

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise TooIntricate


def _within(box: Box, frame: Box) -> Box:
    return box[0] - frame[0], box[1] - frame[1], box[2] - frame[0], box[3] - frame[1]


def _joined(outlines: Sequence[Outline]) -> Outline:
    """One outline, in which a subpath inside another is a hole."""
    return [point for outline in outlines for point in (*outline, outline[0], outlines[0][0])]


def _turns_once(outline: Outline) -> bool:
    points = [complex(*point) for point in outline]
    sides = [b - a for a, b in zip(points, [*points[1:], points[0]], strict=True) if a != b]
    turns = [b / a for a, b in zip(sides, [*sides[1:], *sides[:1]], strict=True)]
    return abs(sum(math.atan2(turn.imag, turn.real) for turn in turns)) < 3 * math.pi


def _mask(box: Box, outlines: Sequence[Outline], edge: int) -> Image.Image:
    mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
    draw = ImageDraw.Draw(mask)
    for outline in outlines:
        points = [(x - box[0], y - box[1]) for x, y in (*outline, outline[0])]
        draw.polygon(points, 255)
        draw.line(points, edge, _EDGE)
    return mask
