"""Slants or thickens emphasised words whose font has no italic or bold, as browsers do.

Headings and other styled text are left as their font has them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from xml.etree.ElementTree import Element

SLANT = 0.2
STROKE = 0.035
"""In em."""
BOLD_WEIGHT = 550
GLYPHS_IN_FONT = re.compile(rb"/(\w+) \S+ Tf \[(.*?)\] TJ")


class Emphasis:
    def __init__(self, root: Element) -> None:
        def within(*tags: str) -> set[Element]:
            return {inner for tag in tags for outer in root.iter(tag) for inner in outer.iter()}

        self._italic, self._bold = within("em", "i"), within("strong", "b", "dfn")

    def __contains__(self, box: Any) -> bool:
        return box.element in self._italic or box.element in self._bold

    @contextmanager
    def shown(self, stream: Any, box: Any, run: bytes, fonts: Iterable[Any]) -> Iterator[None]:
        """Paint `box` inside this. `run` is its operators, which name the fonts that it has."""
        name, _ = max(GLYPHS_IN_FONT.findall(run), key=lambda found: len(found[1]))
        font, style = next(font for font in fonts if font.hash == name.decode()), box.style
        slants = box.element in self._italic and style["font_style"] != "normal" and not font.style
        thickens = box.element in self._bold and font.weight < BOLD_WEIGHT <= style["font_weight"]
        with stream.stacked() if slants or thickens else nullcontext():
            if slants:
                stream.transform(c=-SLANT, e=SLANT * (box.position_y + box.baseline))
            if thickens:
                stream.set_color(style["color"], stroke=True)
                stream.set_line_width(round(STROKE * style["font_size"], 3))
                stream.stream.append(b"2 Tr")
            yield
