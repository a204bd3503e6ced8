"""How a box is typed: as a callout of GitHub's or Obsidian's, or between lines of colons."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulewright.document.box_kinds import BoxKinds
from rulewright.document.markdown.blocks import MarkdownBlock

_CALLOUT = re.compile(r"\[! ?([\w -]+?) ?(?:\|([^\]]*))?\][+-]?(?![(\[])(.*)")


class BoxSyntax(NamedTuple):
    """A `> [!name|options] Title` or a `::: name Title`, with what it holds."""

    name: str
    options: str
    title: str
    content: list[MarkdownBlock]


def box_syntax(block: MarkdownBlock) -> BoxSyntax | None:
    if block.kind == "div":
        name, _, title = block.info.partition(" ")
        return BoxSyntax(name, "", title, block.children)
    if block.kind != "quote" or not block.children:
        return None
    opening, *others = block.children
    is_text = opening.kind in ("paragraph", "heading") and opening.lines
    if not (found := is_text and _CALLOUT.match(opening.lines[0])):
        return None
    rest = MarkdownBlock(opening.kind, opening.first + 1, opening.last, opening.info)
    rest.lines = opening.lines[1:]
    return BoxSyntax(found[1], found[2] or "", found[3], [rest, *others] if rest.lines else others)


def is_for_gm(block: MarkdownBlock, kinds: BoxKinds) -> bool:
    box = box_syntax(block)
    return box is not None and kinds.kind(box.name) == "gm"


def formula_blocks(content: Sequence[MarkdownBlock]) -> list[MarkdownBlock]:
    """In a formula, a line that starts with `+`, `-` or `*` is a term, and opens no list."""
    blocks: list[MarkdownBlock] = []
    for block in content:
        parts = [part for item in block.children for part in item.children]
        is_sum = block.kind == "list" and len(block.info) == 1
        if not is_sum or any(part.kind != "paragraph" for part in parts):
            blocks.append(block)
            continue
        lines = [
            " ".join([item.info, *(line for part in item.children for line in part.lines)])
            for item in block.children
        ]
        if blocks and blocks[-1].kind == "paragraph":
            blocks[-1] = replace(blocks[-1], lines=[*blocks[-1].lines, *lines])
        else:
            blocks.append(MarkdownBlock("paragraph", block.first, block.last, lines=lines))
    return blocks
