"""Does some work for each way that a roll can fall, and merges the results by weight.

`given` discards rolls. A step's result describes only the rolls that are kept, and `Memo.kept`
says what share those are, so that a branch which loses rolls can be given less weight. The share
is a `Tail` if explosions leave it open.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, NamedTuple

from rulewright.dice.distribution import Distribution, mix
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number, int_if_whole
from rulewright.dice.tail import Amount, Tail
from rulewright.formula.memo import Memo
from rulewright.formula.values import Mode, Pools, Undecided, total

BRANCH_COST = 25


class Discarded(Exception):
    """Raised when no roll is known to be kept, so that there is no result."""

    def __init__(self, kept: Amount) -> None:
        self.kept = kept


class Attempt(NamedTuple):
    """A result, and the share of rolls that it kept: `None` for all of them."""

    value: Any
    kept: Amount | None


def attempt(memo: Memo, work: Callable[[Any], Any], argument: Any) -> Attempt:
    """Do work whose discarded rolls are not yet to count."""
    outer, memo.kept = memo.kept, None
    try:
        return Attempt(work(argument), memo.kept)
    except Discarded as discarded:
        return Attempt(None, discarded.kept)
    finally:
        memo.kept = outer


def adopt(memo: Memo, found: Attempt) -> Any:
    """The result of an attempt, whose discarded rolls now count."""
    if found.kept is not None:
        if not limits_of(found.kept)[0]:
            raise Discarded(found.kept)
        memo.keep(found.kept)
    return found.value


def limits_of(kept: Amount | None) -> tuple[Number, Number]:
    """The least and the most that a share may be."""
    if isinstance(kept, Tail):
        return kept.low or 0, kept.high or 0
    return (1, 1) if kept is None else (kept, kept)


def share_between(low: Number, high: Number, settles: bool) -> Amount | None:
    if low != high:
        return Tail(low, high, 1, settles)
    return None if low == 1 else int_if_whole(low)


def unknown(undecided: Undecided, mode: Mode) -> Any:
    return [(1, undecided.result)] if mode >= Mode.POOL else undecided.result


def merge(branches: Sequence[tuple[int, Any]], mode: Mode, budget: Budget) -> Any:
    """The result of choosing one of the branches at random, by weight."""
    if mode < Mode.POOL:
        return mix([(w, v if type(v) is int else total(v)) for w, v in branches], budget)
    sizes = [
        pools[0][0] if len(pools) == 1 else sum([w for w, _ in pools]) for _, pools in branches
    ]
    scale, heaviest = lcm(*sizes), max([weight for weight, _ in branches])
    each = 8 + product_cost(scale.bit_length(), heaviest.bit_length())
    budget.spend(BRANCH_COST + each * sum([len(pools) for _, pools in branches]))
    merged: dict[Any, int] = {}
    for (weight, pools), size in zip(branches, sizes, strict=True):
        share = weight * (scale // size)
        for part, pool in pools:
            merged[pool] = merged.get(pool, 0) + share * part
    return list(zip(merged.values(), merged, strict=True))


def merge_attempts(branches: Sequence[tuple[int, Attempt]], mode: Mode, budget: Budget) -> Attempt:
    """Like `merge`, but a branch counts only as far as it kept its rolls."""
    if all(found.kept is None for _, found in branches):
        return Attempt(merge([(w, found.value) for w, found in branches], mode, budget), None)
    limits = [limits_of(found.kept) for _, found in branches]
    scale = lcm(*{end.denominator for ends in limits for end in ends})
    budget.spend(len(branches) * (BRANCH_COST + 4 * product_cost(*[scale.bit_length()] * 2)))
    lows, highs = (
        [
            weight * end.numerator * (scale // end.denominator)
            for (weight, _), end in zip(branches, ends, strict=True)
        ]
        for ends in zip(*limits, strict=True)
    )
    whole = scale * sum(weight for weight, _ in branches)
    settles = all(found.kept.settles for _, found in branches if isinstance(found.kept, Tail))
    kept = share_between(Fraction(sum(lows), whole), Fraction(sum(highs), whole), settles)
    left = [(low, found.value) for low, (_, found) in zip(lows, branches, strict=True) if low]
    return Attempt(merge(left, mode, budget) if left else None, kept)


def for_each_case(
    cases: Sequence[tuple[int, Any]], work: Callable[[Any], Any], mode: Mode, memo: Memo
) -> Any:
    """Do the work for each weighted case, and merge the results."""
    memo.budget.spend(BRANCH_COST * len(cases))
    outer, memo.kept = memo.kept, None
    branches: list[tuple[int, Any]] = []
    shares: dict[int, Amount] = {}
    for weight, case in cases:
        try:
            value = work(case)
        except Undecided as undecided:
            value = unknown(undecided, mode)
        except Discarded as discarded:
            value, memo.kept = None, discarded.kept
        if memo.kept is not None:
            shares[len(branches)], memo.kept = memo.kept, None
        branches.append((weight, value))
    memo.kept = outer
    if not shares:
        return merge(branches, mode, memo.budget)
    attempts = [(w, Attempt(value, shares.get(at))) for at, (w, value) in enumerate(branches)]
    return adopt(memo, merge_attempts(attempts, mode, memo.budget))


def for_each(roll: Any, work: Callable[[Any], Any], mode: Mode, memo: Memo) -> Any:
    """Do the work for each outcome of a roll, or just once for a value that is not one."""
    if type(roll) is Distribution:
        return for_each_case(roll.by_weight, work, mode, memo)
    return work(roll)


def for_each_pool(pools: Pools, work: Callable[[Any], Any], mode: Mode, memo: Memo) -> Any:
    if len(pools) == 1:
        return _if_known(work, pools[0][1])
    return for_each_case(pools, partial(_if_known, work), mode, memo)


def _if_known(work: Callable[[Any], Any], pool: Any) -> Any:
    if type(pool) is Tail:
        raise Undecided(pool.vanishes)
    return work(pool)
