"""The pass that numbers footnotes, and takes their text out of the line that calls them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.diagnostics import Span
from rulewright.document.nodes import Content, Footnote, Node, rewrite


@dataclass(frozen=True)
class NumberedNote:
    number: int
    text: Content
    span: Span | None
    """Of the block that calls it."""


def lift_footnotes(
    content: Content, call: Callable[[int], Node], first: int = 1
) -> tuple[Content, list[NumberedNote]]:
    """`call` makes what stands in the place of the note with a given number."""
    notes: list[NumberedNote] = []
    block: Span | None = None

    def lifted(node: Node) -> Content | None:
        nonlocal block
        block = node.span or block
        if not isinstance(node, Footnote):
            return None
        # Its place is taken first, so that a note inside this one is numbered after it.
        index = len(notes)
        notes.append(NumberedNote(first + index, (), block))
        notes[index] = NumberedNote(first + index, rewrite(node.children, lifted), block)
        return (call(first + index),)

    return rewrite(content, lifted), notes
