"""Stops the build where leaving out what a worksheet hides could be as wrong as printing it."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from rulewright.diagnostics import Report, Span, fault, page_runs
from rulewright.sources.number_format import is_white
from rulewright.sources.worksheet import address_of
from rulewright.sources.xlsx_sheet import (
    BLACK,
    WHITE,
    StoredSheet,
    colour_of,
    ground_of,
    number_format_of,
)

_MOVE = "otherwise move it to a hidden worksheet"


def check_hidden_cells(
    stored: StoredSheet, shown: list[list[str]], path: str, prefix: str, report: Report
) -> None:
    """A missing row changes sums and odds, and a missing first column changes what rows are called.

    Any other hidden column, or a single hidden cell, is safe to leave out: a formula that needs
    it is an error.
    """
    # Many formats show nothing for a zero, and that hides nothing.
    filled = [cell for cell in stored.cells if cell.value and str(cell.value).strip()]
    in_view = {cell.row for cell in filled if cell.column not in stored.hidden_columns}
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


def check_cell_is_legible(cell: Any, stored: StoredSheet, name: str, span: Span) -> None:
    """Fonts and colours do not print, so text that they hide or cancel would look like the rest."""
    fonts = [cell.font]
    if isinstance(cell.value, list):
        fonts = [getattr(run, "font", cell.font) for run in cell.value if str(run).strip()]
    if any(font.strike for font in fonts):
        raise fault(f"{name} has text that is struck out", span, "delete the text, or its line")
    inks, ground = {colour_of(font.color, BLACK) for font in fonts}, ground_of(cell)
    value = Decimal(cell.value) if isinstance(cell.value, int | float) else str(cell.value)
    if is_white(value, number_format_of(cell)):
        inks = {WHITE}
    if any(area.holds(cell) for area in stored.table_headers):
        return
    if ground in inks:
        hint = f"to print it, give it a colour that shows; {_MOVE}"
        raise fault(f"{name} has text in the colour of its ground", span, hint)
    for area, style in stored.conditional_styles:
        if area.holds(cell) and _changes_what_shows(style, cell, inks, ground):
            message = f"conditional formatting may hide {name}, or change how its number shows"
            hint = "remove that rule: a number format such as `[=1]0;0.0` can have conditions too"
            raise fault(message, span, hint)


def _changes_what_shows(style: Any, cell: Any, inks: set[str], ground: str) -> bool:
    if style.numFmt and style.numFmt.formatCode not in ("General", number_format_of(cell)):
        return True
    if style.font and style.font.color:
        inks = {colour_of(style.font.color, BLACK)}
    # In a conditional style, a plain ground is the fill's `bgColor`.
    if style.fill and style.fill.fill_type in (None, "solid"):
        ground = colour_of(style.fill.bgColor, ground)
    return ground in inks or bool(style.font and style.font.strike)
