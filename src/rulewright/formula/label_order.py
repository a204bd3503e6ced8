"""Puts a roll's labels in the order in which they were written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulewright.dice.distribution import Distribution
from rulewright.dice.tail import Outcome
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions
from rulewright.formula.syntax import Formula, FormulaNode


def in_written_order(roll: Distribution, formula: Formula, known: Definitions) -> Distribution:
    if len(roll.labels) < 2:
        return roll
    places = {label: at for at, label in enumerate(dict.fromkeys(_written(formula.root, known)))}
    labels = sorted(roll.labels, key=lambda label: places.get(label, len(places)))
    weights: dict[Outcome, int] = {label: roll.known[label] for label in labels}
    return Distribution(weights | dict(roll.weighted()), roll.closed_mean)


def _written(root: FormulaNode, known: Definitions) -> Iterator[str]:
    """The labels that a formula may give, with those of each mechanic at its first use.

    Conditions and keys are passed over, and what a `let` names comes after its body.
    """
    pending, seen = [root], set[str]()
    while pending:
        node, parts = (node := pending.pop()), syntax.children(node)
        match node:
            case syntax.Literal(value=str(label)):
                yield label
            case syntax.Name(name=name) | syntax.Call(name=name) if name in known.mechanics:
                parts = [known.mechanics[name].body.root] * (name not in seen) + parts
                seen.add(name)
            case syntax.Cases():
                parts = [*parts[1::2], parts[-1]]
            case syntax.Let():
                parts.reverse()
            case syntax.Compare():
                parts = []
            case syntax.Name(name=name) if name in known.tables:
                table = known.tables[name]
                for heading in table.column_names:
                    yield from _in_cells(table.candidates(None, heading))
            case syntax.Lookup() if node.table in known.tables:
                column = node.column.value if isinstance(node.column, syntax.Literal) else None
                yield from _in_cells(known.tables[node.table].candidates(None, column))
                parts = []
        pending += reversed(parts)


def _in_cells(cells: Iterable[tuple[object, bool]]) -> Iterator[str]:
    return (cell for cell, _ in cells if isinstance(cell, str))
