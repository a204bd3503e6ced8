"""Finds styles that are alike, so that work done for one serves for the rest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from sys import intern
from typing import Any

import tinycss2
from weasyprint.css import find_style_attributes

_SHAPING = """font_family font_size font_style font_stretch font_weight font_kerning
font_feature_settings font_variation_settings font_language_override font_variant_ligatures
font_variant_position font_variant_caps font_variant_numeric font_variant_alternates
font_variant_east_asian lang direction letter_spacing word_spacing tab_size text_decoration_line
white_space overflow_wrap word_break hyphens hyphenate_character hyphenate_limit_chars
hyphenate_limit_zone"""


class TextStyles:
    """Gives the same key to styles that break and shape their text in the same way."""

    def __init__(self) -> None:
        # Each style is kept with its key, so that its id cannot be used again.
        self._seen: dict[int, tuple[str, Any]] = {}

    def key(self, style: Any) -> str:
        if id(style) not in self._seen:
            self._seen[id(style)] = intern(repr([style[name] for name in _SHAPING.split()])), style
        return self._seen[id(style)][0]


def shared_style_attributes(*arguments: Any) -> Iterator[tuple[Any, ...]]:
    """WeasyPrint shares a computed style only if the declarations are the very same objects."""
    seen: dict[tuple[str, ...], list[Any]] = {}
    for _, group in groupby(find_style_attributes(*arguments), key=lambda found: found[1]):
        # It compares only an element's last declarations, so they must stand for all of them.
        own = list(group)
        key = tuple(tinycss2.serialize(found[2]) for found in own)
        shared = seen.setdefault(key, [found[2] for found in own])
        for (specificity, element, _, base_url), declarations in zip(own, shared, strict=True):
            yield specificity, element, declarations, base_url
