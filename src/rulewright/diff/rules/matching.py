"""Decides which old row or column became which new one."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from rulewright.rules.ranges import Band

T = TypeVar("T")


class Pairing(Generic[T]):
    """Pairs the items of an old list with those of a new one. `pairs` holds their positions."""

    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.pairs: list[tuple[int, int]] = []
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))
        """What is still unpaired."""

    def by(self, *keys: Callable[[T], Hashable]) -> Pairing[T]:
        """Pair, in order, the items for which a function gives equal keys, other than `None`.

        The functions are tried in turn, so give the most reliable first.
        """
        for key in keys:
            waiting: dict[Hashable, deque[int]] = defaultdict(deque)
            for place, item in self.old.items():
                waiting[key(item)].append(place)
            waiting.pop(None, None)
            for place, item in list(self.new.items()):
                if queue := waiting.get(key(item)):
                    self.pairs.append((queue[0], place))
                    del self.old[queue.popleft()], self.new[place]
        return self


@dataclass(frozen=True)
class RowOrColumn:
    """What identifies a row or a column when two versions of a table are compared."""

    heading: str
    within: str
    """The headings above or before its own."""
    name: Hashable
    """Its key, which may differ from its printed heading."""
    band: Band | None
    contents: Hashable


@dataclass(frozen=True)
class Match:
    """A row's or column's old and new position. One is `None` if it was added or removed."""

    old: int | None
    new: int | None
    heading: str
    """Its heading, or if the bands have changed, the range that both versions cover."""
    is_rebanded: bool = False


def match_lines(old: Sequence[RowOrColumn], new: Sequence[RowOrColumn]) -> list[Match]:
    """Match rows or columns. The result is in the new order, with those removed last."""
    pairing = Pairing(old, new).by(
        lambda line: (line.within, line.heading, line.contents),
        lambda line: (line.within, line.heading),
        lambda line: line.name,
    )
    matches = list(_by_overlap(pairing))
    pairing.by(lambda line: line.heading or None, lambda line: None if line.band else line.contents)
    matches += [Match(before, after, new[after].heading) for before, after in pairing.pairs]
    matches += [Match(None, place, line.heading) for place, line in pairing.new.items()]
    matches += [Match(place, None, line.heading) for place, line in pairing.old.items()]
    return sorted(matches, key=lambda match: (match.new is None, match.new or 0, match.old is None))


def _by_overlap(pairing: Pairing[RowOrColumn]) -> Iterator[Match]:
    """Match the unpaired bands that overlap, and take them out of `pairing`."""
    old, new = dict(pairing.old), dict(pairing.new)
    shared: dict[tuple[str, int], list[Band]] = defaultdict(list)
    for after, line in new.items():
        for before, other in old.items():
            is_same_group = line.within == other.within
            if is_same_group and line.band and other.band and (both := line.band.meet(other.band)):
                shared["old", before].append(both)
                shared["new", after].append(both)
                named = next((each.heading for each in (line, other) if each.band == both), None)
                yield Match(before, after, named or _spelt(both), is_rebanded=True)
    for (side, place), parts in shared.items():
        line = (pairing.old if side == "old" else pairing.new).pop(place)
        assert line.band is not None
        for rest in map(_spelt, _uncovered(line.band, parts)):
            yield (
                Match(place, None, rest, True) if side == "old" else Match(None, place, rest, True)
            )


def _uncovered(band: Band, parts: Sequence[Band]) -> Iterator[Band]:
    """The runs of whole numbers in `band` that none of its `parts` holds."""

    def run(first: int | None, last: int | None) -> Iterator[Band]:
        if first is None or last is None or first <= last:
            low, high = (None if end is None else Fraction(end) for end in (first, last))
            yield Band(low, high)

    start = band.first
    for part in sorted(parts, key=lambda part: part.start):
        if part.first is not None:
            yield from run(start, part.first - 1)
        if part.last is None:
            return
        start = part.last + 1
    yield from run(start, band.last)


def _spelt(band: Band) -> str:
    if band.low is not None and band.high is not None and (band.low_open or band.high_open):
        return f"{'>' * band.low_open}{band.low} to {'<' * band.high_open}{band.high}"
    return str(band)
