"""Turns a typed table into a `Grid`, without its title and notes."""

from __future__ import annotations

from dataclasses import replace

from rulewright.diagnostics import BookError, Report, fault
from rulewright.dice.numbers import int_if_whole
from rulewright.formula.ambiguity import ambiguous_part
from rulewright.formula.kinds import WHOLE_SCALE, Trait
from rulewright.formula.syntax import Formula
from rulewright.rules.calculator import Calculator
from rulewright.rules.formats import parse_format
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.names import plain
from rulewright.rules.rolls import chance_format, row_chances
from rulewright.rules.scope import FormulaScope
from rulewright.rules.table import Table
from rulewright.sources.worksheet import SpreadsheetCell


def typed_grid(table: Table, calculator: Calculator) -> Grid:
    scope, faults = FormulaScope(calculator), Report()
    columns = []
    for column in table.columns:
        # A spreadsheet's heading is a cell, and a cell is never run.
        label = (
            str(column.label)
            if isinstance(column.label, SpreadsheetCell)
            else scope.fill(column.label)
        )
        kind = "text" if column.kind == "prose" else column.kind
        columns.append(replace(column, label=label, kind=kind, group=scope.fill(column.group)))
    rows = [[_filled(cell, scope, faults) for cell in row] for row in table.rows]
    for row, place in table.formulas:
        if rows[row][place].value is None:
            with faults.collecting():
                rows[row][place] = _formula_cell(table, row, place, calculator)
    faults.raise_errors()
    if format := chance_format(table):
        columns.append(Column("chance", "Chance", parse_format(format).kind))
        for cells, chance in zip(rows, row_chances(table, calculator, format), strict=True):
            cells.append(chance)
    roll = table.spec.roll and str(table.spec.roll)
    return Grid(str(table.name), "", tuple(columns), tuple(map(tuple, rows)), roll=roll)


def _filled(cell: Cell, scope: FormulaScope, faults: Report) -> Cell:
    if cell.template is not None:
        with faults.collecting():
            text = scope.fill(cell.template)
            value = plain(text) if cell.value == plain(cell.text) else cell.value
            return replace(cell, text=text, value=value, template=None)
    return cell


def _refuse_points(formula: Formula, table: Table, calculator: Calculator) -> None:
    """Refuse a formula that gives 25 among percentages: a typed `25` is 25%, but this is 2500%."""
    kind = calculator.engine.kind(formula, dict.fromkeys(table.key_names, WHOLE_SCALE))
    if kind.has(Trait.WHOLE_SCALE) and not kind.has(Trait.PERCENT):
        text = formula.source(formula.root)
        hint = (
            f"for that many points, write `({text}) / 100`; for that many times, `({text}) * 100%`"
        )
        raise BookError(ambiguous_part(formula, formula.root, hint))


def _formula_cell(table: Table, row: int, place: int, calculator: Calculator) -> Cell:
    """A cell that holds a formula, with its value if it has just one.

    It has none if it rolls dice, or uses a key that is a range.
    """
    cell, column = table.rows[row][place], table.columns[place]
    assert cell.formula is not None
    formula, needed = calculator.parse(cell.formula)
    if column.kind == "percent":
        _refuse_points(formula, table, calculator)
    keys = zip(table.key_names, (table.rows[row][0], column.heading), strict=False)
    fixed = {
        name: key.value if isinstance(key.value, str) else int_if_whole(key.value)
        for name, key in keys
        if key and key.value is not None and (not key.band or key.band.point is not None)
    }
    is_open = any(name in needed and name not in fixed for name in table.key_names)
    if is_open or calculator.engine.rolls(formula, table.key_names):
        if not cell.text:
            message = "this formula has no single result to print"
            raise fault(message, cell.formula.span, "give the cell a `text` as well")
        return cell
    format = column.kind if column.kind in ("bonus", "percent") else None
    computed = FormulaScope(calculator, fixed).value_cell(cell.formula, format)
    return replace(
        cell, text=cell.text or computed.text, value=computed.value, exact=computed.exact
    )
