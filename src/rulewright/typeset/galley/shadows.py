"""Prints display type twice, out of register, where a style sets `--shadow-ink`.

WeasyPrint has no `text-shadow`. The second printing is outlines, so the words are found only once.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import uharfbuzz
from tinycss2.color5 import parse_color

from rulewright.art.geometry import Transform
from rulewright.art.outline import Outline, from_pen_calls, joined
from rulewright.typeset.galley.emphasis import GLYPHS_IN_FONT

OFFSET = 0.024 + 0.02j
"""In em."""
_GLYPHS_OR_KERNING = re.compile(rb"<([0-9a-f]*)>|(-?[\d.]+)")
_OPERATORS = str.maketrans(
    {"M": "%.2f %.2f m ", "L": "%.2f %.2f l ", "C": "%.2f %.2f " * 3 + "c ", "Z": "h "}
)


def shadow_colour(style: Any) -> Any:
    tokens = [token for token in style["__shadow_ink"] or () if token.type != "whitespace"]
    colour = parse_color(tokens[0]) if tokens else None
    return None if isinstance(colour, str) else colour


def draw_shadow(stream: Any, box: Any, colour: Any, run: bytes, fonts: Iterable[Any]) -> None:
    """`run` is the text's operators. Text in several fonts, or in a variable one, gets none."""
    pieces = GLYPHS_IN_FONT.findall(run)
    if len(pieces) != 1:
        return
    name, array = pieces[0]
    font = next(font for font in fonts if font.hash == name.decode())
    if "fvar" in font.tables:
        return
    size = box.style["font_size"]
    origin = complex(box.position_x, box.position_y + box.baseline) + OFFSET * size
    shape = joined(_outlines(font, array)).transformed(Transform.placing(origin, size))
    if shape.verbs:
        coordinates = tuple(n for point in shape.points for n in (point.real, point.imag))
        with stream.stacked():
            stream.set_color(colour)
            stream.stream.append(f"{shape.verbs.translate(_OPERATORS) % coordinates}f".encode())


def _outlines(font: Any, array: bytes) -> Iterator[Outline]:
    """Of each glyph in the operand of a `TJ`, in em."""
    from fontTools.pens.recordingPen import RecordingPen

    shapes, x = _font_of(font.file_content, font.index), 0.0
    for codes, kerning in _GLYPHS_OR_KERNING.findall(array):
        x -= float(kerning or 0) / 1000
        for glyph in (int(codes[n : n + 4], 16) for n in range(0, len(codes), 4)):
            shapes.draw_glyph_with_pen(glyph, pen := RecordingPen())
            yield from_pen_calls(pen.value).transformed(
                Transform(x, 1 / font.upem, -1j / font.upem)
            )
            x += font.widths[glyph] / 1000


@lru_cache(maxsize=4)
def _font_of(file: bytes, index: int) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(file, index))
