"""Translates the words of `book.yaml`, a screen or a sheet, and leaves the names and formulas."""

from __future__ import annotations

from copy import copy

from rulewright.diagnostics import Text
from rulewright.project.translation.secrets import require_gm_marks
from rulewright.rules.wording import Wording
from rulewright.sources.yaml_text import Mapping, Node, Sequence

_WORDS = frozenset([
    "title", "subtitle", "credits", "back", "alt", "back_alt", "note", "label", "help", "text",
    "footer", "x_label", "y_label", "shows",
])  # fmt: skip
_NAMES_A_COLUMN = frozenset(["subtitle", "back", "text"])
"""In a deck of cards or a list of entries."""
_ALL_WORDS = frozenset(["headings", "labels", "marks"])
_HOLDS_NAMES = frozenset(["fields", "let", "choices", "icons", "colours", "each"])
"""The keys inside these are the author's own, and one may well be `note`."""
_SWITCHES = frozenset(["true", "false", "yes", "no"])


def translated_document(node: Node, wording: Wording, section: str, owner: str = "") -> Node:
    """`owner` is the key that `node` stands under."""
    if not wording.is_translation or owner == "variants":
        return node
    if isinstance(node, Text):
        is_words = owner in _WORDS and node.lower() not in _SWITCHES
        return wording.typed(node, section) if is_words else node
    result = copy(node)
    if isinstance(result, Sequence):
        inner = "label" if owner in _ALL_WORDS else ""
        result[:] = [translated_document(item, wording, section, inner) for item in result]
        return result
    is_of_table = "table" in node or "entries" in node
    for key, value in result.items():
        is_name = owner in _HOLDS_NAMES or (is_of_table and key in _NAMES_A_COLUMN)
        inner = "label" if owner in _ALL_WORDS else "" if is_name else key
        result[key] = translated_document(value, wording, section, inner)
    return result


def merged(original: Node, own: Node) -> Node:
    """Settings are merged key by key. A list replaces a list."""
    if isinstance(original, Text) and isinstance(own, Text):
        require_gm_marks(original, own)
    if not (isinstance(original, Mapping) and isinstance(own, Mapping)):
        return own
    result = copy(original)
    for key, value in own.items():
        result[key] = merged(result.pop(key), value) if key in result else value
    return result
