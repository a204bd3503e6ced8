"""Sorts mixed content into blocks: text becomes paragraphs, and a picture alone a figure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from rulewright.diagnostics import Span
from rulewright.document.nodes import (
    Callout,
    Content,
    HtmlElement,
    Link,
    Node,
    NoteEmbed,
    Paragraph,
    Picture,
    with_attributes,
)

_STYLING_TAGS = ("b", "br", "em", "i", "strong", "u")


def is_block(item: Node | str) -> bool:
    return isinstance(item, Node) and item.is_block


def is_blank(content: Iterable[Node | str]) -> bool:
    return all(
        not item.strip()
        if isinstance(item, str)
        else _has_tag(item, *_STYLING_TAGS) and not item.id and is_blank(item.children)
        for item in content
    )


def in_paragraphs(
    content: Content, span: Span, attributes: Mapping[str, str] | None = None
) -> Content:
    """Blocks as they are, and each run of text between them as a paragraph.

    `attributes` are given if the content was typed as one paragraph.
    """
    if attributes and len(content) == 1 and isinstance(content[0], Callout):
        style = attributes.get("style") or content[0].attributes.get("style")
        return (with_attributes(_with_more(content[0], attributes), {"style": style}),)
    if attributes is not None and len(content) > 1:
        content = _with_figures(content, span)
    blocks: list[Node | str] = []
    shared = dict(attributes or {})
    for are_blocks, items in groupby(content, is_block):
        run = list(items)
        if are_blocks:
            blocks += run
            span = getattr(run[-1], "span", span)
        elif not is_blank(run):
            while len(run) > 1 and (_has_tag(run[0], "br") or run[0] == "\n"):
                del run[0]
            blocks += _paragraph(Paragraph(tuple(run), dict(shared), span))
            shared.pop("id", None)
    return tuple(blocks)


def _paragraph(paragraph: Paragraph) -> list[Node]:
    """The paragraph; or if it holds only anchors or only pictures, a block for each."""
    visible = [item for item in paragraph.children if not is_blank([item])]
    anchors = [item for item in visible if isinstance(item, Node) and _is_anchor(item)]
    if len(anchors) == len(visible):
        return [HtmlElement((), a.attributes, paragraph.span, "div") for a in anchors]
    figures = [figure for item in visible if (figure := _as_figure(item, paragraph.span))]
    if len(figures) < len(visible):
        return [paragraph]
    classes = {"class": paragraph.attributes.get("class", "")}
    first = _with_more(figures[0], classes | {"id": paragraph.id})
    return [first, *(_with_more(figure, classes) for figure in figures[1:])]


def _with_more(node: Node, attributes: Mapping[str, str]) -> Node:
    classes = " ".join([*node.classes, *attributes.get("class", "").split()])
    return with_attributes(node, {"class": classes, "id": node.id or attributes.get("id")})


def _with_figures(content: Content, span: Span) -> Content:
    """A picture that has a line to itself is a figure, even with no blank line around it."""
    padded = ("\n", *content, "\n")
    return tuple(
        (_ends_line(before, -1) and _ends_line(after, 0) and _as_figure(item, span)) or item
        for before, item, after in zip(padded, content, padded[2:], strict=False)
    )


def _as_figure(item: Node | str, span: Span | None) -> Node | None:
    if isinstance(item, Picture | NoteEmbed):
        return replace(item, span=span)
    if isinstance(item, Link):
        inside = [child for child in item.children if not is_blank([child])]
        if len(inside) == 1 and isinstance(inside[0], Picture):
            return _with_more(replace(inside[0], span=span, link=item.address), item.attributes)
    return None


def _ends_line(item: Node | str, side: int) -> bool:
    return item[side] == "\n" if isinstance(item, str) else _has_tag(item, "br")


def _is_anchor(node: Node) -> bool:
    return _has_tag(node, "span") and bool(node.id) and is_blank(node.children)


def _has_tag(item: Node | str, *tags: str) -> bool:
    return isinstance(item, HtmlElement) and item.tag in tags
