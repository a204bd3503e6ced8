"""Turns a checked syntax tree into nested functions, which run far faster than a tree walk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.dice.limits import Budget
from rulewright.dice.numbers import tidy
from rulewright.dice.tail import Tail
from rulewright.formula import bindings, functions, lookups, operators, rolling, syntax
from rulewright.formula.check import Checker
from rulewright.formula.definitions import Definitions
from rulewright.formula.memory import Memory
from rulewright.formula.probes import Prober
from rulewright.formula.review import Scope
from rulewright.formula.syntax import Formula, Node, free_names, walk
from rulewright.formula.values import Deferred, Mode, Names, Step, bulk, convert

NODE_COST = 5


@dataclass
class Machine:
    """All that the formulas of one book share."""

    definitions: Definitions
    checker: Checker
    prober: Prober
    memory: Memory = field(default_factory=Memory)
    open_cells: list[object] = field(default_factory=list)
    """The table cells being worked out, outermost first."""
    _steps: dict[object, Step] = field(default_factory=dict)
    _rolls: dict[Formula, Deferred] = field(default_factory=dict)

    @classmethod
    def of(cls, definitions: Definitions) -> Machine:
        return cls(definitions, Checker(definitions), Prober(definitions.mechanics))

    def compile(self, formula: Formula, scope: Scope, mode: Mode) -> Step:
        """Checks the formula first."""
        if (step := self._steps.get(key := (formula, mode, *scope.items()))) is None:
            if faults := self.checker.check(formula, scope):
                raise BookError(*faults)
            compiler = Compiler(self, formula, frozenset(scope))
            step = self._steps[key] = compiler.charged(formula.root, mode)
        return step

    def admit(self, value: Any) -> Any:
        """A caller's value in the engine's own form."""
        if type(value) is int or type(value) is str or type(value) is Tail:
            return value
        if isinstance(value, Formula):
            if value not in self._rolls:
                self._rolls[value] = Deferred(partial(self.compile, value, {}), ())
            return self._rolls[value]
        if isinstance(value, tuple | list):
            return tuple(map(self.admit, value))
        return str(value) if isinstance(value, str) else tidy(Fraction(value))


@dataclass(frozen=True)
class Compiler:
    """Compiles the parts of one formula that see the same names."""

    machine: Machine
    formula: Formula
    scope: frozenset[str]

    @property
    def memory(self) -> Memory:
        return self.machine.memory

    @property
    def budget(self) -> Budget:
        return self.machine.memory.budget

    def within(self, names: Iterable[str]) -> Compiler:
        return replace(self, scope=self.scope | set(names))

    def elsewhere(self, formula: Formula, names: Iterable[str] = ()) -> Compiler:
        return Compiler(self.machine, formula, frozenset(names))

    def used(self, node: Node) -> list[str]:
        """The names in scope that the node depends on."""
        return [name for name in free_names(node, indexed=True) if name in self.scope]

    def number(self, node: Node) -> Step:
        return self.compile(node, Mode.NUMBER)

    def charged(self, node: Node, mode: Mode) -> Step:
        """For a part that may be run many times: each run pays for its size."""
        step, spend = self.compile(node, mode), self.budget.spend
        parts, used = list(walk(node)), self.used(node)
        cost = NODE_COST * len(parts) + len(self.scope)
        mentions = Counter(part.name for part in parts if isinstance(part, syntax.Name))

        def run(names: Names) -> Any:
            spend(cost)
            for name in used:
                if type(value := names[name]) is not int and type(value) is not str:
                    spend(bulk(value) * max(1, mentions[name]))
            return step(names)

        return self._placed(node, run) if node is self.formula.root else run

    def compile(self, node: Node, mode: Mode) -> Step:
        if isinstance(node, syntax.Literal):
            constant = convert(node.value, mode)
            return lambda _: constant
        if isinstance(node, syntax.Name) and node.name in self.scope:
            name = node.name
            if mode is Mode.POOL:
                return lambda names: convert(names[name], mode)
            return lambda names: v if type(v := names[name]) is int else convert(v, mode)
        try:
            step = _BUILDERS[type(node)](self, node, mode)
        except BookError as error:
            raise error.placed(self.formula.span(node)) from None
        return self._placed(node, self._remembered(node, step))

    def _placed(self, node: Node, step: Step) -> Step:
        def run(names: Names) -> Any:
            try:
                return step(names)
            except BookError as error:
                if all(diagnostic.span for diagnostic in error.diagnostics):
                    raise
                raise error.placed(self.formula.span(node)) from None

        return run

    def _remembered(self, node: Node, step: Step) -> Step:
        """A part that ignores some of the names in scope will be asked the same thing again."""
        used, recall = self.used(node), self.memory.recall
        costly = any(map(_is_costly, walk(node)))
        # `best` needs an entry of its own, to know whether its own scores are exact.
        if not costly or (0 < len(used) == len(self.scope) and not isinstance(node, syntax.Each)):
            return step
        if not used:
            return lambda names: recall(step, step, names)
        values = itemgetter(*used)
        return lambda names: recall((step, values(names)), step, names)


def _is_costly(node: Node) -> bool:
    if isinstance(node, syntax.Call):
        return node.name not in functions.ARITHMETIC
    return isinstance(node, syntax.Dice | syntax.Of | syntax.Each)


def _name(compiler: Compiler, node: syntax.Name, mode: Mode) -> Step:
    definitions = compiler.machine.definitions
    if node.name in definitions.mechanics:
        return bindings.mechanic(compiler, node, mode)
    constant = convert(compiler.machine.admit(definitions.options[node.name]), mode)
    return lambda _: constant


def _call(compiler: Compiler, node: syntax.Call, mode: Mode) -> Step:
    builder = functions.BUILDERS.get(node.name) or rolling.BUILDERS.get(node.name)
    return (builder or bindings.mechanic)(compiler, node, mode)


_BUILDERS: dict[type[Node], Callable[[Compiler, Any, Mode], Step]] = {
    syntax.Name: _name,
    syntax.Call: _call,
    syntax.Dice: rolling.dice,
    syntax.Of: rolling.repeated,
    syntax.Listing: rolling.listing,
    syntax.Range: functions.whole_numbers,
    syntax.Negate: operators.negate,
    syntax.Not: operators.deny,
    syntax.Arithmetic: operators.arithmetic,
    syntax.Compare: operators.compare,
    syntax.Logic: operators.logic,
    syntax.Cases: operators.cases,
    syntax.Let: bindings.let,
    syntax.Each: bindings.each,
    syntax.Lookup: lookups.lookup,
}
