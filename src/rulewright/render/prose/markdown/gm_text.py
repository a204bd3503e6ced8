"""Refuses what was meant for the GM alone, but is written so that players would read it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from xml.etree.ElementTree import Element

from rulewright.render.prose.markdown.blocks import Block
from rulewright.render.prose.markdown.boxes import (
    GM_WORD,
    GM_WORDS,
    HOW_TO_HIDE,
    is_for_gm,
    suggests_gm,
)
from rulewright.render.prose.pieces import Remarks, line_of
from rulewright.render.prose.tree import classes

# Ours in the wrong place or mistyped, and those of other tools.
_MARK = re.compile(
    rf"""(?: \[!\ ?                      # [!gm]
           | !\[(?=\w+\](?![(\[]))       # ![gm]
           | (?<!\S)::+\ *\{{?\.?        # ::: gm
           | ^[!?]{{3}}\+?\ +            # !!! gm
           | \{{\ ?%?\ *if\ +            # {{ % if gm % }}
         ){GM_WORD}
       | <[gd]m(?:[-_]?only)?>""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def check_blocks(blocks: Iterable[Block], remarks: Remarks) -> None:
    """`blocks` are all that players see, and the root."""
    for block in blocks:
        for number, line in enumerate(block.lines if block.kind == "code" else (), block.first):
            if mark := _MARK.search(line):
                message = "this is indented as code, so its text is not hidden"
                remarks.error(message, number, "indent it less", mark[0])
        for box, after in pairwise(block.children):
            is_touching = box.kind == "quote" and after.first == box.last + 1
            if is_touching and is_for_gm(box) and after.kind in ("list", "table", "embed", "html"):
                message = "this is outside the box above, so it is not hidden"
                hint = "start each of its lines with `>`, or put a blank line above to show it"
                remarks.error(message, after.first, hint)


def may_be_marked(html: str) -> bool:
    """A quick test, which spares most sections `check_html`."""
    lowered = html.lower()
    return any(word in lowered for word in GM_WORDS)


def check_html(element: Element, remarks: Remarks, line: int = 0) -> None:
    line = line_of(element, line)
    for name in filter(suggests_gm, classes(element)):
        message = f"the class `{name}` does not hide text from players"
        remarks.error(message, line, HOW_TO_HIDE, name)
    if element.tag != "code":
        for text in element.text, *(child.tail for child in element):
            if text and (mark := _MARK.search(text)):
                hint = f"{HOW_TO_HIDE}; to print the mark, put it in backticks"
                remarks.error("this opens no box, so its text is not hidden", line, hint, mark[0])
    for child in element:
        check_html(child, remarks, line)
