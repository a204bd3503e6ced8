"""Proves that a result is the same for every member of an open band, such as `21+`.

The engine can calculate with a number of which only bounds are known. Where the bounds leave the
result undecided, they are halved, down to single members.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulewright.diagnostics import BookError
from rulewright.dice.tail import Outcome, Tail
from rulewright.formula.syntax import Formula
from rulewright.formula.values import UNKNOWN_REACH
from rulewright.rules.ranges import Band

MAX_PARTS = 2_000

Value = Outcome | Formula
Place = tuple[Value, ...]
"""A value on each axis. A `Tail` stands for every whole number within its bounds."""


@dataclass(frozen=True)
class Interval:
    """A stretch of an open band, from `first` to `last` steps past `origin`, its closed end.

    With no `last` it is endless. `cuts` is how many times the band was halved to get it.
    """

    origin: int
    step: int
    first: int = 0
    last: int | None = None
    cuts: int = 0

    @classmethod
    def of(cls, band: Band) -> Interval:
        return cls(band.first or 0, 1) if band.high is None else cls(band.last or 0, -1)

    @property
    def value(self) -> int | Tail:
        near = self.origin + self.step * self.first
        far = None if self.last is None else self.origin + self.step * self.last
        if near == far:
            return near
        low, high = (near, far)[:: self.step]
        return Tail(low, high, UNKNOWN_REACH * (1 + abs(near)), settles=False)

    def halves(self) -> tuple[Interval, Interval]:
        middle = 2 * self.first if self.last is None else (self.first + self.last) // 2
        ends = (self.first, middle), (middle + 1, self.last)
        near, far = (Interval(self.origin, self.step, *pair, self.cuts + 1) for pair in ends)
        return near, far


@dataclass(frozen=True)
class Counterexample:
    """Why an open band could not be shown to have one result."""

    index: int
    """The position of the band among the axes."""
    member: int | None = None
    """A member with another result, or an error. `None` if the search gave up."""


def find_counterexample(
    parts: Sequence[Value | Interval], result_at: Callable[[Place], object]
) -> Counterexample | None:
    """`None` if all members give one result. `result_at` raises where bounds do not decide it."""
    start = tuple(part.origin if isinstance(part, Interval) else part for part in parts)
    expected, pending = result_at(start), [tuple(parts)]
    for _ in range(MAX_PARTS):
        box = pending.pop()
        place = tuple(part.value if isinstance(part, Interval) else part for part in box)
        intervals = {index: part for index, part in enumerate(box) if isinstance(part, Interval)}
        wide = [index for index in intervals if isinstance(place[index], Tail)]
        if _gives(expected, result_at, place):
            if not pending:
                return None
        elif wide:
            at = min(wide, key=lambda index: intervals[index].cuts)
            pending += [(*box[:at], half, *box[at + 1 :]) for half in intervals[at].halves()[::-1]]
        else:
            at = max(intervals, key=lambda index: intervals[index].first)
            return Counterexample(
                at, intervals[at].origin + intervals[at].step * intervals[at].first
            )
    return Counterexample(max(intervals, key=lambda index: intervals[index].first))


def _gives(expected: object, result_at: Callable[[Place], object], place: Place) -> bool:
    try:
        return result_at(place) == expected
    except BookError:
        return False
