"""Compares two versions of one table."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.diff.rules.cells import CellChange, same_value, value_text
from rulewright.diff.rules.matching import Match, RowOrColumn, match_lines
from rulewright.rules.cell_words import one_line, words, words_of
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.keys import band_of


@dataclass(frozen=True)
class Edit:
    """A change to anything but a cell. `old` is `None` if it was added, `new` if removed."""

    kind: str
    """option, mechanic, table, formula, title, note, roll, row, column, bands or order."""
    name: str
    """The name of the option, the mechanic or the table."""
    old: str | None
    new: str | None
    part: str = ""
    is_derived: bool = False
    """Whether it followed from other changes."""


@dataclass(frozen=True)
class TableChange:
    old: Grid
    new: Grid
    rows: Sequence[Match]
    columns: Sequence[Match]
    """Positions count from the first column that is not a heading."""
    cells: Mapping[tuple[int, int], CellChange]
    """The changed cells, by their positions in `rows` and `columns`."""
    edits: Sequence[Edit]

    @property
    def title(self) -> str:
        return words(self.new.title) or self.new.id

    @property
    def largest(self) -> CellChange | None:
        """The derived cell that swung furthest, chances first."""
        derived = (cell for cell in self.cells.values() if cell.is_derived)
        return max(derived, key=lambda cell: (cell.is_chance, cell.swing), default=None)

    @property
    def size(self) -> int:
        """How many cells both versions have."""
        return len(shared(self.rows)) * len(shared(self.columns))


def shared(matches: Sequence[Match]) -> list[tuple[int, int, int]]:
    """For each row or column in both versions: its position in `matches`, the old and the new."""
    return [
        (n, m.old, m.new) for n, m in enumerate(matches) if m.old is not None and m.new is not None
    ]


def compare_grids(old: Grid, new: Grid, retyped: Container[str], decimal_mark: str) -> TableChange:
    """Compare two grids. `retyped` has `title` or `note` if the author edited that text."""
    row_lines, column_lines = (_rows(old), _rows(new)), (_columns(old), _columns(new))
    rows, columns = match_lines(*row_lines), match_lines(*column_lines)
    cells = {}
    for down, row_before, row_after in shared(rows):
        line = row_lines[1][row_after]
        keys = [*map(words_of, new.rows[row_after][: new.key_columns - 1]), rows[down].heading]
        for across, before, after in shared(columns):
            column = new.columns[new.key_columns + after]
            was = old.rows[row_before][old.key_columns + before]
            now = new.rows[row_after][new.key_columns + after]
            is_odds = _is_odds(new, new.key_columns + after)
            # A roll table's chance belongs to a result, whichever faces now give it.
            if is_odds and rows[down].is_rebanded:
                if line.contents != row_lines[0][row_before].contents:
                    continue
                keys = [line.heading]
            if _differs(was, now, new.derived or is_odds):
                cells[down, across] = CellChange(
                    table=new.id,
                    row=", ".join(keys),
                    column=columns[across].heading,
                    group=words(column.group),
                    row_name=_row_name(new, keys),
                    old=was,
                    new=now,
                    is_derived=new.derived or is_odds,
                    is_chance=column.is_chance,
                    decimal_mark=decimal_mark,
                )
    edits = [
        *_caption_edits(old, new, retyped),
        *_line_edits(new, "column", columns, *column_lines),
        *_line_edits(new, "row", rows, *row_lines),
    ]
    return TableChange(old, new, rows, columns, cells, edits)


def _is_odds(grid: Grid, place: int) -> bool:
    """Whether a column is the one that a roll table's `chance` adds."""
    is_added = all(row[place].span is None for row in grid.rows[:1])
    return bool(grid.roll) and grid.columns[place].name == "chance" and is_added


def _differs(old: Cell, new: Cell, is_derived: bool) -> bool:
    if not same_value(old, new):
        return True
    typed = [(one_line(cell.text), one_line(cell.formula or "")) for cell in (old, new)]
    # A derived cell's `text` may quote other values, so it counts. A change of format does not.
    return typed[0] != typed[1] and (not is_derived or (old.markdown and new.markdown))


def _row_name(grid: Grid, keys: Sequence[str]) -> str:
    return ", ".join(
        key if any(map(str.isalpha, key)) else f"{words(column.label)} {key}".strip()
        for column, key in zip(grid.columns, keys, strict=False)
    )


def _rows(grid: Grid) -> list[RowOrColumn]:
    keys = grid.key_columns
    values = [place for place in range(keys, len(grid.columns)) if not _is_odds(grid, place)]
    return [
        RowOrColumn(
            heading=words_of(row[keys - 1]),
            within=", ".join(map(words_of, row[: keys - 1])),
            name=tuple(band_of(cell) or value_text(cell) for cell in row[:keys]),
            band=band_of(row[keys - 1]),
            contents=tuple(row[place].text for place in values if row[place].text) or None,
        )
        for row in grid.rows
    ]


def _columns(grid: Grid) -> list[RowOrColumn]:
    return [
        RowOrColumn(
            heading=words(column.label),
            within=words(column.group),
            name=(column.name, column.heading and band_of(column.heading)),
            band=band_of(column.heading) if column.heading else None,
            contents=tuple(row[place].text for row in grid.rows if row[place].text) or None,
        )
        for place, column in enumerate(grid.columns)
        if place >= grid.key_columns
    ]


def _caption_edits(old: Grid, new: Grid, retyped: Container[str]) -> Iterator[Edit]:
    def captions(grid: Grid) -> dict[str, str]:
        notes = [*(f"{symbol}: {meaning}" for symbol, meaning in grid.symbols), *grid.notes]
        headings = ", ".join(column.label for column in grid.columns[: grid.key_columns])
        return {
            "title": grid.title,
            "roll": grid.roll or "",
            "column": headings,
            "note": " ".join(notes),
        }

    for (kind, before), after in zip(captions(old).items(), captions(new).values(), strict=True):
        if (before := one_line(before)) != (after := one_line(after)):
            followed = kind not in retyped if kind in ("title", "note") else new.derived
            yield Edit(kind, new.id, before or None, after or None, is_derived=followed)


def _line_edits(
    grid: Grid,
    kind: str,
    matches: Sequence[Match],
    old: Sequence[RowOrColumn],
    new: Sequence[RowOrColumn],
) -> Iterator[Edit]:
    def edit(kind: str, before: str | None, after: str | None) -> Edit:
        return Edit(kind, grid.id, before, after, is_derived=grid.derived)

    def full(line: RowOrColumn, heading: str | None = None) -> str:
        return f"{line.within} {heading or line.heading}".strip()

    def listed(lines: Sequence[RowOrColumn], places: Sequence[int]) -> str:
        return ", ".join(full(lines[place]) for place in sorted(set(places)))

    def with_cells(line: RowOrColumn, heading: str) -> str:
        cells = line.contents if kind == "row" and isinstance(line.contents, tuple) else ()
        return ": ".join(filter(None, [full(line, heading), words(", ".join(cells))]))

    pairs = shared(matches)
    cut = [(before, after) for n, before, after in pairs if matches[n].is_rebanded]
    whole = [(before, after) for n, before, after in pairs if not matches[n].is_rebanded]
    if cut:
        befores, afters = zip(*cut, strict=True)
        yield edit("bands", listed(old, befores), listed(new, afters))
    if renamed := [pair for pair in whole if full(old[pair[0]]) != full(new[pair[1]])]:
        yield edit(
            kind,
            ", ".join(full(old[before]) for before, _ in renamed),
            ", ".join(full(new[after]) for _, after in renamed),
        )
    if any(first[0] > second[0] for first, second in pairwise(whole)):
        befores, afters = zip(*whole, strict=True)
        yield edit("order", listed(old, befores), listed(new, afters))
    for match in matches:
        if match.old is None and match.new is not None:
            yield edit(kind, None, with_cells(new[match.new], match.heading))
        elif match.new is None and match.old is not None:
            yield edit(kind, with_cells(old[match.old], match.heading), None)
