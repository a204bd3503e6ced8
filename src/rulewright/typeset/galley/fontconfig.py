"""Adds a font file to a Fontconfig configuration, under the family names that we choose."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from weasyprint.text.ffi import ffi, fontconfig

ffi.cdef("""
    FcConfig * FcConfigCreate (void);
    FcBool FcPatternDel (FcPattern *p, const char *object);
""")


def empty_config() -> Any:
    return fontconfig.FcConfigCreate()


def add_font_file(config: Any, path: bytes, families: Sequence[str]) -> bool:
    """Returns whether the file held a font.

    A rule in XML could name the families too, but it could not spell every path.
    """
    known = len(_fonts(config))
    fontconfig.FcConfigAppFontAddFile(config, path)
    added = _fonts(config)[known:]
    for font in added:
        # Pango needs the font's own names as well.
        names = [*(family.encode() for family in families), *_families(font)]
        fontconfig.FcPatternDel(font, b"family")
        for name in names:
            fontconfig.FcPatternAddString(font, b"family", name)
    return bool(added)


def _fonts(config: Any) -> list[Any]:
    fonts = fontconfig.FcConfigGetFonts(config, fontconfig.FcSetApplication)
    return [fonts.fonts[n] for n in range(fonts.nfont)] if fonts else []


def _families(font: Any) -> Iterator[bytes]:
    name = ffi.new("FcChar8 **")
    for n in count():
        if fontconfig.FcPatternGetString(font, b"family", n, name) != fontconfig.FcResultMatch:
            return
        yield ffi.string(name[0])
