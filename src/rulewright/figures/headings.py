"""Moves words between a table's cells and its headings, to save room."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.numerals import is_dash


def without_lone_groups(grid: Grid) -> Grid:
    """If only one column has a group heading, merge the two headings: "AC" over "7" is "AC 7"."""
    grouped = [column for column in grid.columns if column.group]
    if len(grouped) != 1 or any(map(str.isalpha, grouped[0].label)):
        return grid
    merged = replace(grouped[0], label=f"{grouped[0].group} {grouped[0].label}", group="")
    return replace(grid, columns=tuple(merged if c.group else c for c in grid.columns))


def with_chance_headed(grid: Grid, word: str) -> Grid:
    """Put `word`, in the book's language, for the "Chance" that heads a computed column."""
    if not (grid.roll or grid.derived):
        return grid
    columns = (replace(c, label=word) if c.label == "Chance" else c for c in grid.columns)
    return replace(grid, columns=tuple(columns))


def without_percent_signs(grid: Grid, unit: str) -> tuple[Grid, bool]:
    """The grid with bare percentages, and whether the unit is still to be stated for all of it.

    If it has other numbers too, the unit goes in the headings of the columns that had it.
    """
    keys = grid.key_columns
    rows = tuple((*row[:keys], *map(_bare, row[keys:])) for row in grid.rows)
    places = range(keys, len(grid.columns))
    bared = {p for p in places if any(a[p] != b[p] for a, b in zip(grid.rows, rows, strict=True))}
    others = {
        place
        for place in places
        if place not in bared
        and any(isinstance(r[place].value, Fraction) and not is_dash(r[place].text) for r in rows)
    }
    if not others:
        return replace(grid, rows=rows), bool(bared)
    groups = {grid.columns[p].group for p in bared} - {grid.columns[p].group for p in others}

    def headed(place: int, column: Column) -> Column:
        # "Level, %" would make a percentage of the level.
        if column.group and column.group in groups:
            return replace(column, group=f"{column.group} ({unit})")
        return (
            replace(column, label=f"{column.label},\N{NO-BREAK SPACE}%")
            if place in bared
            else column
        )

    columns = tuple(headed(place, column) for place, column in enumerate(grid.columns))
    return replace(grid, columns=columns, rows=rows), False


def _bare(cell: Cell) -> Cell:
    number = re.fullmatch(r"([<>+−-]{0,2}[\d.,]+)\s?%", cell.text)
    return replace(cell, text=number[1]) if number else cell
