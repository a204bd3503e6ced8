"""Reads laid-out boxes into shapes, from which heights at other widths can be computed."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes

from rulewright.pdf.fit.shapes import (
    LEADING_PER_AIR,
    Abreast,
    Cell,
    Lines,
    Picture,
    Rigid,
    Row,
    Shape,
    Stack,
    Table,
)

LONGEST_DICE_ROW = 23.0
"""In em. A paragraph of nothing but dice, up to this long, is given the width for one line."""


@dataclass(frozen=True)
class Surveyed:
    """One element as it was laid out. Lengths are in em of its own type size."""

    shape: Stack
    height: float
    overrun: float
    """How far its content passes its right edge."""
    smallest: float
    """The size of its smallest text."""


def survey(
    pages: Iterable[Any], prefix: str, advance: Callable[[str], float]
) -> dict[int, Surveyed]:
    """Each element whose id is `prefix` and a number. `advance` gives a character's rough width."""
    found: dict[int, Surveyed] = {}

    def visit(box: Any) -> None:
        name = box.element.get("id", "") if box.element is not None else ""
        if name.startswith(prefix):
            found.setdefault(int(name.removeprefix(prefix)), _Surveyor(box, advance).read())
        else:
            for child in _children(box):
                visit(child)

    for page in pages:
        visit(page)
    return found


def _children(box: Any) -> list[Any]:
    # Positioned boxes sit inside placeholders.
    return [getattr(child, "_box", child) for child in getattr(box, "children", ())]


def _in_flow(box: Any) -> list[Any]:
    return [child for child in _children(box) if child.is_in_normal_flow()]


class _Surveyor:
    def __init__(self, root: Any, advance: Callable[[str], float]) -> None:
        self.root, self.advance = root, advance
        self.em: float = root.style["font_size"]
        self.smallest, self.right = inf, -inf

    def read(self) -> Surveyed:
        root = self.root
        shape = self.stack(root)
        edge = root.border_box_x() + root.border_width()
        overrun = max(0.0, self.right - edge) / self.em
        height = root.border_height() / self.em
        return Surveyed(shape, height, overrun, self.smallest / self.em)

    def _line_give(self, line: Any) -> float:
        """Lines take air if they keep the root's line height."""
        if line.style["line_height"] != self.root.style["line_height"]:
            return 0.0
        return float(LEADING_PER_AIR * line.style["font_size"] / self.em)

    def shape(self, box: Any) -> Shape:
        self.right = max(self.right, box.border_box_x() + box.border_width())
        if isinstance(box, boxes.TableBox):
            return self.table(box)
        if isinstance(box, boxes.ReplacedBox):
            return self.picture(box)
        if _is_abreast(box):
            return Abreast(tuple(self.stack(child) for child in _in_flow(box)))
        return self.stack(box)

    def stack(self, box: Any, padded: bool = True) -> Stack:
        """A cell's padding is left out, since alignment stretches it to the row's height."""
        children = _in_flow(box)
        inset = box.border_width() - box.width
        if not isinstance(box, boxes.TableCellBox):
            sides = "margin_left", "margin_right"
            inset += sum(getattr(box, side) for side in sides if _is_length(box.style[side]))
        if children and isinstance(children[0], boxes.LineBox):
            pictures = [leaf for line in children for leaf in _leaves(line)]
            if len(pictures) == 1 and _is_fluid(pictures[0]):
                shapes: list[Shape] = [self.picture(pictures[0])]
                edges = [_edges(pictures[0])]
            else:
                shapes = [self.lines(children)]
                edges = [(children[0].position_y, children[-1].position_y + children[-1].height)]
        else:
            shapes, edges = [self.shape(child) for child in children], list(map(_edges, children))
        top, bottom = _edges(box)
        if not padded:
            top, bottom = (edges[0][0], edges[-1][1]) if edges else (0.0, 0.0)
        bounds = [(0.0, top), *edges, (bottom, 0.0)]
        gaps = tuple((after[0] - before[1]) / self.em for before, after in pairwise(bounds))
        return Stack(tuple(shapes), gaps, inset / self.em)

    def picture(self, box: Any) -> Shape:
        width, height = box.border_width() / self.em, box.border_height() / self.em
        if not width or not _is_fluid(box):
            return Rigid(width, height)
        stated = box.style["width"]
        if stated == "auto":
            return Picture(height / width, most=width)
        least = 0.0
        if sizes := [float(size) for e in box.element.iter() if (size := e.get("font-size"))]:
            # A drawing's labels scale with it.
            least = float(box.element.get("viewBox").split()[2]) / min(sizes)
            self.smallest = min(self.smallest, box.width / least)
        return Picture(height / width, stated.value / 100, least * 100 / stated.value)

    def table(self, box: Any) -> Table:
        parts: dict[bool, list[Row]] = {True: [], False: []}
        shares: dict[int, float] = {}
        for group in _children(box):
            for row in _children(group):
                cells, tallest = [], 0.0
                for cell in _children(row):
                    content = self.stack(cell, padded=False)
                    tallest = max(tallest, _content_height(cell) / cell.rowspan)
                    cells.append(Cell(cell.grid_x, cell.colspan, content, cell.rowspan))
                    if getattr(cell.style["width"], "unit", "") == "%" and cell.colspan == 1:
                        shares[cell.grid_x] = cell.style["width"].value / 100
                parts[group.is_header].append(Row(tuple(cells), (row.height - tallest) / self.em))
        rows = sum(row.height for group in _children(box) for row in _children(group))
        is_shared = len(shares) == len(box.column_widths)
        return Table(
            tuple(parts[True]),
            tuple(parts[False]),
            inset=(box.border_width() - sum(box.column_widths)) / self.em,
            rules=(box.border_height() - rows) / self.em,
            shares=tuple(shares[column] for column in sorted(shares)) if is_shared else (),
        )

    def lines(self, lines: list[Any]) -> Lines:
        runs: list[list[tuple[float, float]]] = [[]]
        space, has_text = 0.0, False
        for line in lines:
            word = line.text_indent / self.em if line is lines[0] else 0.0
            is_hard = line.style["white_space"] in ("pre", "pre-wrap", "pre-line")
            for leaf in _leaves(line):
                if not isinstance(leaf, boxes.TextBox):
                    is_hard |= leaf.element_tag == "br"
                    word += self._atom(leaf)
                    continue
                if leaf.text.strip():
                    has_text = True
                    self.smallest = min(self.smallest, leaf.style["font_size"])
                    self.right = max(self.right, leaf.position_x + leaf.width)
                scale = leaf.width / self.em / (sum(map(self.advance, leaf.text)) or 1)
                space = scale * self.advance(" ")
                wraps = leaf.style["white_space"] not in ("nowrap", "pre")
                for character in leaf.text:
                    if wraps and character == " ":
                        runs[-1].append((word, space))
                        word = 0.0
                        continue
                    word += scale * self.advance(character)
                    if wraps and unicodedata.east_asian_width(character) == "W":
                        runs[-1].append((word, 0.0))
                        word = 0.0
            if word:
                runs[-1].append((word, space))
            if is_hard and line is not lines[-1]:
                runs.append([])
        if len(runs) == 1 and not has_text and sum(map(sum, runs[0])) <= LONGEST_DICE_ROW:
            runs = [[(sum(map(sum, runs[0])), 0.0)]]
        leading = min(line.height for line in lines) / self.em
        extra = sum(line.height for line in lines) / self.em - leading * len(lines)
        return Lines(tuple(map(tuple, runs)), leading, extra, self._line_give(lines[0]))

    def _atom(self, box: Any) -> float:
        """The width of a die, or of anything else that sits in a line as one piece."""
        if isinstance(box, boxes.InlineBox):
            return float(box.margin_width() - box.width) / self.em
        self.right = max(self.right, box.border_box_x() + box.border_width())
        if isinstance(box, boxes.ParentBox):
            self.stack(box)
        return float(box.margin_width()) / self.em


def _leaves(box: Any) -> Iterator[Any]:
    """What a line holds, in order. A span comes ahead of its text, for the sake of its padding."""
    for child in _in_flow(box):
        if not isinstance(child, boxes.InlineBox):
            yield child
            continue
        if child.element_tag == "br" or child.margin_width() > child.width:
            yield child
        yield from _leaves(child)


def _is_length(value: Any) -> bool:
    """As opposed to `auto` or a percentage, which shrink with the column."""
    return getattr(value, "unit", "%") != "%"


def _is_abreast(box: Any) -> bool:
    return isinstance(box, boxes.FlexBox) and len(_in_flow(box)) > 1


def _is_fluid(box: Any) -> bool:
    """Whether it is a picture whose size follows its column's."""
    if not isinstance(box, boxes.ReplacedBox):
        return False
    width = box.style["width"]
    return bool(box.style["height"] == "auto" if width == "auto" else width.unit == "%")


def _edges(box: Any) -> tuple[float, float]:
    return box.border_box_y(), box.border_box_y() + box.border_height()


def _content_height(cell: Any) -> float:
    children = _in_flow(cell)
    return _edges(children[-1])[1] - _edges(children[0])[0] if children else 0.0
