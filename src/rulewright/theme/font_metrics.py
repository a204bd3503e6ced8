"""How wide text is in the book's fonts, for what we place ourselves: labels, dice and fields."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from string import digits
from typing import NamedTuple

import uharfbuzz

from rulewright.theme.symbols import EMOJI_SEQUENCE, asks_for_emoji
from rulewright.theme.theme import Theme

UNKNOWN_WIDTH = 1.0
"""Allowed for a character that the font lacks, which another font will set."""
EMOJI_WIDTH = 1.27
_SIGN = re.compile(f"{EMOJI_SEQUENCE.pattern}|.", re.DOTALL)
"""What one glyph draws: an emoji of several characters, or any one character."""


class Glyph(NamedTuple):
    font: int
    """The index in `FontMetrics.faces`."""
    number: int
    width: float


class FontMetrics:
    """Measures text, in em, in a font and its fallbacks. `weight` is for variable fonts.

    `more_fonts` are read only if the others lack a character.
    """

    def __init__(
        self, fonts: Iterable[bytes], weight: int | None = None, more_fonts: Iterable[bytes] = ()
    ) -> None:
        self.faces: list[uharfbuzz.Face] = []
        self._fonts: list[uharfbuzz.Font] = []
        self._weight, self._more_fonts = weight, iter(more_fonts)
        self._add(fonts)
        self.width = cache(self._width)
        self.advance = cache(self._advance)
        self.glyph = cache(self._look_for)

    @classmethod
    def of_theme(cls, theme: Theme, weight: int = 400, role: str = "label") -> FontMetrics:
        return cls([theme.files.read_asset(theme.face(role, weight).path)], weight)

    def _add(self, fonts: Iterable[bytes]) -> None:
        for face in map(uharfbuzz.Face, fonts):
            self.faces.append(face)
            self._fonts.append(font := uharfbuzz.Font(face))
            if self._weight:
                font.set_variations({"wght": self._weight})

    def unshaped_width(self, text: str) -> float:
        """The width of text set a character at a time, as in a form's field."""
        return sum(map(self.advance, signs(text)))

    def missing(self, text: str) -> list[str]:
        """The characters that none of the fonts has."""
        lacked = (sign for sign in signs(text) if sign != "\n" and not self.glyph(sign))
        return list(dict.fromkeys(lacked))

    def runs(self, text: str) -> Iterator[tuple[int, str]]:
        """Split text where its font changes. Each run comes with its font's index in `faces`."""
        located = [(glyph.font, sign) for sign in signs(text) if (glyph := self.glyph(sign))]
        for index, run in groupby(located, key=lambda pair: pair[0]):
            yield index, "".join(sign for _, sign in run)

    def _width(self, text: str) -> float:
        """The width of text in the first font, with kerning, ligatures and tabular digits."""
        if not text:
            return 0.0
        text = EMOJI_SEQUENCE.sub("\N{GAME DIE}", text)
        font = self._fonts[0]
        buffer = _shaped(font, text, {"tnum": True, "lnum": True})
        return sum(
            float(place.x_advance / font.face.upem)
            if glyph.codepoint
            else _unknown_width(text[glyph.cluster : glyph.cluster + 2])
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        )

    def _advance(self, sign: str) -> float:
        glyph = self.glyph(shown) if (shown := visible(sign)) else None
        return glyph.width if glyph else 0.0

    def _look_for(self, sign: str) -> Glyph | None:
        """In the first font that has it."""
        for index, font in enumerate(self._fonts):
            if number := _glyph_number(font, sign):
                return Glyph(index, number, font.get_glyph_h_advance(number) / font.face.upem)
        known = len(self._fonts)
        self._add(self._more_fonts)
        return self._look_for(sign) if len(self._fonts) > known else None


def _shaped(font: uharfbuzz.Font, text: str, features: dict[str, bool]) -> uharfbuzz.Buffer:
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer, features)
    return buffer


def _glyph_number(font: uharfbuzz.Font, sign: str) -> int | None:
    if len(sign) == 1:
        number: int | None = font.get_nominal_glyph(ord(sign))
        return number
    first, *others = (glyph.codepoint for glyph in _shaped(font, sign, {}).glyph_infos)
    return None if others else int(first)


def _unknown_width(text: str) -> float:
    """Of the first character. The second may ask for it to be drawn as an emoji."""
    is_emoji = text[0] >= "\U0001f000" or any(map(asks_for_emoji, text))
    return EMOJI_WIDTH if is_emoji else UNKNOWN_WIDTH


def signs(text: str) -> list[str]:
    return _SIGN.findall(visible(text))


def visible(text: str) -> str:
    """Text with each space made a plain one, and without the marks that only guide line breaks."""
    return re.sub(r"[^\S\n]", " ", re.sub("[\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text))


def with_lining_figures(data: bytes) -> bytes:
    """A font whose digits are lining with no feature asked for, as a form's field needs."""
    font = uharfbuzz.Font(uharfbuzz.Face(data))
    buffer = _shaped(font, digits, {"lnum": True})
    lining = {ord(digits[glyph.cluster]): glyph.codepoint for glyph in buffer.glyph_infos}
    if all(glyph == (font.get_nominal_glyph(code) or 0) for code, glyph in lining.items()):
        return data
    from fontTools.ttLib import TTFont

    edited = TTFont(io.BytesIO(data), recalcTimestamp=False)
    for table in (each for each in edited["cmap"].tables if each.isUnicode()):
        table.cmap.update({code: edited.getGlyphName(glyph) for code, glyph in lining.items()})
    edited.save(saved := io.BytesIO())
    return saved.getvalue()
