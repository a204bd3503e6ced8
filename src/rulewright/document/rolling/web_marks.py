"""Marks the calls in a chapter's roll tables for `web/roll.js`."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import (
    Content,
    Drawn,
    HtmlElement,
    Node,
    TableCell,
    rewrite,
    with_attributes,
)
from rulewright.document.rolling.results import DiceCall, TableCall
from rulewright.document.rolling.tables import RollTables
from rulewright.figures.row_chances import results_of_dice


class WebMarks:
    """The script can reach only a table that is on its page, so a call never carries a secret."""

    def __init__(self, tables: RollTables) -> None:
        self.tables = tables
        self._results = cache(partial(results_of_dice, tables.rules))
        steps = {(caller, called) for caller, own in tables.calls.items() for called in own}
        self._steps = steps - {step for loop in tables.loops for step in pairwise(loop.tables)}
        """The calls that are known to end."""
        self._called = {called for _, called in self._steps}

    @property
    def signature(self) -> object:
        return self.tables.signature, self._steps

    def marked(self, body: Content) -> Content:
        return rewrite(body, self._table)

    def _table(self, node: Node) -> Content | None:
        if (number := self.tables.numbers.get(id(node))) is None:
            return None
        name = {"data-table": str(number)} if number in self._called else {}
        if not isinstance(node, Drawn):
            parts = rewrite(node.children, partial(self._cell, number))
            return (with_attributes(replace(node, children=parts), name),)

        def figure(each: Node) -> Content | None:
            if "data-roll" not in each.attributes:
                return None
            parts = rewrite(each.children, partial(self._cell, number))
            return (with_attributes(replace(each, children=parts), name),)

        children = rewrite(node.children or read_template_html(node.html), figure)
        return (Drawn(children, node.attributes, node.span),)

    def _cell(self, number: int, node: Node) -> Content | None:
        tag = getattr(node, "tag", "")
        if tag == "thead":
            return (node,)
        if not (tag == "td" or isinstance(node, TableCell)):
            return None
        calls = self.tables.read(node.children, number)
        return (replace(node, children=rewrite(calls, partial(self._span, number))),)

    def _span(self, number: int, node: Node) -> Content | None:
        if not isinstance(node, DiceCall | TableCall):
            return None
        results = self._results(node.formula if isinstance(node, DiceCall) else node.times)
        if not results or (isinstance(node, TableCall) and (number, node.table) not in self._steps):
            return node.children
        table = {"data-then": str(node.table)} if isinstance(node, TableCall) else {}
        return (HtmlElement(node.children, {"data-dice": results, **table}),)
