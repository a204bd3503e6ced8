"""Groups changed cells into short lists, for the terminal and the report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import get_args

from rulewright.diff.rules.cells import CellChange, Turn
from rulewright.diff.rules.difference import RulesDifference
from rulewright.diff.rules.tables import TableChange


def turns_by_table(rules: RulesDifference) -> Iterator[tuple[Turn, TableChange, list[CellChange]]]:
    """The chances that reached or left 0 or 1, with the largest swing of each table first."""
    for turn in get_args(Turn):
        for table in rules.derived_tables:
            if cells := [cell for cell in table.cells.values() if cell.turn == turn]:
                yield turn, table, sorted(cells, key=lambda cell: -cell.swing)


def largest_swings(cells: Sequence[CellChange], most: int | None) -> list[list[CellChange]]:
    """Up to `most` lines of cells. If there are too many, equal changes share a line."""
    if most is None or len(cells) <= most:
        return [[cell] for cell in cells]
    alike: dict[object, list[CellChange]] = {}
    for cell in cells:
        alike.setdefault((cell.old.value, cell.new.value), []).append(cell)
    return list(alike.values())[:most]
