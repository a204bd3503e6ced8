"""Finds the cells of a book's tables that differ from those of a source document.

A book often rearranges its source: it joins tables, transposes one, or merges rows into ranges. So
columns are matched one by one, by their keys, their values and their headings.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulewright.diagnostics import Report, Text
from rulewright.importers.documents import read_document
from rulewright.importers.similarity import agrees, band_ignoring_unit, is_rewording, similarity
from rulewright.rules.export import full_label
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.keys import band_of
from rulewright.rules.names import fold
from rulewright.rules.ranges import Band
from rulewright.rules.rules import Rules
from rulewright.sources.worksheet import FoundTable

MAX_BAND_MEMBERS = 1000
HALF = 0.5


@dataclass(frozen=True)
class CellDifference:
    table: str
    row: str
    column: str
    book: str | None
    """`None` where the book lacks the row."""
    source: str


@dataclass(frozen=True)
class SourceComparison:
    path: str
    tables: int
    matched: int
    cells: int
    differences: tuple[CellDifference, ...]
    not_in_source: tuple[str, ...]
    """The book's typed tables that nothing in the document matches."""

    def __str__(self) -> str:
        summary = (
            f"{self.path}: {self.matched} of {self.tables} tables matched, "
            f"{self.cells} cells compared, {len(self.differences)} differ"
        )
        unmatched = f"\nnot in this document: {', '.join(self.not_in_source)}"
        return summary + (unmatched if self.not_in_source else "")


@dataclass(frozen=True)
class _CellSeries:
    """One column of a book's table, or one row."""

    label: str
    cells: Sequence[Cell]


@dataclass(frozen=True, eq=False)
class _TableView:
    """A book's table as keys and series, either as it prints or transposed."""

    grid: Grid
    keys: Sequence[Cell]
    series: Sequence[_CellSeries]
    is_transposed: bool = False

    @cached_property
    def bands(self) -> list[Band | None]:
        return [band_of(key) or band_ignoring_unit(key.text) for key in self.keys]

    def rows_for(self, key: str) -> list[int]:
        if same := [i for i, cell in enumerate(self.keys) if key and fold(cell.text) == fold(key)]:
            return same[:1]
        if wanted := band_ignoring_unit(key):
            return [index for index, band in enumerate(self.bands) if band and band.meet(wanted)]
        scores = [similarity(key, cell.text) for cell in self.keys]
        return [scores.index(max(scores))] if scores and max(scores) >= HALF else []

    def covers(self, key: str) -> bool:
        """Whether the book has a row for every number in a source's key, such as `1-3`."""
        wanted, rows = band_ignoring_unit(key), self.rows_for(key)
        bands = [band for index in rows if (band := self.bands[index])]
        if not wanted or not bands:
            return bool(rows)
        first = wanted.first if wanted.first is not None else (wanted.last or 0) - MAX_BAND_MEMBERS
        last = first + MAX_BAND_MEMBERS if wanted.last is None else wanted.last
        members = range(first, min(last, first + MAX_BAND_MEMBERS) + 1)
        return all(any(member in band for band in bands) for member in members)


@dataclass(frozen=True)
class _ColumnMatch:
    """A column of a source's table, paired with a series of the book's, and how well they fit."""

    source: FoundTable
    key: int
    column: int
    view: _TableView
    series: int
    rows: Sequence[Sequence[int]]
    """For each row of the source, the book's rows with that key."""
    score: float

    def pairs(self) -> Iterator[tuple[int, Cell, Text]]:
        cells = self.view.series[self.series].cells
        for row, book_rows in zip(self.source.rows, self.rows, strict=True):
            text = _cell_at(row, self.column)
            # A source's `1-3: 5, 15, 30` may be three rows of the book, with one number each.
            items = text.split(", ")
            is_spread = len(items) == len(book_rows) and all(map(band_ignoring_unit, items))
            for index, book_row in enumerate(book_rows):
                item = text.with_value(items[index]) if is_spread else text
                yield book_row, cells[book_row], item


def compare_with_document(
    rules: Rules, path: Path, report: Report, encoding: str | None = None
) -> SourceComparison:
    """Each cell that differs is an error in `report`, and what has no match is a warning."""
    sources = [found.table for found in read_document(path, report, encoding).tables]
    views: list[_TableView] = []
    for name in rules.grid_ids:
        with report.collecting():
            views += _views(rules.grid(name))
    matches = _assign([m for source in sources for view in views for m in _matches(source, view)])
    differences: list[CellDifference] = []
    for source in sources:
        own = sorted((match for match in matches if match.source is source), key=lambda m: m.column)
        _report_unmatched(source, own, report)
        differences += [found for match in own for found in _differences(match, report)]
    if not matches:
        problem = "matches none of the book's tables" if sources else "holds no table"
        report.error(f"`{path}` {problem}, so nothing was compared", hint="is it the right file?")
    seen = {match.view.grid.id for match in matches}
    return SourceComparison(
        path=str(path),
        tables=len(sources),
        matched=len({id(match.source) for match in matches}),
        cells=sum(bool(book_rows) for match in matches for book_rows in match.rows),
        differences=tuple(dict.fromkeys(differences)),
        not_in_source=tuple(name for name in rules.tables if name not in seen),
    )


def _cell_at(row: Sequence[Text], index: int) -> Text:
    return row[index] if index < len(row) else Text("", row[0].source, row[0].line)


def _views(grid: Grid) -> list[_TableView]:
    if grid.key_columns > 1:
        return []
    labels = [full_label(column) for column in grid.columns]
    upright = [_CellSeries(label, [row[i] for row in grid.rows]) for i, label in enumerate(labels)]
    headings = [column.heading or Cell(column.label, column.label) for column in grid.columns[1:]]
    transposed = [_CellSeries(row[0].text, row[1:]) for row in grid.rows]
    return [
        _TableView(grid, upright[0].cells, upright[1:]),
        _TableView(grid, headings, transposed, True),
    ]


def _matches(source: FoundTable, view: _TableView) -> list[_ColumnMatch]:
    """Every pairing of a source's column with one of this table's that might be right."""
    key_label = "" if view.is_transposed else view.grid.columns[0].label
    key = max(range(len(source.header)), key=lambda i: similarity(source.header[i], key_label) >= 1)
    rows = [view.rows_for(_cell_at(row, key)) for row in source.rows]
    coverage = sum(map(bool, rows)) / max(len(rows), 1)
    if coverage < HALF:
        return []
    title = source.above[0] if source.above else ""
    book_title = f"{view.grid.title} {view.grid.id}"
    surroundings = similarity(source.header[key], key_label) + similarity(title, book_title)
    found, fits = [], []
    for column, heading in enumerate(source.header):
        shares = [0.0]
        for index, series in enumerate(view.series if column != key else ()):
            match = _ColumnMatch(source, key, column, view, index, rows, 0)
            verdicts = [agrees(cell, text) for _, cell, text in match.pairs()]
            shares.append(agreement := coverage * sum(verdicts) / len(verdicts))
            label = similarity(heading, series.label)
            names = similarity(f"{title} {heading}", f"{book_title} {series.label}")
            names += similarity(title, series.label)
            is_named = label >= HALF and surroundings >= 1 and not view.grid.derived
            is_close = agreement > (0.7 if view.grid.derived else HALF)
            if is_named or (is_close and (label + names + surroundings or agreement > 0.8)):
                in_place = 0.01 * (index + 1 == column) - 0.5 * view.grid.derived
                score = 2 * agreement + label + 1.5 * names + surroundings / 2 + in_place
                found.append(replace(match, score=score))
        fits.append(max(shares))
    # Favour a table that fits the source's other columns too.
    return [replace(match, score=match.score + sum(fits) / len(fits)) for match in found]


def _assign(candidates: list[_ColumnMatch]) -> list[_ColumnMatch]:
    """Pick matches best first, one to one, or a changed column could match an unchanged twin."""
    chosen: dict[tuple[int, int], _ColumnMatch] = {}
    taken: set[tuple[_TableView, int]] = set()
    ranked = sorted(candidates, key=lambda match: -match.score)
    for match in ranked:
        column, series = (id(match.source), match.column), (match.view, match.series)
        if column not in chosen and series not in taken:
            chosen[column] = match
            taken.add(series)
    # A column that the source repeats may share one series, if every cell agrees.
    for match in ranked:
        if all(agrees(cell, text) for _, cell, text in match.pairs()) and all(match.rows):
            chosen.setdefault((id(match.source), match.column), match)
    return list(chosen.values())


def _report_unmatched(source: FoundTable, matches: list[_ColumnMatch], report: Report) -> None:
    if not matches:
        report.warn("no table of the book matches this one", source.header[0].span)
        return
    compared = {index for match in matches for index in (match.key, match.column)}
    for index, heading in enumerate(source.header):
        if index not in compared:
            report.warn(f"no column of the book matches `{heading}`", heading.span)
    for row in source.rows:
        if surplus := [cell for cell in row[len(source.header) :] if cell]:
            report.warn(f"`{surplus[0]}` has no heading, and was not compared", surplus[0].span)


def _differences(match: _ColumnMatch, report: Report) -> Iterator[CellDifference]:
    view, grid = match.view, match.view.grid
    label = view.series[match.series].label
    side = "column" if view.is_transposed else "row"
    for book_row, cell, text in match.pairs():
        if agrees(cell, text):
            continue
        row, column = view.keys[book_row].text, label
        row, column = (column, row) if view.is_transposed else (row, column)
        ours, theirs = (f"`{words}`" if words else "nothing" for words in (cell.text, text))
        where = f"{text.source.path}:{text.line}"
        message = f"`{grid.id}`, row {row}, column {column}: {ours} here, but {theirs} at {where}"
        if is_rewording(cell, text):
            report.warn(message, cell.span or grid.span, "the figures agree; the words differ")
        else:
            report.error(message, cell.span or grid.span)
        yield CellDifference(grid.id, row, column, cell.text, str(text))
    for key in (_cell_at(row, match.key) for row in match.source.rows):
        if not view.covers(key):
            report.error(f"`{grid.id}` has no {side} for all of `{key}`", key.span)
            yield CellDifference(grid.id, str(key), "", None, str(key))
    used = {book_row for book_rows in match.rows for book_row in book_rows}
    for book_row, extra in enumerate(view.keys):
        if book_row not in used and not grid.derived:
            message = f"the {side} `{extra.text}` of `{grid.id}` is not in the source's table"
            report.warn(message, extra.span or grid.span)
