"""Which cells of a table are marked out, by the `mark` option."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.diagnostics import fault
from rulewright.project.figure_options import CellMark
from rulewright.rules.grid import Grid
from rulewright.rules.reshape import find_columns, select_rows


def cell_marks(grid: Grid, marks: Sequence[CellMark]) -> list[list[str]]:
    """For each cell after the row headings: `marked-cell`, `marked-line` or nothing."""
    keys = grid.key_columns
    classes = [[""] * (len(grid.columns) - keys) for _ in grid.rows]
    # Cells come last, so that one in a marked row still stands out.
    for mark in sorted(marks, key=lambda each: bool(each.row and each.column)):
        chosen = grid
        for name in mark.row:
            chosen = select_rows(chosen, [name])
        places = find_columns(grid, [mark.column]) if mark.column else range(len(grid.columns))
        if not (places := [place - keys for place in places if place >= keys]):
            hint = "name a column of values, or give only `row`"
            raise fault(f"`{mark.column}` holds the row headings of `{grid.id}`", mark.origin, hint)
        kind = "marked-cell" if mark.row and mark.column else "marked-line"
        for row, own in zip(grid.rows, classes, strict=True):
            for place in places if any(row is each for each in chosen.rows) else ():
                own[place] = kind
    return classes
