"""Folds a long, narrow table, so that its rows run in stacks side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from copy import deepcopy
from itertools import cycle, zip_longest
from math import ceil
from xml.etree.ElementTree import Element

from rulewright.typeset.galley.blocks import classes, text_in
from rulewright.typeset.galley.prepare import add_class, span_of

FEWEST_ROWS = 3
"""In each stack."""
MOST_STACKS = 4
SPANNING_ROWS = 20
"""A table this long may span the page, to be folded more."""
_KEY = re.compile(r"(\d{1,3})(?:\s?[-–]\s?\d{1,3})?[.+]?")


def typed_stacks(table: Element) -> list[int]:
    """The columns at which the first column's numbers go on, in a table that was typed folded."""
    rows = table.findall("tbody/tr")
    if len(rows) < 2 or len(rows[0]) < 4 or any(len(row) != len(rows[0]) for row in rows):
        return []

    def keys(column: int) -> list[int]:
        texts = filter(None, (text_in(row[column]) for row in rows))
        return [int(key[1]) if (key := _KEY.fullmatch(text)) else -1 for text in texts]

    width = len(rows[0])
    for step in (n for n in range(2, width // 2 + 1) if width % n == 0):
        starts = range(0, width, step)
        # The rolls may run down each stack, or across the page.
        numbers = [number for column in starts for number in keys(column)]
        are_keys = len(numbers) > len(rows) and min(numbers) >= 0
        if are_keys and len(set(numbers)) == len(numbers):
            return list(starts[1:])
    return []


def may_fold_across(figure: Element) -> bool:
    return len(figure.findall("table/tbody/tr")) >= SPANNING_ROWS


def stacks_for(figure: Element, width: float, room: float) -> int:
    """How many stacks a table of this unwrapped width may have. 1 is for no fold."""
    rows = figure.findall("table/tbody/tr")
    is_plain = len(figure.findall("table/tbody")) == 1 and figure.find("table/tfoot") is None
    is_merged = any(span_of(c, "rowspan") * span_of(c, "colspan") > 1 for r in rows for c in r)
    # Shades, and rows in groups, are read down a column.
    has_pattern = {"folded", "shaded"} & set(classes(figure)) or "data-keys" in figure.attrib
    if not is_plain or is_merged or has_pattern or "unfolded" in classes(figure):
        return 1
    if any(map(typed_stacks, figure.findall("table"))):
        return 1
    most = min(MOST_STACKS, int(room // width), len(rows) // FEWEST_ROWS)
    return next((count for count in range(most, 1, -1) if len(rows) % count == 0), max(1, most))


def fold(figure: Element, count: int, widths: Sequence[float]) -> None:
    """`widths` are those of its columns, unwrapped."""
    add_class(figure, "folded")
    figure.set("data-folded", "")
    for table in figure.findall("table"):
        for columns in table.findall("colgroup"):
            table.remove(columns)
    for row in figure.findall("table/thead/tr"):
        copies = [deepcopy(row) for _ in range(count - 1)]
        for inner in (each for copy in copies for each in copy.iter()):
            inner.attrib.pop("id", None)
        _join(row, copies)
    body = figure.find("table/tbody")
    assert body is not None
    rows = body.findall("tr")
    depth, blank = ceil(len(rows) / count), Element("tr")
    blank.extend(Element("td") for _ in rows[0])
    stacks = [rows[start : start + depth] for start in range(0, count * depth, depth)]
    for first, *others in zip_longest(*stacks):
        _join(first, [deepcopy(blank) if other is None else other for other in others])
    body[:] = stacks[0]
    # The stacks are made equal, and a short key column is given no more than it needs.
    is_keyed = len(widths) > 1 and widths[0] < max(widths[1:]) / 1.5
    shares = [0.0, *widths[1:]] if is_keyed else widths
    for cell, share in zip(body[0], cycle(shares)):
        width = max(1.0, 100 * share / sum(shares) / count)
        cell.set("style", f"{cell.get('style', '')};width:{width:.1f}%")


def _join(row: Element, others: list[Element]) -> None:
    """A row's id and source line pass to its cells."""
    for other in filter(len, others):
        add_class(other[0], "fold")
        if "id" in other.attrib:
            other[0].attrib.setdefault("id", other.attrib["id"])
        for cell in other if "data-at" in other.attrib else ():
            cell.attrib.setdefault("data-at", other.attrib["data-at"])
        row.extend(other)
    for cell in row:
        if cell.get("style", "").startswith("width:"):
            del cell.attrib["style"]
