"""Operators on rolls, where either side may be a plain outcome or a distribution."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from rulewright.dice import operations, sums
from rulewright.dice.distribution import OVERHEAD, Distribution, Roll, as_distribution
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number
from rulewright.dice.operations import OPERATORS, Operation
from rulewright.dice.sums import negate
from rulewright.dice.tail import Outcome, Tail, hull

OPERATIONS: dict[str, Operation] = {
    **OPERATORS,
    "max": operations.larger,
    "min": operations.smaller,
    "remainder": operations.remainder,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_HOLDS = {sign: [OPERATORS[sign](side, 0) for side in (-1, 0, 1)] for sign in _MIRRORED}
"""Whether each comparison is true when its left side is less, equal and greater."""
_NUMBERS = (int, Fraction)
_SHORT = 1 << 30
_SLOW = {"/": 150, "remainder": 10, "*": 3}


def apply(operator: str, left: Roll, right: Roll, budget: Budget) -> Roll:
    if not isinstance(left, Distribution) and not isinstance(right, Distribution):
        budget.spend(_cost(left, right))
        return OPERATIONS[operator](left, right)
    if operator in _MIRRORED:
        if type(left) in _NUMBERS:
            operator, left, right = _MIRRORED[operator], right, left
        if type(left) is Distribution and left.is_numeric and isinstance(right, _NUMBERS):
            return _compare_with_number(operator, left, right, budget)
    if operator == "-" and not isinstance(right, Distribution):
        operator, right = "+", operations.negate(right)
    if operator == "+" and type(left) is Distribution and type(right) is int:
        return sums.shifted(left, right, budget)
    if operator in ("+", "-") and type(left) is int and type(right) is Distribution:
        return sums.shifted(right, left, budget, sign=1 if operator == "+" else -1)
    a, b = as_distribution(left), as_distribution(right)
    if operator in ("+", "-"):
        return sums.add(a, b if operator == "+" else negate(b, budget), budget)
    if a.is_numeric and b.is_numeric:
        is_large = len(a) * len(b) > 100
        if operator in _MIRRORED and a.bounded and b.bounded:
            return _compare_rolls(operator, a, b, budget)
        if operator in _MIRRORED and is_large:
            return _compare_with_number(operator, sums.add(a, negate(b, budget), budget), 0, budget)
        if operator == "max" and is_large:
            return _larger(a, b, budget)
        if operator == "min" and is_large:
            return negate(_larger(negate(a, budget), negate(b, budget), budget), budget)
    result = a.combine(b, OPERATIONS[operator], budget, _SLOW.get(operator, 0))
    if result.tails and a.exact_mean is not None and b.exact_mean is not None:
        if operator == "*":
            return result.with_mean(a.exact_mean * b.exact_mean)
        if operator == "/" and len(b) == 1 and b.bounded:
            return result.with_mean(Fraction(a.exact_mean) / b.exact_mean)
    return result


def _cost(left: Outcome, right: Outcome) -> int:
    if type(left) is int and type(right) is int:
        is_short = abs(left) + abs(right) < _SHORT
        return 10 if is_short else 10 + product_cost(left.bit_length(), right.bit_length())
    bits = 0
    for value in left, right:
        if isinstance(value, Tail):
            bits += value.reach.bit_length() + 300
        elif not isinstance(value, str):
            bits += value.numerator.bit_length() + value.denominator.bit_length()
    # Fractions are reduced as they go, and that takes time in the square of their length.
    return 40 + bits // 5 + bits * bits // 100_000


def _compare_with_number(
    operator: str, roll: Distribution, number: Number, budget: Budget
) -> Distribution:
    budget.spend(2 * OVERHEAD + 4 * product_cost(roll.bits, roll.bits) + 100 * len(roll.tails))
    below, level = roll.weight_below(number), roll.known.get(number, 0)
    weights = _verdicts(operator, below, level, roll.total - sum(roll.tails.values()))
    for tail, weight in roll.tails.items():
        verdict = OPERATORS[operator](tail, number)
        weights[verdict] = weights.get(verdict, 0) + weight
    return Distribution(weights)


def _compare_rolls(operator: str, a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    """Compares two rolls that have no tails, in one pass over the second."""
    budget.spend(OVERHEAD + len(b) * 2 * (b.outcome_cost + product_cost(a.bits, b.bits)))
    below = sum([weight * a.weight_below(number) for number, weight in b.numbered()])
    level = sum([weight * a.known.get(number, 0) for number, weight in b.numbered()])
    return Distribution(_verdicts(operator, below, level, a.total * b.total))


def _verdicts(operator: str, below: int, level: int, total: int) -> dict[Outcome, int]:
    """The weights of true and false, given those of "less" and "equal" out of `total`."""
    weights: dict[Outcome, int] = {}
    for verdict, weight in zip(
        _HOLDS[operator], (below, level, total - below - level), strict=True
    ):
        if weight:
            weights[verdict] = weights.get(verdict, 0) + weight
    return weights


def _known_beside(roll: Distribution, tail: Tail) -> list[tuple[Outcome, int]]:
    """The known outcomes, with one standing for all that the tail is sure to reach."""
    if tail.low is None:
        return list(roll.known.items())
    higher: list[Any] = [(n, weight) for n, weight in roll.numbered() if n > tail.low]
    if higher and tail.rising:
        # With any of these the result is a rising tail, and such tails are merged anyway.
        numbers, weights = zip(*higher, strict=True)
        higher = [(hull((min(numbers), max(numbers))), sum(weights))]
    lower = roll.weight_below(tail.low, inclusive=True)
    return [(tail.low, lower), *higher] if lower else higher


def _larger(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    """The higher of two rolls, found in one pass over the outcomes instead of pair by pair."""
    each = 4 * max(a.outcome_cost, b.outcome_cost) + 2 * product_cost(a.bits, b.bits)
    budget.spend((len(a) + len(b)) * (each + 100 * (len(a.tails) + len(b.tails))))
    weights: dict[Outcome, int] = {}
    before = 0
    for number in sorted({*a.numbers, *b.numbers}):
        within = a.weight_below(number, inclusive=True) * b.weight_below(number, inclusive=True)
        if within > before:
            weights[number], before = within - before, within
    pairs = [(t, w, [*_known_beside(b, t), *b.tails.items()]) for t, w in a.tails.items()]
    pairs += [(t, w, _known_beside(a, t)) for t, w in b.tails.items()]
    for tail, tail_weight, others in pairs:
        for other, weight in others:
            result = operations.larger(tail, other)
            weights[result] = weights.get(result, 0) + tail_weight * weight
    return Distribution(weights)
