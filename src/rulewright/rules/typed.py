"""Builds a table from its declaration, with rows from the YAML or from a spreadsheet."""

from __future__ import annotations

from collections.abc import Sequence as Many
from dataclasses import dataclass, replace
from typing import get_args

from rulewright.diagnostics import (
    BookError,
    Diagnostic,
    Report,
    Span,
    Text,
    counted,
    did_you_mean,
    fault,
)
from rulewright.formula.ambiguity import two_readings
from rulewright.rules.ambiguous_cells import about_marks_in_a_table, may_be_fractions, other_units
from rulewright.rules.cells import (
    NUMERIC_TYPES,
    CellReader,
    date_fault,
    dates_among_ranges,
    decimal_mark_of,
    range_cell,
)
from rulewright.rules.grid import Cell, Column
from rulewright.rules.keys import Keys
from rulewright.rules.names import default_label, fold, identifier, plain
from rulewright.rules.numerals import is_dash
from rulewright.rules.ranges import parse_band
from rulewright.rules.spec import (
    ColumnSpec,
    ColumnType,
    MatrixSpec,
    TableSpec,
    expand,
    items_of,
    text_of,
    texts_of,
)
from rulewright.rules.table import Table
from rulewright.sources.spreadsheet import WORKBOOK_SUFFIXES
from rulewright.sources.worksheet import FoundTable, SpreadsheetCell
from rulewright.sources.yaml_text import Mapping, Sequence

Row = Many[object]
CellFaults = dict[tuple[int, str | None], list[Diagnostic]]
"""The faults of cells, by their column and their hint."""

MAX_FAULTS_IN_A_COLUMN = 3
"""How many faults with the same hint are listed. Any more are only counted."""
_OTHER_NAMES = dict.fromkeys(("int", "integer", "float", "decimal"), "number")
_OTHER_NAMES |= {"str": "text", "string": "text", "modifier": "bonus", "roll": "dice"}


@dataclass(frozen=True)
class DeclaredColumn:
    """A column as declared. With no `type`, the author has not said what it holds."""

    name: Text
    label: str
    type: str | None = None
    group: str = ""
    units: tuple[str, ...] = ()

    def answers_to(self, text: str) -> bool:
        """Whether a heading in a spreadsheet, or a key in a row, means this column."""
        names = (self.name, self.label, f"{self.group} {self.label}")
        return fold(text) in map(fold, names) or identifier(text) == self.name.casefold()


def read_headings(spec: TableSpec, report: Report) -> list[DeclaredColumn]:
    if not isinstance(spec.columns, Mapping):
        labels = [text_of(item, "this heading") for item in items_of(spec.columns, "`columns`")]
        return [DeclaredColumn(label, label) for label in labels]
    headings, faults = [], Report()
    for name, node in spec.columns.items():
        with faults.collecting():
            if isinstance(node, Text) and node and node not in get_args(ColumnType):
                hint = did_you_mean(_OTHER_NAMES.get(node.lower(), node), get_args(ColumnType))
                raise fault(f"there is no column type `{node}`", node.span, hint)
            column = expand(ColumnSpec, node or Text("text"), "type", report)
            label = default_label(name) if column.label is None else column.label
            units = tuple(texts_of(column.unit, "a unit"))
            headings.append(DeclaredColumn(name, label, column.type, column.group or "", units))
    faults.raise_errors()
    return headings


def table_from_yaml(name: Text, spec: TableSpec, report: Report, book_mark: str) -> Table:
    headings = read_headings(spec, report)
    for key in ("sheet", "encoding", "delimiter"):
        if getattr(spec, key):
            raise fault(f"`{key}` describes a file, but `{name}` has no `file`", spec.origin)
    for key, given in (("columns", headings), ("rows", spec.rows)):
        if not given:
            raise fault(f"the table `{name}` has no `{key}`", name.span, f"add `{key}` or `file`")
    faults = Report()
    rows = [_cells_of(row, headings, faults) for row in items_of(spec.rows, "`rows`")]
    mark: str | None = spec.decimal_mark or "."
    if not spec.decimal_mark and book_mark == ",":
        mark = decimal_mark_of(_numerals(spec, headings, rows), None)
    return _build(name, spec, headings, rows, mark, faults, report)


def _cells_of(row: object, headings: list[DeclaredColumn], faults: Report) -> Row:
    if not isinstance(row, Mapping):
        if isinstance(row, Text) and row and len(headings) > 1:
            faults.error("this row is not a list of cells", row.span, "write `[first, second]`")
            return []
        return row if isinstance(row, Sequence) else [row]
    cells: list[object] = [Text("")] * len(headings)
    for key, cell in row.items():
        if places := [index for index, h in enumerate(headings) if h.answers_to(key)]:
            cells[places[0]] = cell
        else:
            hint = did_you_mean(key, [heading.name for heading in headings])
            faults.error(f"there is no column `{key}`", key.span, hint)
    return cells


def table_from_file(
    name: Text,
    spec: TableSpec,
    declared: list[DeclaredColumn],
    found: FoundTable,
    report: Report,
    mark: str,
) -> Table:
    """A table from a spreadsheet. Columns that are not declared are kept, as text."""
    if spec.rows:
        raise fault(f"`{name}` has both `rows` and `file`", name.span, "remove one")
    header = list(found.header)
    in_file = [found.heading(index) for index in range(len(header))]
    headings = [
        DeclaredColumn(n, h.label, group=h.group) for n, h in zip(header, in_file, strict=True)
    ]
    order: list[int] = []
    faults = Report()
    for heading in declared:
        places = [
            index
            for index, cell in enumerate(header)
            if index not in order
            and any(map(heading.answers_to, (cell, in_file[index].full_label)))
        ]
        if not places:
            message = f"`{header[0].source.path}` has no column `{heading.name}`"
            if header[0].source.path.lower().endswith(WORKBOOK_SUFFIXES):
                message += ", or hides it"
            faults.error(message, heading.name.span, did_you_mean(heading.name, header))
            continue
        order.append(places[0])
        typed, group = in_file[places[0]].label, in_file[places[0]].group
        if not isinstance(heading.label, Text) and typed.casefold() != heading.label.casefold():
            heading = replace(heading, label=heading.label if typed == heading.name else typed)
        headings[places[0]] = replace(heading, group=heading.group or group)
    faults.raise_errors()
    rows: list[Row] = list(found.rows)
    if len(order) == len(header):
        headings, blank = [headings[index] for index in order], Text("")
        rows = [[*(r[i] if i < len(r) else blank for i in order), *r[len(order) :]] for r in rows]
    if not rows:
        raise fault("this spreadsheet has headings but no rows", header[0].span)
    if found.above:
        notes = Sequence([*texts_of(spec.notes, "a note"), *found.above[1:]])
        spec = spec.model_copy(update={"title": spec.title or found.above[0], "notes": notes})
    # Where the book's language has a decimal comma, a file may have been saved either way.
    default = None if mark == "," else found.decimal_mark
    shown = spec.decimal_mark or decimal_mark_of(_numerals(spec, headings, rows), default)
    table = _build(name, spec, headings, rows, shown, faults, report)
    table.in_file = found
    return table


def _type_of(spec: TableSpec, headings: list[DeclaredColumn], index: int) -> str | None:
    if declared := headings[index].type:
        return declared
    if index == 0:
        return "range" if spec.roll else None
    return (spec.matrix.cells or "number") if spec.matrix else None


def _numerals(spec: TableSpec, headings: list[DeclaredColumn], rows: list[Row]) -> list[str]:
    numeric = [i for i in range(len(headings)) if _type_of(spec, headings, i) in NUMERIC_TYPES]
    return _value_texts(rows, numeric)


def _value_texts(rows: list[Row], places: Many[int]) -> list[str]:
    """The text that gives each cell of these columns its value."""
    cells = (row[place] for row in rows for place in places if place < len(row))
    texts = (cell.get(Text("value")) if isinstance(cell, Mapping) else cell for cell in cells)
    return [plain(text) for text in texts if isinstance(text, str)]


def _build(
    name: Text,
    spec: TableSpec,
    headings: list[DeclaredColumn],
    rows: list[Row],
    mark: str | None,
    faults: Report,
    report: Report,
) -> Table:
    readers = [_reader(spec, headings, rows, index, mark) for index in range(len(headings))]
    for index in range(len(headings)):
        if _type_of(spec, headings, index) is None:
            for date in dates_among_ranges(row[index] for row in rows if index < len(row)):
                faults.add(*date_fault(date).diagnostics)
    cell_faults: CellFaults = {}
    cells = [_read_row(row, readers, cell_faults, faults, report) for row in rows]
    for alike in cell_faults.values():
        *first, last = alike[:MAX_FAULTS_IN_A_COLUMN]
        if more := len(alike[MAX_FAULTS_IN_A_COLUMN:]):
            last = replace(last, trace=(f"and likewise in {counted(more, 'more row')}",))
        faults.add(*first, last)
    cells = [row for row in cells if any(cell.text or cell.formula for cell in row)]
    columns = [
        Column(str(heading.name), heading.label, reader.type, heading.group)
        for heading, reader in zip(headings, readers, strict=True)
    ]
    if spec.matrix:
        columns = _matrix_columns(spec.matrix, headings, columns, mark, faults)
    if spec.keyed and not spec.roll:
        hint = "rename or remove one; if the first column is no key, give the table `keyed: false`"
        faults.add(*Keys([row[0] for row in cells]).repeats("row", hint))
    if spec.chance and not spec.roll:
        faults.error("`chance` needs a `roll`", spec.chance.span, "add the dice, as in `roll: 2d6`")
    faults.raise_errors()
    return Table(name, spec, tuple(columns), tuple(cells))


def _reader(
    spec: TableSpec, headings: list[DeclaredColumn], rows: list[Row], index: int, mark: str | None
) -> CellReader:
    kind, units = _type_of(spec, headings, index), headings[index].units
    if index == 0 and spec.roll:
        kind = "range"
    elif index == 0 and spec.matrix and kind is None:
        keys = [row[0] for row in rows if row and isinstance(row[0], Text)]
        kind = "range" if all(parse_band(str(key)) for key in keys) else None
    is_inner = bool(spec.matrix and index and not headings[index].type)
    if spec.matrix and is_inner:
        units = tuple(texts_of(spec.matrix.unit, "a unit"))
    undeclared = bool(spec.matrix and is_inner and not spec.matrix.cells and not spec.symbols)
    on_d10 = index == 0 and (spec.roll or "").lower() in ("d10", "1d10") and not spec.modifiers
    reader = CellReader(kind or "text", units, spec.symbols, mark, undeclared, on_d10)
    if kind != "percent" and len(units) < 2:
        return reader
    # All the cells of a matrix measure one thing.
    texts = _value_texts(rows, range(1, len(headings)) if is_inner else [index])
    used = {reader.split_unit(text)[1] for text in texts}
    return replace(
        reader,
        may_be_fractions=kind == "percent" and may_be_fractions(texts, mark or "."),
        other_units=other_units([unit for unit in units if unit and unit in used]),
    )


def _read_row(
    row: Row, readers: list[CellReader], cell_faults: CellFaults, faults: Report, report: Report
) -> tuple[Cell, ...]:
    if surplus := [cell for cell in row[len(readers) :] if cell]:
        first = surplus[0]
        assert isinstance(first, Text | Mapping | Sequence)
        what = f"`{first}`" if isinstance(first, Text) else "this"
        what += f" in cell {first.address}" if isinstance(first, SpreadsheetCell) else ""
        message = f"{what} is a surplus cell: the table has {len(readers)} columns"
        faults.error(message, first.span, "quote a cell that holds a comma, or add a heading")
        return ()
    cells = [Cell("", span=_span_of(row))] * len(readers)
    for index, (reader, node) in enumerate(zip(readers, row, strict=False)):
        try:
            cells[index] = reader.read(node, report) if node else cells[index]
        except BookError as error:
            for found in error.diagnostics:
                cell_faults.setdefault((index, found.hint), []).append(found)
    return tuple(cells)


def _span_of(row: Row) -> Span | None:
    return next((cell.span for cell in row if cell and isinstance(cell, Text | Mapping)), None)


def _matrix_columns(
    matrix: MatrixSpec,
    headings: list[DeclaredColumn],
    columns: list[Column],
    mark: str | None,
    faults: Report,
) -> list[Column]:
    """Gives each column its key. A heading may repeat the key's name, as `HD 3` does."""
    reader = CellReader("range", tuple(filter(None, (matrix.columns, matrix.label))))
    names = [heading.name for heading in headings[1:]]
    bare = [reader.split_unit(plain(name))[0] for name in names]
    bands = [None if is_dash(text) else parse_band(text, mark or ".") for text in bare]
    keys = [
        range_cell(str(name), band, name.span)
        if band and all(bands)
        else Cell(str(heading.label), plain(name), markdown=True, span=name.span)
        for heading, name, band in zip(headings[1:], names, bands, strict=True)
    ]
    for index, (name, text) in enumerate(zip(names, bare, strict=True)):
        if not mark and (hint := about_marks_in_a_table(text, is_range=True)):
            ambiguity = two_readings(f"`{name}`", name.span, hint)
            keys[index] = Cell(str(name), span=name.span, ambiguity=ambiguity)
    faults.add(*Keys(keys).repeats("column"))
    for name in names:
        if isinstance(name, SpreadsheetCell) and name in dates_among_ranges(names):
            faults.add(*date_fault(name).diagnostics)
    group = default_label(matrix.columns) if all(bands) and bare == names else ""
    group = group if matrix.label is None else matrix.label
    inner = [
        replace(column, group=column.group or group, heading=key)
        for column, key in zip(columns[1:], keys, strict=True)
    ]
    return [replace(columns[0], name=str(matrix.rows)), *inner]
