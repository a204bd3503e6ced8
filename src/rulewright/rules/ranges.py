"""Ranges as people type them: `1-2`, `1 to 2`, `3, 4`, `96-00`, `21+`, `<1`, `2 or less`."""

from __future__ import annotations

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from rulewright.dice.numbers import Number, int_if_whole
from rulewright.rules.numerals import DASHES, MAX_NUMERAL_LENGTH, parse_number

_USUAL = re.compile(r"([0-9]+)[-–]([0-9]+)")
_BETWEEN = re.compile(rf"\.\.\.?|…|\bto\b|(?<=[0-9])to|--|[{re.escape(DASHES)}~]")
_LIST = re.compile(r"\s*(?:,|;|&|\bor\b|\band\b)\s*")
# Each spelling of an open range: whether it runs upwards, and whether it leaves out its end.
_OPEN = (
    (re.compile(r"(?:>=|≥|at least)(.+)"), True, False),
    (re.compile(r"(?:<=|≤|up to|at most)(.+)"), False, False),
    (re.compile(r"(?:>|over|above|more than)(.+)"), True, True),
    (re.compile(r"(?:<|under|below|less than)(.+)"), False, True),
    (re.compile(r"(.+?)(?:\+|(?:or|and) (?:more|higher|above|over|up|greater))"), True, False),
    (re.compile(r"(.+?)(?:[-–−]|(?:or|and) (?:less|lower|below|under|fewer))"), False, False),
)

End = tuple[int, Number, int]
"""A sort key for a band's end: (±1 if it is infinite, the number, ±1 if that is excluded)."""


@dataclass(frozen=True)
class Band:
    """All numbers from `low` to `high`. An end that is `None` runs on for ever."""

    low: Fraction | None
    high: Fraction | None
    low_open: bool = False
    """Whether `low` itself is left out, as in `>3`."""
    high_open: bool = False

    def __contains__(self, number: Number) -> bool:
        return self.start <= (0, number, 0) <= self.end

    @property
    def point(self) -> Fraction | None:
        """The band's number, if it has only one."""
        return self.low if self.low == self.high else None

    @property
    def first(self) -> int | None:
        """The lowest whole number in the band."""
        if self.low is None:
            return None
        return math.floor(self.low) + 1 if self.low_open else math.ceil(self.low)

    @property
    def last(self) -> int | None:
        if self.high is None:
            return None
        return math.ceil(self.high) - 1 if self.high_open else math.floor(self.high)

    @cached_property
    def start(self) -> End:
        return (-1, 0, 0) if self.low is None else (0, int_if_whole(self.low), int(self.low_open))

    @cached_property
    def end(self) -> End:
        return (1, 0, 0) if self.high is None else (0, int_if_whole(self.high), -self.high_open)

    def among(self, numbers: Sequence[Number]) -> list[Number]:
        """Those of the sorted `numbers` that lie in the band."""
        start = 0 if self.low is None else bisect_left(numbers, self.low)
        end = None if self.high is None else bisect_right(numbers, self.high)
        return [number for number in numbers[start:end] if number in self]

    def meet(self, other: Band) -> Band | None:
        """The intersection of two bands, or `None` if it is empty."""
        later = self if self.start >= other.start else other
        earlier = self if self.end <= other.end else other
        if later.start > earlier.end:
            return None
        return Band(later.low, earlier.high, later.low_open, earlier.high_open)

    def __str__(self) -> str:
        if self.low is None:
            return f"<{self.high}" if self.high_open else f"{self.high} or less"
        if self.high is None:
            return f">{self.low}" if self.low_open else f"{self.low}+"
        if self.point is not None:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def parse_band(text: str, decimal_mark: str = ".") -> Band | None:
    """The numbers that `text` covers. As on percentile dice, `00` is 100."""
    text = " ".join(text.casefold().split())
    if len(text) > MAX_NUMERAL_LENGTH:
        return None
    if (usual := _USUAL.fullmatch(text)) and (low := int(usual[1])) <= (high := int(usual[2])):
        return Band(Fraction(low), Fraction(high))
    if (number := parse_number(text, decimal_mark)) is not None:
        if len(text) > 1 and not text.strip("0"):
            number = Fraction(10 ** len(text))
        return Band(number, number)
    for pattern, upwards, is_open in _OPEN:
        found = pattern.fullmatch(text)
        if found and (end := parse_number(found[1], decimal_mark)) is not None:
            return Band(end, None, low_open=is_open) if upwards else Band(None, end, False, is_open)
    return _between(text, decimal_mark) or _listed(text, decimal_mark)


def _between(text: str, decimal_mark: str) -> Band | None:
    for index in range(1, len(text)):
        if not (mark := _BETWEEN.match(text, index)):
            continue
        before, after = text[:index], text[mark.end() :].strip()
        low = parse_number(before, decimal_mark)
        if low is not None and low < 0 and mark[0] == "--":
            after = "-" + after
        high = parse_number(after, decimal_mark)
        if low is None or high is None:
            continue
        if high < low and len(after) > 1 and not after.strip("0"):
            high = Fraction(10 ** len(after))
        if low <= high:
            return Band(low, high)
        # Penalties and descending armour class run downwards: `-1 to -3`, `9-7`.
        return Band(high, low)
    return None


def _listed(text: str, decimal_mark: str) -> Band | None:
    """Consecutive whole numbers, as in `3, 4` or `5 or 6`."""
    numbers = [parse_number(item, decimal_mark) for item in _LIST.split(text)]
    whole = [number for number in numbers if number is not None and number.denominator == 1]
    if len(whole) == len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(whole)):
        return Band(whole[0], whole[-1])
    return None


def describe_bands(bands: Iterable[Band]) -> str:
    """The bands in few words, with neighbours joined: `1-14, 20+`."""
    joined: list[Band] = []
    for band in sorted(bands, key=lambda band: band.start):
        before = joined[-1] if joined else None
        if before and before.low is not None and before.high in (band.low, (band.low or 0) - 1):
            joined[-1] = Band(before.low, band.high, before.low_open, band.high_open)
        else:
            joined.append(band)
    return ", ".join(map(str, joined))
