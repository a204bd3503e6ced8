"""Refuses hidden cells of a worksheet where neither printing nor dropping them would be safe."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from rulewright.diagnostics import Report, Span, fault, page_runs
from rulewright.sources.number_format import is_white
from rulewright.sources.worksheet import address_of
from rulewright.sources.xlsx_sheet import (
    BLACK,
    WHITE,
    RawWorksheet,
    background_of,
    colour_of,
    number_format_of,
)

_MOVE = "otherwise move it to a hidden worksheet"


def check_hidden_cells(
    raw: RawWorksheet, shown: list[list[str]], path: str, prefix: str, report: Report
) -> None:
    """Report hidden rows, which change sums and odds, and a hidden first column, which names rows.

    Any other hidden column, or a single hidden cell, is safe to leave out: a formula that needs it
    is an error.
    """
    # Zeros are skipped: many formats show nothing for one, with no intent to hide it.
    filled = [cell for cell in raw.cells if cell.value and str(cell.value).strip()]
    in_view = {cell.row for cell in filled if cell.column not in raw.hidden_columns}
    where = f" of `{prefix[:-1]}`" if prefix else ""
    if rows := sorted(line for line in in_view if not any(shown[line - 1])):
        subject = f"rows {page_runs(rows)}{where} are" if rows[1:] else f"row {rows[0]}{where} is"
        hint = f"to print a row, unhide it, clear the filter or open its group; {_MOVE}"
        message = f"{subject} hidden, and without a row the table may be wrong"
        report.error(message, Span(path, rows[0]), hint)
    first = min((cell.column for cell in filled), default=0)
    if not rows and in_view and not any(any(row[first - 1 : first]) for row in shown):
        message = f"column {address_of(1, first)[:-1]}{where} is hidden, but it names the rows"
        hint = "unhide it to print it; or move it to the right of the table, where it is left out"
        report.error(message, Span(path, 1, first), hint)


def check_cell_is_legible(cell: Any, raw: RawWorksheet, name: str, span: Span) -> None:
    """Refuse struck-out or invisible text, which would print as normal, since we drop styles."""
    fonts = [cell.font]
    if isinstance(cell.value, list):
        fonts = [getattr(run, "font", cell.font) for run in cell.value if str(run).strip()]
    if any(font.strike for font in fonts):
        raise fault(f"{name} has text that is struck out", span, "delete the text, or its line")
    text_colours, background = {colour_of(font.color, BLACK) for font in fonts}, background_of(cell)
    value = Decimal(cell.value) if isinstance(cell.value, int | float) else str(cell.value)
    if is_white(value, number_format_of(cell)):
        text_colours = {WHITE}
    if any(area.contains(cell) for area in raw.table_headers):
        return
    if background in text_colours:
        hint = f"to print it, give it a colour that shows; {_MOVE}"
        raise fault(f"{name} has text in the colour of its ground", span, hint)
    for area, style in raw.conditional_styles:
        if area.contains(cell) and _changes_what_shows(style, cell, text_colours, background):
            message = f"conditional formatting may hide {name}, or change how its number shows"
            hint = "remove that rule: a number format such as `[=1]0;0.0` can have conditions too"
            raise fault(message, span, hint)


def _changes_what_shows(style: Any, cell: Any, text_colours: set[str], background: str) -> bool:
    if style.numFmt and style.numFmt.formatCode not in ("General", number_format_of(cell)):
        return True
    if style.font and style.font.color:
        text_colours = {colour_of(style.font.color, BLACK)}
    # In a conditional style, a solid background is the fill's `bgColor`.
    if style.fill and style.fill.fill_type in (None, "solid"):
        background = colour_of(style.fill.bgColor, background)
    return background in text_colours or bool(style.font and style.font.strike)
