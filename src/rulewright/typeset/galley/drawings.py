"""Draws an SVG as a browser does: CSS variables colour it, and its emoji stay whole."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.svg import Node

from rulewright.theme.symbols import EMOJI_SEQUENCE
from rulewright.typeset.galley.audit import SVG

_VARIABLE = re.compile(r"var\((--[\w-]+), *(#[0-9a-f]+)\)")
_LETTER = re.compile(f"(?:{EMOJI_SEQUENCE.pattern}|.)[\ufe0e\ufe0f]?", re.DOTALL)


class _Letters(str):
    def __iter__(self) -> Iterator[str]:
        return iter(_LETTER.findall(self))


class DrawingNode(Node):  # type: ignore[misc]
    """WeasyPrint sets a drawing's text letter by letter, and an emoji may be several characters."""

    @property
    def text(self) -> str | None:
        text: str | None = super().text
        return _Letters(text) if text and not text.isascii() else text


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
