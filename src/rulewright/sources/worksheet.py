"""Rows of cells from a spreadsheet, and where the table among them begins."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from rulewright.diagnostics import BookError, Diagnostic, Source, Span, Text, fault
from rulewright.sources.gm_marks import mark_in_data
from rulewright.sources.tiers import Tier, is_row_of_units, names_of, read_tiers, with_units

MAX_CELLS = 200_000
MAX_COLUMNS = 1_000
MAX_LINES_ABOVE_HEADER = 20


class Entry(Text):
    """A spreadsheet's cell."""

    address: str
    """As the spreadsheet names it, such as `B3`."""
    decimal_mark: str | None = None
    """Known for sure where a workbook holds a number, and we wrote it out."""


def entry(value: str, source: Source, line: int, column: int, address: str) -> Entry:
    cell = Entry(value.strip().strip("\u200b\ufeff").strip(), source, line, column)
    assert isinstance(cell, Entry)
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
    """`None` where the file leaves it open whether `1,500` is more than two."""
    tiers: tuple[Tier, ...] = ()
    """If the header has two rows, or a row of units, what is printed above each column."""

    def tier(self, index: int) -> Tier:
        return self.tiers[index] if index < len(self.tiers) else Tier("", self.header[index])


@dataclass(frozen=True)
class Worksheet:
    name: str
    rows: tuple[tuple[Entry, ...], ...]
    span: Span
    decimal_mark: str | None = "."
    faults: tuple[Diagnostic, ...] = ()
    """They matter only if this worksheet is used."""
    doubt: Diagnostic | None = None
    """Why the header cannot be found, unless the caller knows its headings."""

    @property
    def top(self) -> tuple[tuple[Entry, ...], ...]:
        """The rows among which the header must be."""
        return self.rows[: MAX_LINES_ABOVE_HEADER + 1]

    def table(self, is_header: Callable[[tuple[Text, ...]], bool] | None = None) -> FoundTable:
        """The table, without blank rows and columns, and apart from any title above it."""
        if self.faults:
            raise BookError(*self.faults)
        if marks := [mark for row in self.rows for cell in row if (mark := mark_in_data(cell))]:
            raise BookError(*marks)
        used = sorted({index for row in self.rows for index, cell in enumerate(row) if cell})
        if not used:
            raise fault("this spreadsheet is empty", self.span, "start it with a row of headings")
        rows = [_trimmed([row[index] for index in used if index < len(row)]) for row in self.rows]
        top = rows[: len(self.top)]
        named = (index for index, row in enumerate(top) if row and is_header and is_header(row))
        start = next(named, None)
        if start is None and self.doubt:
            raise BookError(self.doubt)
        start = _header_index(rows) if start is None else start
        start, tiers = _tiered(rows, start)
        heads = rows[start : start + (2 if tiers else 1)]
        header = names_of(tiers) if tiers else rows[start]
        # A long printout repeats its header.
        below = rows[start + len(heads) :]
        body = [row for row in below if row and (row not in heads or len(row) == 1)]
        margin = min(len(list(takewhile(lambda cell: not cell, row))) for row in (header, *body))
        above = [_joined(row) for row in rows[:start] if row]
        header, tiers, body = header[margin:], tiers[margin:], [row[margin:] for row in body]
        if body and is_row_of_units(body[0], header, body[1:]):
            tiers = with_units(tiers or [Tier("", heading) for heading in header], body.pop(0))
        return FoundTable(tuple(above), header, tuple(body), self.decimal_mark, tuple(tiers))


def _tiered(rows: list[tuple[Text, ...]], header: int) -> tuple[int, list[Tier]]:
    """Where the header starts, since the row at `header` may be either of its two."""
    for start in range(max(header - 1, 0), min(header + 1, len(rows) - 1)):
        body = [row for row in rows[start + 2 :] if row]
        if tiers := read_tiers(rows[start], rows[start + 1], body):
            return start, tiers
    return header, []


def _trimmed(row: list[Entry]) -> tuple[Text, ...]:
    while row and not row[-1]:
        row.pop()
    return tuple(row)


def _joined(row: tuple[Text, ...]) -> Text:
    cells = [cell for cell in row if cell]
    return Text(" ".join(cells), cells[0].source, cells[0].line, cells[0].column)


def _header_index(rows: list[tuple[Text, ...]]) -> int:
    """Skips lines of one cell, and lines narrower than the table that a blank row sets apart."""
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
