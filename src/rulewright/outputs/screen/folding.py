"""Folds a table that was typed in a chapter, so that its rows run in stacks side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rulewright.document.nodes import (
    Content,
    HtmlElement,
    N,
    Node,
    TableCell,
    TableRow,
    TextTable,
    find,
    with_attributes,
)


def lone_table(content: Content) -> TextTable | None:
    """The typed table that is all of `content`, if one is."""
    return content[0] if len(content) == 1 and isinstance(content[0], TextTable) else None


def may_fold(table: TextTable) -> bool:
    """Whether it is one plain grid, with no merged cells and no foot."""
    tags = [part.tag for part in _sections(table) if part.tag in ("tbody", "tfoot")]
    cells = find(table.children, TableCell)
    is_merged = any(cell.columns_spanned * cell.rows_spanned > 1 for cell in cells)
    return tags == ["tbody"] and not is_merged and "unfolded" not in table.classes


def folded(table: TextTable, count: int) -> TextTable:
    parts: list[Node] = []
    for part in _sections(table):
        rows = [row for row in part.children if isinstance(row, TableRow)]
        if part.tag == "thead":
            parts.append(replace(part, children=tuple(_joined([row] * count) for row in rows)))
        elif part.tag == "tbody":
            depth = ceil(len(rows) / count)
            rows += [TableRow((TableCell(),) * len(rows[0].cells))] * (depth * count - len(rows))
            lines = (_joined(rows[line::depth]) for line in range(depth))
            parts.append(replace(part, children=tuple(lines)))
        elif part.tag == "caption":
            parts.append(part)
    return _with_class(replace(table, children=tuple(parts)), "folded")


def _sections(table: TextTable) -> list[HtmlElement]:
    return [part for part in table.children if isinstance(part, HtmlElement)]


def _joined(rows: Sequence[TableRow]) -> TableRow:
    cells: list[Node] = list(rows[0].cells)
    for row in rows[1:]:
        first, *others = row.cells
        cells += [_with_class(first, "fold"), *others]
    return replace(rows[0], children=tuple(cells))


def _with_class(node: N, name: str) -> N:
    return with_attributes(node, {"class": " ".join([*node.classes, name])})
