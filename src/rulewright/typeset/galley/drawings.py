"""Lets CSS variables colour a drawing, as they do in a browser. WeasyPrint styles none."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from rulewright.typeset.galley.audit import SVG

_VARIABLE = re.compile(r"var\((--[\w-]+), *(#[0-9a-f]+)\)")


def colour_drawings(root: Element, style_for: Callable[[Element], Any]) -> None:
    """Replace each `fill="var(--name, #fallback)"`, and each such `stroke`, with its colour."""
    for drawing in root.iter(SVG):
        for shape in drawing:
            for name in "fill", "stroke":
                if found := _VARIABLE.fullmatch(shape.get(name, "")):
                    style = style_for(drawing)
                    tokens = style[found[1].replace("-", "_")] if style else None
                    value = "".join(token.serialize() for token in tokens or ())
                    shape.set(name, value.strip() or found[2])
