"""Lets a reader roll on a table typed in a chapter, if its first heading names the dice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile

from rulewright.diagnostics import Diagnostic, Span
from rulewright.document.nodes import (
    Content,
    Node,
    TableCell,
    TextTable,
    find,
    plain_text,
    rewrite,
)
from rulewright.figures.row_chances import chances_of
from rulewright.rules.ranges import Band, describe_bands, parse_band
from rulewright.rules.rules import Rules

NO_ROLL = "no-roll"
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


@dataclass(frozen=True)
class _RollGrid:
    """A table whose first heading names dice. Each of `parts` is a key cell and its results."""

    heading: str
    label: str
    parts: Sequence[Sequence[TableCell]]

    @property
    def roll(self) -> str:
        return re.sub(r"[DWk](?=[\d%F])", "d", "".join(self.label.split())).translate(_SIGNS)

    @cached_property
    def bands(self) -> tuple[Band | None, ...]:
        return tuple(parse_band(_text(part[0]).removesuffix(".")) for part in self.parts)


def _roll_grid(table: TextTable) -> _RollGrid | None:
    rows = [row.cells for row in table.rows]
    heading = _text(rows[0][0]) if len(rows) > 2 and rows[0] else ""
    if not (dice := _DICE.search(heading)) or NO_ROLL in table.classes or not _is_plain_grid(table):
        return None
    if heading[dice.end() :].lstrip().startswith("+"):  # `2d6 + Wits` has an unknown bonus.
        return None
    columns = _key_columns([_text(cell) for cell in rows[0]])
    parts = [row[start:end] for row in rows[1:] for start, end in pairwise([*columns, len(row)])]
    return _RollGrid(heading, dice[0], [part for part in parts if _text(part[0])])


def _key_columns(headings: list[str]) -> list[int]:
    """A long table may be typed in parts side by side, under the same headings or under none."""
    named = len(list(takewhile(bool, headings)))
    if named > 1 and len(headings) % named == 0 and not any(headings[named:]):
        headings = headings[:named] * (len(headings) // named)
    return [column for column, heading in enumerate(headings) if heading == headings[0]]


def typed_roll(table: TextTable, results_of: ResultsOf) -> TypedRoll | None:
    """How to roll on a table, if it can be rolled on."""
    grid = _roll_grid(table)
    if not grid or not all(grid.bands) or not (results := results_of(grid.roll, grid.bands)):
        return None
    outcomes = tuple(
        RollRow(band, tuple(cell.children for cell in part[1:]), table.span)
        for band, part in zip(grid.bands, grid.parts, strict=True)
    )
    by_cell = {id(part[0]): listed for part, listed in zip(grid.parts, results, strict=True)}
    return TypedRoll(grid.label, grid.roll, outcomes, by_cell)


def roll_warning(table: TextTable, rules: Rules) -> Diagnostic | None:
    """Why a table that looks like a roll table cannot be rolled on.

    A heading longer than `Roll (d6)`, such as `Hit Dice (d8)`, may mean something else.
    """
    grid = _roll_grid(table)
    if not grid or len(re.findall(r"\w+", grid.heading.replace(grid.label, ""))) > 1:
        return None
    bands = list(filter(None, grid.bands))
    results = list(chances_of(rules, grid.roll)) if 2 * len(bands) > len(grid.bands) else []
    rows = Counter(result for band in bands for result in band.among(results))
    wrong = {
        "no row": [r for r in results if not rows[r]],
        "two rows": [r for r in results if rows[r] > 1],
    }
    reasons = [
        f"{what} for {describe_bands(Band(number, number) for number in numbers)}"
        for what, numbers in wrong.items()
        if numbers
    ]
    keys = (_text(part[0]) for part, band in zip(grid.parts, grid.bands, strict=True) if not band)
    reasons += (f"a row `{key}`, which is no result" for key in islice(keys, 1))
    if not rows or not reasons:
        return None
    message = f"this `{grid.label}` table cannot be rolled on: it has {' and '.join(reasons)}"
    hint = f"correct its first column, or put `{{: .{NO_ROLL}}}` on the line after the table"
    return Diagnostic(message, table.span, hint, severity="warning")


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
