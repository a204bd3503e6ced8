"""The fonts of a form's fields: how wide text is in them, and how they are put in a PDF.

They are embedded apart from the page's fonts, with far more letters than the sheet prints, since
no one knows what a player will type.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import pikepdf
import uharfbuzz
from pikepdf import Dictionary, Name

from rulewright.pdf.composite_fonts import SYMBOLIC, composite_font, postscript_name, subset_request

TYPED_BLOCKS = (
    (0x20, 0x7E), (0xA0, 0x17F), (0x1A0, 0x1B0), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F),
    (0x490, 0x491), (0x1EA0, 0x1EF9), (0x2010, 0x2044), (0x20AC, 0x20AC), (0x2190, 0x2193),
    (0x2212, 0x2212), (0x2264, 0x2265),
)  # fmt: skip
"""Latin, Greek and Cyrillic letters, and the signs that people type."""
ASCENT, DESCENT = 0.93, 0.27
"""In em, whatever the font says: viewers centre a field's text by these."""


class Lettering:
    """A stack of fonts. Each character is set in the first that has it."""

    def __init__(self, fonts: Sequence[bytes]) -> None:
        self._faces = [uharfbuzz.Face(data) for data in fonts]
        self._fonts = [uharfbuzz.Font(face) for face in self._faces]
        self._found: dict[str, tuple[int, float] | None] = {}

    def _find(self, character: str) -> tuple[int, float] | None:
        if character not in self._found:
            self._found[character] = next(
                (
                    (index, font.get_glyph_h_advance(glyph) / font.face.upem)
                    for index, font in enumerate(self._fonts)
                    if (glyph := font.get_nominal_glyph(ord(character)))
                ),
                None,
            )
        return self._found[character]

    def missing(self, text: str) -> list[str]:
        return [c for c in dict.fromkeys(visible(text)) if c != "\n" and not self._find(c)]

    def width(self, text: str) -> float:
        """In em."""
        return sum(found[1] for character in visible(text) if (found := self._find(character)))

    def runs(self, text: str) -> Iterator[tuple[int, str]]:
        """Stretches of one font each, by its place in the stack."""
        located = [(found[0], c) for c in visible(text) if (found := self._find(c))]
        for index, run in groupby(located, key=lambda pair: pair[0]):
            yield index, "".join(character for _, character in run)

    def embed(self, pdf: pikepdf.Pdf, texts: Iterable[str]) -> dict[int, EmbeddedFont]:
        """The first font, and any other that these texts need."""
        wanted = {0: {code for low, high in TYPED_BLOCKS for code in range(low, high + 1)}}
        for index, run in self.runs("".join(texts)):
            wanted.setdefault(index, set()).update(map(ord, run))
        return {
            index: EmbeddedFont(pdf, self._faces[index], wanted[index], f"Field{index}")
            for index in sorted(wanted)
        }


def visible(text: str) -> str:
    """Any space is set as a plain one, and marks that only guide line breaking are not set."""
    return re.sub(r"[^\S\n]", " ", re.sub("[\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff]", "", text))


def needs_shaping(character: str) -> bool:
    """Whether setting it glyph by glyph from left to right would misspell the word."""
    return unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(
        character
    ) in ("Mn", "Mc")


class EmbeddedFont:
    def __init__(self, pdf: pikepdf.Pdf, face: uharfbuzz.Face, codes: set[int], name: str) -> None:
        self.name = Name(f"/{name}")
        subset = _subset(face, codes)
        font, scale = uharfbuzz.Font(subset), 1000 / subset.upem
        self._glyphs = {code: font.get_nominal_glyph(code) for code in sorted(subset.unicodes)}
        meanings = {glyph: chr(code) for code, glyph in reversed(self._glyphs.items())}
        widths: list[object] = []
        for _, pairs in groupby(enumerate(sorted(meanings)), key=lambda pair: pair[1] - pair[0]):
            glyphs = [glyph for _, glyph in pairs]
            widths += [glyphs[0], [round(font.get_glyph_h_advance(g) * scale) for g in glyphs]]
        metrics = Dictionary(
            Flags=SYMBOLIC,
            FontBBox=[-600, -400, 2000, 1200],
            ItalicAngle=0,
            Ascent=round(ASCENT * 1000),
            Descent=-round(DESCENT * 1000),
            CapHeight=670,
        )
        # Viewers will not type in a font whose name has a subset's prefix.
        full_name = f"{postscript_name(face)}-{name}"
        self.resource = composite_font(pdf, full_name, subset.blob.data, metrics, widths, meanings)

    def encode(self, text: str) -> str:
        return "<" + "".join(f"{self._glyphs[ord(character)]:04x}" for character in text) + ">"


def _subset(face: uharfbuzz.Face, codes: set[int]) -> uharfbuzz.Face:
    request, flags = subset_request(), uharfbuzz.SubsetFlags
    request.unicode_set.update(codes)
    # A PDF knows no CFF2, and finds a CFF font's glyphs through its character set.
    request.flags |= flags.DOWNGRADE_CFF2 | flags.CFF_IDENTITY_CHARSET
    request.drop_table_tag_set.add(int.from_bytes(b"kern"))
    if face.axis_infos:
        request.pin_all_axes_to_default(face)
    return uharfbuzz.Face(uharfbuzz.subset(face, request).blob.data)
