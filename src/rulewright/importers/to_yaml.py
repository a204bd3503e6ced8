"""Turns the tables of spreadsheets and documents into YAML that prints every cell as it was."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from rulewright.diagnostics import BookError, Report, Span, Text, fault
from rulewright.importers.column_types import (
    DICE,
    InferredType,
    column_names,
    infer_type,
    matrix_key,
    table_name,
)
from rulewright.importers.documents import DocumentTable, read_document, read_named_file
from rulewright.importers.json_lists.tables import JSON_SUFFIXES, json_tables
from rulewright.importers.new_files import unused_name, yaml_scalar
from rulewright.rules.calculator import Calculator
from rulewright.rules.cells import date_fault, dates_among_ranges, decimal_mark_of
from rulewright.rules.names import default_label
from rulewright.rules.ranges import Band, describe_bands
from rulewright.rules.rolls import check_roll
from rulewright.rules.spec import TableSpec
from rulewright.rules.typed import table_from_yaml
from rulewright.sources.headers import ColumnHeading
from rulewright.sources.schema import validate
from rulewright.sources.worksheet import FoundTable, SpreadsheetCell
from rulewright.sources.yaml_text import parse_yaml


def import_tables(
    paths: Sequence[Path],
    report: Report,
    *,
    encoding: str | None = None,
    taken: Collection[str] = (),
) -> str:
    """The text of one YAML file. What cannot be imported is reported, with its line."""
    names, blocks = set(taken), []
    for path in paths:
        with report.collecting():
            if path.suffix.lower() in JSON_SUFFIXES:
                with _naming_our_option():
                    blocks += json_tables(read_named_file(path, encoding), names, report)
                continue
            for found in _read(path, report, encoding):
                name = unused_name(_name_for(found), names)
                names.add(name)
                with report.collecting():
                    lines = _declaration(name, found.table, report)
                    blocks.append(f"  {name}:\n" + "".join(f"    {line}\n" for line in lines))
    return "tables:\n" + "\n".join(blocks)


@contextmanager
def _naming_our_option() -> Iterator[None]:
    """A hint about a book's `encoding` is here about the command's `--encoding`."""
    try:
        yield
    except BookError as error:
        found = [
            replace(d, hint=d.hint and re.sub("`encoding: ", "`--encoding ", d.hint))
            for d in error.diagnostics
        ]
        raise BookError(*found) from None


def _read(path: Path, report: Report, encoding: str | None) -> Sequence[DocumentTable]:
    with _naming_our_option():
        document = read_document(path, report, encoding)
    if not document.tables:
        hint = "a table has numbered lines, or pipes, tabs or commas between its cells"
        raise fault("there is no table in this file", Span(path.as_posix()), hint)
    if document.prose:
        lines = describe_bands(
            Band(Fraction(first), Fraction(last)) for first, last in document.prose
        )
        where = f"line {lines}" if lines.isdigit() else f"lines {lines}"
        report.warn(
            f"text outside tables was not carried over: {where}",
            Span(path.as_posix(), document.prose[0][0]),
            "prose belongs in a chapter",
        )
    return document.tables


def _name_for(found: DocumentTable) -> str:
    table = found.table
    return table_name(found.name or (table.above[0] if table.above else " ".join(table.header[:2])))


def _declaration(name: str, table: FoundTable, report: Report) -> list[str]:
    """A table's YAML lines, as a roll table, keyed or unkeyed: the first of these that loads."""
    table = _rectangular(table, report)
    errors = Report()
    for column in (table.header, *zip(*table.rows, strict=True)):
        for date in dates_among_ranges(column):
            errors.add(*date_fault(date).diagnostics)
    errors.raise_errors()
    is_roll = bool(DICE.fullmatch(table.header[0]))
    attempts = [(True, True)] * is_roll + [(False, True), (False, False)]
    for rolled, keyed in attempts:
        notes = Report()
        lines = list(_lines(table, rolled, keyed, notes))
        if not (problem := _load_error(name, lines)):
            report.add(*notes)
            return lines
        loss = "is not a roll table" if rolled else "has no key for formulas to look up"
        report.warn(f"`{name}` {loss}: {problem}", table.header[0].span)
    raise fault(f"cannot import this table: {problem}", table.header[0].span)


def _rectangular(table: FoundTable, report: Report) -> FoundTable:
    """The table with rows of one length. A surplus cell gets a column with no heading."""
    if not table.rows:
        raise fault("this table has headings but no rows", table.header[0].span)
    for row in table.rows:
        if surplus := [cell for cell in row[len(table.header) :] if cell]:
            message = f"`{surplus[0]}` is a surplus cell; it is kept in a column with no heading"
            report.warn(message, surplus[0].span, "if a comma split one cell, join it again")
    filled = (position for row in table.rows for position, cell in enumerate(row, 1) if cell)
    width = max(len(table.header), *filled, 1)
    header, *rows = (
        (*row[:width], *[Text("", row[0].source, row[0].line)] * (width - len(row)))
        for row in (table.header, *table.rows)
    )
    return replace(table, header=header, rows=tuple(rows))


def _load_error(name: str, lines: list[str]) -> str | None:
    """Why these lines would not load as a table, or None if they do."""
    try:
        spec = validate(TableSpec, parse_yaml(Text("\n".join(lines))))
        table = table_from_yaml(Text(name), spec, Report(), ".")
        if spec.roll:
            check_roll(table, Calculator({}, {}, {}, {}, "."))
    except BookError as error:
        # Drop line numbers from the messages: they are the YAML's, which the author has not seen.
        messages = dict.fromkeys(
            re.sub(r", on lines? .*", "", d.message) for d in error.diagnostics
        )
        return "; ".join(list(messages)[:3])
    return None


def _lines(table: FoundTable, rolled: bool, keyed: bool, notes: Report) -> Iterator[str]:
    header, columns = table.header, list(zip(*table.rows, strict=True))
    numerals = [cell for row in table.rows for cell in row[1:] if len(cell.split()) <= 2]
    is_known = any(isinstance(cell, SpreadsheetCell) and cell.decimal_mark for cell in numerals)
    mark = "." if is_known else decimal_mark_of(numerals, table.decimal_mark)
    types = [infer_type(cells, mark, is_key=index == 0) for index, cells in enumerate(columns)]
    second_key = matrix_key(header[1:]) if keyed and not rolled and not table.headings else None
    if second_key:
        inner = infer_type([cell for cells in columns[1:] for cell in cells], mark)
        types[1:] = [inner] * (len(header) - 1)
    if table.above:
        yield f"title: {yaml_scalar(table.above[0])}"
    if rolled:
        yield f"roll: {yaml_scalar(header[0].lower())}"
    if not keyed:
        yield "keyed: false"
    if mark == ",":
        yield 'decimal_mark: ","'
    if second_key and not types[0].units and not inner.units:
        first_key = column_names(header[:1])[0]
        yield f"matrix: {{rows: {first_key}, columns: {second_key}, cells: {inner.type}}}"
        yield f"columns: {_flow(map(yaml_scalar, header))}"
    else:
        yield "columns:"
        # A heading that is only a number is named with its group's heading too.
        headings = [table.heading(index) for index in range(len(header))]
        names = [
            t.full_label if n[:1].isdigit() else n for n, t in zip(header, headings, strict=True)
        ]
        for name, heading, inferred in zip(column_names(names), headings, types, strict=True):
            yield f"  {name}: {_column(name, heading, inferred)}"
    if symbols := dict.fromkeys(symbol for inferred in types for symbol in inferred.symbols):
        meanings = ", ".join(f'{yaml_scalar(symbol)}: ""' for symbol in symbols)
        yield f"symbols: {{{meanings}}}  # a meaning, once given, prints below the table"
    yield "rows:"
    for row in table.rows:
        cells = (_cell(cell, inferred, notes) for cell, inferred in zip(row, types, strict=True))
        yield f"  - {_flow(cells)}"
    if table.above[1:]:
        yield f"notes: {_flow(map(yaml_scalar, table.above[1:]))}"


def _column(name: str, heading: ColumnHeading, inferred: InferredType) -> str:
    details = (
        [] if heading.label == default_label(name) else [f"label: {yaml_scalar(heading.label)}"]
    )
    if heading.group:
        details.append(f"group: {yaml_scalar(heading.group)}")
    if units := [yaml_scalar(unit) for unit in inferred.units]:
        details.append(f"unit: {_flow(units) if units[1:] else units[0]}")
    return f"{{type: {inferred.type}, {', '.join(details)}}}" if details else inferred.type


def _cell(cell: Text, inferred: InferredType, notes: Report) -> str:
    if cell not in inferred.exceptions:
        return yaml_scalar(cell)
    kind = "roll" if inferred.type == "dice" else inferred.type
    message = f"`{cell}` is not a {kind}: it will print, but has no value for formulas"
    notes.warn(message, cell.span, "in the YAML, give it a `value` or a `formula`")
    return f'{{text: {yaml_scalar(cell)}, value: ""}}'


def _flow(items: Iterator[str] | Sequence[str]) -> str:
    return f"[{', '.join(items)}]"
