"""Follows explosions as far as a question needs."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from fractions import Fraction
from typing import Any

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

Measure = Callable[[Distribution], Amount]


def attempt(step: Step, names: Names) -> Any:
    """Run a step, which may find that nothing at all is known at this depth."""
    try:
        return step(names)
    except Undecided as undecided:
        return Distribution({undecided.result: 1})


def _deeper(work: Callable[[], Roll], memory: Memory) -> Generator[Distribution, None, None]:
    """The roll at ever greater depths. The budget ends this if nothing else does."""
    outer, memory.depth = memory.depth, FIRST_DEPTH
    try:
        while True:
            yield as_distribution(work())
            memory.depth += memory.depth if memory.depth < 16 else memory.depth // 2
    finally:
        memory.depth = outer


def measured(roll: Distribution, measure: Measure, memory: Memory) -> Amount:
    each = roll.outcome_cost + product_cost(roll.bits, 0)
    reductions = (1 + 6 * len(roll.tails)) * (OVERHEAD + 5 * product_cost(roll.bits, roll.bits))
    memory.budget.spend(reductions + len(roll) * each)
    return measure(roll)


def figure(work: Callable[[], Roll], measure: Measure, memory: Memory) -> Number:
    """Exact if some depth decides it. If none will, it is close, and marked as inexact."""
    with closing(_deeper(work, memory)) as rolls:
        while isinstance(found := measured(next(rolls), measure, memory), Tail):
            low, high = found.low, found.high
            if found.settles or low is None or high is None or high - low > TOLERANCE:
                continue
            size = min(max(low, -high), 1 - high if measure is figures.chance else 1)
            sharp = size < 0 or high - low <= size * RELATIVE_TOLERANCE
            if sharp or memory.depth >= RELATIVE_DEPTH:
                memory.mark_inexact()
                # If the true figure is a simple fraction such as 1/8, this is it, and so it
                # rounds the right way. Lying strictly between, a chance is neither 0 nor 1.
                return tidy(simplest_between(low, high))
        return found


def stdev(work: Callable[[], Roll], memory: Memory) -> Number:
    root, exact = square_root(figure(work, figures.variance, memory))
    if not exact:
        memory.mark_inexact()
    return root


def distribution(work: Callable[[], Roll], memory: Memory) -> Distribution:
    """The whole roll, or so much of it that the rest does not change its mean."""
    with closing(_deeper(work, memory)) as rolls:
        while (roll := next(rolls)).tails:
            weight = sum(weight * (1 + 2 * tail.reach) for tail, weight in roll.tails.items())
            if weight <= TOLERANCE * roll.total and not all(tail.passing for tail in roll.tails):
                memory.mark_inexact()
                break
        return roll
