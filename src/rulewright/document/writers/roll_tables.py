"""Lets a reader roll on a table typed in a chapter, if its first heading names the dice."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from rulewright.document.nodes import (
    Content,
    Node,
    TableCell,
    TextTable,
    find,
    plain_text,
    rewrite,
)
from rulewright.rules.ranges import parse_band

_DICE = re.compile(r"(?<![\w+-])(\d{0,2})[dDWk](\d{1,4}|%)(?: ?([+−–-]) ?(\d+))?(?!\w)")


def mark_rollable(table: TextTable, results_of: Callable[..., list[str] | None]) -> TextTable:
    """Add the `data-roll` and `data-results` attributes that the page's script rolls with.

    `results_of` takes a roll and the rows' ranges, and lists the results that land on each row.
    """
    rows = [row.cells for row in table.rows]
    heading = _text(rows[0][0]) if len(rows) > 2 and rows[0] else ""
    if not (dice := _DICE.search(heading)) or not _is_plain_grid(table):
        return table
    # A long table may be typed in parts side by side, each under the same heading.
    columns = [column for column, cell in enumerate(rows[0]) if _text(cell) == heading]
    keys = [row[column] for row in rows[1:] for column in columns if _text(row[column])]
    bands = tuple(parse_band(_text(key).removesuffix(".")) for key in keys)
    count, sides, sign, modifier = dice.groups("")
    roll = f"{count}d{sides}{sign if sign in '+' else '-'}{modifier}"
    if not all(bands) or not (results := results_of(roll, bands)):
        return table
    by_cell = {id(key): listed for key, listed in zip(keys, results, strict=True)}

    def marked(node: Node) -> Content | None:
        if id(node) not in by_cell:
            return None
        return (replace(node, attributes={"data-results": by_cell[id(node)], **node.attributes}),)

    parts = rewrite(table.children, marked)
    return replace(table, children=parts, attributes={"data-roll": dice[0], **table.attributes})


def _is_plain_grid(table: TextTable) -> bool:
    cells = find(table.children, TableCell)
    is_nested = next(find(table.children, TextTable), None) is not None
    return not is_nested and all(c.columns_spanned == c.rows_spanned == 1 for c in cells)


def _text(cell: TableCell) -> str:
    return plain_text(cell.children)
