"""A cell that changed: by how much, and how to say so."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from rulewright.dice.numbers import exact_text
from rulewright.rules.cell_words import one_line, words_of
from rulewright.rules.formats import MINUS, TOLERANCE, format_number
from rulewright.rules.grid import Cell

Turn = Literal["impossible", "certain", "possible", "uncertain"]
"""What a chance became when it reached or left 0 or 1."""
MAX_EXTRA_PLACES = 4


def value_text(cell: Cell) -> str | None:
    """A cell's exact value, or for one that rolls, its formula."""
    if cell.value is not None:
        return exact_text(cell.value)
    return one_line(cell.formula or cell.text) or None


def same_value(old: Cell, new: Cell) -> bool:
    if isinstance(old.value, Fraction) and isinstance(new.value, Fraction):
        if old.exact and new.exact:
            return old.value == new.value
        return abs(new.value - old.value) <= 2 * TOLERANCE
    return value_text(old) == value_text(new)


@dataclass(frozen=True)
class CellChange:
    table: str
    row: str
    column: str
    group: str
    row_name: str
    """The row with what it counts, such as "Level 3"."""
    old: Cell
    new: Cell
    is_derived: bool
    is_chance: bool
    decimal_mark: str

    @property
    def column_name(self) -> str:
        is_word = any(map(str.isalpha, self.column))
        return (": " if is_word else " ").join(filter(None, [self.group, self.column]))

    @cached_property
    def difference(self) -> Fraction | None:
        old, new = self.old.value, self.new.value
        return new - old if isinstance(old, Fraction) and isinstance(new, Fraction) else None

    @cached_property
    def swing(self) -> Fraction:
        """The size of the change."""
        return abs(self.difference or Fraction(0))

    @property
    def turn(self) -> Turn | None:
        """What a chance became, if it reached or left either end."""
        if not (self.is_chance and self.is_derived and self.difference):
            return None
        if self.new.exact and self.new.value in (0, 1):
            return "certain" if self.new.value else "impossible"
        if self.old.exact and self.old.value in (0, 1):
            return "uncertain" if self.old.value else "possible"
        return None

    @property
    def texts(self) -> tuple[str, str]:
        """The old and new text. If they print the same, they get more digits or their formulas."""
        old, new = self.old, self.new
        printed = self._text(old), self._text(new)
        if printed[0] != printed[1]:
            return printed
        if self.difference and self.is_derived:
            trials = [(self._to(old, n), self._to(new, n)) for n in range(1, MAX_EXTRA_PLACES + 1)]
        else:
            trials = [(_as_typed(old), _as_typed(new))]
        return next((pair for pair in trials if pair[0] != pair[1]), printed)

    @property
    def shift(self) -> str:
        """The signed difference; for a chance, in percentage points."""
        if not (difference := self.difference):
            return ""
        size, format = (difference * 100, "decimal 1") if self.is_chance else (difference, "number")
        exact = self.old.exact and self.new.exact
        text = format_number(abs(size), format, exact=exact, decimal_mark=self.decimal_mark)
        return ("+" if difference > 0 else MINUS) + text

    def _text(self, cell: Cell) -> str:
        # Outside its table, the dash for an impossible chance would read as "no value".
        return "0%" if self.is_chance and self.is_derived and cell.value == 0 else words_of(cell)

    def _to(self, cell: Cell, places: int) -> str:
        assert isinstance(cell.value, Fraction)
        format = f"percent {places}" if self.is_chance else f"decimal {places}"
        return format_number(cell.value, format, exact=cell.exact, decimal_mark=self.decimal_mark)


def _as_typed(cell: Cell) -> str:
    text, hidden = one_line(cell.text), one_line(cell.formula or value_text(cell) or "")
    return text if hidden in (text, words_of(cell)) else f"{text} ({hidden})"
