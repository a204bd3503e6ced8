"""A table's rows as the faces of dice or cards, and the columns that a formula reads of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from rulewright.dice.numbers import Scalar
from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic
from rulewright.formula.fixpoint import Fixpoint
from rulewright.formula.signatures import is_builtin, mechanic_arguments
from rulewright.formula.syntax import Call, FormulaNode, Name, scoped_children

Columns = frozenset[str | None]
"""The columns that are read of a pool of rows. `None` among them stands for any other."""

NO_COLUMNS: Columns = frozenset()
ANY_COLUMNS: Columns = frozenset([None])


class ColumnFinder:
    """Finds the columns that are read of a name. If there are any, it holds rows."""

    def __init__(self, mechanics: Mapping[str, Mechanic]) -> None:
        self._mechanics = mechanics
        self._found = Fixpoint()

    def columns(self, node: FormulaNode, name: str, wanted: Columns) -> Columns:
        """`wanted` are the columns that will be read of the node's own result."""
        if name not in syntax.free_names(node):
            return NO_COLUMNS
        if isinstance(node, Name):
            return wanted
        work = partial(self._columns, node, name, wanted)
        return self._found.answer((node, name, wanted), NO_COLUMNS, work)

    def _columns(self, node: FormulaNode, name: str, wanted: Columns) -> Columns:
        of_parts = dict(self._wanted_of_parts(node, wanted))
        parts = [child for child, bound in scoped_children(node) if bound != name]
        return NO_COLUMNS.union(
            *(self.columns(part, name, of_parts.get(part, NO_COLUMNS)) for part in parts)
        )

    def _wanted_of_parts(
        self, node: FormulaNode, wanted: Columns
    ) -> Iterator[tuple[FormulaNode, Columns]]:
        match node:
            case syntax.ColumnOf():
                yield node.pool, frozenset([node.column])
            case syntax.Let():
                yield node.value, self.columns(node.body, node.name, wanted)
                yield node.body, wanted
            case syntax.Each():
                yield node.items, self.read_in_loop(node)
            case syntax.Cases():
                results = [node.otherwise, *(result for _, result in node.branches)]
                yield from ((result, wanted) for result in results)
            case syntax.Of():
                yield node.roll, wanted
            case syntax.Listing():
                yield from ((item, wanted) for item in node.items)
            case Call() if not is_builtin(node, self._mechanics):
                mechanic = self._mechanics[node.name]
                given = zip(mechanic.parameters, mechanic_arguments(mechanic, node), strict=True)
                for parameter, argument in given:
                    yield argument, self.columns(mechanic.body.root, parameter.name, wanted)
            case Call(name="join"):
                yield from ((part, wanted) for part in node.arguments)
            case Call(name="given"):
                yield syntax.children(node)[-1], wanted

    def read_in_loop(self, node: syntax.Each) -> Columns:
        inside = [child for child, bound in scoped_children(node) if bound]
        return NO_COLUMNS.union(*(self.columns(part, node.name, NO_COLUMNS) for part in inside))


class RowFace(str):
    """One row, as a face. It is a kind of label, so that dice can show it."""

    table: str
    place: int
    key: Scalar

    @classmethod
    def of(cls, table: str, place: int, key: Scalar) -> RowFace:
        row = cls(f"{table}[{key}], row {place + 1}")
        row.table, row.place, row.key = table, place, key
        return row
