"""What can be asked of a pool's dice: their total, a count, the largest set or the longest run.

A question reads the dice from the highest face down, and keeps "notes": the least that it must
remember, such as the total so far. `readers.read_pool` merges rolls whose notes are equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice import operations
from rulewright.dice.faces import Faces
from rulewright.dice.tail import Outcome, Tail, bounds, hull

ByFace = tuple[tuple[Outcome, Any], ...]
"""A value for each face, from the highest face down. Unlike a dictionary, it can be hashed."""


@dataclass(frozen=True)
class Question:
    """A question about the dice from place `start` up to `stop`. The highest is at place 0."""

    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    def first_notes(self) -> Any:
        """The notes before any die is read."""
        return 0

    def read(self, notes: Any, face: Outcome, count: int) -> Any:
        """The notes after `count` more dice that show `face`."""
        raise NotImplementedError

    def conclude(self, notes: Any) -> Any:
        """The answer, given the notes after the last face."""
        return notes

    def among(self, place: int, count: int) -> int:
        """How many of the `count` dice from `place` on lie between `start` and `stop`."""
        return max(0, min(place + count, self.stop) - max(place, self.start))

    def step(self, notes: Any, face: Outcome, count: int) -> Any:
        """Like `read`, but `count` may be 0. A sweep takes one step for each face of the pool."""
        return self.read(notes, face, count) if count else notes

    def answer(self, dice: Sequence[Outcome]) -> Outcome:
        """The answer for dice that are already rolled, and sorted highest first."""
        notes = self.first_notes()
        for face, alike in groupby(dice[self.start : self.stop]):
            notes = self.read(notes, face, len(list(alike)))
        found: Outcome = self.conclude(notes)
        return found


class QuickQuestion(Question):
    """A question whose step is so simple that it is quicker to take than to look up."""

    def step_all(self, notes: Sequence[Any], face: Any, count: int) -> Sequence[Any]:
        """`step`, for many notes at once."""
        raise NotImplementedError

    def step(self, notes: Any, face: Outcome, count: int) -> Any:
        return self.step_all([notes], face, count)[0]


class Additive(Question):
    """A question to which each die adds a score that depends only on its face."""

    def score(self, face: Outcome) -> Outcome:
        raise NotImplementedError

    def read(self, notes: Outcome, face: Outcome, count: int) -> Outcome:
        return operations.add(notes, operations.multiply(self.score(face), count))


class Total(Additive):
    def score(self, face: Outcome) -> Outcome:
        return face


class Length(Additive):
    def score(self, face: Outcome) -> Outcome:
        return 1


@dataclass(frozen=True)
class Count(Additive):
    faces: Faces

    def score(self, face: Outcome) -> Outcome:
        return self.faces.match(face)

    def answer(self, dice: Sequence[Outcome]) -> Outcome:
        if not self.faces.ranges and _are_whole(dice):
            return sum(map(dice[self.start : self.stop].count, set(self.faces.listed)))
        matches: list[Outcome] = [0, *map(self.faces.match, dice[self.start : self.stop])]
        return reduce(operations.add, matches)


@dataclass(frozen=True)
class Tally(Additive):
    """The total of a given score for each face. A face that is not listed scores 0."""

    scores: ByFace

    @cached_property
    def _scores(self) -> dict[Outcome, Outcome]:
        return dict(self.scores)

    def score(self, face: Outcome) -> Outcome:
        return self._scores.get(face, 0)


class LargestSet(Question):
    def read(self, notes: Outcome, face: Outcome, count: int) -> Outcome:
        if type(face) is int and type(notes) is int:
            return notes if notes > count else count
        if isinstance(face, Tail) and count > 1:
            return hull((1, self.size), settles=face.vanishes)
        return operations.larger(notes, count)

    def answer(self, dice: Sequence[Outcome]) -> Outcome:
        mine = dice[self.start : self.stop]
        for place, die in enumerate(mine):
            others = mine[place + 1 :] if isinstance(die, Tail) else ()
            if any(operations.equal(die, other) != 0 for other in others):
                return hull((1, len(mine)), settles=hull(mine).vanishes)
        return super().answer(dice)


class LongestRun(Question):
    """Its notes are the longest run so far, and each unbroken run's lowest face and length."""

    def first_notes(self) -> Any:
        return 0, ()

    def among(self, place: int, count: int) -> int:
        # A second die on the same face adds nothing to a run.
        return min(1, super().among(place, count))

    def read(self, notes: Any, face: Outcome, count: int) -> Any:
        longest, runs = notes
        if isinstance(face, Tail):
            return hull((1, self.size), settles=face.vanishes), ()
        length = 1 + dict(runs).get(operations.add(face, 1), 0)
        return operations.larger(longest, length), (*runs, (face, length))

    def step(self, notes: Any, face: Outcome, count: int) -> Any:
        longest, runs = self.read(notes, face, count) if count else notes
        # Forgetting a run once it is broken lets many more rolls share their notes.
        return longest, tuple([run for run in runs if type(face) is str or run[0] - 1 < face])

    def conclude(self, notes: Any) -> Any:
        return notes[0]


@dataclass(frozen=True)
class Ties(Question):
    """How many dice show the highest face, or the lowest."""

    is_highest: bool

    def read(self, notes: Any, face: Outcome, count: int) -> Any:
        if isinstance(face, str):
            raise unordered(face)
        if notes and self.is_highest:
            return notes
        is_unknown = isinstance(face, Tail) and count > 1
        return hull((1, count), settles=bounds(face).vanishes) if is_unknown else count


class EveryDie(QuickQuestion):
    """The dice themselves, highest first."""

    def first_notes(self) -> Any:
        return ()

    def step_all(self, notes: Sequence[Any], face: Any, count: int) -> Sequence[Any]:
        shown = self._entries(face) * count
        return [dice + shown for dice in notes] if shown else notes

    def _entries(self, face: Outcome) -> tuple[Any, ...]:
        return (face,)


@dataclass(frozen=True)
class EveryResult(EveryDie):
    """A given result for each die. Dice whose face is not listed are left out."""

    results: ByFace

    @cached_property
    def _results(self) -> dict[Outcome, tuple[Any]]:
        return {face: (result,) for face, result in self.results}

    def _entries(self, face: Outcome) -> tuple[Any, ...]:
        return self._results.get(face, ())


def unordered(label: str) -> BookError:
    return fault(f'the label "{label}" is neither higher nor lower than another face')


def _are_whole(dice: Sequence[Outcome]) -> bool:
    return set(map(type, dice)) == {int}


def descending(dice: Sequence[Outcome]) -> list[Outcome]:
    """Tails first, then numbers from the highest, then labels."""
    if _are_whole(dice):
        return sorted(dice, reverse=True)  # type: ignore[type-var]
    tails = [die for die in dice if isinstance(die, Tail)]
    labels = sorted(die for die in dice if isinstance(die, str))
    numbers = sorted((die for die in dice if not isinstance(die, Tail | str)), reverse=True)
    return [*tails, *numbers, *labels]


def kept(dice: Sequence[Outcome], start: int, stop: int) -> tuple[Outcome, ...]:
    """The dice at these places, counting from the highest."""
    if stop - start == len(dice):
        return tuple(dice)
    if _are_whole(dice):
        return tuple(descending(dice)[start:stop])
    for die in dice:
        if isinstance(die, str):
            raise unordered(die)
    ordered = descending(dice)
    tails = [die for die in ordered if isinstance(die, Tail)]
    if not tails:
        return tuple(ordered[start:stop])
    # A tail's place in the order is unknown. But the nth highest die lies between the nth highest
    # of the lower bounds and the nth highest of the upper bounds.
    ends = [bounds(die) for die in dice]
    lows = sorted((end.low for end in ends if end.low is not None), reverse=True)
    highs = sorted((end.high for end in ends if end.high is not None), reverse=True)
    whole = hull(dice)
    found: list[Outcome] = []
    for place in range(start, stop):
        low = lows[place] if place < len(lows) else None
        bounded = place - (len(dice) - len(highs))
        high = highs[bounded] if bounded >= 0 else None
        settled = low is not None and low == high
        found.append(
            low if settled and low is not None else Tail(low, high, whole.reach, whole.settles)
        )
    return tuple(found)
