"""Small operations on element trees, and the way from sanitised HTML to one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder

from markupsafe import escape

MAX_DEPTH = 100
VOID = frozenset(["br", "col", "hr", "img", "wbr"])
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "aside", "blockquote", "div", "dl", "figure", "hr", "ol", "p", "pre"}
BLOCKS |= {"table", "ul"}

_STYLING = ("b", "br", "em", "i", "strong", "u")
_TAG = re.compile(r'<(/?)([a-z0-9]+)((?: [a-z-]+="[^"]*")*)>')
_ATTRIBUTE = re.compile(r'([a-z-]+)="([^"]*)"')

Content = list[Element | str]


def parse_sanitised(html: str) -> Element:
    """The sanitiser writes every tag in one way, so a pattern can read them."""
    builder = TreeBuilder()
    builder.start("root", {})
    parts = _TAG.split(html)
    builder.data(unescape(parts[0]))
    depth = 0
    for end, tag, attributes, text in zip(*[iter(parts[1:])] * 4, strict=True):
        if not end:
            builder.start(tag, {k: unescape(v) for k, v in _ATTRIBUTE.findall(attributes)})
            depth += 1
        if end or tag in VOID:
            builder.end(tag)
            depth -= 1
        if depth > MAX_DEPTH:
            raise RecursionError
        builder.data(unescape(text))
    builder.end("root")
    return builder.close()


def content_of(element: Element) -> Content:
    content: Content = [element.text] if element.text else []
    for child in element:
        content += [child, child.tail] if child.tail else [child]
    return content


def fill(element: Element, content: Iterable[Element | str]) -> Element:
    """Replace all that is inside `element`."""
    children: list[Element] = []
    element.text = ""
    for item in list(content):
        if isinstance(item, Element):
            item.tail = ""
            children.append(item)
        elif children:
            children[-1].tail = (children[-1].tail or "") + item
        else:
            element.text += item
    element[:] = children
    return element


def is_blank(content: Iterable[Element | str]) -> bool:
    return all(
        not item.strip() if isinstance(item, str) else item.tag in _STYLING and _is_bare(item)
        for item in content
    )


def _is_bare(element: Element) -> bool:
    return "id" not in element.attrib and is_blank(content_of(element))


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def start_tag(tag: str, attributes: Mapping[str, str | None]) -> str:
    written = "".join(f' {k}="{escape(v)}"' for k, v in attributes.items() if v is not None)
    return f"<{tag}{written}>"


def tagged(tag: str, attributes: Mapping[str, str | None], html: str = "") -> str:
    return start_tag(tag, attributes) + ("" if tag in VOID else f"{html}</{tag}>")


def plain_text(html: str) -> str:
    """The words of our own HTML. A picture counts as its description."""
    if "<" not in html:
        return " ".join(unescape(str(html)).split())
    html = re.sub(r'<svg\b[^>]*? aria-label="([^"]*)".*?</svg>', r"\1 ", html, flags=re.DOTALL)
    html = re.sub(r'<img\b[^>]*? alt="([^"]*)"[^>]*>', r"\1", html).replace("<br>", " ")
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def inner_html(element: Element) -> str:
    return "".join(
        escape(item) if isinstance(item, str) else tagged(item.tag, item.attrib, inner_html(item))
        for item in content_of(element)
    )
