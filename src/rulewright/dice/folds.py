"""Questions that add up, or take the best of, scores that depend on how many dice show a face.

A score is a number if the scores are added up. Otherwise it is a tuple, of which the greatest wins
and the last entry is the answer. `NO_SCORE` is less than any other.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.dice.numbers import int_if_whole
from rulewright.dice.questions import ByFace, Question, QuickQuestion
from rulewright.dice.tail import Outcome

NO_SCORE = ()


def _answer(score: Any) -> Any:
    return (score[-1] if score else NO_SCORE) if type(score) is tuple else int_if_whole(score)


@dataclass(frozen=True)
class SumByFace(QuickQuestion):
    """`scores` has, for each face, a score for each number of dice that may show it."""

    scores: ByFace
    base: Any
    """The score before any face is read."""

    @cached_property
    def _scores(self) -> dict[Outcome, Sequence[Any]]:
        return dict(self.scores)

    def first_notes(self) -> Any:
        return self.base

    def step_all(self, notes: Sequence[Any], face: Any, count: int) -> Sequence[Any]:
        score = self._scores[face][count]
        return [total + score for total in notes] if score else notes

    def conclude(self, notes: Any) -> Any:
        return _answer(notes)


@dataclass(frozen=True)
class BestByFace(QuickQuestion):
    """The same for the best score. Its notes are that score's rank, which is quick to compare."""

    scores: ByFace
    base: Any

    @cached_property
    def _ranked(self) -> list[Any]:
        return sorted({self.base, *(score for _, row in self.scores for score in row)})

    @cached_property
    def _ranks(self) -> dict[Outcome, list[int]]:
        ranks = {score: rank for rank, score in enumerate(self._ranked)}
        return {face: [ranks[score] for score in row] for face, row in self.scores}

    def first_notes(self) -> Any:
        return self._ranked.index(self.base)

    def step_all(self, notes: Sequence[Any], face: Any, count: int) -> Sequence[Any]:
        rank = self._ranks[face][count]
        return [best if best > rank else rank for best in notes] if rank else notes

    def conclude(self, notes: Any) -> Any:
        return _answer(self._ranked[notes])


Turn = tuple[frozenset[Outcome], ...]
"""The sets of faces that one turn of a loop counts."""


@dataclass(frozen=True)
class FoldOfCounts(Question):
    """For a loop that counts several faces at each turn, such as `k` and `k + 1`.

    Its notes are the score so far, and each turn's counts. Once a turn's lowest face is read, the
    turn is scored and its counts are forgotten, so that many rolls come to share their notes.
    """

    faces: tuple[Outcome, ...]
    """Highest first."""
    turns: tuple[Turn, ...]
    score: Callable[[int, tuple[int, ...]], Any]
    """Takes a turn's number and its counts."""
    combine: Callable[[Any, Any], Any]
    base: Any

    @cached_property
    def _lowest(self) -> list[Outcome]:
        """The face after which each turn is scored."""
        counted = (frozenset().union(*turn) for turn in self.turns)
        return [[self.faces[0], *filter(each.__contains__, self.faces)][-1] for each in counted]

    @cached_property
    def _counting(self) -> dict[Outcome, list[int]]:
        """The turns that each face matters to."""
        return {
            face: [
                at
                for at, turn in enumerate(self.turns)
                if self._lowest[at] == face or any(face in faces for faces in turn)
            ]
            for face in self.faces
        }

    def first_notes(self) -> Any:
        return self.base, *((0,) * len(turn) for turn in self.turns)

    def step(self, notes: Any, face: Outcome, count: int) -> Any:
        found, *counts = notes
        for at in self._counting[face]:
            pairs = zip(counts[at], self.turns[at], strict=True)
            counts[at] = tuple([before + count * (face in faces) for before, faces in pairs])
            if self._lowest[at] == face:
                found, counts[at] = self.combine(found, self.score(at, counts[at])), None
        return found, *counts

    def conclude(self, notes: Any) -> Any:
        return _answer(notes[0])
