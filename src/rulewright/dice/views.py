"""Pools whose faces stand for something else: a table's row, or a face of one of two pools.

The usual sweep goes through the faces. Each question about what they stand for is changed into one
about the faces.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget
from rulewright.dice.pools import Pool
from rulewright.dice.questions import (
    Additive,
    ByFace,
    Question,
    QuickQuestion,
    Tally,
    descending,
    unordered,
)
from rulewright.dice.tail import Outcome, Tail


def about_values(question: Question, values: Mapping[Any, Outcome], size: int) -> Question:
    """A question about a value for each face, as one about the faces of `size` dice.

    `values` go from the highest face down. Dice whose face is not among them are left out.
    """
    if question.size < size and (label := next(filter(_is_label, values.values()), None)):
        raise unordered(str(label))
    if isinstance(question, Additive) and question.size == size:
        return Tally(0, size, tuple([(f, question.score(value)) for f, value in values.items()]))
    if list(values.values()) == descending(list(values.values())):
        return ByValue(0, size, question, tuple([(f, (value, 1)) for f, value in values.items()]))
    return Assortment(0, size, question, tuple(values.items()))


def _is_label(value: Outcome) -> bool:
    return isinstance(value, str)


@dataclass(frozen=True)
class ByValue(Question):
    """Asks `inner` about values that fall as the faces do. Several faces may share a value.

    Its notes are those of `inner`, the place reached, and the count that is not passed on yet.
    """

    inner: Question
    values: ByFace
    """Each face's value, and how many dice one die of that face counts for."""

    @cached_property
    def _faces(self) -> dict[Outcome, tuple[Outcome, int, bool]]:
        last = {value: face for face, (value, _) in self.values}
        return {face: (value, worth, last[value] == face) for face, (value, worth) in self.values}

    def first_notes(self) -> Any:
        return self.inner.first_notes(), 0, 0

    def step(self, notes: Any, face: Outcome, count: int) -> Any:
        if face not in self._faces:
            return notes
        (inner, place, held), (value, worth, is_last) = notes, self._faces[face]
        held += count * worth
        if not is_last:
            return inner, place, held
        if self.inner.size >= self.size:
            return self.inner.step(inner, value, held), 0, 0
        inner = self.inner.step(inner, value, self.inner.among(place, held))
        return inner, min(place + held, self.inner.stop), 0

    def conclude(self, notes: Any) -> Any:
        return self.inner.conclude(notes[0])


@dataclass(frozen=True)
class Assortment(Question):
    """Asks `inner` about values that do not come in order. Its notes are all the values."""

    inner: Question
    values: ByFace

    @cached_property
    def _values(self) -> dict[Outcome, Outcome]:
        return dict(self.values)

    def first_notes(self) -> Any:
        return ()

    def read(self, notes: Any, face: Outcome, count: int) -> Any:
        if face not in self._values:
            return notes
        return tuple(descending(notes + (self._values[face],) * count))

    def conclude(self, notes: Any) -> Any:
        counts, found, place = Counter(notes), self.inner.first_notes(), 0
        for value in descending(list(set(self._values.values()))):
            found = self.inner.step(found, value, self.inner.among(place, counts[value]))
            place += counts[value]
        return self.inner.conclude(found)


@dataclass(frozen=True)
class PairsWon(QuickQuestion):
    """For a `PoolPair`: the places, among the first `pairs`, where the winner's die is higher.

    Its notes are the dice read of the winner and of the loser, the places won, and the winner's
    dice that are held back. A tie is no win, so on a face that both pools can show, the winner's
    dice are held back until the loser's have been read.
    """

    pairs: int
    winner: frozenset[int]
    """The faces of the pool whose wins are counted."""
    waiting: frozenset[int]
    """Those of them that come just before the loser's face of the same value."""

    def first_notes(self) -> Any:
        return 0, 0, 0, 0

    def step_all(self, notes: Sequence[Any], face: Any, count: int) -> Sequence[Any]:
        if face in self.waiting:
            return [(mine, theirs, won, count) for mine, theirs, won, _ in notes]
        more, others = (count, 0) if face in self.winner else (0, count)
        after = []
        for mine, theirs, won, held in notes:
            # The loser's dice that are not read yet are lower.
            read, theirs = mine + held + more, theirs + others
            wins = (read if read < self.pairs else self.pairs) - (theirs if theirs > mine else mine)
            after.append((read, theirs, won + wins if wins > 0 else won, 0))
        return after

    def conclude(self, notes: Any) -> Any:
        return notes[2]


def _renumbered(die: Distribution, numbers: Mapping[Any, int]) -> Distribution:
    weights: dict[Outcome, int] = {}
    for face, weight in die.weighted():
        weights[numbers[face]] = weights.get(numbers[face], 0) + weight
    return Distribution(weights)


@dataclass(frozen=True)
class RenumberedPool:
    """A pool of rows, numbered from 0. Rows that are alike in all of `columns` are one face."""

    pool: Pool
    examples: Sequence[Outcome]
    """A row for each face."""
    columns: Mapping[str, Mapping[int, Outcome]]
    """Each column's value for each face, from the highest face down."""

    @classmethod
    def of(
        cls, pool: Pool, columns: Mapping[str, Mapping[Any, Any]], budget: Budget
    ) -> RenumberedPool | None:
        """`columns` have a value for each row. `None` if any of those is a roll."""
        cells = [cell for column in columns.values() for cell in column.values()]
        budget.spend(40 * len(cells))
        if any(isinstance(cell, Distribution | Tail) for cell in cells):
            return None
        # Only one column can be read in order, and the most varied gains most by it.
        main = max(columns.values(), key=lambda column: len(set(column.values())))
        ranks = {value: -at for at, value in enumerate(descending(list(set(main.values()))))}
        examples: list[Outcome] = []
        groups = []
        for die, count in pool.groups:
            alike: dict[tuple[Any, ...], int] = {}
            numbers = {}
            for row in sorted(die.known, key=lambda row: ranks[main[row]]):
                cells = [column[row] for column in columns.values()]
                numbers[row] = alike.setdefault(tuple(cells), len(examples))
                examples += [row] * (numbers[row] == len(examples))
            groups.append((_renumbered(die, numbers), count))
        faces = list(enumerate(examples))[::-1]
        values = {name: {at: column[row] for at, row in faces} for name, column in columns.items()}
        return cls(replace(pool, groups=tuple(groups)), examples, values)

    def tally(self, terms: Sequence[tuple[int, str]]) -> Question:
        """The sum of several columns, each times a factor."""
        scores: dict[Outcome, Outcome] = {}
        for factor, name in terms:
            for face, value in self.columns[name].items():
                scores[face] = operations.add(
                    scores.get(face, 0), operations.multiply(factor, value)
                )
        return Tally(0, len(self.pool), tuple(scores.items()))


@dataclass(frozen=True)
class PoolPair:
    """Two pools as one. A face that both can show has two numbers, the second pool's the higher."""

    pools: tuple[Pool, Pool]
    values: tuple[dict[int, Outcome], ...]
    """For each pool, the face that each of its numbers stands for, from the highest down."""
    pool: Pool

    @classmethod
    def of(cls, first: Any, second: Any) -> PoolPair | None:
        """`None` unless both are dice that do not explode."""
        pools = first, second
        if not all(type(pool) is Pool and len(pool) and not pool.deck for pool in pools):
            return None
        shown = [set(pool.faces) for pool in pools]
        if Tail in map(type, faces := descending(list(shown[0] | shown[1]))):
            return None
        numbers = [
            {face: side - 2 * at for at, face in enumerate(faces) if face in shown[side]}
            for side in (0, 1)
        ]
        groups = [
            (_renumbered(die, numbers[side]), count)
            for side, pool in enumerate(pools)
            for die, count in pool.groups
        ]
        values = tuple({number: face for face, number in side.items()} for side in numbers)
        return cls(pools, values, Pool.of(groups))

    @property
    def faces(self) -> list[Outcome]:
        """Highest first."""
        return descending(list({*self.values[0].values(), *self.values[1].values()}))

    def pairs_won(self, side: int) -> Question | None:
        """The pairs that one pool wins. `None` if a pool has labels, or drops its highest dice."""
        if any(pool.start for pool in self.pools) or any(map(_is_label, self.faces)):
            return None
        winner, loser = self.values[side], self.values[1 - side]
        waiting = frozenset(n for n, face in winner.items() if loser.get(n - 1) == face)
        return PairsWon(0, len(self.pool), min(map(len, self.pools)), frozenset(winner), waiting)

    def about(self, side: int, question: Question) -> Question:
        """The question, as asked of one of the pools."""
        pool = self.pools[side]
        shifted = replace(
            question, start=question.start + pool.start, stop=question.stop + pool.start
        )
        if question.size == sum(count for _, count in pool.groups):
            # It is about every die, so no places need to be counted.
            shifted = replace(question, stop=len(self.pool))
        return about_values(shifted, self.values[side], len(self.pool))

    def about_both(self, question: Question) -> Question:
        """A question whose count, for each face, tells how many dice of each pool show it.

        That is the first pool's count times one more than the second's size, plus the second's.
        """
        worths = len(self.pools[1]) + 1, 1
        values = [(n, (face, worths[s])) for s in (0, 1) for n, face in self.values[s].items()]
        whole = replace(question, stop=len(self.pool))
        return ByValue(0, len(self.pool), whole, tuple(sorted(values, reverse=True)))
