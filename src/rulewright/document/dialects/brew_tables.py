"""A brew's tables may have several rows of headings. `||` joins a cell to the one before it, and
`^|` to the one above."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import wrapper
from rulewright.document.markdown.blocks import MarkdownBlock, alignments_in, split_row

_JOIN = re.compile(r"(?<!\\)[|^]\|")


def join_cells(root: MarkdownBlock) -> None:
    for parent in list(root.walk()):
        for above, table in zip([None, *parent.children], parent.children, strict=False):
            if table.kind == "table":
                headings = _rows_above(above, table)
                if headings or any(map(_JOIN.search, table.lines)):
                    _rebuild(table, headings)


def drop_spacer_columns(root: MarkdownBlock) -> None:
    """In a legacy brew `||` is an empty cell, and a whole column of them is only a gap."""
    for table in root.walk():
        if table.kind != "table" or "||" not in table.lines[0]:
            continue
        rows = [split_row(line) for line in table.lines]
        header, _, *body = rows
        used = {column for row in [header, *body] for column, cell in enumerate(row) if cell}
        kept = ([cell for column, cell in enumerate(row) if column in used] for row in rows)
        if used:
            table.lines = [_as_row(cells) for cells in kept]


def _as_row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _rows_above(above: MarkdownBlock | None, table: MarkdownBlock) -> list[str]:
    """Takes the earlier rows of headings, which were read as a paragraph."""
    rows: list[str] = []
    if above and above.kind == "paragraph" and above.last + 1 == table.first:
        while above.lines and above.lines[-1].startswith("|"):
            rows.insert(0, above.lines.pop())
    return rows


def _rebuild(table: MarkdownBlock, headings: list[str]) -> None:
    header, dashes, *rows = table.lines
    sides = alignments_in(dashes)
    head = _row_group(table, "thead", "th", [*headings, header], sides)
    table.children = [head, _row_group(table, "tbody", "td", rows, sides)]
    table.kind, table.info, table.lines = "wrapper", "table", []


def _row_group(
    table: MarkdownBlock, tag: str, cell_tag: str, lines: list[str], sides: list[str | None]
) -> MarkdownBlock:
    group = wrapper(tag, table)
    above: dict[int, MarkdownBlock] = {}
    for line in lines:
        row, column = wrapper("tr", table), 0
        for text, width in _cells(line):
            upper = above.get(column)
            # An even number of carets are superscripts.
            joins_upper = text.endswith("^") and text.count("^") % 2
            if joins_upper and upper and _span(upper, "colspan") == width:
                upper.lines[0] = f"{upper.lines[0]} {text[:-1]}".strip()
                upper.attributes["rowspan"] = str(_span(upper, "rowspan") + 1)
            else:
                above = {n: cell for n, cell in above.items() if not column <= n < column + width}
                side = sides[column] if column < len(sides) else None
                above[column] = cell = _cell(table, cell_tag, text, width, side)
                row.children.append(cell)
            column += width
        group.children.append(row)
    return group


def _cell(table: MarkdownBlock, tag: str, text: str, width: int, side: str | None) -> MarkdownBlock:
    # The dashes in `--- Slots ---` stand for a rule, which the table has anyway.
    cell = wrapper(tag, table, re.sub(r"^-{2,} | -{2,}$|^\^$", "", text))
    if width > 1:
        cell.attributes = {"style": "text-align: center", "colspan": str(width)}
    elif side:
        cell.attributes = {"style": f"text-align: {side}"}
    return cell


def _cells(line: str) -> list[tuple[str, int]]:
    """Each one's text, and how many columns it spans."""
    found = re.findall(r"((?:\\.|[^|\\])*)(\|+|$)", line.strip().removeprefix("|"))
    return [
        (text.strip().replace("\\|", "|"), len(bars) or 1) for text, bars in found if text or bars
    ]


def _span(cell: MarkdownBlock, name: str) -> int:
    return int(cell.attributes.get(name, 1))
