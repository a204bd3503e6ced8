"""Writes a chapter for the web, where tables can be rolled and charts must fit a phone."""

from __future__ import annotations

from functools import cache, partial

from rulewright.document import nodes
from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import Content, Node
from rulewright.document.writers.html import HtmlWriter
from rulewright.document.writers.roll_tables import mark_rollable
from rulewright.figures.row_chances import results_by_row
from rulewright.rules.rules import Rules

PHONE_MEASURE = 24.0
"""The width of the text on a phone, in em."""


class WebWriter(HtmlWriter):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        # Cached, since most roll tables share their dice and ranges with others.
        self._results_of = cache(partial(results_by_row, rules))

    def table(self, node: nodes.TextTable) -> str:
        return super().table(mark_rollable(node, self._results_of))

    def drawn(self, node: nodes.Drawn) -> str:
        """Write a figure. A chart is drawn a second time, narrow enough to read on a phone."""
        if node.redraw is None:
            return super().drawn(node)
        narrow = list(filter(_is_plot, nodes.walk(read_template_html(node.redraw(PHONE_MEASURE)))))

        def both(each: Node) -> Content | None:
            return (each, *narrow) if _is_plot(each) else None

        return self.inner(nodes.rewrite(node.children or read_template_html(node.html), both))


def _is_plot(node: Node) -> bool:
    return "plot" in node.classes
