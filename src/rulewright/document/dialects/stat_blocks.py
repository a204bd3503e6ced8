"""Gives a typed monster the parts and the classes that `entries()` gives one from a table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.document.dialects.definitions import PROPERTY
from rulewright.document.dialects.dialect import wrapper
from rulewright.document.markdown.attributes import add_attributes
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.markdown.paragraphs import in_paragraphs, is_blank
from rulewright.document.nodes import (
    Callout,
    Content,
    Heading,
    HtmlElement,
    ItemList,
    ListItem,
    Node,
    Paragraph,
    Picture,
    TableCell,
    TextTable,
    plain_text,
    rewrite,
    with_attributes,
)
from rulewright.document.passes.catalogue import github_slug

MONSTER = "typed-monster"
"""The class with which a dialect marks the `div` that holds one."""
PORTRAIT_WIDTH = "20%"


def mark_as_monster(block: MarkdownBlock, title: str, content: list[MarkdownBlock]) -> None:
    heading = [wrapper("h2", block, title)] if title else []
    block.kind, block.info, block.lines = "wrapper", "div", []
    block.children = [*heading, *content]
    add_attributes(block.attributes, {"class": MONSTER})


def with_stat_blocks(tree: Content) -> Content:
    return rewrite(tree, lambda node: (_stat_block(node),) if MONSTER in node.classes else None)


def is_rule(block: Node | str) -> bool:
    return isinstance(block, HtmlElement) and block.tag == "hr"


def as_properties(block: Node | str) -> Content:
    """A list whose every item opens in bold becomes a line for each. Any other block stays."""
    items = block.children if isinstance(block, ItemList) and not block.is_numbered else ()
    lines = [
        line
        for item in items
        if isinstance(item, ListItem) and item.span
        for line in in_paragraphs(item.children, item.span)
    ]
    if not lines or not all(_opens_with(line, "strong") for line in lines):
        return (block,)
    return tuple(with_attributes(n, {"class": PROPERTY}) for n in lines if isinstance(n, Node))


def _visible(block: Node | str) -> Content:
    """The parts of a paragraph. Any other block has none."""
    parts = block.children if isinstance(block, Paragraph) else ()
    return tuple(part for part in parts if not is_blank([part]))


def _opens_with(block: Node | str, tag: str) -> bool:
    return any(isinstance(part, HtmlElement) and part.tag == tag for part in _visible(block)[:1])


def _stat_block(monster: Node) -> Node:
    blocks = [each for block in monster.children for each in as_properties(block)]
    blocks = [block for block in blocks if not is_rule(block)]
    if len(blocks) > 1 and isinstance(token := blocks[1], Picture) and "right" in token.classes:
        # It goes before the title, so that the title and the subtitle stay together.
        blocks[:2] = replace(token, width=token.width or PORTRAIT_WIDTH), blocks[0]
    classes = " ".join(["stat-block", *(name for name in monster.classes if name != MONSTER)])
    title = next((block for block in blocks[:2] if isinstance(block, Heading)), None)
    id = monster.id or (title.id or github_slug(plain_text([title])) if title else "")
    children = tuple(_parts(blocks, title))
    return with_attributes(Callout(children, span=monster.span), {"class": classes, "id": id})


def _parts(blocks: list[Node | str], title: Heading | None) -> Iterator[Node | str]:
    after = blocks[blocks.index(title) + 1 :][:1] if title else []
    subtitle = next((b for b in after if _opens_with(b, "em") and len(_visible(b)) == 1), None)
    for block in blocks:
        if block is title and title:
            yield Paragraph(
                (*title.children, *_subtitle(subtitle)), {"class": "entry-name"}, title.span
            )
        elif isinstance(block, Heading):
            yield Paragraph(block.children, {"class": "entry-heading"}, block.span)
        elif isinstance(block, Paragraph) and block is not subtitle:
            yield with_attributes(block, {"class": " ".join(["entry-text", *block.classes])})
        elif isinstance(block, TextTable) and len(block.rows) == 2 and not block.caption:
            yield HtmlElement(
                rewrite(block.children, _as_score), {"class": "stats"}, block.span, "table"
            )
        elif block is not subtitle:
            yield block


def _subtitle(paragraph: Node | str | None) -> Content:
    if not isinstance(paragraph, Node):
        return ()
    italic = next(part for part in paragraph.children if isinstance(part, HtmlElement))
    return " ", replace(italic, tag="span", attributes={"class": "entry-subtitle"})


def _as_score(cell: Node) -> Content | None:
    """The modifier in `18 (+4)` is set smaller, so that six scores fit a column."""
    if not isinstance(cell, TableCell):
        return None
    is_text = all(isinstance(child, str) for child in cell.children)
    if is_text and (found := re.fullmatch(r"(\d+) ?(\([+−–-]?\d+\))", plain_text([cell]))):
        modifier = HtmlElement((f"\N{NO-BREAK SPACE}{found[2]}",), {"class": "modifier"})
        cell = replace(cell, children=(found[1], modifier))
    return (with_attributes(cell, {"style": None}),)
