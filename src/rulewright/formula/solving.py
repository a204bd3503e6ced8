"""Turns a mechanic's Markov chain into its result.

What rounding loses becomes a tail, as does a total that is not followed to its end. So the
statistics bound their own errors, just as they do for explosions.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import Any

from rulewright.dice import operations, sums
from rulewright.dice.chains import Chain, Endings, Totals
from rulewright.dice.distribution import Distribution
from rulewright.dice.explosions import TAIL_MARGIN
from rulewright.dice.flow import NEGLIGIBLE, PRECISION
from rulewright.dice.limits import product_cost, too_costly
from rulewright.dice.numbers import Number, simplest_between
from rulewright.dice.tail import Outcome, Tail, bounds, hull, narrowed
from rulewright.formula.branches import Attempt, adopt, share_between
from rulewright.formula.deepening import depths
from rulewright.formula.exploring import Dropped, Unexplored
from rulewright.formula.memo import Memo
from rulewright.formula.values import Mode, Undecided, total, unknown_beside

MEAN_ERROR = Fraction(1, 10**24)
MAX_LOSS = Fraction(1, 10**27)
_DOUBTFUL = Dropped(surely=False, settles=False)


@dataclass
class _Solution:
    """The weights of a chain's results, out of `scale`. They fall short of it by the rounding."""

    weights: dict[Any, int]
    scale: int
    anything: Any
    """An outcome that covers whatever the chain can give."""
    unfinished: dict[Tail, int] = field(default_factory=dict)
    mean: Number | None = None


def solve(chain: Chain, ending: Mode, memo: Memo, *, rounded: bool) -> Any:
    """The chain's result, in the mode `ending`.

    With `rounded`, its weights are kept short and it has no tail: what is lost counts as dropped.
    """
    memo.budget.spend(100 + 5 * len(chain.exits))
    solution = (
        _with_totals(chain, memo, rounded) if chain.gains else _without_totals(chain, ending, memo)
    )
    if rounded:
        memo.budget.spend(len(solution.weights) * product_cost(solution.scale.bit_length(), 400))
        solution = _rounded(solution)
    weights = dict(solution.weights)
    dropped = {way: weights.pop(way) for way in list(weights) if type(way) is Dropped}
    lost = solution.scale - sum(solution.weights.values()) - sum(solution.unfinished.values())
    if lost > MAX_LOSS * solution.scale:
        raise too_costly("its chances are too extreme to round, and too long to keep exact")
    open_ = [*solution.unfinished.items(), (solution.anything, lost)]
    if Unexplored in weights:
        open_.append((solution.anything, weights.pop(Unexplored)))
    for way, weight in open_:
        if weight and (rounded or Dropped in map(type, chain.ends)):
            # These rolls may yet be dropped, so they cannot be counted as kept.
            dropped[_DOUBTFUL] = dropped.get(_DOUBTFUL, 0) + weight
        elif weight:
            weights[way] = weights.get(way, 0) + weight
    value = _value(weights, solution.mean, ending) if weights else None
    return adopt(memo, Attempt(value, _kept(dropped, solution.scale))) if dropped else value


def _kept(dropped: dict[Dropped, int], scale: int) -> Any:
    low = Fraction(scale - sum(dropped.values()), scale)
    high = Fraction(scale - dropped.get(Dropped(), 0), scale)
    return share_between(low, high, all(way.settles for way in dropped))


def _value(weights: dict[Any, int], mean: Number | None, ending: Mode) -> Any:
    if ending >= Mode.POOL:
        return [(weight, pool) for pool, weight in weights.items()]
    if len(weights) == 1 and Tail not in map(type, weights):
        return next(iter(weights))
    outcomes: dict[Outcome, int] = {}
    for way, weight in weights.items():
        outcomes[total(way)] = outcomes.get(total(way), 0) + weight
    roll = Distribution(outcomes, mean)
    return sums.merge_into_tail(roll) if roll.is_numeric else roll


def _rounded(solution: _Solution) -> _Solution:
    def short(weights: dict[Any, int]) -> dict[Any, int]:
        scaled = {way: (weight << PRECISION) // solution.scale for way, weight in weights.items()}
        return {way: weight for way, weight in scaled.items() if weight}

    weights, unfinished = short(solution.weights), short(solution.unfinished)
    return _Solution(weights, 1 << PRECISION, solution.anything, unfinished)


def _is_result(end: Hashable) -> bool:
    return type(end) is not Dropped and end is not Unexplored


def _any_result(chain: Chain) -> Outcome:
    """An outcome that covers all of the chain's endings."""
    results = [total(end) for end in chain.ends if _is_result(end)]
    if not results or Unexplored in chain.ends:
        return unknown_beside(results, settles=False)
    return results[0] if len(results) == 1 else narrowed(hull(results, settles=False))


def _without_totals(chain: Chain, ending: Mode, memo: Memo) -> _Solution:
    if len(chain.exits) == 1:
        return _Solution({chain.exits[0]: 1}, 1, None)
    endings = chain.endings(memo.budget)
    if endings.exact and Unexplored not in chain.ends:
        return _Solution(endings.weights, endings.scale, None)
    anything = Undecided(settles=False).result if ending >= Mode.POOL else _any_result(chain)
    return _Solution(endings.weights, endings.scale, anything)


def _with_totals(chain: Chain, memo: Memo, to_the_end: bool) -> _Solution:
    is_unbounded = memo.cached((chain, "unbounded"), chain.is_unbounded)
    totals = (
        _followed(chain, memo, to_the_end)
        if is_unbounded
        else _followed_to(Totals(chain), None, memo)
    )
    solution = _Solution({}, totals.scale, None)
    travelled: Number = 0
    for level, end, weight in totals.results(memo.budget):
        memo.budget.spend(20)
        way = operations.add(total(end), level.gained) if level[0] and _is_result(end) else end
        solution.weights[way] = solution.weights.get(way, 0) + weight
        travelled += level.travelled * weight
    solution.anything = _any_total(chain, 0, 0, settles=False)
    if is_unbounded:
        _add_the_rest(solution, totals, Fraction(travelled, totals.scale), memo)
    return solution


def _followed(chain: Chain, memo: Memo, to_the_end: bool) -> Totals:
    """The totals at the present depth, or with `to_the_end`, once the rest is negligible.

    Each depth goes on from the one before it. The first follows nothing, as a mean needs no more.
    """
    totals = Totals(chain)
    for depth in islice(depths(), 1, None):
        if to_the_end and totals.unfinished(memo.budget) <= totals.scale >> (NEGLIGIBLE + 10):
            break
        if not to_the_end and depth > memo.depth.rolls:
            break
        totals = _followed_to(totals, depth * chain.largest_gain, memo)
    return totals


def _followed_to(totals: Totals, horizon: Number | None, memo: Memo) -> Totals:
    found: Totals = memo.cached((totals.chain, horizon), totals.followed_to, horizon, memo.budget)
    return found


def _any_total(chain: Chain, least: Number, most: Number, settles: bool) -> Tail:
    """A tail for the results that may follow once from `least` to `most` has been gained."""
    ends, amounts = bounds(_any_result(chain)), [gain.amount for gain in chain.gains.values()]
    low = ends.low + least if ends.low is not None and min(amounts) > 0 else None
    high = ends.high + most if ends.high is not None and max(amounts) < 0 else None
    reach = ends.reach + ceil(chain.largest_gain) * len(chain.states) * TAIL_MARGIN
    return Tail(low, high, reach, settles and (low, high) != (None, None), ends.labelled)


def _add_the_rest(solution: _Solution, totals: Totals, travelled: Number, memo: Memo) -> None:
    """Give a total that has no limit its tail, and its mean."""
    chain = totals.chain
    endings: Endings = memo.cached((chain, "endings"), chain.endings, memo.budget)
    if weight := totals.unfinished(memo.budget):
        gained = [level.gained for level in totals.waiting]
        tail = _any_total(chain, min(gained), max(gained), settles=True)
        further = max(Fraction(0), endings.travelled - travelled) * totals.scale / weight
        reach = bounds(_any_result(chain)).reach + TAIL_MARGIN * ceil(1 + further)
        solution.unfinished[replace(tail, reach=reach)] = weight
    if not all(isinstance(end, int | Fraction) for end in chain.ends):
        return
    if endings.scale - sum(endings.weights.values()) > MAX_LOSS * endings.scale:
        return
    moment = sum(total(end) * weight for end, weight in endings.weights.items())
    solution.mean = mean = endings.gained + Fraction(moment, endings.scale)
    if not endings.exact:
        memo.mark_means_inexact()
        solution.mean = simplest_between(mean - MEAN_ERROR, mean + MEAN_ERROR)
