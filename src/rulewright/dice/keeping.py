"""The total of the dice that a pool keeps."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from rulewright.dice import sums
from rulewright.dice.arithmetic import negate
from rulewright.dice.distribution import Distribution
from rulewright.dice.face_sweep import DealSweep, DiceLeft, FaceSweep, Group
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number, int_if_whole
from rulewright.dice.tail import Outcome, Tail, bounds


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
            return negate(
                _swept_total(upwards, mirrored, size - stop, size - start, budget), budget
            )
    return _swept_total(sweep, groups, start, stop, budget)


def dealt_total(group: Group, deck: int, start: int, stop: int, budget: Budget) -> Distribution:
    """The same for cards from a deck of this size."""
    return _swept_total(DealSweep(group, deck, stop, budget), [group], start, stop, budget)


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


def _swept_total(
    sweep: FaceSweep, groups: Sequence[Group], start: int, stop: int, budget: Budget
) -> Distribution:
    tail = next((tail for die, _ in groups for tail in die.tails), None)
    known = [number for die, _ in groups for number in die.numbers[:1]]
    each = sweep.cost + max(die.outcome_cost for die, _ in groups) // 2
    # Totals that the tail could also reach are not followed, and are merged into it.
    least = min([*known, tail.low] if tail and tail.low is not None else known)
    edge = tail.low + least * (stop - start - 1) if tail and tail.low is not None else None
    states: dict[DiceLeft | None, dict[Number, int]] = {sweep.counts: {0: 1}}
    for face in sweep.faces():
        following: dict[DiceLeft | None, dict[Number, int]] = {None: states.pop(None, {})}
        for left, totals in states.items():
            assert left is not None
            place = sweep.size - sum(left)
            for count, rest, ways in sweep.transitions(left) if totals else ():
                counted = max(0, place + count - max(place, start))
                if counted and isinstance(face, Tail):
                    continue
                gain = 0 if isinstance(face, Tail | str) else face * counted
                to_come = stop - max(place + count, start)
                room = None if edge is None else edge - least * to_come
                budget.spend(5 + len(totals) * each)
                into = following.setdefault(rest, {})
                held = into.get
                for total, weight in totals.items():
                    total += gain
                    if room is None or total < room:
                        into[total] = held(total, 0) + weight * ways
                check_size(len(into), sweep.bits)
        states = following
    weights: dict[Outcome, int] = {int_if_whole(total): w for total, w in states[None].items()}
    beyond = prod(die.total**count for die, count in groups) - sum(weights.values())
    if tail and beyond:
        weights[Tail(edge, None, (tail.reach + bounds(least).reach) * (stop - start))] = beyond
    return Distribution(weights)
