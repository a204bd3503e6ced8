"""Compiles look-ups in tables, and in named lists."""

from __future__ import annotations

from math import ceil, floor, inf
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Scalar, exact_text
from rulewright.dice.tail import Outcome, Tail
from rulewright.formula import syntax
from rulewright.formula.branches import for_each
from rulewright.formula.compiler import Compiler
from rulewright.formula.definitions import FormulaCell, LookupTable
from rulewright.formula.rows import RowFace
from rulewright.formula.structure import missing_column
from rulewright.formula.values import (
    Mode,
    Names,
    Rolled,
    Step,
    Undecided,
    convert,
    describe,
    place_in,
)

MAX_CELL_NESTING = 50
LOOKUP_COST = 60


def lookup(compiler: Compiler, node: syntax.Lookup, mode: Mode) -> Step:
    runtime, budget = compiler.runtime, compiler.budget
    if node.table not in runtime.definitions.tables:
        return _entry(compiler, node, mode)
    table = runtime.definitions.tables[node.table]
    parts = [compiler.number(part) for part in syntax.children(node)]

    def read(values: tuple[Outcome, ...]) -> Any:
        budget.spend(LOOKUP_COST)
        keys, column = values[: len(node.keys)], None
        if node.column:
            if isinstance(heading := values[-1], Tail):
                raise Undecided(heading.vanishes)
            if not isinstance(node.column, syntax.Literal):
                for missing in missing_column(node.table, table, heading):
                    raise BookError(missing)
            column = exact_text(heading)
        settled = [settled_key(table, axis, key) for axis, key in enumerate(keys)]
        if mode is Mode.ROWS and not node.column and table.key_count == 1:
            return [(1, Rolled((RowFace.of(node.table, table.row_of(settled[0]), settled[0]),)))]
        cell = table.cell(tuple(settled), column)
        if isinstance(cell, FormulaCell):
            return _formula_cell(compiler, node.table, cell, keys, mode)
        return convert(runtime.to_value(cell), mode)

    def choose(values: tuple[Any, ...]) -> Any:
        kinds = list(map(type, values))
        if Distribution not in kinds:
            return read(values)
        head, (roll, *rest) = values[: (at := kinds.index(Distribution))], values[at:]
        return for_each(roll, lambda each: choose((*head, each, *rest)), mode, runtime.memo)

    return lambda names: choose(tuple([part(names) for part in parts]))


def column_value(compiler: Compiler, row: Any, column: str) -> Any:
    """A cell of a row that was rolled or drawn. It is 0 if the row's table has no such column."""
    if type(row) is not RowFace:
        hint = "write the table with no column, as in `(2 of boost[d6]).success`"
        raise fault(f"{describe(row)} is not a table's row, so it has no `{column}`", hint=hint)
    return compiler.memo.cached((row, column, "cell"), _cell_of_row, compiler, row, column)


def _cell_of_row(compiler: Compiler, row: RowFace, column: str) -> Any:
    table = compiler.runtime.definitions.tables[row.table]
    if column not in table.column_names:
        return 0
    if isinstance(cell := table.cell_in_row(row.place, column), FormulaCell):
        return _formula_cell(compiler, row.table, cell, (row.key,), Mode.NUMBER)
    return compiler.runtime.to_value(cell)


def settled_key(table: LookupTable, axis: int, key: Outcome) -> Scalar:
    """The key to look up. A tail will do if all of its values find the same row."""
    if not isinstance(key, Tail):
        return key
    low, high = -inf if key.low is None else key.low, inf if key.high is None else key.high
    if key.labelled or any(low <= edge <= high for edge in table.edges(axis)):
        raise Undecided(key.settles)
    if key.low is not None:
        return ceil(key.low) if ceil(key.low) <= high else key.low
    if key.high is not None:
        return floor(key.high)
    raise Undecided(key.settles)


def _formula_cell(
    compiler: Compiler, table: str, cell: FormulaCell, keys: tuple[Outcome, ...], mode: Mode
) -> Any:
    runtime, names = compiler.runtime, dict(zip(cell.names, keys, strict=False))
    step = runtime.compile(cell.formula, dict.fromkeys(names, False), mode)
    key = (step, *names.values())

    def written() -> str:
        return f"`{table}[{', '.join(map(describe, keys))}]`"

    if key in runtime.open_cells:
        raise fault(f"{written()} is defined in a cycle: it needs its own value")
    if len(runtime.open_cells) >= MAX_CELL_NESTING:
        raise fault(f"cells that look up other cells are nested more than {MAX_CELL_NESTING} deep")
    runtime.open_cells.append(key)
    try:
        return runtime.memo.cached(key, step, names)
    except BookError as error:
        raise (error if runtime.open_cells[1:] else error.during(f"in {written()}")) from None
    finally:
        runtime.open_cells.pop()


def _entry(compiler: Compiler, node: syntax.Lookup, mode: Mode) -> Step:
    name, index = node.table, compiler.number(node.keys[0])

    def run(names: Names) -> Any:
        if type(entries := names[name]) is not tuple:
            hint = f"for a pool's second highest die, write `lowest(highest({name}, 2))`; "
            hint += "to keep rolls in order, name them first: `let x = d6 in [x, 3]`"
            raise fault(f"`{name}` is neither a table nor a list", hint=hint)

        def pick(place: Outcome) -> Any:
            return convert(entries[place_in(entries, place, name)], mode)

        return for_each(index(names), pick, mode, compiler.memo)

    return run
