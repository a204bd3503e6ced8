"""What an SVG element takes from its ancestors: its position, its paint and what clips it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from rulewright.pictures.cleaning import svg_geometry as geometry
from rulewright.pictures.cleaning.canvas import Canvas, Clip
from rulewright.pictures.cleaning.svg_geometry import Outline, length, lengths
from rulewright.pictures.cleaning.svg_styles import (
    Style,
    is_solid_black,
    opacity_of,
    paint_opacity,
    style_of,
)

HREF = "xlink:href"
EFFECT_MARGIN = 100
"""How many pixels a shadow, a blur or an arrowhead may reach from its shape."""
_AROUND_ID = re.compile(r"""url\(|[)"'\s]""")
_INHERITED = re.compile(
    r"fill|stroke|marker|visibility|text-anchor|direction|writing-mode|.*baseline"
)


@dataclass(frozen=True)
class State:
    matrix: Any
    """The transform to the canvas's pixels. `None` if we cannot tell where things lie."""
    style: Style
    em: float = 16
    clips: tuple[Clip, ...] = ()
    margin: float = 0
    is_opaque: bool = True
    is_shared: bool = False
    """Its parts matter elsewhere too, so only the whole of it can be left out."""


class Drawing:
    """A picture's elements, and the canvas that they are drawn on."""

    def __init__(
        self, root: Element, named: Mapping[str, Element], off: set[Element], canvas: Canvas
    ) -> None:
        self.named, self.off, self.canvas = named, off, canvas
        uses = Counter(named.get(element.get(HREF, "")) for element in root.iter())
        uses.subtract(definition for defs in root.iter("defs") for definition in defs)
        self._shared = set(+uses)

    def entered(self, element: Element, outer: State) -> State:
        own = style_of(element)
        effects = {
            name: self.named.get(_AROUND_ID.sub("", own[name]))
            for name in ("filter", "mask", "clip-path")
            if own.get(name, "none") != "none"
        }
        is_shared = element in self._shared or any(map(_fits_to_box, effects.values()))
        state = replace(
            outer,
            style=_inherited(outer.style) | own,
            em=_font_size(own, outer.em),
            margin=EFFECT_MARGIN if "filter" in effects else outer.margin,
            is_shared=outer.is_shared or is_shared,
        )
        try:
            matrix = known(outer.matrix).transform(geometry.transform_of(own))
        except ValueError:
            return replace(state, matrix=None)
        clips = []
        for name in effects.keys() - {"filter"}:
            with suppress(ValueError):
                clips.append(self._clip(effects[name], matrix))
        lets_through = own.get("mix-blend-mode", "normal") != "normal" or len(clips) < len(effects)
        is_opaque = outer.is_opaque and opacity_of(own, "opacity") >= 1 and not lets_through
        return replace(state, matrix=matrix, clips=(*outer.clips, *clips), is_opaque=is_opaque)

    def _clip(self, source: Element | None, matrix: Any) -> Clip:
        """The clip that a `clipPath` or a `mask` makes."""
        if source is None or _fits_to_box(source):
            raise ValueError("it is missing, or depends on what it is applied to")
        if source.tag == "clipPath":
            return self.canvas.clip([outlines for outlines, _ in self._shapes(source, matrix, {})])
        shapes = list(self._shapes(source, matrix, {}))
        if any(paint_opacity(style, "stroke") or "filter" in style for _, style in shapes):
            raise ValueError("it reaches beyond its outlines")
        by_lightness = style_of(source).get("mask-type") != "alpha"
        return self.canvas.mask([(each, by_lightness and is_solid_black(s)) for each, s in shapes])

    def _shapes(
        self, element: Element, matrix: Any, inherited: Style
    ) -> Iterator[tuple[list[Outline], Style]]:
        own = style_of(element)
        style = _inherited(inherited, "opacity", "filter") | own
        if "clip-path" in own or "mask" in own:
            raise ValueError("it is clipped in turn")
        matrix = matrix.transform(geometry.transform_of(own))
        if element.tag == "use" and own.get(HREF) in self.named:
            placed = matrix.translate(*lengths(own, "x", "y"))
            yield from self._shapes(self.named[own[HREF]], placed, style)
        elif element.tag in ("clipPath", "mask", "g"):
            for child in element:
                if child not in self.off:
                    yield from self._shapes(child, matrix, style)
        elif outlines := geometry.outlines(element, own, matrix):
            yield outlines, style


def known(matrix: Any) -> Any:
    if matrix is None:
        raise ValueError("the position is not known")
    return matrix


def _inherited(style: Style, *also: str) -> Style:
    return {name: value for name, value in style.items() if _INHERITED.match(name) or name in also}


def _fits_to_box(source: Element | None) -> bool:
    units = ("clipPathUnits", "maskContentUnits", "primitiveUnits")
    return source is not None and any(source.get(name) == "objectBoundingBox" for name in units)


def _font_size(style: Style, inherited: float) -> float:
    in_shorthand = re.search(r"[0-9.]+(?:px|pt|em|mm)", style.get("font", ""))
    try:
        return length(
            style.get("font-size") or (in_shorthand[0] if in_shorthand else ""), inherited
        )
    except ValueError:
        return inherited
