"""What a cell says, as one line of plain text."""

from __future__ import annotations

from rulewright.rules.grid import Cell
from rulewright.rules.names import plain


def one_line(text: str) -> str:
    return " ".join(text.split())


def words(markdown: str) -> str:
    """Markdown as one line of plain text."""
    return one_line(plain(markdown).strip().replace("\n", " / "))


def words_of(cell: Cell) -> str:
    return words(cell.text) if cell.markdown else one_line(cell.text)
