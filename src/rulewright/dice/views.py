"""Pools whose faces stand for something more: a table's row, or a face of one of two pools.

The faces are numbered from 0, so that the usual sweep can go through them. Each question is
changed into one about those numbers.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget
from rulewright.dice.pools import Hand, Pool, ask
from rulewright.dice.questions import Count, Fold, Question, Total, descending
from rulewright.dice.tail import Outcome, Tail


@dataclass(frozen=True)
class Tally(Question):
    """The total of a score for each face."""

    scores: tuple[Any, ...]

    def read(self, notes: Any, face: Any, count: int) -> Any:
        return notes + self.scores[face] * count


@dataclass(frozen=True)
class Assortment(Question):
    """Notes the value of every die, for values that do not come in order."""

    values: tuple[Outcome, ...]

    def first_notes(self) -> Any:
        return ()

    def read(self, notes: Any, face: Any, count: int) -> Any:
        return tuple(descending(notes + (self.values[face],) * count))


@dataclass(frozen=True)
class ByValue(Question):
    """Asks `inner` about values that fall as the faces do. Several faces may share a value.

    Its notes are those of `inner`, the place reached, and the value and the count not yet read.
    """

    inner: Question
    values: tuple[Outcome, ...]
    worths: tuple[int, ...]
    """How many dice one die of each face counts for."""

    def first_notes(self) -> Any:
        return self.inner.first_notes(), 0, None, 0

    def step(self, notes: Any, face: Any, count: int) -> Any:
        notes = *notes[:2], self.values[face], notes[3] + count * self.worths[face]
        is_last = face == 0 or self.values[face - 1] != self.values[face]
        return self._passed_on(notes) if is_last else notes

    def _passed_on(self, notes: Any) -> Any:
        inner, place, value, count = notes
        if value is None:
            return notes
        return self.inner.step(inner, value, self.inner.among(place, count)), place + count, None, 0

    def conclude(self, notes: Any) -> Any:
        return self.inner.conclude(self._passed_on(notes)[0])


@dataclass(frozen=True)
class PairsWon(Question):
    """For a `PoolPair`: the places, among the first `pairs`, where the first pool is higher.

    Its notes are the dice read of each pool, and the places won.
    """

    pairs: int
    sides: tuple[int, ...]

    def first_notes(self) -> Any:
        return 0, 0, 0

    def read(self, notes: Any, face: Any, count: int) -> Any:
        first, second, won = notes
        if self.sides[face]:
            return first, second + count, won
        # The second pool's dice of this face are read already, so those not read are lower.
        won += max(0, min(first + count, self.pairs) - max(first, second))
        return first + count, second, won

    def conclude(self, notes: Any) -> Any:
        return notes[2]


def _renumbered(die: Distribution, numbers: Mapping[Any, int]) -> Distribution:
    weights: dict[Outcome, int] = {}
    for face, weight in die.weighted():
        weights[numbers[face]] = weights.get(numbers[face], 0) + weight
    return Distribution(weights)


@dataclass(frozen=True)
class RenumberedPool:
    """A pool of rows. Rows of one die that are alike in the columns of `values` are one face."""

    pool: Pool
    examples: Sequence[Outcome]
    values: Mapping[str, tuple[Outcome, ...]]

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
        values = {name: tuple(column[row] for row in examples) for name, column in columns.items()}
        return cls(replace(pool, groups=tuple(groups)), examples, values)

    def restored(self, hand: Sequence[Any]) -> Hand:
        return tuple([self.examples[face] for face in hand])

    def about(self, column: str, question: Question) -> Question:
        """The question, as asked of one column."""
        size, values = len(self.pool), self.values[column]
        if isinstance(question, Total | Count) and question.stop - question.start == size:
            return Tally(0, size, tuple(question.read(0, value, 1) for value in values))
        if list(values[::-1]) == descending(values):
            return ByValue(0, size, question, values, (1,) * len(values))
        return Assortment(0, size, values)

    def tally(self, terms: Sequence[tuple[int, str]]) -> Question:
        """The sum of several columns, each times a factor."""
        columns = [[operations.multiply(by, v) for v in self.values[name]] for by, name in terms]
        scores: list[Any] = list(zip(*columns, strict=True))
        return Tally(0, len(self.pool), tuple(map(sum, scores)))


@dataclass(frozen=True)
class PoolPair:
    """Two pools as one. A face that both can show has two numbers, the second pool's the higher."""

    pools: tuple[Pool, Pool]
    values: tuple[Outcome, ...]
    sides: tuple[int, ...]
    """The face that each number stands for, and its pool."""
    pool: Pool

    @classmethod
    def of(cls, first: Any, second: Any) -> PoolPair | None:
        """`None` unless both are plain dice that do not explode."""
        pools = first, second
        if not all(type(pool) is Pool and len(pool) and pool.is_independent for pool in pools):
            return None
        shown = [{face for die, _ in pool.groups for face, _ in die.weighted()} for pool in pools]
        if Tail in map(type, faces := descending(list(shown[0] | shown[1]))):
            return None
        entries = [(face, side) for face in faces[::-1] for side in (0, 1) if face in shown[side]]
        groups = [
            (_renumbered(die, {f: at for at, (f, s) in enumerate(entries) if s == side}), count)
            for side, pool in enumerate(pools)
            for die, count in pool.groups
        ]
        values, sides = zip(*entries, strict=True)
        return cls(pools, values, sides, Pool.of(groups))

    @property
    def faces(self) -> list[Outcome]:
        """Highest first."""
        return list(dict.fromkeys(self.values[::-1]))

    def pairs_won(self, budget: Budget) -> Distribution:
        question = PairsWon(0, len(self.pool), min(map(len, self.pools)), self.sides)
        return ask(self.pool, question, budget)

    def split(self, hand: Sequence[Any]) -> list[Hand]:
        return [tuple([self.values[n] for n in hand if self.sides[n] == side]) for side in (0, 1)]

    def _by_value(self, question: Question, worths: tuple[int, int]) -> Question:
        each = tuple(worths[side] for side in self.sides)
        return ByValue(0, len(self.pool), question, self.values, each)

    def seen_by(self, side: int) -> Pool:
        """A pool to put one side's questions to: of its size, but with the faces of both."""
        return Pool.of([(Distribution.of(self.faces), len(self.pools[side]))])

    def about(self, side: int, question: Question) -> Question:
        """The question, as asked of one of the pools."""
        return self._by_value(question, (1 - side, side))

    def fold(self, function: str, scores: tuple[tuple[Any, ...], ...]) -> Question:
        """`scores` go by face, then by the count in the first pool, then in the second."""
        fold = Fold(0, len(scores[0]), function, scores)
        return self._by_value(fold, (len(self.pools[1]) + 1, 1))
