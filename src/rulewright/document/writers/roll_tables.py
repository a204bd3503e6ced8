"""Lets a reader roll on a table typed in a chapter, if its first heading names the dice."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.diagnostics import Span
from rulewright.document.nodes import (
    Content,
    Node,
    TableCell,
    TextTable,
    find,
    plain_text,
    rewrite,
)
from rulewright.rules.ranges import Band, parse_band

_TERM = r"\d{0,3}[dDWk](?:\d{1,4}|%|F)(?:[kd][hl]\d+)?"
_DICE = re.compile(rf"(?<![\w+-]){_TERM}(?:\s?[-+−–×x*]\s?(?:{_TERM}|\d+))*(?!\w)")
_SIGNS = str.maketrans("−–×x", "--**")

ResultsOf = Callable[..., list[str] | None]
"""Takes a roll and the rows' ranges, and lists the results that land on each row."""


@dataclass(frozen=True)
class RollRow:
    band: Band | None
    cells: tuple[Content, ...]
    span: Span | None


@dataclass(frozen=True)
class TypedRoll:
    label: str
    """The dice as the heading spells them."""
    roll: str
    rows: tuple[RollRow, ...]
    results: dict[int, str]
    """By the identity of each row's key cell."""


def typed_roll(table: TextTable, results_of: ResultsOf) -> TypedRoll | None:
    """How to roll on a table, if it can be rolled on."""
    rows = [row.cells for row in table.rows]
    heading = _text(rows[0][0]) if len(rows) > 2 and rows[0] else ""
    if not (dice := _DICE.search(heading)) or not _is_plain_grid(table):
        return None
    # A long table may be typed in parts side by side, each under the same heading.
    columns = [column for column, cell in enumerate(rows[0]) if _text(cell) == heading]
    parts = [row[start:end] for row in rows[1:] for start, end in pairwise([*columns, len(row)])]
    parts = [part for part in parts if _text(part[0])]
    bands = tuple(parse_band(_text(part[0]).removesuffix(".")) for part in parts)
    roll = re.sub(r"[DWk](?=[\d%F])", "d", "".join(dice[0].split())).translate(_SIGNS)
    if not all(bands) or not (results := results_of(roll, bands)):
        return None
    outcomes = tuple(
        RollRow(band, tuple(cell.children for cell in part[1:]), table.span)
        for band, part in zip(bands, parts, strict=True)
    )
    by_cell = {id(part[0]): listed for part, listed in zip(parts, results, strict=True)}
    return TypedRoll(dice[0], roll, outcomes, by_cell)


def mark_rollable(table: TextTable, results_of: ResultsOf) -> TextTable:
    """Add the `data-roll` and `data-results` attributes that the page's script rolls with."""
    if not (typed := typed_roll(table, results_of)):
        return table

    def marked(node: Node) -> Content | None:
        if (results := typed.results.get(id(node))) is None:
            return None
        return (replace(node, attributes={"data-results": results, **node.attributes}),)

    parts = rewrite(table.children, marked)
    return replace(table, children=parts, attributes={"data-roll": typed.label, **table.attributes})


def _is_plain_grid(table: TextTable) -> bool:
    cells = find(table.children, TableCell)
    is_nested = next(find(table.children, TextTable), None) is not None
    return not is_nested and all(c.columns_spanned == c.rows_spanned == 1 for c in cells)


def _text(cell: TableCell) -> str:
    return plain_text(cell.children)
