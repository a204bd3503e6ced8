"""Evaluates formulas and `{{ }}` placeholders, given local names such as a table's axes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from rulewright.diagnostics import BookError, Text, errors_at, fault
from rulewright.dice.distribution import Distribution
from rulewright.formula import syntax
from rulewright.formula.definitions import Result
from rulewright.formula.kinds import UNKNOWN, Kind
from rulewright.formula.lookups import settled_key
from rulewright.formula.syntax import Lookup
from rulewright.formula.values import Undecided, has_tail
from rulewright.rules.calculator import PLACEHOLDER, Calculator, Statistic, excerpt
from rulewright.rules.formats import DASH, with_digits
from rulewright.rules.grid import Cell
from rulewright.rules.names import plain

_ARGUMENT = re.compile(r""",\s*(?:(\w+)\s*=)?\s*("[^"]*"|'[^']*'|[^,"'=\s]+)\s*""")
_AS_IN_CHAPTERS = re.compile(
    rf"""(?P<function>\w+)\(\s*(?P<quote>["'])(?P<text>.*?)(?P=quote)\s*"""
    rf"(?P<arguments>(?:{_ARGUMENT.pattern})*)\)",
    re.DOTALL,
)
_STATISTICS: dict[str, Statistic] = {name: name for name in get_args(Statistic)}


def in_a_sentence(cell: Cell) -> Cell:
    """The cell as it prints in prose: an impossible chance is `0%`, and not a table's dash."""
    return replace(cell, text="0%") if cell.text == DASH and cell.value == 0 else cell


@dataclass(frozen=True)
class FormulaScope:
    """The local names that formulas can use: fixed `values`, and lazily computed `definitions`."""

    calculator: Calculator
    values: Mapping[str, Any] = field(default_factory=dict)
    definitions: Mapping[str, Text] = field(default_factory=dict)
    """Formulas by name. Each may use those before it."""
    shown: Mapping[str, str] = field(default_factory=dict)
    """What a name prints as when it stands alone in `{{ }}`."""
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    """What is known of `values` beyond the values themselves, such as being percentages."""
    _known: dict[str, Result] = field(default_factory=dict)

    def result(self, text: str, ask: Statistic = "value", before: str | None = None) -> Result:
        """Evaluate a formula. The definition named `before` can see only the earlier ones."""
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

    def kinds_of(self, names: Iterable[str]) -> dict[str, Kind]:
        """The kinds of all `values`, and of the definitions with these names."""
        kinds = {name: self.kinds.get(name, UNKNOWN) for name in (*self.values, *self.kinds)}
        for name in names:
            formula = self.calculator.parse(self.definitions[name])[0]
            kinds.setdefault(name, self.calculator.engine.kind(formula, kinds))
        return kinds

    def _precedes(self, name: str, other: str) -> bool:
        return next(known for known in self.definitions if known in (name, other)) != other

    def value_cell(self, text: str, format: str | None = None, ask: Statistic = "value") -> Cell:
        """A formula's value as it prints. Dice from an option or a cell print as typed."""
        name = text.strip()
        is_local = name in self.values or name in self.definitions
        if ask == "value" and not is_local and (dice := self.calculator.rolled_options.get(name)):
            return Cell(dice, dice)
        format = format or self.calculator.default_format(text, ask)
        try:
            self._check_kinds(text)
            return in_a_sentence(self.calculator.cell(self.result(text, ask), format))
        except BookError:
            if ask == "value" and (typed := self.dice_cell(text)):
                return typed
            raise

    def _check_kinds(self, text: str) -> None:
        """Check a formula with the kinds of the local names, which the engine does not know."""
        if self.kinds or (self.definitions and not self.values):
            formula, needed = self.calculator.parse(text)
            kinds = self.kinds_of(self.definitions if self.definitions.keys() & needed else ())
            if faults := self.calculator.engine.check(formula, kinds, kinds=kinds):
                raise BookError(*faults)

    def dice_cell(self, text: str) -> Cell | None:
        """The dice as they were typed, if `text` only looks up a cell of them."""
        formula = self.calculator.parse(text)[0]
        lookup, tables = formula.root, self.calculator.tables
        if not isinstance(lookup, Lookup) or lookup.table not in tables:
            return None
        table = tables[lookup.table]
        with suppress(BookError, Undecided):
            parts = (part for part in (*lookup.keys, lookup.column) if part)
            keys = [
                p.value if isinstance(p, syntax.Literal) else self.result(formula.source(p)).value
                for p in parts
            ]
            scalars = [key for key in keys if not isinstance(key, tuple | Distribution)]
            if len(scalars) == len(keys) and len(lookup.keys) == table.key_count:
                found = [settled_key(table, axis, key) for axis, key in enumerate(scalars)]
                row, place = table.position(found[0], found[1] if found[1:] else None)
                cell = table.rows[row][place]
                if (
                    table.columns[place].kind == "dice"
                    and (cell.formula or cell.ambiguity)
                    and cell.text
                ):
                    return Cell(cell.text, plain(cell.text), markdown=cell.markdown)
        return None

    def fill(self, template: str) -> str:
        """Replace each `{{ formula }}` or `{{ formula | format }}` with its value."""
        if "{{" not in template:
            return template.strip()
        text = template if isinstance(template, Text) else Text(template)
        if "{{" in PLACEHOLDER.sub("", text):
            raise fault("this `{{` is never closed", text.span_at(text.rindex("{{")), "add `}}`")

        def printed(found: re.Match[str]) -> str:
            if found["formula"].strip() in self.shown and not found["format"]:
                return self.shown[found["formula"].strip()]
            format = found["format"] and excerpt(text, *found.span("format"))
            formula = excerpt(text, *found.span("formula"))
            call = _AS_IN_CHAPTERS.fullmatch(formula)
            if call and call["function"] not in self.calculator.engine.definitions.mechanics:
                with errors_at(formula.span):
                    if cell := self._as_in_chapters(call, formula, format):
                        return cell.text
            return self.value_cell(formula, format).text

        return PLACEHOLDER.sub(printed, text).strip()

    def _as_in_chapters(self, call: re.Match[str], whole: Text, format: str | None) -> Cell | None:
        """A tag such as `chance("hits(5, 8)", digits=1)` or `cell("prices", "Rope", "cost")`."""
        find_cell = self.calculator.find_cell if call["function"] == "cell" else None
        if not find_cell and call["function"] not in _STATISTICS:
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
            if any(map(has_tail, given.values())):
                raise fault("only the bounds of this key are known")
            return in_a_sentence(find_cell(text, given["row"], given.get("column")))
        ask = _STATISTICS[call["function"]]
        format = str(given.pop("format", "")) or format or self.calculator.default_format(text, ask)
        format = with_digits(format, given.pop("digits", None))
        if unused := [name for name in given if name not in self.calculator.parse(text)[1]]:
            raise fault(f"the formula does not use `{unused[0]}`")
        scope = replace(self, values={**self.values, **given}, _known={}) if given else self
        return scope.value_cell(text, format, ask)
