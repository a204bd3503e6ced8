"""Mends the row of dashes under a table's header, for the tools that are less strict about it."""

from __future__ import annotations

import re

from rulewright.document.markdown.blocks import BlockParser, split_row

_LOOSE_RULE = re.compile(r" {0,3}(?=.*\|)(?=.*-)(?:[-|:+ ]|\d+%)+")


def read_loose_rule(text: str, parser: BlockParser) -> str | None:
    """A `LineRule`. The row may have `+` for a bar, a column's width, or too few or many cells."""
    leaf = parser.leaf
    is_under_header = leaf and leaf.kind == "paragraph" and "|" in leaf.lines[-1]
    if not (leaf and is_under_header and _LOOSE_RULE.fullmatch(text)):
        return None
    width = len(split_row(leaf.lines[-1]))
    typed = [*split_row(text.replace("+", "|")), *[""] * width][:width]
    cells = (f"{':' * (cell[:1] == ':')}-{':' * (cell[1:][-1:] == ':')}" for cell in typed)
    mended = f"|{'|'.join(cells)}|"
    return None if mended == text else mended
