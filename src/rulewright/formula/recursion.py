"""Finds the mechanics that call themselves, and which of those calls are moves of a chain.

A call is a move if its result becomes the caller's result, with at most something added to it, as
in `if … then 0 else 1 + uses(sides)`. The caller then needs nothing back from it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property, partial

from rulewright.dice.graphs import components
from rulewright.formula import syntax
from rulewright.formula.definitions import Mechanic
from rulewright.formula.fixpoint import Fixpoint
from rulewright.formula.moves import Sums
from rulewright.formula.signatures import is_builtin
from rulewright.formula.syntax import Call, Formula, FormulaNode, Name, mentions, scoped_children

Scope = frozenset[str]


class Recursion:
    def __init__(self, mechanics: Mapping[str, Mechanic]) -> None:
        self._mechanics = mechanics
        self._truths = Fixpoint()
        self.moves = cache(self._moves)
        self.is_reached_by = cache(self._is_reached_by)

    def _called(self, node: FormulaNode, scope: Scope) -> Mechanic | None:
        if isinstance(node, Call) or (isinstance(node, Name) and node.name not in scope):
            return self._mechanics.get(node.name)
        return None

    def _calls(self, node: FormulaNode, scope: Scope) -> Iterator[Mechanic]:
        if (called := self._called(node, scope)) and not is_builtin(node, self._mechanics):
            yield called
        for child, bound in scoped_children(node):
            yield from self._calls(child, scope | {bound} if bound else scope)

    def certain_calls(self, mechanic: Mechanic) -> list[Mechanic]:
        """The mechanics that it calls whatever the dice and its arguments."""
        found, pending = [], [(mechanic.body.root, _parameters(mechanic))]
        for node, scope in pending:
            parts = scoped_children(node)
            if (called := self._called(node, scope)) and not is_builtin(node, self._mechanics):
                found.append(called)
                parts = [] if any(entry.as_roll for entry in called.parameters) else parts
            elif isinstance(node, syntax.Cases | syntax.Logic | syntax.Of | syntax.Each | Call):
                parts = parts[:1]
            pending += [(child, scope | {bound} if bound else scope) for child, bound in parts]
        return found

    @cached_property
    def _callees(self) -> dict[Mechanic, list[Mechanic]]:
        return {
            mechanic: list(self._calls(mechanic.body.root, _parameters(mechanic)))
            for mechanic in self._mechanics.values()
        }

    @cached_property
    def in_order(self) -> list[list[Mechanic]]:
        """The groups of mechanics that call each other, each after all that it calls."""
        every = list(self._callees)
        numbers = {mechanic: number for number, mechanic in enumerate(every)}
        edges = [[numbers[callee] for callee in callees] for callees in self._callees.values()]
        return [[every[number] for number in group] for group in reversed(components(edges))]

    @cached_property
    def groups(self) -> dict[Mechanic, list[Mechanic]]:
        """For each mechanic that can come back to itself, those that it may pass through."""
        return {
            mechanic: group
            for group in self.in_order
            for mechanic in group
            if group[1:] or mechanic in self._callees[mechanic]
        }

    @cached_property
    def _reaching(self) -> set[Mechanic]:
        found = set(self.groups)
        for mechanic, *_ in self.in_order:
            if not found.isdisjoint(self._callees[mechanic]):
                found.add(mechanic)
        return found

    def _is_reached_by(self, formula: Formula) -> bool:
        """Whether a formula names a mechanic that leads to recursion."""
        return any(self._mechanics.get(name) in self._reaching for name in mentions(formula))

    def _moves(self, mechanic: Mechanic, pooled: bool, sums: Sums) -> frozenset[FormulaNode]:
        """The calls in a mechanic that are moves, and the nodes on the way down to them.

        With `pooled`, the result is wanted as a pool, so nothing can be added to it.
        """
        # Other loops that a branching one adds up are solved together with it.
        group = self.groups if sums is Sums.EVERY_CALL else self.groups[mechanic]
        are_truths = not pooled and all(map(self._gives_truth, group))

        def way_down(node: FormulaNode, scope: Scope) -> list[FormulaNode]:
            if self._called(node, scope) in group:
                return [node]
            parts = self._results(node)
            if isinstance(node, syntax.Logic) and are_truths:
                parts = [node.operands[-1]]
            elif isinstance(node, syntax.Arithmetic) and not pooled and sums is not Sums.NONE:
                parts = self._calling_addends(group, node, scope)
                parts = [] if parts[1:] and sums is Sums.ONE_CALL else parts
            elif isinstance(node, syntax.Of) and sums is Sums.EVERY_CALL:
                parts = [node.roll]
            inner = scope | {node.name} if isinstance(node, syntax.Let) else scope
            below = [found for part in parts for found in way_down(part, inner)]
            return [node, *below] if below else []

        return frozenset(way_down(mechanic.body.root, _parameters(mechanic)))

    def _results(self, node: FormulaNode) -> list[FormulaNode]:
        """The parts of which one is the node's own result."""
        match node:
            case syntax.Cases():
                return [*(result for _, result in node.branches), node.otherwise]
            case syntax.Let():
                return [node.body]
            case Call(name="given", arguments=(_, result)) if is_builtin(node, self._mechanics):
                return [result]
        return []

    def _calling_addends(
        self, group: Collection[Mechanic], node: syntax.Arithmetic, scope: Scope
    ) -> list[FormulaNode]:
        """The terms that call a mechanic of the group, if the node adds all of those."""
        calling = [
            (sign, part)
            for sign, part in (("+", node.first), *node.steps)
            if any(called in group for called in self._calls(part, scope))
        ]
        is_added = node.steps[0][0] in "+-" and all(sign == "+" for sign, _ in calling)
        return [part for _, part in calling] if is_added else []

    def _gives_truth(self, mechanic: Mechanic) -> bool:
        """Whether it can only give true or false, so that `a or b` is just `b` when `a` fails."""
        work = partial(self._is_truth, mechanic.body.root, _parameters(mechanic))
        return self._truths.answer(mechanic, True, work)

    def _is_truth(self, node: FormulaNode, scope: Scope) -> bool:
        if (called := self._called(node, scope)) and not is_builtin(node, self._mechanics):
            return self._gives_truth(called)
        if parts := self._results(node):
            inner = scope | {node.name} if isinstance(node, syntax.Let) else scope
            return all(self._is_truth(part, inner) for part in parts)
        if isinstance(node, syntax.Logic) and any(self._calls(node.operands[-1], scope)):
            return self._is_truth(node.operands[-1], scope)
        if isinstance(node, syntax.Literal):
            return node.value in (0, 1)
        return isinstance(node, syntax.Compare | syntax.Logic | syntax.Not)


def _parameters(mechanic: Mechanic) -> Scope:
    return frozenset(parameter.name for parameter in mechanic.parameters)
