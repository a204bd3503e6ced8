"""Stretches measured items, so that the cells of a row end level and each page is full.

One number, the effort, says how far everything is stretched. From 0 to 1, items grow to their
preferred height. From 1 to 2, notes and open lines take what is left. From 2 to 3, other items
stretch past their preferred height. From 3 to 4, a row grows with its tallest cell, even if the
others cannot follow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from rulewright.outputs.sheet.layout import LABELLED_BELOW, MIN_LINES, RowStack, SheetItem, SheetRow

# In em.
LINE_HEIGHT = 1.55
"""The least height of a line to write on. It must match sheet.css."""
PREFERRED_LINE_HEIGHT = 1.9
_STRETCH_PER_STRIP = {
    "line": 0.5, "choice": 0.5, "ticks": 0.5, "box": 0.9, "listed": 0.5, "card": 0.5, "rows": 0.45,
    "lines": PREFERRED_LINE_HEIGHT - LINE_HEIGHT, "table": 0.2, "slots": 0.6, "move": 0.25,
}  # fmt: skip
"""For each kind of item, how much taller than its least height each strip would like to be."""
_EARLY_GROWTH, _LATE_GROWTH = 5.0, 1000.0
_PORTRAIT_GROWTH = 2.5
_LAST_PORTRAIT_GROWTH = 14.0
_MAX_STRETCH = 2.6
MAX_LINES = 200
_MIN_FILL = 0.85
"""A page that even full effort leaves emptier than this keeps its preferred heights."""


@dataclass(frozen=True)
class PlacedItem:
    """An item with its box, in points from the page's top left corner."""

    item: SheetItem
    x: float
    y: float
    width: float
    height: float
    give: float = 0.0
    """The extra height of each of its strips. Templates set the CSS variable `--give` to it."""
    lines: int = 0
    """How many strips it has, such as ruled lines."""


def strip_count(item: SheetItem) -> int:
    """How many horizontal strips (lines, rows or a card's fields) share an item's extra height."""
    field = item.field
    if item.kind == "table":
        return max(item.html.count("<tr"), 1)
    if item.group:
        return len(item.group.fields)
    if field and item.kind == "slots":
        return ceil(len(field.groups) / (field.columns or 1))
    if field and item.kind in ("rows", "lines"):
        return len(field.groups) or field.count or MIN_LINES
    return 1


class Stretcher:
    def __init__(self, heights: Mapping[str, float], em: float) -> None:
        """`heights` has the least height of each item, by id."""
        self._heights, self._em = heights, em

    def height(self, part: SheetItem | SheetRow | RowStack, effort: float = 0.0) -> float:
        if isinstance(part, RowStack):
            gaps = sum(self._gap(above, below, effort) for above, below in pairwise(part.rows))
            return gaps + sum(self.height(row, effort) for row in part.rows)
        if isinstance(part, SheetRow):
            heights = [self.height(cell, effort) for _, cell in part.cells]
            level = max(self.height(part), min(heights)) if effort else max(heights)
            return level + (max(heights) - level) * _progress(effort, 3)
        if part.kind == "portrait":
            # Its frame keeps its shape for as long as notes can take the room.
            growth = _PORTRAIT_GROWTH * _stretch_factor(effort)
            growth += _LAST_PORTRAIT_GROWTH * _progress(effort, 3)
            return self._heights[part.id] + growth * self._em
        if part.grows:
            growth = _EARLY_GROWTH * _progress(effort, 0) + _LATE_GROWTH * _progress(effort, 1)
            return self._heights[part.id] + growth * self._em
        return self._heights[part.id] + self._stretch(part) * _stretch_factor(effort)

    def page(
        self, page: RowStack, x: float, y: float, width: float, height: float
    ) -> list[PlacedItem]:
        """Place a page's items, stretched to fill the box at `x`, `y`."""
        if self.height(page, 4) < height * _MIN_FILL:
            height = self.height(page, 1)
        return list(self._stack(page, x, y, width, height))

    def _stretch(self, item: SheetItem) -> float:
        per_strip = _STRETCH_PER_STRIP.get("box" if item.level else item.kind, 0.0)
        return per_strip * strip_count(item) * self._em

    def _gap(self, above: SheetRow, below: SheetRow, effort: float) -> float:
        cells = above.cells[0][1], below.cells[0][1]
        upper, lower = (cell.kind if isinstance(cell, SheetItem) else "section" for cell in cells)
        if upper in ("masthead", "running-head"):
            minimum, stretch = 0.5, 0.3
        elif upper in ("heading", "caption"):
            minimum, stretch = 0.3, 0.05
        elif lower in ("section", "footer") or (upper in LABELLED_BELOW and lower == "rows"):
            # Labels under one row must not read as the headings of the next.
            minimum, stretch = 0.8, 0.5
        else:
            minimum, stretch = (0.0, 0.0) if upper == lower == "listed" else (0.4, 0.2)
        return (minimum + stretch * _stretch_factor(effort)) * self._em

    def _stack(
        self, stack: RowStack, x: float, y: float, width: float, height: float
    ) -> Iterator[PlacedItem]:
        effort, above = self._effort_to_fill(stack, height), None
        for row in stack.rows:
            y += self._gap(above, row, effort) if above else 0.0
            yield from self._row(row, x, y, width, self.height(row, effort))
            y, above = y + self.height(row, effort), row

    def _effort_to_fill(self, stack: RowStack, height: float) -> float:
        """The greatest effort at which the stack still fits `height`, found by bisection."""
        low, high = 0.0, 4.0
        for _ in range(26):
            middle = (low + high) / 2
            low, high = (middle, high) if self.height(stack, middle) <= height else (low, middle)
        return low

    def _row(
        self, row: SheetRow, x: float, y: float, width: float, height: float
    ) -> Iterator[PlacedItem]:
        spare = height - self.height(row)
        for (_, cell), share in zip(row.cells, row.widths(width, self._em), strict=True):
            if isinstance(cell, RowStack):
                yield from self._stack(cell, x, y, share, height)
            else:
                # Boxes side by side grow equally, even if the label of one takes two lines.
                is_field = cell.kind in ("line", "choice", "box", "ticks")
                extra = spare if is_field else height - self._heights[cell.id]
                yield self._item(cell, x, y, share, extra)
            x += share + row.gap * self._em

    def _item(self, item: SheetItem, x: float, y: float, width: float, extra: float) -> PlacedItem:
        count = strip_count(item)
        if not item.grows and item.kind not in ("card", "listed"):
            extra = min(extra, self._stretch(item) * _MAX_STRETCH)
        height = self._heights[item.id] + extra
        if item.grows and item.kind == "lines":
            room = extra + count * LINE_HEIGHT * self._em
            count = max(count, min(round(room / (PREFERRED_LINE_HEIGHT * self._em)), MAX_LINES))
            extra = room - count * LINE_HEIGHT * self._em
        return PlacedItem(item, x, y, width, height, extra / count, count)


def paginate(
    rows: Sequence[SheetRow], fits: Callable[[int, Sequence[SheetRow]], bool]
) -> list[list[SheetRow]]:
    """Break rows into pages. `fits(index, rows)` says whether rows have room on that page."""
    pages: list[list[SheetRow]] = []
    for row in rows:
        if not pages or row.new_page or not fits(len(pages) - 1, [*pages[-1], row]):
            pages.append([])
        pages[-1].append(row)
    return pages


def _progress(effort: float, start: int) -> float:
    """How far, from 0 to 1, the effort has gone from `start` to `start + 1`."""
    return min(max(effort - start, 0.0), 1.0)


def _stretch_factor(effort: float) -> float:
    return _progress(effort, 0) + (_MAX_STRETCH - 1) * _progress(effort, 2)
