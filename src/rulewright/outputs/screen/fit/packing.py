"""Packs blocks, in order, into a grid of columns at one type size.

A run of blocks is cut in two, to lie one part above the other or side by side, and so on down to
single blocks. Each run and width is solved once.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import Literal, NamedTuple

from rulewright.outputs.screen.fit.arrangements import GUTTER, Arrangement
from rulewright.outputs.screen.fit.items import PackItem

GAP = 1.0
"""Between a block and the one below, in em."""
FINE_GRID = 12
"""A grid with so many columns stands for columns of free widths."""

LONG_RUN = 11
SIMPLE_FRACTIONS = (1 / 5, 1 / 4, 1 / 3, 2 / 5, 1 / 2, 3 / 5, 2 / 3, 3 / 4)

# Penalties, as factors of a packing's load.
ROW_COST = 1.015
SPLIT_GROUP_COST = 1.6
NEEDLESS_SPAN_COST = 1.25


class Packing(NamedTuple):
    """One block, or two packings. Heights are in em and include one gap."""

    height: float
    load: float
    """For one block, its span over its height. Loads add in a row and their inverses add in a
    stack, like electrical conductances. So the strain, `load * height / span`, is 1 for a level
    packing, and grows as some of its blocks must stretch more than others."""
    span: int
    """How many of the grid's columns it takes."""
    item: PackItem | None = None
    arrangement: Arrangement | None = None
    parts: tuple[Packing, ...] = ()
    is_row: bool = False


class _Division(NamedTuple):
    """A run of blocks in two parts, with the span that each needs and the first's share of area."""

    before: tuple[int, ...]
    after: tuple[int, ...]
    needed_before: int
    needed_after: int
    area_share: float


def width_of(span: int, grid: int, width: float) -> float:
    """The width of `span` columns, of `grid` that are `width` wide with their gutters."""
    return (width + GUTTER) * span / grid - GUTTER


class Packer:
    """Packs blocks into `grid` columns that are `width` em wide in all.

    `level_weight` weighs levelness against height: 0 asks for the lowest packing, however ragged.
    With no extra `padding`, tables may be cramped from side to side as well.
    """

    def __init__(
        self,
        grid: int,
        width: float,
        padding: float,
        level_weight: float,
        equal_columns: bool = False,
    ) -> None:
        self.grid, self.padding, self.level_weight, self.equal_columns = (
            grid,
            padding,
            level_weight,
            equal_columns,
        )
        self.widths = [width_of(span, grid, width) for span in range(grid + 1)]
        self.solved: dict[tuple[tuple[int, ...], int], Packing | None] = {}
        self.cuts: dict[tuple[int, ...], list[_Division]] = {}
        self.items: dict[int, PackItem] = {}
        self.narrowest: dict[int, int] = {}
        self.areas: dict[int, float] = {}

    def pack(self, items: Sequence[PackItem]) -> Packing | None:
        """The packing with the lowest score, or None if a block is too wide."""
        if not all(self._admit(item) for item in items):
            return None
        return self._pack(tuple(item.index for item in items), self.grid)

    def area_as_height(self, items: Sequence[PackItem]) -> float:
        """The blocks' least area over the grid's width. No packing is lower than this."""
        if not all(self._admit(item) for item in items):
            return inf
        return sum(self.areas[item.index] for item in items) / self.grid

    def score(self, packing: Packing) -> float:
        strain = packing.load * packing.height / packing.span
        return float(packing.height * strain**self.level_weight)

    def _admit(self, item: PackItem) -> bool:
        """Note a block's narrowest span and least area. False if it fits no span."""
        if item.index not in self.items:
            self.items[item.index] = item
            if all(self._admit(member) for member in item.members):
                singles = (self._pack((item.index,), span) for span in range(1, self.grid + 1))
                if fitting := [single for single in singles if single]:
                    self.narrowest[item.index] = fitting[0].span
                    self.areas[item.index] = min(p.height * p.span for p in fitting)
        return item.index in self.narrowest

    def _pack(self, run: tuple[int, ...], span: int) -> Packing | None:
        packing: Packing | Literal[False] | None = self.solved.get((run, span), False)
        if packing is False:
            if len(run) == 1:
                packing = min(self._single(self.items[run[0]], span), key=self.score, default=None)
            else:
                packing = self._best_cut(run, span)
            self.solved[run, span] = packing
        return packing

    def _single(self, item: PackItem, span: int) -> Iterator[Packing]:
        if item.span and span != (self.grid if item.span == "all" else min(item.span, self.grid)):
            return
        inner = None
        if item.members:
            inner = self._pack(tuple(member.index for member in item.members), span)
            if inner is None:
                return
            if _has_row(inner):
                inner = inner._replace(load=inner.load * SPLIT_GROUP_COST)
                if stacked := self._stacked(item.members, span):
                    inner = min(inner, stacked, key=self.score)
            if not item.arrangements:
                yield inner
        needless = self.equal_columns and not item.span and span > 1
        for arrangement, extent, awkwardness in item.choices(
            self.widths[span], may_cramp=not self.padding
        ):
            if (
                needless
                and max(arrangement.narrowest, arrangement.comfortable) <= self.widths[span - 1]
            ):
                awkwardness *= NEEDLESS_SPAN_COST
            height = extent.at(self.padding) + GAP
            own = Packing(height, awkwardness * span / height, span, item, arrangement)
            yield _stack(own, inner) if inner else own

    def _stacked(self, items: Sequence[PackItem], span: int) -> Packing | None:
        first = self._pack((items[0].index,), span)
        if first is None or len(items) == 1:
            return first
        rest = self._stacked(items[1:], span)
        return rest and _stack(first, rest)

    def _best_cut(self, run: tuple[int, ...], span: int) -> Packing | None:
        """The innermost loop of planning, so it makes a `Packing` only of the winner."""
        if run not in self.cuts:
            self.cuts[run] = list(self._cuts_of(run))
        best, best_score = None, inf
        for way in self._ways(self.cuts[run], span):
            height, load, _, _ = way
            if (score := height * (load * height / span) ** self.level_weight) < best_score:
                best, best_score = way, score
        return best and Packing(best[0], best[1], span, None, None, best[2], best[3])

    def _ways(
        self, cuts: list[_Division], span: int
    ) -> Iterator[tuple[float, float, tuple[Packing, Packing], bool]]:
        """Each way to join two parts: its height, its load, the parts and whether it is a row."""
        for before, after, needed_before, needed_after, area_share in cuts:
            if needed_before > span or needed_after > span:
                return
            if (upper := self._pack(before, span)) and (lower := self._pack(after, span)):
                load = 1 / (1 / upper.load + 1 / lower.load)
                yield upper.height + lower.height, load, (upper, lower), False
            low, high = needed_before, span - needed_after
            if low > high:
                continue
            # Only widths near each side's share of the area can come out level.
            fair = min(max(round(span * area_share), low), high)
            for share in range(max(low, fair - 1), min(high, fair + 1) + 1):
                left, right = self._pack(before, share), self._pack(after, span - share)
                if left and right:
                    load = (left.load + right.load) * ROW_COST
                    yield max(left.height, right.height), load, (left, right), True

    def _cuts_of(self, run: tuple[int, ...]) -> Iterator[_Division]:
        spans = [self.narrowest[index] for index in run]
        areas = list(accumulate(self.areas[index] for index in run))
        for cut in _cuts_worth_trying(areas):
            share = areas[cut - 1] / areas[-1]
            yield _Division(run[:cut], run[cut:], max(spans[:cut]), max(spans[cut:]), share)


def _cuts_worth_trying(areas: Sequence[float]) -> Sequence[int]:
    """`areas` are running totals. A long run is cut only near simple fractions of its area."""
    cuts = range(1, len(areas))
    if len(areas) <= LONG_RUN:
        return cuts

    def nearest(area: float) -> int:
        over = bisect_left(areas, area, hi=len(cuts) - 1)
        return over if over and area - areas[over - 1] <= areas[over] - area else over + 1

    shares = (1 / 3, 1 / 2, 2 / 3) if len(areas) > 2 * LONG_RUN else SIMPLE_FRACTIONS
    found = {nearest(share * areas[-1]) for share in shares}
    return sorted(found | {1, cuts[-1]} if len(areas) <= 2 * LONG_RUN else found)


def _stack(upper: Packing, lower: Packing) -> Packing:
    load = 1 / (1 / upper.load + 1 / lower.load)
    return Packing(upper.height + lower.height, load, upper.span, None, None, (upper, lower))


def _has_row(packing: Packing) -> bool:
    return packing.is_row or any(map(_has_row, packing.parts))
