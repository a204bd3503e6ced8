"""A probability distribution: a roll's outcomes, each with a whole-number weight."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm
from operator import mul
from typing import cast

from rulewright.dice.faces import Faces
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number, Scalar, simplest_between
from rulewright.dice.operations import Operation, amount
from rulewright.dice.tail import Outcome, Tail, hull, undecided

OVERHEAD = 40
"""The steps that making any distribution costs."""
_WHOLE = frozenset((int, Tail))


class Distribution:
    """The outcomes of a roll with their weights. Immutable, and in lowest terms.

    `known` holds the numbers and labels. `tails` holds the part of an exploding roll that was not
    computed. `closed_mean` is the exact mean, tails included, if a closed form gives it.
    """

    def __init__(self, weights: dict[Outcome, int], closed_mean: Number | None = None) -> None:
        """Keeps and may change `weights`. Each weight must be above zero."""
        kinds = set(map(type, weights))
        tails = _take_tails(weights) if Tail in kinds else {}
        if (common := gcd(*tails.values(), *weights.values())) > 1:
            weights = {outcome: weight // common for outcome, weight in weights.items()}
            tails = {tail: weight // common for tail, weight in tails.items()}
        self.known = cast("dict[Scalar, int]", weights)
        self.tails = tails
        self.total = sum(weights.values(), sum(tails.values()))
        self.bits = self.total.bit_length()
        self.closed_mean = closed_mean if tails else None
        self.is_whole = kinds <= _WHOLE
        self.labels = [each for each in weights if isinstance(each, str)] if str in kinds else []
        check_size(len(weights), self.bits)

    @classmethod
    def of(cls, faces: Iterable[Outcome]) -> Distribution:
        """A die with these faces, all equally likely."""
        weights: dict[Outcome, int] = {}
        for face in faces:
            weights[face] = weights.get(face, 0) + 1
        return cls(weights)

    def __len__(self) -> int:
        return len(self.known) + len(self.tails)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._identity == other._identity

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Distribution({dict(self.weighted())})"

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.known, self.tails, self.closed_mean

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.weighted()))

    def weighted(self) -> list[tuple[Outcome, int]]:
        """Every outcome and tail with its weight."""
        return [*self.known.items(), *self.tails.items()]

    @cached_property
    def by_weight(self) -> list[tuple[int, Outcome]]:
        """The same with each weight first, as `mix` takes them."""
        return [(weight, outcome) for outcome, weight in self.weighted()]

    def numbered(self) -> Iterable[tuple[Number, int]]:
        """The known outcomes of a roll that has no labels, with their weights."""
        return cast("dict[Number, int]", self.known).items()

    @cached_property
    def numbers(self) -> list[Number]:
        if self.is_whole:
            return sorted(cast("dict[int, int]", self.known))
        numbers = [outcome for outcome in self.known if not isinstance(outcome, str)]
        # Comparing fractions is slow, so whole numbers decide all but the closest pairs.
        return sorted(numbers, key=lambda n: ((n.numerator << 64) // n.denominator, n))

    @property
    def is_numeric(self) -> bool:
        return not self.labels

    @property
    def outcomes(self) -> list[Scalar]:
        """Numbers in rising order, then labels in the order of `known`."""
        return [*self.numbers, *self.labels]

    @property
    def bounded(self) -> bool:
        return not self.tails

    @property
    def endless_above(self) -> bool:
        return any(tail.high is None and not tail.labelled for tail in self.tails)

    @property
    def endless_below(self) -> bool:
        return any(tail.low is None and not tail.labelled for tail in self.tails)

    def items(self) -> list[tuple[Scalar, Fraction]]:
        return [(outcome, self.chance(outcome)) for outcome in self.outcomes]

    def chance(self, outcome: Scalar) -> Fraction:
        return Fraction(self.known.get(outcome, 0), self.total)

    @cached_property
    def _running(self) -> list[int]:
        return [0, *accumulate(map(self.known.__getitem__, self.numbers))]

    def weight_below(self, number: Number, *, inclusive: bool = False) -> int:
        """The total weight of the known numbers below `number`. Tails are left out."""
        return self._running[(bisect_right if inclusive else bisect_left)(self.numbers, number)]

    def at_least(self, number: Number) -> Fraction:
        return self.within(number, None)[0]

    def at_most(self, number: Number) -> Fraction:
        return self.within(None, number)[0]

    def within(self, low: Number | None, high: Number | None) -> tuple[Fraction, bool]:
        """The chance of a number in this range, and whether it is exact."""
        weight = self._running[-1] if high is None else self.weight_below(high, inclusive=True)
        weight -= 0 if low is None else self.weight_below(low)
        inside = Faces(ranges=((low, high),)).match
        verdicts = [
            (undecided(False) if t.labelled else inside(t), w) for t, w in self.tails.items()
        ]
        weight += sum(part for verdict, part in verdicts if verdict == 1)
        sure = Fraction(weight, self.total)
        if open_ := sum(part for verdict, part in verdicts if isinstance(verdict, Tail)):
            return simplest_between(sure, sure + Fraction(open_, self.total)), False
        return sure, True

    def require_numbers(self) -> None:
        for label in self.labels:
            amount(label)

    def moment(self, power: int) -> Fraction:
        """What the known outcomes contribute to the mean of this power of the roll."""
        if self.is_whole:
            faces = cast("dict[int, int]", self.known)
            powers = faces if power == 1 else [face**power for face in faces]
            return Fraction(sum(map(mul, powers, faces.values())), self.total)
        self.require_numbers()
        scale = 1
        for denominator in {number.denominator for number in self.numbers}:
            scale = lcm(scale, denominator)
            check_size(len(self), scale.bit_length() * (1 + scale.bit_length() // 2000))
        whole = ((n.numerator * (scale // n.denominator), self.known[n]) for n in self.numbers)
        return Fraction(sum(n**power * weight for n, weight in whole), self.total * scale**power)

    @cached_property
    def known_moment(self) -> Fraction:
        return self.moment(1)

    @property
    def exact_mean(self) -> Number | None:
        return self.closed_mean if self.tails or self.labels else self.known_moment

    def with_mean(self, mean: Number | None) -> Distribution:
        return Distribution(dict(self.weighted()), mean) if self.tails else self

    @cached_property
    def outcome_cost(self) -> int:
        """The steps for one operation on one outcome: fractions and long numbers are slow."""
        bits = 0
        for end in self.numbers[:1] + self.numbers[-1:]:
            bits = max(bits, end.numerator.bit_length() + end.denominator.bit_length())
        return (3 if self.is_whole else 70) * product_cost(bits, bits)

    def map(
        self, rule: Callable[[Outcome], Outcome], budget: Budget, cost: int = 0
    ) -> Distribution:
        """Apply `rule` to each outcome. `cost` is any extra steps that one call of it takes."""
        each = self.outcome_cost + cost + product_cost(self.bits, 0)
        budget.spend(OVERHEAD + len(self) * each + 100 * len(self.tails))
        weights: dict[Outcome, int] = {}
        for outcome, weight in self.weighted():
            result = rule(outcome)
            weights[result] = weights.get(result, 0) + weight
        return Distribution(weights)

    def combine(
        self, other: Distribution, operation: Operation, budget: Budget, cost: int = 0
    ) -> Distribution:
        """Apply `operation` to every pair of outcomes of two independent rolls."""
        each = max(self.outcome_cost, other.outcome_cost) + cost
        each += product_cost(self.bits, other.bits)
        vague = len(self.tails) * len(other) + len(other.tails) * len(self)
        budget.spend(OVERHEAD + len(self) * len(other) * each + (100 + 2 * each) * vague)
        weights: dict[Outcome, int] = {}
        pairs = other.weighted()
        for left, left_weight in self.weighted():
            for right, right_weight in pairs:
                result = operation(left, right)
                weights[result] = weights.get(result, 0) + left_weight * right_weight
            check_size(len(weights), self.bits + other.bits)
        return Distribution(weights)


def _take_tails(weights: dict[Outcome, int]) -> dict[Tail, int]:
    """Remove the tails from `weights`, and merge those that are open at the same ends."""
    shapes: dict[tuple[bool, ...], list[Tail]] = {}
    for tail in [each for each in weights if type(each) is Tail]:
        shapes.setdefault((tail.low is None, tail.high is None, tail.settles), []).append(tail)
    return {
        hull(alike) if alike[1:] else alike[0]: sum(map(weights.pop, alike))
        for alike in shapes.values()
    }


Roll = Outcome | Distribution


def as_distribution(roll: Roll) -> Distribution:
    return roll if isinstance(roll, Distribution) else Distribution({roll: 1})


def mix(branches: Sequence[tuple[int, Roll]], budget: Budget) -> Distribution:
    """The result of choosing one of the rolls at random, by weight, and rolling it."""
    rolls = [(weight, roll) for weight, roll in branches if type(roll) is Distribution]
    scale = 1
    for total in {roll.total for _, roll in rolls}:
        budget.spend(3 * product_cost(scale.bit_length(), total.bit_length()))
        scale = lcm(scale, total)
    bits = scale.bit_length() + max([weight for weight, _ in branches]).bit_length()
    entries = len(branches) + sum(len(roll) for _, roll in rolls)
    budget.spend(OVERHEAD + entries * (2 + product_cost(bits, scale.bit_length())))
    weights: dict[Outcome, int] = {}
    for weight, roll in branches:
        if isinstance(roll, Distribution):
            share = weight * (scale // roll.total)
            for outcome, part in roll.weighted():
                weights[outcome] = weights.get(outcome, 0) + share * part
            check_size(len(weights), bits)
        else:
            weights[roll] = weights.get(roll, 0) + weight * scale
    endless = any(roll.closed_mean is not None for _, roll in rolls)
    return Distribution(weights, _mixed_mean(branches, budget) if endless else None)


def _mixed_mean(branches: Sequence[tuple[int, Roll]], budget: Budget) -> Number | None:
    budget.spend(3 * OVERHEAD * len(branches))
    moment: Number = 0
    for weight, roll in branches:
        if (mean := as_distribution(roll).exact_mean) is None:
            return None
        moment += weight * mean
    return Fraction(moment, sum(weight for weight, _ in branches))
