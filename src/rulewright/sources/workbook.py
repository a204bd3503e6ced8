"""Reads an XLSX workbook's cells as text, as the spreadsheet shows them."""

from __future__ import annotations

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rulewright.diagnostics import BookError, Report, Source, Span, fault
from rulewright.sources import number_format
from rulewright.sources.worksheet import Worksheet, address_of, check_size, make_cell
from rulewright.sources.xlsx_hidden_cells import check_cell_is_legible, check_hidden_cells
from rulewright.sources.xlsx_sheet import RawWorksheet, number_format_of, read_sheet

MAX_UNPACKED_BYTES = 64 * 2**20
KEEP_AS_TEXT = "format the column as Text, then type the cell again"

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class _FormattedNumber(str):
    """The text of a cell that stores a number, as opposed to text that looks like one."""

    decimal_mark: str


def read_workbook(
    data: bytes, path: str, only: str | None = None, decimal_mark: str = "."
) -> list[Worksheet]:
    """Every visible worksheet that is not empty. With `only`, the others are named, not read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise fault(f"unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB", Span(path))
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would drop on saving, which we never do.
            warnings.simplefilter("ignore")
            return list(_worksheets(data, archive, path, only, decimal_mark))
    except BookError:
        raise
    except Exception as error:
        # A damaged workbook can raise anything from the zip, XML and openpyxl layers.
        hint = "open it in a spreadsheet and save it as .xlsx, without a password"
        raise fault("this is not a readable XLSX workbook", Span(path), hint) from error


def _worksheets(
    data: bytes, archive: zipfile.ZipFile, path: str, only: str | None, mark: str
) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
    for sheet in book.worksheets:
        is_named = only is not None and sheet.title.strip().casefold() == only.casefold()
        if sheet.sheet_state != "visible":
            if is_named:
                hint = "unhide it in the spreadsheet, if it is meant to print"
                raise fault(f"the worksheet `{sheet.title}` is hidden", Span(path), hint)
        elif only is not None and not is_named:
            yield Worksheet(sheet.title, (), Span(path))
        else:
            prefix = f"{sheet.title}!" if len(book.worksheets) > 1 else ""
            found = _worksheet(read_sheet(sheet, archive, path), sheet.title, path, prefix, mark)
            if is_named or found.errors or any(map(any, found.rows)):
                yield found


def _worksheet(raw: RawWorksheet, name: str, path: str, prefix: str, mark: str) -> Worksheet:
    report = Report()
    rows = _visible_rows(raw, path, prefix, mark, report)
    _fill_merged_cells(rows, raw, path)
    for row in rows:
        row[:] = ["" if n in raw.hidden_columns else text for n, text in enumerate(row, 1)]
    if not report.errors:
        check_hidden_cells(raw, rows, path, prefix, report)
    source = Source(path, [" | ".join(row) for row in rows])
    cells = tuple(
        tuple(
            make_cell(text, source, line, column, prefix + address_of(line, column))
            for column, text in enumerate(row, 1)
        )
        for line, row in enumerate(rows, 1)
    )
    return Worksheet(name, cells, Span(path), errors=tuple(report))


def _visible_rows(
    raw: RawWorksheet, path: str, prefix: str, mark: str, report: Report
) -> list[list[str]]:
    """Each cell's text. Hidden rows and columns are empty, but for a merged cell's top left."""
    merged = {(area.top, area.left) for area in raw.merged}
    rows: list[list[str]] = []
    size = 0
    for cell in [*raw.cells, *raw.unsaved_formulas]:
        span = Span(path, cell.row, cell.column)
        size += max(0, cell.row - len(rows))
        check_size(size, cell.column, span)
        rows += [[] for _ in range(cell.row - len(rows))]
        row = rows[cell.row - 1]
        size += max(0, cell.column - len(row))
        row += [""] * (cell.column - len(row))
        is_hidden = cell.column in raw.hidden_columns and (cell.row, cell.column) not in merged
        if not is_hidden and cell.row not in raw.hidden_rows:
            with report.collecting():
                name = f"cell {prefix}{cell.coordinate}"
                if text := _cell_text(cell, name, span, mark):
                    check_cell_is_legible(cell, raw, name, span)
                row[cell.column - 1] = text
    return rows


def _fill_merged_cells(rows: list[list[str]], raw: RawWorksheet, path: str) -> None:
    """Copy a merged cell's text to each cell that it covers, unless it is alone on its row."""
    width, covered = max(map(len, rows), default=0), 0
    for area in raw.merged:
        if area.top > len(rows) or area.left > len(first := rows[area.top - 1]):
            continue
        text, right = first[area.left - 1], min(area.right, width)
        columns = [n for n in range(area.left, right + 1) if n not in raw.hidden_columns]
        is_title = sum(map(bool, first)) <= 1
        for line in range(area.top, min(area.bottom, len(rows)) + 1):
            covered += right
            check_size(covered, 0, Span(path, area.top, area.left))
            row = rows[line - 1]
            row += [""] * (right - len(row))
            # LibreOffice can keep what the covered cells held, out of sight.
            row[area.left - 1 : right] = [""] * (right - area.left + 1)
            for column in columns[: int(line == area.top)] if is_title else columns:
                row[column - 1] = "" if line in raw.hidden_rows else text


def _cell_text(cell: Any, name: str, span: Span, mark: str) -> str:
    value, code = cell.value, number_format_of(cell)
    if cell.data_type == "f":
        hint = "open the workbook in a spreadsheet and save it"
        raise fault(f"{name} holds a formula with no saved result", span, hint)
    if cell.data_type == "e":
        hint = f"mend its formula; if it is text such as `+1 sword`, {KEEP_AS_TEXT}"
        raise fault(f"{name} shows `{value}`", span, hint)
    if isinstance(value, datetime.date):
        low, high = sorted((value.month, value.day))
        message = f"{name} is a date: the spreadsheet has probably turned `{low}-{high}` into one"
        raise fault(message, span, KEEP_AS_TEXT)
    try:
        return _formatted(value, code, mark)
    except number_format.UnsupportedFormat:
        hint = f"choose another format; or {KEEP_AS_TEXT}"
        raise fault(f"cannot follow the format `{code}` of {name}", span, hint) from None


def _formatted(value: Any, code: str, mark: str) -> str:
    if isinstance(value, bool):
        value = str(value).upper()
    if isinstance(value, int | float):
        numeral = _FormattedNumber(
            number_format.format_number(Decimal(f"{value:.15g}"), code, mark)
        )
        numeral.decimal_mark = mark
        return numeral
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return number_format.format_time(round(value.total_seconds()), code)
    text = "".join(map(_run_text, value)) if isinstance(value, list) else value or ""
    text = unicodedata.normalize("NFC", re.sub(r"(_x000D_)?\r?\n", "\n", text))
    return text and number_format.format_text(text, code)


def _run_text(run: Any) -> str:
    """A run of rich text. Superscript digits stay so, or `10` with note 1 would read as 101."""
    position = getattr(getattr(run, "font", None), "vertAlign", None) or ""
    return str(run).translate(
        {"superscript": _SUPERSCRIPTS, "subscript": _SUBSCRIPTS}.get(position, {})
    )
