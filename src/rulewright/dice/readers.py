"""Puts questions to every roll of a pool at once, during one sweep through its faces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from rulewright.dice import operations
from rulewright.dice.face_sweep import Choice, DiceLeft, FaceSweep
from rulewright.dice.limits import Budget, check_size
from rulewright.dice.numbers import int_if_whole
from rulewright.dice.questions import Additive, EveryDie, Question, QuickQuestion
from rulewright.dice.tail import Outcome, Tail, bounds

FRACTION_COST = 35
_ENDED: list[Choice] = [(0, None, 1)]

_States = dict[DiceLeft | None, dict[Any, int]]
"""The weight of the rolls so far, by the dice that are left and then by the notes."""


class _Reader:
    """Takes a question's step for many notes at once. `cost` is the work for each of them."""

    def __init__(self, question: QuickQuestion, cost: int) -> None:
        self.first, self.cost = question.first_notes(), cost
        self.step_all, self.conclude = question.step_all, question.conclude


class _SumReader:
    """Adds up scores. If one is a tail such as "41 or more", totals that reach it become a tail.

    Its notes are how far the total is above the least that the same dice could give.
    """

    def __init__(self, scores: dict[Outcome, Any], dice: int) -> None:
        tail = next((score for score in scores.values() if type(score) is Tail), None)
        lows: dict[Outcome, Any] = {face: bounds(score).low for face, score in scores.items()}
        least = min(lows.values())
        self.first, self._base = 0, least * dice
        self.cost = 1 if set(map(type, lows.values())) == {int} else FRACTION_COST
        self.cost += int(max(lows.values()) - least).bit_length() // 100
        self._gains = {face: low - least for face, low in lows.items()}
        self._cap = tail.low - least if tail and tail.low is not None else None
        self._reach = tail and dice * max(bounds(score).reach for score in scores.values())

    def step_all(self, notes: Sequence[Any], face: Outcome, count: int) -> Sequence[Any]:
        if not (gain := self._gains[face] * count):
            return notes
        if (cap := self._cap) is None:
            return [total + gain for total in notes]
        room = cap - gain
        return [total + gain if total < room else cap for total in notes]

    def conclude(self, notes: Any) -> Outcome:
        total = int_if_whole(notes + self._base)
        return Tail(total, None, self._reach or 0) if notes == self._cap else total


class _MemoReader:
    """Takes each step of a slow question only once. Its notes are numbers for the question's."""

    def __init__(self, question: Question, cost: int, budget: Budget) -> None:
        self.first, self.cost = 0, 1
        self._question, self._step_cost, self._budget = question, cost, budget
        self._notes = [question.first_notes()]
        self._numbers = {self._notes[0]: 0}
        self._face: Outcome | None = None
        self._steps: dict[int, dict[int, int]] = defaultdict(dict)

    def step_all(self, notes: Sequence[Any], face: Outcome, count: int) -> Sequence[Any]:
        if face is not self._face:
            self._face, self._steps = face, defaultdict(dict)
        steps = self._steps[count]
        if None not in (found := list(map(steps.get, notes))):
            return found
        every, numbers, step = self._notes, self._numbers, self._question.step
        new = set(notes).difference(steps)
        self._budget.spend(len(new) * self._step_cost)
        for number in new:
            after = step(every[number], face, count)
            steps[number] = known = numbers.setdefault(after, len(every))
            if known == len(every):
                every.append(after)
        return list(map(steps.get, notes))

    def conclude(self, notes: Any) -> Any:
        return self._question.conclude(self._notes[notes])


_AnyReader = _Reader | _SumReader | _MemoReader


def _reader(question: Question, faces: Sequence[Outcome], budget: Budget) -> _AnyReader:
    is_whole = set(map(type, faces)) <= {int, str}
    if isinstance(question, QuickQuestion):
        hashing = question.size * (1 if is_whole else 8) if isinstance(question, EveryDie) else 0
        return _Reader(question, 2 + hashing)
    if isinstance(question, Additive) and question.size:
        budget.spend(20 * len(faces))
        scores = {face: operations.amount(question.score(face)) for face in faces}
        tails = [score for score in scores.values() if isinstance(score, Tail)]
        if not tails or (len(tails) == 1 and tails[0].rising and tails[0].settles):
            return _SumReader(scores, question.size)
    return _MemoReader(question, (40 if is_whole else 150) + question.size // 2, budget)


def read_pool(
    sweep: FaceSweep, questions: Sequence[Question], budget: Budget
) -> dict[tuple[Any, ...], int]:
    """The weight of each combination of answers."""
    readers = [_reader(question, sweep.all_faces, budget) for question in questions]

    @cache
    def dice_read(place: int) -> list[tuple[int, ...]]:
        """For each number of dice from `place` on, how many of them each question reads."""
        counts = range(max(0, sweep.stop - place) + 1)
        budget.spend(10 * len(counts) * len(questions))
        return list(zip(*([q.among(place, n) for n in counts] for q in questions), strict=True))

    firsts = tuple(reader.first for reader in readers)
    states: _States = {sweep.counts: {firsts if readers[1:] else firsts[0]: 1}}
    for face in sweep.faces():
        states = _after_face(states, face, sweep, readers, dice_read, budget)
    ended = states[None]
    budget.spend(10 * len(ended) * len(readers))
    columns = zip(*ended, strict=True) if readers[1:] else [ended]
    answers = (map(r.conclude, column) for r, column in zip(readers, columns, strict=True))
    found: dict[tuple[Any, ...], int] = {}
    for key, weight in zip(zip(*answers, strict=True), ended.values(), strict=True):
        found[key] = found.get(key, 0) + weight
    return found


def _after_face(
    states: _States,
    face: Outcome,
    sweep: FaceSweep,
    readers: Sequence[_AnyReader],
    dice_read: Any,
    budget: Budget,
) -> _States:
    following: _States = defaultdict(dict)
    steps = [reader.step_all for reader in readers]
    only = None if steps[1:] else steps[0]
    cost = sweep.cost + sum(reader.cost for reader in readers) + len(readers) - 1
    for left, weights in states.items():
        choices = _ENDED if left is None else sweep.transitions(left)
        read = dice_read(sweep.size - sum(left or ()))
        budget.spend(len(choices) * (15 * len(steps) + len(weights) * cost))
        notes: Any = list(weights if only else zip(*weights, strict=True))
        before = weights.values()
        for count, rest, ways in choices:
            after: Iterable[Any]
            if only:
                after = only(notes, face, read[count][0])
            else:
                parts = zip(steps, notes, read[count], strict=False)
                after = zip(*[step(column, face, n) for step, column, n in parts], strict=False)
            into = following[rest]
            held = into.get
            # `strict` would make this, the innermost loop, a third slower to start.
            for key, weight in zip(after, before):  # noqa: B905
                into[key] = held(key, 0) + weight * ways
        if len(weights) > 1000:
            check_size(sum(map(len, following.values())), sweep.bits)
    check_size(sum(map(len, following.values())), sweep.bits)
    return following
