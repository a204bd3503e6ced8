"""Makes the boxes for `::first-letter`, such as drop capitals, before any layout.

WeasyPrint makes them during layout, so a block that is set twice would get two. It also prints a
floated one over the start of its line.
"""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Any

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout.inline import first_letter_to_box
from weasyprint.text.ffi import FROM_UNITS, ffi, pango
from weasyprint.text.line_break import Layout, strut

from rulewright.typeset.galley.blocks import classes

_LINES_BY_CLASS = {"initial-2": 2, "initial-3": 3}
_MEASURING_SIZE = 1000
_OVERSHOOT = 0.03
"""In em: how far a round letter dips below its baseline."""


def make_initials(root: Any) -> None:
    for box in [box for box in root.descendants() if box.first_letter_style]:
        own, box.first_letter_style = box.first_letter_style, None
        block = box
        while block.children and isinstance(block.children[0], boxes.BlockBox):
            block = block.children[0]
        if block.children and isinstance(line := block.children[0], boxes.LineBox):
            # An anchor for the index has no letter to give.
            anchors = list(takewhile(_is_blank, line.children))
            line.children = line.children[len(anchors) :]
            for text in (each for each in line.children[:1] if isinstance(each, boxes.TextBox)):
                text.text = text.text.lstrip()
            first_letter_to_box(line, None, {name: own[name] for name in own.cascaded})
            initial = _take_leading_float(line)
            line.children = [*anchors, *line.children]
            if initial:
                lines = next(filter(None, map(_LINES_BY_CLASS.get, classes(box.element))), 0)
                if lines and "font_size" not in own.cascaded:
                    _span_lines(initial, block.style, lines)
                _keep_word_whole(initial, line)
                block.children = [initial, boxes.BlockBox.anonymous_from(block, [line])]


def _is_blank(box: Any) -> bool:
    if isinstance(box, boxes.TextBox):
        return not box.text.strip()
    return isinstance(box, boxes.InlineBox) and not box.children


def _span_lines(initial: Any, paragraph: Any, lines: int) -> None:
    """Do as CSS's `initial-letter`: reach from the first line's capitals to the last baseline."""
    [line] = initial.children
    [text] = line.children
    leading, baseline = strut(paragraph)
    top = baseline - _ink(paragraph, "H")[0] * paragraph["font_size"]
    letter = next(filter(str.isalpha, text.text), "H")
    above = _ink(text.style, "H" if letter.isupper() else letter)[0]
    # The tail of a Q or a J must stay clear of the line beneath.
    below = max(0.0, _ink(text.style, letter)[1] - _OVERSHOOT)
    size = ((lines - 1) * leading + baseline - top) / (above + below)
    initial.style = initial.style.copy()
    line.style = text.style = text.style.copy()
    for style in initial.style, text.style:
        style["font_size"], style["line_height"] = size, above
    height, own_baseline = strut(text.style)
    margin = top + above * size - own_baseline
    initial.style["margin_top"] = Dimension(margin, "px")
    initial.style["margin_bottom"] = Dimension((lines - 0.05) * leading - margin - height, "px")


def _keep_word_whole(initial: Any, line: Any) -> None:
    """Have the line's first word copied and searched with the initial, and the initial as a space.

    Viewers would otherwise part the two, or read the initial after the paragraph, since their
    baselines differ.
    """
    [letter] = initial.children[0].children
    holders = (box for box in line.descendants() if isinstance(box, boxes.ParentBox))
    parent_of = {child: holder for holder in holders for child in holder.children}
    word, start = letter.text, None
    for text in [box for box in line.descendants() if isinstance(box, boxes.TextBox) and box.text]:
        # After a word of one letter, the next word stands for both.
        [rest] = re.findall(r"^\S*" if start else r"^\s*\S*", text.text)
        if not rest.strip() or "data-slot" in text.element.attrib:
            break
        first, after = text.copy_with_text(rest), text.text[len(rest) :]
        word, start = word + rest, start or first
        letter.actual_text = first.actual_text = " "
        start.actual_text = word
        siblings = list(parent_of[text].children)
        index = siblings.index(text)
        siblings[index : index + 1] = [first, text.copy_with_text(after)] if after else [first]
        parent_of[text].children = siblings
        if after:
            break


def _ink(style: Any, letter: str) -> tuple[float, float]:
    """How far a letter reaches above and below its baseline, in em."""
    style = style.copy()
    style["font_size"] = _MEASURING_SIZE
    layout = Layout(style)
    layout.set_text(letter)
    ink = ffi.new("PangoRectangle *")
    pango.pango_layout_line_get_extents(layout.get_first_line()[0], ink, ffi.NULL)
    scale = FROM_UNITS / _MEASURING_SIZE
    return -ink.y * scale, (ink.y + ink.height) * scale


def _take_leading_float(box: Any) -> Any:
    if not (isinstance(box, boxes.LineBox | boxes.InlineBox) and box.children):
        return None
    first, *rest = box.children
    if not first.is_floated():
        return _take_leading_float(first)
    box.children = rest
    return first
