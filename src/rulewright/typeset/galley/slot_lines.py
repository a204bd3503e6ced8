"""Finds the slots for page numbers in a laid-out line, and the words that go with them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes

from rulewright.typeset.slots import SlotLine

_WORD = re.compile(r"[^ \u00a0]*[ \u00a0]|[^ \u00a0]+")


class Label(NamedTuple):
    """An element with `data-optional`, such as ", p. 12", which the stitcher may leave out."""

    target: str
    width: float


class OpenLine(NamedTuple):
    """A line that is being painted."""

    number: int
    record: SlotLine
    labels: dict[Any, Label]
    """For each text box that is in one."""


def slot_target(text: Any) -> str | None:
    is_own = text.element is not None and "::" not in text.element_tag
    return text.element.get("data-slot") if is_own else None


def has_slots(line: Any) -> bool:
    return any(map(slot_target, _own_text(line)))


def open_line(box: Any, number: int) -> OpenLine:
    align = _alignment(box) if isinstance(box, boxes.LineBox) else "left"
    record = SlotLine(0, box.position_x, box.width, align, [], [], [], [])
    return OpenLine(number, record, dict(_labels(box)))


def _labels(box: Any) -> Iterator[tuple[Any, Label]]:
    for child in (each for each in box.children if isinstance(each, boxes.InlineBox)):
        if child.element is None or "data-optional" not in child.element.attrib:
            yield from _labels(child)
            continue
        texts = list(_own_text(child))
        targets = list(filter(None, map(slot_target, texts)))
        # Half of a label, on a line of its own, would be left behind.
        if len(targets) == 1 and _length(t.text for t in texts) >= _length(
            child.element.itertext()
        ):
            yield from ((text, Label(targets[0], child.margin_width())) for text in texts)


def _length(texts: Iterator[str]) -> int:
    return len("".join("".join(texts).split()))


def _alignment(line: Any) -> str:
    align: str = line.style["text_align_all"]
    start, end = ("right", "left") if line.style["direction"] == "rtl" else ("left", "right")
    if align == "justify":
        is_stretched = any(box.justification_spacing for box in _own_text(line))
        return align if is_stretched and start == "left" else start
    return {"start": start, "end": end}.get(align, align)


def _own_text(box: Any) -> Iterator[Any]:
    """The text of a line, but not that of the blocks within it, which have lines of their own."""
    for child in box.children:
        if isinstance(child, boxes.TextBox):
            yield child
        elif isinstance(child, boxes.InlineBox):
            yield from _own_text(child)


def words_of(box: Any, with_text: Callable[[Any, str], Any]) -> Iterator[Any]:
    """A justified text box for each word and its space, so that the spaces can be widened."""
    x = box.position_x
    for text in _WORD.findall(box.text):
        word = with_text(box, text)
        word.position_x = x
        x += word.width + box.justification_spacing
        yield word
