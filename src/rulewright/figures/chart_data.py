"""What a chart shows, and how that is taken from a table."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import fault
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.keys import band_of
from rulewright.rules.names import plain
from rulewright.rules.numerals import is_dash

MAX_SERIES = 24
MAX_POINTS = 1000
MAX_VALUE = 10**15
MAX_SPOKEN_POINTS = 400


@dataclass(frozen=True)
class Series:
    """One line, or one set of bars, with a cell for each category."""

    label: str
    cells: tuple[Cell, ...]

    @property
    def values(self) -> list[float | None]:
        return [float(c.value) if isinstance(c.value, Fraction) else None for c in self.cells]


@dataclass(frozen=True)
class ChartData:
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    are_chances: bool
    x_label: str = ""
    y_label: str = ""
    ordered: bool = False
    """Whether the categories are numbers, so that the reader can do without some labels."""
    positions: tuple[Fraction, ...] = ()
    """Where each category lies along the axis, if each is one number."""
    title: str = ""
    notes: tuple[str, ...] = ()

    def spoken(self) -> str:
        """The values as sentences, for a screen reader. A large chart gives an even sample."""
        count = len(self.categories)
        stride = math.ceil(count * len(self.series) / MAX_SPOKEN_POINTS)
        places = sorted({*range(0, count, stride), count - 1})
        sentences = []
        for series in self.series:
            values = "; ".join(
                f"{self.x_label} {self.categories[i]}: {_said(series.cells[i], self)}".strip()
                for i in places
                if series.cells[i].text
            )
            sentences += [f"{series.label}.", f"{values}."] if series.label else [f"{values}."]
        return " ".join(sentences)


def _said(cell: Cell, data: ChartData) -> str:
    return "0%" if data.are_chances and cell.value == 0 else plain(cell.text)


def numeric_columns(grid: Grid) -> list[int]:
    return [
        place
        for place in range(grid.key_columns, len(grid.columns))
        if any(isinstance(row[place].value, Fraction) for row in grid.rows)
    ]


def from_grid(grid: Grid) -> ChartData:
    """A table as a chart's data: a category for each row, and a series for each column."""
    keys = grid.key_columns
    columns = grid.columns[keys:]
    if len(columns) > MAX_SERIES or len(grid.rows) > MAX_POINTS:
        message = f"a chart has room for {MAX_SERIES} series of {MAX_POINTS} points"
        raise fault(message, hint="choose fewer with `columns` or `rows`, or try `transpose`")
    if any(
        isinstance(c.value, Fraction) and abs(c.value) > MAX_VALUE for r in grid.rows for c in r
    ):
        raise fault(f"`{grid.id}` has a number too large to chart")
    groups = {column.group for column in columns}

    def label(column: Column) -> str:
        # "AC 9" needs its group; "Easy", under "Difficulty", does not.
        needs_group = len(groups) > 1 or not any(map(str.isalpha, column.label))
        return plain(column.full_label if needs_group else column.label).strip()

    series = tuple(
        Series(label(column), tuple(row[place] for row in grid.rows))
        for place, column in enumerate(columns, keys)
    )
    bands = [band_of(row[0]) if keys == 1 else None for row in grid.rows]
    points = [band.point for band in bands if band and band.point is not None]
    in_order = len(set(points)) == len(bands) and sorted(points) in (points, points[::-1])
    return ChartData(
        categories=tuple(plain(" ".join(cell.text for cell in row[:keys])) for row in grid.rows),
        series=series,
        are_chances=all(column.is_chance for column in columns),
        x_label=plain(", ".join(column.label for column in grid.columns[:keys])),
        y_label=series[0].label if len(series) == 1 else "",
        ordered=all(bands),
        positions=tuple(points) if in_order else (),
        title=grid.title,
    )


def symbols_shown(grid: Grid) -> list[tuple[str, str]]:
    texts = {cell.text for row in grid.rows for cell in row}
    return [(s, meaning) for s, meaning in grid.symbols if s in texts and not is_dash(s)]
