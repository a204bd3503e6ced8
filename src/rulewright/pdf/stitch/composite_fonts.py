"""Cuts a font down and writes it as a composite (Type 0) font, whose codes are glyph numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby

import uharfbuzz

from rulewright.typeset.assembly.pdf_file import PdfFile, deflated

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


class CompositeFont:
    def __init__(
        self,
        name: str,
        program: bytes,
        metrics: Mapping[str, object],
        widths: Mapping[int, int],
        texts: Mapping[int, str],
    ) -> None:
        """`metrics` are the numbers of its descriptor. `widths` and `texts` are by glyph."""
        self._name, self._is_cff = name, program.startswith(b"OTTO")
        entries = "/Subtype/OpenType" if self._is_cff else f"/Length1 {len(program)}"
        self._program = deflated(program, entries)
        self._to_unicode = deflated(_to_unicode(texts))
        self._metrics = "".join(f"/{k} {v}".replace(",", "") for k, v in metrics.items())
        self._widths = _widths(widths)

    def add_to(self, file: PdfFile) -> int:
        name, program = self._name, file.add_stream(self._program)
        texts = file.add_stream(self._to_unicode)
        key, kind = ("3", "0") if self._is_cff else ("2", "2/CIDToGIDMap/Identity")
        descriptor = file.add(
            f"<</Type/FontDescriptor/FontName/{name}/StemV 80{self._metrics}"
            f"/FontFile{key} {program} 0 R>>"
        )
        descendant = file.add(
            f"<</Type/Font/Subtype/CIDFontType{kind}/BaseFont/{name}/W[{self._widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {descriptor} 0 R>>"
        )
        return file.add(
            f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {texts} 0 R>>"
        )


def _widths(widths: Mapping[int, int]) -> str:
    """Each run of consecutive glyphs is written as its first, and a list of widths."""
    runs = []
    for _, pairs in groupby(enumerate(sorted(widths)), key=lambda pair: pair[1] - pair[0]):
        glyphs = [glyph for _, glyph in pairs]
        runs.append(f"{glyphs[0]}[{' '.join(str(widths[glyph]) for glyph in glyphs)}]")
    return "".join(runs)


def _to_unicode(texts: Mapping[int, str]) -> bytes:
    pairs = [f"<{glyph:04x}> <{texts[glyph].encode('utf-16-be').hex()}>" for glyph in sorted(texts)]
    most = _MOST_PAIRS_IN_SECTION
    batches = [pairs[start : start + most] for start in range(0, len(pairs), most)]
    sections = (f"{len(batch)} beginbfchar {' '.join(batch)} endbfchar" for batch in batches)
    return _CMAP.format("\n".join(sections)).encode()
