"""Finds styles that are alike, so that work done for one serves for the rest."""

from __future__ import annotations

from sys import intern
from typing import Any

from rulewright.typeset.galley.cascade import memo_of

_SHAPING = """font_family font_size font_style font_stretch font_weight font_kerning
font_feature_settings font_variation_settings font_language_override font_variant_ligatures
font_variant_position font_variant_caps font_variant_numeric font_variant_alternates
font_variant_east_asian lang direction letter_spacing word_spacing tab_size text_decoration_line
white_space overflow_wrap word_break hyphens hyphenate_character hyphenate_limit_chars
hyphenate_limit_zone"""


def text_key(style: Any) -> str:
    """The same for styles that break and shape their text in the same way."""
    memo = memo_of(style)
    if "text key" not in memo:
        memo["text key"] = intern(repr([style[name] for name in _SHAPING.split()]))
    key: str = memo["text key"]
    return key
