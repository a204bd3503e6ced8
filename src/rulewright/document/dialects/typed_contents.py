"""Takes out a table of contents that was typed or asked for in a chapter. The book has its own."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.document.markdown.blocks import BlockParser
from rulewright.document.nodes import Callout, Content, Heading, Node, Paragraph, plain_text

CONTENTS = "typed-contents"
"""The class with which a dialect marks one."""
_TITLE = re.compile(r"(?i)\W*(?:(?:table of )?contents?|toc|on this page|jump to)\W*")


def mark_contents(parser: BlockParser) -> None:
    parser.start("wrapper", "div").attributes = {"class": CONTENTS}


def without_typed_contents(blocks: Content) -> Content:
    """Its title goes too, and so does a box that held nothing else."""
    kept: list[Node | str] = []
    for block in blocks:
        if isinstance(block, str | Paragraph) or not block.is_block:
            kept.append(block)
        elif CONTENTS in block.classes:
            is_titled = kept and isinstance(kept[-1], Heading | Paragraph)
            if is_titled and _TITLE.fullmatch(plain_text(kept[-1:])):
                kept.pop()
        elif (inside := without_typed_contents(block.children)) == block.children:
            kept.append(block)
        elif inside or not isinstance(block, Callout):
            kept.append(replace(block, children=inside))
    return tuple(kept)
