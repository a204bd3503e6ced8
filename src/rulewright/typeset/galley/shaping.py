"""Has Pango shape a whole text once, so that its lines can be measured and painted by arithmetic.

WeasyPrint has each line shaped four or five times. Only plain text is taken here: it runs left to
right in one font, with no letter spacing, stacked marks or control characters.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from weasyprint.text.ffi import FROM_UNITS, TO_UNITS, ffi, pango
from weasyprint.text.line_break import Layout, line_size

from rulewright.theme.symbols import SYMBOL
from rulewright.typeset.galley.style_keys import text_key

SPACES = (" ", "\N{NO-BREAK SPACE}")
SHORT_TEXT = 32
"""In characters. A text this short is likely to come again in another document."""
MOST_SHARED = 20_000
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u2028-\u202e]")
_LAST_GLYPH = 0xFFFF
"""Pango's numbers for empty and missing glyphs are higher."""
_INTS_IN_GLYPH = 5
"""A `PangoGlyphInfo`: the glyph, its width, two offsets, and flags."""
_LOWEST_BIT = bytes(byte & 1 for byte in range(256))


@dataclass(slots=True)
class ShapedText:
    text: str
    font: Any
    glyphs: list[int]
    widths: list[int]
    """In Pango's units, as `edges` are."""
    edges: list[int]
    """Where each glyph starts, and then where the last one ends."""
    starts: list[int]
    """The index of each glyph's first character, and then the text's length."""
    breaks: bytes
    """For each character, 1 if a line may start with it."""
    height: float
    baseline: float


class Run(NamedTuple):
    """The characters of a shaped text from `start` on. Its own indexes count from there."""

    shaped: ShapedText
    start: int

    def _glyph_at(self, index: int) -> int:
        return bisect_left(self.shaped.starts, self.start + index)

    def width(self, length: int) -> float:
        edges = self.shaped.edges
        width: float = (edges[self._glyph_at(length)] - edges[self._glyph_at(0)]) * FROM_UNITS
        return width

    def characters_within(self, width: float) -> int:
        edges = self.shaped.edges
        past = bisect_right(edges, edges[self._glyph_at(0)] + max(width, 0) * TO_UNITS)
        return self.shaped.starts[past - 1] - self.start

    def last_break(self, index: int) -> int:
        """The last place up to `index` where a second line may start, or 0."""
        found = self.shaped.breaks.rfind(1, self.start + 1, self.start + index + 1)
        return max(0, found - self.start)

    def next_break(self, index: int) -> int:
        """The first such place after `index`, or the text's end."""
        found = self.shaped.breaks.find(1, self.start + index + 1)
        return (found if found > 0 else len(self.shaped.text)) - self.start

    def is_between_glyphs(self, index: int) -> bool:
        return self.shaped.starts[self._glyph_at(index)] == self.start + index

    def glyphs(self, length: int) -> zip[tuple[int, int, str]]:
        """Each with its width and its characters."""
        shaped, first, last = self.shaped, self._glyph_at(0), self._glyph_at(length)
        texts = [shaped.text[a:b] for a, b in pairwise(shaped.starts[first : last + 1])]
        return zip(shaped.glyphs[first:last], shaped.widths[first:last], texts, strict=True)


class Shaper:
    """Shapes the text of one style. Its answers depend on the text alone, so documents share it."""

    def __init__(self, style: Any) -> None:
        self._layout = Layout(style)
        self._is_plain = (
            style["direction"] == "ltr"
            and style["letter_spacing"] == "normal"
            and style["font_size"] >= 1
        )
        self._word_spacing = int(style["word_spacing"] * TO_UNITS)
        self._short: dict[str, ShapedText | None] = {}
        self._font_holders: dict[Any, Any] = {}

    def shape(self, text: str) -> ShapedText | None:
        if len(text) > SHORT_TEXT:
            return self._shape(text)
        if text not in self._short:
            if len(self._short) > MOST_SHARED:
                self._short.clear()
            self._short[text] = self._shape(text)
        return self._short[text]

    def _shape(self, text: str) -> ShapedText | None:
        if not self._is_plain or not text or _CONTROL.search(text):
            return None
        layout, encoded = self._layout.layout, text.encode()
        pango.pango_layout_set_text(layout, encoded, len(encoded))
        line = pango.pango_layout_get_line_readonly(layout, 0)
        analysis, found = line.runs.data.item.analysis, line.runs.data.glyphs
        is_reversed = analysis.level & 1  # Its higher bytes are other fields.
        if line.runs.next or is_reversed or not analysis.font:
            return None
        fields = _ints(found.glyphs, _INTS_IN_GLYPH * found.num_glyphs)
        glyphs, widths, across, up = (fields[n::_INTS_IN_GLYPH] for n in range(4))
        starts = [*_ints(found.log_clusters, found.num_glyphs), len(encoded)]
        if len(encoded) != len(text):
            offsets = list(accumulate(map(len, map(str.encode, text)), initial=0))
            starts = [bisect_left(offsets, start) for start in starts]
        if extra := self._word_spacing:
            widths = [w + extra * (text[n] in SPACES) for w, n in zip(widths, starts, strict=False)]
        if any(across) or any(up) or max(glyphs) > _LAST_GLYPH or min(widths) < 0:
            return None
        # The lowest of each character's 32 flags says that a line may break before it.
        flags = pango.pango_layout_get_log_attrs_readonly(layout, ffi.NULL)
        return ShapedText(
            text,
            self._kept(analysis.font),
            glyphs,
            widths,
            list(accumulate(widths, initial=0)),
            starts,
            ffi.buffer(flags, 4 * len(text))[:][::4].translate(_LOWEST_BIT),
            line_size(line, self._layout.style)[1],
            pango.pango_layout_get_baseline(layout) * FROM_UNITS,
        )

    def _kept(self, font: Any) -> Any:
        """Pango may free a font that no layout uses."""
        if font not in self._font_holders:
            self._font_holders[font], self._layout = self._layout, Layout(self._layout.style)
        return font


def _ints(pointer: Any, count: int) -> list[int]:
    return memoryview(ffi.buffer(pointer, 4 * count)).cast("i").tolist()


@lru_cache(maxsize=8)
def _shapers(_fonts: Any) -> dict[str, Shaper]:
    return {}


class Runs:
    """The shaped texts of one document. A line that was cut from a text is not shaped again."""

    def __init__(self, fonts: Any) -> None:
        self._shapers = _shapers(fonts)
        self._known: dict[tuple[str, str], Run | None] = {}
        self._has_symbol_fonts = fonts.has_emoji

    def has_symbols(self, text: str) -> bool:
        """Whether some of it may be set in the symbol fonts, whose lines are very tall."""
        return self._has_symbol_fonts and bool(SYMBOL.search(text))

    def of(self, text: str, style: Any) -> Run | None:
        """`None` for a text that is not plain."""
        key = text, text_key(style)
        if key not in self._known:
            if key[1] not in self._shapers:
                self._shapers[key[1]] = Shaper(style)
            shaped = None if self.has_symbols(text) else self._shapers[key[1]].shape(text)
            self._known[key] = Run(shaped, 0) if shaped else None
        return self._known[key]

    def add(self, text: str, style: Any, run: Run | None) -> None:
        self._known.setdefault((text, text_key(style)), run)
