"""Finds the places where a laid-out block can be split between pages or columns."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.block import block_level_page_break

from rulewright.typeset.galley.css_columns import columns_in
from rulewright.typeset.makeup.blocks import Break, BreakKind, Strip

LONGEST_UNBROKEN = 0.4
"""As a share of the page's height. A shorter stretch is never split where it asks not to be."""
MOST_OVERLAP = 40
"""In pixels: how far the lines of neighbouring cells may be out of step at a break."""


def find_breaks(block: Any, height: float, page_height: float) -> list[Break]:
    floats: list[Strip] = []
    tallest = LONGEST_UNBROKEN * page_height
    found = list(_BreakFinder(floats, tallest).inside(block))
    found = [b for b in found if 0 < b.end < height and not any(t < b.cut < f for t, f in floats)]
    # Each break costs a little to paint, so those that can never be needed are dropped.
    usual = [0.0, *(each.cut for each in found if each.kind != "last resort"), height]

    def is_needed(each: Break) -> bool:
        index = min(max(bisect_left(usual, each.cut), 1), len(usual) - 1)
        return each.kind != "last resort" or usual[index] - usual[index - 1] > tallest

    return list(filter(is_needed, found))


def edges(box: Any) -> Strip:
    top = box.border_box_y()
    return top, top + box.border_height()


@dataclass(frozen=True)
class _BreakFinder:
    """Looks for breaks inside a box, knowing the boxes around it."""

    floats: list[Strip]
    """Is given the extent of each float, which no break may cross."""
    tallest: float
    is_avoided: bool = False
    heads: tuple[Strip, ...] = ()
    feet: tuple[Strip, ...] = ()

    def at(self, end: float, resume: float, kind: BreakKind = "good") -> Break:
        kind = "last resort" if self.is_avoided and kind != "forced" else kind
        return Break(kind, resume - 0.01, end, resume, self.feet, self.heads)

    def inside(self, box: Any) -> Iterator[Break]:
        if _is_solid(box):
            return
        finder = self._entering(box)
        children = [child for child in box.children if child.is_in_normal_flow()]
        self.floats.extend(edges(child) for child in box.children if child.is_floated())
        if isinstance(box, boxes.TableBox):
            yield from finder._between_rows(box)
        elif not isinstance(box, boxes.BlockBox):
            yield from finder._across(box)
        elif children and isinstance(children[0], boxes.LineBox):
            yield from finder._between_lines(children, box.style)
        else:
            for before, child in zip([None, *children], children, strict=False):
                if before is not None:
                    yield finder._between(before, child)
                yield from finder.inside(child)

    def _entering(self, box: Any) -> _BreakFinder:
        style, finder = box.style, self
        if style["break_inside"].startswith("avoid"):
            finder = replace(finder, is_avoided=True)
        if style["box_decoration_break"] == "clone":
            (top, bottom), inner_top = edges(box), box.content_box_y()
            finder = finder._repeating((top, inner_top), (inner_top + box.height, bottom))
        return finder

    def _repeating(self, head: Strip, foot: Strip) -> _BreakFinder:
        heads = (*self.heads, head) if head[1] > head[0] else self.heads
        feet = (foot, *self.feet) if foot[1] > foot[0] else self.feet
        return replace(self, heads=heads, feet=feet)

    def _between(self, before: Any, after: Any) -> Break:
        is_forced = hasattr(before, "forces_break_after") or hasattr(after, "forces_break_before")
        is_caption = isinstance(before, boxes.TableCaptionBox) or isinstance(
            after, boxes.TableCaptionBox
        )
        is_avoided = is_caption or block_level_page_break(before, after).startswith("avoid")
        kind: BreakKind = "forced" if is_forced else "last resort" if is_avoided else "good"
        return self.at(edges(before)[1], edges(after)[0], kind)

    def _between_lines(self, lines: list[Any], style: Any) -> Iterator[Break]:
        for line in lines:
            self.floats.extend(edges(child) for child in line.children if child.is_floated())
        for count, (line, after) in enumerate(pairwise(lines), 1):
            kind: BreakKind = "hyphenated" if _ends_in_hyphen(line) else "good"
            if count < style["orphans"] or len(lines) - count < style["widows"]:
                kind = "last resort"
            yield self.at(line.position_y + line.height, after.position_y, kind)

    def _between_rows(self, table: Any) -> Iterator[Break]:
        rows = _body_rows(table)
        if not rows:
            yield from self._through(table)
            return
        bottom, last_group = edges(table)[1], table.children[-1]
        foot = edges(last_group if last_group.is_footer else rows[-1])[1], bottom
        # A header that fills much of a page would leave no room for the rows.
        top, first = _header_of(table)
        head = top, (first if first - top < self.tallest else top)
        finder = self._repeating(head, foot)
        spanning: list[Any] = []
        for before, row in zip([None, *rows], rows, strict=False):
            y = edges(row)[0]
            spanning = [cell for cell in spanning if edges(cell)[1] > y + 0.01]
            if before is not None and all(_may_repeat(cell, y) for cell in spanning):
                yield finder._between(before, row)
            elif before is not None and any(_is_tall(cell, self.tallest) for cell in spanning):
                yield finder.at(edges(before)[1], y, "last resort")
            spanning += [cell for cell in row.children if cell.rowspan > 1]
            yield from finder._through(row)

    def _across(self, box: Any) -> Iterator[Break]:
        """Through boxes that stand side by side. Tables whose headers are level repeat them."""
        tables = [each for each in box.descendants() if isinstance(each, boxes.TableBox)]
        tops, bottoms = zip(*map(_header_of, tables), strict=True) if tables else ((0,), (0,))
        head = min(tops), max(bottoms)
        is_level = max(tops) - head[0] < 1 and head[1] - min(bottoms) < 1
        repeats = is_level and 0 < head[1] - head[0] < self.tallest
        found = list(self._through(box))
        # The breaks come in order, so those below the headers are the last ones.
        in_rows = [each for each in found if repeats and each.end > head[1] + 1]
        yield from found[: len(found) - len(in_rows)]
        # Tables too long for any page may as well start on this one.
        is_overlong = box.border_height() > self.tallest / LONGEST_UNBROKEN
        for index, each in enumerate(in_rows):
            is_good = is_overlong and 2 <= index < len(in_rows) - 2 and each.end < each.resume + 1
            yield each._replace(kind="good" if is_good else each.kind, heads=(*each.heads, head))

    def _through(self, box: Any) -> Iterator[Break]:
        """Across cells or columns that stand side by side, if they are too tall to keep whole."""
        if box.border_height() <= self.tallest:
            return
        solids = sorted(_solids_in(box, self.tallest), key=sum)
        ends = list(accumulate((bottom for _, bottom in solids), max))
        resumes = list(accumulate((top for top, _ in reversed(solids)), min))[::-1]
        for index, (above, below) in enumerate(pairwise(solids)):
            end, resume = ends[index], resumes[index + 1]
            if sum(below) - sum(above) > 1 and end - resume < MOST_OVERLAP:
                cut = (sum(above) + sum(below)) / 4
                yield Break("last resort", cut, end, resume, self.feet, self.heads)


def is_painted_whole(box: Any) -> bool:
    """Whether a style moves or masks the box, so that its parts cannot be painted apart."""
    style = box.style
    is_clipped = box.is_absolutely_positioned() and style["clip"]
    return bool(style["transform"] or is_clipped or style["mask_border_source"][0] != "none")


def _is_solid(box: Any) -> bool:
    style = box.style
    has_fixed_height = style["height"] != "auto" and not isinstance(box, boxes.TableBox)
    is_capped = style["max_height"].value != float("inf")
    is_leaf = not isinstance(box, boxes.ParentBox)
    has_columns = columns_in(box) > 1
    return bool(is_leaf or has_fixed_height or is_capped or has_columns or is_painted_whole(box))


def _header_of(table: Any) -> Strip:
    """From a table's top to its first row of data."""
    top, rows = edges(table)[0], _body_rows(table)
    return top, edges(rows[0])[0] if rows else top


def _body_rows(table: Any) -> list[Any]:
    bodies = (group for group in table.children if not (group.is_header or group.is_footer))
    return [row for group in bodies for row in group.children]


def _solids_in(box: Any, tallest: float) -> Iterator[Strip]:
    for child in (getattr(each, "_box", each) for each in box.children):
        is_short_row = isinstance(child, boxes.TableRowBox) and child.height <= tallest
        is_leaf = isinstance(child, boxes.LineBox) or not isinstance(child, boxes.ParentBox)
        if is_short_row or is_leaf or not child.is_in_normal_flow() or is_painted_whole(child):
            yield edges(child)
        else:
            yield from _solids_in(child, tallest)


def _content_height(cell: Any) -> float:
    """From the top of a cell to the foot of its text, with as much padding below as above."""
    if not cell.children:
        return 0.0
    top = edges(cell)[0]
    return edges(cell.children[-1])[1] - top + min(edges(cell.children[0])[0] - top, 4.0)


def _is_tall(cell: Any, tallest: float) -> bool:
    return _content_height(cell) > tallest


def _may_repeat(cell: Any, y: float) -> bool:
    """Whether the text of a cell that spans rows has room on both sides of a break at `y`."""
    top, bottom = edges(cell)
    return min(y - top, bottom - y) >= _content_height(cell)


def _ends_in_hyphen(line: Any) -> bool:
    box = line
    while isinstance(box, boxes.LineBox | boxes.InlineBox) and box.children:
        box = box.children[-1]
    return isinstance(box, boxes.TextBox) and bool(box.text.endswith("-"))
