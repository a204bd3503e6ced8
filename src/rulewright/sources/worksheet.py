"""A spreadsheet's rows of cells, and how to find the table among them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from rulewright.diagnostics import BookError, Diagnostic, Source, Span, Text, fault
from rulewright.sources.gm_marks import gm_mark_error
from rulewright.sources.headers import (
    ColumnHeading,
    column_names,
    is_row_of_units,
    read_two_row_header,
    with_units,
)

MAX_CELLS = 200_000
MAX_COLUMNS = 1_000
MAX_LINES_ABOVE_HEADER = 20


class SpreadsheetCell(Text):
    """A cell's text, with its position and its address."""

    address: str
    """As the spreadsheet names it, such as `B3`."""
    decimal_mark: str | None = None
    """The mark that we wrote, if a workbook stored the cell as a number. None for text."""


def make_cell(value: str, source: Source, line: int, column: int, address: str) -> SpreadsheetCell:
    cell = SpreadsheetCell(value.strip().strip("\u200b\ufeff").strip(), source, line, column)
    assert isinstance(cell, SpreadsheetCell)
    cell.address, cell.decimal_mark = address, getattr(value, "decimal_mark", None)
    return cell


def address_of(row: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def check_size(cells: int, columns: int, span: Span) -> None:
    if cells > MAX_CELLS or columns > MAX_COLUMNS:
        message = f"a spreadsheet may have up to {MAX_CELLS:,} cells in {MAX_COLUMNS:,} columns"
        raise fault(message, span, "delete what the book does not print, or split the file")


@dataclass(frozen=True)
class FoundTable:
    """A header with its rows, and the lines of text above it."""

    above: tuple[Text, ...]
    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    decimal_mark: str | None = "."
    """`None` if the file does not show whether `1,500` is 1500 or one and a half."""
    headings: tuple[ColumnHeading, ...] = ()
    """Each column's full heading, if the header has two rows or a row of units."""
    delimiter: str = ""
    """What separates the cells in its file. A workbook has none."""

    def heading(self, index: int) -> ColumnHeading:
        return (
            self.headings[index]
            if index < len(self.headings)
            else ColumnHeading("", self.header[index])
        )


@dataclass(frozen=True)
class Worksheet:
    """One worksheet of a workbook, or a whole CSV file."""

    name: str
    rows: tuple[tuple[SpreadsheetCell, ...], ...]
    span: Span
    decimal_mark: str | None = "."
    errors: tuple[Diagnostic, ...] = ()
    """Raised only if this worksheet's table is asked for."""
    header_error: Diagnostic | None = None
    """Raised if the header row is ambiguous, and the caller cannot recognise it by its headings."""
    delimiter: str = ""

    @property
    def top(self) -> tuple[tuple[SpreadsheetCell, ...], ...]:
        """The rows among which the header must be."""
        return self.rows[: MAX_LINES_ABOVE_HEADER + 1]

    def table(self, is_header: Callable[[tuple[Text, ...]], bool] | None = None) -> FoundTable:
        """The table, without blank rows and columns. `is_header` recognises its header row."""
        if self.errors:
            raise BookError(*self.errors)
        if marks := [mark for row in self.rows for cell in row if (mark := gm_mark_error(cell))]:
            raise BookError(*marks)
        used = sorted({index for row in self.rows for index, cell in enumerate(row) if cell})
        if not used:
            raise fault("this spreadsheet is empty", self.span, "start it with a row of headings")
        rows = [_trimmed([row[index] for index in used if index < len(row)]) for row in self.rows]
        top = rows[: len(self.top)]
        named = (index for index, row in enumerate(top) if row and is_header and is_header(row))
        start = next(named, None)
        if start is None and self.header_error:
            raise BookError(self.header_error)
        start = _header_index(rows) if start is None else start
        start, headings = _two_row_header(rows, start)
        header_rows = rows[start : start + (2 if headings else 1)]
        header = column_names(headings) if headings else rows[start]
        # A long printout repeats its header.
        below = rows[start + len(header_rows) :]
        body = [row for row in below if row and (row not in header_rows or len(row) == 1)]
        margin = min(len(list(takewhile(lambda cell: not cell, row))) for row in (header, *body))
        above = [_joined(row) for row in rows[:start] if row]
        header, headings, body = header[margin:], headings[margin:], [row[margin:] for row in body]
        if body and is_row_of_units(body[0], header, body[1:]):
            headings = with_units(
                headings or [ColumnHeading("", label) for label in header], body.pop(0)
            )
        return FoundTable(
            tuple(above), header, tuple(body), self.decimal_mark, tuple(headings), self.delimiter
        )


def _two_row_header(rows: list[tuple[Text, ...]], header: int) -> tuple[int, list[ColumnHeading]]:
    """The header's first row, and its headings if it has two rows. `header` may be either one."""
    for start in range(max(header - 1, 0), min(header + 1, len(rows) - 1)):
        body = [row for row in rows[start + 2 :] if row]
        if headings := read_two_row_header(rows[start], rows[start + 1], body):
            return start, headings
    return header, []


def _trimmed(row: list[SpreadsheetCell]) -> tuple[Text, ...]:
    while row and not row[-1]:
        row.pop()
    return tuple(row)


def _joined(row: tuple[Text, ...]) -> Text:
    cells = [cell for cell in row if cell]
    return cells[0].with_value(" ".join(cells))


def _header_index(rows: list[tuple[Text, ...]]) -> int:
    """Guess the header row. It skips titles: one-cell rows, and narrow rows above a blank one."""
    filled = [sum(map(bool, row)) for row in rows]
    first = next(index for index, count in enumerate(filled) if count)
    widest = max(filled)
    if widest == 1:
        is_titled = filled[first + 1 : first + 2] == [0] and filled[first + 2 : first + 4] == [1, 1]
        return first + 2 if is_titled and 0 not in filled[first + 2 : -1] else first
    full = filled.index(widest)
    after_blank = full > 0 and not filled[full - 1]
    if (
        after_blank
        and full <= MAX_LINES_ABOVE_HEADER
        and sum(filled[full:]) > 2 * sum(filled[:full])
    ):
        return full
    for index in range(first, full):
        # A lone cell right above the second column heads it: the corner was left empty.
        is_corner = len(rows[index]) == 2 == widest and index + 1 == full
        if filled[index] > 1 or is_corner:
            return index
    return full
