"""The part of an exploding roll that has not been computed.

An explosion is followed to some depth. All that lies beyond is one outcome, a `Tail`, such as "41
or more". Arithmetic on a tail is interval arithmetic. So a comparison that the bounds decide has an
exact answer, and any other gives a tail from 0 to 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rulewright.dice.numbers import Number, Scalar, int_if_whole


@dataclass(frozen=True)
class Tail:
    """An outcome of which only the bounds are known."""

    low: Number | None
    high: Number | None
    """An end is `None` where there is no bound."""
    reach: int
    """A generous bound on its average absolute value, which limits the error of a mean."""
    settles: bool = True
    """Whether a comparison with any number is decided once explosions are followed far enough."""
    labelled: bool = False
    """Whether it may be a label."""

    @property
    def rising(self) -> bool:
        return self.low is not None and self.high is None

    @property
    def falling(self) -> bool:
        return self.low is None and self.high is not None

    @property
    def vanishes(self) -> bool:
        """Whether it disappears altogether once explosions are followed far enough."""
        return self.settles and not (self.rising or self.falling)


Outcome = Scalar | Tail
Amount = Number | Tail


def bounds(value: Outcome) -> Tail:
    """Any outcome as a tail. A number's two bounds are equal."""
    if isinstance(value, Tail):
        return value
    if isinstance(value, str):
        return Tail(None, None, 0, labelled=True)
    return Tail(value, value, ceil(value if value > 0 else -value))


def narrowed(tail: Tail) -> Amount:
    """The tail, or a plain number if its two bounds are equal."""
    return tail.low if tail.low is not None and tail.low == tail.high else tail


def hull(values: Iterable[Outcome], *, settles: bool = True) -> Tail:
    """The narrowest tail that covers all of the values."""
    first, *others = map(bounds, values)
    low, high, reach, labelled = first.low, first.high, first.reach, first.labelled
    settles = settles and first.settles
    for tail in others:
        low = None if low is None or tail.low is None else min(low, tail.low)
        high = None if high is None or tail.high is None else max(high, tail.high)
        reach = max(reach, tail.reach)
        settles, labelled = settles and tail.settles, labelled or tail.labelled
    return Tail(low, high, reach, settles, labelled)


def undecided(settles: bool) -> Tail:
    """A tail that may be true or false."""
    return Tail(0, 1, 1, settles)


def add(a: Tail, b: Tail) -> Tail:
    opposed = (a.rising and b.falling) or (a.falling and b.rising)
    return Tail(
        None if a.low is None or b.low is None else a.low + b.low,
        None if a.high is None or b.high is None else a.high + b.high,
        a.reach + b.reach,
        a.settles and b.settles and not opposed,
    )


def negate(a: Tail) -> Tail:
    low, high = (None if end is None else -end for end in (a.high, a.low))
    return Tail(low, high, a.reach, a.settles)


def multiply(a: Tail, b: Tail) -> Amount:
    if a.low == a.high == 0 or b.low == b.high == 0:
        return 0
    if a.high is not None and a.high <= 0:
        return narrowed(negate(bounds(multiply(negate(a), b))))
    if b.high is not None and b.high <= 0:
        return multiply(b, a)
    reach, settles = a.reach * b.reach, a.settles and b.settles
    if a.low is None or b.low is None:
        known, other = (b, a) if a.low is None else (a, b)
        if known.low is not None and known.low >= 0 and None not in (known.high, other.high):
            return Tail(None, (known.high or 0) * (other.high or 0), reach, settles)
        return Tail(None, None, reach, settles)
    corners = [
        x * y for x in (a.low, a.high) for y in (b.low, b.high) if x is not None and y is not None
    ]
    sinks = (a.high is None and b.low < 0) or (b.high is None and a.low < 0)
    high = None if a.high is None or b.high is None else int_if_whole(max(corners))
    return Tail(None if sinks else int_if_whole(min(corners)), high, reach, settles)


def invert(a: Tail) -> Tail:
    if a.high is not None and a.high < 0:
        return negate(invert(negate(a)))
    if a.low is None or a.low <= 0:
        return Tail(None, None, a.reach, a.vanishes)
    low = 0 if a.high is None else Fraction(1) / a.high
    return Tail(low, Fraction(1) / a.low, ceil(Fraction(1) / a.low), a.vanishes)


def rounded(a: Tail, rule: Callable[[Number], Number]) -> Amount:
    low, high = (None if end is None else rule(end) for end in (a.low, a.high))
    return narrowed(Tail(low, high, a.reach + 1, a.settles))


def larger(a: Tail, b: Tail) -> Amount:
    if a.low is not None and b.high is not None and a.low >= b.high:
        return narrowed(a)
    if b.low is not None and a.high is not None and b.low >= a.high:
        return narrowed(b)
    lows = [end for end in (a.low, b.low) if end is not None]
    return narrowed(replace(hull((a, b)), low=max(lows, default=None)))


def at_least(a: Tail, b: Tail) -> Amount:
    if a.low is not None and b.high is not None and a.low >= b.high:
        return 1
    if a.high is not None and b.low is not None and a.high < b.low:
        return 0
    racing = (a.rising and b.rising) or (a.falling and b.falling)
    return undecided(a.settles and b.settles and not racing)


def equal(a: Outcome, b: Outcome) -> Amount:
    left, right = bounds(a), bounds(b)
    if isinstance(a, str) or isinstance(b, str):
        return undecided(left.settles and right.settles) if left.labelled and right.labelled else 0
    forwards, backwards = at_least(left, right), at_least(right, left)
    if forwards == 0 or backwards == 0:
        return 0
    return undecided(bounds(forwards).settles and bounds(backwards).settles)
