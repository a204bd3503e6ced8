"""Places measured items on pages, so that rows end level and each page is full.

One number, the ease, says how far everything is let out. Up to 1, things loosen to their best
height; up to 2, notes and open lines take the rest; up to 3, things loosen further where nothing
can grow; up to 4, a row grows with its tallest column even though the others cannot follow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.render.sheet.outline import FEWEST_LINES, WRITTEN, Item, Row, Stack

# In em.
LINE_HEIGHT = 1.55
"""The least that a line to write on has, as in sheet.css."""
BEST_LINE_HEIGHT = 1.9
_GIVE = {
    "line": 0.5, "choice": 0.5, "ticks": 0.5, "box": 0.9, "listed": 0.5, "card": 0.5, "rows": 0.45,
    "lines": BEST_LINE_HEIGHT - LINE_HEIGHT, "table": 0.2,
}  # fmt: skip
"""How much each strip of an item would like to grow."""
_EARLY_GROWTH, _LATE_GROWTH = 5.0, 1000.0
_LOOSEST = 2.6
MOST_LINES = 200
_SPARSE = 0.85
"""A page that cannot be filled further than this is not stretched to try."""


@dataclass(frozen=True)
class Placed:
    """In points from the page's top left corner."""

    item: Item
    x: float
    y: float
    width: float
    height: float
    give: float = 0.0
    """Added to the height of each of its strips."""
    lines: int = 0


def strips(item: Item) -> int:
    """How many parts of an item share the height that it is given."""
    field = item.field
    if item.kind == "table":
        return max(item.html.count("<tr"), 1)
    if item.group:
        return len(item.group.fields)
    if field and item.kind in ("rows", "lines"):
        return len(field.groups) or field.count or FEWEST_LINES
    return 1


class Leveller:
    def __init__(self, heights: Mapping[str, float], em: float) -> None:
        """`heights` has the least height of each item, by id."""
        self._heights, self._em = heights, em

    def height(self, part: Item | Row | Stack, ease: float = 0.0) -> float:
        if isinstance(part, Stack):
            gaps = sum(self._gap(above, below, ease) for above, below in pairwise(part.rows))
            return gaps + sum(self.height(row, ease) for row in part.rows)
        if isinstance(part, Row):
            heights = [self.height(cell, ease) for _, cell in part.cells]
            level = max(self.height(part), min(heights)) if ease else max(heights)
            return level + (max(heights) - level) * _phase(ease, 3)
        if part.grows:
            growth = _EARLY_GROWTH * _phase(ease, 0) + _LATE_GROWTH * _phase(ease, 1)
            return self._heights[part.id] + growth * self._em
        return self._heights[part.id] + self._give(part) * _looseness(ease)

    def page(self, page: Stack, x: float, y: float, width: float, height: float) -> list[Placed]:
        if self.height(page, 4) < height * _SPARSE:
            height = self.height(page, 1)
        return list(self._stack(page, x, y, width, height))

    def _give(self, item: Item) -> float:
        return _GIVE.get("box" if item.level else item.kind, 0.0) * strips(item) * self._em

    def _gap(self, above: Row, below: Row, ease: float) -> float:
        first, second = above.cells[0][1], below.cells[0][1]
        kinds = [cell.kind if isinstance(cell, Item) else "section" for cell in (first, second)]
        if kinds[0] in ("masthead", "running-head"):
            least, give = 0.5, 0.3
        elif kinds[0] in ("heading", "caption"):
            least, give = 0.3, 0.05
        elif kinds[1] in ("section", "footer") or (kinds[0] in WRITTEN and kinds[1] == "rows"):
            # Labels under one row must not read as the headings of the next.
            least, give = 0.8, 0.5
        else:
            least, give = (0.0, 0.0) if kinds == ["listed", "listed"] else (0.4, 0.2)
        return (least + give * _looseness(ease)) * self._em

    def _stack(
        self, stack: Stack, x: float, y: float, width: float, height: float
    ) -> Iterator[Placed]:
        ease, above = self._ease(stack, height), None
        for row in stack.rows:
            y += self._gap(above, row, ease) if above else 0.0
            yield from self._row(row, x, y, width, self.height(row, ease))
            y, above = y + self.height(row, ease), row

    def _ease(self, stack: Stack, height: float) -> float:
        low, high = 0.0, 4.0
        for _ in range(26):
            middle = (low + high) / 2
            low, high = (middle, high) if self.height(stack, middle) <= height else (low, middle)
        return low

    def _row(self, row: Row, x: float, y: float, width: float, height: float) -> Iterator[Placed]:
        spare = height - self.height(row)
        for (_, cell), share in zip(row.cells, row.widths(width, self._em), strict=True):
            if isinstance(cell, Stack):
                yield from self._stack(cell, x, y, share, height)
            else:
                # Boxes side by side stay alike, though the label of one takes two lines.
                is_alike = cell.kind in ("line", "choice", "box", "ticks")
                extra = spare if is_alike else height - self._heights[cell.id]
                yield self._item(cell, x, y, share, extra)
            x += share + row.gap * self._em

    def _item(self, item: Item, x: float, y: float, width: float, extra: float) -> Placed:
        count = strips(item)
        if not item.grows and item.kind not in ("card", "listed"):
            extra = min(extra, self._give(item) * _LOOSEST)
        height = self._heights[item.id] + extra
        if item.grows and item.kind == "lines":
            room = extra + count * LINE_HEIGHT * self._em
            count = max(count, min(round(room / (BEST_LINE_HEIGHT * self._em)), MOST_LINES))
            extra = room - count * LINE_HEIGHT * self._em
        return Placed(item, x, y, width, height, extra / count, count)


def paginate(rows: Sequence[Row], fits: Callable[[int, Sequence[Row]], bool]) -> list[list[Row]]:
    """`fits` says whether these rows have room on the page of that index."""
    pages: list[list[Row]] = []
    for row in rows:
        if not pages or row.new_page or not fits(len(pages) - 1, [*pages[-1], row]):
            pages.append([])
        pages[-1].append(row)
    return pages


def _phase(ease: float, start: int) -> float:
    return min(max(ease - start, 0.0), 1.0)


def _looseness(ease: float) -> float:
    return _phase(ease, 0) + (_LOOSEST - 1) * _phase(ease, 2)
