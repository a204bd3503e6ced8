"""An XLSX workbook's cells, as the spreadsheet shows them."""

from __future__ import annotations

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from rulewright.diagnostics import BookError, Report, Source, Span, fault
from rulewright.sources.worksheet import Worksheet, address_of, check_size, entry

MAX_UNPACKED_BYTES = 64 * 2**20
KEEP_AS_TEXT = "format the column as Text, then type the cell again"

_DIGITS = re.compile(r"[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')


class _Numeral(str):
    """A number that we wrote out, as opposed to text that looks like one."""

    decimal_mark: str


def read_workbook(
    data: bytes, path: str, only: str | None = None, decimal_mark: str = "."
) -> list[Worksheet]:
    """Every visible worksheet with something on it. Those not named by `only` are left unread."""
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

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas: Any = None
    for sheet in book.worksheets:
        if only is not None and sheet.title.strip().casefold() != only.casefold():
            yield Worksheet(sheet.title, (), Span(path))
        elif only is not None or sheet.sheet_state == "visible":
            # Streaming keeps memory bounded, but leaves merged cells for us to find.
            markup = archive.read(sheet._worksheet_path)
            if re.search(rb"<(\w+:)?f[ >]", markup):
                formulas = formulas or load_workbook(io.BytesIO(data), read_only=True)
            prefix = f"{sheet.title}!" if len(book.worksheets) > 1 else ""
            rows, faults = _shown_rows(
                sheet, formulas and formulas[sheet.title], path, prefix, mark
            )
            _spread_merged(rows, markup, path)
            source = Source(path, [" | ".join(row) for row in rows])
            cells = tuple(
                tuple(
                    entry(text, source, line, column, prefix + address_of(line, column))
                    for column, text in enumerate(row, 1)
                )
                for line, row in enumerate(rows, 1)
            )
            if only is not None or faults.errors or any(map(any, cells)):
                yield Worksheet(sheet.title, cells, Span(path), faults=tuple(faults))


def _filled(sheet: Any, path: str) -> Iterator[Any]:
    # The stated size is often wrong, and may be all million rows.
    sheet.reset_dimensions()
    walked = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        walked += len(row) or 1
        check_size(walked // 20, 0, Span(path, line))
        yield from (cell for cell in row if cell.value is not None or cell.data_type == "str")


def _shown_rows(
    sheet: Any, formulas: Any, path: str, prefix: str, mark: str
) -> tuple[list[list[str]], Report]:
    report = Report()
    rows: list[list[str]] = []
    cells = 0
    for cell in _filled(sheet, path):
        span, name = Span(path, cell.row, cell.column), prefix + cell.coordinate
        cells += max(0, cell.row - len(rows))
        check_size(cells, cell.column, span)
        rows += [[] for _ in range(cell.row - len(rows))]
        row = rows[cell.row - 1]
        cells += cell.column - len(row)
        row += [""] * (cell.column - len(row))
        row[cell.column - 1] = _shown(cell.value, cell.number_format or "General", mark)
        if isinstance(cell.value, datetime.date):
            low, high = sorted((cell.value.month, cell.value.day))
            message = f"cell {name} is a date: the spreadsheet has probably turned `{low}-{high}`"
            report.error(f"{message} into one", span, KEEP_AS_TEXT)
        elif cell.data_type == "e":
            hint = f"mend its formula; if it is text such as `+1 sword`, {KEEP_AS_TEXT}"
            report.error(f"cell {name} shows `{cell.value}`", span, hint)
    if formulas:
        saved = {cell.coordinate for cell in _filled(sheet, path)}
        for cell in _filled(formulas, path):
            if cell.coordinate not in saved:
                report.error(
                    f"cell {prefix}{cell.coordinate} holds a formula with no saved result",
                    Span(path, cell.row, cell.column),
                    "open the workbook in a spreadsheet and save it",
                )
    return rows, report


def _spread_merged(rows: list[list[str]], markup: bytes, path: str) -> None:
    """A merged cell speaks for each cell that it covers, unless it is a title, alone on its row."""
    from openpyxl.utils import range_boundaries

    width, covered = max(map(len, rows), default=0), 0
    for reference in re.findall(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"', markup):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(reference.decode()))
        if top <= len(rows) and left <= len(rows[top - 1]) and sum(map(bool, rows[top - 1])) > 1:
            text, right = rows[top - 1][left - 1], min(right, width)
            for row in rows[top - 1 : bottom]:
                covered += right
                check_size(covered, 0, Span(path, top, left))
                row += [""] * (right - len(row))
                row[left - 1 : right] = [text] * (right - left + 1)


def _shown(value: object, number_format: str, mark: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        shown = _shown_number(Decimal(f"{value:.15g}"), number_format)
        if mark == ",":
            shown = re.sub(r"[.,](?=[0-9])", lambda found: ".,"[found[0] == "."], shown)
        numeral = _Numeral(shown)
        numeral.decimal_mark = mark
        return numeral
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    text = "" if value is None else re.sub(r"(_x000D_)?\r?\n", "\n", str(value))
    return unicodedata.normalize("NFC", text)


def _shown_number(number: Decimal, number_format: str) -> str:
    """Follows the formats that games use: `+0;-0`, `00`, `0.00`, `0%`, `0 "gp"`, `?/?`."""
    sections = number_format.split(";")
    index = 1 if number < 0 else 2 if number == 0 else 0
    section = sections[index] if index < len(sections) else sections[0]
    sign = "-" if number < 0 and (len(sections) == 1 or not re.search(r"[-−(]", section)) else ""
    literals: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        literals.append("".join(filter(None, found.groups())))
        return "\0"

    pattern = _LITERAL.sub(set_aside, section)
    size = abs(number) * (100 if "%" in pattern else 1)
    if general := re.search(r"general|@|[#0.]+e[+-]0+", pattern, re.IGNORECASE):
        pattern = pattern.replace(general[0], f"{size:f}", 1)
    elif fraction := re.search(r"([#0]+ +)?[#?0]+/[#?0-9]+", pattern):
        whole, part = divmod(Fraction(size).limit_denominator(1000), 1)
        shown = f"{whole} {part}" if whole and part else str(whole or part)
        pattern = pattern.replace(fraction[0], shown, 1)
    elif digits := _DIGITS.search(pattern):
        pattern = pattern.replace(digits[0], _padded(size, digits[0]), 1)
    pieces = pattern.split("\0")
    return sign + "".join(a + b for a, b in zip(pieces, [*literals, ""], strict=True)).strip()


def _padded(size: Decimal, digits: str) -> str:
    before, _, after = digits.partition(".")
    size = size.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP, Context(prec=400))
    whole, _, places = f"{size:{',' if ',' in before else ''}f}".partition(".")
    places = places.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{places}" if places else "")
