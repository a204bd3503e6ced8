"""How tall a block is at any width, worked out from one measurement.

Lengths are in em of the block's type, so a shape also holds for every type size.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, inf
from typing import NamedTuple

FOLD_RULE = 0.5
"""What a folded table adds between its parts."""
SHORT_CELL, CLEARANCE = 10.0, 0.25
GUTTER = 1.2
LEADING, LEADING_PER_AIR = 1.201, 0.18
"""The odd figure tells lines that take air from those whose line height a style has fixed."""
PARAGRAPH_GIVE = 0.6
"""Air goes between paragraphs more than between their lines, so that each still reads as one."""


class Extent(NamedTuple):
    height: float
    give: float = 0.0
    """How much taller it gets for each em of air, the padding added to a table's row."""

    def at(self, air: float) -> float:
        return self.height + self.give * air


@dataclass(frozen=True)
class Rigid:
    """Something that keeps its size, such as a rule or a row of dice."""

    least: float
    height: float

    @property
    def most(self) -> float:
        return self.least

    def extent(self, width: float) -> Extent:
        return Extent(self.height)


@dataclass(frozen=True)
class Picture:
    """It takes `share` of the width, up to `most`."""

    aspect: float
    """Height over width."""
    share: float = 1.0
    least: float = 0.0
    most: float = inf

    def extent(self, width: float) -> Extent:
        return Extent(min(width * self.share, self.most) * self.aspect)


@dataclass(frozen=True)
class Lines:
    """Words that wrap. Each run starts a line; each word is its width and the space after it."""

    runs: tuple[tuple[tuple[float, float], ...], ...]
    leading: float
    extra: float = 0.0
    """What dice and other tall things add to their lines."""
    give_per_line: float = 0.0

    @cached_property
    def least(self) -> float:
        return max((word for run in self.runs for word, _ in run), default=0.0)

    @cached_property
    def most(self) -> float:
        return max((sum(map(sum, run)) - run[-1][1] for run in self.runs if run), default=0.0)

    def extent(self, width: float) -> Extent:
        count = len(self.runs)
        for run in self.runs if width < self.most else ():
            used = 0.0
            for word, space in run:
                if used and used + word > width + 1e-6:
                    count, used = count + 1, 0.0
                used += word + space
        give = count * self.give_per_line + PARAGRAPH_GIVE if self.give_per_line else 0.0
        return Extent(count * self.leading + self.extra, give)


@dataclass(frozen=True)
class Stack:
    """Shapes one above another. `gaps` lie before, between and after them."""

    children: tuple[Shape, ...]
    gaps: tuple[float, ...]
    inset: float = 0.0
    """Margins, borders and padding, left and right together."""

    @cached_property
    def least(self) -> float:
        return self.inset + max((child.least for child in self.children), default=0.0)

    @cached_property
    def most(self) -> float:
        return self.inset + max((child.most for child in self.children), default=0.0)

    def extent(self, width: float) -> Extent:
        height, give = sum(self.gaps), 0.0
        for child in self.children:
            inner = child.extent(width - self.inset)
            height, give = height + inner.height, give + inner.give
        return Extent(height, give)

    def part(self, start: int, end: int) -> Stack:
        return Stack(self.children[start:end], (0.0, *self.gaps[start + 1 : end], 0.0), self.inset)


@dataclass(frozen=True)
class Abreast:
    """Shapes side by side, in equal widths."""

    children: tuple[Shape, ...]
    gutter: float = GUTTER

    def _across(self, each: float) -> float:
        return (each + self.gutter) * len(self.children) - self.gutter

    @cached_property
    def least(self) -> float:
        return self._across(max(child.least for child in self.children))

    @cached_property
    def most(self) -> float:
        return self._across(max(child.most for child in self.children))

    def extent(self, width: float) -> Extent:
        each = (width + self.gutter) / len(self.children) - self.gutter
        return max(child.extent(each) for child in self.children)


class Cell(NamedTuple):
    column: int
    span: int
    content: Stack
    rows: int = 1

    def height(self, width: float) -> float:
        return self.content.extent(width).height / self.rows


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    padding: float
    """Its height beyond that of its tallest cell's content."""


@dataclass(frozen=True)
class Table:
    """Columns share the width as in CSS's automatic table layout."""

    head: tuple[Row, ...]
    body: tuple[Row, ...]
    inset: float = 0.0
    rules: float = 0.0
    shares: tuple[float, ...] = ()
    """Of the width, where every column states one."""

    @cached_property
    def _columns(self) -> tuple[list[float], list[float]]:
        cells = sorted(
            (c for row in self.head + self.body for c in row.cells), key=lambda c: c.span
        )
        count = max((cell.column + cell.span for cell in cells), default=0)
        least, most = [0.0] * count, [0.0] * count
        for start, span, content, _ in cells:
            for widths, wanted in (least, content.least), (most, content.most):
                if (lack := wanted - sum(widths[start : start + span])) > 0:
                    for column in range(start, start + span):
                        widths[column] += lack / span
        return least, list(map(max, least, most))

    @property
    def column_count(self) -> int:
        return len(self._columns[0])

    @cached_property
    def least(self) -> float:
        return self.inset + sum(self._columns[0])

    @cached_property
    def most(self) -> float:
        return self.inset + sum(self._columns[1])

    @cached_property
    def easy(self) -> float:
        """The width at which short cells do not wrap, and neighbours stand clear of each other."""
        wanted = self._columns[0].copy()
        for cell in (cell for row in self.body for cell in row.cells if cell.span == 1):
            wanted[cell.column] = max(wanted[cell.column], min(cell.content.most, SHORT_CELL))
        width = sum(wanted) + CLEARANCE * len(wanted)
        shared = [low / share for low, share in zip(wanted, self.shares, strict=False) if share]
        return self.inset + max(width, min(1.15 * width, max(shared, default=0.0)))

    @cached_property
    def _rows(self) -> list[tuple[float, float, list[Cell]]]:
        """Each row's padding, its content's height with nothing wrapped, and what can wrap."""
        return [
            (
                row.padding,
                max((cell.height(cell.content.most) for cell in row.cells), default=0.0),
                [cell for cell in row.cells if cell.content.least < cell.content.most],
            )
            for row in self.head + self.body
        ]

    def _edges(self, width: float) -> list[float]:
        least, wanted = self._columns
        if self.shares:
            wanted = [
                max(low, share * width) for low, share in zip(least, self.shares, strict=True)
            ]
        lack = sum(wanted) - sum(least)
        given = min(1.0, max(0.0, width - sum(least)) / lack) if lack > 0 else 1.0
        widths = (low + (high - low) * given for low, high in zip(least, wanted, strict=True))
        return [0.0, *accumulate(widths)]

    def extent(self, width: float) -> Extent:
        edges, total = self._edges(width - self.inset), self.rules
        for padding, height, wrapping in self._rows:
            for cell in wrapping:
                room = edges[cell.column + cell.span] - edges[cell.column]
                if room < cell.content.most - 1e-6:
                    height = max(height, cell.height(room))
            total += padding + height
        return Extent(total, len(self._rows))

    def folded(self, parts: int) -> Table:
        columns, depth = self.column_count, ceil(len(self.body) / parts)

        def joined(rows: tuple[Row, ...]) -> Row:
            cells = [
                cell._replace(column=cell.column + place * columns)
                for place, row in enumerate(rows)
                for cell in row.cells
            ]
            return Row(tuple(cells), max(row.padding for row in rows))

        return Table(
            tuple(joined((row,) * parts) for row in self.head),
            tuple(joined(self.body[first::depth]) for first in range(depth)),
            self.inset + FOLD_RULE * (parts - 1),
            self.rules,
            tuple(share / parts for share in self.shares) * parts,
        )


Shape = Rigid | Picture | Lines | Stack | Abreast | Table


def find(shape: Shape, kind: type[Shape]) -> Shape | None:
    """The first shape of a kind, outside any table."""
    if isinstance(shape, kind):
        return shape
    children = shape.children if isinstance(shape, Stack) else ()
    return next((found for child in children if (found := find(child, kind))), None)


def swapped(shape: Shape, old: Shape, new: Shape) -> Shape:
    if shape is old:
        return new
    if isinstance(shape, Stack):
        return replace(shape, children=tuple(swapped(c, old, new) for c in shape.children))
    return shape


def unlisted(flow: Stack, counts: tuple[int, ...]) -> Stack:
    """A text with each long list replaced by its items. `counts` has each child's pieces."""
    children: list[Shape] = []
    gaps = [flow.gaps[0]]
    for child, gap, count in zip(flow.children, flow.gaps[1:], counts, strict=True):
        if count > 1 and isinstance(child, Stack):
            children += [child.part(item, item + 1) for item in range(len(child.children))]
            gaps += child.gaps[1:-1]
        else:
            children.append(child)
        gaps.append(gap)
    return Stack(tuple(children), tuple(gaps), flow.inset)


def parted(flow: Stack, cuts: tuple[int, ...]) -> Abreast:
    """A text in columns, with a new one starting at each cut."""
    ends = (0, *cuts, len(flow.children))
    return Abreast(tuple(flow.part(start, end) for start, end in pairwise(ends)))
