"""Pools of dice not yet rolled, and the ways that they can fall."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import product
from math import comb, prod
from typing import Any

from rulewright.dice import sums
from rulewright.dice.distribution import Distribution, mix
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number, tidy
from rulewright.dice.questions import Count, EveryDie, Question, Total, descending, kept
from rulewright.dice.tail import Outcome, Tail, bounds, hull

Hand = tuple[Outcome, ...]
Group = tuple[Distribution, int]
Notes = tuple[Any, ...]
Left = tuple[int, ...]
"""How many dice of each group have yet to show a face."""


@dataclass(frozen=True)
class Pool:
    """Groups of like dice, of which those from place `start` up to `stop` are kept."""

    groups: tuple[Group, ...]
    start: int
    stop: int

    @classmethod
    def of(cls, groups: Sequence[Group]) -> Pool:
        counts: dict[Distribution, int] = {}
        for die, count in groups:
            if count > 0:
                counts[die] = counts.get(die, 0) + count
        sums.check_count(size := sum(counts.values()))
        return cls(tuple(counts.items()), 0, size)

    def __len__(self) -> int:
        return self.stop - self.start

    @property
    def keeps_all(self) -> bool:
        return len(self) == sum(count for _, count in self.groups)

    def part(self, start: int, stop: int) -> Pool:
        return Pool(self.groups, self.start + start, self.start + stop)


def ask(pool: Pool, question: Question, budget: Budget) -> Distribution:
    """The answer to one question about all the dice that the pool keeps."""
    if not pool:
        return Distribution({0: 1})
    if pool.keeps_all and isinstance(question, Total | Count):
        parts = []
        for die, count in pool.groups:
            if isinstance(question, Count):
                die = die.map(question.faces.match, budget, 10 * len(question.faces))
            parts.append(sums.repeat(die, count, budget))
        return reduce(lambda a, b: sums.add(a, b, budget), parts)
    if isinstance(question, Total) and _drops_one_of_many(pool):
        return _total_but_one(*pool.groups[0], budget, highest=pool.start == 1)
    if isinstance(question, Total) and (groups := _orderly(pool)):
        return _kept_total(replace(pool, groups=groups), budget)
    return mix([(w, question.answer(hand)) for w, hand in survey(pool, [question], budget)], budget)


def _drops_one_of_many(pool: Pool) -> bool:
    (die, count), *others = pool.groups
    is_plain = not others and not die.tails and die.is_whole
    return is_plain and len(pool) == count - 1 and count > len(die)


def _total_but_one(die: Distribution, count: int, budget: Budget, highest: bool) -> Distribution:
    """A face is the one dropped in the rolls that reach no further, less those that stop short."""
    weights: dict[Outcome, int] = {}
    faces: dict[Outcome, int] = {}
    before: dict[Any, int] = {}
    for face in sorted(die.numbers, reverse=not highest):
        faces[face] = die.known[face]
        total = sums.repeat(Distribution(dict(faces)), count, budget)
        scale = sum(faces.values()) ** count // total.total
        budget.spend(len(total) * (3 + product_cost(total.bits, scale.bit_length())))
        within = {number: total.known[number] * scale for number in total.numbers}
        for number, weight in within.items():
            if ways := weight - before.get(number, 0):
                weights[number - face] = weights.get(number - face, 0) + ways
        before = within
    return Distribution(weights)


def _orderly(pool: Pool) -> tuple[Group, ...] | None:
    """The groups with one tail between them, above every known face, if that can be arranged."""
    tails = [sums.rising_tail(die) for die, _ in pool.groups if die.tails]
    if not all(die.is_numeric for die, _ in pool.groups) or None in tails:
        return None
    if not tails:
        return pool.groups
    edge = min(tail.low for tail in tails if tail and tail.low is not None)
    dice = [sums.folded(die, edge) for die, _ in pool.groups]
    top = hull(tail for die in dice for tail in die.tails)
    shared = (
        Distribution({top if face in die.tails else face: w for face, w in die.weighted()})
        for die in dice
    )
    return tuple(zip(shared, (count for _, count in pool.groups), strict=True))


class _Deal:
    """Deals out a pool's dice face by face, from the highest, and counts the ways."""

    def __init__(self, groups: Sequence[Group], budget: Budget) -> None:
        self.counts = tuple(count for _, count in groups)
        self.size = sum(self.counts)
        self.bits = sum((die.total - 1).bit_length() * count for die, count in groups)
        self.cost = product_cost(self.bits // 2, self.bits // 2)
        check_size(1, self.bits)
        self._dice = [dict(die.weighted()) for die, _ in groups]
        self._lower = [die.total for die, _ in groups]
        self._here = [0] * len(groups)
        self._budget = budget

    def faces(self) -> Iterator[Outcome]:
        for face in descending(list({face: None for die in self._dice for face in die})):
            self._budget.spend(30 + 5 * len(self._dice))
            self._here = [die.get(face, 0) for die in self._dice]
            self._lower = [
                lower - here for lower, here in zip(self._lower, self._here, strict=True)
            ]
            yield face

    def takes(self, left: Left, stop: int) -> list[tuple[int, Left | None, int]]:
        """For this face: how many dice show it, which are then left, and in how many ways.

        Once `stop` dice are placed the others do not matter, and `None` stands for them.
        """
        choices = [
            (range(count + 1) if lower else (count,)) if here else (0,)
            for count, here, lower in zip(left, self._here, self._lower, strict=True)
        ]
        self._budget.spend(prod(map(len, choices)) * len(left) * (20 + 4 * self.cost))
        found: dict[tuple[int, Left | None], int] = {}
        placed = self.size - sum(left)
        for taken in product(*choices):
            rest = tuple(count - take for count, take in zip(left, taken, strict=True))
            ways = prod(map(comb, left, taken)) * prod(map(pow, self._here, taken))
            if placed + sum(taken) < stop:
                found[sum(taken), rest] = ways
            else:
                last = (stop - placed, None)
                found[last] = found.get(last, 0) + ways * prod(map(pow, self._lower, rest))
        return [(count, rest, ways) for (count, rest), ways in found.items()]


def _kept_total(pool: Pool, budget: Budget) -> Distribution:
    deal = _Deal(pool.groups, budget)
    tail = next((tail for die, _ in pool.groups for tail in die.tails), None)
    known = [number for die, _ in pool.groups for number in die.numbers]
    each = deal.cost + max(die.outcome_cost for die, _ in pool.groups) // 2
    # Totals that a tail could also reach are not worth following: they end as one tail.
    least = min([*known, tail.low] if tail and tail.low is not None else known)
    edge = tail.low + least * (len(pool) - 1) if tail and tail.low is not None else None
    states: dict[Left | None, dict[Number, int]] = {deal.counts: {0: 1}}
    for face in deal.faces():
        following: dict[Left | None, dict[Number, int]] = {None: states.pop(None, {})}
        for left, totals in states.items():
            assert left is not None
            place = deal.size - sum(left)
            for count, rest, ways in deal.takes(left, pool.stop) if totals else ():
                counted = max(0, place + count - max(place, pool.start))
                if counted and isinstance(face, Tail):
                    continue
                gain = 0 if isinstance(face, Tail | str) else face * counted
                to_come = pool.stop - max(place + count, pool.start)
                room = None if edge is None else edge - least * to_come
                budget.spend(len(totals) * each)
                into = following.setdefault(rest, {})
                for total, weight in totals.items():
                    total += gain
                    if room is None or total < room:
                        into[total] = into.get(total, 0) + weight * ways
                check_size(len(into), deal.bits)
        states = following
    weights: dict[Outcome, int] = {tidy(total): w for total, w in states[None].items()}
    beyond = prod(die.total**count for die, count in pool.groups) - sum(weights.values())
    if tail and beyond:
        weights[Tail(edge, None, (tail.reach + bounds(least).reach) * len(pool))] = beyond
    return Distribution(weights)


def survey(pool: Pool, questions: Sequence[Question], budget: Budget) -> list[tuple[int, Hand]]:
    """One hand for each way that the questions can be answered, with the weight of all like it.

    A hand holds the kept dice, highest first. It is good for these questions only.
    """
    if not pool:
        return [(1, ())]
    groups = _orderly(pool)
    ranked = not pool.keeps_all or any(len(pool) > q.stop - q.start for q in questions)
    if groups is None and (ranked or any(die.tails for die, _ in pool.groups)):
        # Tails that cannot be put in order have to be met hand by hand.
        everything = Pool.of(pool.groups)
        hands = _survey(everything, [EveryDie(0, len(everything))], budget)
        budget.spend(len(hands) * 30 * len(everything))
        return [(weight, kept(hand, pool.start, pool.stop)) for weight, hand in hands]
    return _survey(replace(pool, groups=groups or pool.groups), questions, budget)


def _survey(pool: Pool, questions: Sequence[Question], budget: Budget) -> list[tuple[int, Hand]]:
    deal = _Deal(pool.groups, budget)
    if any(isinstance(question, EveryDie) for question in questions) and pool.keeps_all:
        faces = len({face for die, _ in pool.groups for face, _ in die.weighted()})
        by_group = prod(comb(len(die) + n - 1, n) for die, n in pool.groups)
        check_size(min(by_group, comb(faces + deal.size - 1, deal.size)), deal.bits)
    asked = [replace(q, start=q.start + pool.start, stop=q.stop + pool.start) for q in questions]
    stop = max(1, *(question.stop for question in asked))
    slowest = max(die.outcome_cost for die, _ in pool.groups)
    slowest += 15 * any(die.tails for die, _ in pool.groups)
    each = 20 + deal.cost + deal.size // 2 + len(asked) * (3 + slowest)
    states: dict[Left | None, dict[Notes, tuple[int, Hand]]]
    states = {deal.counts: {tuple(question.initial for question in asked): (1, ())}}
    for face in deal.faces():
        following: dict[Left | None, dict[Notes, tuple[int, Hand]]] = {None: states.pop(None, {})}
        steps = [lru_cache(None)(question.step) for question in asked]
        for left, hands in states.items():
            assert left is not None
            place = deal.size - sum(left)
            for count, rest, ways in deal.takes(left, stop):
                budget.spend(len(hands) * each)
                into = following.setdefault(rest, {})
                shown = (face,) * (count if rest is not None else deal.size - place)
                for notes, (weight, hand) in hands.items():
                    after = tuple(
                        [step(n, face, place, count) for step, n in zip(steps, notes, strict=True)]
                    )
                    if rest is None:
                        after = tuple([q.conclude(n) for q, n in zip(asked, after, strict=True)])
                    before, sample = into.get(after) or (0, hand + shown)
                    into[after] = (before + weight * ways, sample)
                check_size(len(into), deal.bits)
        check_size(sum(map(len, following.values())), deal.bits)
        states = following
    return [(weight, hand[pool.start : pool.stop]) for weight, hand in states[None].values()]
