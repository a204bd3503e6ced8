"""Pools of dice that are not rolled yet, and the distribution of the answers to questions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import comb, prod
from typing import Any

from rulewright.dice import operations, sums
from rulewright.dice.distribution import Distribution, mix
from rulewright.dice.face_sweep import DealSweep, FaceSweep, Group
from rulewright.dice.keeping import kept_total
from rulewright.dice.limits import Budget, check_size
from rulewright.dice.questions import Additive, Count, EveryDie, Question, Total, descending, kept
from rulewright.dice.readers import read_pool
from rulewright.dice.tail import Outcome, hull

Hand = tuple[Outcome, ...]
"""The faces that a pool's dice show after one roll."""
JointAnswers = dict[tuple[Any, ...], int]
"""The weight of each combination of answers to several questions."""


@dataclass(frozen=True)
class Pool:
    """Groups of identical dice. Those from place `start` up to `stop` are kept, highest first."""

    groups: tuple[Group, ...]
    start: int
    stop: int
    deck: int = 0
    """If the pool is cards, the size of their deck. Its one die has the deck's proportions."""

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

    @property
    def is_independent(self) -> bool:
        """Whether what one die shows says nothing about the others."""
        return self.keeps_all and not self.deck

    @property
    def faces(self) -> list[Outcome]:
        """Highest first."""
        return descending(list({face: 0 for die, _ in self.groups for face, _ in die.weighted()}))

    def part(self, start: int, stop: int) -> Pool:
        return Pool(self.groups, self.start + start, self.start + stop, self.deck)


def ask(pool: Pool, question: Question, budget: Budget) -> Distribution:
    """The answer to one question about all the dice that the pool keeps."""
    if not pool:
        return Distribution({0: 1})
    if pool.is_independent and isinstance(question, Additive):
        if isinstance(question, Total):
            return _sum_of(pool.groups, budget)
        cost = 10 * len(question.faces) if isinstance(question, Count) else 0
        return _sum_of([(d.map(question.score, budget, cost), n) for d, n in pool.groups], budget)
    sweepable = for_sweep(pool)
    if sweepable is None or not can_answer(sweepable, [question]):
        return mix([(w, question.answer(hand)) for hand, w in hands(pool, budget).items()], budget)
    if isinstance(question, Total) and not pool.deck:
        return kept_total(sweepable.groups, pool.start, pool.stop, budget)
    found = joint_answers(sweepable, [question], budget)
    return Distribution({answer: weight for (answer,), weight in found.items()})


def _sum_of(groups: Sequence[Group], budget: Budget) -> Distribution:
    parts = (sums.repeat(die, count, budget) for die, count in groups)
    return reduce(lambda a, b: sums.add(a, b, budget), parts)


def for_sweep(pool: Pool) -> Pool | None:
    """The pool, with its dice sharing one tail above every known face. `None` if they cannot."""
    tails = [sums.rising_tail(die) for die, _ in pool.groups if die.tails]
    if not tails:
        return pool
    if None in tails or not all(die.is_numeric for die, _ in pool.groups):
        return None
    edge = min(tail.low for tail in tails if tail and tail.low is not None)
    dice = [sums.merge_into_tail(die, edge) for die, _ in pool.groups]
    top = hull(tail for die in dice for tail in die.tails)
    shared = (
        Distribution({top if face in die.tails else face: w for face, w in die.weighted()})
        for die in dice
    )
    return replace(pool, groups=tuple(zip(shared, (n for _, n in pool.groups), strict=True)))


def can_answer(pool: Pool, questions: Sequence[Question]) -> bool:
    """Labels are neither high nor low, so questions about them must be about all the dice."""
    return all(die.is_numeric for die, _ in pool.groups) or _are_about_all(pool, questions)


def _are_about_all(pool: Pool, questions: Sequence[Question]) -> bool:
    return pool.keeps_all and all(question.size == len(pool) for question in questions)


def joint_answers(pool: Pool, questions: Sequence[Question], budget: Budget) -> JointAnswers:
    """The answers to several questions about one roll. The pool must come from `for_sweep`."""
    additive = [question for question in questions if isinstance(question, Additive)]
    if len(additive) == len(questions) and _are_about_all(pool, questions):
        budget.spend(20 * len(faces := pool.faces) * len(questions))
        scores = {face: tuple([question.score(face) for question in additive]) for face in faces}
        examples = {each: face for face, each in scores.items()}
        if all(type(score) is int for each in examples for score in each):
            # With as few kinds of face as that, no two rolls of the sweep have the same answers.
            if not pool.deck and len(examples) > len(questions) + 1:
                return _added_up(pool, scores, budget)
            alike = {face: examples[each] for face, each in scores.items()}
            groups = [(die.map(alike.__getitem__, budget), n) for die, n in pool.groups]
            pool = replace(Pool.of(groups), deck=pool.deck)
    asked = [replace(q, start=q.start + pool.start, stop=q.stop + pool.start) for q in questions]
    stop = max(1, *(question.stop for question in asked))
    if pool.deck:
        return read_pool(DealSweep(pool.groups[0], pool.deck, stop, budget), asked, budget)
    return read_pool(FaceSweep(pool.groups, stop, budget), asked, budget)


def _added_up(pool: Pool, scores: dict[Outcome, Any], budget: Budget) -> JointAnswers:
    """Several totals at once. A face's scores are the digits of one number, and dice are added."""
    codes, digits, unit = dict.fromkeys(scores, 0), [], 1
    for column in zip(*scores.values(), strict=True):
        least = min(column)
        for face, score in zip(scores, column, strict=True):
            codes[face] += (score - least) * unit
        digits.append((unit, base := (max(column) - least) * len(pool) + 1, least * len(pool)))
        unit *= base
    total: Any = _sum_of([(d.map(codes.__getitem__, budget), n) for d, n in pool.groups], budget)
    budget.spend(5 * len(total) * len(digits))
    columns = [[c // unit % base + least for c in total.known] for unit, base, least in digits]
    return dict(zip(zip(*columns, strict=True), total.known.values(), strict=True))


def hands(pool: Pool, budget: Budget) -> dict[Hand, int]:
    """Every way that the kept dice can fall, highest first, with its weight."""
    if not pool:
        return {(): 1}
    if len(pool) == 1 and pool.keeps_all:
        budget.spend(10 * len(die := pool.groups[0][0]))
        return {(face,): weight for face, weight in die.weighted()}
    question, sweepable = EveryDie(0, len(pool)), for_sweep(pool)
    if sweepable and can_answer(sweepable, [question]):
        pool = sweepable
    elif not pool.keeps_all:
        # These faces cannot be sorted in advance, so each whole hand is sorted by itself.
        found: dict[Hand, int] = {}
        for hand, weight in hands(replace(Pool.of(pool.groups), deck=pool.deck), budget).items():
            budget.spend(30 * len(hand))
            part = kept(hand, pool.start, pool.stop)
            found[part] = found.get(part, 0) + weight
        return found
    if pool.keeps_all and not pool.deck:
        by_group = prod(comb(len(die) + n - 1, n) for die, n in pool.groups)
        check_size(min(by_group, comb(len(pool.faces) + len(pool) - 1, len(pool))), 1)
    return {hand: weight for (hand,), weight in joint_answers(pool, [question], budget).items()}


def pairs_won(first: Sequence[Outcome], second: Sequence[Outcome]) -> Outcome:
    """How many of one hand's dice beat the other's, with both in order from the highest."""
    size = min(len(first), len(second))
    ordered = [[kept(hand, at, at + 1)[0] for at in range(size)] for hand in (first, second)]
    wins: list[Outcome] = [0, *map(operations.OPERATORS[">"], *ordered)]
    return reduce(operations.add, wins)
