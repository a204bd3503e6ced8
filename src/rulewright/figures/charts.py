"""Chooses what a chart shows and how, and draws it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from rulewright.diagnostics import Span, Text, fault
from rulewright.figures.bars import BarChart
from rulewright.figures.canvas import EM, ChartCanvas
from rulewright.figures.chart_data import (
    MAX_SERIES,
    ChartData,
    Series,
    from_grid,
    numeric_columns,
)
from rulewright.figures.lines import LineChart
from rulewright.figures.roll_charts import from_rolls
from rulewright.figures.selection import selected_grid
from rulewright.formula.parse import parse
from rulewright.project.figure_options import ChartOptions, text_at
from rulewright.rules.grid import Grid
from rulewright.rules.names import plain
from rulewright.rules.reshape import pivot, transpose, with_columns
from rulewright.rules.rules import Rules
from rulewright.theme.theme import Theme

USUAL_WIDTH, WIDE_WIDTH, NARROWEST = 27.0, 42.0, 14.0
"""In em."""
WIDEST_IN_CHAPTER = 33.0
"""A chapter's chart is also shown on phones, where a wider one would have tiny labels."""
GROWTH = 1.25
"""How far a drawing may be enlarged to fill its column."""
MOST_PAIRED_BARS = 8


def chart_data(
    rules: Rules,
    labels: Mapping[str, str],
    source: object,
    options: ChartOptions,
    span: Span | None,
) -> tuple[ChartData, Grid | None]:
    """What to draw, and the table that it is from, if it is from one."""
    grid = None
    if isinstance(source, str) and _names_a_table(source, rules):
        _refuse(options, ["show"], "a table")
        grid = _chartable(selected_grid(rules, source, options, span), options.columns is not None)
        data = _from_table(pivot(grid), options)
    else:
        _refuse(options, ["rows", "columns", "headings", "join", "transpose"], "rolls")
        rolls = {
            rules.fill(text_at(label, span)): text_at(formula, span)
            for label, formula in _labelled(source)
        }
        data = from_rolls(rules, rolls, options.show, labels)
        if isinstance(options.title, Text):
            data = replace(data, title=rules.fill(options.title))

    def label(given: Text | None, usual: str) -> str:
        return usual if given is None else plain(rules.fill(given))

    x_label, y_label = label(options.x_label, data.x_label), label(options.y_label, data.y_label)
    return replace(data, x_label=x_label, y_label=y_label), grid


def _from_table(grid: Grid, options: ChartOptions) -> ChartData:
    data = from_grid(transpose(grid) if options.transpose else grid)
    is_free = "transpose" not in options.model_fields_set and len(grid.rows) <= MAX_SERIES
    if is_free and not data.ordered and kind_for(data, options) == "lines":
        # A line from Knife to Harpoon means nothing; one along a row of numbers does.
        turned = from_grid(transpose(grid))
        return turned if turned.ordered else data
    return data


def _names_a_table(source: str, rules: Rules) -> bool:
    """An unknown word counts as a table's id, so that the error can suggest the nearest table."""
    if rules.has_grid(source):
        return True
    is_word = source.isidentifier() and source not in rules.names
    return is_word and bool(rules.engine.check(parse(Text(source))))


def _labelled(source: object) -> list[tuple[object, object]]:
    if isinstance(source, Mapping):
        return list(source.items())
    return [(roll, roll) for roll in (source if isinstance(source, list | tuple) else [source])]


def _refuse(options: ChartOptions, names: Iterable[str], subject: str) -> None:
    for name in names:
        if name in options.model_fields_set:
            raise fault(f"`{name}` does not apply to a chart of {subject}", options.origin)


def _chartable(grid: Grid, chosen: bool) -> Grid:
    """Keep the columns to chart: those `chosen` by the author, else chances, else all numbers."""
    grid.require_numbers()
    places = numeric_columns(grid)
    unusable = [c for i, c in enumerate(grid.columns) if i >= grid.key_columns and i not in places]
    if not places or (chosen and any(column.kind == "text" for column in unusable)):
        what = f"the column `{unusable[0].label}` of " if places else ""
        hint = "declare a column's type, as in `columns: {name: text, cost: number}`"
        raise fault(f"{what}`{grid.id}` has no numbers to chart", hint=hint)
    chances = [place for place in places if grid.columns[place].is_chance]
    if chosen and 0 < len(chances) < len(places):
        raise fault("chances and other numbers cannot share a scale", hint="draw a chart for each")
    columns = (
        replace(c, kind="percent") if p in chances else c for p, c in enumerate(grid.columns)
    )
    kept = [*range(grid.key_columns), *(chances or places)]
    return with_columns(replace(grid, columns=tuple(columns)), kept)


def kind_for(data: ChartData, options: ChartOptions) -> str:
    """The kind of chart that was asked for, or else the one that suits the data."""
    if options.kind:
        return options.kind
    count = len(data.series)
    few = count == 2 and len(data.categories) <= MOST_PAIRED_BARS
    return "bars" if count == 1 or few or (count <= 4 and not data.ordered) else "lines"


def draw_chart(
    canvas: ChartCanvas, data: ChartData, options: ChartOptions, theme: Theme, decimal_mark: str
) -> None:
    kind, height = kind_for(data, options), options.height * EM
    palette, look = theme.palette, theme.figures
    if kind == "lines":
        data = _equal_series_merged(data)
        LineChart(canvas, data, palette, look, options.values, decimal_mark).draw(1.25 * height)
        return
    values = [cell.value for series in data.series for cell in series.cells]
    if kind == "stacked" and any(isinstance(v, Fraction) and v < 0 for v in values):
        raise fault("negative numbers cannot be stacked", hint='use `kind="bars"`')
    stacked = kind == "stacked"
    BarChart(canvas, data, palette, look, stacked, options.values, decimal_mark).draw(height)


def _equal_series_merged(data: ChartData) -> ChartData:
    """Series with the same values would hide one another, so their one line has both names."""
    alike: dict[tuple[float | None, ...], list[Series]] = {}
    for series in data.series:
        alike.setdefault(tuple(series.values), []).append(series)
    joined = tuple(
        Series(", ".join(s.label for s in same), same[0].cells) for same in alike.values()
    )
    if len(joined) == 1 < len(data.series):
        data = replace(data, y_label=": ".join(filter(None, [data.y_label, joined[0].label])))
    return replace(data, series=joined)
