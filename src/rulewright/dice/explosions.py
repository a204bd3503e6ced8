"""Dice that are rolled again: exploding and rerolling."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from rulewright.diagnostics import fault
from rulewright.dice import operations, sums
from rulewright.dice.distribution import Distribution, Roll, as_distribution, mix
from rulewright.dice.faces import Faces
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number
from rulewright.dice.tail import Outcome, Tail, hull

TAIL_MARGIN = 16
"""A tail's reach allows for this many times the average number of further rolls, so that it also
bounds the squares and products of exploding dice."""

Branches = list[tuple[int, Roll]]


def split_faces(
    die: Distribution, on: Faces, score: Callable[[Outcome], Roll], budget: Budget
) -> tuple[Branches, Branches]:
    """Divide a die into the faces that end the roll and those that explode, as weighted scores."""
    if die.tails:
        raise fault("a roll that already explodes cannot explode again", hint="remove one `!`")
    budget.spend(len(die) * 10 * len(on))
    stops: Branches = []
    goes: Branches = []
    for face, weight in die.weighted():
        (goes if on.match(face) == 1 else stops).append((weight, score(face)))
    return stops, goes


def _weight(branches: Branches) -> int:
    return sum(weight for weight, _ in branches)


def explode_with_extra(
    stops: Branches, goes: Branches, extra: Roll, budget: Budget
) -> Distribution:
    """One roll, with `extra` added on the exploding faces."""
    if not goes:
        return mix(stops, budget)
    more = sums.add(mix(goes, budget), as_distribution(extra), budget)
    return mix([*stops, (_weight(goes), more)], budget)


def explode_at_most(stops: Branches, goes: Branches, times: int, budget: Budget) -> Distribution:
    return _chain(stops, goes, times + 1, 0, budget) if goes else mix(stops, budget)


def explode(stops: Branches, goes: Branches, depth: int, budget: Budget) -> Distribution:
    """Explode without limit. Results that need more than `depth` rolls become a tail."""
    if not stops:
        hint = "name fewer faces with `on=`, or give a `depth`"
        raise fault("this die explodes on every face, so it never stops", hint=hint)
    # A face that scores 0 and rolls again changes nothing, so it is dropped. Then every explosion
    # changes the total, and the tail's bound advances as the depth grows.
    goes = [(weight, score) for weight, score in goes if score != 0]
    if not goes:
        return mix(stops, budget)
    stop, go = mix(stops, budget), mix(goes, budget)
    stop.require_numbers()
    go.require_numbers()
    last, step = (hull(outcome for outcome, _ in roll.weighted()) for roll in (stop, go))
    further = Fraction(_weight(goes), _weight(stops))
    reach = last.reach + step.reach * ceil(TAIL_MARGIN * (1 + further))
    climbs, sinks = step.low is not None and step.low >= 0, step.high is not None and step.high <= 0
    settles = (climbs or sinks) and 0 not in go.known and last.settles and step.settles
    rest = Tail(last.low if climbs else None, last.high if sinks else None, reach, settles)
    mean = None
    if stop.exact_mean is not None and go.exact_mean is not None:
        mean = stop.exact_mean + further * go.exact_mean
    return sums.merge_into_tail(_chain(stops, goes, depth, rest, budget).with_mean(mean))


def _chain(
    stops: Branches, goes: Branches, rolls: int, rest: Outcome, budget: Budget
) -> Distribution:
    """Up to `rolls` rolls, with `rest` added if the last of them explodes too."""
    go, going, stopping = mix(goes, budget), _weight(goes), _weight(stops)
    if not stops:
        return sums.repeat(go, rolls, budget)
    stop, total = mix(stops, budget), going + stopping
    bits = rolls * (total - 1).bit_length()
    check_size(rolls * len(stop), bits)
    budget.spend(rolls * product_cost(bits, 0))
    if len(go) == 1 and go.bounded and go.is_whole and stop.bounded and stop.is_whole:
        return _even_chain(stop, go.numbers[0], (stopping, going), rolls, rest, budget)
    branches: Branches = []
    so_far, weight = Distribution({0: 1}), total**rolls
    for _ in range(rolls):
        weight //= total
        branches.append((weight * stopping, sums.add(so_far, stop, budget)))
        so_far, weight = sums.add(so_far, go, budget), weight * going
    ending = so_far.map(lambda outcome: operations.add(outcome, rest), budget)
    return mix([*branches, (weight, ending)], budget)


def _even_chain(
    stop: Distribution,
    step: Number,
    odds: tuple[int, int],
    rolls: int,
    rest: Outcome,
    budget: Budget,
) -> Distribution:
    """`_chain`, where every explosion adds the same `step`. `odds` are of stopping and going."""
    (stopping, going), weights = odds, dict[Outcome, int]()
    weight = sum(odds) ** rolls
    budget.spend(rolls * len(stop) * (3 + product_cost(weight.bit_length(), stop.bits)))
    for done in range(rolls):
        weight //= sum(odds)
        share, gained = weight * stopping, done * step
        for face, part in stop.numbered():
            weights[gained + face] = weights.get(gained + face, 0) + share * part
        weight *= going
    last = operations.add(rolls * step, rest)
    weights[last] = weights.get(last, 0) + weight * stop.total
    return Distribution(weights)


def reroll_until_passed(die: Distribution, on: Faces, budget: Budget) -> Distribution:
    """Roll again for as long as one of these faces shows."""
    stops, _ = split_faces(die, on, lambda face: face, budget)
    if not stops:
        raise fault("this die is rolled again on every face, so it never stops")
    return mix(stops, budget)


def reroll(die: Distribution, on: Faces, times: int, budget: Budget) -> Distribution:
    """Roll again on these faces, up to `times` times; the last roll stands."""
    result = die
    for _ in range(times):
        budget.spend(len(die) * 10 * len(on))
        branches: Branches = []
        again = 0
        for face, weight in die.weighted():
            verdict = on.match(face)
            if isinstance(verdict, Tail):
                anything = (outcome for outcome, _ in result.weighted())
                branches.append((weight, hull((face, *anything), settles=verdict.settles)))
            elif verdict:
                again += weight
            else:
                branches.append((weight, face))
        result = mix([*branches, (again, result)] if again else branches, budget)
    return result
