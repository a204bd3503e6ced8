"""Gives sanitised HTML the shape that the layouts expect, however it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from rulewright.render.prose.markdown.raw_html import INLINE_TAGS
from rulewright.render.prose.pieces import Remarks, line_of
from rulewright.render.prose.tokens import BLOCK, EMBED
from rulewright.render.prose.tree import (
    BLOCKS,
    HEADINGS,
    Content,
    classes,
    content_of,
    fill,
    is_blank,
)

MAX_SPAN = 100
DIGIT_WIDTH = 0.6
"""In em."""

_WRAPPERS = {"address", "article", "center", "div", "footer", "header", "main", "nav", "section"}
_HOLDS_PARAGRAPHS = frozenset(["root", "aside", "blockquote", "div"])
_HOLDS_BLOCKS = _HOLDS_PARAGRAPHS | _WRAPPERS | {"p", "li", "dd", "details"}
_OWNERS = {"li": ["ol", "ul"], "dd": ["dl"], "dt": ["dl"], "figcaption": ["figure"]}
_RENAMED = {"strike": "s", "tt": "code"}
_SHORT_RANGE = re.compile(r"(?=.*[-–—])\S{3,9}|[0-9]{1,3} [-–—] [0-9]{1,3}")
_BREAK_STYLE = re.compile(r"break-(after|before): ?(always|page|column)")


def shape(parent: Element, remarks: Remarks, line: int = 0) -> None:
    if (
        not len(parent)
        and parent.tag not in _HOLDS_PARAGRAPHS
        and not EMBED.search(parent.text or "")
    ):
        return
    content: Content = []
    last_line = line
    for item in content_of(parent):
        if isinstance(item, str):
            content += _with_embeds(item, parent, line, remarks)
            continue
        last_line = line_of(item, last_line)
        if item.tag in _WRAPPERS or parent.tag not in _OWNERS.get(item.tag, [parent.tag]):
            _align(item, "center" if item.tag == "center" else None)
            item.tag = "div"
        shape(item, remarks, last_line)
        if item.tag in INLINE_TAGS and any(map(_is_block, item)):
            # A tag left open has taken in whole blocks, which must stay blocks.
            content += content_of(item)
        else:
            content += _shaped(item, last_line)
    fill(parent, _in_paragraphs(content, line) if parent.tag in _HOLDS_PARAGRAPHS else content)


def _with_embeds(
    text: str, parent: Element, line: int, remarks: Remarks
) -> Iterator[Element | str]:
    first, *rest = EMBED.split(text)
    yield first
    for kind, key, after in zip(*[iter(rest)] * 3, strict=True):
        is_block = kind == BLOCK
        if is_block and parent.tag not in _HOLDS_BLOCKS:
            message = "a table, chart or break cannot stand in a heading, a cell or a line's markup"
            remarks.error(message, line, "give it a line of its own", "{{")
            yield Element("embed", {"key": key, "flaw": message})
        else:
            yield Element("embed", {"key": key} | ({"block": ""} if is_block else {}))
        yield after


def _is_block(item: Element | str) -> bool:
    if isinstance(item, str):
        return False
    return "block" in item.attrib or item.tag in BLOCKS


def _in_paragraphs(content: Content, line: int, model: Element | None = None) -> Content:
    """Blocks as they are, and each run of text between them as a paragraph."""
    blocks: Content = []
    attributes = dict(model.attrib) if model is not None else {}
    for is_block, items in groupby(content, _is_block):
        run = list(items)
        if is_block:
            blocks += run
            line = max(line_of(item, line) for item in run if isinstance(item, Element))
        elif not is_blank(run):
            while isinstance(run[0], Element) and run[0].tag == "br":
                del run[0]
            blocks += _paragraph(fill(Element("p", {"data-at": str(line)} | attributes), run), line)
            attributes.pop("id", None)
    return blocks


def _paragraph(paragraph: Element, line: int) -> Content:
    """The paragraph, or if it holds only pictures, a figure for each."""
    visible = [item for item in content_of(paragraph) if not is_blank([item])]
    if all(isinstance(item, Element) and _is_anchor(item) for item in visible):
        return [Element("div", item.attrib) for item in visible if isinstance(item, Element)]
    pictures = [_picture_in(item) for item in visible]
    if any(picture is None for picture in pictures):
        return [paragraph]
    figures: Content = []
    for picture in (picture for picture in pictures if picture is not None):
        names = classes(picture) + classes(paragraph)
        picture.attrib |= {"block": "", "class": " ".join(names), "data-at": str(line)}
        if "id" in paragraph.attrib:
            picture.attrib.setdefault("id", paragraph.attrib.pop("id"))
        figures.append(picture)
    return figures


def _lift_pictures(paragraph: Element) -> None:
    """A picture that has a line to itself is a figure, even with no blank line around it."""
    content: Content = ["\n", *content_of(paragraph), "\n"]
    for before, item, after in zip(content, content[1:], content[2:], strict=False):
        is_alone = _ends_line(before, -1) and _ends_line(after, 0)
        if is_alone and len(content) > 3 and isinstance(item, Element) and item.tag == "img":
            item.attrib |= {"block": "", "data-at": paragraph.get("data-at", "")}


def _ends_line(item: Element | str, side: int) -> bool:
    return item[side] == "\n" if isinstance(item, str) else item.tag == "br"


def _is_anchor(element: Element) -> bool:
    return "id" in element.attrib and element.tag == "span" and is_blank(content_of(element))


def _picture_in(item: Element | str) -> Element | None:
    if isinstance(item, Element) and item.tag == "a" and len(item) == 1:
        return _picture_in(item[0]) if is_blank([item.text or "", item[0].tail or ""]) else None
    return item if isinstance(item, Element) and item.tag == "img" else None


def _make_room_for_numbers(items: Element) -> None:
    """The style sheet leaves room for two digits, and a d100 list needs three."""
    typed = [items.get("start", "1"), *(item.get("value", "") for item in items)]
    start = max((int(text) for text in typed if text.isdecimal() and len(text) < 10), default=1)
    if (digits := len(str(start + len(items) - 1))) > 2:
        room = f"padding-left: {DIGIT_WIDTH * (digits + 1):.1f}em"
        items.set("style", "; ".join(filter(None, [items.get("style"), room])))


def _shaped(element: Element, line: int) -> Content:
    """What stands in place of an element whose own content is in shape already."""
    tag = element.tag
    element.tag = _RENAMED.get(tag, tag)
    if tag == "details":
        element.tag, element.attrib = "aside", element.attrib | {"class": "box note"}
        fill(element, _in_paragraphs(content_of(element), line))
    if element.attrib:
        _align(element, None)
        if forced := _BREAK_STYLE.search(element.get("style", "")):
            del element.attrib["style"]
            mark = Element(
                "div", {"class": "column-break" if forced[2] == "column" else "page-break"}
            )
            rest = _shaped(element, line)
            return [*rest, mark] if forced[1] == "after" else [mark, *rest]
    if tag == "ol":
        _make_room_for_numbers(element)
    if tag == "p":
        _lift_pictures(element)
        return _in_paragraphs(content_of(element), line, element)
    if tag == "summary":
        return _in_paragraphs(content_of(element), line, Element("p", {"class": "box-title"}))
    if tag == "div":
        return _division(element)
    if tag == "a" and not {"href", "data-note"} & element.attrib.keys():
        name = element.attrib.pop("name", None) or element.get("id")
        element.tag, element.attrib = "span", {"id": name} if name else {}
    elif tag == "table":
        return [_table(element, line)]
    elif tag == "figure":
        return _figure(element, line)
    elif tag in HEADINGS and is_blank(content_of(element)):
        return []
    return [element]


def _align(element: Element, alignment: str | None) -> None:
    alignment = element.attrib.pop("align", alignment or "").lower()
    if alignment in ("left", "center", "right") and element.tag not in ("img", "table"):
        element.set("style", f"text-align: {alignment}; {element.get('style', '')}".strip("; "))


def _division(element: Element) -> Content:
    """A `div` with no class only groups; the page layout needs its blocks at the top."""
    if classes(element):
        return [element]
    for child in element.iterfind("p"):
        if "style" in element.attrib:
            child.attrib.setdefault("style", element.attrib["style"])
    anchor = [Element("div", id=element.attrib["id"])] if "id" in element.attrib else []
    return [*anchor, *element]


def _figure(figure: Element, line: int) -> Content:
    caption = figure.find("figcaption")
    rest = _in_paragraphs([item for item in content_of(figure) if item is not caption], line)
    if caption is None or is_blank(content_of(caption)):
        return rest
    if len(rest) == 1 and isinstance(only := rest[0], Element) and only.tag == "img":
        only.attrib = figure.attrib | only.attrib
        return [fill(only, content_of(caption))]
    return [*rest, *_in_paragraphs(content_of(caption), line)]


def _table(table: Element, line: int) -> Element:
    outer = {name: table.attrib.pop(name) for name in ("id", "class") if name in table.attrib}
    outer["class"] = f"table {outer.get('class', '')}".strip()
    table.attrib.clear()
    head, body = table.find("thead"), table.find("tbody")
    first = body[0] if head is None and body is not None and len(body) > 1 else ()
    if body is not None and {cell.tag for cell in first} == {"th"}:
        head = Element("thead")
        tallest = max(_span(cell, "rowspan") for cell in first)
        head[:], body[:] = body[:tallest], body[tallest:]
        table.insert(list(table).index(body), head)
    for cell in table.iterfind("*/tr/*"):
        for name in {"colspan", "rowspan"} & cell.attrib.keys():
            cell.set(name, str(_span(cell, name)))
        if _SHORT_RANGE.fullmatch("".join(cell.itertext()).strip()):
            cell.set("class", " ".join([*classes(cell), "whole"]))
    if head is not None and all(is_blank(content_of(cell)) for cell in head.iterfind("tr/*")):
        table.remove(head)
    for part in table:
        for cell in part.iterfind("tr/th"):
            cell.attrib.setdefault("scope", "col" if part.tag == "thead" else "row")
    figure = Element("figure", outer | {"data-at": str(line)})
    return fill(figure, [table])


def _span(cell: Element, name: str) -> int:
    typed = re.match(r"\s*([0-9]{1,6})", cell.get(name, ""))
    return min(max(int(typed[1]), 1), MAX_SPAN) if typed else 1
