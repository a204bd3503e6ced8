"""Chances, means and percentiles. If a roll's tails leave one uncertain, it is a `Tail`."""

from __future__ import annotations

from fractions import Fraction
from math import ceil

from rulewright.diagnostics import BookError, fault
from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, int_if_whole
from rulewright.dice.tail import Amount, Tail, hull, narrowed

_TRUTHS = frozenset((0, 1))


def chance(roll: Distribution) -> Amount:
    """The chance that a roll of true or false is true."""
    if not roll.known.keys() <= _TRUTHS or any(t.low and t.low > 1 for t in roll.tails):
        raise _not_true_or_false(roll)
    sure, open_, settles = roll.total - roll.known.get(0, 0), 0, True
    for tail, weight in roll.tails.items():
        verdict = operations.truth(tail)
        if isinstance(verdict, Tail):
            open_, settles = open_ + weight, settles and verdict.settles
    if not open_:
        return int_if_whole(Fraction(sure, roll.total))
    return Tail(Fraction(sure - open_, roll.total), Fraction(sure, roll.total), 1, settles)


def _not_true_or_false(roll: Distribution) -> BookError:
    """Without this error, a forgotten comparison would print as a plausible number."""
    hint = "compare it with something, as in `chance(2d6 >= 7)`; for any at all, `… >= 1`"
    if roll.labels:
        hint = f'say which result is meant, as in `chance(… == "{roll.labels[0]}")`'
    return fault("`chance` needs something that is true or false", hint=hint)


def mean(roll: Distribution) -> Amount:
    if (exact := roll.exact_mean) is not None:
        return int_if_whole(exact)
    return _moment(roll, roll.known_moment, 1)


def _moment(roll: Distribution, known: Number, power: int) -> Amount:
    low = high = known
    for tail, weight in roll.tails.items():
        share = Fraction(weight, roll.total)
        if power == 1:
            low += share * (-tail.reach if tail.low is None else tail.low)
            high += share * (tail.reach if tail.high is None else tail.high)
        else:
            high += share * tail.reach**power
    settles = all(tail.vanishes for tail in roll.tails)
    return narrowed(Tail(int_if_whole(low), int_if_whole(high), ceil(max(-low, high)), settles))


def variance(roll: Distribution) -> Amount:
    average = mean(roll)
    spread = operations.subtract(
        _moment(roll, roll.moment(2), 2), operations.multiply(average, average)
    )
    return operations.larger(0, spread)


def percentile(roll: Distribution, share: Number) -> Amount:
    """The lowest result that at least this share of rolls do not exceed."""
    roll.require_numbers()
    needed = max(1, ceil(share * roll.total))
    known = [(number, roll.known[number]) for number in roll.numbers]
    lows = [(tail.low, w) for tail, w in roll.tails.items() if tail.low is not None]
    highs = [(tail.high, w) for tail, w in roll.tails.items() if tail.high is not None]
    bottomless = sum(w for tail, w in roll.tails.items() if tail.low is None)
    low = _reached(known + lows, needed - bottomless) if needed > bottomless else None
    high = _reached(known + highs, needed)
    if low is not None and low == high:
        return low
    whole = hull([*roll.tails, *roll.numbers[:1], *roll.numbers[-1:]])
    return Tail(low, high, whole.reach, whole.settles)


def _reached(weighted: list[tuple[Number, int]], needed: int) -> Number | None:
    for number, weight in sorted(weighted):
        if (needed := needed - weight) <= 0:
            return number
    return None
