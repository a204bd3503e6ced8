"""Applies the options that choose a figure's cells and words."""

from __future__ import annotations

from dataclasses import replace

from rulewright.diagnostics import Span, Text, fault
from rulewright.project.figure_options import FigureOptions, RowsAndColumns
from rulewright.rules.grid import Grid
from rulewright.rules.reshape import join, rename, select_columns, select_rows
from rulewright.rules.rules import Rules


def selected_grid(rules: Rules, name: str, options: FigureOptions, span: Span | None) -> Grid:
    """A table joined, sliced and retitled, but not yet transposed."""
    grid = rules.grid(name, span)
    if options.join:
        others = [sliced(rules, rules.grid(j.table, j.table.span), j) for j in options.join]
        grid = join([grid, *others], options.join[0].table.span, rules.decimal_mark)
    grid = sliced(rules, grid, options)
    if isinstance(options.title, Text):
        grid = replace(grid, title=rules.fill(options.title))
    return grid


def sliced(rules: Rules, grid: Grid, options: RowsAndColumns) -> Grid:
    if () in (options.rows, options.columns):
        raise fault(f"nothing of `{grid.id}` is left to print", options.origin)
    if options.rows:
        grid = select_rows(grid, options.rows)
    if options.columns:
        grid = select_columns(grid, options.columns)
    return rename(grid, {name: rules.fill(label) for name, label in options.headings.items()})
