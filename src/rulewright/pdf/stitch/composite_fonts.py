"""Cuts a font down and writes it as a composite (Type 0) font, whose codes are glyph numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import pikepdf
import uharfbuzz
from pikepdf import Dictionary, Name

SYMBOLIC, ITALIC = 4, 64
"""A font descriptor's flags."""
_POSTSCRIPT_NAME = 6
_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH")
_MOST_PAIRS_IN_SECTION = 100
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def postscript_name(face: uharfbuzz.Face) -> str:
    return re.sub(r"[^A-Za-z0-9-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font")


def subset_request() -> uharfbuzz.SubsetInput:
    """A request to subset a font without its hints and layout tables, which a PDF never reads."""
    request = uharfbuzz.SubsetInput()
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    request.drop_table_tag_set.update({int.from_bytes(table) for table in _LAYOUT_TABLES})
    return request


def composite_font(
    pdf: pikepdf.Pdf,
    name: str,
    program: bytes,
    metrics: Dictionary,
    widths: Sequence[object],
    texts: Mapping[int, str],
) -> pikepdf.Object:
    """`metrics` go in its descriptor, `widths` is its `W` array, and `texts` are by glyph."""
    base = Name(f"/{name}")
    descriptor = Dictionary(
        dict(metrics.items()) | {"/Type": Name.FontDescriptor, "/FontName": base, "/StemV": 80}
    )
    descendant = Dictionary(
        Type=Name.Font,
        BaseFont=base,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        W=widths,
    )
    if program.startswith(b"OTTO"):
        descriptor.FontFile3 = pdf.make_stream(program, Subtype=Name.OpenType)
        descendant.Subtype = Name.CIDFontType0
    else:
        descriptor.FontFile2 = pdf.make_stream(program, Length1=len(program))
        descendant.Subtype, descendant.CIDToGIDMap = Name.CIDFontType2, Name.Identity
    descendant.FontDescriptor = pdf.make_indirect(descriptor)
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=base,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(descendant)],
            ToUnicode=pdf.make_stream(_to_unicode(texts)),
        )
    )


def _to_unicode(texts: Mapping[int, str]) -> bytes:
    pairs = [f"<{glyph:04x}> <{texts[glyph].encode('utf-16-be').hex()}>" for glyph in sorted(texts)]
    most = _MOST_PAIRS_IN_SECTION
    batches = [pairs[start : start + most] for start in range(0, len(pairs), most)]
    sections = (f"{len(batch)} beginbfchar {' '.join(batch)} endbfchar" for batch in batches)
    return _CMAP.format("\n".join(sections)).encode()
