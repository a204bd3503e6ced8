"""Keeps in order a phrase that runs against its paragraph and has markup inside it.

WeasyPrint orders the letters within a text, but always lays a line's elements out one way. So
"Old <b>School</b> rules" in a Hebrew paragraph would read "rules School Old".
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from unicodedata import bidirectional
from xml.etree.ElementTree import Element

RIGHT_TO_LEFT_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_INLINE_TAGS = frozenset(
    "a abbr b cite code del dfn em i ins kbd mark q s small span strong sub sup u".split()  # noqa: SIM905
)
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "0"}
_PHRASES = {"rtl": re.compile("L[L0 ]*[L0]"), "ltr": re.compile("R[R0 ]*R")}
_OPPOSITE = {"rtl": "ltr", "ltr": "rtl"}


def wrap_opposite_phrases(element: Element, direction: str) -> None:
    """Put each such phrase in a span that has its direction."""
    direction = element.get("dir", "") if element.get("dir") in _OPPOSITE else direction
    is_cell = (element.tag in ("td", "th") or _is_heading_part(element)) and direction == "rtl"
    if not (len(element) or is_cell) or str(element.tag).startswith("{"):
        return
    items: list[str | Element] = list(element.text or "")
    for child in element:
        items += [child, *(child.tail or "")]
    classes = "".join(map(_class_of, items))
    phrases = [
        found.span()
        for found in _PHRASES[direction].finditer(classes)
        if any(isinstance(item, Element) for item in items[found.start() : found.end()])
    ]
    if is_cell and classes and not {"R", "|"}.intersection(classes):
        phrases = [(0, len(items))]  # Or "+1" would print as "1+".
    for start, end in reversed(phrases):
        span = Element("span", dir=_OPPOSITE[direction])
        _fill(span, items[start:end])
        items[start:end] = [span]
    if phrases:
        _fill(element, items)
    for child in element:
        wrap_opposite_phrases(child, direction)


def _class_of(item: str | Element) -> str:
    """`L`, `R`, `0` for digits, a space for what is neutral, or `|` for what ends a phrase."""
    if isinstance(item, str):
        return _CLASSES.get(bidirectional(item), " ")
    found = set(map(_class_of, "".join(item.itertext())))
    if item.tag not in _INLINE_TAGS or _is_heading_part(item) or {"L", "R"} <= found:
        return "|"
    return next((kind for kind in "LR0" if kind in found), " ")


def _is_heading_part(element: Element) -> bool:
    """A heading's words and its key fact stand apart, so no phrase runs from one to the other."""
    return element.get("class") in ("heading-text", "heading-fact")


def _fill(element: Element, items: Sequence[str | Element]) -> None:
    element.text, element[:] = "", []
    for item in items:
        if isinstance(item, Element):
            element.append(item)
            item.tail = ""
        elif len(element):
            element[-1].tail = f"{element[-1].tail}{item}"
        else:
            element.text += item
