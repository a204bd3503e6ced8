"""Finds the characters that no font has, and names a font that would print them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Set
from typing import NamedTuple

_HAN_FONTS = {"ja": "JP", "ko": "KR", "zh-tw": "TC", "zh-hant": "TC", "zh-hk": "HK", "zh": "SC"}
_EAST_ASIAN = {"Hira": "ja", "Kana": "ja", "Hang": "ko", "Bopo": "zh-tw", "Hani": "zh"}
_FONTS = {
    **dict.fromkeys(["Latn", "Grek", "Cyrl"], "Noto Sans"),
    **dict.fromkeys(["Merc", "Mero"], "Noto Sans Meroitic"),
    "Nkoo": "Noto Sans NKo",
    "Tang": "Noto Serif Tangut",
    "Tibt": "Noto Serif Tibetan",
}
_NO_SCRIPT = frozenset(["Zyyy", "Zinh", "Zzzz", "Brai"])
_HOW = "in the book's fonts/ folder, and write `fonts: {{fallback: [{}]}}` in book.yaml"


class MissingGlyph(NamedTuple):
    message: str
    hint: str
    cause: str
    """The font that is needed, or else the character."""


def lacking(text: Iterable[str], characters: Set[int]) -> list[str]:
    """The visible characters of `text` that are not among these. A space is never lacking."""
    return [c for c in dict.fromkeys(text) if ord(c) not in characters and not _is_invisible(c)]


def missing_glyphs(lacked: list[str], language: str) -> list[MissingGlyph]:
    """One for each script, since a chapter in Japanese lacks a thousand characters."""
    found: dict[str, MissingGlyph] = {}
    for character, font in zip(lacked, _fonts_for(lacked, language), strict=True):
        name = f"U+{ord(character[0]):04X} {unicodedata.name(character[0], '')}".strip()
        message = f"none of the book's fonts has the character {character} ({name})"
        hint = (
            f"download {font} from fonts.google.com, put its .ttf files {_HOW.format(font)}"
            if font
            else f"use another, or put a font that has it {_HOW.format('Its Name')}"
        )
        found.setdefault(font or character, MissingGlyph(message, hint, font or character))
    return list(found.values())


def _fonts_for(lacked: list[str], language: str) -> list[str]:
    """The Noto family for each character's script, or nothing if it belongs to none."""
    if not lacked:
        return []
    from fontTools.unicodedata import script, script_name

    lacked = [sign[0] for sign in lacked]  # An emoji may be several characters.
    scripts = list(map(script, lacked))
    # Chinese, Japanese and Korean share characters, and each has its own shapes for them.
    spoken = [
        language.lower(),
        *(tag for code, tag in _EAST_ASIAN.items() if code in scripts),
        "zh",
    ]
    han = next(font for tag in spoken for own, font in _HAN_FONTS.items() if tag.startswith(own))

    def font_for(character: str, code: str) -> str:
        if code == "Hang":
            return "Noto Sans KR"
        is_wide = character < "\U00010000" and unicodedata.east_asian_width(character) in "WFH"
        if code in _EAST_ASIAN or (code in _NO_SCRIPT and is_wide):
            return f"Noto Sans {han}"
        return "" if code in _NO_SCRIPT else _FONTS.get(code, f"Noto Sans {script_name(code)}")

    return list(map(font_for, lacked, scripts))


def _is_invisible(character: str) -> bool:
    is_space_or_control = unicodedata.category(character) in ("Zs", "Zl", "Zp", "Cc", "Cf")
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return is_space_or_control or is_variation_selector
