"""CSV and TSV text, cut into cells that know their place."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rulewright.diagnostics import BookError, Text, fault
from rulewright.sources.worksheet import Entry, Worksheet, address_of, check_size, entry

# On a tie the earlier wins: a comma is the likeliest to be part of a cell.
DELIMITERS = "\t;,|"
FORMULA_STARTS = "=+-@"
_SAMPLE_ROWS = 200
# Left round a table that was copied out of a chat or a Markdown file.
_FENCE = re.compile(r"(```+|~~~+) ?\w* *")
# How exporters, ours among them, keep a spreadsheet from reinterpreting a cell.
_GUARDED = re.compile(rf"""'([{re.escape(FORMULA_STARTS)}].*)|="([^"]*)\"""", re.DOTALL)


def read_delimited(text: Text, name: str, delimiter: str | None = None) -> Worksheet:
    check_size(text.count("\n"), 0, text.span)
    skipped = 0
    if declared := re.fullmatch(r'"?sep=(.)"?', text.partition("\n")[0], re.IGNORECASE):
        delimiter, skipped = delimiter or declared[1], 1
    delimiter = delimiter or max(DELIMITERS, key=lambda mark: _regularity(text, mark))
    rows: list[tuple[Entry, ...]] = []
    cells = 0
    for line, record in _records(text, delimiter, skipped):
        cells += len(record) or 1
        check_size(cells, len(record), text.source.span(line))
        row, column = [], 1
        record = [] if len(record) == 1 and _FENCE.fullmatch(record[0]) else record
        for index, value in enumerate(record, 1):
            guarded = _GUARDED.fullmatch(value)
            words = (guarded[1] or guarded[2]) if guarded else value
            row.append(entry(words, text.source, line, column, address_of(len(rows) + 1, index)))
            column += len(value) + 1
        rows.append(tuple(row))
    return Worksheet(name, tuple(rows), text.span, None if delimiter == ";" else ".")


def _records(text: Text, delimiter: str, skipped: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line it starts on."""
    lines = [line + "\n" for line in text.split("\n")[skipped:]]
    # A quote that is never closed would swallow the rest of the file; this line shows if one has.
    reader = csv.reader([*lines, "\0"], delimiter=delimiter, skipinitialspace=True)
    line = skipped + 1
    try:
        for record in reader:
            if record == ["\0"]:
                return
            if record and record[-1].endswith("\0"):
                raise csv.Error("a quote opens here and never closes")
            if reader.line_num + skipped > line:
                # Over several lines, only sound quoting tells a long cell from a stray quote.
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
    """The reader makes `Lucky Jim` of a hand-typed `"Lucky" Jim`; this puts the quotes back."""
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


def _regularity(text: Text, delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(BookError):
        for _, record in islice(_records(text, delimiter), _SAMPLE_ROWS):
            widths[len(record)] += len(record) > 1
    cut = sum(widths.values())
    # With nothing to cut, the file is a plain CSV of one column.
    return 2 * (cut + max(widths.values(), default=0)) if cut else int(delimiter == ",")
