"""Gives a table the same regular shape, whether it was typed in Markdown or in HTML."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.document.markdown.paragraphs import is_blank
from rulewright.document.nodes import (
    Content,
    HtmlElement,
    Node,
    TableCell,
    TableRow,
    TextTable,
    plain_text,
    rewrite,
    with_attributes,
)

MAX_CELLS = 500_000
MAX_SPAN = 100

_ROW_GROUPS = ("thead", "tbody", "tfoot")
_DICE = re.compile(r"\d*[dDWk](?:\d+|%)\+?")
_SHORT_RANGE = re.compile(r"(?=.*[-–—])\S{3,9}|[0-9]{1,3} [-–—] [0-9]{1,3}")


def cell(children: Content, attributes: dict[str, str], is_header: bool) -> TableCell:
    for name in attributes.keys() & {"colspan", "rowspan"}:
        typed = re.match(r"\s*([0-9]{1,6})", attributes[name])
        attributes[name] = str(min(max(int(typed[1]), 1), MAX_SPAN) if typed else 1)
    if _SHORT_RANGE.fullmatch(plain_text(children)):
        attributes["class"] = f"{attributes.get('class', '')} whole".strip()
    return TableCell(children, attributes, is_header=is_header)


def is_too_large(table: TextTable) -> bool:
    rows = table.rows
    return len(rows) * max(_columns_filled(rows), default=0) > MAX_CELLS


def text_table(table: TextTable) -> TextTable:
    """With its header in a `thead`, unless that is empty, and every row as wide as the widest."""
    parts = _with_head([part for part in table.children if isinstance(part, HtmlElement)])
    printed = [part for part in parts if part.tag != "thead" or not _is_empty(part)]
    parts = parts if printed == parts else _with_head(list(map(_with_bold_row_as_head, printed)))
    filled = [_columns_filled(_rows(part)) for part in parts]
    width = max((count for counts in filled for count in counts), default=0)
    regular = (
        _regular(part, counts, width) if part.tag in _ROW_GROUPS else part
        for part, counts in zip(parts, filled, strict=True)
    )
    return _with_roll_keys(replace(table, children=tuple(regular)))


def _with_roll_keys(table: TextTable) -> TextTable:
    """The rolls under a heading such as `2d6` are set as a table from the rules has them."""
    headings = next((row.cells for row in table.rows), ())
    if not headings or any(each.rows_spanned > 1 for row in table.rows for each in row.cells):
        return table
    rolled = {n for n, each in enumerate(headings) if _DICE.fullmatch(plain_text(each.children))}
    if 0 not in rolled or len(rolled) * 2 > len(headings):
        return table

    def marked(row: Node) -> Content | None:
        if not isinstance(row, TableRow):
            return None
        cells = (
            with_attributes(each, {"data-key": "roll"})
            if n in rolled and not each.is_header
            else each
            for n, each in enumerate(row.cells)
        )
        return (replace(row, children=tuple(cells)),)

    return replace(table, children=rewrite(table.children, marked))


def _rows(group: Node) -> list[TableRow]:
    return [row for row in group.children if isinstance(row, TableRow)]


def _is_empty(group: Node) -> bool:
    return all(is_blank(each.children) for row in _rows(group) for each in row.cells)


def _with_bold_row_as_head(group: HtmlElement) -> HtmlElement:
    """Under an empty header, a first row that is all bold was meant to be the header."""
    rows = _rows(group)
    texts = [each.children for row in rows[:1] for each in row.cells if each.children]
    is_bold = (len(text) == 1 and getattr(text[0], "tag", "") == "strong" for text in texts)
    if group.tag != "tbody" or len(rows) < 2 or len(texts) < 2 or not all(is_bold):
        return group
    cells = tuple(replace(each, is_header=True) for each in rows[0].cells)
    return replace(group, children=(replace(rows[0], children=cells), *rows[1:]))


def _with_head(parts: list[HtmlElement]) -> list[HtmlElement]:
    """A first row of nothing but `th` cells is the header."""
    tags = [part.tag for part in parts]
    if "thead" in tags or "tbody" not in tags:
        return parts
    index = tags.index("tbody")
    rows = _rows(parts[index])
    if len(rows) < 2 or not rows[0].cells or not all(each.is_header for each in rows[0].cells):
        return parts
    tallest = max(each.rows_spanned for each in rows[0].cells)
    head = HtmlElement(tuple(rows[:tallest]), tag="thead")
    body = replace(parts[index], children=tuple(rows[tallest:]))
    return [*parts[:index], head, body, *parts[index + 1 :]]


def _columns_filled(rows: list[TableRow]) -> list[int]:
    """For each row, by its own cells and by those that reach down into it."""
    filled = [0] * len(rows)
    for index, row in enumerate(rows):
        for each in row.cells:
            for covered in range(index, min(index + each.rows_spanned, len(rows))):
                filled[covered] += each.columns_spanned
    return filled


def _regular(group: HtmlElement, filled: list[int], width: int) -> HtmlElement:
    rows, scope = _rows(group), "col" if group.tag == "thead" else "row"

    def mended(each: TableCell, rows_left: int) -> TableCell:
        if each.rows_spanned > rows_left:
            each = with_attributes(each, {"rowspan": str(rows_left)})
        if each.is_header and "scope" not in each.attributes:
            each = with_attributes(each, {"scope": scope})
        return each

    regular = []
    for index, (row, count) in enumerate(zip(rows, filled, strict=True)):
        cells = [mended(each, len(rows) - index) for each in row.cells]
        regular.append(replace(row, children=(*cells, *[TableCell()] * (width - count))))
    return replace(group, children=tuple(regular))
