"""Packs blocks, in order, into a grid of columns at one type size.

A run of blocks is cut in two, to lie one part above the other or side by side, and so on down to
single blocks. Each run and width is solved once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rulewright.pdf.fit.block_forms import Form, Item
from rulewright.pdf.fit.shapes import GUTTER

GAP = 1.0
"""Between a block and the one below, in em."""
FINE_GRID = 12
"""A grid with so many columns stands for columns of free widths."""

LONG_RUN = 11
SIMPLE_FRACTIONS = (1 / 5, 1 / 4, 1 / 3, 2 / 5, 1 / 2, 3 / 5, 2 / 3, 3 / 4)

# What each of these multiplies the strain by.
ROW_COST = 1.015
SPLIT_GROUP_COST = 1.6
NEEDLESS_SPAN_COST = 1.25


class Packing(NamedTuple):
    """One block, or two packings. Heights are in em and include one gap."""

    height: float
    load: float
    """Columns over height for one block. Loads add side by side and their inverses add in a
    stack, like conductances, so `load * height / span` is 1 for a level packing and grows as
    some of its blocks must stretch more than others."""
    span: int
    item: Item | None = None
    form: Form | None = None
    parts: tuple[Packing, ...] = ()
    abreast: bool = False


def width_of(span: int, grid: int, width: float) -> float:
    return (width + GUTTER) * span / grid - GUTTER


class Packer:
    """`care` weighs levelness against height: 0 asks for the lowest packing, however ragged.

    With no `air`, tables may be cramped from side to side as well.
    """

    def __init__(
        self, grid: int, width: float, air: float, care: float, equal_columns: bool = False
    ) -> None:
        self.grid, self.air, self.care, self.equal_columns = grid, air, care, equal_columns
        self.widths = [width_of(span, grid, width) for span in range(grid + 1)]
        self.solved: dict[tuple[tuple[int, ...], int], Packing | None] = {}
        self.items: dict[int, Item] = {}
        self.narrowest: dict[int, int] = {}
        self.areas: dict[int, float] = {}

    def pack(self, items: Sequence[Item]) -> Packing | None:
        """None if a block is too wide."""
        if not all(self._admit(item) for item in items):
            return None
        return self._pack(tuple(item.index for item in items), self.grid)

    def least_height(self, items: Sequence[Item]) -> float:
        """No packing is lower than this, which is quick to find."""
        if not all(self._admit(item) for item in items):
            return inf
        return sum(self.areas[item.index] for item in items) / self.grid

    def score(self, packing: Packing) -> float:
        strain = packing.load * packing.height / packing.span
        return float(packing.height * strain**self.care)

    def _admit(self, item: Item) -> bool:
        if item.index not in self.items:
            self.items[item.index] = item
            if all(self._admit(member) for member in item.members):
                singles = (self._pack((item.index,), span) for span in range(1, self.grid + 1))
                if fitting := [single for single in singles if single]:
                    self.narrowest[item.index] = fitting[0].span
                    self.areas[item.index] = min(p.height * p.span for p in fitting)
        return item.index in self.narrowest

    def _pack(self, run: tuple[int, ...], span: int) -> Packing | None:
        key = run, span
        if key not in self.solved:
            ways = self._single(self.items[run[0]], span) if len(run) == 1 else self._cut(run, span)
            self.solved[key] = min(ways, key=self.score, default=None)
        return self.solved[key]

    def _single(self, item: Item, span: int) -> Iterator[Packing]:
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
            if not item.forms:
                yield inner
        needless = self.equal_columns and not item.span and span > 1
        for form, extent, awkwardness in item.choices(self.widths[span], tight=not self.air):
            if needless and max(form.least, form.easy) <= self.widths[span - 1]:
                awkwardness *= NEEDLESS_SPAN_COST
            height = extent.at(self.air) + GAP
            own = Packing(height, awkwardness * span / height, span, item, form)
            yield _stack(own, inner) if inner else own

    def _stacked(self, items: Sequence[Item], span: int) -> Packing | None:
        first = self._pack((items[0].index,), span)
        if first is None or len(items) == 1:
            return first
        rest = self._stacked(items[1:], span)
        return rest and _stack(first, rest)

    def _cut(self, run: tuple[int, ...], span: int) -> Iterator[Packing]:
        needs = [self.narrowest[index] for index in run]
        if max(needs) > span:
            return
        areas = list(accumulate(self.areas[index] for index in run))
        for cut in _cuts_worth_trying(areas):
            before, after = run[:cut], run[cut:]
            if (upper := self._pack(before, span)) and (lower := self._pack(after, span)):
                yield _stack(upper, lower)
            low, high = max(needs[:cut]), span - max(needs[cut:])
            # Only widths near each side's share of the area can come out level.
            fair = min(max(round(span * areas[cut - 1] / areas[-1]), low), high)
            for share in range(max(low, fair - 1), min(high, fair + 1) + 1):
                if (left := self._pack(before, share)) and (
                    right := self._pack(after, span - share)
                ):
                    height, load = max(left.height, right.height), left.load + right.load
                    yield Packing(height, load * ROW_COST, span, None, None, (left, right), True)


def _cuts_worth_trying(areas: Sequence[float]) -> Sequence[int]:
    """`areas` are running totals. A long run is cut only near simple fractions of its area."""
    cuts = range(1, len(areas))
    if len(areas) <= LONG_RUN:
        return cuts
    shares = (1 / 3, 1 / 2, 2 / 3) if len(areas) > 2 * LONG_RUN else SIMPLE_FRACTIONS
    nearest = {min(cuts, key=lambda cut: abs(areas[cut - 1] - s * areas[-1])) for s in shares}
    return sorted(nearest | {1, cuts[-1]} if len(areas) <= 2 * LONG_RUN else nearest)


def _stack(upper: Packing, lower: Packing) -> Packing:
    load = 1 / (1 / upper.load + 1 / lower.load)
    return Packing(upper.height + lower.height, load, upper.span, None, None, (upper, lower))


def _has_row(packing: Packing) -> bool:
    return packing.abreast or any(map(_has_row, packing.parts))
