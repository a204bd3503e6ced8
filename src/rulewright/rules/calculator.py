"""Holds a book's engine and parsed formulas, and turns results into cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from rulewright.diagnostics import BookError, Text, errors_at, fault
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Scalar, exact_text, int_if_whole
from rulewright.formula.definitions import Mechanic, Result
from rulewright.formula.engine import Engine
from rulewright.formula.kinds import Kind
from rulewright.formula.parse import parse
from rulewright.formula.syntax import Call, Formula, free_names, mentions
from rulewright.formula.values import has_tail
from rulewright.rules.formats import format_number, parse_format
from rulewright.rules.grid import Cell
from rulewright.rules.table import Table

Statistic = Literal["value", "chance", "mean", "stdev"]

PLACEHOLDER = re.compile(r"\{\{(?P<formula>[^|{}]*)(?:\|(?P<format>[^{}]*))?\}\}")

FindCell = Callable[[str, Any, Any], Cell]
"""Finds a cell, given a table's name, the row's keys and the column."""


def excerpt(text: Text, start: int, end: int) -> Text:
    """A part of `text` that still knows its place in the file, without the spaces around it."""
    part = text[start:end].lstrip()
    span = text.span_at(end - len(part))
    return Text(part.rstrip(), text.source, span.line, span.column)


class Calculator:
    """Parses formulas, runs them on the engine, and formats their results.

    `broken` holds the error of each definition that could not be read. A formula that uses one
    raises its error again.
    """

    def __init__(
        self,
        options: Mapping[str, Fraction | str],
        mechanics: Mapping[str, Mechanic],
        tables: Mapping[str, Table],
        broken: Mapping[str, BookError],
        decimal_mark: str,
        rolled_options: Mapping[str, str] | None = None,
        choices: Mapping[str, Sequence[Scalar]] | None = None,
        find_cell: FindCell | None = None,
    ) -> None:
        self.decimal_mark, self.rolled_options = decimal_mark, rolled_options or {}
        self.find_cell = find_cell
        self.broken = _with_dependants(broken, mechanics, tables)
        self.names = {*options, *mechanics, *tables, *broken}
        self.tables = {name: table for name, table in tables.items() if name not in self.broken}
        self.engine = Engine(
            {name: v if isinstance(v, str) else int_if_whole(v) for name, v in options.items()},
            {name: rule for name, rule in mechanics.items() if name not in self.broken},
            self.tables,
            choices or {},
            decimal_mark,
        )
        self._parsed: dict[object, tuple[Formula, tuple[str, ...]]] = {}

    def parse(self, text: str) -> tuple[Formula, tuple[str, ...]]:
        """The formula, and the names that it needs from outside."""
        key = (text, text.source.path, text.line, text.column) if isinstance(text, Text) else text
        if (found := self._parsed.get(key)) is None:
            formula = parse(text)
            for name in mentions(formula) if self.broken else ():
                if name in self.broken:
                    raise BookError(*self.broken[name].diagnostics)
            found = self._parsed[key] = formula, free_names(formula.root, indexed=True)
        return found

    def check(self, text: str, names: Iterable[str], kinds: Mapping[str, Kind]) -> None:
        if faults := self.engine.check(self.parse(text)[0], names, number=True, kinds=kinds):
            raise BookError(*faults)

    def default_format(self, text: str, ask: Statistic = "value") -> str:
        root = self.parse(text)[0].root
        is_chance = ask == "value" and isinstance(root, Call) and root.name == "chance"
        return "percent" if is_chance or ask == "chance" else "number"

    def cell(self, result: Result, format: str) -> Cell:
        value = result.value
        assert not isinstance(value, Distribution)
        if has_tail(value):
            raise fault("only the bounds of this figure are known")
        if isinstance(value, str):
            return Cell(value, value or None)
        if isinstance(value, tuple):
            texts = [self.text(item, format, result.exact) for item in value]
            mark = "/" if all(re.fullmatch(r"[^/]*[0-9][^/]*", text) for text in texts) else ", "
            return Cell(mark.join(texts), mark.join(map(exact_text, value)), result.exact)
        worth = Fraction(value) if isinstance(value, int) else value
        return Cell(self.text(value, format, result.exact), worth, result.exact)

    def text(self, value: Scalar, format: str = "number", exact: bool = True) -> str:
        if isinstance(value, str):
            return value
        try:
            return format_number(value, format, exact=exact, decimal_mark=self.decimal_mark)
        except BookError as error:
            raise error.placed(format.span if isinstance(format, Text) else None) from None


def _with_dependants(
    broken: Mapping[str, BookError], mechanics: Mapping[str, Mechanic], tables: Mapping[str, Table]
) -> dict[str, BookError]:
    """`broken`, and every mechanic and table that uses something in it, with the same error."""
    found = dict(broken)
    if found:
        users: dict[str, list[str]] = {}
        bodies = [(name, rule.body) for name, rule in mechanics.items()]
        bodies += [(name, cell.formula) for name, t in tables.items() for cell in t.formula_cells()]
        for name, body in bodies:
            for used in mentions(body):
                users.setdefault(used, []).append(name)
        pending = list(found)
        for name in pending:
            for user in users.get(name, ()):
                if user not in found:
                    found[user] = found[name]
                    pending.append(user)
    return found


def check_format(format: Text | None) -> None:
    with errors_at(format.span if format else None):
        parse_format(str(format or "number"))
