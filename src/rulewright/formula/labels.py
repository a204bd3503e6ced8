"""Finds comparisons with a label that can never come up, which would quietly be false."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from rulewright.diagnostics import Diagnostic, did_you_mean
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions, Mechanic
from rulewright.formula.signatures import FUNCTIONS, arguments
from rulewright.formula.syntax import Call, Formula, Literal, Name, Node, scoped_children

Labels = frozenset[str | None]
"""Those that a formula may give. `None` among them means that there may be others."""

_ANY: Labels = frozenset([None])
_MISSPELT = 0.8


class LabelChecker:
    """For formulas that are otherwise sound."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._given: dict[Mechanic, Labels] = {}

    def faults(self, formula: Formula, known: Mapping[str, Labels | None]) -> list[Diagnostic]:
        """`known` holds the names in reach, each with its labels if those are known."""
        names = {name: _ANY if labels is None else labels for name, labels in known.items()}
        return list(self._faults(formula, formula.root, names))

    def _faults(
        self, formula: Formula, node: Node, names: Mapping[str, Labels]
    ) -> Iterator[Diagnostic]:
        for label, other in _comparisons(node):
            possible = self._labels(other, names)
            known = sorted(each for each in possible if each is not None)
            if label.value in known or isinstance(other, Literal):
                continue
            lowered = [each.lower() for each in known]
            is_misspelt = get_close_matches(str(label.value).lower(), lowered, cutoff=_MISSPELT)
            if is_misspelt or None not in possible:
                message = f'`{formula.source(other)}` is never "{label.value}"'
                hint = did_you_mean(str(label.value), known) if known else "it is always a number"
                yield Diagnostic(message, formula.span(label), hint)
        for child, bound in scoped_children(node):
            yield from self._faults(formula, child, self._binding(node, bound, names))

    def _binding(
        self, node: Node, name: str | None, names: Mapping[str, Labels]
    ) -> Mapping[str, Labels]:
        if name is None:
            return names
        is_let = isinstance(node, syntax.Let)
        return {**names, name: self._labels(syntax.children(node)[0], names) if is_let else _ANY}

    def _labels(self, node: Node, names: Mapping[str, Labels]) -> Labels:
        known = self._definitions
        match node:
            case Literal():
                return frozenset([node.value] if isinstance(node.value, str) else [])
            case Name() if node.name in names:
                return names[node.name]
            case Name() if node.name in known.choices:
                return frozenset(known.choices[node.name])
            case Call(name="die"):
                return frozenset().union(*(self._labels(face, names) for face in node.arguments))
            case Call() if node.name in FUNCTIONS:
                return _ANY
            case Name() | Call() if node.name in known.mechanics:
                return self._of_mechanic(known.mechanics[node.name])
            case syntax.Cases():
                results = (node.otherwise, *(result for _, result in node.branches))
                return frozenset().union(*(self._labels(each, names) for each in results))
            case syntax.Of():
                return self._labels(node.roll, names)
            case syntax.Let():
                return self._labels(node.body, self._binding(node, node.name, names))
            case syntax.Lookup() if node.table in known.tables:
                # A rule may provide for a row that has yet to be written.
                column = node.column.value if isinstance(node.column, Literal) else None
                return _ANY.union(known.tables[node.table].labels(column))
            case syntax.Dice() | syntax.Arithmetic() | syntax.Compare():
                return frozenset()
        return _ANY

    def _of_mechanic(self, mechanic: Mechanic) -> Labels:
        if mechanic not in self._given:
            names = {parameter.name: _ANY for parameter in mechanic.parameters}
            self._given[mechanic] = self._labels(mechanic.body.root, names)
        return self._given[mechanic]


def _comparisons(node: Node) -> Iterator[tuple[Literal, Node]]:
    """Each label that the node itself tests for, with what it is compared to."""
    pairs = syntax.equalities(node)
    if isinstance(node, Call) and node.name in ("count", "explode", "reroll"):
        given = arguments(node)
        if face := given.get("face") or given.get("on"):
            pairs.append((face, given.get("pool") or given["die"]))
    for left, right in pairs:
        for label, other in (left, right), (right, left):
            if isinstance(label, Literal) and isinstance(label.value, str):
                yield label, other
