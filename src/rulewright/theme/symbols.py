"""The bundled fonts for emoji and rare symbols. They are read only for text that needs them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Set
from html import unescape

from rulewright.theme.typefaces import FOLDER, Typeface

EMOJI = Typeface(f"{FOLDER}/NotoEmoji.ttf", "Noto Emoji", 300, 700, False)
# The first that has a character sets it. So Ⓜ matches the other circled letters, and 🛡 matches 🎲.
SYMBOL_FACES = (
    Typeface(f"{FOLDER}/NotoSansSymbols-Regular.ttf", "Noto Sans Symbols", 400, 400, False),
    EMOJI,
    Typeface(f"{FOLDER}/NotoSansSymbols2-Regular.ttf", "Noto Sans Symbols2", 400, 400, False),
    Typeface(f"{FOLDER}/NotoSansMath-Regular.ttf", "Noto Sans Math", 400, 400, False),
    Typeface(f"{FOLDER}/NotoSansRunic-Regular.ttf", "Noto Sans Runic", 400, 400, False),
)

_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_SKIN_TONE_OR_TAG = "[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
EMOJI_SEQUENCE = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3"
    f"|{_PICTURE}(?:\ufe0f?(?:{_SKIN_TONE_OR_TAG}|\u200d{_PICTURE}))+"
)
"""Several characters that make one picture: a flag, a keycap, or a joined or tinted emoji."""
_RANGES = "\u16a0-\u16ff\u20d0-\u2bff\u3030\u303d\u3297\u3299\U00010000-\U0001faff"
SYMBOL = re.compile(f"((?:(?:.[\ufe0f\u20e3]|[{_RANGES}])[\u200d\ufe0e\U000e0020-\U000e007f]*)+)")
"""A run of the characters that these fonts are here for."""
_CSS_ESCAPE = re.compile(r"\\([0-9a-fA-F]{4,5})")


def unusual_characters(html: str, css: str = "") -> set[str]:
    """Those beyond ASCII, whether typed or escaped."""
    escaped = (chr(int(code, 16)) for code in _CSS_ESCAPE.findall(css))
    return {*re.findall(r"[^\x00-\x7f]", unescape(html) + css), *escaped}


def is_emoji_font(characters: Set[int]) -> bool:
    return ord("\N{GAME DIE}") in characters


def asks_for_emoji(character: str) -> bool:
    """Whether it is drawn as an emoji even where a text font has it, or makes the one before so."""
    is_wide = unicodedata.east_asian_width(character) == "W"
    return character == "\ufe0f" or (is_wide and bool(re.match(_PICTURE, character)))
