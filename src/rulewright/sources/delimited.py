"""Reads CSV and TSV text into cells that keep their positions."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rulewright.diagnostics import BookError, Diagnostic, Text, fault
from rulewright.sources.worksheet import (
    SpreadsheetCell,
    Worksheet,
    address_of,
    check_size,
    make_cell,
)

# On a tie the earlier wins, since a comma is likelier than a tab to be part of a cell.
DELIMITERS = "\t;,|"
FORMULA_STARTS = "=+-@"
_SAMPLE_ROWS = 200
_NUMBER = re.compile(r"[-+−<>]?[0-9][-–+0-9.,/%d ]*")
# Text that is unlikely to be a heading: four words or more, or the end of a sentence.
_PHRASE = re.compile(r"(?:\S+ ){3}\S|[a-z]{4}[.!?]$")
# A code fence, as is left around a table copied from a chat or a Markdown file.
_FENCE = re.compile(r"(```+|~~~+) ?\w* *")
# `'=1` or `="1"`: how exporters, ours too, stop a spreadsheet from reinterpreting a cell.
_ESCAPED = re.compile(rf"""'([{re.escape(FORMULA_STARTS)}].*)|="([^"]*)\"""", re.DOTALL)


def read_delimited(text: Text, name: str, delimiter: str | None = None) -> Worksheet:
    """Read the text as a worksheet. Without `delimiter`, the most regular one is chosen."""
    check_size(text.count("\n"), 0, text.span)
    skipped = 0
    if declared := re.fullmatch(r'"?sep=(.)"?', text.partition("\n")[0], re.IGNORECASE):
        delimiter, skipped = delimiter or declared[1], 1
    if delimiter:
        return _split(text, name, delimiter, skipped)
    delimiter = max(DELIMITERS, key=lambda mark: _delimiter_score(text, mark))
    sheet = _split(text, name, delimiter)
    header = _ambiguous_header(sheet, text, delimiter)
    if header is None:
        return sheet
    if any(_PHRASE.search(cell) for cell in header):
        return replace(_split(text, name, "\t"), decimal_mark=None)
    message = f"is this line a row of headings, or one cell with `{delimiter}` in it?"
    hint = f"if line {_first_line(sheet)} is a title, end it with `{delimiter}`; "
    hint += "if it heads the only column, put this line and those like it in quotes"
    return replace(sheet, header_error=Diagnostic(message, header[0].span, hint))


def _first_line(sheet: Worksheet) -> int:
    return next(row[0].line for row in sheet.rows if any(row))


def _ambiguous_header(
    sheet: Worksheet, text: Text, delimiter: str
) -> tuple[SpreadsheetCell, ...] | None:
    """The first line that the delimiter splits, if that could be one cell with a comma in it.

    A spreadsheet pads a title with delimiters, so only a hand-typed file is ambiguous.
    """
    first_split = next((index for index, row in enumerate(sheet.rows) if len(row) > 1), 0)
    if delimiter not in ",;" or not any(map(any, sheet.rows[:first_split])):
        return None
    header, body = sheet.rows[first_split], sheet.rows[first_split + 1 :]
    line = text.source.lines[header[0].line - 1]
    punctuation = re.findall(rf"(?<=\S){delimiter} \S|[0-9],(?=[0-9])", line)
    if '"' + delimiter in line or len(punctuation) < len(header) - 1:
        return None
    heads_numbers = any(
        not _NUMBER.fullmatch(heading) and all(map(_NUMBER.fullmatch, cells))
        for heading, *cells in zip(header, *filter(any, body), strict=False)
        if cells
    )
    is_set_apart = not any(sheet.rows[first_split - 1]) and all(
        cell[:1].isupper() for cell in header
    )
    return None if heads_numbers or is_set_apart else header


def _split(text: Text, name: str, delimiter: str, skipped: int = 0) -> Worksheet:
    rows: list[tuple[SpreadsheetCell, ...]] = []
    cells = 0
    for line, record in _records(text, delimiter, skipped):
        cells += len(record) or 1
        check_size(cells, len(record), text.source.span(line))
        row, column = [], 1
        record = [] if len(record) == 1 and _FENCE.fullmatch(record[0]) else record
        for index, value in enumerate(record, 1):
            escaped = _ESCAPED.fullmatch(value)
            words = (escaped[1] or escaped[2]) if escaped else value
            row.append(
                make_cell(words, text.source, line, column, address_of(len(rows) + 1, index))
            )
            column += len(value) + 1
        rows.append(tuple(row))
    decimal_mark = None if delimiter == ";" else "."
    return Worksheet(name, tuple(rows), text.span, decimal_mark, delimiter=delimiter)


def _records(text: Text, delimiter: str, skipped: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line it starts on."""
    lines = [line + "\n" for line in text.split("\n")[skipped:]]
    # The added last line is a sentinel: a quote that is never closed will swallow it.
    reader = csv.reader([*lines, "\0"], delimiter=delimiter, skipinitialspace=True)
    line = skipped + 1
    try:
        for record in reader:
            if record == ["\0"]:
                return
            if record and record[-1].endswith("\0"):
                raise csv.Error("a quote opens here and never closes")
            if reader.line_num + skipped > line:
                # A record of several lines must be strictly quoted, or it is a stray quote.
                raw = lines[line - skipped - 1 : reader.line_num]
                list(csv.reader(raw, delimiter=delimiter, skipinitialspace=True, strict=True))
            elif any(cell and cell.strip() not in lines[line - skipped - 1] for cell in record):
                record = _keep_inner_quotes(lines[line - skipped - 1], record)
            yield line, record
            line = reader.line_num + skipped + 1
    except csv.Error as error:
        hint = 'close the quote; inside a quoted cell, write a quote twice: "12"" rope"'
        raise fault(f"cannot read this row: {error}", text.source.span(line), hint) from error


def _keep_inner_quotes(line: str, record: list[str]) -> list[str]:
    """Put back the quotes that `csv` drops from a hand-typed cell such as `"Lucky" Jim`."""
    typed = {found[1] + found[2]: found[0] for found in re.finditer(r'"([^"]+)"(?= )( ?)', line)}
    return [
        next(
            (
                quoted + cell[len(start) :]
                for start, quoted in typed.items()
                if cell.startswith(start) and cell[len(start) :].strip() and cell not in line
            ),
            cell,
        )
        for cell in record
    ]


def _delimiter_score(text: Text, delimiter: str) -> int:
    """A score for how many of the first rows the delimiter splits, and how evenly."""
    widths: Counter[int] = Counter()
    with suppress(BookError):
        for _, record in islice(_records(text, delimiter), _SAMPLE_ROWS):
            widths[len(record)] += len(record) > 1
    split_rows = sum(widths.values())
    # With nothing to split, the file is a plain CSV of one column.
    return (
        2 * (split_rows + max(widths.values(), default=0)) if split_rows else int(delimiter == ",")
    )
