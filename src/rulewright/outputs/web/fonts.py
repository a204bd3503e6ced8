"""Gives a web page the bundled fonts that it uses, and no others.

They are not subset: their licences reserve their names for unmodified files, and a player may
type any letter on a sheet.
"""

from __future__ import annotations

import re
from dataclasses import replace
from html import unescape

from rulewright.theme.missing_glyphs import lacking
from rulewright.theme.symbols import EMOJI, SYMBOL, unusual_characters
from rulewright.theme.theme import Theme
from rulewright.theme.typefaces import characters_of

_CODE = re.compile(r"<(code|pre|kbd|samp)\b")


def with_needed_fonts(theme: Theme, html: str) -> Theme:
    files = theme.files
    printed = {ord(c) for c in set(unescape(html)) if c.isprintable() and not c.isspace()}
    covered: dict[str, list[set[int]]] = {}
    needed = set()
    for role, stack in theme.stacks.items():
        lacked = printed if role != "mono" or _CODE.search(html) else set()
        for family in stack:
            if lacked and family not in covered:
                faces = (face for face in theme.typefaces if face.family == family)
                covered[family] = [characters_of(files.read_asset(face.path)) for face in faces]
            if lacked and any(lacked & characters for characters in covered[family]):
                needed.add(family)
                lacked = lacked - set.intersection(*covered[family])
    kept = (f for f in theme.typefaces if f.family in needed or not files.bundled.is_file(f.path))
    return replace(theme, typefaces=tuple(kept))


def with_symbol_fonts(theme: Theme, html: str) -> Theme:
    """Add the fonts of the page's rare symbols. Emoji are left to the browser, which has them."""
    symbols = filter(SYMBOL.match, unusual_characters(html))
    lacked, added = lacking(symbols, theme.characters), []
    for face in (EMOJI, *theme.symbol_faces):
        left = lacked and lacking(lacked, characters_of(theme.files.read_asset(face.path)))
        added += [face] if left != lacked and face != EMOJI else []
        lacked = left
    return replace(theme, typefaces=(*theme.typefaces, *added))
