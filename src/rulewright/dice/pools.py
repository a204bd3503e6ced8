"""Pools of dice that are not rolled yet, and the distribution of the answers to questions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import reduce
from math import comb, prod
from typing import Any

from rulewright.dice import operations, sums
from rulewright.dice.distribution import Distribution, mix
from rulewright.dice.face_sweep import DealSweep, DiceLeft, FaceSweep, Group
from rulewright.dice.keeping import dealt_total, kept_total
from rulewright.dice.limits import Budget, check_size
from rulewright.dice.questions import Count, EveryDie, Question, Total, kept
from rulewright.dice.tail import Outcome, hull

Hand = tuple[Outcome, ...]
"""The faces that a pool's dice show after one roll."""
Notes = tuple[Any, ...]
"""The notes of each question so far. See `dice.questions`."""
_States = dict[DiceLeft | None, dict[int, list[Any]]]
"""By the dice left and then by notes: the weight, and one hand that leads there."""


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

    def part(self, start: int, stop: int) -> Pool:
        return Pool(self.groups, self.start + start, self.start + stop, self.deck)


def ask(pool: Pool, question: Question, budget: Budget) -> Distribution:
    """The answer to one question about all the dice that the pool keeps."""
    if not pool:
        return Distribution({0: 1})
    if len(pool) == 1 and pool.keeps_all and isinstance(question, Total):
        return pool.groups[0][0]
    if pool.is_independent and isinstance(question, Total | Count):
        parts = []
        for die, count in pool.groups:
            if isinstance(question, Count):
                die = die.map(question.faces.match, budget, 10 * len(question.faces))
            parts.append(sums.repeat(die, count, budget))
        return reduce(lambda a, b: sums.add(a, b, budget), parts)
    if isinstance(question, Total) and (groups := _with_shared_tail(pool)):
        if pool.deck:
            return dealt_total(groups[0], pool.deck, pool.start, pool.stop, budget)
        return kept_total(groups, pool.start, pool.stop, budget)
    return mix(
        [(w, question.answer(hand)) for w, hand in distinct_hands(pool, [question], budget)], budget
    )


def _with_shared_tail(pool: Pool) -> tuple[Group, ...] | None:
    """The groups, changed to share one tail above every known face. `None` if they cannot."""
    tails = [sums.rising_tail(die) for die, _ in pool.groups if die.tails]
    if not all(die.is_numeric for die, _ in pool.groups) or None in tails:
        return None
    if not tails:
        return pool.groups
    edge = min(tail.low for tail in tails if tail and tail.low is not None)
    dice = [sums.merge_into_tail(die, edge) for die, _ in pool.groups]
    top = hull(tail for die in dice for tail in die.tails)
    shared = (
        Distribution({top if face in die.tails else face: w for face, w in die.weighted()})
        for die in dice
    )
    return tuple(zip(shared, (count for _, count in pool.groups), strict=True))


def distinct_hands(
    pool: Pool, questions: Sequence[Question], budget: Budget
) -> list[tuple[int, Hand]]:
    """One hand for each combination of answers, with the weight of all that give the same.

    A hand holds the kept dice, highest first. It is only a sample, so it must not be asked any
    other question.
    """
    if not pool:
        return [(1, ())]
    if len(pool) == 1 and pool.keeps_all:
        budget.spend(10 * len(die := pool.groups[0][0]))
        return [(weight, (face,)) for face, weight in die.weighted()]
    groups = _with_shared_tail(pool)
    ranked = not pool.keeps_all or any(len(pool) > q.stop - q.start for q in questions)
    if groups is None and (ranked or any(die.tails for die, _ in pool.groups)):
        # Tails that cannot be sorted among the faces force us to list every hand.
        everything = replace(Pool.of(pool.groups), deck=pool.deck)
        hands = _swept_hands(everything, [EveryDie(0, len(everything))], budget)
        budget.spend(len(hands) * 30 * len(everything))
        return [(weight, kept(hand, pool.start, pool.stop)) for weight, hand in hands]
    pool = replace(pool, groups=groups or pool.groups)
    if not ranked and all(isinstance(question, Count) for question in questions):
        pool = _with_like_faces_merged(pool, questions, budget)
    return _swept_hands(pool, questions, budget)


def _with_like_faces_merged(pool: Pool, questions: Sequence[Question], budget: Budget) -> Pool:
    """The pool, with one face standing for all that the questions count alike."""
    examples: dict[Notes, Outcome] = {}

    def example(face: Outcome) -> Outcome:
        counts = tuple(question.read(0, face, 1) for question in questions)
        return examples.setdefault(counts, face) if isinstance(face, int | str) else face

    groups = [(die.map(example, budget, 20 * len(questions)), n) for die, n in pool.groups]
    return replace(Pool.of(groups), deck=pool.deck)


class _NoteUpdater:
    """Updates the questions' notes face by face. Notes are numbered, to be quick to look up."""

    def __init__(self, questions: Sequence[Question], cost: int, budget: Budget) -> None:
        self._questions, self._cost, self._budget = questions, cost, budget
        self._notes = [tuple(question.first_notes() for question in questions)]
        self._numbers = {self._notes[0]: 0}
        self._seen: dict[tuple[int, int, bool], tuple[int, ...]] = {}

    def start_face(self, face: Outcome) -> None:
        self._face = face
        self._steps: list[dict[tuple[Any, int], Any]] = [{} for _ in self._questions]
        self._moves: dict[tuple[int, ...], dict[int, int]] = {}

    def moves(self, notes: Set[int], place: int, count: int, is_last: bool) -> dict[int, int]:
        """What each of the notes becomes when `count` dice from `place` on show the face."""
        if (seen := self._seen.get(key := (place, count, is_last))) is None:
            seen = self._seen[key] = *[q.among(place, count) for q in self._questions], is_last
        if (moves := self._moves.get(seen)) is None:
            moves = self._moves[seen] = {}
        if not notes <= moves.keys():
            new = [number for number in notes if number not in moves]
            self._budget.spend(len(new) * self._cost)
            moves.update(zip(new, self._after(new, seen), strict=True))
        return moves

    def _after(self, numbers: list[int], seen: tuple[int, ...]) -> Iterator[int]:
        every, face = self._notes, self._face
        columns = []
        for at, (question, steps) in enumerate(zip(self._questions, self._steps, strict=True)):
            column, count = [every[number][at] for number in numbers], seen[at]
            if len(self._questions) == 1:
                column = [question.step(note, face, count) for note in column]
            else:
                # Each question has far fewer notes than all of them have together.
                for note in column:
                    if (note, count) not in steps:
                        steps[note, count] = question.step(note, face, count)
                column = [steps[note, count] for note in column]
            columns.append(list(map(question.conclude, column)) if seen[-1] else column)
        for notes in zip(*columns, strict=True):
            if (number := self._numbers.setdefault(notes, len(every))) == len(every):
                every.append(notes)
            yield number


def _sweep_for(pool: Pool, asked: Sequence[Question], budget: Budget) -> FaceSweep:
    stop = max(1, *(question.stop for question in asked))
    if pool.deck:
        return DealSweep(pool.groups[0], pool.deck, stop, budget)
    sweep = FaceSweep(pool.groups, stop, budget)
    if any(isinstance(question, EveryDie) for question in asked) and pool.keeps_all:
        faces = len({face for die, _ in pool.groups for face, _ in die.weighted()})
        by_group = prod(comb(len(die) + n - 1, n) for die, n in pool.groups)
        check_size(min(by_group, comb(faces + sweep.size - 1, sweep.size)), sweep.bits)
    return sweep


def _swept_hands(
    pool: Pool, questions: Sequence[Question], budget: Budget
) -> list[tuple[int, Hand]]:
    asked = [replace(q, start=q.start + pool.start, stop=q.stop + pool.start) for q in questions]
    sweep = _sweep_for(pool, asked, budget)
    slowest = max(die.outcome_cost for die, _ in pool.groups)
    slowest += 15 * any(die.tails for die, _ in pool.groups)
    updater = _NoteUpdater(asked, 20 + sweep.size // 2 + len(asked) * (3 + slowest), budget)
    states: _States = {sweep.counts: {0: [1, ()]}}
    for face in sweep.faces():
        updater.start_face(face)
        states = _after_face(states, face, sweep, updater, budget)
    return [(weight, hand[pool.start : pool.stop]) for weight, hand in states[None].values()]


def _after_face(
    states: _States, face: Outcome, sweep: FaceSweep, updater: _NoteUpdater, budget: Budget
) -> _States:
    following: _States = defaultdict(dict, {None: states.pop(None, {})})
    size, held = sweep.size, 0
    for left, hands in states.items():
        assert left is not None
        place, noted, entries = size - sum(left), hands.keys(), hands.items()
        choices, before = sweep.transitions(left), held
        budget.spend(len(choices) * (8 + len(hands) * (2 + sweep.cost + size // 20)))
        for count, rest, ways in choices:
            moves, into = updater.moves(noted, place, count, rest is None), following[rest]
            shown = (face,) * (count if rest is not None else size - place)
            for notes, (weight, hand) in entries:
                if entry := into.get(after := moves[notes]):
                    entry[0] += weight * ways
                else:
                    into[after] = [weight * ways, hand + shown]
                    held += 1
        budget.spend((held - before) * (10 + size // 4))
        check_size(held, sweep.bits)
    check_size(sum(map(len, following.values())), sweep.bits)
    return following


def pairs_won(first: Sequence[Outcome], second: Sequence[Outcome]) -> Outcome:
    """How many of one hand's dice beat the other's, with both in order from the highest."""
    size = min(len(first), len(second))
    ordered = [[kept(hand, at, at + 1)[0] for at in range(size)] for hand in (first, second)]
    wins: list[Outcome] = [0, *map(operations.OPERATORS[">"], *ordered)]
    return reduce(operations.add, wins)
