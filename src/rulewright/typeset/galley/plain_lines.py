"""Lays out a line that holds one text and meets no float, as most lines and cells do.

These are the steps of WeasyPrint's `get_next_linebox` that such a line needs.
"""

from __future__ import annotations

import re
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline
from weasyprint.layout.inline import get_next_linebox

from rulewright.typeset.galley.lengths import line_strut, resolve_lengths

_FORCED_BREAK = re.compile("[\f\x85\u2028\u2029]")
_END = "continue"
"""WeasyPrint's word for a text that has been used up."""


def next_line(
    context: Any, box: Any, y: float, bottom: float, skip_stack: Any, block: Any, *others: Any
) -> Any:
    """The line, and where the next one resumes."""
    *_, first_letter_style, first_line_style = others
    index, inner = next(iter(skip_stack.items())) if skip_stack else (0, None)
    is_special = first_letter_style or first_line_style or context.excluded_shapes
    is_plain = not is_special and _is_plain(box, block, index)
    if not is_plain or (inner := inline.skip_first_whitespace(box.children[index], inner)) == _END:
        return get_next_linebox(context, box, y, bottom, skip_stack, block, *others)
    whole = box.children[index]
    left = block.content_box_x()
    x, right = left + box.text_indent, (left + block.width) * (1 + 1e-9)
    resolve_lengths(whole, block)
    text, rest, _ = inline.split_text_box(context, whole, right - x, next(iter(inner or [0])))
    line = box.copy_with_children([text])
    line.position_x, text.position_x, line.width = left, x, box.text_indent + text.width
    inline.remove_last_whitespace(context, line)
    offset = inline.text_align(context, line, block.width, last=rest is None)
    line.position_x += offset
    text.position_x += offset
    _stand_on_baseline(line, text, y)
    return line, None if rest is None else {index: {rest: None}}


def _is_plain(box: Any, block: Any, index: int) -> bool:
    """Whether all that is left of a paragraph is one text, which has a word and no line feed."""
    if index != len(box.children) - 1 or not isinstance(text := box.children[-1], boxes.TextBox):
        return False
    style = text.style
    return bool(
        style is box.style
        and style["white_space"] in ("normal", "nowrap")
        and style["direction"] == "ltr" == block.style["direction"]
        and style["font_size"]
        and not _FORCED_BREAK.search(text.text)
        and text.text.strip()
    )


def _stand_on_baseline(line: Any, text: Any, y: float) -> None:
    height, baseline = line_strut(line.style)
    line.baseline = max(baseline, text.baseline)
    line.height = line.baseline + height - min(baseline, text.baseline)
    line.position_y, line.margin_top, line.margin_bottom = y, 0, 0
    text.position_y = y + line.baseline - text.baseline
