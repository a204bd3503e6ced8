"""How wide text is in the fonts of a form's fields, and which of them sets each letter."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import uharfbuzz

ASCENT, DESCENT = 0.93, 0.27
"""In em, whatever the font says: viewers centre a field's text by these."""


class Lettering:
    """A stack of fonts. Each character is set in the first that has it."""

    def __init__(self, fonts: Sequence[bytes]) -> None:
        self.faces = [uharfbuzz.Face(data) for data in fonts]
        self._fonts = [uharfbuzz.Font(face) for face in self.faces]
        self._find, self.advance = cache(self._look_for), cache(self._advance)

    def _look_for(self, character: str) -> tuple[int, float] | None:
        for index, font in enumerate(self._fonts):
            if glyph := font.get_nominal_glyph(ord(character)):
                return index, font.get_glyph_h_advance(glyph) / font.face.upem
        return None

    def missing(self, text: str) -> list[str]:
        return [c for c in dict.fromkeys(visible(text)) if c != "\n" and not self._find(c)]

    def width(self, text: str) -> float:
        """In em."""
        return sum(map(self.advance, text))

    def _advance(self, character: str) -> float:
        found = self._find(shown) if (shown := visible(character)) else None
        return found[1] if found else 0.0

    def runs(self, text: str) -> Iterator[tuple[int, str]]:
        """Stretches of one font each, by its place in the stack."""
        located = [(found[0], c) for c in visible(text) if (found := self._find(c))]
        for index, run in groupby(located, key=lambda pair: pair[0]):
            yield index, "".join(character for _, character in run)


def visible(text: str) -> str:
    """Any space is set as a plain one, and marks that only guide line breaking are not set."""
    return re.sub(r"[^\S\n]", " ", re.sub("[\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text))


def needs_shaping(character: str) -> bool:
    """Whether setting it glyph by glyph from left to right would misspell the word."""
    return unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(
        character
    ) in ("Mn", "Mc")
