"""A typed table, as formulas look things up in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from rulewright.diagnostics import BookError, Report, Text, did_you_mean, fault
from rulewright.dice.numbers import Number, Scalar, int_if_whole
from rulewright.formula.definitions import FormulaCell
from rulewright.formula.parse import parse
from rulewright.formula.syntax import mentions
from rulewright.rules.grid import Cell, Column
from rulewright.rules.keys import Keys, column_keys, find_column, find_one
from rulewright.rules.names import identifier
from rulewright.rules.spec import TableSpec
from rulewright.sources.worksheet import FoundTable

MAX_BAND_MEMBERS = 10_000
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


class Table:
    """A typed table. Its labels may still hold `{{ formulas }}`; what prints is a `Grid`."""

    in_file: FoundTable | None = None
    """If its rows come from a spreadsheet: its cells as they stand there."""

    def __init__(
        self,
        name: Text,
        spec: TableSpec,
        columns: tuple[Column, ...],
        rows: tuple[tuple[Cell, ...], ...],
    ) -> None:
        self.name, self.spec, self.columns, self.rows = name, spec, columns, rows
        self.row_index = Keys([row[0] for row in rows])
        # A matrix's first column holds the row keys, so no column key can find it.
        self.first_value = 1 if spec.matrix else 0
        self.column_index = column_keys(columns[self.first_value :])
        keys = (spec.matrix.rows, spec.matrix.columns) if spec.matrix else (columns[0].name,)
        self.key_names = tuple(str(key) if key.isidentifier() else identifier(key) for key in keys)
        self.formulas: dict[tuple[int, int], FormulaCell] = {}
        faults = Report()
        # Dice that use no names mean the same in every row, so each text is parsed once.
        nameless: dict[str, FormulaCell] = {}
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell.formula in nameless:
                    self.formulas[row, column] = nameless[cell.formula]
                elif cell.formula is not None:
                    with faults.collecting():
                        formula = parse(cell.formula)
                        names = self.key_names if any(mentions(formula)) else ()
                        self.formulas[row, column] = FormulaCell(formula, names)
                        if not names:
                            nameless[cell.formula] = self.formulas[row, column]
        faults.raise_errors()

    @property
    def key_count(self) -> int:
        return len(self.key_names)

    @property
    def column_names(self) -> Sequence[str]:
        return () if self.spec.matrix else _ColumnNames(self)

    def cell(self, keys: tuple[Scalar, ...], column: str | None) -> Scalar | FormulaCell:
        return self._value_at(*self.position(keys[0], keys[1] if self.spec.matrix else column))

    def cell_in_row(self, row: int, column: str) -> Scalar | FormulaCell:
        return self._value_at(row, self.column_at(column))

    def _value_at(self, row: int, place: int) -> Scalar | FormulaCell:
        if (row, place) in self.formulas:
            return self.formulas[row, place]
        self.rows[row][place].require_value()
        value = self.rows[row][place].value
        if isinstance(value, str) and "{{" in value and self.rows[row][place].template:
            raise fault(f"this cell of `{self.name}` quotes figures, so formulas cannot use it")
        if value is None:
            where = f"row {self.rows[row][0].text}, column {self.columns[place].label}"
            hint = "fill it in, or declare a symbol such as `—` and test for it"
            raise fault(f"`{self.name}` has no value at {where}", hint=hint)
        return value if isinstance(value, str) else int_if_whole(value)

    def position(self, row: Scalar, column: Scalar | None) -> tuple[int, int]:
        return self.row_of(row), self.column_at(column)

    def row_of(self, key: Scalar) -> int:
        if not self.spec.keyed:
            raise fault(f"`{self.name}` says `keyed: false`, so its rows cannot be looked up")
        return find_one(self.row_index, key, "row", self.name, self.key_names[0])

    def column_at(self, key: Scalar | None) -> int:
        if key is None:
            if len(self.columns) > 2:
                hint = did_you_mean("", self.column_names)
                raise fault(f"say which column of `{self.name}` is meant", hint=hint)
            return len(self.columns) - 1
        found = find_column(self.columns[self.first_value :], self.column_index, key)
        axis = self.key_names[1] if self.spec.matrix else ""
        return self.first_value + find_one(self.column_index, key, "column", self.name, axis, found)

    def _item_keys(self) -> Sequence[Cell]:
        """The key of each row, for a formula that treats every row alike."""
        self.row_index.require_values()
        for cell in self.row_index.cells:
            if isinstance(cell.value, str) and _TOTAL.fullmatch(cell.value):
                message = (
                    f"going through `{self.name}` would count its row `{cell.text}` as an item"
                )
                raise fault(message, hint="delete that row, and give the total in a note")
        return self.row_index.cells

    def card_keys(self) -> Sequence[Scalar]:
        cells = self._item_keys()
        points = (cell.band.point if cell.band else cell.value for cell in cells)
        values = (
            c.text if point is None else point for c, point in zip(cells, points, strict=True)
        )
        return [value if isinstance(value, str) else int_if_whole(value) for value in values]

    def has_ranges(self) -> bool:
        return any(cell.band and cell.band.point is None for cell in self.row_index.cells)

    def row_keys(self) -> Sequence[Scalar]:
        """Each label, and each whole number of each band."""
        keys: list[Scalar] = []
        for cell in self._item_keys():
            if cell.band and cell.band.point is None:
                first, last = cell.band.first, cell.band.last
                if first is None or last is None or last - first > MAX_BAND_MEMBERS:
                    message = f"`{self.name}` has a row `{cell.text}`, with too many keys to list"
                    raise fault(message, hint="count over a range instead, as in `1..20`")
                keys += range(first, last + 1)
            elif cell.value is not None:
                keys.append(cell.value if isinstance(cell.value, str) else int_if_whole(cell.value))
        return keys

    def formula_cells(self) -> Iterable[FormulaCell]:
        return dict.fromkeys(self.formulas.values())

    def labels(self, column: Scalar | None) -> set[str]:
        cells = (row[place] for place in self._places(column) for row in self.rows)
        values = {cell.value for cell in cells if cell.formula is None}
        return {*self.spec.symbols, *(value for value in values if isinstance(value, str))}

    def candidates(
        self, row: Scalar | None, column: Scalar | None
    ) -> Iterator[tuple[Scalar | FormulaCell, bool]]:
        found: Sequence[int] = ()
        with suppress(BookError):
            found = () if row is None else self.row_index.find(row)
        for place in self._places(column):
            is_percent = self.columns[place].kind == "percent"
            for index in found or range(len(self.rows)):
                cell = self.rows[index][place]
                value = self.formulas.get((index, place), cell.value)
                if value is not None and not cell.ambiguity and value not in self.spec.symbols:
                    yield value, is_percent

    def _places(self, column: Scalar | None) -> Sequence[int]:
        """The columns that a look-up may read. `None` is one that is not known yet."""
        if column is None or self.spec.matrix:
            return range(min(1, len(self.columns) - 1), len(self.columns))
        return find_column(self.columns, self.column_index, str(column))

    def edges(self, axis: int) -> list[Number]:
        bands = filter(None, (self.column_index if axis else self.row_index).bands)
        ends: Iterator[Fraction | None] = (end for band in bands for end in (band.low, band.high))
        return [int_if_whole(end) for end in ends if end is not None]


class _ColumnNames(list[str]):
    """A list of the column names, for which `in` also accepts any other spelling of one."""

    def __init__(self, table: Table) -> None:
        super().__init__(column.name for column in table.columns)
        self.table = table

    def __contains__(self, name: object) -> bool:
        table = self.table
        return isinstance(name, str) and bool(find_column(table.columns, table.column_index, name))
