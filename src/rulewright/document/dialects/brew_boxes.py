"""Turns a brew's classes and habits into our boxes, stat blocks, titled tables and captions."""

from __future__ import annotations

import re
from collections.abc import Set
from dataclasses import replace

from rulewright.document.dialects.brew_styles import COLUMNS, FOOTER
from rulewright.document.dialects.dialect import Reading
from rulewright.document.dialects.stat_blocks import (
    MONSTER,
    as_properties,
    is_rule,
    with_stat_blocks,
)
from rulewright.document.dialects.typed_contents import CONTENTS, without_typed_contents
from rulewright.document.markdown.paragraphs import in_paragraphs, is_blank
from rulewright.document.nodes import (
    Callout,
    Content,
    Heading,
    HtmlElement,
    ItemList,
    Link,
    Node,
    Paragraph,
    Picture,
    TextTable,
    find,
    plain_text,
    rewrite,
    with_attributes,
)

COVERS = {
    "frontCover": "front",
    "cover-header": "front",
    "insideCover": "inside",
    "partCover": "part",
    "backCover": "back",
    "back-cover-header": "back",
    "back-cover-text": "back",
}
"""Classes that say what their page is. Each is left as an empty block, for `brew_pages`."""
LONGEST_FOOTER = 80
"""In characters. A longer one is a note, or has swallowed the text after it."""

_BOXES = {"note": "sidebar", "descriptive": "read-aloud", "quote": "read-aloud", "callout": "note"}
_OUR_CLASSES = {"keep", "side-by-side", "page-break", "column-break", "device"}
_UNPRINTABLE = {"watermark": "a watermark", "index": "an index with typed page numbers"}


def with_boxes(tree: Content, reading: Reading, own_classes: Set[str]) -> Content:
    return with_stat_blocks(without_typed_contents(_Mapper(reading, own_classes).blocks(tree)))


class _Mapper:
    def __init__(self, reading: Reading, own_classes: Set[str]) -> None:
        self._reading, self._kept_classes = reading, {*_OUR_CLASSES, *own_classes}
        self._footers: set[str] = set()

    def blocks(self, content: Content) -> Content:
        done: list[Node | str] = []
        parts = (part for block in content for part in _spans_as_blocks(block, self._kept_classes))
        for item in parts:
            if isinstance(item, str) or not item.is_block or isinstance(item, Picture | TextTable):
                _add(done, item)
            elif isinstance(item, HtmlElement) and item.tag == "div":
                for block in self._division(item):
                    _add(done, block)
            else:
                _add(done, replace(item, children=self.blocks(item.children)))
        return tuple(done)

    def _division(self, div: Node) -> Content:
        names, blocks = div.classes, self.blocks(div.children)
        if not self._kept_classes.isdisjoint(names):
            return (replace(div, children=blocks),)
        if "toc" in names:
            return _without_contents(div, blocks)
        if "monster" in names:
            return (_monster(replace(div, children=blocks), "wide" in names),)
        if kind := next(filter(None, map(_BOXES.get, names)), None):
            return (_box(replace(div, children=blocks), kind),) if blocks else ()
        if what := next(filter(None, map(_UNPRINTABLE.get, names)), None):
            self._reading.cannot_print(what, self._reading.line_at(div.span))
            return ()
        if "pageNumber" in names and len(plain_text(blocks)) < LONGEST_FOOTER:
            return ()
        return self._opened(div, blocks)

    def _footer(self, div: Node, blocks: Content) -> Content:
        """Most only name the chapter, as our running head does. A note is printed, once."""
        words = plain_text(blocks)
        is_new = words not in self._footers
        self._footers.add(words)
        is_note = len(words) > LONGEST_FOOTER or re.search(r"^[*†]|[.!?]$", words)
        return _line(blocks, div, "small-print") if is_new and is_note else ()

    def _opened(self, div: Node, blocks: Content) -> Content:
        """What a `div` holds, since only blocks at the top can start a chapter or be placed."""
        names = div.classes
        marks = [HtmlElement((), {"class": n}, div.span, "div") for n in names if n in COVERS]
        if FOOTER in names:
            return self._footer(div, blocks)
        if "cover-header" in names:
            blocks = tuple(Heading(line.children, span=div.span) for line in _line(blocks, div, ""))
        elif "artist" in names:
            blocks = _line(blocks, div, "small-print credit")
        elif "attribution" in names:
            blocks = _line(blocks, div, "attribution")
        elif "spellList" in names:
            blocks = tuple(_with_class(b, "short-items", ItemList) for b in blocks)
        elif COLUMNS in names and _are_few_tables(blocks):
            classes = "side-by-side" + " wide" * ("wide" in names)
            blocks = (HtmlElement(blocks, {"class": classes}, div.span, "div"),)
        if "wide" in names:
            blocks = tuple(_with_class(b, "wide", TextTable, Picture, Callout) for b in blocks)
        if style := div.attributes.get("style"):
            blocks = tuple(_with_style(block, style) for block in blocks)
        anchor = [HtmlElement((), {"id": div.id}, div.span, "div")] if div.id else []
        return (*marks, *anchor, *blocks)


def _are_few_tables(blocks: Content) -> bool:
    return 1 < len(blocks) < 4 and all(isinstance(block, TextTable) for block in blocks)


def _without_contents(div: Node, blocks: Content) -> Content:
    """The class is borrowed for other lists, and one left open takes in the text after it."""

    def lists_pages(block: Node | str) -> bool:
        has_links = any(link.address.startswith("#") for link in find([block], Link))
        has_number = re.search(r"^\d|\d$", plain_text([block]))
        return has_links or bool(has_number and not isinstance(block, Paragraph))

    places = [index for index, block in enumerate(blocks) if lists_pages(block)]
    if not places:
        return blocks
    return (replace(div, children=(), attributes={"class": CONTENTS}), *blocks[places[-1] + 1 :])


def _spans_as_blocks(block: Node | str, kept_classes: Set[str]) -> Content:
    """A span that stands for a part of the page, such as `{{pageNumber 3}}`, leaves its line."""
    if not isinstance(block, Paragraph) or not block.span:
        return (block,)
    furniture = {"pageNumber", FOOTER, "artist", "attribution", "toc", *COVERS, *_UNPRINTABLE}

    def as_block(span: Node) -> Content | None:
        if not isinstance(span, HtmlElement) or span.tag != "span" or not block.span:
            return None
        if not furniture.isdisjoint(span.classes):
            inside = in_paragraphs(span.children, block.span)
            return (replace(span, children=inside, span=block.span, tag="div"),)
        classes = " ".join(name for name in span.classes if name in kept_classes)
        kept = with_attributes(span, {"class": classes})
        return (kept,) if kept.attributes else rewrite(span.children, as_block)

    children = rewrite(block.children, as_block)
    if children is block.children:
        return (block,)
    return in_paragraphs(children, block.span, block.attributes)


def _add(done: list[Node | str], block: Node | str) -> None:
    """Adds a block, which may take its meaning from those just before it."""
    last = done[-1] if done else ""
    match last, block:
        case Heading(level=5) as title, TextTable() as table if not table.caption:
            caption = HtmlElement(title.children, tag="caption")
            titled = replace(table, children=(caption, *table.children))
            done[-1] = with_attributes(titled, {"id": table.id or title.id})
        case _, HtmlElement(tag="blockquote", children=(Heading(), *_)) as quote:
            rules = 0
            while done and is_rule(done[-1]):
                done.pop()
                rules += 1
            done.append(_monster(quote, is_wide=rules > 1) if rules else _box(quote, "sidebar"))
        case HtmlElement(tag="hr"), ItemList() if (lines := as_properties(block)) != (block,):
            done[-1:] = lines
        case Picture() as picture, Paragraph() as credit if "credit" in credit.classes:
            done[-1] = replace(picture, children=(*picture.children, *credit.children))
        case _:
            done.append(block)


def _monster(node: Node, is_wide: bool) -> Node:
    attributes = {"class": MONSTER + " wide" * is_wide, "id": node.id}
    return with_attributes(HtmlElement(node.children, span=node.span, tag="div"), attributes)


def _box(node: Node, kind: str) -> Node:
    first, *rest = node.children
    if isinstance(first, Heading):
        first = Paragraph(first.children, {"class": "box-title"}, first.span)
    attributes = {"class": f"box {kind}" + " wide" * ("wide" in node.classes), "id": node.id}
    return with_attributes(Callout((first, *rest), span=node.span), attributes)


def _line(blocks: Content, div: Node, classes: str) -> tuple[Node, ...]:
    """The text of several short blocks, as one paragraph."""
    if not all(isinstance(block, Paragraph | Heading) for block in blocks):
        return tuple(block for block in blocks if isinstance(block, Node))
    parts = [b.children for b in blocks if isinstance(b, Node) and not is_blank(b.children)]
    joint = ", " if "credit" in classes else " "
    words = [item for part in parts for item in (joint, *part)][1:]
    return (Paragraph(tuple(words), {"class": classes}, div.span),) if words else ()


def _with_class(block: Node | str, name: str, *kinds: type[Node]) -> Node | str:
    if not isinstance(block, Node) or not (isinstance(block, kinds) or MONSTER in block.classes):
        return block
    return with_attributes(block, {"class": " ".join(dict.fromkeys([*block.classes, name]))})


def _with_style(block: Node | str, style: str) -> Node | str:
    if isinstance(block, Paragraph) and not block.attributes.get("style"):
        return with_attributes(block, {"style": style})
    return block
