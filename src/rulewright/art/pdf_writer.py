"""Writes a canvas as a PDF form XObject, with no transparency but that of its images."""

from __future__ import annotations

import io
import zlib
from base64 import b64encode
from itertools import pairwise
from typing import TYPE_CHECKING, TypedDict

from rulewright.art.canvas import (
    ArtCanvas,
    Clipped,
    Gradient,
    Item,
    LineStyle,
    PlacedSymbol,
    Raster,
    Shape,
    Trace,
    matrix_of,
)
from rulewright.art.geometry import Transform

if TYPE_CHECKING:
    from PIL.Image import Image

JPEG_QUALITY = 82
ART_MARK = "RW_Art"
"""A key in each image, by which the press edition tells it from an author's picture."""
_OPERATORS = str.maketrans(
    {"M": "%d %d m ", "L": "%d %d l ", "C": "%d %d %d %d %d %d c ", "Z": "h "}
)
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_UNBOUNDED = "[-200000 -200000 200000 200000]"
_UPRIGHT = Transform(1j, 1, -1j)
"""PDF draws an image upwards from its lower left corner."""


class XObject(TypedDict, total=False):
    """A form or an image, in a shape that JSON can hold."""

    entries: dict[str, str]
    data: str
    """Compressed, and in base64."""
    xobjects: dict[str, XObject]
    shadings: dict[str, dict[str, str]]
    mask: XObject


def write_form(canvas: ArtCanvas) -> XObject:
    """Its coordinates are the canvas's units, with y downwards. Whoever places it must clip it."""
    writer = _FormWriter()
    writer.write(canvas.items)
    entries = {"Subtype": "/Form", "BBox": _UNBOUNDED, "Filter": "/FlateDecode"}
    form = _xobject(entries, zlib.compress("\n".join(writer.operators).encode(), 4))
    return form | {"xobjects": writer.xobjects, "shadings": writer.shadings}


class _FormWriter:
    def __init__(self) -> None:
        self.operators: list[str] = []
        self.xobjects: dict[str, XObject] = {}
        self.shadings: dict[str, dict[str, str]] = {}
        self._symbols: dict[ArtCanvas, str] = {}
        self._state: dict[str, str] = {}
        """The last operands of each operator that sets a colour or a line's style."""

    def write(self, items: list[Item]) -> None:
        for item in items:
            match item:
                case Shape():
                    self._shape(item)
                case Clipped():
                    outer = dict(self._state)
                    self.operators.append(f"q {_clip(item.trace)}")
                    self.write(item.items)
                    self.operators.append("Q")
                    self._state = outer
                case Gradient():
                    self.shadings[name := f"G{len(self.shadings)}"] = _shading(item)
                    self.operators.append(f"q {_clip(item.trace)} /{name} sh Q")
                case PlacedSymbol():
                    if item.symbol not in self._symbols:
                        self._symbols[item.symbol] = self._name(write_form(item.symbol))
                    self._place(self._symbols[item.symbol], item.transform)
                case Raster():
                    self._place(self._name(_image(item.image)), item.transform.after(_UPRIGHT))

    def _shape(self, shape: Shape) -> None:
        if shape.fill:
            self._set("rg", _colour(shape.fill))
        if shape.line:
            self._set_line(shape.line)
        paint = "f" if not shape.line else "B" if shape.fill else "S"
        self.operators.append(_path(shape.trace) + paint + "*" * shape.trace.even_odd)

    def _set_line(self, line: LineStyle) -> None:
        self._set("RG", _colour(line.colour))
        self._set("w", f"{line.width:g}")
        self._set("J", str(_CAPS.index(line.cap)))
        self._set("j", str(_JOINS.index(line.join)))
        self._set("d", f"[{' '.join(map(str, line.dash))}] 0")

    def _set(self, operator: str, operands: str) -> None:
        if self._state.get(operator) != operands:
            self._state[operator] = operands
            self.operators.append(f"{operands} {operator}")

    def _name(self, xobject: XObject) -> str:
        self.xobjects[name := f"X{len(self.xobjects)}"] = xobject
        return name

    def _place(self, name: str, transform: Transform) -> None:
        self.operators.append(f"q {matrix_of(transform)} cm /{name} Do Q")


def _path(trace: Trace) -> str:
    return trace.verbs.translate(_OPERATORS) % trace.coordinates


def _clip(trace: Trace) -> str:
    return f"{_path(trace)}W{'*' * trace.even_odd} n"


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{red / 255:.4g} {green / 255:.4g} {blue / 255:.4g}"


def _shading(gradient: Gradient) -> dict[str, str]:
    start, end, steps = gradient.start, gradient.end, len(gradient.colours) - 1
    coordinates = (
        (start.real, start.imag, 0, start.real, start.imag, abs(end - start))
        if gradient.is_radial
        else (start.real, start.imag, end.real, end.imag)
    )
    blends = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{_colour(a)}]/C1[{_colour(b)}]>>"
        for a, b in pairwise(gradient.colours)
    )
    joints = " ".join(f"{step / steps:.4f}" for step in range(1, steps))
    return {
        "ShadingType": "3" if gradient.is_radial else "2",
        "ColorSpace": "/DeviceRGB",
        "Coords": f"[{' '.join(f'{n:.1f}' for n in coordinates)}]",
        "Extend": "[true true]",
        "Function": f"<</FunctionType 3/Domain[0 1]/Functions[{blends}]"
        f"/Bounds[{joints}]/Encode[{'0 1 ' * steps}]>>",
    }


def _image(image: Image) -> XObject:
    entries = {
        "Subtype": "/Image",
        "Width": str(image.width),
        "Height": str(image.height),
        "BitsPerComponent": "8",
    }
    image.convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    colours = entries | {"ColorSpace": "/DeviceRGB", "Filter": "/DCTDecode", ART_MARK: "true"}
    xobject = _xobject(colours, jpeg.getvalue())
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema()[0] != 255:
        greys = entries | {"ColorSpace": "/DeviceGray", "Filter": "/FlateDecode"}
        xobject["mask"] = _xobject(greys, zlib.compress(alpha.tobytes()))
    return xobject


def _xobject(entries: dict[str, str], data: bytes) -> XObject:
    return {"entries": {"Type": "/XObject", **entries}, "data": b64encode(data).decode()}
