"""A table ready to print, whether the author typed it or the engine derived it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import BookError, Diagnostic, Span, Text
from rulewright.rules.names import plain
from rulewright.rules.ranges import Band


@dataclass(frozen=True)
class Cell:
    """A cell's printed text, and its value for formulas and charts."""

    text: str
    value: Fraction | str | None = None
    exact: bool = True
    markdown: bool = False
    """Whether `text` may hold emphasis and links. Otherwise every character is literal."""
    span: Span | None = None
    band: Band | None = None
    """For a range, exactly which numbers it holds."""
    formula: Text | None = None
    """What a look-up computes, for a typed cell that holds dice or a formula."""
    template: Text | None = None
    """A `prose` cell as typed, until its `{{ formulas }}` are filled for print."""
    ambiguity: Diagnostic | None = None
    """If the cell has two readings, the error to raise when its value is needed."""
    original: str = ""
    """In a translation, the original's text if that differs."""

    @property
    def original_text(self) -> str:
        return self.original or self.text

    @property
    def plain_text(self) -> str:
        """The text without its emphasis and links."""
        return plain(self.text) if self.markdown else str(self.text)

    def require_value(self) -> None:
        if self.ambiguity:
            raise BookError(self.ambiguity)


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    kind: str = "text"
    """The declared type or the number format, such as `range`, `bonus` or `percent`."""
    group: str = ""
    """A heading above the label, shared with neighbours that have the same one."""
    heading: Cell | None = None
    """Where the columns are an axis, this column's place on it."""
    original: Column | None = None
    """In a translation, the column as the original heads it."""

    @property
    def versions(self) -> tuple[Column, ...]:
        """Itself, and its original if it is translated. It answers to the headings of both."""
        return (self, self.original) if self.original else (self,)

    @property
    def full_label(self) -> str:
        """The label after its group: "AC" over "9" is "AC 9"."""
        return f"{self.group} {self.label}".strip()

    @property
    def is_chance(self) -> bool:
        return self.kind in ("percent", "one_in")


@dataclass(frozen=True)
class Grid:
    """The first column holds the row headings."""

    id: str
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...] = ()
    symbols: tuple[tuple[str, str], ...] = ()
    """Each symbol that cells use, with its meaning."""
    roll: str | None = None
    """For a roll table, the dice that pick a row."""
    derived: bool = False
    span: Span | None = None
    key_columns: int = 1
    """How many of the leading columns are row headings."""

    def require_numbers(self) -> None:
        """Raises the error of the first number that has two readings."""
        for row in self.rows:
            for cell in row:
                if cell.value is None:
                    cell.require_value()
