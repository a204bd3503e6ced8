"""Mends the row of dashes under a table's header, for the tools that are less strict about it."""

from __future__ import annotations

import re

from rulewright.document.markdown.blocks import BlockParser, split_row

_LOOSE_RULE = re.compile(r" {0,3}(?=.*\|)(?=.*-)(?:[-|:+ ]|\d+%)+")


def read_loose_rule(text: str, parser: BlockParser) -> str | None:
    """A `LineRule`. The row may have `+` for a bar, a column's width, or too few or many cells."""
    if (header := _header_above(text, parser)) is None:
        return None
    width = len(split_row(header))
    typed = [*split_row(text.replace("+", "|")), *[""] * width][:width]
    mended = f"|{'|'.join(map(_dashes, typed))}|"
    return None if mended == text else mended


def mend_empty_header(text: str, parser: BlockParser) -> None:
    """In Obsidian, a lone bar is an empty header of any width."""
    header = _header_above(text, parser)
    if parser.leaf and header and not header.strip("| "):
        parser.leaf.lines[-1] = "| " * len(split_row(text)) + "|"


def _header_above(text: str, parser: BlockParser) -> str | None:
    """If `text` is a row of dashes, the line that it makes a header of."""
    is_in_paragraph = parser.leaf and parser.leaf.kind == "paragraph"
    header = parser.leaf.lines[-1] if parser.leaf and is_in_paragraph else ""
    return header if "|" in header and _LOOSE_RULE.fullmatch(text) else None


def _dashes(cell: str) -> str:
    """With only the colons that align the column."""
    return ":" * cell.startswith(":") + "-" + ":" * cell[1:].endswith(":")
