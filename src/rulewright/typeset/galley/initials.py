"""Makes the boxes for `::first-letter`, such as drop capitals, before any layout.

WeasyPrint makes them during layout, so a block that is set twice would get two. It also prints a
floated one over the start of its line.
"""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.inline import first_letter_to_box


def make_initials(root: Any) -> None:
    for box in [box for box in root.descendants() if box.first_letter_style]:
        own, box.first_letter_style = box.first_letter_style, None
        block = box
        while block.children and isinstance(block.children[0], boxes.BlockBox):
            block = block.children[0]
        if block.children and isinstance(line := block.children[0], boxes.LineBox):
            first_letter_to_box(line, None, {name: own[name] for name in own.cascaded})
            if initial := _take_leading_float(line):
                block.children = [initial, boxes.BlockBox.anonymous_from(block, [line])]


def _take_leading_float(box: Any) -> Any:
    if not (isinstance(box, boxes.LineBox | boxes.InlineBox) and box.children):
        return None
    first, *rest = box.children
    if not first.is_floated():
        return _take_leading_float(first)
    box.children = rest
    return first
