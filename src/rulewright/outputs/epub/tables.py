"""Divides a table that is too wide for a small e-reader, which cannot scroll it sideways."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

MEASURE = 22.5
"""The width of a phone's page, in the em of a table."""
PADDING = 0.7
"""In em, on a cell's two sides together, with its rule."""
PROSE_WIDTH = 7.0
"""In em: the least that a column of sentences can be read in."""
DIE_WIDTH = 1.3
MOST_COLUMNS = 500
"""A wider table is left whole, since the work grows as the square of this."""
_ROW_GROUPS = ("thead", "tbody", "tfoot")
_UNBROKEN = {"number", "key", "whole"}

TextWidth = Callable[[str], float]


@dataclass(frozen=True)
class _Cell:
    element: Element
    columns: range
    is_heading: bool

    @property
    def classes(self) -> set[str]:
        return set(self.element.get("class", "").split())

    @property
    def text(self) -> str:
        return "".join(_texts(self.element)).strip()


_Rows = dict[Element, list[_Cell]]


def divide_wide_tables(root: Element, width_of: TextWidth, continued: str) -> None:
    """Replace each with narrower ones, each of which repeats the columns that name the rows."""
    holders = [each for each in root.iter() if each.find("table") is not None]
    for holder in reversed(holders):
        for table in holder.findall("table"):
            rows = _rows_of(table)
            keys = 0 if "stats" in table.get("class", "").split() else _number(holder, "data-keys")
            groups = _column_groups(rows, keys, width_of)
            if len(groups) > 1:
                place = list(holder).index(table)
                holder[place : place + 1] = _parts(table, rows, groups, continued)


def _rows_of(table: Element) -> _Rows:
    rows: _Rows = {}
    for group in table, *(child for child in table if child.tag in _ROW_GROUPS):
        taken_until: dict[int, int] = {}
        for index, row in enumerate(group.findall("tr")):
            rows[row], start = [], 0
            for cell in row:
                while taken_until.get(start, 0) > index:
                    start += 1
                columns = range(start, start := start + _number(cell, "colspan"))
                taken_until |= dict.fromkeys(columns, index + _number(cell, "rowspan"))
                rows[row].append(_Cell(cell, columns, group.tag == "thead"))
    return rows


def _number(element: Element, attribute: str) -> int:
    typed = element.get(attribute, "")
    return int(typed) if re.fullmatch("[1-9][0-9]{0,2}", typed) else 1


def _texts(element: Element) -> Iterator[str]:
    yield "\n" if element.tag == "br" else element.text or ""
    for child in element:
        yield from () if child.tag == "svg" else _texts(child)
        yield child.tail or ""


def _least_width(cell: _Cell, width_of: TextWidth) -> float:
    dice = DIE_WIDTH * min(8, len(cell.element.findall(".//svg")))
    lines = cell.text.splitlines() or [""]
    whole = max(map(width_of, lines)) + dice
    if not cell.is_heading and cell.classes & _UNBROKEN and "phrase" not in cell.classes:
        return whole + PADDING
    longest = max(map(width_of, re.split(r"[ \n]|(?<=-)", cell.text)))
    return max(longest, dice, 0 if cell.is_heading else min(whole / 3, PROSE_WIDTH)) + PADDING


def _column_groups(rows: _Rows, keys: int, width_of: TextWidth) -> list[list[int]]:
    """The columns of each part."""
    cells = [cell for row in rows.values() for cell in row]
    widths = [0.0] * max((cell.columns.stop for cell in cells), default=0)
    if not keys + 1 < len(widths) <= MOST_COLUMNS:
        return []
    for cell in (cell for cell in cells if len(cell.columns) == 1):
        column = cell.columns.start
        widths[column] = max(widths[column], _least_width(cell, width_of))
    if sum(widths) <= MEASURE:
        return []
    folds = pairwise([*_fold_starts(rows), len(widths)])
    return [group for start, end in folds for group in _fitted(range(start, end), keys, widths)]


def _fold_starts(rows: _Rows) -> list[int]:
    """A long table may be printed in parts side by side, each with the names of its own rows."""
    head = next((row for row in rows.values() if row and row[0].is_heading), [])
    folds = [cell for row in rows.values() for cell in row if "fold" in cell.classes]
    # In a typed table, only the repeated heading shows it.
    folds += [
        cell for cell in head[2:] if cell.text == head[0].text and re.search(r"[^\W\d]", cell.text)
    ]
    return sorted({0, *(cell.columns.start for cell in folds)})


def _fitted(columns: range, keys: int, widths: Sequence[float]) -> list[list[int]]:
    """The fewest parts that fit, made as even as they can be."""
    names, others = list(columns[:keys]), columns[keys:]

    def packed(room: float) -> list[list[int]]:
        groups: list[list[int]] = [[]]
        for column in others:
            if groups[-1] and sum(widths[each] for each in (*groups[-1], column)) > room:
                groups.append([])
            groups[-1].append(column)
        return groups

    room = MEASURE - sum(widths[column] for column in names)
    count = len(packed(room))
    while room > 0 and len(packed(room - 0.25)) == count:
        room -= 0.25
    return [names + group for group in packed(room)]


def _parts(table: Element, rows: _Rows, groups: list[list[int]], continued: str) -> list[Element]:
    parts = [_part(table, rows, columns) for columns in groups]
    for part in parts[1:]:
        part.set("class", f"{part.get('class', '')} table-part".strip())
        for caption in part.findall("caption"):
            SubElement(caption, "span", {"class": "table-continued"}).text = f" ({continued})"
    parts[-1].tail = table.tail
    return parts


def _part(parent: Element, rows: _Rows, columns: list[int]) -> Element:
    """A copy of a table, a group of rows or a row, with only these columns."""
    copy = Element(parent.tag, parent.attrib)
    copy.text = parent.text
    if parent not in rows:
        for child in parent:
            holds_cells = child in rows or child.tag in _ROW_GROUPS
            copy.append(_part(child, rows, columns) if holds_cells else deepcopy(child))
        return copy
    for cell in rows[parent]:
        if spanned := sum(column in cell.columns for column in columns):
            copy.append(own := deepcopy(cell.element))
            own.attrib |= {"colspan": str(spanned)} if len(cell.columns) > 1 else {}
            own.attrib |= {"class": " ".join(sorted(cell.classes - {"fold"}))}
            own.set("style", f"{own.get('style', '')}; width: auto")
    return copy
