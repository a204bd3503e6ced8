"""Writes a canvas as an SVG file that, like the picture on paper, fills whatever box it is in."""

from __future__ import annotations

import io
from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, tostring

from rulewright.art.canvas import (
    UNITS_PER_MM,
    ArtCanvas,
    Clipped,
    Gradient,
    Item,
    PlacedSymbol,
    Raster,
    Shape,
    Trace,
    matrix_of,
)

WEBP_QUALITY = 78
_COMMANDS = str.maketrans({"M": "M%d %d", "L": "L%d %d", "C": "C%d %d %d %d %d %d"})
_ROUND = {"stroke-linecap": "round", "stroke-linejoin": "round"}


def write_svg(canvas: ArtCanvas, width: float, height: float, fit: str) -> bytes:
    """`fit` is SVG's `preserveAspectRatio`, for a box of another shape."""
    # The outer element has no size or shape of its own, so a browser gives it the box's.
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **_ROUND})
    view = f"0 0 {width * UNITS_PER_MM:.0f} {height * UNITS_PER_MM:.0f}"
    writer = _SvgWriter(SubElement(root, "defs"))
    writer.write(canvas.items, SubElement(root, "svg", viewBox=view, preserveAspectRatio=fit))
    return tostring(root, "unicode").encode()


class _SvgWriter:
    def __init__(self, definitions: Element) -> None:
        self._definitions = definitions
        self._symbols: dict[ArtCanvas, str] = {}

    def write(self, items: list[Item], parent: Element) -> None:
        for item in items:
            match item:
                case Shape():
                    SubElement(parent, "path", _path(item.trace, "fill-rule") | _paint(item))
                case Clipped():
                    clip, link = self._define("clipPath")
                    SubElement(clip, "path", _path(item.trace, "clip-rule"))
                    self.write(item.items, SubElement(parent, "g", {"clip-path": f"url({link})"}))
                case Gradient():
                    fill = f"url({self._gradient(item)})"
                    SubElement(parent, "path", _path(item.trace, "fill-rule"), fill=fill)
                case PlacedSymbol():
                    if item.symbol not in self._symbols:
                        group, self._symbols[item.symbol] = self._define("g")
                        self.write(item.symbol.items, group)
                    matrix = f"matrix({matrix_of(item.transform)})"
                    SubElement(parent, "use", href=self._symbols[item.symbol], transform=matrix)
                case Raster():
                    SubElement(parent, "image", _image(item))

    def _define(self, tag: str) -> tuple[Element, str]:
        name = f"d{len(self._definitions)}"
        return SubElement(self._definitions, tag, id=name), f"#{name}"

    def _gradient(self, gradient: Gradient) -> str:
        start, end = gradient.start, gradient.end
        element, link = self._define("radialGradient" if gradient.is_radial else "linearGradient")
        geometry = (
            {"cx": start.real, "cy": start.imag, "r": abs(end - start)}
            if gradient.is_radial
            else {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}
        )
        element.attrib |= {name: f"{value:.0f}" for name, value in geometry.items()}
        element.set("gradientUnits", "userSpaceOnUse")
        for step, colour in enumerate(gradient.colours):
            offset = f"{step / (len(gradient.colours) - 1):.3f}"
            SubElement(element, "stop", {"offset": offset, "stop-color": colour})
        return link


def _path(trace: Trace, rule: str) -> dict[str, str]:
    data = {"d": trace.verbs.translate(_COMMANDS) % trace.coordinates}
    return data | {rule: "evenodd"} if trace.even_odd else data


def _paint(shape: Shape) -> dict[str, str]:
    paint = {"fill": shape.fill or "none"}
    if line := shape.line:
        paint |= {"stroke": line.colour, "stroke-width": f"{line.width:g}"}
        ends = {"stroke-linecap": line.cap, "stroke-linejoin": line.join}
        paint |= {name: value for name, value in ends.items() if value != _ROUND[name]}
        if line.dash:
            paint["stroke-dasharray"] = " ".join(map(str, line.dash))
    return paint


def _image(raster: Raster) -> dict[str, str]:
    raster.image.save(saved := io.BytesIO(), "WEBP", quality=WEBP_QUALITY, method=2)
    return {
        "width": "1",
        "height": "1",
        "preserveAspectRatio": "none",
        "transform": f"matrix({matrix_of(raster.transform)})",
        "href": f"data:image/webp;base64,{b64encode(saved.getvalue()).decode()}",
    }
