"""Lays a document out with sizes of our choosing, and surveys the result."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.pdf.parts import Part

if TYPE_CHECKING:
    from rulewright.pdf.typeset.layout import Layout
    from rulewright.pdf.typeset.survey import Surveyed

PREFIX = "_block-"
_VARIABLES = re.compile(r'(?<= style=")--block:(\d+)(?=">)')
"""Where a template leaves room for a block's variables."""


@dataclass(frozen=True)
class Trial:
    layout: Layout
    blocks: Mapping[int, Surveyed]


def try_layout(part: Part, font: str, variables: Callable[[int], Mapping[str, str]]) -> Trial:
    """`variables` gives those of each block, for the style sheet to use.

    `font` is the asset whose letter widths stand for all, where a line is cut into words.
    """
    from rulewright.pdf.typeset.layout import lay_out
    from rulewright.pdf.typeset.survey import survey

    def declared(found: re.Match[str]) -> str:
        return ";".join(f"--{name}:{value}" for name, value in variables(int(found[1])).items())

    layout = lay_out(replace(part, html=_VARIABLES.sub(declared, part.html)))
    return Trial(layout, survey(layout.pages, PREFIX, _advances(part.assets[font][0])))


def _advances(file: str) -> Callable[[str], float]:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face(Path(file).read_bytes()))

    @cache
    def advance(character: str) -> float:
        glyph = font.get_nominal_glyph(ord(character))
        return float(font.get_glyph_h_advance(glyph) / font.face.upem) if glyph else 1.0

    return advance
