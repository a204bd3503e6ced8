"""How wide text is in the book's fonts, for what we place ourselves: labels, dice and fields."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from string import digits

import uharfbuzz

from rulewright.theme.theme import Theme

UNKNOWN_WIDTH = 1.0
"""Allowed for a character that the font lacks, which another font will set."""


class FontMetrics:
    """Measures text, in em, in a font and its fallbacks. `weight` is for variable fonts."""

    def __init__(self, fonts: Sequence[bytes], weight: int | None = None) -> None:
        self.faces = [uharfbuzz.Face(data) for data in fonts]
        self._fonts = [uharfbuzz.Font(face) for face in self.faces]
        for font in self._fonts if weight else ():
            font.set_variations({"wght": weight})
        self.width = cache(self._width)
        self.advance = cache(self._advance)
        self._find = cache(self._look_for)

    @classmethod
    def of_theme(cls, theme: Theme, weight: int = 400, role: str = "label") -> FontMetrics:
        return cls([theme.files.read_asset(theme.face(role, weight).path)], weight)

    def unshaped_width(self, text: str) -> float:
        """The width of text set a character at a time, as in a form's field."""
        return sum(map(self.advance, text))

    def missing(self, text: str) -> list[str]:
        """The characters that none of the fonts has."""
        return [c for c in dict.fromkeys(visible(text)) if c != "\n" and not self._find(c)]

    def runs(self, text: str) -> Iterator[tuple[int, str]]:
        """Split text where its font changes. Each run comes with its font's index in `faces`."""
        located = [(found[0], c) for c in visible(text) if (found := self._find(c))]
        for index, run in groupby(located, key=lambda pair: pair[0]):
            yield index, "".join(character for _, character in run)

    def _width(self, text: str) -> float:
        """The width of text in the first font, with kerning, ligatures and tabular digits."""
        if not text:
            return 0.0
        font, buffer = self._fonts[0], uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer, {"tnum": True, "lnum": True})
        return sum(
            float(place.x_advance / font.face.upem) if glyph.codepoint else UNKNOWN_WIDTH
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        )

    def _advance(self, character: str) -> float:
        found = self._find(shown) if (shown := visible(character)) else None
        return found[1] if found else 0.0

    def _look_for(self, character: str) -> tuple[int, float] | None:
        """The index of the first font that has a character, and its width there."""
        for index, font in enumerate(self._fonts):
            if glyph := font.get_nominal_glyph(ord(character)):
                return index, font.get_glyph_h_advance(glyph) / font.face.upem
        return None


def visible(text: str) -> str:
    """Text with each space made a plain one, and without the marks that only guide line breaks."""
    return re.sub(r"[^\S\n]", " ", re.sub("[\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text))


def with_lining_figures(data: bytes) -> bytes:
    """A font whose digits are lining with no feature asked for, as a form's field needs."""
    font, buffer = uharfbuzz.Font(uharfbuzz.Face(data)), uharfbuzz.Buffer()
    buffer.add_str(digits)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer, {"lnum": True})
    lining = {ord(digits[glyph.cluster]): glyph.codepoint for glyph in buffer.glyph_infos}
    if all(glyph == (font.get_nominal_glyph(code) or 0) for code, glyph in lining.items()):
        return data
    from fontTools.ttLib import TTFont

    edited = TTFont(io.BytesIO(data), recalcTimestamp=False)
    for table in (each for each in edited["cmap"].tables if each.isUnicode()):
        table.cmap.update({code: edited.getGlyphName(glyph) for code, glyph in lining.items()})
    edited.save(saved := io.BytesIO())
    return saved.getvalue()
