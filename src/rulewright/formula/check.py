"""Finds a formula's faults without running it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter

from rulewright.diagnostics import Diagnostic
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions, Mechanic
from rulewright.formula.fixpoint import Fixpoint
from rulewright.formula.inference import Inference
from rulewright.formula.kinds import UNKNOWN, Kind
from rulewright.formula.recursion import Recursion
from rulewright.formula.signatures import STATISTICS, is_builtin, mechanic_arguments
from rulewright.formula.structure import NamesInScope, StructureCheck
from rulewright.formula.syntax import MAX_NESTING, Call, Formula, FormulaNode, Name, scoped_children
from rulewright.formula.values import ROLL_HINT

_ROLLING = ("die", "draw", "given")


class Checker:
    """Checks a formula's structure, and then the kinds of its values, through its mechanics."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._structures: dict[Mechanic, StructureCheck] = {}
        self._rolls = Fixpoint()
        self._depths: dict[Mechanic, int] = {}
        self.recursion = Recursion(definitions.mechanics)
        self.inference = Inference(definitions, self.recursion)

    def check(
        self,
        formula: Formula,
        scope: NamesInScope,
        *,
        number: bool = False,
        kinds: Mapping[str, Kind] | None = None,
    ) -> list[Diagnostic]:
        """The faults of the formula and of every mechanic that it reaches."""
        structure = StructureCheck(self.definitions, formula, scope)
        return self._structure_faults(structure, number) or self._mismatches(structure, kinds or {})

    def check_mechanic(self, mechanic: Mechanic) -> list[Diagnostic]:
        structure = self._structure(mechanic)
        return self._structure_faults(structure, False) or self._mismatches(structure, {})

    def is_sound(self, formula: Formula, scope: NamesInScope) -> bool:
        """Whether a formula's names, arguments and nesting are valid. Kinds are not checked."""
        return not self._structure_faults(StructureCheck(self.definitions, formula, scope), False)

    def _mismatches(self, structure: StructureCheck, kinds: Mapping[str, Kind]) -> list[Diagnostic]:
        names = {name: kinds.get(name, UNKNOWN) for name in structure.scope}
        return list(self.inference.examine(structure.formula, names).faults.values())

    def _structure(self, mechanic: Mechanic) -> StructureCheck:
        if mechanic not in self._structures:
            scope = {parameter.name: False for parameter in mechanic.parameters}
            self._structures[mechanic] = StructureCheck(self.definitions, mechanic.body, scope)
        return self._structures[mechanic]

    def _structure_faults(self, structure: StructureCheck, number: bool) -> list[Diagnostic]:
        """The faults of a formula and the mechanics that it reaches, apart from those of kinds."""
        uses: dict[Mechanic, list[Mechanic]] = {}
        pending = list(structure.uses)
        while pending:
            if (mechanic := pending.pop()) not in uses:
                uses[mechanic] = list(self._structure(mechanic).uses)
                pending += uses[mechanic]
        structures = list(dict.fromkeys([structure, *map(self._structure, uses)]))
        faults = [found for each in structures for found in each.faults]
        if uses:
            if cycle := self._endless_cycle(uses):
                return [*faults, cycle]
            self._measure_depths(uses)
        if self._depth(structure) > MAX_NESTING:
            message = f"formulas and the mechanics in them are nested more than {MAX_NESTING} deep"
            deepest = min(
                (each for each in structures if self._depth(each) > MAX_NESTING), key=self._depth
            )
            return [*faults, Diagnostic(message, deepest.formula.text.span)]
        if faults:
            return faults
        for each in structures:
            for node, scope, role in each.fixed:
                if self.rolls(node, scope):
                    message = f"{role} is a roll, where a number is due"
                    faults.append(Diagnostic(message, each.formula.span(node), ROLL_HINT))
        if number and self.rolls(structure.formula.root, structure.scope):
            faults.append(roll_for_number(structure.formula))
        return faults

    def _endless_cycle(self, mechanics: Collection[Mechanic]) -> Diagnostic | None:
        """The fault, if some of the mechanics call each other whatever happens."""
        recursion = self.recursion
        calls = {m: recursion.certain_calls(m) for m in mechanics if m in recursion.groups}
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as error:
            return _cycle(error.args[1][:0:-1])
        return None

    def _measure_depths(self, mechanics: Collection[Mechanic]) -> None:
        """Mechanics that call each other count as deep as one way through all of them."""
        if all(mechanic in self._depths for mechanic in mechanics):
            return
        for group in self.recursion.in_order:
            if group[0] in mechanics and group[0] not in self._depths:
                self._depths |= dict.fromkeys(group, 0)
                structures = list(map(self._structure, group))
                between = [max(each.uses.get(m, 0) for m in group) for each in structures]
                depth = max(map(self._depth, structures)) + sum(between) - min(between)
                self._depths |= dict.fromkeys(group, depth)

    def depth_of(self, mechanic: Mechanic) -> int:
        """How deep a mechanic nests, once a formula that uses it has been checked."""
        return self._depths[mechanic]

    def _depth(self, structure: StructureCheck) -> int:
        return max(
            [structure.depth, *(at + self._depths[used] for used, at in structure.uses.items())]
        )

    def rolls(self, node: FormulaNode, scope: NamesInScope) -> bool:
        """Whether a sound formula rolls dice, outside `chance` and the like."""
        mechanics = self.definitions.mechanics
        if isinstance(node, Name) and (node.name in scope or node.name not in mechanics):
            return scope.get(node.name, False)
        if isinstance(node, Name) or (isinstance(node, Call) and not is_builtin(node, mechanics)):
            return self._mechanic_rolls(mechanics[node.name], node, scope)
        if isinstance(node, syntax.Dice) or (isinstance(node, Call) and node.name in _ROLLING):
            return True
        if isinstance(node, Call) and node.name in STATISTICS:
            return False
        return any(
            self.rolls(child, {**scope, bound: False} if bound else scope)
            for child, bound in scoped_children(node)
        )

    def _mechanic_rolls(self, mechanic: Mechanic, use: Name | Call, scope: NamesInScope) -> bool:
        inner = {}
        for parameter, given in zip(
            mechanic.parameters, mechanic_arguments(mechanic, use), strict=True
        ):
            inner[parameter.name] = self.rolls(given, scope)
            if inner[parameter.name] and not parameter.as_roll:
                return True
        work = partial(self.rolls, mechanic.body.root, inner)
        return self._rolls.answer((mechanic, *inner.values()), False, work)


def roll_for_number(formula: Formula) -> Diagnostic:
    hint = "turn it into one with `chance(…)` or `mean(…)`"
    return Diagnostic("this is a roll, where a number is due", formula.span(formula.root), hint)


def _cycle(mechanics: list[Mechanic]) -> Diagnostic:
    # Start from the same mechanic wherever the cycle was entered, so that it is reported once.
    first = min(range(len(mechanics)), key=lambda at: mechanics[at].name)
    ring = [*mechanics[first:], *mechanics[: first + 1]]
    path = " → ".join(mechanic.name for mechanic in ring)
    hint = "a mechanic that calls itself needs an `if` with a case that stops"
    return Diagnostic(f"`{ring[0].name}` is defined in a cycle: {path}", ring[0].name.span, hint)
