"""Operators on rolls, where either side may be a plain outcome or a distribution."""

from __future__ import annotations

from fractions import Fraction

from rulewright.dice import operations, sums
from rulewright.dice.distribution import OVERHEAD, Distribution, Roll, as_distribution
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number
from rulewright.dice.operations import OPERATORS, Operation
from rulewright.dice.tail import Outcome, Tail

OPERATIONS: dict[str, Operation] = {
    **OPERATORS,
    "max": operations.larger,
    "min": operations.smaller,
    "remainder": operations.remainder,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_SLOW = {"/": 150, "remainder": 10, "*": 3}


def apply(operator: str, left: Roll, right: Roll, budget: Budget) -> Roll:
    operation = OPERATIONS[operator]
    if not isinstance(left, Distribution) and not isinstance(right, Distribution):
        budget.spend(_cost(left, right))
        return operation(left, right)
    if operator in _MIRRORED:
        if isinstance(left, int | Fraction):
            operator, left, right = _MIRRORED[operator], right, left
        if isinstance(left, Distribution) and left.is_numeric and isinstance(right, int | Fraction):
            return _threshold(operator, left, right, budget)
    if operator == "-" and not isinstance(right, Distribution):
        operator, right = "+", operations.negate(right)
    a, b = as_distribution(left), as_distribution(right)
    if operator in ("+", "-"):
        return sums.add(a, b if operator == "+" else negate(b, budget), budget)
    if len(a) * len(b) > 100 and a.is_numeric and b.is_numeric:
        if operator in _MIRRORED:
            return _threshold(operator, sums.add(a, negate(b, budget), budget), 0, budget)
        if operator == "max":
            return _larger(a, b, budget)
        if operator == "min":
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
        return 10 + product_cost(left.bit_length(), right.bit_length())
    bits = 0
    for value in left, right:
        if isinstance(value, Tail):
            bits += value.reach.bit_length() + 300
        elif not isinstance(value, str):
            bits += value.numerator.bit_length() + value.denominator.bit_length()
    # Fractions are reduced as they go, and that takes time in the square of their length.
    return 40 + bits // 5 + bits * bits // 100_000


def negate(roll: Distribution, budget: Budget) -> Distribution:
    result = roll.map(operations.negate, budget)
    return result if roll.closed_mean is None else result.with_mean(-roll.closed_mean)


def _threshold(operator: str, roll: Distribution, number: Number, budget: Budget) -> Distribution:
    budget.spend(2 * OVERHEAD + 4 * product_cost(roll.bits, roll.bits) + 100 * len(roll.tails))
    operation = OPERATORS[operator]
    below, level = roll.weight_below(number), roll.known.get(number, 0)
    above = roll.total - below - level - sum(roll.tails.values())
    parts = [(operation(sign, 0), w) for sign, w in ((-1, below), (0, level), (1, above)) if w]
    parts += [(operation(tail, number), weight) for tail, weight in roll.tails.items()]
    weights: dict[Outcome, int] = {}
    for verdict, weight in parts:
        weights[verdict] = weights.get(verdict, 0) + weight
    return Distribution(weights)


def _larger(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    """Goes up through the outcomes once, instead of pair by pair."""
    each = 4 * max(a.outcome_cost, b.outcome_cost) + 2 * product_cost(a.bits, b.bits)
    budget.spend((len(a) + len(b)) * (each + 100 * (len(a.tails) + len(b.tails))))
    weights: dict[Outcome, int] = {}
    before = 0
    for number in sorted({*a.numbers, *b.numbers}):
        within = a.weight_below(number, inclusive=True) * b.weight_below(number, inclusive=True)
        if within > before:
            weights[number], before = within - before, within
    pairs = [(tail, weight, b.weighted()) for tail, weight in a.tails.items()]
    pairs += [(tail, weight, list(a.known.items())) for tail, weight in b.tails.items()]
    for tail, tail_weight, others in pairs:
        for other, weight in others:
            result = operations.larger(tail, other)
            weights[result] = weights.get(result, 0) + tail_weight * weight
    return Distribution(weights)
