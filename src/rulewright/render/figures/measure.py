"""How wide text sets in one of the book's fonts."""

from __future__ import annotations

import uharfbuzz

from rulewright.render.theme import Theme

UNKNOWN_WIDTH = 1.0
"""Allowed for a character that the font lacks, which another font will set."""


class Ruler:
    def __init__(self, theme: Theme, weight: int = 400, role: str = "label") -> None:
        face = theme.face(role, weight)
        self._font = uharfbuzz.Font(uharfbuzz.Face(theme.files.read_asset(face.path)))
        self._font.set_variations({"wght": weight})
        self._widths = {"": 0.0}

    def width(self, text: str) -> float:
        """In em."""
        if text not in self._widths:
            buffer = uharfbuzz.Buffer()
            buffer.add_str(text)
            buffer.guess_segment_properties()
            uharfbuzz.shape(self._font, buffer, {"tnum": True, "lnum": True})
            self._widths[text] = sum(
                place.x_advance / self._font.face.upem if glyph.codepoint else UNKNOWN_WIDTH
                for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
            )
        return self._widths[text]
