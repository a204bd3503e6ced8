"""Where an SVG element lies. Each function raises `ValueError` if it cannot tell."""

from __future__ import annotations

import math
import re
from itertools import compress, pairwise
from typing import Any
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

from rulewright.pictures.cleaning.svg_styles import Style
from rulewright.pictures.units import PIXELS_PER_UNIT

Point = tuple[float, float]
Outline = list[Point]
Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_FARTHEST = 1e7


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def length(text: str, em: float | None = None) -> float:
    found = re.fullmatch(f"({_NUMBER})([a-z]*)", text.strip())
    unit = found and (em if found[2] == "em" else PIXELS_PER_UNIT.get(found[2] or "px"))
    if not found or unit is None:
        raise ValueError(text)
    return float(found[1]) * unit


def lengths(style: Style, *names: str) -> list[float]:
    return [length(style.get(name, "0")) for name in names]


def transform_of(style: Style) -> Any:
    text, matrix = style.get("transform", ""), Identity
    steps = re.findall(r"(\w+)\s*\(([-+0-9.,eE\s]*)\)", text)
    if len(steps) != text.count("(") or (steps and any(k.startswith("transform-") for k in style)):
        raise ValueError(text)
    for name, arguments in steps:
        match name, numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as values:
                matrix = matrix.transform(values)
            case (("translate" | "scale"), ([_] | [_, _]) as values):
                matrix = getattr(matrix, name)(*values)
            case "rotate", [degrees, *centre]:
                x, y = centre or (0, 0)
                matrix = matrix.translate(x, y).rotate(math.radians(degrees)).translate(-x, -y)
            case _:
                raise ValueError(text)
    return matrix


def fitted(content: Rectangle, frame: Rectangle, style: Style) -> Any:
    """The transform that puts a view box or a raster picture in its frame."""
    if min(*content[2:], *frame[2:]) <= 0:
        raise ValueError(frame)
    rule = style.get("preserveAspectRatio", "xMidYMid")
    scales = [frame[2] / content[2], frame[3] / content[3]]
    if "none" not in rule:
        scales = [(max if "slice" in rule else min)(scales)] * 2
    shares = [0 if f"{axis}Min" in rule else 1 if f"{axis}Max" in rule else 0.5 for axis in "xY"]
    x, y = (
        frame[i] + shares[i] * (frame[i + 2] - content[i + 2] * scales[i]) - content[i] * scales[i]
        for i in (0, 1)
    )
    return Transform(scales[0], 0, 0, scales[1], x, y)


def corners(rectangle: Rectangle, matrix: Any) -> Outline:
    x, y, width, height = rectangle
    points = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return _checked(matrix.transformPoints(points))


def outlines(element: Element, style: Style, matrix: Any) -> list[Outline]:
    """A shape's subpaths, with each curve as short straight lines."""
    pen = _Flattener(None)
    try:
        parse_path(_path_data(element.tag, style), TransformPen(pen, matrix))
    except (IndexError, TypeError, ArithmeticError) as error:
        raise ValueError(element.tag) from error
    return [_checked(outline) for outline in pen.outlines]


def path_with_only(data: str, outlines: list[Outline], kept: list[bool], matrix: Any) -> str:
    """The data of a path with some of its subpaths, whose `outlines` were found with `matrix`."""
    subpaths = re.findall(rf"([Mm])\s*{_NUMBER}[\s,]*{_NUMBER}[\s,]*([^Mm]*)", data)
    if len(subpaths) != len(outlines) or not matrix.xx * matrix.yy - matrix.xy * matrix.yx:
        raise ValueError(data)
    pieces = []
    for (move, rest), outline in compress(zip(subpaths, outlines, strict=True), kept):
        # A relative start would move, and numbers that follow a start mean lines.
        x, y = matrix.inverse().transformPoint(outline[0])
        line = "" if not rest or rest[0].isalpha() else {"M": "L", "m": "l"}[move]
        pieces.append(f"M{x:.10g} {y:.10g}{line}{rest}")
    return "".join(pieces)


def _checked(outline: Outline) -> Outline:
    if not all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in outline):
        raise ValueError("out of range")
    return outline


def _path_data(tag: str, style: Style) -> str:
    if tag == "path":
        return style.get("d", "")
    if tag in ("polygon", "polyline"):
        return f"M{style.get('points', '')}"
    if tag == "line":
        return "M{} {}L{} {}".format(*lengths(style, "x1", "y1", "x2", "y2"))
    radii = ("r", "r") if tag == "circle" else ("rx", "ry")
    rx, ry = (length(style.get(a) or style.get(b, "0")) for a, b in (radii, radii[::-1]))
    if tag == "rect":
        x, y, width, height = lengths(style, "x", "y", "width", "height")
    elif tag in ("circle", "ellipse"):
        cx, cy = lengths(style, "cx", "cy")
        x, y, width, height = cx - rx, cy - ry, 2 * rx, 2 * ry
    else:
        raise ValueError(tag)
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    across, down = width - 2 * rx, height - 2 * ry
    turn = f"a{rx} {ry} 0 0 1 " if rx and ry else "l"
    return (
        f"M{x + rx} {y}h{across}{turn}{rx} {ry}v{down}{turn}{-rx} {ry}"
        f"h{-across}{turn}{-rx} {-ry}v{-down}{turn}{rx} {-ry}z"
    )


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: None) -> None:
        super().__init__(glyphs)
        self.outlines: list[Outline] = []

    def _moveTo(self, point: Point) -> None:
        self.outlines.append([point])

    def _lineTo(self, point: Point) -> None:
        self.outlines[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        a, b, c, d = points = [complex(*p) for p in (self.outlines[-1][-1], *controls)]
        steps = min(64, 1 + math.isqrt(int(sum(abs(q - p) for p, q in pairwise(points)))))
        for step in range(1, steps + 1):
            t, s = step / steps, 1 - step / steps
            point = s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d
            self.outlines[-1].append((point.real, point.imag))
