"""The Markdown in the cells, titles and notes of a table, which are never run as Jinja or HTML."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup, escape

from rulewright.diagnostics import Span, fault
from rulewright.document.nodes import (
    Content,
    Link,
    Node,
    NoteEmbed,
    Picture,
    Reference,
    plain_text,
    rewrite,
    walk,
)
from rulewright.document.passes.typography import curled, typeset_text
from rulewright.document.tags.calls import BLOCK_EMBEDS, INLINE_EMBEDS
from rulewright.document.tags.rule_functions import VALUE_TAGS
from rulewright.document.tokens import RESERVED, embed_token
from rulewright.document.writers.html import HtmlWriter, element

if TYPE_CHECKING:
    from rulewright.document.markdown.inline import InlineParser

WEB_ADDRESS = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
UNRESOLVED = "data-cell"
"""The attribute that keeps a cell's Markdown until its links and pictures can be resolved."""

_MAY_HOLD_MARKUP = re.compile(r"[\\`*_\[<\n@\u0590-\u08ff]|~~|://|www\.|\{\{")
_REF = re.compile(
    r"""\{\{\s*ref\(\s*(["'])((?:(?!\1).)+)\1\s*(?:,\s*(["'])((?:(?!\3).)*)\3\s*)?"""
    r"""(?:,\s*row\s*=\s*(["'])(.+?)\5\s*)?\)\s*\}\}"""
)
_TAG = re.compile(rf"\{{\{{\s*({'|'.join(BLOCK_EMBEDS + INLINE_EMBEDS + VALUE_TAGS)})\s*\(")


def cell_tree(
    text: str, span: Span | None = None, quotes: str = "", is_line: bool = False
) -> Content:
    """Its quotes are curled to `quotes`. A line is a title or a note, which also reads `&amp;`."""
    if not _MAY_HOLD_MARKUP.search(text) and not (is_line and "&" in text):
        return (curled(str(text), quotes) if quotes else str(text),)
    if tag := _TAG.search(re.sub(r"`[^`]*`", "", _REF.sub("", text))):
        hint = "a `prose` column takes `{{ formula }}`; to print the tag, put it in backticks"
        raise fault(f"`{tag[1]}` does not work inside a table", span, hint)
    return _parsed(RESERVED.sub(" ", text).strip(), quotes, is_line)


def needs_resolving(tree: Content) -> bool:
    return any(map(_is_unresolved, walk(tree)))


def cell_html(
    text: str, span: Span | None = None, quotes: str = "", is_line: bool = False
) -> Markup:
    """What needs the rest of the book is written as words, in an element marked `UNRESOLVED`."""
    tree = cell_tree(text, span, quotes, is_line)
    if len(tree) == 1 and isinstance(tree[0], str):
        return escape(tree[0])
    html = HtmlWriter().inner(rewrite(tree, _as_words))
    if needs_resolving(tree):
        place = f"{span.path}:{span.line}" if span else None
        attributes = {UNRESOLVED: text, "data-line": "1" * is_line, "data-at": place}
        html = element("span", attributes, html)
    return Markup(html)


def cell_text(text: str) -> str:
    return plain_text(rewrite(cell_tree(text), _as_words))


def _is_unresolved(node: Node) -> bool:
    is_inner_link = isinstance(node, Link) and not WEB_ADDRESS.match(node.address)
    return is_inner_link or isinstance(node, Picture | Reference | NoteEmbed)


def _as_words(node: Node) -> Content | None:
    if isinstance(node, Picture | NoteEmbed):
        return (node.alt if isinstance(node, Picture) else node.name,)
    if isinstance(node, Reference):
        return node.children or (node.target,)
    return rewrite(node.children, _as_words) if _is_unresolved(node) else None


@cache
def _inline_parser() -> InlineParser:
    from rulewright.document.markdown.inline import InlineParser

    return InlineParser(keep_lines=True)


@lru_cache(maxsize=2**14)
def _parsed(text: str, quotes: str, is_line: bool) -> Content:
    from rulewright.document.markdown.elements import ElementReader
    from rulewright.document.markdown.inline import Scope
    from rulewright.document.markdown.messages import Messages
    from rulewright.document.markdown.raw_html import merge_raw_html

    references: dict[str, Node] = {}

    def reference(found: re.Match[str]) -> str:
        key = f"ref{len(references)}"
        target = f"{found[2]}#{found[6]}" if found[6] else found[2]
        references[key] = Reference((found[4],) if found[4] else (), target=target)
        return embed_token(key, block=False)

    root = Element("root")
    SubElement(root, "span").text = text if "`" in text else _REF.sub(reference, text)
    try:
        _inline_parser().fill(root, Scope(reads_entities=is_line))
        reader = ElementReader(lambda _: Span(""), Messages(lambda *_: Span("")), references)
        tree = reader.content(merge_raw_html(root)[0], 0)
    except RecursionError:
        return (text,)
    return typeset_text(tree, quotes)
