"""Branching processes: rolls that add up further rolls, as "roll twice on this table" does.

The chances of a roll's totals are the coefficients of a power series, and a sum of rolls is the
product of their series. Each coefficient follows from the lower ones by one linear equation for
each kind of roll. They are irrational in general, so they are worked out as decimals.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import ceil, gcd, lcm, prod
from operator import mul
from typing import Any, NamedTuple

from rulewright.dice.distribution import Distribution
from rulewright.dice.explosions import TAIL_MARGIN
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number, int_if_whole
from rulewright.dice.tail import Outcome, Tail

DIGITS = 70
SCALE = 10**50
DOUBT = 10**10
"""Out of `SCALE`, the weight that is left unknown to cover all rounding."""

Matrix = list[list[Any]]


class Branch(NamedTuple):
    """One way that a roll can go: it gives `gain`, plus further rolls of the kinds in `calls`."""

    chance: Fraction
    gain: Number
    calls: tuple[int, ...]


Rules = Sequence[Sequence[Branch]]
"""The branches of each kind of roll. The roll that is asked about is of kind 0."""


def mean_total(rules: Rules, budget: Budget) -> Number | None:
    """The exact mean. `None` if rolls bring new ones as fast as they are made, or faster."""
    slopes = _slopes(rules, [1] * len(rules), budget)
    if (inverse := _geometric_sum(slopes, Fraction, budget)) is None:
        return None
    gains = [sum(branch.chance * branch.gain for branch in rule) for rule in rules]
    return int_if_whole(Fraction(sum(map(mul, inverse[0], gains))))


def low_totals(rules: Rules, mean: Number, count: int, budget: Budget) -> Distribution:
    """The lowest `count` totals, with a tail for the rest. No gain may be negative."""
    gains = [branch.gain for rule in rules for branch in rule]
    common = gcd(*(gain.numerator for gain in gains)) or 1
    unit = Fraction(common, lcm(*(gain.denominator for gain in gains)))
    with localcontext(prec=DIGITS):
        series = _Series(rules, unit, budget).coefficients(count)
        found = {int_if_whole(n * unit): int(chance * SCALE) for n, chance in enumerate(series)}
    weights: dict[Outcome, int] = {total: weight for total, weight in found.items() if weight > 0}
    rest = max(SCALE - sum(weights.values()), DOUBT)
    mean_of_rest = Fraction(mean * SCALE - sum(map(mul, found, found.values())), rest)
    reach = TAIL_MARGIN * ceil(max(mean_of_rest, (count + 1) * unit))
    weights[Tail(int_if_whole(count * unit), None, reach)] = rest
    weights[Tail(0, None, reach, settles=False)] = DOUBT
    return Distribution(weights, mean)


class _Series:
    """The series of each kind of roll, and of each sum of rolls that a branch makes."""

    def __init__(self, rules: Rules, unit: Fraction, budget: Budget) -> None:
        """`unit` divides every gain."""
        self._budget = budget
        self._rules: list[list[Any]] = [
            [
                (Decimal(chance.numerator) / chance.denominator, int(gain / unit), calls)
                for chance, gain, calls in rule
            ]
            for rule in rules
        ]
        made = {branch.calls for rule in rules for branch in rule}
        self._sums = sorted({calls[:n] for calls in made for n in range(2, len(calls) + 1)})
        self._kinds: Matrix = [[] for _ in rules]
        self._series: dict[tuple[int, ...], list[Any]] = {calls: [] for calls in [(), *self._sums]}
        self._series |= {(kind,): series for kind, series in enumerate(self._kinds)}

    def coefficients(self, count: int) -> list[Decimal]:
        each = 40 * sum(map(len, self._rules)) + 10 * len(self._rules) ** 2
        self._budget.spend(count * (each + 6 * count * len(self._sums)))
        inverse: Matrix = []
        for n in range(count):
            for calls, series in self._series.items():
                series.append(Decimal(not n and not calls))
            if n:
                self._correct(n, inverse)
            else:
                inverse = self._find_chances_of_nothing()
        return self._kinds[0]

    def _find_chances_of_nothing(self) -> Matrix:
        """Set coefficient 0 by Newton's method. Its last matrix also solves for all the others."""
        gainless = [[branch for branch in rule if not branch[1]] for rule in self._rules]
        while True:
            slopes = _slopes(gainless, [series[0] for series in self._kinds], self._budget)
            inverse = _geometric_sum(slopes, Decimal, self._budget)
            assert inverse is not None
            if self._correct(0, inverse) * SCALE * DOUBT < 1:
                return inverse

    def _correct(self, n: int, inverse: Matrix) -> Any:
        """Take one step of Newton's method on coefficient `n`. Returns the largest change."""
        self._multiply(n)
        errors = [
            sum(p * self._series[calls][n - gain] for p, gain, calls in rule if gain <= n) - own[n]
            for rule, own in zip(self._rules, self._kinds, strict=True)
        ]
        changes = [sum(map(mul, row, errors)) for row in inverse]
        for series, change in zip(self._kinds, changes, strict=True):
            series[n] += change
        self._multiply(n)
        return max(map(abs, changes))

    def _multiply(self, n: int) -> None:
        for calls in self._sums:
            first, last = self._series[calls[:-1]], self._series[calls[-1:]]
            self._series[calls][n] = sum(map(mul, first, reversed(last)))


def _slopes(rules: Sequence[Sequence[Any]], values: Sequence[Any], budget: Budget) -> Matrix:
    """How fast each kind's rule changes with each kind's value. At 1, that is its mean calls."""
    slopes: Matrix = [[0] * len(rules) for _ in rules]
    for row, rule in zip(slopes, rules, strict=True):
        for chance, _, calls in rule:
            budget.spend(len(calls) * (60 + 5 * len(calls)))
            for at, kind in enumerate(calls):
                row[kind] += chance * prod(values[k] for k in (*calls[:at], *calls[at + 1 :]))
    return slopes


def _geometric_sum(matrix: Matrix, number: Callable[[Any], Any], budget: Budget) -> Matrix | None:
    """1 + M + M² + …, which is the inverse of 1 - M. `None` if the sum does not converge."""
    size = len(matrix)
    rows = [
        [(n == m) - x for m, x in enumerate(row)] + [int(n == m) for m in range(size)]
        for n, row in enumerate(matrix)
    ]
    for n in range(size):
        if (pivot := number(rows[n][n])) <= 0:
            return None
        bits = pivot.denominator.bit_length() if isinstance(pivot, Fraction) else 0
        rows[n] = [x / pivot for x in rows[n]]
        for m in range(size):
            if m != n and (factor := rows[m][n]):
                budget.spend(size * (150 + 20 * product_cost(bits, bits)))
                rows[m] = [x - factor * y for x, y in zip(rows[m], rows[n], strict=True)]
    return [row[size:] for row in rows]
