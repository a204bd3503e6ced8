"""Draws a table for the terminal. A wide one overflows, so that no character is lost."""

from __future__ import annotations

import textwrap
from itertools import groupby, zip_longest

from rich.cells import cell_len

from rulewright.diagnostics import printable
from rulewright.rules.export import footnotes, is_words
from rulewright.rules.grid import Grid
from rulewright.rules.names import plain

MAX_TEXT_WIDTH = 50
_GAP = "  "


def as_text(grid: Grid) -> str:
    header = [_lines(plain(column.label)) for column in grid.columns]
    body = [[_lines(c.plain_text) for c in row] for row in grid.rows]
    widths = [
        max(cell_len(line) for cell in cells for line in cell)
        for cells in zip(header, *body, strict=True)
    ]
    above = _group_line(grid, widths)

    def row_lines(row: list[list[str]]) -> list[str]:
        return [
            _GAP.join(
                _padded(text, width, "<" if is_words(column) else ">")
                for text, width, column in zip(texts, widths, grid.columns, strict=True)
            )
            for texts in zip_longest(*row, fillvalue="")
        ]

    lines = [plain(grid.title), ""] if grid.title else []
    lines += [above] if above.strip() else []
    lines += [*row_lines(header), _GAP.join("─" * width for width in widths)]
    lines += [line for row in body for line in row_lines(row)]
    if notes := footnotes(grid):
        lines += ["", *map(plain, notes)]
    return "".join(printable(line).rstrip() + "\n" for line in lines)


def _group_line(grid: Grid, widths: list[int]) -> str:
    """The line of group headings. Where one is too long, its last column in `widths` grows."""
    pieces = []
    for group, run in groupby(
        range(len(widths)), lambda index: " ".join(plain(grid.columns[index].group).split())
    ):
        indices = list(run)
        room = sum(widths[index] for index in indices) + len(_GAP) * (len(indices) - 1)
        widths[indices[-1]] += max(0, cell_len(group) - room)
        pieces.append(_padded(group, room, "^"))
    return _GAP.join(pieces)


def _lines(text: str) -> list[str]:
    if len(text) <= MAX_TEXT_WIDTH and text.isprintable():
        return [text.rstrip(" ")]
    paragraphs = [printable(line) for line in text.split("\n")]
    wrapped = (textwrap.wrap(p, MAX_TEXT_WIDTH, break_long_words=False) for p in paragraphs)
    return [line for lines in wrapped for line in lines] or [""]


def _padded(text: str, width: int, alignment: str) -> str:
    return f"{text:{alignment}{max(0, width + len(text) - cell_len(text))}}"
