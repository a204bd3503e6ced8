"""Embeds the fonts of a form's fields in a PDF.

They are separate from the page's fonts, and hold far more letters than the sheet prints, since a
player may type anything.
"""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping

import pikepdf
import uharfbuzz
from pikepdf import Name

from rulewright.outputs.sheet.form.controls import ASCENT, DESCENT
from rulewright.pdf.stitch.composite_fonts import (
    SYMBOLIC,
    CompositeFont,
    postscript_name,
    subset_request,
)
from rulewright.theme.font_metrics import FontMetrics, signs
from rulewright.typeset.assembly.pdf_file import PdfFile

TYPEABLE_RANGES = (
    (0x20, 0x7E), (0xA0, 0x17F), (0x1A0, 0x1B0), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F),
    (0x490, 0x491), (0x1EA0, 0x1EF9), (0x2010, 0x2044), (0x20AC, 0x20AC), (0x2190, 0x2193),
    (0x2212, 0x2212), (0x2264, 0x2265),
)  # fmt: skip
"""Latin, Greek and Cyrillic letters, and the signs that people type."""


def embed_fonts(
    pdf: pikepdf.Pdf, metrics: FontMetrics, texts: Iterable[str]
) -> dict[int, EmbeddedFont]:
    """Embed the first font of the stack, and any other that `texts` need. Keyed by stack index."""
    wanted = {0: {code for low, high in TYPEABLE_RANGES for code in range(low, high + 1)}}
    joined: dict[int, dict[str, int]] = defaultdict(dict)
    for sign in sorted({sign for text in texts for sign in signs(text)}):
        if glyph := metrics.glyph(sign):
            # Every font gets digits: a calculated pip may have to show a number in its own font.
            wanted.setdefault(glyph.font, set(b"0123456789")).update(map(ord, sign))
            joined[glyph.font] |= {sign: glyph.number} if len(sign) > 1 else {}
    return {
        index: EmbeddedFont(
            pdf, metrics.faces[index], wanted[index], joined[index], f"Field{index}"
        )
        for index in sorted(wanted)
    }


class EmbeddedFont:
    def __init__(
        self,
        pdf: pikepdf.Pdf,
        face: uharfbuzz.Face,
        codes: set[int],
        joined: Mapping[str, int],
        name: str,
    ) -> None:
        """`joined` has the glyph of each emoji that is typed as several characters."""
        self.name = Name(f"/{name}")
        subset, renumbered = _subset(face, codes, joined.values())
        font, scale = uharfbuzz.Font(subset), 1000 / subset.upem
        # Some of these also have a private code, which means nothing to a search.
        self._glyphs = {sign: renumbered[glyph] for sign, glyph in joined.items()}
        self._glyphs |= {
            chr(code): font.get_nominal_glyph(code) for code in sorted(subset.unicodes)
        }
        characters = {glyph: sign for sign, glyph in reversed(self._glyphs.items())}
        widths = {g: round(font.get_glyph_h_advance(g) * scale) for g in characters}
        metrics = {
            "Flags": SYMBOLIC,
            "FontBBox": [-600, -400, 2000, 1200],
            "ItalicAngle": 0,
            "Ascent": round(ASCENT * 1000),
            "Descent": -round(DESCENT * 1000),
            "CapHeight": 670,
        }
        # Viewers will not type in a font whose name has a subset's prefix.
        full_name = f"{postscript_name(face)}-{name}"
        file = PdfFile()
        number = CompositeFont(full_name, subset.blob.data, metrics, widths, characters).add_to(
            file
        )
        source = pikepdf.open(io.BytesIO(file.to_bytes()))
        self.resource = pdf.copy_foreign(source.get_object(number, 0))

    def encode(self, text: str) -> str:
        return "<" + "".join(f"{self._glyphs[sign]:04x}" for sign in signs(text)) + ">"


def _subset(
    face: uharfbuzz.Face, codes: set[int], glyphs: Iterable[int]
) -> tuple[uharfbuzz.Face, dict[int, int]]:
    """The smaller font, and the number that each glyph has in it."""
    request, flags = subset_request(), uharfbuzz.SubsetFlags
    request.unicode_set.update(codes)
    request.glyph_set.update(set(glyphs))
    # PDF does not support CFF2, and finds a CFF font's glyphs through its character set.
    request.flags |= flags.DOWNGRADE_CFF2 | flags.CFF_IDENTITY_CHARSET
    request.drop_table_tag_set.add(int.from_bytes(b"kern"))
    if face.axis_infos:
        request.pin_all_axes_to_default(face)
    plan = uharfbuzz.SubsetPlan(face, request)
    return uharfbuzz.Face(plan.execute().blob.data), dict(plan.old_to_new_glyph_mapping.items())
