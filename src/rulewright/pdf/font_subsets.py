"""Embeds each font once, cut down to the glyphs that all the parts use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pikepdf
import uharfbuzz
from pikepdf import Array, Dictionary, Name

from rulewright.sources.files import Files, digest

_POSTSCRIPT_NAME = 6
_SYMBOLIC, _ITALIC = 4, 64
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed_fonts(
    pdf: pikepdf.Pdf, uses: Iterable[Mapping[str, Any]], files: Files
) -> dict[str, pikepdf.Object]:
    """The PDF font for each name in the parts' `fonts` facts."""
    merged: dict[str, tuple[str, int | None, dict[int, Any]]] = {}
    for fonts in uses:
        for name, use in fonts.items():
            glyphs = merged.setdefault(name, (use["path"], use["weight"], {}))[2]
            for glyph, (width, text) in use["glyphs"].items():
                # A space glyph also stands for the no-break space; the plainer text reads better.
                if int(glyph) not in glyphs or "" < text < glyphs[int(glyph)][1]:
                    glyphs[int(glyph)] = width, text
    return {
        name: _embed(pdf, files.holder(path).read_bytes(path), weight, dict(sorted(glyphs.items())))
        for name, (path, weight, glyphs) in merged.items()
    }


def _embed(
    pdf: pikepdf.Pdf, data: bytes, weight: int | None, glyphs: dict[int, Any]
) -> pikepdf.Object:
    face = uharfbuzz.Face(data)
    program = _subset(face, weight, glyphs)
    tag = "".join(chr(65 + byte % 26) for byte in bytes.fromhex(digest(program))[:6])
    name = Name(
        f"/{tag}+" + re.sub(r"[^A-Za-z0-9-]", "", face.get_name(_POSTSCRIPT_NAME) or "Font")
    )
    font = uharfbuzz.Font(uharfbuzz.Face(program))
    font.scale = 1000, 1000
    extents = font.get_font_extents("ltr")
    slant = font.get_style_value(uharfbuzz.StyleTag.SLANT_ANGLE)
    is_cff = data.startswith(b"OTTO")
    file = pdf.make_stream(
        program, {"/Subtype": Name.OpenType} if is_cff else {"/Length1": len(program)}
    )
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=_SYMBOLIC | (_ITALIC if slant else 0),
        FontBBox=[-250, extents.descender, 1250, extents.ascender],
        ItalicAngle=round(slant),
        Ascent=extents.ascender,
        Descent=extents.descender,
        CapHeight=font.get_metric_position_with_fallback(uharfbuzz.OTMetricsTag.CAP_HEIGHT),
        StemV=80,
    )
    descriptor[Name.FontFile3 if is_cff else Name.FontFile2] = file
    descendant = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType0 if is_cff else Name.CIDFontType2,
        BaseFont=name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        FontDescriptor=pdf.make_indirect(descriptor),
        W=Array(item for glyph, (width, _) in glyphs.items() for item in (glyph, Array([width]))),
    )
    if not is_cff:
        descendant.CIDToGIDMap = Name.Identity
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(descendant)],
            ToUnicode=pdf.make_stream(_to_unicode(glyphs)),
        )
    )


def _subset(face: Any, weight: int | None, glyphs: Iterable[int]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    flags = uharfbuzz.SubsetFlags
    wanted.flags = (
        flags.RETAIN_GIDS | flags.NO_HINTING | flags.NO_LAYOUT_CLOSURE | flags.NOTDEF_OUTLINE
    )
    if weight is not None:
        wanted.flags |= flags.DOWNGRADE_CFF2  # PDF has no place for the variable format.
    for table in b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH":
        wanted.drop_table_tag_set.add(int.from_bytes(table))
    if weight is not None:
        wanted.pin_all_axes_to_default(face)
        wanted.pin_axis_location(face, "wght", weight)
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def _to_unicode(glyphs: Mapping[int, Any]) -> bytes:
    # The second glyph of a cluster has no text of its own, yet PDF/UA wants some for each.
    pairs = [
        f"<{glyph:04x}> <{(text or chr(0x200B)).encode('utf-16-be').hex()}>"
        for glyph, (_, text) in glyphs.items()
    ]
    batches = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]
    sections = (f"{len(batch)} beginbfchar {' '.join(batch)} endbfchar" for batch in batches)
    return _CMAP.format("\n".join(sections)).encode()
