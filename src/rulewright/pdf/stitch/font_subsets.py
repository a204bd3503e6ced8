"""Embeds each font once, cut down to the glyphs that all the parts use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import uharfbuzz

from rulewright.pdf.stitch.composite_fonts import (
    ITALIC,
    SYMBOLIC,
    CompositeFont,
    postscript_name,
    subset_request,
)
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files, digest
from rulewright.typeset.assembly.pdf_file import FONTS, PdfFile


def embed_fonts(
    file: PdfFile, uses: Iterable[Mapping[str, Any]], files: Files, cache: Cache
) -> None:
    """Fill the file's dictionary of fonts, from the parts' `fonts` facts."""
    merged: dict[str, tuple[str, int | None, dict[int, Any]]] = {}
    for fonts in uses:
        for name, use in fonts.items():
            glyphs = merged.setdefault(name, (use["path"], use["weight"], {}))[2]
            for glyph, (width, text) in use["glyphs"].items():
                # A space glyph also stands for the no-break space; the plainer text reads better.
                if int(glyph) not in glyphs or "" < text < glyphs[int(glyph)][1]:
                    glyphs[int(glyph)] = width, text
    entries = []
    for name, (path, weight, glyphs) in merged.items():
        key = "font subset", files.identify(path), weight, frozenset(glyphs.items())
        font = cache.keep(key, partial(_font, files, path, weight, glyphs))
        entries.append(f"/{name} {font.add_to(file)} 0 R")
    file.set(FONTS, f"<<{''.join(entries)}>>")


def _font(files: Files, path: str, weight: int | None, glyphs: dict[int, Any]) -> CompositeFont:
    face = uharfbuzz.Face(files.read_asset(path))
    program = _subset(face, weight, glyphs)
    tag = "".join(chr(65 + byte % 26) for byte in bytes.fromhex(digest(program))[:6])
    font = uharfbuzz.Font(uharfbuzz.Face(program))
    font.scale = 1000, 1000
    extents = font.get_font_extents("ltr")
    slant = font.get_style_value(uharfbuzz.StyleTag.SLANT_ANGLE)
    metrics = {
        "Flags": SYMBOLIC | (ITALIC if slant else 0),
        "FontBBox": [-250, extents.descender, 1250, extents.ascender],
        "ItalicAngle": round(slant),
        "Ascent": extents.ascender,
        "Descent": extents.descender,
        "CapHeight": font.get_metric_position_with_fallback(uharfbuzz.OTMetricsTag.CAP_HEIGHT),
    }
    widths = {glyph: width for glyph, (width, _) in glyphs.items()}
    # The second glyph of a cluster has no text of its own, yet PDF/UA wants some for each.
    texts = {glyph: text or "\N{ZERO WIDTH SPACE}" for glyph, (_, text) in glyphs.items()}
    return CompositeFont(f"{tag}+{postscript_name(face)}", program, metrics, widths, texts)


def _subset(face: uharfbuzz.Face, weight: int | None, glyphs: Iterable[int]) -> bytes:
    request, flags = subset_request(), uharfbuzz.SubsetFlags
    request.glyph_set.update(set(glyphs))
    request.flags |= flags.RETAIN_GIDS | flags.NOTDEF_OUTLINE
    if weight is not None:
        request.flags |= flags.DOWNGRADE_CFF2  # PDF has no place for the variable format.
        request.pin_all_axes_to_default(face)
        request.pin_axis_location(face, "wght", weight)
    return bytes(uharfbuzz.subset(face, request).blob.data)
