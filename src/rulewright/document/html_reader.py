"""Reads well-formed HTML, from the sanitiser or from a template."""

from __future__ import annotations

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from rulewright.document.nodes import Content, HtmlElement, Node, Reference
from rulewright.document.writers.html import VOID_TAGS

MAX_DEPTH = 100


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self.open_tags: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # The parser lowers every name, and SVG is read in its own letter case.
        names = {"viewbox": "viewBox"}
        self.builder.start(tag, {names.get(name, name): value or "" for name, value in attrs})
        self.open_tags.append(tag)
        if len(self.open_tags) > MAX_DEPTH:
            raise RecursionError
        if tag in VOID_TAGS:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self.open_tags:
            self.builder.end(closed := self.open_tags.pop())
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def parse_html(html: str) -> Element:
    """An element `root` that holds all of `html`."""
    parser = _TreeBuilder()
    parser.feed(f"<root>{html}</root>")
    parser.close()
    return parser.builder.close()


def content_of(element: Element) -> list[Element | str]:
    """An element's text and children, in order."""
    content: list[Element | str] = [element.text] if element.text else []
    for child in element:
        content += [child, child.tail] if child.tail else [child]
    return content


def read_template_html(html: str) -> Content:
    """What a template drew, as a tree, for a pass or a writer that must reach inside it."""
    return _content(parse_html(str(html)))


def _content(parent: Element) -> Content:
    return tuple(item if isinstance(item, str) else _node(item) for item in content_of(parent))


def _node(element: Element) -> Node:
    if element.tag == "a" and element.get("href", "").startswith("#"):
        target = element.attrib.pop("href")[1:]
        return Reference(_content(element), element.attrib, target=target)
    return HtmlElement(_content(element), element.attrib, tag=element.tag)
