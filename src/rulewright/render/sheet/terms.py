"""What is known of a value before anyone fills the sheet in: its step, and all it may come to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import Span, fault
from rulewright.dice.numbers import Scalar, tidy
from rulewright.render.sheet.steps import (
    HIDDEN_PREFIX,
    Add,
    Constant,
    Held,
    Look,
    Pick,
    Plan,
    Step,
    Table,
    walk,
)

MAX_ENTRIES = 10_000
LARGEST_ADDEND = 10**12
"""A script's numbers are exact to 2**53, so a long sum of these is too."""


@dataclass(frozen=True)
class Term:
    step: Step
    values: Sequence[Scalar]
    """Every value that it can have, and perhaps some that it cannot."""
    exact: bool = True

    @property
    def is_whole(self) -> bool:
        ends = (self.values[0], self.values[-1]) if isinstance(self.values, range) else self.values
        return all(isinstance(value, int) and abs(value) <= LARGEST_ADDEND for value in ends)

    def check_size(self, span: Span, hint: str = "print it as a plain number") -> None:
        """Refuse a term with too many values to tabulate. `hint` is one way out."""
        if len(self.values) > MAX_ENTRIES:
            message = f"this field can have {len(self.values):,} values"
            hint = f"narrow the `range` of the fields it names, or {hint}"
            raise fault(f"{message}, and one step may have {MAX_ENTRIES:,}", span, hint)


def distinct(values: Iterable[Scalar]) -> tuple[Scalar, ...]:
    """Numbers in order, then labels. The empty label is no value."""
    return tuple(sorted({*values} - {""}, key=lambda value: (isinstance(value, str), value)))


class Terms:
    """Makes one sheet's terms, and keeps the hidden fields that pass results between them."""

    def __init__(self) -> None:
        self._tokens: dict[Scalar, str] = {"": ""}
        self._held: dict[Step, str] = {}

    def token(self, value: Scalar) -> str:
        if isinstance(value, int) and abs(value) <= LARGEST_ADDEND:
            return str(value)
        return self._tokens.setdefault(value, f"#{len(self._tokens)}")

    def constant(self, value: Scalar, exact: bool = True) -> Term:
        return Term(Constant(self.token(value)), distinct([value]), exact)

    def hold(self, step: Step) -> Held:
        return Held(self._held.setdefault(step, f"{HIDDEN_PREFIX}{len(self._held) + 1}"))

    def look(self, keys: Sequence[Term], results: Iterable[str]) -> Step:
        """`results` has an entry for each mix of the keys' values."""
        if all(isinstance(key.step, Constant) for key in keys):
            return Constant(next(iter(results), ""))
        axes = tuple(tuple(map(self.token, key.values)) for key in keys)
        return Look(Table(axes, tuple(results)), tuple(key.step for key in keys))

    def mapped(self, term: Term, result: Callable[[Scalar], str]) -> Step:
        return self.look([term], map(result, term.values))

    def tabulated(self, keys: Sequence[Term], results: Sequence[Scalar], exact: bool) -> Term:
        step = self.look(keys, map(self.token, results))
        exact = exact and all(key.exact for key in keys)
        return Term(self.hold(step) if isinstance(step, Look) else step, distinct(results), exact)

    def scaled(self, term: Term, factor: Fraction, span: Span) -> Term:
        if factor == 1:
            return term
        term.check_size(span, "give them a larger `step`")
        return self.tabulated([term], [tidy(Fraction(v) * factor) for v in term.values], exact=True)

    def add(self, plus: Sequence[Term], minus: Sequence[Term] = ()) -> Term:
        """Of whole numbers only."""
        if not all(term.values for term in (*plus, *minus)):
            return self.constant("")
        totals: Sequence[int] = (0,)
        for sign, term in [(1, term) for term in plus] + [(-1, term) for term in minus]:
            if len(totals) * len(term.values) <= MAX_ENTRIES:
                totals = sorted({a + sign * int(b) for a in totals for b in term.values})
            else:
                low, high = sorted(sign * int(term.values[end]) for end in (0, -1))
                totals = range(totals[0] + low, totals[-1] + high + 1)
        step = Add(tuple(term.step for term in plus), tuple(term.step for term in minus))
        exact = all(term.exact for term in (*plus, *minus))
        return Term(self.hold(step), totals if isinstance(totals, range) else tuple(totals), exact)

    def pick(self, condition: Step, then: Term, otherwise: Term) -> Term:
        branches = [term for term in (then, otherwise) if term.values]
        values: Sequence[Scalar]
        if any(len(t.values) > MAX_ENTRIES for t in branches) and all(t.is_whole for t in branches):
            ends = [int(term.values[end]) for term in branches for end in (0, -1)]
            values = range(min(ends), max(ends) + 1)
        elif any(len(term.values) > MAX_ENTRIES for term in branches):
            hint = "narrow the `range` of the fields it names, or give whole numbers only"
            raise fault(f"this can have more than {MAX_ENTRIES:,} values", hint=hint)
        else:
            values = distinct([*then.values, *otherwise.values])
        step = self.hold(Pick(condition, then.step, otherwise.step))
        return Term(step, values, then.exact and otherwise.exact)

    def plan(self, shown: dict[str, Step]) -> Plan:
        """The hidden steps that `shown` needs, and then those of `shown`."""
        needed = {s.name for step in shown.values() for s in walk(step) if isinstance(s, Held)}
        for step, name in reversed(self._held.items()):
            if name in needed:
                needed |= {inner.name for inner in walk(step) if isinstance(inner, Held)}
        return Plan({name: step for step, name in self._held.items() if name in needed} | shown)
