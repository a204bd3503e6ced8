"""Splits a derived table's bands where their members' results differ, and joins equal rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from rulewright.diagnostics import fault
from rulewright.rules.axes import Axis, Member, Point
from rulewright.rules.ranges import Band

Outcome = Callable[[Member], object]
"""All that the table prints for one value of an axis."""


def cut_closed_bands(axis: Axis, outcome: Outcome) -> Axis:
    points: list[Point] = []
    for point in axis.points:
        is_band = len(point.members) > 1 and not point.is_open
        runs = [list(run) for _, run in groupby(point.members, outcome)] if is_band else []
        if len(runs) > 1:
            _refuse_if_named(axis, point)
        points += [point.part(run) for run in runs] if len(runs) > 1 else [point]
    return replace(axis, points=tuple(points))


def _refuse_if_named(axis: Axis, point: Point) -> None:
    if point.name:
        message = f"`{point.name}` stands for {axis.name} {point.band}, whose results differ"
        raise fault(message, point.span or axis.name.span, "give it one value, or divide it")


def join_neighbours(points: Sequence[Point]) -> Iterator[Point]:
    """Makes one band of each stretch of points that follow each other with no gap."""
    held = points[0]
    for point in points[1:]:
        if joined := _joined(held, point):
            held = joined
        else:
            yield held
            held = point
    yield held


def _joined(first: Point, second: Point) -> Point | None:
    bands = [_whole_band(point) for point in (first, second)]
    if not bands[0] or not bands[1]:
        return None
    lower, upper = sorted((bands[0], bands[1]), key=lambda band: band.start)
    if lower.last is None or upper.first != lower.last + 1:
        return None
    if lower.low is None and upper.high is None:
        return None
    band = Band(lower.low, upper.high, lower.low_open, upper.high_open)
    numbers = [m for m in (*first.members, *second.members) if isinstance(m, int | Fraction)]
    downwards = band.low is None or (band.high is not None and upper is bands[0])
    return Point(tuple(sorted(numbers, reverse=downwards)), band, span=first.span)


def _whole_band(point: Point) -> Band | None:
    member = point.members[0]
    if point.name or not isinstance(member, int):
        return None
    return point.band or Band(Fraction(member), Fraction(member))
