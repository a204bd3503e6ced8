"""A changed table as the report shows it: old and new in each cell, and a chart of both."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from markupsafe import Markup

from rulewright.diff.rules.cells import CellChange
from rulewright.diff.rules.tables import TableChange, shared
from rulewright.figures.chart_data import MAX_VALUE, from_grid
from rulewright.figures.figures import FigureMaker
from rulewright.project.figure_options import ChartOptions
from rulewright.rules.cell_words import words, words_of
from rulewright.rules.grid import Cell, Grid

MAX_ROWS = 30
"""A longer table shows its changed rows alone."""
MAX_COLUMNS = 14
MAX_CHARTED_ROWS, MAX_BARS = 60, 10
SHADES = 4
COLUMN_CHARACTERS = 44
"""The widest table that fits in one of the report's columns."""


@dataclass(frozen=True)
class CellView:
    """A cell of the report. `old` is set if it changed, and `shade` grows with the change."""

    new: str
    old: str | None = None
    shade: int = 0
    is_words: bool = False


@dataclass(frozen=True)
class TableView:
    id: str
    title: str
    changed: int
    size: int
    keys: int
    groups: tuple[tuple[str, int], ...]
    headings: tuple[CellView, ...]
    rows: tuple[tuple[CellView, ...], ...]
    is_cut: bool
    is_wide: bool


def table_view(table: TableChange) -> TableView:
    grid, keys = table.new, table.new.key_columns
    rows = _worth_showing(shared(table.rows), {down for down, _ in table.cells}, MAX_ROWS)
    columns = _worth_showing(shared(table.columns), {n for _, n in table.cells}, MAX_COLUMNS)
    largest = {
        is_chance: max(
            (c.swing for c in table.cells.values() if c.is_chance == is_chance), default=0
        )
        for is_chance in (True, False)
    }

    def cell_view(change: CellChange | None, cell: Cell, is_words: bool) -> CellView:
        if change is None:
            return CellView(words_of(cell), is_words=is_words)
        if change.is_derived and words_of(change.old) == words_of(change.new):
            return CellView(words_of(cell), is_words=is_words)
        old, new = change.texts
        share = change.swing / largest[change.is_chance] if change.swing else 0.5
        return CellView(new, old, math.ceil(SHADES * share), is_words)

    shown = [*grid.columns[:keys], *(grid.columns[keys + place] for _, _, place in columns)]
    wordy = [column.kind == "text" for column in shown]
    body = tuple(
        (
            *(CellView(words_of(cell)) for cell in grid.rows[row][: keys - 1]),
            CellView(table.rows[down].heading),
            *(
                cell_view(table.cells.get((down, across)), grid.rows[row][keys + place], is_words)
                for (across, _, place), is_words in zip(columns, wordy[keys:], strict=True)
            ),
        )
        for down, _, row in rows
    )
    headings = tuple(
        CellView(words(c.label), is_words=w) for c, w in zip(shown, wordy, strict=True)
    )
    groups = tuple((words(name), len(list(run))) for name, run in groupby(c.group for c in shown))
    width = sum(
        2 + max(_longest_word(heading), *(len(b.new) + len(b.old or "") for b in cells))
        for heading, *cells in zip(headings, *body, strict=True)
    )
    return TableView(
        id=grid.id,
        title=table.title,
        changed=len(table.cells),
        size=table.size,
        keys=keys,
        groups=groups if any(name for name, _ in groups) else (),
        headings=headings,
        rows=body,
        is_cut=len(rows) * len(columns) < table.size,
        is_wide=width > COLUMN_CHARACTERS,
    )


def _longest_word(cell_view: CellView) -> int:
    return max(map(len, cell_view.new.split()), default=0)


def _worth_showing(
    lines: list[tuple[int, int, int]], changed: set[int], most: int
) -> list[tuple[int, int, int]]:
    return lines if len(lines) <= most else [line for line in lines if line[0] in changed][:most]


def table_chart(figures: FigureMaker, table: TableChange) -> Markup:
    """The column that moved most, before and after; or nothing, if no chart would read well."""
    moved: dict[tuple[bool, int], Fraction] = defaultdict(Fraction)
    for (_, across), cell in table.cells.items():
        if cell.difference and cell.is_derived:
            moved[cell.is_chance, across] += cell.swing
    rows = shared(table.rows)
    if not moved or not 1 < len(rows) <= MAX_CHARTED_ROWS:
        return Markup()
    across = max(moved, key=lambda column: (column[0], moved[column]))[1]
    before, after = next(line[1:] for line in shared(table.columns) if line[0] == across)
    old, new, keys = table.old, table.new, table.new.key_columns
    body = tuple(
        (
            *new.rows[now][: keys - 1],
            _heading(new.rows[now][keys - 1], table.rows[down].heading),
            new.rows[now][keys + after],
            old.rows[was][old.key_columns + before],
        )
        for down, was, now in rows
    )
    values = [cell.value for row in body for cell in row[keys:]]
    if any(isinstance(value, Fraction) and abs(value) > MAX_VALUE for value in values):
        return Markup()
    column = replace(new.columns[keys + after], group="", heading=None)
    # The first series is drawn strongest.
    labels = figures.context.labels
    sides = [replace(column, name=side, label=labels[side]) for side in ("after", "before")]
    name = next(cell.column_name for (_, n), cell in table.cells.items() if n == across)
    title = f"{table.title} ({name})" if len(table.columns) > 1 else table.title
    grid = Grid(new.id, title, (*new.columns[:keys], *sides), body, key_columns=keys)
    data = from_grid(grid)
    if not data.ordered and len(body) > MAX_BARS:
        return Markup()
    return figures.plot(data, ChartOptions(kind="lines" if data.ordered else "bars")).html


def _heading(cell: Cell, text: str) -> Cell:
    return cell if words_of(cell) == text else Cell(text, text)
