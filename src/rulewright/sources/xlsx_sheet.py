"""One worksheet of an XLSX file as it is stored: values, their styles, and what is hidden."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

from rulewright.diagnostics import Span, fault
from rulewright.sources.worksheet import MAX_COLUMNS, check_size

MIN_ROW_HEIGHT = 3.0
"""In points. A row that is shorter than this counts as hidden."""
MIN_COLUMN_WIDTH = 0.5
"""In characters. A column that is narrower than this counts as hidden."""
MAX_RULES_TIMES_CELLS = 50_000_000
WHITE, BLACK = "FFFFFF", "000000"
# openpyxl's copy of built-in format 44, Accounting, lacks its semicolons.
_ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'


@dataclass(frozen=True)
class CellRange:
    """A rectangle of cells, counted from 1, edges included."""

    left: int
    top: int
    right: int
    bottom: int

    def contains(self, cell: Any) -> bool:
        return bool(self.left <= cell.column <= self.right and self.top <= cell.row <= self.bottom)


@dataclass(frozen=True)
class RawWorksheet:
    """A worksheet's cells before formatting, with what is hidden or merged."""

    cells: list[Any]
    """openpyxl's read-only cells, for those that hold something."""
    unsaved_formulas: list[Any]
    hidden_rows: set[int]
    hidden_columns: set[int]
    merged: list[CellRange]
    table_headers: list[CellRange]
    """The header rows of Excel tables, whose background comes from the table's style."""
    conditional_styles: list[tuple[CellRange, Any]]


def read_sheet(sheet: Any, archive: ZipFile, path: str) -> RawWorksheet:
    """Read a worksheet with openpyxl's own parser, since its streaming API gives only the cells."""
    markup = archive.read(sheet._worksheet_path)
    parser = _parser(sheet, markup, data_only=True)
    cells = list(_filled_cells(sheet, parser, path))
    unsaved = []
    if re.search(rb"<(\w+:)?f[ >]", markup):
        saved = {cell.coordinate for cell in cells}
        formulas = _filled_cells(sheet, _parser(sheet, markup, data_only=False), path)
        unsaved = [cell for cell in formulas if cell.coordinate not in saved]
    return RawWorksheet(
        cells,
        unsaved,
        {
            int(n)
            for n, row in parser.row_dimensions.items()
            if _is_hidden(row, "ht", MIN_ROW_HEIGHT)
        },
        _hidden_columns(parser),
        [_cell_range(merge.ref) for merge in getattr(parser.merged_cells, "mergeCell", ())],
        list(_table_headers(sheet, archive, parser)),
        _conditional_styles(sheet, parser, len(cells), path),
    )


def number_format_of(cell: Any) -> str:
    code = cell.number_format or "General"
    return _ACCOUNTING if code == _ACCOUNTING.replace(";", "") else str(code)


def colour_of(colour: Any, default: str) -> str:
    """An openpyxl colour as a string, so that colours given in different ways can be compared."""
    from openpyxl.styles.colors import COLOR_INDEX

    if colour is None or colour.type == "auto":
        return default
    if colour.type == "theme":
        name = {0: WHITE, 1: BLACK}.get(colour.value, f"theme {colour.value}")
    elif colour.type == "indexed":
        name = COLOR_INDEX[colour.value][-6:] if colour.value < len(COLOR_INDEX) else default
    else:
        name = colour.value[-6:].upper()
    return f"{name} {colour.tint:.2f}" if colour.tint else name


def background_of(cell: Any) -> str:
    kind = cell.fill.fill_type
    return colour_of(cell.fill.fgColor, WHITE) if kind == "solid" else kind or WHITE


def _parser(sheet: Any, markup: bytes, data_only: bool) -> Any:
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    return WorkSheetParser(
        io.BytesIO(markup),
        sheet._shared_strings,
        data_only,
        book.epoch,
        book._date_formats,
        book._timedelta_formats,
        rich_text=True,
    )


def _filled_cells(sheet: Any, parser: Any, path: str) -> Iterator[Any]:
    from openpyxl.cell.read_only import ReadOnlyCell

    walked = 0
    for line, row in parser.parse():
        walked += len(row) or 1
        check_size(walked // 20, 0, Span(path, line))
        for cell in row:
            if cell["value"] is not None or cell["data_type"] == "str":
                yield ReadOnlyCell(sheet, **cell)


def _is_hidden(attributes: dict[str, str], size: str, least: float) -> bool:
    """Whether a row or column is hidden, by hand, filter or group, or too small to see."""
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, least)) < least


def _hidden_columns(parser: Any) -> set[int]:
    width = getattr(getattr(parser, "sheet_format", None), "defaultColWidth", None)
    is_narrow = width is not None and width < MIN_COLUMN_WIDTH
    hidden = set(range(1, MAX_COLUMNS + 1)) if is_narrow else set()
    for columns in parser.column_dimensions.values():
        numbers = set(range(int(columns["min"]), min(int(columns["max"]), MAX_COLUMNS) + 1))
        is_hidden = _is_hidden(columns, "width", MIN_COLUMN_WIDTH)
        hidden = hidden | numbers if is_hidden else hidden - numbers
    return hidden


def _conditional_styles(
    sheet: Any, parser: Any, cells: int, path: str
) -> list[tuple[CellRange, Any]]:
    styles = [
        (_cell_range(area.coord), sheet.parent._differential_styles[rule.dxfId])
        for formatting in parser.formatting
        for area in formatting.sqref.ranges
        for rule in formatting.rules
        if rule.dxfId is not None
    ]
    if len(styles) * cells > MAX_RULES_TIMES_CELLS:
        message = f"`{sheet.title}` has too much conditional formatting to check for hidden cells"
        raise fault(message, Span(path), "clear its rules, which do not print")
    return styles


def _cell_range(reference: str) -> CellRange:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(reference)
    return CellRange(left or 1, top or 1, right or MAX_COLUMNS, bottom or 2**20)


def _table_headers(sheet: Any, archive: ZipFile, parser: Any) -> Iterator[CellRange]:
    from openpyxl.packaging.relationship import get_dependents

    folder, _, name = sheet._worksheet_path.rpartition("/")
    for part in parser.tables.tablePart:
        table = get_dependents(archive, f"{folder}/_rels/{name}.rels").get(part.id)
        if found := re.search(rb' ref="([A-Z0-9:]+)"', archive.read(table.target)):
            area = _cell_range(found[1].decode())
            yield CellRange(area.left, area.top, area.right, area.top)
