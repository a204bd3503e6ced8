"""Writes the PDF operators that show a run of text."""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import Any

from weasyprint.draw.text import draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.pdf.fonts import Font
from weasyprint.pdf.stream import Stream
from weasyprint.text.ffi import FROM_UNITS, TO_UNITS, ffi, pango

from rulewright.theme.symbols import EMOJI_SEQUENCE
from rulewright.typeset.galley.lines import LineSplitter
from rulewright.typeset.galley.shaping import SPACES, Runs
from rulewright.typeset.galley.style_keys import text_key
from rulewright.typeset.painting import pdf_string

_STRETCH = b"_"
"""Stands after each space, where justification may add to it."""


class GlyphWriter:
    """Writes each distinct run of one document once: tables repeat themselves."""

    def __init__(self, runs: Runs) -> None:
        self._runs, self._splitter = runs, LineSplitter(runs)
        self._written: dict[tuple[str, str, float], bytes | None] = {}
        self._digits: dict[str, list[tuple[str, float]]] = {}
        self._codes: dict[Any, _GlyphCodes] = {}

    def operators(self, stream: Any, box: Any) -> bytes | None:
        """`None` for a text with colour glyphs, which are pictures."""
        spacing = box.pango_layout.justification_spacing
        key = box.text, text_key(box.style), spacing
        if key not in self._written:
            self._written[key] = self._plain(stream, box, spacing) or _by_weasyprint(stream, box)
        run, actual = self._written[key], getattr(box, "actual_text", "")
        if box.style["letter_spacing"] != "normal" and len(box.text.strip()) > 1:
            actual = actual or box.text  # Or a search of the PDF would take the gaps for spaces.
        if self._runs.has_symbols(box.text) and EMOJI_SEQUENCE.search(box.text):
            actual = actual or box.text  # One glyph stands for every skin tone.
        if actual and run is not None:
            return b"/Span<</ActualText%b>>BDC %b EMC" % (pdf_string(actual), run)
        return run

    def with_text(self, box: Any, text: str) -> Any:
        """A text box like this one, for other words, with their natural width."""
        other, line = box.copy_with_text(text), self._splitter.split(text, box.style, None, None, 0)
        other.pango_layout, other.width = line[0], line[3]
        return other

    def digits(self, stream: Any, box: Any) -> list[tuple[str, float]]:
        """For 0 to 9 in the style of `box`, the operators and the width."""
        if (key := text_key(box.style)) not in self._digits:
            own = [self.with_text(box, digit) for digit in "0123456789"]
            self._digits[key] = [
                ((self.operators(stream, d) or b"").decode(), d.width) for d in own
            ]
        return self._digits[key]

    def _plain(self, stream: Any, box: Any, spacing: float) -> bytes | None:
        if not box.text.strip() or not (run := self._runs.of(box.text, box.style)):
            return None
        if (font := run.shaped.font) not in self._codes:
            self._codes[font] = _GlyphCodes(font, *stream.add_font(font))
        codes = self._codes[font]
        if codes.has_pictures:
            return None
        stretch = b">%.1f<" % (-1000 * spacing / codes.size) if spacing else b""
        shown = b"".join(map(codes.__getitem__, run.glyphs(len(box.text))))
        array = (b"<%b>" % shown.replace(_STRETCH, stretch)).replace(b"<>", b" ")
        return b"%b [%b] TJ" % (codes.choice, array)


class _GlyphCodes(dict[tuple[int, int, str], bytes]):
    """For a glyph, its width and its text: its code and kerning. It is added to the font."""

    def __init__(self, pango_font: Any, font: Any, size: float) -> None:
        super().__init__()
        self._pango_font, self._font, self.size = pango_font, font, size
        self.has_pictures = font.png or font.svg or font.colr or font.bitmap
        self.choice = b"/%b %g Tf" % (font.hash.encode(), round(size, 4))

    def __missing__(self, key: tuple[int, int, str]) -> bytes:
        glyph, width, text = key
        thousandths = 1000 * FROM_UNITS / self.size
        if glyph not in self._font.widths:
            box = ffi.new("PangoRectangle *")
            pango.pango_font_get_glyph_extents(self._pango_font, glyph, ffi.NULL, box)
            self._font.widths[glyph] = round(box.width * thousandths)
        self._font.to_unicode.setdefault(glyph, text)
        kerning = round(self._font.widths[glyph] - width * thousandths)
        code = b"%04x" % glyph + (b">%d<" % kerning if kerning else b"")
        return self.setdefault(key, code + _STRETCH * (text in SPACES))


@lru_cache(maxsize=8)
def _read_fonts(_fonts: Any) -> dict[bytes, Any]:
    return {}


def unused_font(fonts: Any, pango_font: Any, description: Any, size: float) -> Any:
    """WeasyPrint's `Font`, with no glyph used yet. Its file is read once, and not for each part."""
    known = _read_fonts(fonts)
    name = ffi.string(pango.pango_font_description_to_string(description))
    if name not in known:
        known[name] = Font(pango_font, description, size)
    font = copy(known[name])
    font.hb_font = pango.pango_font_get_hb_font(pango_font)
    font.widths, font.to_unicode, font.missing = {}, {}, {}
    return font


def _by_weasyprint(stream: Any, box: Any) -> bytes | None:
    scratch, layout = Stream.clone(stream), box.pango_layout
    spacing, layout.justification_spacing = layout.justification_spacing, 0
    layout.reactivate(box.style)
    layout.justification_spacing = spacing
    if spacing:
        _widen_spaces(layout, spacing)
    colour_glyphs = draw_first_line(scratch, box, "clip", "none", Matrix())
    layout.deactivate()
    return None if colour_glyphs else b" ".join(scratch.stream[1:])


def _widen_spaces(layout: Any, spacing: float) -> None:
    """WeasyPrint justifies by Pango's letter spacing, which falls short in right-to-left text."""
    # Drawing sets this too, and a change to it would have the text shaped again.
    pango.pango_layout_set_single_paragraph_mode(layout.layout, True)
    text, spaces = layout.text.encode(), tuple(space.encode() for space in SPACES)
    run = layout.get_first_line()[0].runs
    while run:
        item, found = run.data.item, run.data.glyphs
        for n in range(found.num_glyphs):
            if text.startswith(spaces, item.offset + found.log_clusters[n]):
                found.glyphs[n].geometry.width += round(spacing * TO_UNITS)
        run = run.next
