"""The engine's inputs (options, mechanics and tables) and its result."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rulewright.diagnostics import Text
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, Scalar
from rulewright.formula.syntax import Formula, FormulaNode, Name


@dataclass(frozen=True)
class Result:
    """A formula's value. An inexact chance is never 0 or 1, which mean impossible and certain."""

    value: Scalar | tuple[Scalar, ...] | Distribution
    exact: bool = True


@dataclass(frozen=True)
class Parameter:
    name: str
    as_roll: bool = False
    default: FormulaNode | None = None


@dataclass(frozen=True, eq=False)
class Mechanic:
    """A named formula, with any parameters."""

    name: Text
    parameters: tuple[Parameter, ...]
    body: Formula
    head: Text
    """The name and parameters as they were written."""


@dataclass(frozen=True)
class FormulaCell:
    """A cell that is worked out at each use, with `names` bound to the look-up's keys."""

    formula: Formula
    names: tuple[str, ...] = ()


class LookupTable(Protocol):
    """What the engine needs of a table."""

    @property
    def key_count(self) -> int:
        """1, or 2 for a matrix."""

    @property
    def column_names(self) -> Sequence[str]: ...

    def cell(self, keys: tuple[Scalar, ...], column: str | None) -> Scalar | FormulaCell:
        """Raises a `BookError` with no span if there is no such cell."""

    def row_keys(self) -> Sequence[Scalar]: ...

    def row_of(self, key: Scalar) -> int:
        """The place of the row with this key, counting from 0."""

    def cell_in_row(self, row: int, column: str) -> Scalar | FormulaCell: ...

    def card_keys(self) -> Sequence[Scalar]:
        """One key for each row, in order. Here rows may share a key."""

    def has_ranges(self) -> bool:
        """Whether any row stands for more than one number."""

    def formula_cells(self) -> Iterable[FormulaCell]: ...

    def labels(self, column: Scalar | None) -> Iterable[str]:
        """The labels in a column, or with `None`, in all columns."""

    def candidates(
        self, row: Scalar | None, column: Scalar | None
    ) -> Iterable[tuple[Scalar | FormulaCell, bool]]:
        """The cells that a look-up may find, each with whether it is a percentage.

        `None` stands for a row or a column that is not known yet. Symbols are left out.
        """

    def edges(self, axis: int) -> Iterable[Number]:
        """The finite ends of all the ranges on an axis. Keys between two of them find one row."""


@dataclass(frozen=True)
class Definitions:
    options: Mapping[str, Scalar]
    mechanics: Mapping[str, Mechanic]
    tables: Mapping[str, LookupTable]
    choices: Mapping[str, Sequence[Scalar]]
    """The allowed values of each option that lists its choices."""
    decimal_mark: str = "."
    """The decimal mark of the book's language. Formulas always use a point."""

    def table_of(self, node: FormulaNode, scope: Container[str]) -> LookupTable | None:
        """The table that a bare name means, as in `for level in attack_dice`."""
        if isinstance(node, Name) and node.name not in scope:
            return self.tables.get(node.name)
        return None
