"""The cells that name the rows of a table, whether it was typed or drawn by a template."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rulewright.document.documents import Document
from rulewright.document.nodes import (
    Content,
    HtmlElement,
    Node,
    TableCell,
    TableRow,
    plain_text,
    rewrite,
    walk,
)
from rulewright.document.outline import words_of
from rulewright.document.tags.calls import JinjaCall


class NameCell(NamedTuple):
    number: int
    """Its index among all the cells of the table."""
    name: str
    is_result: bool
    """Whether it follows a number, as in a roll table."""


def name_cells(table: Content, call: JinjaCall | None, document: Document) -> Iterator[NameCell]:
    """`call` is the tag that drew the table, if one did."""
    indexes = _indexes(table)
    for cell, is_result in _naming(table, call):
        if name := words_of(rewrite(cell.children, _without_extras), document):
            yield NameCell(indexes[id(cell)], name, is_result)


def _indexes(table: Content) -> dict[int, int]:
    return {id(cell): index for index, cell in enumerate(filter(_is_cell, walk(table)))}


def _tag_of(node: Node) -> str:
    return node.tag if isinstance(node, HtmlElement) else "tr" if isinstance(node, TableRow) else ""


def _is_cell(node: Node) -> bool:
    is_name = not {"entry-name", "stat-name"}.isdisjoint(node.classes)
    return is_name or isinstance(node, TableCell) or _tag_of(node) in ("td", "th")


def _without_extras(node: Node) -> Content | None:
    if "data-row" in node.attributes:
        return (node.attributes["data-row"],)
    return () if "entry-subtitle" in node.classes else None


def _naming(tree: Content, call: JinjaCall | None) -> Iterator[tuple[Node, bool]]:
    """Each cell that names a row, and whether it is the result beside a roll."""
    if call and call.name != "table":
        yield from ((node, False) for node in walk(tree) if _is_cell(node) and node.classes)
        return
    is_transposed = bool(call and call.kwargs.get("transpose"))
    group = "thead" if is_transposed else "tbody"
    groups = (node for node in walk(tree) if _tag_of(node) == group)
    for row in (row for each in groups for row in each.children if isinstance(row, Node)):
        cells = [cell for cell in row.children if isinstance(cell, Node)]
        for index, cell in enumerate(cells):
            if index > 0 if is_transposed else _is_heading(cell, index):
                yield cell, False
            elif index and _is_number(cells[index - 1], index - 1):
                yield cell, True


def _is_number(cell: Node, index: int) -> bool:
    return _is_heading(cell, index) and not any(map(str.isalpha, plain_text(cell.children)))


def _is_heading(cell: Node, index: int) -> bool:
    return index == 0 or cell.attributes.get("scope") == "row"


def with_cell_ids(content: Content, ids: Mapping[int, str]) -> Content:
    """`ids` are by the cells' indexes."""
    indexes = _indexes(content)

    def marked(node: Node) -> Content | None:
        if (index := indexes.get(id(node))) is None or index not in ids:
            return None
        name = HtmlElement(node.children, {"class": "row-name", "id": ids[index]})
        return (replace(node, children=(name,)),)

    return rewrite(content, marked)
