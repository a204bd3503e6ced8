"""Follows explosions as far as a question needs."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from rulewright.dice import figures
from rulewright.dice.distribution import OVERHEAD, Distribution, Roll, as_distribution
from rulewright.dice.limits import product_cost
from rulewright.dice.numbers import Number, simplest_between, square_root, tidy
from rulewright.dice.tail import Amount, Tail
from rulewright.formula.memory import FIRST_DEPTH, Memory
from rulewright.formula.values import Names, Step, Undecided

TOLERANCE = Fraction(1, 10**18)
"""Far inside the promised 1e-12, to leave room for arithmetic on the figure."""
RELATIVE_TOLERANCE = Fraction(1, 10**6)
RELATIVE_DEPTH = 54
"""A tiny figure is refined to its relative tolerance too, but no deeper than this."""
REMEMBERED_FROM = 100
"""A roll with this many results is measured once, however many cells ask."""

Measure = Callable[[Distribution], Amount]
T = TypeVar("T")


def attempt(step: Step, names: Names) -> Any:
    """Run a step, which may find that nothing at all is known at this depth."""
    try:
        return step(names)
    except Undecided as undecided:
        return Distribution({undecided.result: 1})


def _deepened(
    work: Callable[[], Roll], answer: Callable[[Distribution], T | None], memory: Memory
) -> T:
    """Goes ever deeper until the roll gives an answer. The budget ends this if nothing does."""
    outer, memory.depth = memory.depth, FIRST_DEPTH
    try:
        while (found := answer(as_distribution(work()))) is None:
            memory.depth += memory.depth if memory.depth < 16 else memory.depth // 2
        return found
    finally:
        memory.depth = outer


def measured(roll: Distribution, measure: Measure, memory: Memory) -> Amount:
    if len(roll) < REMEMBERED_FROM:
        return _measured(roll, measure, memory)
    found: Amount = memory.recall((roll, measure), _measured, roll, measure, memory)
    return found


def _measured(roll: Distribution, measure: Measure, memory: Memory) -> Amount:
    cost = (1 + 6 * len(roll.tails)) * (OVERHEAD + 5 * product_cost(roll.bits, roll.bits))
    if measure is not figures.chance:
        cost += len(roll) * (roll.outcome_cost + product_cost(roll.bits, 0))
    memory.budget.spend(cost)
    return measure(roll)


def figure(work: Callable[[], Roll], measure: Measure, memory: Memory) -> Number:
    """Exact if some depth decides it. If none will, it is close, and marked as inexact."""

    def answer(roll: Distribution) -> Number | None:
        if not isinstance(found := measured(roll, measure, memory), Tail):
            return found
        low, high = found.low, found.high
        if found.settles or low is None or high is None or high - low > TOLERANCE:
            return None
        size = min(max(low, -high), 1 - high if measure is figures.chance else 1)
        sharp = size < 0 or high - low <= size * RELATIVE_TOLERANCE
        if not sharp and memory.depth < RELATIVE_DEPTH:
            return None
        memory.mark_inexact()
        # If the true figure is a simple fraction such as 1/8, this is it, and so it rounds the
        # right way. Lying strictly between, a chance is neither 0 nor 1.
        return tidy(simplest_between(low, high))

    return _deepened(work, answer, memory)


def stdev(work: Callable[[], Roll], memory: Memory) -> Number:
    root, exact = square_root(figure(work, figures.variance, memory))
    if not exact:
        memory.mark_inexact()
    return root


def distribution(work: Callable[[], Roll], memory: Memory) -> Distribution:
    """The whole roll, or so much of it that the rest does not change its mean."""

    def answer(roll: Distribution) -> Distribution | None:
        if roll.tails:
            weight = sum(weight * (1 + 2 * tail.reach) for tail, weight in roll.tails.items())
            if weight > TOLERANCE * roll.total or all(tail.passing for tail in roll.tails):
                return None
            memory.mark_inexact()
        return roll

    return _deepened(work, answer, memory)
