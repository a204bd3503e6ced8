"""A brew's tables may have several rows of headings. `||` joins a cell to the one before it, and
`^|` to the one above."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import wrapper
from rulewright.document.markdown.blocks import MarkdownBlock, alignments_in

_JOIN = re.compile(r"(?<!\\)[|^]\|")


def join_cells(root: MarkdownBlock) -> None:
    for parent in list(root.walk()):
        for above, table in zip([None, *parent.children], parent.children, strict=False):
            if table.kind == "table":
                headings = _rows_above(above, table)
                if headings or any(map(_JOIN.search, table.lines)):
                    _rebuild(table, headings)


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
            if (
                text.endswith("^")
                and text.count("^") % 2
                and upper
                and _span(upper, "colspan") == width
            ):
                upper.lines[0] = f"{upper.lines[0]} {text[:-1]}".strip()
                upper.attributes["rowspan"] = str(_span(upper, "rowspan") + 1)
            else:
                above = {n: cell for n, cell in above.items() if not column <= n < column + width}
                above[column] = cell = wrapper(
                    cell_tag, table, re.sub(r"^-{2,} | -{2,}$|^\^$", "", text)
                )
                side = "center" if width > 1 else [*sides, None][min(column, len(sides))]
                cell.attributes = {"style": f"text-align: {side}"} if side else {}
                cell.attributes |= {"colspan": str(width)} if width > 1 else {}
                row.children.append(cell)
            column += width
        group.children.append(row)
    return group


def _cells(line: str) -> list[tuple[str, int]]:
    """Each one's text, and how many columns it spans."""
    found = re.findall(r"((?:\\.|[^|\\])*)(\|+|$)", line.strip().removeprefix("|"))
    return [
        (text.strip().replace("\\|", "|"), len(bars) or 1) for text, bars in found if text or bars
    ]


def _span(cell: MarkdownBlock, name: str) -> int:
    return int(cell.attributes.get(name, 1))
