"""Cuts a text between paragraphs and list items, so that it can run in columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import (
    Content,
    Drawn,
    Heading,
    ItemList,
    Node,
    Paragraph,
    with_attributes,
)

FEWEST_ITEMS_TO_PART = 4
ENOUGH_HEADINGS = 4


@dataclass(frozen=True)
class TextPiece:
    """A block, or a list cut down to one of its items."""

    node: Node
    element: int
    """The index of that block in the text."""

    def leads_to(self, after: TextPiece) -> bool:
        """Whether it must stay with `after`: it is a heading, ends in a colon or opens a list."""
        if not isinstance(self.node, Paragraph):
            return isinstance(self.node, Heading)
        last = self.node.children[-1]
        return isinstance(after.node, ItemList) or (isinstance(last, str) and last.endswith(":"))


def pieces_of(text: Content) -> tuple[TextPiece, ...]:
    pieces = []
    for number, block in enumerate(_blocks(text)):
        if not isinstance(block, ItemList) or len(block.children) < FEWEST_ITEMS_TO_PART:
            pieces.append(TextPiece(block, number))
            continue
        for count, item in enumerate(block.children, block.start):
            start = str(count) if block.is_numbered else None
            alone = with_attributes(replace(block, children=(item,)), {"start": start})
            pieces.append(TextPiece(alone, number))
    return tuple(pieces)


def _blocks(text: Content) -> list[Node]:
    """A text's top-level blocks. Each entry in a list of entries counts as one."""
    blocks: list[Node] = []
    for item in text:
        if isinstance(item, Drawn):
            blocks += _blocks(item.children or read_template_html(item.html))
        elif isinstance(item, Node) or item.strip():
            blocks.append(item if isinstance(item, Node) else Paragraph((item,)))
    return blocks


def breaks_in(pieces: Sequence[TextPiece]) -> tuple[int, ...]:
    """The pieces that may start a column: only headings, in a text that has enough of them."""
    breaks = [n for n in range(1, len(pieces)) if not pieces[n - 1].leads_to(pieces[n])]
    headings = [n for n in breaks if isinstance(pieces[n].node, Heading)]
    return tuple(headings if len(headings) >= ENOUGH_HEADINGS else breaks)


def joined(pieces: Sequence[TextPiece]) -> Content:
    """Put pieces together again, with the items of each list back in one list."""
    blocks = []
    for _, same in groupby(pieces, key=lambda piece: piece.element):
        parts = [piece.node for piece in same]
        blocks.append(replace(parts[0], children=tuple(c for part in parts for c in part.children)))
    return tuple(blocks)
