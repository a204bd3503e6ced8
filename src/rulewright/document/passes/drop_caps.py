"""The pass that decides which paragraphs open with a drop cap, and how deep it is."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from rulewright.document.nodes import (
    Content,
    Drawn,
    Heading,
    Node,
    Paragraph,
    Picture,
    plain_text,
    rewrite,
    with_attributes,
)

SHORTEST_BY_LINES = {3: 170, 2: 85, 1: 0}
"""How many characters a paragraph needs, in a wide column, to fill the lines beside its initial."""

_OPENING = re.compile(r"([\"'“‘„‚«‹»”¿¡(]{0,2})([^\W\d_])(?!\d)")
_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "HEBREW")
"""In these a letter can stand apart from its word. In Arabic or Devanagari it cannot."""


def with_drop_caps(body: Content, opens_with_one: bool) -> Content:
    """`body` is a resolved chapter. With `opens_with_one`, its first paragraph need not ask."""
    first = _first_paragraph(body) if opens_with_one else None

    def changed(node: Node) -> Content | None:
        if not isinstance(node, Paragraph):
            return None
        is_first = node is first and "no-drop-cap" not in node.classes
        return (_with_initial(node) if is_first or "drop-cap" in node.classes else node,)

    return rewrite(body, changed)


def _first_paragraph(body: Content) -> Paragraph | None:
    """Under a subheading, or on a short line under a heading, an initial would look like a slip."""
    level = 0
    for block in body:
        if isinstance(block, Heading):
            level = max(level, block.level)
        elif isinstance(block, Paragraph) and not _is_opening_matter(block):
            is_long = len(plain_text([block])) >= SHORTEST_BY_LINES[2]
            return block if not level or (level == 2 and is_long) else None
    return None


def _is_opening_matter(paragraph: Paragraph) -> bool:
    return not {"lede", "title-note"}.isdisjoint(paragraph.classes)


def _with_initial(paragraph: Paragraph) -> Paragraph:
    """One that starts with a number, a roll such as `d6`, or a picture stays as it is."""
    text = plain_text(rewrite(paragraph.children, _as_symbol))
    opening = _OPENING.match(text)
    if not opening or not unicodedata.name(opening[2], "").startswith(_SCRIPTS):
        return paragraph
    lines = next(count for count, least in SHORTEST_BY_LINES.items() if len(text) >= least)
    names = ["has-initial", f"initial-{lines}", *["initial-quoted"] * bool(opening[1])]
    paragraph = replace(paragraph, children=_with_marks_inside(paragraph.children, opening[1]))
    return with_attributes(paragraph, {"class": " ".join([*paragraph.classes, *names])})


def _with_marks_inside(content: Content, marks: str) -> Content:
    """Move opening quotes into the link or emphasis after them, or they alone would be dropped."""
    match content:
        case (str(first), Node() as second, *rest) if first == marks and second.children:
            inner, *others = second.children
            start = (marks + inner,) if isinstance(inner, str) else (marks, inner)
            inside = _with_marks_inside((*start, *others), marks)
            return (replace(second, children=inside), *rest)
    return content


def _as_symbol(node: Node) -> Content | None:
    return ("\N{OBJECT REPLACEMENT CHARACTER}",) if isinstance(node, Picture | Drawn) else None
