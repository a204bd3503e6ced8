"""Tells the lines that start a table's entries from wrapped lines that start with a number."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from rulewright.importers.pasted.lines import PastedLine
from rulewright.rules.numerals import DASHES
from rulewright.rules.ranges import parse_band

MAX_NUMBER = 9999
LIKELY = 2
"""A start with this score or more looks like one, whatever its number."""

_DASH = f"[{re.escape(DASHES)}―~]"
_OPEN_END = r"\+| or (?:less|lower|more|higher)"
_AFTER = rf"(?P<mark>[.):](?![0-9])|\s+{_DASH}(?=\s)|(?=\s|$|[A-Z][a-z ]))\s*"
_TIGHT, _LOOSE = (
    re.compile(rf"\s*(?P<key>[0-9]{{1,4}}(?:{between}[0-9]{{1,4}}|{_OPEN_END})?){_AFTER}")
    for between in (_DASH, rf"(?: ?{_DASH}{{1,2}} ?| to )")
)
_UNFINISHED = re.compile(
    r"(?:[,(+×]|\b(?:a|an|and|at|by|for|from|in|is|of|on|or|than|the|to|with|within|worth|DC))$"
)


@dataclass(frozen=True)
class EntryStart:
    index: int
    """Of its line."""
    key: str
    low: int
    high: int
    mark: str
    """What follows the number, such as a full stop."""
    end: int
    """Where its text starts in the line."""


def results_of(dice: str) -> Sequence[int]:
    """What the dice can roll. For those that we do not know, it is empty."""
    found = re.fullmatch(r"([0-9]{0,2})d([0-9]{1,4})", dice.lower().replace("%", "100"))
    if not found:
        return ()
    count, sides = int(found[1] or 1), found[2]
    if count == 1 and re.fullmatch(r"([23468])\1+", sides):
        faces = "12345678"[: int(sides[0])]
        return [int("".join(digits)) for digits in product(faces, repeat=len(sides))]
    return range(count, count * int(sides) + 1)


def entry_start(text: str, index: int = 0, *, dashes_part: bool = False) -> EntryStart | None:
    """With `dashes_part`, `1 - 2 rats` is entry 1, and not entries 1 and 2."""
    if not (found := (_TIGHT if dashes_part else _LOOSE).match(text)):
        return None
    key = re.sub(f" ?{_DASH}+ ?", lambda dash: "-" if dash[0].strip() == "-" else "–", found["key"])
    if not (band := parse_band(key)):
        return None
    low, high = band.first or 0, MAX_NUMBER if band.last is None else band.last
    return EntryStart(index, key, low, high, found["mark"].strip(), found.end())


@dataclass
class EntrySequence:
    """The entries of the table that starts at the first of `lines`."""

    lines: Sequence[PastedLine]
    results: Sequence[int]
    starts: list[EntryStart] = field(default_factory=list)
    doubts: list[tuple[EntryStart, EntryStart, bool]] = field(default_factory=list)
    """The start that was chosen, its rival, and whether they are equally likely."""
    _found: list[EntryStart] = field(default_factory=list)
    _by_low: dict[int, list[EntryStart]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def of(
        cls, lines: Sequence[PastedLine], results: Sequence[int], allows_gaps: bool = False
    ) -> EntrySequence:
        sequence = cls(lines, results)
        parted = sum(bool(re.match(rf"\s*\S+\s+{_DASH}\s+\D", line.text)) for line in lines[:6])
        for index, line in enumerate(lines):
            if start := entry_start(line.text, index, dashes_part=parted > 1):
                # A ten-sided die shows 0 for 10.
                if start.key == "0" and index and results and results[-1] == 10:
                    start = replace(start, key="10", low=10, high=10)
                sequence._found.append(start)
                sequence._by_low[start.low].append(start)
        start = next((each for each in sequence._found[:1] if each.index == 0), None)
        while start:
            sequence.starts.append(start)
            start = sequence._next() or (sequence._after_a_gap() if allows_gaps else None)
        return sequence

    @property
    def is_complete(self) -> bool:
        if not (self.results and self.starts[1:]):
            return False
        # A percentile table may run from 00 to 99.
        return self.starts[-1].high >= self.results[-1] - self.starts[0].key.startswith("00")

    def number_after(self, start: EntryStart) -> int:
        if start.index == 0 and start.key == "00":
            return 1
        place = bisect_right(self.results, start.high)
        return self.results[place] if place < len(self.results) else start.high + 1

    def score(self, start: EntryStart) -> int:
        """How much a line looks like the start of an entry, given how the first one looks."""
        first, before = self.starts[0], self.lines[start.index - 1]
        is_like_first = self._opening(start) == self._opening(first)
        return (
            (2 if is_like_first else -1 if self._opening(start) == "lower" else 1)
            + (0 if start.mark == first.mark else -2)
            + (1 if before.ends_a_sentence else -2 if _UNFINISHED.search(before.text[-9:]) else 0)
        )

    def _opening(self, start: EntryStart) -> str:
        character = self.lines[start.index].text[start.end : start.end + 1]
        return "lower" if character.islower() else "other" if character else "none"

    def later(self, low: int, index: int) -> list[EntryStart]:
        """The next few lines after `index` that start with that number."""
        found = self._by_low.get(low, [])
        place = bisect_right(found, index, key=lambda start: start.index)
        return found[place : place + 10]

    def _next(self) -> EntryStart | None:
        last = self.starts[-1]
        rivals = self.later(self.number_after(last), last.index)
        # A table may go on past its dice, for a roll with a modifier.
        if self.is_complete or not self.results:
            rivals = [start for start in rivals if self.score(start) > 0]
        if not rivals:
            return None
        likely = next((start for start in rivals if self.score(start) >= LIKELY), rivals[0])
        following = self.later(self.number_after(likely), likely.index)
        ends = (start.index for start in following if self.score(start) >= LIKELY)
        end = next(ends, None) or paragraph_end(self.lines, likely.index)
        best, *others = sorted(
            (start for start in rivals if start.index < end), key=self.score, reverse=True
        )
        if others and (lead := self.score(best) - self.score(others[0])) < LIKELY:
            self.doubts.append((best, others[0], lead == 0))
        return best

    def _after_a_gap(self) -> EntryStart | None:
        last = self.starts[-1]
        if self.is_complete or not self.results:
            return None
        place = bisect_right(self._found, last.index, key=lambda start: start.index)
        later = (s for s in self._found[place:] if last.low <= s.low <= self.results[-1])
        return next((start for start in later if self.score(start) >= LIKELY), None)


def paragraph_end(lines: Sequence[PastedLine], index: int) -> int:
    """The index of the first line after `index` that has a blank line above it."""
    ends = (n for n in range(index + 1, len(lines)) if lines[n].number > lines[n - 1].number + 1)
    return next(ends, len(lines))
