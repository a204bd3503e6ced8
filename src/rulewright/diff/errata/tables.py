"""The part of a table that changed, as a small table of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rulewright.diff.errata.marking import WITHHELD, Words, marked, opening
from rulewright.diff.errata.pairing import aligned, differing_runs, similarity, vocabulary
from rulewright.diff.errata.passages import Pages, Passage, Row
from rulewright.diff.errata.secrets import Secrets

MOST_COLUMNS = 6
"""Beside the row headings. A table with more is printed in parts."""

MarkedRow = Sequence[Sequence[Words]]


@dataclass(frozen=True)
class TableExtract:
    headings: MarkedRow
    rows: Sequence[MarkedRow]
    key_columns: int


def _in_parts(headings: MarkedRow, rows: Sequence[MarkedRow], keys: int) -> list[TableExtract]:
    lines, parts = [headings, *rows], []
    count = max(keys + 1, *map(len, lines)) - keys
    step = ceil(count / ceil(count / MOST_COLUMNS))
    for start in range(keys, keys + count, step):
        head, *body = ([*line[:keys], *line[start : start + step]] for line in lines)
        parts.append(TableExtract(head, body, keys))
    return parts


def whole_table(table: Passage) -> list[TableExtract]:
    headings, *rows = (
        [[Words("kept", cell)] for cell in cells]
        for cells in (table.headings, *(row.cells for row in table.rows))
    )
    return _in_parts(headings, rows, table.key_columns)


def changed_part(old: Passage, new: Passage, secrets: Secrets) -> tuple[list[TableExtract], Pages]:
    """The rows and columns that differ, and the old pages that those rows are on."""
    columns = _paired_columns(old, new)
    kept = [(a, b) for a, b in columns if a is not None and b is not None]
    has_new_column = any(a is None for a, _ in columns)
    rows = _paired_rows(old, new, kept)
    changed = [
        (before, after)
        for before, after in rows
        if not (before and after)
        or has_new_column
        or any(_cell(before.cells, a) != _cell(after.cells, b) for a, b in kept)
    ]

    def differs(a: int | None, b: int | None) -> bool:
        if a is None or b is None or _cell(old.headings, a) != _cell(new.headings, b):
            return True
        return any(not (x and y) or _cell(x.cells, a) != _cell(y.cells, b) for x, y in changed)

    if not any(differs(*pair) for pair in columns):
        return [], ()
    shown = [pair for n, pair in enumerate(columns) if n < new.key_columns or differs(*pair)]
    headings = [
        _marked_cell(_cell(old.headings, a), _cell(new.headings, b), secrets) for a, b in shown
    ]
    lines = [_marked_row(before, after, shown, secrets) for before, after in changed]
    pages = sorted({page for before, _ in changed if before for page in before.pages})
    parts = _in_parts(headings if any(headings) else (), lines, new.key_columns)
    return parts, tuple(pages)


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _headings(table: Passage) -> list[str]:
    width = max((len(row.cells) for row in table.rows), default=0)
    return [_cell(table.headings, column) for column in range(width)]


def _paired_columns(old: Passage, new: Passage) -> list[tuple[int | None, int | None]]:
    """By their headings. A column with a new heading in an old place is the old one, renamed."""
    before, after = _headings(old), _headings(new)
    left, found = dict(enumerate(before)), {}
    for b, heading in enumerate(after):
        if (a := next((a for a, own in left.items() if own == heading), None)) is not None:
            found[b] = a
            del left[a]
    for b in range(len(after)):
        if b not in found and left.pop(b, None) is not None:
            found[b] = b
    return [*((found.get(b), b) for b in range(len(after))), *((a, None) for a in left)]


def _paired_rows(
    old: Passage, new: Passage, columns: Sequence[tuple[int, int]]
) -> list[tuple[Row | None, Row | None]]:
    before = [tuple(_cell(row.cells, a) for a, _ in columns) for row in old.rows]
    after = [tuple(_cell(row.cells, b) for _, b in columns) for row in new.rows]
    keys = new.key_columns
    words = {cells: vocabulary(cells[keys:]) for cells in (*before, *after)}
    old_keys, new_keys = ({cells[:keys] for cells in rows} for rows in (before, after))

    def alike(a: int, b: int) -> float:
        if before[a][:keys] == after[b][:keys]:
            return 2
        if before[a][:keys] in new_keys or after[b][:keys] in old_keys:
            return 0
        return similarity(words[before[a]], words[after[b]])

    found: dict[int, int | None] = {}
    gone: list[int] = []
    for run in differing_runs(before, after):
        for a, b in aligned(*run, alike):
            if b is not None:
                found[b] = a
            elif a is not None:
                gone.append(a)
    # A row that has only moved is the same row.
    for b in [b for b, a in found.items() if a is None]:
        same = next((a for a in gone if before[a][:keys] == after[b][:keys]), None)
        if same is not None:
            gone.remove(same)
            found[b] = same
    unchanged = iter(sorted(set(range(len(before))) - {*found.values(), *gone}))
    pairs = [(found[b] if b in found else next(unchanged), b) for b in range(len(after))]
    rows: list[tuple[float, Row | None, Row | None]] = [(a, old.rows[a], None) for a in gone]
    last = -1
    for a, b in pairs:
        last = last if a is None else a
        rows.append((last + 0.5 * (a is None), None if a is None else old.rows[a], new.rows[b]))
    return [row[1:] for row in sorted(rows, key=lambda row: row[0])]


def _marked_row(
    old: Row | None,
    new: Row | None,
    columns: Sequence[tuple[int | None, int | None]],
    secrets: Secrets,
) -> MarkedRow:
    if old and not new and any(map(secrets.hides, [" ".join(old.cells), *old.cells[:2]])):
        return [[Words("deleted", WITHHELD)] for _ in columns]
    before, after = (row.cells if row else () for row in (old, new))
    # A deleted column is named in the heading, and its cells are not quoted.
    return [
        [] if b is None else _marked_cell(_cell(before, a), _cell(after, b), secrets)
        for a, b in columns
    ]


def _marked_cell(old: str, new: str, secrets: Secrets) -> list[Words]:
    if old == new:
        return [Words("kept", opening(new))] if new else []
    return marked(old, new, secrets.hides)
