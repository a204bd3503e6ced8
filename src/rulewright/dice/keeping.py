"""The total of the dice that a pool keeps."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from rulewright.dice import sums
from rulewright.dice.distribution import Distribution
from rulewright.dice.face_sweep import FaceSweep, Group
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number
from rulewright.dice.questions import Total
from rulewright.dice.readers import read_pool
from rulewright.dice.sums import negate
from rulewright.dice.tail import Outcome


def kept_total(groups: Sequence[Group], start: int, stop: int, budget: Budget) -> Distribution:
    """The total of the dice from place `start` up to `stop`, where the highest is at place 0.

    The groups may share one tail, which must be above every known face.
    """
    size = sum(count for _, count in groups)
    (die, _), *others = groups
    if stop - start == size - 1 >= len(die) and not others and die.bounded and die.is_whole:
        return _all_but_one(die, size, budget, highest=start == 1)
    if stop == 1:
        return _highest(groups, budget)
    if start == size - 1 and all(die.bounded for die, _ in groups):
        return negate(_highest(_mirrored(groups, budget), budget), budget)
    sweep = FaceSweep(groups, stop, budget)
    if start and all(die.bounded for die, _ in groups):
        mirrored = _mirrored(groups, budget)
        if (upwards := FaceSweep(mirrored, size - start, budget)).state_count < sweep.state_count:
            return negate(_swept_total(upwards, size - stop, budget), budget)
    return _swept_total(sweep, start, budget)


def _mirrored(groups: Sequence[Group], budget: Budget) -> list[Group]:
    """The groups negated, so that a sweep from the top reaches the lowest dice first."""
    return [(negate(die, budget), count) for die, count in groups]


def _highest(groups: Sequence[Group], budget: Budget) -> Distribution:
    """The highest die. Its chance of being n is that of all dice <= n, less that of all < n."""
    faces = sorted({number for die, _ in groups for number in die.numbers})
    bits = sum((die.total - 1).bit_length() * count for die, count in groups)
    check_size(len(faces), bits)
    each = 3 * product_cost(bits // 2, bits // 2) + 5 * max(d.outcome_cost for d, _ in groups)
    budget.spend(len(faces) * len(groups) * each)
    weights: dict[Outcome, int] = {}
    before = 0
    for face in faces:
        within = 1
        for die, count in groups:
            within *= die.weight_below(face, inclusive=True) ** count
        if within > before:
            weights[face], before = within - before, within
    if tail := next((tail for die, _ in groups for tail in die.tails), None):
        weights[tail] = prod(die.total**count for die, count in groups) - before
    return Distribution(weights)


def _all_but_one(die: Distribution, count: int, budget: Budget, highest: bool) -> Distribution:
    """The total without the lowest die, or with `highest`, without the highest.

    The lowest die is n in the rolls where all dice are >= n, less those where all are > n.
    """
    weights: dict[Outcome, int] = {}
    faces: dict[Outcome, int] = {}
    before: dict[Number, int] = {}
    for face in sorted(die.numbers, reverse=not highest):
        faces[face] = die.known[face]
        total = sums.repeat(Distribution(dict(faces)), count, budget)
        scale = sum(faces.values()) ** count // total.total
        budget.spend(len(total) * (3 + product_cost(total.bits, scale.bit_length())))
        within = {number: weight * scale for number, weight in total.numbered()}
        for number, weight in within.items():
            if ways := weight - before.get(number, 0):
                weights[number - face] = weights.get(number - face, 0) + ways
        before = within
    return Distribution(weights)


def _swept_total(sweep: FaceSweep, start: int, budget: Budget) -> Distribution:
    found = read_pool(sweep, [Total(start, sweep.stop)], budget)
    return Distribution({total: weight for (total,), weight in found.items()})
