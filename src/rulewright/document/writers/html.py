"""Writes a resolved tree as HTML. Each medium overrides what it prints differently."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from markupsafe import Markup, escape

from rulewright.document import nodes
from rulewright.document.nodes import Node

VOID_TAGS = frozenset(["br", "col", "hr", "img", "wbr"])


def element(tag: str, attributes: Mapping[str, str | None], html: str = "") -> str:
    """One HTML element around `html`. An attribute whose value is `None` is left out."""
    written = "".join([f' {k}="{escape(v)}"' for k, v in attributes.items() if v is not None])
    return f"<{tag}{written}>" if tag in VOID_TAGS else f"<{tag}{written}>{html}</{tag}>"


class HtmlWriter:
    """As it stands, this suits screens, sheets and cards, which have no page numbers or notes."""

    def __init__(self) -> None:
        self._writers: dict[type[Node], Callable[[Any], str]] = {
            nodes.Paragraph: lambda node: self.tagged("p", node),
            nodes.Heading: self.heading,
            nodes.ItemList: lambda node: self.tagged("ol" if node.is_numbered else "ul", node),
            nodes.ListItem: lambda node: self.tagged("li", node),
            nodes.Callout: lambda node: self.tagged("aside", node),
            nodes.TableRow: lambda node: self.tagged("tr", node),
            nodes.TableCell: lambda node: self.tagged("th" if node.is_header else "td", node),
            nodes.HtmlElement: lambda node: self.tagged(node.tag, node),
            nodes.Term: lambda node: self.tagged("span" if node.meaning is None else "dfn", node),
            nodes.Link: lambda node: self.tagged("a", node, href=node.address),
            nodes.ErrorMarker: self.error_marker,
            nodes.TextTable: self.table,
            nodes.Picture: self.picture,
            nodes.Reference: self.reference,
            nodes.Footnote: self.footnote,
            nodes.Drawn: self.drawn,
        }

    def write(self, content: Iterable[Node | str]) -> Markup:
        """Each of the outermost blocks gets a line of its own."""
        lines = (self.inner([i]) + "\n" * (isinstance(i, Node) and i.is_block) for i in content)
        return Markup("".join(lines).strip())

    def inner(self, content: Iterable[Node | str]) -> str:
        writers = self._writers
        return "".join([escape(i) if isinstance(i, str) else writers[type(i)](i) for i in content])

    def attributes(self, node: Node) -> Mapping[str, str | None]:
        """A block names its source line, which is how the audit places an error."""
        if node.span is None:
            return node.attributes
        return {**node.attributes, "data-at": f"{node.span.path}:{node.span.line}"}

    def tagged(self, tag: str, node: Node, **more: str) -> str:
        attributes = {**self.attributes(node), **more} if more else self.attributes(node)
        return element(tag, attributes, self.inner(node.children))

    def heading(self, node: nodes.Heading) -> str:
        """Its key fact is no part of its words, so the contents and references leave it out."""
        if "fact" not in node.attributes:
            return self.tagged(f"h{node.level}", node)
        words = element("span", {"class": "heading-text"}, self.inner(node.children))
        fact = element("span", {"class": "heading-fact"}, escape(node.attributes["fact"]))
        attributes = self._of_class("has-fact", node) | {"fact": None}
        return element(f"h{node.level}", attributes, f"{words} {fact}")

    def error_marker(self, node: nodes.ErrorMarker) -> str:
        attributes = {"class": "fault", **self.attributes(node)}
        return element("div" if node.is_block else "span", attributes, self.inner(node.children))

    def table(self, node: nodes.TextTable) -> str:
        table = element("table", {}, self.inner(node.children))
        return element("figure", self._of_class("table", node), table)

    def picture(self, node: nodes.Picture) -> str:
        width = f"width: {node.width}" if node.width else None
        image = {"src": node.source, "alt": node.alt, "style": width}
        if not node.is_block:
            return element("img", self._of_class("inline", node) | image)
        html = element("img", image)
        html = element("a", {"href": node.link}, html) if node.link else html
        if node.overlay:
            html += self.inner([nodes.with_attributes(node.overlay, {"style": width})])
        caption = element("figcaption", {}, self.inner(node.children)) if node.children else ""
        return element("figure", self._of_class("picture", node), html + caption)

    def reference(self, node: nodes.Reference) -> str:
        return self.tagged("a", node, href=f"#{node.target}")

    def footnote(self, node: nodes.Footnote) -> str:
        return f" ({self.inner(node.children)})"

    def drawn(self, node: nodes.Drawn) -> str:
        return str(node.html) or self.inner(node.children)

    def _of_class(self, name: str, node: Node) -> dict[str, str | None]:
        names = {"class": " ".join([name, *node.classes])}
        return {**names, **self.attributes(node), **names}
