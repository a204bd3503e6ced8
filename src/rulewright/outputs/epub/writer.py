"""Writes a chapter for an e-reader, whose page is narrow and cannot lay one thing over another."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from rulewright.context import Context
from rulewright.document import nodes
from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import Content, HtmlElement, Node, Reference, plain_text
from rulewright.document.writers.html import HtmlWriter
from rulewright.document.writers.web import PHONE_MEASURE
from rulewright.outputs.epub.pictures import size_of

MAP_WIDTH = 400
"""In the units of `epub/map.html`."""
CHART_MARGIN = 5
"""In the units of its drawing."""


@dataclass(frozen=True)
class RoomMark:
    number: str
    name: str
    target: str
    across: float
    down: float
    """From 0 to 1."""


class EpubWriter(HtmlWriter):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context

    def attributes(self, node: Node) -> dict[str, str | None]:
        """Source lines are left out, and steps always run down the page."""
        attributes: dict[str, str | None] = dict(node.attributes)
        if "steps-across" in node.classes:
            attributes["class"] = node.attributes["class"].replace("steps-across", "steps-down")
        return attributes

    def picture(self, node: nodes.Picture) -> str:
        """A map is a drawing of its picture and its numbers, so that they keep their places."""
        if not (node.is_block and node.overlay):
            return super().picture(node)
        width, height = size_of(self._context, node.source)
        drawing = self._context.templates.render(
            "epub/map.html",
            picture=node,
            width=MAP_WIDTH,
            height=round(MAP_WIDTH * height / width, 1),
            marks=list(map(_mark, _badges(node.overlay))),
        )
        caption = [HtmlElement(node.children, tag="figcaption")] if node.children else []
        figure = HtmlElement((nodes.Drawn(html=drawing), *caption), node.attributes, tag="figure")
        return self.inner([nodes.with_attributes(figure, self._of_class("picture", node))])

    def drawn(self, node: nodes.Drawn) -> str:
        """A chart is drawn narrow, and on its own paper, since the page may be any colour."""
        if node.redraw is None:
            return super().drawn(node)
        narrow = nodes.walk(read_template_html(node.redraw(PHONE_MEASURE)))
        plots = tuple(self._on_paper(each) for each in narrow if "plot" in each.classes)

        def redrawn(each: Node) -> Content | None:
            return plots if "plot" in each.classes else None

        return self.inner(nodes.rewrite(node.children or read_template_html(node.html), redrawn))

    def _on_paper(self, plot: Node) -> Node:
        sizes = re.findall(r"[\d.]+", plot.attributes.get("viewBox", ""))[2:]
        edges = [f"{-CHART_MARGIN}"] * 2 + [f"{float(n) + 2 * CHART_MARGIN:g}" for n in sizes]
        box = dict(zip(("x", "y", "width", "height"), edges, strict=False))
        paper = HtmlElement((), box | {"fill": self._context.theme.palette.paper}, tag="rect")
        plot = nodes.with_attributes(plot, {"viewBox": " ".join(edges)})
        return replace(plot, children=(paper, *plot.children))


def _badges(overlay: Node) -> list[Node]:
    return [node for node in nodes.walk(overlay.children) if "room-number" in node.classes]


def _mark(badge: Node) -> RoomMark:
    across, down = (float(n) / 100 for n in re.findall(r": (\S+)%", badge.attributes["style"]))
    number = plain_text(badge.children)
    target = badge.target if isinstance(badge, Reference) else ""
    return RoomMark(number, badge.attributes.get("aria-label", number), target, across, down)
