"""A table as JSON, Markdown, CSV or XLSX."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from fractions import Fraction
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice.numbers import exact_text
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.names import with_line_breaks
from rulewright.sources.delimited import FORMULA_STARTS
from rulewright.sources.zips import zipped

MAX_XLSX_CELL_LENGTH = 32_767
MAX_XLSX_COLUMN_WIDTH = 60


def full_label(column: Column) -> str:
    """A heading for formats with one row of them: "AC" over "9" becomes "AC 9"."""
    return " ".join(with_line_breaks(column.full_label).split())


def is_words(column: Column) -> bool:
    return column.kind in ("text", "label")


def footnotes(grid: Grid) -> list[str]:
    return [*(f"{symbol}: {meaning}" for symbol, meaning in grid.symbols), *grid.notes]


def as_json(grid: Grid) -> dict[str, Any]:
    grid.require_numbers()
    return {
        "id": grid.id,
        "title": grid.title,
        "columns": [column.label for column in grid.columns],
        "groups": [column.group for column in grid.columns],
        "rows": [[_cell_json(cell) for cell in row] for row in grid.rows],
        "symbols": dict(grid.symbols),
        "notes": list(grid.notes),
    }


def _cell_json(cell: Cell) -> dict[str, Any]:
    value = exact_text(cell.value) if isinstance(cell.value, Fraction) else cell.value
    return {"text": cell.text, "value": value} | ({} if cell.exact else {"exact": False})


def as_markdown(grid: Grid) -> str:
    rows = [
        [_escaped(full_label(column), True) for column in grid.columns],
        ["---" if is_words(column) else ":-:" for column in grid.columns],
        *([_escaped(cell.text, cell.markdown) for cell in row] for row in grid.rows),
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    title = [f"**{_escaped(grid.title, True)}**"] if grid.title else []
    return "\n\n".join([*title, table, *(_escaped(n, True) for n in footnotes(grid))]) + "\n"


def _escaped(text: str, is_markdown: bool) -> str:
    """A cell is never HTML or Jinja, so it must not become either in a chapter."""
    text = with_line_breaks(text) if is_markdown else re.sub(r"[\\*_`\[\]]", r"\\\g<0>", text)
    text = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", re.sub(r"&(?=#?\w+;)", "&amp;", text))
    text = re.sub(r"\{(?=[{%])", "&#123;", text)
    return re.sub(r"(?<!\\)\|", r"\\|", text).replace("\n", "<br>")


def _text_rows(grid: Grid) -> list[list[str]]:
    return [list(map(full_label, grid.columns)), *([c.text for c in row] for row in grid.rows)]


def as_csv(grid: Grid) -> str:
    """The header and rows. An apostrophe keeps a spreadsheet from running a cell."""
    output = io.StringIO()
    starts = (*FORMULA_STARTS, "\t", "\r")
    for row in _text_rows(grid):
        # Where the list separator is a semicolon, an unquoted one would start a new cell.
        quoting: Any = csv.QUOTE_ALL if re.search("[;\t]", "".join(row)) else csv.QUOTE_MINIMAL
        csv.writer(output, lineterminator="\n", quoting=quoting).writerow(
            f"'{text}" if text.lstrip(" ").startswith(starts) else text for text in row
        )
    return output.getvalue()


def as_xlsx(grid: Grid) -> bytes:
    """The header and rows, every cell as text."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = re.sub(r"[^\w -]", "_", grid.id)[:31]
    sheet.freeze_panes = "A2"
    rows = _text_rows(grid)
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if len(text) > MAX_XLSX_CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
                message = f"row {line - 1} has a cell that is too long or has a control character"
                raise fault(message, grid.span, "XLSX cannot hold it; export as CSV")
            cell = sheet.cell(line, column, text or None)
            cell.number_format = "@"
            if text:
                cell.data_type = "s"
                cell.quotePrefix = text[0] in FORMULA_STARTS
            if line == 1:
                cell.font = Font(bold=True)
    for column, texts in enumerate(zip(*rows, strict=True), 1):
        width = min(max(map(len, texts)) + 3, MAX_XLSX_COLUMN_WIDTH)
        sheet.column_dimensions[get_column_letter(column)].width = width
    saved = io.BytesIO()
    book.save(saved)
    return _without_clock(saved)


def _without_clock(saved: io.BytesIO) -> bytes:
    """The workbook without the times of saving that openpyxl adds, so that it is reproducible."""
    with zipfile.ZipFile(saved) as stamped:
        parts = {name: stamped.read(name) for name in stamped.namelist()}
    core = "docProps/core.xml"
    parts[core] = re.sub(rb"<dcterms:(created|modified).*?</dcterms:\1>", b"", parts[core])
    return zipped(parts.items())
