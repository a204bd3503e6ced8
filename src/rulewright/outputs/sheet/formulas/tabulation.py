"""Evaluates a formula at build time, for every combination of its inputs, to make a table."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from itertools import accumulate, product
from math import prod

from rulewright.diagnostics import BookError, fault
from rulewright.dice.distribution import Distribution, as_distribution
from rulewright.dice.limits import is_too_costly
from rulewright.dice.numbers import Scalar, int_if_whole
from rulewright.formula.ambiguity import is_ambiguous
from rulewright.formula.definitions import Result
from rulewright.formula.rewriting import rename
from rulewright.formula.syntax import Formula, Lookup
from rulewright.outputs.sheet.formulas.expressions import MAX_ENTRIES, Expression, ExpressionBuilder
from rulewright.outputs.sheet.formulas.steps import Step
from rulewright.rules.grid import Cell
from rulewright.rules.names import plain
from rulewright.rules.rules import Rules

MAX_SHEET_ENTRIES = 500_000
MAX_SHEET_WORK = 40_000_000
"""In the engine's units of work. This many take a few seconds."""
MAX_ODDS_SIZE = 1_000_000
"""Of the odds of one roll, in characters, since a phone has to load them."""

Bindings = Mapping[str, Scalar]
Outcome = tuple[Scalar, bool]
"""A value, and whether it is exact."""


class NotOneValue(Exception):
    """Raised when part of a formula gives a list or a roll, which a step cannot return."""

    def __init__(self, formula: Formula, found: object) -> None:
        self.formula, self.found = formula, found


def table_size(inputs: Mapping[str, Expression]) -> int:
    return prod(len(expr.values) for expr in inputs.values())


class Tabulator:
    def __init__(self, rules: Rules, builder: ExpressionBuilder) -> None:
        self._rules, self._engine, self._builder = rules, rules.engine, builder
        self._cache: dict[object, list[Outcome]] = {}
        self._entries = self._work = 0

    def values(
        self, formula: Formula, inputs: Mapping[str, Expression], *, is_final: bool
    ) -> Expression:
        """Tabulate a formula. If `is_final`, a field prints it, so a list or dice become text."""
        outcomes = self._outcomes(self._value_or_text if is_final else self._value, formula, inputs)
        exact = all(is_exact for _, is_exact in outcomes)
        return self._builder.tabulated(list(inputs.values()), [v for v, _ in outcomes], exact)

    def cell_texts(self, formula: Formula, inputs: Mapping[str, Expression]) -> Step:
        """Tabulate a look-up, giving each cell's text as its table prints it."""
        texts = [str(text) for text, _ in self._outcomes(self._cell_text, formula, inputs)]
        return self._builder.table_step(list(inputs.values()), texts)

    def odds(self, formula: Formula, inputs: Mapping[str, Expression]) -> Step:
        """Tabulate a roll, as JSON: each result, with the chance of it or of an earlier one."""
        texts = [str(text) for text, _ in self._outcomes(self._odds, formula, inputs)]
        if sum(map(len, texts)) > MAX_ODDS_SIZE:
            hint = "narrow the `range` of the fields it names"
            raise fault("this roll has too many results", formula.span(formula.root), hint)
        return self._builder.table_step(list(inputs.values()), texts)

    def format_value(self, value: Scalar, format: str | None = None, exact: bool = True) -> str:
        if isinstance(value, str):
            return plain(self._rules.wording.printed(value))
        # An integer is always exact: the engine returns an estimate only as a fraction.
        exact = exact or isinstance(value, int)
        return self._rules.wording.printed(
            self._rules.calculator.text(value, format or "number", exact)
        )

    def _outcomes(
        self,
        compute: Callable[[Formula, Bindings], Outcome],
        formula: Formula,
        inputs: Mapping[str, Expression],
    ) -> list[Outcome]:
        """An outcome for each combination. One that fails is empty; if all fail, this raises."""
        span, size = formula.span(formula.root), table_size(inputs)
        if size > MAX_ENTRIES:
            sizes = " × ".join(f"{len(expr.values):,}" for expr in inputs.values())
            raise fault(
                f"`{formula.source(formula.root)}` needs {size:,} entries ({sizes}), "
                f"and one step may have {MAX_ENTRIES:,}",
                span,
                "narrow the `range` of the fields it names, or let the player type this one in",
            )
        # Number the inputs, so that rows with the same formula share one cache entry.
        names = {name: f"input {index}" for index, name in enumerate(inputs)}
        formula = formula.part(rename(formula.root, names))
        axes = tuple(expr.values for expr in inputs.values())
        key = compute, repr(formula.root), axes
        if key in self._cache:
            return self._cache[key]
        self._entries += size
        outcomes: list[Outcome] = []
        failures: list[BookError] = []
        for values in product(*axes):
            before = self._engine.work
            try:
                outcomes.append(compute(formula, dict(zip(names.values(), values, strict=True))))
            except BookError as error:
                if is_too_costly(error) or is_ambiguous(error):
                    at = ", ".join(map(str, values))
                    raise error.placed(span).during(f"while computing it for {at}") from None
                outcomes.append(("", True))
                failures.append(error)
            self._work += self._engine.work - before
            if self._work > MAX_SHEET_WORK or self._entries > MAX_SHEET_ENTRIES:
                hint = "narrow the `range` of the fields it names"
                raise fault("this sheet is too costly to work out beforehand", span, hint)
        if failures and len(failures) == size:
            raise failures[0].placed(span)
        self._cache[key] = outcomes
        return outcomes

    def _value(self, formula: Formula, names: Bindings) -> Outcome:
        result = self._engine.evaluate(formula, names)
        if isinstance(value := result.value, tuple | Distribution):
            raise NotOneValue(formula, value)
        return (value if isinstance(value, str) else int_if_whole(value)), result.exact

    def _odds(self, formula: Formula, names: Bindings) -> Outcome:
        value = self._engine.evaluate(formula, names).value
        if isinstance(value, tuple):
            raise fault("a roll gives one result, not a list", hint="add it up with `sum(…)`")
        roll = as_distribution(value)
        weights = [(self.format_value(known), roll.known[known]) for known in roll.outcomes]
        # The engine follows exploding dice only so far, and knows just a bound for the rest.
        weights += [
            ("?" if tail.low is None else f"≥ {self.format_value(tail.low)}", weight)
            for tail, weight in roll.tails.items()
        ]
        sums = accumulate(weight for _, weight in weights)
        pairs = [[text, total / roll.total] for (text, _), total in zip(weights, sums, strict=True)]
        return json.dumps(pairs, separators=(",", ":")), True

    def _value_or_text(self, formula: Formula, names: Bindings) -> Outcome:
        try:
            return self._value(formula, names)
        except NotOneValue as error:
            if isinstance(error.found, tuple):
                return self._rules.calculator.cell(Result(error.found), "number").text, True
            if isinstance(formula.root, Lookup):
                return self._cell(formula, names).plain_text, True
            raise
        except BookError as error:
            if is_ambiguous(error) and isinstance(formula.root, Lookup):
                return self._cell(formula, names).plain_text, True
            raise

    def _cell_text(self, formula: Formula, names: Bindings) -> Outcome:
        value, exact = self._value_or_text(formula, names)
        cell = self._cell(formula, names)
        # A cell with a formula, such as "+1 die per 3 HD", prints its result and not its words.
        return self.format_value(value, exact=exact) if cell.formula else cell.plain_text, True

    def _cell(self, formula: Formula, names: Bindings) -> Cell:
        lookup = formula.root
        assert isinstance(lookup, Lookup)
        nodes = [node for node in (*lookup.keys, lookup.column) if node]
        row, *column = [self._value(formula.part(node), names)[0] for node in nodes]
        return self._rules.cell(lookup.table, row, column[0] if column else None)
