"""Runs a book's formulas, and turns their results into cells and text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, get_args

from rulewright.diagnostics import BookError, Text, fault
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, Scalar, exact_text, tidy
from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic, Result
from rulewright.formula.engine import Engine
from rulewright.formula.labels import Labels
from rulewright.formula.parse import parse
from rulewright.formula.syntax import Call, Formula, Lookup, free_names, mentions
from rulewright.rules.formats import format_number, parse_format, with_digits
from rulewright.rules.grid import Cell
from rulewright.rules.names import plain
from rulewright.rules.table import Table

Question = Literal["value", "chance", "mean", "stdev"]

MAX_LANDMARK_DIGITS = 12

PLACEHOLDER = re.compile(r"\{\{(?P<formula>[^|{}]*)(?:\|(?P<format>[^{}]*))?\}\}")
_ARGUMENT = re.compile(r""",\s*(?:(\w+)\s*=)?\s*("[^"]*"|'[^']*'|[^,"'=\s]+)\s*""")
_AS_IN_CHAPTERS = re.compile(
    rf"""(?P<function>\w+)\(\s*(?P<quote>["'])(?P<text>.*?)(?P=quote)\s*"""
    rf"(?P<arguments>(?:{_ARGUMENT.pattern})*)\)",
    re.DOTALL,
)
_QUESTIONS: dict[str, Question] = {question: question for question in get_args(Question)}

FindCell = Callable[[str, Any, Any], Cell]
"""By a table's name, its row's keys and its column."""


def excerpt(text: Text, start: int, end: int) -> Text:
    """A part of `text`, without the spaces around it."""
    part = text[start:end].lstrip()
    span = text.span_at(end - len(part))
    return Text(part.rstrip(), text.source, span.line, span.column)


class Calculator:
    """`broken` holds the faults of what could not be defined. Using it raises those again."""

    def __init__(
        self,
        options: Mapping[str, Fraction | str],
        mechanics: Mapping[str, Mechanic],
        tables: Mapping[str, Table],
        broken: Mapping[str, BookError],
        decimal_mark: str,
        rolled_options: Mapping[str, str] | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        find_cell: FindCell | None = None,
    ) -> None:
        self.decimal_mark, self.rolled_options = decimal_mark, rolled_options or {}
        self.find_cell = find_cell
        self.broken = _spread(broken, mechanics, tables)
        self.names = {*options, *mechanics, *tables, *broken}
        self.tables = {name: table for name, table in tables.items() if name not in self.broken}
        self.engine = Engine(
            {name: v if isinstance(v, str) else tidy(v) for name, v in options.items()},
            {name: rule for name, rule in mechanics.items() if name not in self.broken},
            self.tables,
            choices or {},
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

    def check(self, text: str, names: Iterable[str], labels: Mapping[str, Labels]) -> None:
        if faults := self.engine.check(self.parse(text)[0], names, number=True, labels=labels):
            raise BookError(*faults)

    def landmarks(self, texts: Iterable[str]) -> set[Number]:
        """The numbers in these formulas and in all that they use, where a result may change."""
        known, found = self.engine.definitions, set[Number]()
        pending, seen = list(texts), set[str]()
        for text in pending:
            for word in set(re.findall(r"\w+", text)) - seen:
                seen.add(word)
                if word.isascii() and word.isdigit() and len(word) <= MAX_LANDMARK_DIGITS:
                    found |= {int(word), -int(word)}
                elif isinstance(option := known.options.get(word), int | Fraction):
                    found.add(option)
                elif word in known.mechanics:
                    pending += [known.mechanics[word].head, known.mechanics[word].body.text]
                elif table := self.tables.get(word):
                    found.update(*map(table.edges, range(table.key_count)))
                    pending += [cell.formula.text for cell in table.formula_cells()]
        return found

    def default_format(self, text: str, ask: Question = "value") -> str:
        root = self.parse(text)[0].root
        is_chance = ask == "value" and isinstance(root, Call) and root.name == "chance"
        return "percent" if is_chance or ask == "chance" else "number"

    def cell(self, result: Result, format: str) -> Cell:
        value = result.value
        assert not isinstance(value, Distribution)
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


def _spread(
    broken: Mapping[str, BookError], mechanics: Mapping[str, Mechanic], tables: Mapping[str, Table]
) -> dict[str, BookError]:
    """Whatever uses something broken is broken, by the same fault."""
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
    try:
        parse_format(str(format or "number"))
    except BookError as error:
        raise error.placed(format.span if format else None) from None


@dataclass(frozen=True)
class Scope:
    """The names in force at one place: fixed values, and formulas worked out when first needed."""

    calculator: Calculator
    values: Mapping[str, Any] = field(default_factory=dict)
    definitions: Mapping[str, Text] = field(default_factory=dict)
    """Each may use those before it."""
    shown: Mapping[str, str] = field(default_factory=dict)
    """What a name prints as when it stands alone in `{{ }}`."""
    _known: dict[str, Result] = field(default_factory=dict)

    def result(self, text: str, ask: Question = "value", before: str | None = None) -> Result:
        """`before` is the definition being worked out, which cannot see itself or later ones."""
        formula, needed = self.calculator.parse(text)
        names, exact = {}, True
        for name in needed:
            if name in self.values:
                names[name] = self.values[name]
            elif name in self.definitions and (before is None or self._precedes(name, before)):
                if name not in self._known:
                    self._known[name] = self.result(self.definitions[name], before=name)
                names[name], exact = self._known[name].value, exact and self._known[name].exact
        result: Result = getattr(self.calculator.engine, ask)(formula, names)
        return result if exact else replace(result, exact=False)

    def _precedes(self, name: str, other: str) -> bool:
        return next(known for known in self.definitions if known in (name, other)) != other

    def figure(self, text: str, format: str | None = None, ask: Question = "value") -> Cell:
        name = text.strip()
        is_local = name in self.values or name in self.definitions
        if ask == "value" and not is_local and (dice := self.calculator.rolled_options.get(name)):
            return Cell(dice, dice)
        format = format or self.calculator.default_format(text, ask)
        try:
            return self.calculator.cell(self.result(text, ask), format)
        except BookError:
            if ask == "value" and (typed := self.dice_cell(text)):
                return typed
            raise

    def dice_cell(self, text: str) -> Cell | None:
        """The dice as they were typed, if `text` only looks up a cell of them."""
        formula = self.calculator.parse(text)[0]
        lookup, tables = formula.root, self.calculator.tables
        if not isinstance(lookup, Lookup) or lookup.table not in tables:
            return None
        table = tables[lookup.table]
        with suppress(BookError):
            parts = (part for part in (*lookup.keys, lookup.column) if part)
            keys = [
                p.value if isinstance(p, syntax.Literal) else self.result(formula.source(p)).value
                for p in parts
            ]
            scalars = [key for key in keys if not isinstance(key, tuple | Distribution)]
            if len(scalars) == len(keys) and len(lookup.keys) == table.key_count:
                row, place = table.position(scalars[0], scalars[1] if scalars[1:] else None)
                cell = table.rows[row][place]
                if table.columns[place].kind == "dice" and cell.formula and cell.text:
                    return Cell(cell.text, plain(cell.text), markdown=cell.markdown)
        return None

    def fill(self, template: str) -> str:
        """Replaces each `{{ formula }}` or `{{ formula | format }}` with its figure."""
        if "{{" not in template:
            return template.strip()
        text = template if isinstance(template, Text) else Text(template)
        if "{{" in PLACEHOLDER.sub("", text):
            raise fault("this `{{` is never closed", text.span_at(text.rindex("{{")), "add `}}`")

        def figure(found: re.Match[str]) -> str:
            if found["formula"].strip() in self.shown and not found["format"]:
                return self.shown[found["formula"].strip()]
            format = found["format"] and excerpt(text, *found.span("format"))
            formula = excerpt(text, *found.span("formula"))
            call = _AS_IN_CHAPTERS.fullmatch(formula)
            if call and call["function"] not in self.calculator.engine.definitions.mechanics:
                try:
                    if cell := self._as_in_chapters(call, formula, format):
                        return cell.text
                except BookError as error:
                    raise error.placed(formula.span) from None
            return self.figure(formula, format).text

        return PLACEHOLDER.sub(figure, text).strip()

    def _as_in_chapters(self, call: re.Match[str], whole: Text, format: str | None) -> Cell | None:
        """A tag such as `chance("hits(5, 8)", digits=1)` or `cell("prices", "Rope", "cost")`."""
        find_cell = self.calculator.find_cell if call["function"] == "cell" else None
        if not find_cell and call["function"] not in _QUESTIONS:
            return None
        unnamed = iter(("row", "column") if find_cell else ("format", "digits"))
        given: dict[str, Any] = {
            found[1] or next(unnamed, "…"): self.result(excerpt(whole, *found.span(2))).value
            for found in _ARGUMENT.finditer(whole, *call.span("arguments"))
        }
        text = excerpt(whole, *call.span("text"))
        if find_cell:
            if given.keys() - {"column"} != {"row"} or format:
                raise fault("`cell` takes a table, a row and a column")
            return find_cell(text, given["row"], given.get("column"))
        ask = _QUESTIONS[call["function"]]
        format = str(given.pop("format", "")) or format or ("percent" if ask == "chance" else None)
        format = with_digits(format, given.pop("digits", None))
        if unused := [name for name in given if name not in self.calculator.parse(text)[1]]:
            raise fault(f"the formula does not use `{unused[0]}`")
        scope = replace(self, values={**self.values, **given}, _known={}) if given else self
        return scope.figure(text, format, ask)
