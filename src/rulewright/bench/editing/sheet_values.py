"""Replaces cells of a spreadsheet: in the text of a CSV or TSV file, or of a workbook as read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from rulewright.bench.editing.source_text import Replacement, SourceText
from rulewright.sources.delimited import FORMULA_STARTS
from rulewright.sources.worksheet import Worksheet, address_of, make_cell

_ADDRESS = re.compile(r"(?P<sheet>.*?)(?P<column>[A-Z]+)(?P<row>[0-9]+)", re.DOTALL)
# A spreadsheet could run any other cell that starts as a formula does.
_SIGNED_NUMBER = re.compile(r"[-+][-+0-9 .,/%d½¼¾]*")
_LOOKS_ESCAPED = re.compile(rf"'[{re.escape(FORMULA_STARTS)}]")


class SheetPlace(NamedTuple):
    address: str
    """Such as `B3` or `Gear!B3`."""
    line: int
    """The line of the file on which its row starts."""
    delimiter: str
    """Empty for a workbook."""
    encoding: str

    @property
    def position(self) -> int:
        """Of the cell in its row, from 0."""
        letters = _parts(self.address)["column"]
        return reduce(lambda number, letter: 26 * number + ord(letter) - 64, letters, 0) - 1


def crossing(in_row: str, in_column: str) -> str:
    """The address that has the row of one and the column of the other."""
    row = _parts(in_row)
    return row["sheet"] + _parts(in_column)["column"] + row["row"]


def _parts(address: str) -> re.Match[str]:
    found = _ADDRESS.fullmatch(address)
    assert found
    return found


def with_workbook_values(sheet: Worksheet, values: Mapping[SheetPlace, str]) -> Worksheet:
    rows = [list(row) for row in sheet.rows]
    for place, value in values.items():
        prefix = _parts(place.address)["sheet"]
        if rows and prefix in ("", f"{sheet.name}!"):
            row = rows[place.line - 1]
            texts = [*row, *[""] * (place.position + 1 - len(row))]
            texts[place.position] = value
            row[:] = [
                make_cell(text, row[0].source, place.line, n, prefix + address_of(place.line, n))
                for n, text in enumerate(texts, 1)
            ]
    return replace(sheet, rows=tuple(map(tuple, rows)))


def with_delimited_values(source: SourceText, values: Mapping[SheetPlace, str]) -> bytes:
    """The caller must read the result back, since a cell can change how a file is understood."""
    by_line: dict[int, dict[int, str]] = defaultdict(dict)
    for place, value in values.items():
        by_line[place.line][place.position] = value.replace("\n", source.line_end)
    starts, delimiter = source.line_starts(), next(iter(values)).delimiter
    return source.replaced(
        replacement
        for line, cells in by_line.items()
        for replacement in _in_record(source.text, starts[line - 1], delimiter, cells)
    )


def _in_record(
    text: str, start: int, delimiter: str, cells: Mapping[int, str]
) -> Iterator[Replacement]:
    """`cells` are by their indexes in the record that begins at `start`."""
    pattern = re.compile(rf' *((?:"(?:[^"]|"")*")?[^{re.escape(delimiter)}\r\n]*)')
    for index in range(max(cells) + 1):
        is_missing = index > 0 and not text.startswith(delimiter, start)
        if is_missing:
            yield Replacement(start, start, delimiter + _spelt(cells.get(index, ""), "", delimiter))
            continue
        found = pattern.match(text, start + bool(index))
        assert found
        if index in cells:
            old, first = found[1].rstrip(), found.start(1)
            yield Replacement(first, first + len(old), _spelt(cells[index], old, delimiter))
        start = found.end()


def _spelt(value: str, old: str, delimiter: str) -> str:
    """Quoted and escaped as the `old` cell was, or as the value needs."""
    was_quoted = old.startswith('"') and old.endswith('"')
    bare = old[1:-1] if was_quoted else old
    if value and (bare.startswith('="') or _LOOKS_ESCAPED.match(value)) and '"' not in value:
        value = f'="{value}"'
        if not was_quoted and not re.search(f"[{re.escape(delimiter)}\r\n]", value):
            return value
    elif value.startswith(tuple(FORMULA_STARTS)):
        is_harmless = _SIGNED_NUMBER.fullmatch(value) and not bare.startswith("'")
        value = value if is_harmless else f"'{value}"
    if was_quoted or re.search(f'[{re.escape(delimiter)}";\t\r\n]', value):
        return '"{}"'.format(value.replace('"', '""'))
    return value
