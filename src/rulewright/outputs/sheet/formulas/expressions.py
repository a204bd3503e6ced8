"""Compiled expressions: a step, with every value that it can take."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import Span, fault
from rulewright.dice.numbers import Scalar, int_if_whole
from rulewright.outputs.sheet.formulas.steps import (
    HIDDEN_PREFIX,
    Add,
    CalculationPlan,
    Constant,
    IfElse,
    ReadHidden,
    ReadTable,
    ResultTable,
    Step,
    walk,
)

MAX_ENTRIES = 10_000
LARGEST_ADDEND = 10**12
"""JavaScript's numbers are exact to 2**53, so even a long sum of these is exact."""


@dataclass(frozen=True)
class Expression:
    """A compiled formula, or a part of one."""

    step: Step
    values: Sequence[Scalar]
    """Every value that it can take, and perhaps some that it cannot. Tables have a row for each."""
    exact: bool = True
    """False if it depends on a chance that the engine only estimated."""

    @property
    def is_integer(self) -> bool:
        ends = (self.values[0], self.values[-1]) if isinstance(self.values, range) else self.values
        return all(isinstance(value, int) and abs(value) <= LARGEST_ADDEND for value in ends)

    def check_size(self, span: Span, hint: str = "print it as a plain number") -> None:
        """Refuse an expression with too many values to tabulate. `hint` is a second remedy."""
        if len(self.values) > MAX_ENTRIES:
            message = f"this field can have {len(self.values):,} values"
            hint = f"narrow the `range` of the fields it names, or {hint}"
            raise fault(f"{message}, and one step may have {MAX_ENTRIES:,}", span, hint)


def distinct(values: Iterable[Scalar]) -> tuple[Scalar, ...]:
    """The values without repeats or the empty string: numbers in order, and then labels."""
    return tuple(sorted({*values} - {""}, key=lambda value: (isinstance(value, str), value)))


class ExpressionBuilder:
    """Builds one sheet's expressions, and names the hidden fields that hold their results."""

    def __init__(self) -> None:
        self._tokens: dict[Scalar, str] = {"": ""}
        self._stored: dict[Step, str] = {}

    def token(self, value: Scalar) -> str:
        """The string that stands for `value` as it passes between steps."""
        if isinstance(value, int) and abs(value) <= LARGEST_ADDEND:
            return str(value)
        return self._tokens.setdefault(value, f"#{len(self._tokens)}")

    def constant(self, value: Scalar) -> Expression:
        return Expression(Constant(self.token(value)), distinct([value]))

    def store(self, step: Step) -> ReadHidden:
        """Give a step a hidden field, so that it runs once however many steps read it."""
        return ReadHidden(self._stored.setdefault(step, f"{HIDDEN_PREFIX}{len(self._stored) + 1}"))

    def table_step(self, keys: Sequence[Expression], results: Iterable[str]) -> Step:
        """A step that looks up `results`, which has an entry for each combination of the keys."""
        if all(isinstance(key.step, Constant) for key in keys):
            return Constant(next(iter(results), ""))
        axes = tuple(tuple(map(self.token, key.values)) for key in keys)
        return ReadTable(ResultTable(axes, tuple(results)), tuple(key.step for key in keys))

    def mapped(self, expr: Expression, result: Callable[[Scalar], str]) -> Step:
        """A step that gives `result(value)` for each value of an expression."""
        return self.table_step([expr], map(result, expr.values))

    def tabulated(
        self, keys: Sequence[Expression], results: Sequence[Scalar], exact: bool
    ) -> Expression:
        step = self.table_step(keys, map(self.token, results))
        exact = exact and all(key.exact for key in keys)
        step = self.store(step) if isinstance(step, ReadTable) else step
        return Expression(step, distinct(results), exact)

    def scaled(self, expr: Expression, factor: Fraction, span: Span) -> Expression:
        if factor == 1:
            return expr
        expr.check_size(span, "give them a larger `step`")
        return self.tabulated(
            [expr], [int_if_whole(Fraction(v) * factor) for v in expr.values], exact=True
        )

    def add(self, plus: Sequence[Expression], minus: Sequence[Expression] = ()) -> Expression:
        """The sum of `plus`, less the sum of `minus`. All must be integers."""
        if not all(expr.values for expr in (*plus, *minus)):
            return self.constant("")
        totals: Sequence[int] = (0,)
        for sign, expr in [(1, expr) for expr in plus] + [(-1, expr) for expr in minus]:
            if len(totals) * len(expr.values) <= MAX_ENTRIES:
                totals = tuple(sorted({a + sign * int(b) for a in totals for b in expr.values}))
            else:
                low, high = sorted(sign * int(expr.values[end]) for end in (0, -1))
                totals = range(totals[0] + low, totals[-1] + high + 1)
        step = Add(tuple(expr.step for expr in plus), tuple(expr.step for expr in minus))
        exact = all(expr.exact for expr in (*plus, *minus))
        return Expression(self.store(step), totals, exact)

    def if_else(self, condition: Step, then: Expression, otherwise: Expression) -> Expression:
        branches = [expr for expr in (then, otherwise) if expr.values]
        values: Sequence[Scalar]
        is_large = any(len(expr.values) > MAX_ENTRIES for expr in branches)
        if is_large and all(expr.is_integer for expr in branches):
            ends = [int(expr.values[end]) for expr in branches for end in (0, -1)]
            values = range(min(ends), max(ends) + 1)
        elif is_large:
            hint = "narrow the `range` of the fields it names, or give whole numbers only"
            raise fault(f"this can have more than {MAX_ENTRIES:,} values", hint=hint)
        else:
            values = distinct([*then.values, *otherwise.values])
        step = self.store(IfElse(condition, then.step, otherwise.step))
        return Expression(step, values, then.exact and otherwise.exact)

    def plan(self, visible: dict[str, Step]) -> CalculationPlan:
        """A plan that runs the hidden steps that `visible` needs, and then those of `visible`."""
        needed = set(_hidden_names(*visible.values()))
        for step, name in reversed(self._stored.items()):
            if name in needed:
                needed.update(_hidden_names(step))
        hidden = {name: step for step, name in self._stored.items() if name in needed}
        return CalculationPlan(hidden | visible)


def _hidden_names(*steps: Step) -> Iterable[str]:
    return (inner.name for step in steps for inner in walk(step) if isinstance(inner, ReadHidden))
