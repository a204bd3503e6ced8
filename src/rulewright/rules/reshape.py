"""The same cells in another arrangement: sliced, joined, relabelled or transposed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise

from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.rules.cells import range_cell
from rulewright.rules.formats import format_number
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.keys import Keys, band_of, column_keys, find_column
from rulewright.rules.names import default_label, fold, plain
from rulewright.rules.ranges import Band, parse_band

Row = tuple[Cell, ...]
Match = tuple[Row, tuple[int | None, ...]]
"""A joined row's headings, and the index of the matching row in each table."""


def printed_band(cell: Cell) -> Band | None:
    """The numbers that a reader takes a heading to cover.

    A derived row may be computed for 2 and be headed `4-7` or `Easy`. Only `2d` stands for its 2.
    """
    text, band = plain(cell.original_text), band_of(cell)
    numerals = re.search(r"[-+−<>≤≥]?[\d¼-¾](?:.*[\d¼-¾])?\+?", text)
    for words in text, numerals[0] if numerals else "":
        readings = [reading for mark in ".," if (reading := parse_band(words, mark))]
        if band in readings:
            return band
        if readings:
            return readings[0] if words == text else None
    return None


def select_rows(grid: Grid, wanted: Iterable[Text]) -> Grid:
    """The rows named, in that order. A range names every row that it touches."""
    axes, report = _row_keys(grid), Report()
    kept: list[int] = []
    for name in wanted:
        found = next(filter(None, (keys.find(name) or _touched(keys, name) for keys in axes)), ())
        if not found:
            known = [plain(cell.text) for keys in axes for cell in keys.cells]
            report.error(f"`{grid.id}` has no row `{name}`", name.span, did_you_mean(name, known))
        kept += found
    report.raise_errors()
    return replace(grid, rows=tuple(grid.rows[index] for index in dict.fromkeys(kept)))


def select_columns(grid: Grid, wanted: Iterable[Text]) -> Grid:
    """The row headings, then the columns named."""
    return with_columns(grid, [*range(grid.key_columns), *find_columns(grid, wanted)])


def with_columns(grid: Grid, places: Iterable[int]) -> Grid:
    """The columns at these positions, each once, in this order."""
    kept = dict.fromkeys(places)
    return replace(
        grid,
        columns=tuple(grid.columns[index] for index in kept),
        rows=tuple(tuple(row[index] for index in kept) for row in grid.rows),
    )


def find_columns(grid: Grid, wanted: Iterable[Text]) -> list[int]:
    """Columns answer to their name, label or group, or to a range that touches their heading."""
    keys, report = column_keys(grid.columns), Report()
    kept: list[int] = []
    for name in wanted:
        found = (
            find_column(grid.columns, keys, name)
            or [i for i, c in enumerate(grid.columns) if _is_labelled(c, name)]
            or [i for i, c in enumerate(grid.columns) if _is_in_group(c, name)]
            or _touched(keys, name)
        )
        if not found:
            known = [c.label if c.heading else c.name for c in grid.columns]
            message = f"`{grid.id}` has no column `{name}`"
            report.error(message, name.span, did_you_mean(name, known))
        kept += found
    report.raise_errors()
    return list(dict.fromkeys(kept))


def _is_labelled(column: Column, name: str) -> bool:
    return any(fold(name) == fold(version.label) for version in column.versions)


def _is_in_group(column: Column, name: str) -> bool:
    return any(v.group and fold(name) == fold(v.group) for v in column.versions)


def _row_keys(grid: Grid) -> list[Keys]:
    return [Keys([row[place] for row in grid.rows]) for place in range(grid.key_columns)]


def _touched(keys: Keys, name: str) -> list[int]:
    wanted = parse_band(name)
    return [i for i, band in enumerate(keys.bands) if wanted and band and band.meet(wanted)]


def rename(grid: Grid, headings: Mapping[Text, str]) -> Grid:
    """New labels for columns, or for the groups above them."""
    columns = list(grid.columns)
    for name, label in headings.items():
        grouped = [i for i, c in enumerate(grid.columns) if _is_in_group(c, name)]
        for index in grouped:
            columns[index] = replace(columns[index], group=label)
        for index in () if grouped else find_columns(grid, [name]):
            columns[index] = replace(columns[index], label=label)
    return replace(grid, columns=tuple(columns))


def transpose(grid: Grid) -> Grid:
    """Row headings become column headings. Groups become a column of headings, and the reverse."""
    keys, values = grid.columns[: grid.key_columns], grid.columns[grid.key_columns :]
    groups = {column.group for column in values}
    axis = next(iter(groups)) if len(groups) == 1 else ""
    corner = " / ".join(key.label for key in keys if key.label)
    corners = [Column("group", "")] if len(groups) > 1 else []
    corners.append(Column("column", axis or (corner if len(keys) == 1 else keys[-1].label)))
    kinds = {column.kind for column in values}
    kind = next(iter(kinds)) if len(kinds) == 1 else "text"

    def as_column(row: Row) -> Column:
        *outer, inner = row[: grid.key_columns]
        group = ", ".join(cell.text for cell in outer)
        if axis:
            group = f"{group}: {keys[-1].label}" if group else corner
        return Column(inner.text, inner.text, kind, group, inner)

    def as_row(index: int, column: Column) -> Row:
        label = replace(column.heading or Cell("", column.name), text=column.label, markdown=True)
        group = [Cell(column.group, column.group, markdown=True)] if len(groups) > 1 else []
        return (*group, label, *(row[index] for row in grid.rows))

    return replace(
        grid,
        columns=(*corners, *map(as_column, grid.rows)),
        rows=tuple(as_row(index, c) for index, c in enumerate(values, grid.key_columns)),
        key_columns=len(corners),
    )


def pivot(grid: Grid) -> Grid:
    """With several row axes, the last keeps the rows, and the others become columns.

    A table whose blocks of rows do not all have the same last headings is returned as it is.
    """
    last = grid.key_columns - 1
    blocks = [list(rows) for _, rows in groupby(grid.rows, lambda r: [c.text for c in r[:last]])]
    if not last or len({tuple(row[last].text for row in block) for block in blocks}) != 1:
        return grid
    values = grid.columns[grid.key_columns :]

    def headed(column: Column, outer: Row) -> Column:
        names = (
            cell.text if any(map(str.isalpha, cell.text)) else f"{key.label} {cell.text}"
            for key, cell in zip(grid.columns, outer, strict=False)
        )
        own = [column.full_label] if len(values) > 1 else []
        return replace(column, label=", ".join([*names, *own]), group="", heading=None)

    return replace(
        grid,
        columns=(grid.columns[last], *(headed(c, b[0][:last]) for b in blocks for c in values)),
        rows=tuple(
            (across[0][last], *(cell for row in across for cell in row[grid.key_columns :]))
            for across in zip(*blocks, strict=True)
        ),
        key_columns=1,
    )


def join(grids: Sequence[Grid], span: Span | None = None, decimal_mark: str = ".") -> Grid:
    """One table with the columns of all. Where their bands differ, rows split to suit each."""
    first = grids[0]
    for grid in grids:
        if grid.key_columns != first.key_columns:
            message = f"`{first.id}` and `{grid.id}` differ in how many columns head a row"
            raise fault(message, span)
    banded = first.key_columns == 1 and all(printed_band(row[0]) for g in grids for row in g.rows)
    matches = list(_by_band(grids, span, decimal_mark) if banded else _by_name(grids, span))
    for place, grid in enumerate(grids):
        if not any(None not in (found[0], found[place]) for _, found in matches):
            hint = "tables are joined on their first column"
            raise fault(f"`{first.id}` and `{grid.id}` have no row in common", span, hint)

    def cells(grid: Grid, index: int | None) -> Row:
        row = (Cell(""),) * len(grid.columns) if index is None else grid.rows[index]
        return row[grid.key_columns :]

    return replace(
        first,
        columns=(*first.columns[: first.key_columns], *_told_apart(grids)),
        rows=tuple(sum(map(cells, grids, found), keys) for keys, found in matches),
        notes=tuple(dict.fromkeys(note for grid in grids for note in grid.notes)),
        symbols=tuple(dict.fromkeys(symbol for grid in grids for symbol in grid.symbols)),
    )


def _told_apart(grids: Sequence[Grid]) -> Iterator[Column]:
    """The columns of all the tables. Those that share a heading get their table's title."""
    parts = [grid.columns[grid.key_columns :] for grid in grids]
    uses = Counter(heading for part in parts for heading in {(c.group, c.label) for c in part})
    for grid, part in zip(grids, parts, strict=True):
        title = grid.title or default_label(grid.id)
        if all(uses[column.group, column.label] == 1 for column in part):
            yield from part
        elif len(part) == 1:
            yield replace(part[0], name=grid.id, label=title, group="", heading=None)
        else:
            yield from (replace(c, group=f"{title}: {c.group}" if c.group else title) for c in part)


def _by_name(grids: Sequence[Grid], span: Span | None) -> Iterator[Match]:
    headings: dict[tuple[str, ...], Row] = {}
    places: list[dict[tuple[str, ...], int]] = [{} for _ in grids]
    for grid, place in zip(grids, places, strict=True):
        for index, row in enumerate(grid.rows):
            keys = row[: grid.key_columns]
            name = tuple(str(printed_band(cell) or fold(cell.original_text)) for cell in keys)
            if place.setdefault(name, index) != index:
                raise fault(f"`{grid.id}` cannot be joined: two rows are `{row[0].text}`", span)
            headings.setdefault(name, keys)
    for name, keys in headings.items():
        yield keys, tuple(place.get(name) for place in places)


def _by_band(grids: Sequence[Grid], span: Span | None, decimal_mark: str) -> Iterator[Match]:
    axes = [
        Keys([replace(row[0], band=printed_band(row[0])) for row in grid.rows]) for grid in grids
    ]
    typed: dict[Band, Cell] = {}
    for keys in axes:
        for band, cell in zip(keys.bands, keys.cells, strict=True):
            if band:
                typed.setdefault(band, cell)

    def rows_at(number: Fraction) -> tuple[int | None, ...]:
        found = [keys.find(number) for keys in axes]
        for grid, indices in zip(grids, found, strict=True):
            if len(indices) > 1:
                raise fault(f"`{grid.id}` cannot be joined: two rows cover {number}", span)
        return tuple(indices[0] if indices else None for indices in found)

    pieces = [(piece, rows_at(sample)) for piece, sample in _pieces(list(typed))]
    # Between `1-2` and `3-4` lies no whole number, so there is no gap to show there.
    pieces = [(piece, found) for piece, found in pieces if None not in found or _counts(piece)]
    hyphens = any(re.search(r"\d-\d", cell.text) for cell in typed.values())
    matches: list[Match] = []
    for found, run in groupby(pieces, key=lambda pair: pair[1]):
        bands = [piece for piece, _ in run]
        band = _tidied(Band(bands[0].low, bands[-1].high, bands[0].low_open, bands[-1].high_open))
        if any(index is not None for index in found):
            text = _spelled(band, "-" if hyphens else "–", decimal_mark)
            matches.append(((typed.get(band) or range_cell(text, band),), found))
    starts = [band.start for band in axes[0].bands if band]
    return reversed(matches) if starts[1:] and starts[0] > starts[-1] else iter(matches)


def _pieces(bands: Sequence[Band]) -> Iterator[tuple[Band, Fraction]]:
    """The number line cut at every band's ends, with a number from inside each piece."""
    ends = sorted({end for band in bands for end in (band.low, band.high) if end is not None})
    if ends:
        yield Band(None, ends[0], high_open=True), ends[0] - 1
        for low, high in pairwise(ends):
            yield Band(low, low), low
            yield Band(low, high, True, True), (low + high) / 2
        yield Band(ends[-1], ends[-1]), ends[-1]
        yield Band(ends[-1], None, low_open=True), ends[-1] + 1


def _counts(band: Band) -> bool:
    """Whether a band is one number, or holds a whole one."""
    first, last = band.first, band.last
    return band.point is not None or first is None or last is None or first <= last


def _tidied(band: Band) -> Band:
    """The band with its open ends moved to whole numbers, so `>4` is `5+`. `<1` is unchanged."""
    if band.low is None or not _counts(band):
        return band
    first, last = band.first, band.last
    low = Fraction(first) if band.low_open and first is not None else band.low
    return Band(low, Fraction(last) if band.high_open and last is not None else band.high)


def _spelled(band: Band, dash: str, decimal_mark: str) -> str:
    low, high = (format_number(e or 0, decimal_mark=decimal_mark) for e in (band.low, band.high))
    if band.low is None:
        return f"<{high}" if band.high_open else f"≤{high}"
    if band.high is None:
        return f"{low}+"
    if band.low_open or band.high_open:
        return f"{'>' if band.low_open else '≥'}{low}, {'<' if band.high_open else '≤'}{high}"
    if band.point is not None:
        return low
    return f"{low} … {high}" if band.low < 0 else f"{low}{dash}{high}"
