"""Iterative deepening: follows explosions and chains ever further, until a statistic is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import log
from typing import Any, TypeVar

from rulewright.dice import statistics
from rulewright.dice.distribution import OVERHEAD, Distribution, Roll, as_distribution
from rulewright.dice.limits import product_cost
from rulewright.dice.numbers import Number, int_if_whole, simplest_between, square_root
from rulewright.dice.tail import Amount, Tail
from rulewright.formula.conditions import conditioned
from rulewright.formula.memo import FIRST_DEPTH, Depth, Memo
from rulewright.formula.values import Names, Step, Undecided

TOLERANCE = Fraction(1, 10**18)
"""Well inside the promised 1e-12, to leave room for arithmetic on the result."""
RELATIVE_TOLERANCE = Fraction(1, 10**6)
RELATIVE_DEPTH = 54
"""A tiny result is also refined to `RELATIVE_TOLERANCE`, but no deeper than this."""
SKIP_BELOW = 1e-4
"""Once tails are this unlikely, they shrink steadily enough to be forecast."""
REMEMBERED_FROM = 100
"""A roll with this many results is measured once, however many cells ask."""

Measure = Callable[[Distribution], Amount]
T = TypeVar("T")


def run_step(step: Step, names: Names, memo: Memo) -> Any:
    """Run a step. If nothing is known of its result at this depth, give an unbounded tail."""
    try:
        return conditioned(step, names, memo)
    except Undecided as undecided:
        return Distribution({undecided.result: 1})


def depths() -> Iterator[int]:
    """The depths that are tried in turn, without end."""
    depth = FIRST_DEPTH
    while True:
        yield depth
        depth += depth if depth < 16 else depth // 2


def _deepened(
    work: Callable[[], Roll], answer: Callable[[Distribution, int], T | None], memo: Memo
) -> T:
    """Raise the depth until `answer` is not `None`. If it always is, the budget raises an error."""
    doubts: list[tuple[int, float]] = []
    for depth in depths():
        if _is_too_shallow(depth, doubts):
            continue
        roll = as_distribution(memo.at_depth(Depth(depth), work))
        if (found := answer(roll, depth)) is not None:
            return found
        memo.budget.spend(depth)
        if lasting := sum(weight for tail, weight in roll.tails.items() if not tail.vanishes):
            doubts.append((depth, log(lasting) - log(roll.total)))
    raise AssertionError("the depths have no end")


def _is_too_shallow(depth: int, doubts: Sequence[tuple[int, float]]) -> bool:
    """Whether a depth is not worth trying, because its tails would still be too likely.

    `doubts` are the depths so far, each with the logarithm of the chance of its tails. The
    forecast reaches only to twice the last depth, in case that chance starts to fall faster.
    """
    if len(doubts) < 2:
        return False
    (first, before), (last, after) = doubts[-2:]
    expected = after + (after - before) * (depth - last) / (last - first)
    return depth <= 2 * last and after < log(SKIP_BELOW) and expected > log(10 * TOLERANCE)


def measured(roll: Distribution, measure: Measure, memo: Memo) -> Amount:
    if roll.closed_mean is not None and measure is not statistics.chance:
        memo.note_use_of_mean()
    if len(roll) < REMEMBERED_FROM:
        return _measured(roll, measure, memo)
    found: Amount = memo.cached((roll, measure), _measured, roll, measure, memo)
    return found


def _measured(roll: Distribution, measure: Measure, memo: Memo) -> Amount:
    cost = (1 + 6 * len(roll.tails)) * (OVERHEAD + 5 * product_cost(roll.bits, roll.bits))
    if measure is not statistics.chance:
        cost += len(roll) * (roll.outcome_cost + product_cost(roll.bits, 0))
    memo.budget.spend(cost)
    return measure(roll)


def statistic(work: Callable[[], Roll], measure: Measure, memo: Memo) -> Number:
    """Measure a roll. If no depth gives an exact answer, give a close one marked as inexact."""

    def answer(roll: Distribution, depth: int) -> Number | None:
        if not isinstance(found := measured(roll, measure, memo), Tail):
            return found
        low, high = found.low, found.high
        if found.settles or low is None or high is None or high - low > TOLERANCE:
            return None
        size = min(max(low, -high), 1 - high if measure is statistics.chance else 1)
        sharp = size < 0 or high - low <= size * RELATIVE_TOLERANCE
        if not sharp and depth < RELATIVE_DEPTH:
            return None
        memo.mark_inexact()
        # If the true value is a simple fraction such as 1/8, this finds it, so it rounds the right
        # way. It lies strictly between the bounds, so an inexact chance is never 0 or 1.
        return int_if_whole(simplest_between(low, high))

    return _deepened(work, answer, memo)


def stdev(work: Callable[[], Roll], memo: Memo) -> Number:
    root, exact = square_root(statistic(work, statistics.variance, memo))
    if not exact:
        memo.mark_inexact()
    return root


def distribution(work: Callable[[], Roll], memo: Memo) -> Distribution:
    """The whole roll, or so much of it that the rest does not change its mean."""

    def answer(roll: Distribution, depth: int) -> Distribution | None:
        if roll.tails:
            weight = sum(weight * (1 + 2 * tail.reach) for tail, weight in roll.tails.items())
            if weight > TOLERANCE * roll.total or all(tail.vanishes for tail in roll.tails):
                return None
            memo.mark_inexact()
        return roll

    return _deepened(work, answer, memo)
