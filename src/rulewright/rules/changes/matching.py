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
    """Pairs positions in two lists, by the surest likeness first."""

    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.pairs: list[tuple[int, int]] = []
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))
        """What is still unpaired."""

    def by(self, *keys: Callable[[T], Hashable]) -> Pairing[T]:
        """Items that are alike pair off in order. A likeness of `None` matches nothing."""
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
    """A row or a column, as far as it takes to recognise it."""

    heading: str
    within: str
    """The headings above or before its own."""
    name: Hashable
    """What it answers to, whatever it prints as."""
    band: Band | None
    contents: Hashable


@dataclass(frozen=True)
class Match:
    """One side is `None` for what was added or removed."""

    old: int | None
    new: int | None
    heading: str
    """Of the part that both cover, where bands were redrawn."""
    is_rebanded: bool = False


def match_lines(old: Sequence[RowOrColumn], new: Sequence[RowOrColumn]) -> list[Match]:
    """In the new order, with what was removed last."""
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
    """Takes the bands that share numbers out of `pairing`, cut where either side has an edge."""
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
