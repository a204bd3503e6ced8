"""Sets symbols in boxes of their own, so that a space beside one is never the emoji font's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from weasyprint.formatting_structure import boxes

from rulewright.theme.symbols import SYMBOL

DISPLAY_SIZE = 26
"""In pixels. Type this large has lines so close that an emoji would touch the next."""
SCALE_IN_DISPLAY = 0.72


def restyle_symbols(root_box: Any) -> None:
    for parent in list(root_box.descendants()):
        if isinstance(parent, boxes.LineBox | boxes.InlineBox):
            parent.children = [piece for child in parent.children for piece in _pieces(child)]


def _pieces(box: Any) -> Iterator[Any]:
    if not (isinstance(box, boxes.TextBox) and SYMBOL.search(box.text)):
        yield box
        return
    style = box.style
    if changes := _changes(style):
        style = style.copy()
        style.update(changes)
    for number, text in enumerate(SYMBOL.split(box.text)):
        if text:
            piece = box.copy_with_text(text)
            piece.style = style if number % 2 else box.style
            yield piece


def _changes(style: Any) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if style["font_variant_caps"] != "normal":
        # Pango fakes small capitals by a font's x-height, which is nought in Noto Emoji.
        changes["font_variant_caps"] = "normal"
    if style["font_size"] >= DISPLAY_SIZE:
        changes["font_size"] = SCALE_IN_DISPLAY * style["font_size"]
    return changes
