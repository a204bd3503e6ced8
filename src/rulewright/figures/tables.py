"""Turns a `Grid` into the rows and cells that the table template prints."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import Markup, escape

from rulewright.diagnostics import Span
from rulewright.figures.alignment import LONGEST_NUMBER, holds_numbers, indents
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.names import plain
from rulewright.rules.numerals import is_dash
from rulewright.theme.font_metrics import FontMetrics

SYMBOL_STYLES = ("symbol pale", "symbol solid", "symbol")
INDENT_CLASSES = (1, 2, 3)
"""Indents, in digits, that the style sheet has a class for."""
NARROW_COLUMN = 24.0
"""In em."""
CELL_PADDING = 1.2
"""A cell's left and right padding together, in em. It is only used to share out a table's width."""

_RANGE = re.compile(r"\d+[-–]\d+")

RenderInline = Callable[[str, Span | None], Markup]


@dataclass(frozen=True)
class PrintedCell:
    """One `th` or `td`."""

    html: Markup
    classes: str = ""
    scope: str = ""
    indent: float = 0
    colspan: int = 1
    share: float = 0
    """Its column's share of the table's width, in percent."""
    results: str = ""
    """In a roll table, the results that lead here."""

    @property
    def is_marked(self) -> bool:
        return "marked-" in self.classes


@dataclass(frozen=True)
class PrintedRow:
    """One `tr`."""

    boxes: tuple[PrintedCell, ...]
    span: Span | None = None
    opens_block: bool = False
    """Whether an outer row heading changes here."""


@dataclass(frozen=True)
class LegendKey:
    """A symbol in the legend."""

    symbol: str
    meaning: Markup
    classes: str


@dataclass(frozen=True)
class _ColumnGroup:
    """Neighbouring columns under one heading, or under none."""

    label: str
    start: int
    count: int
    is_ruled_off: bool


@dataclass(frozen=True)
class TableRenderer:
    """Gives each cell of a grid its HTML, classes and alignment."""

    grid: Grid
    markdown: RenderInline
    metrics: FontMetrics
    decimal_mark: str
    value_classes: Sequence[Sequence[Sequence[str]]]
    """The shade, mark and stairs of each cell after the row headings."""
    dice_headings: Mapping[Cell, Markup]
    """Headings that are shown as dice."""
    results: Mapping[Cell, str]
    """For each row heading of a roll table, the results that lead to it."""

    def symbol_styles(self) -> dict[str, str]:
        """The CSS classes of each symbol in use. In a shaded table none has a pale background."""
        used = {text for row in self.grid.rows for c in row for text in (c.text, c.value)}
        texts = {cell.text for row in self.grid.rows for cell in row}
        names = (name for row in self.value_classes for cell in row for name in cell)
        is_shaded = any(name.startswith("shade-") for name in names)
        styles = iter(("symbol", *SYMBOL_STYLES[1:]) if is_shaded else SYMBOL_STYLES)
        chosen = {s: "nil" if is_dash(s) else next(styles, "symbol") for s, _ in self.grid.symbols}
        # A mark such as `†` is also in use when it only follows a cell's text.
        return {
            symbol: style if symbol in used else "symbol"
            for symbol, style in chosen.items()
            if symbol in used or any(_appears_in(symbol, text) for text in texts)
        }

    def columns(self) -> list[list[PrintedCell]]:
        """Each column from its heading down."""
        styles = self.symbol_styles()
        columns = [self._column(place, styles) for place in range(len(self.grid.columns))]
        shares = self._shares(["number" in column[0].classes for column in columns])
        for column, share in zip(columns, shares, strict=False):
            column[0] = replace(column[0], share=share)
        for group in _groups(self.grid):
            if group.is_ruled_off:
                columns[group.start] = [_with_class(b, "opens-group") for b in columns[group.start]]
        return columns

    def _column(self, place: int, styles: Mapping[str, str]) -> list[PrintedCell]:
        grid = self.grid
        column, cells = grid.columns[place], [row[place] for row in grid.rows]
        is_key = place < grid.key_columns
        is_numeric = holds_numbers(cells, column.kind)
        shifts = [0.0] * len(cells)
        if is_numeric and (not is_key or all(re.fullmatch(r"\W?\d+\D?", c.text) for c in cells)):
            shifts = indents(cells, self.metrics, self.decimal_mark, centred=not is_key)
        alignment = "number" if is_numeric and not is_key else ""
        alignment = "key" if is_key and self._stays_whole(place) else alignment
        label = self.markdown(column.label, grid.span)
        heading = column.heading or Cell("")
        head = f"{alignment} whole" if _RANGE.fullmatch(column.label) else alignment
        boxes = [
            PrintedCell(
                self.dice_headings.get(heading, label),
                head.strip(),
                "col",
                results=self.results.get(heading, ""),
            )
        ]
        for index, (cell, shift) in enumerate(zip(cells, shifts, strict=True)):
            html = self.markdown(cell.text, cell.span) if cell.markdown else escape(cell.text)
            if is_key:
                is_outer = place < grid.key_columns - 1
                repeats = is_outer and index and cells[index - 1].text == cell.text
                box = PrintedCell(
                    self.dice_headings.get(cell, html),
                    scope="row",
                    results=self.results.get(cell, ""),
                )
                classes = [alignment, "again" if repeats else "", self._row_mark(index)]
            else:
                box = PrintedCell(html)
                classes = [
                    alignment,
                    *_cell_classes(cell, is_numeric, styles),
                    *self.value_classes[index][place - grid.key_columns],
                ]
            # A class costs the typesetter a tenth of what a style attribute does.
            digits = shift / self.metrics.width("0")
            if round(digits) in INDENT_CLASSES and abs(digits - round(digits)) < 0.04:
                shift, classes = 0, [*classes, f"in-{round(digits)}"]
            boxes.append(replace(box, classes=" ".join(filter(None, classes)), indent=shift))
        return boxes

    def _row_mark(self, index: int) -> str:
        """A row's heading is marked with the rest of the row."""
        cells = self.value_classes[index]
        is_marked = all({"marked-line", "marked-cell"} & {*names} for names in cells)
        return "marked-line" if is_marked and any("marked-line" in n for n in cells) else ""

    def _stays_whole(self, place: int) -> bool:
        """Whether a column of row headings is short enough never to wrap."""
        return all(len(plain(row[place].text)) <= LONGEST_NUMBER for row in self.grid.rows)

    def _shares(self, are_numbers: Sequence[bool]) -> list[float]:
        """In a table of nothing but numbers, columns of like width are made equally wide."""
        grid, keys = self.grid, self.grid.key_columns
        if self.dice_headings or not all(are_numbers[keys:]) or len(are_numbers) - keys < 2:
            return []
        widths = [
            CELL_PADDING
            + max(
                self.metrics.width(text)
                for text in ["", *plain(column.label).split(), *(r[place].text for r in grid.rows)]
            )
            for place, column in enumerate(grid.columns)
        ]
        widths[keys:] = _evened(widths[keys:])
        # Where room is short, equal columns would be paid for by wrapping the row headings.
        wraps = not all(map(self._stays_whole, range(keys)))
        if wraps and sum(widths) > NARROW_COLUMN:
            return []
        return [100 * width / sum(widths) for width in widths]


def _evened(widths: Sequence[float]) -> list[float]:
    """Give columns within twice the narrowest's width the same width, then repeat for the rest."""
    evened: dict[float, float] = {}
    for narrowest in sorted(widths):
        if narrowest not in evened:
            alike = [width for width in widths if narrowest <= width < 2 * narrowest]
            evened |= dict.fromkeys(alike, max(alike))
    return [evened[width] for width in widths]


def _cell_classes(cell: Cell, among_numbers: bool, styles: Mapping[str, str]) -> list[str]:
    if is_dash(cell.text):
        return ["nil"]
    style = styles.get(cell.value if isinstance(cell.value, str) else cell.text, "")
    if not among_numbers:
        return style.split()[:1]
    return [style, "phrase" if len(cell.text) > LONGEST_NUMBER else ""]


def _appears_in(symbol: str, text: str) -> bool:
    if is_dash(symbol):
        return False
    return bool(re.search(rf"(?<![^\W\d]){re.escape(symbol)}(?![^\W\d])", text)) or (
        not symbol[:1].isalnum() and symbol in text
    )


def arrange_rows(renderer: TableRenderer, fold: int) -> tuple[list[PrintedRow], list[PrintedRow]]:
    """The head and the body, with the rows folded into `fold` parts side by side."""
    grid, columns = renderer.grid, renderer.columns()
    depth = max(1, math.ceil(len(grid.rows) / fold))
    parts = max(1, math.ceil(len(grid.rows) / depth))
    labels, *rows = zip(*columns, strict=True)
    labels = tuple(replace(box, share=math.floor(box.share / parts * 10) / 10) for box in labels)
    head = [_side_by_side([labels] * parts)] if any(box.html for box in labels) else []
    if any(column.group for column in grid.columns):
        groups = [_group_heading(group, renderer) for group in _groups(grid)]
        head.insert(0, _side_by_side([groups] * parts))
    rows += [(PrintedCell(Markup()),) * len(columns)] * (depth * parts - len(rows))
    in_blocks = grid.key_columns > 1 and parts == 1
    body = [
        PrintedRow(
            _side_by_side(rows[index::depth]),
            grid.rows[index][0].span or grid.span,
            in_blocks and index > 0 and grid.rows[index][0].text != grid.rows[index - 1][0].text,
        )
        for index in range(depth if grid.rows else 0)
    ]
    return [PrintedRow(boxes) for boxes in head], body


def _groups(grid: Grid) -> list[_ColumnGroup]:
    groups: list[_ColumnGroup] = []
    start = 0
    for label, run in groupby(column.group for column in grid.columns):
        count = len(list(run))
        # A heading over one column needs no rule to show what it covers.
        is_ruled_off = (
            bool(label and groups and groups[-1].label) and max(count, groups[-1].count) > 1
        )
        groups.append(_ColumnGroup(label, start, count, is_ruled_off))
        start += count
    return groups


def _group_heading(group: _ColumnGroup, renderer: TableRenderer) -> PrintedCell:
    if not group.label:
        return PrintedCell(Markup(), "gap", colspan=group.count)
    classes = "group opens-group" if group.is_ruled_off else "group"
    return PrintedCell(
        renderer.markdown(group.label, renderer.grid.span), classes, "col", colspan=group.count
    )


def _side_by_side(parts: Sequence[Sequence[PrintedCell]]) -> tuple[PrintedCell, ...]:
    boxes = list(parts[0])
    for first, *rest in parts[1:]:
        boxes += [_with_class(first, "fold"), *rest]
    return tuple(boxes)


def _with_class(box: PrintedCell, name: str) -> PrintedCell:
    return replace(box, classes=f"{box.classes} {name}".strip())
