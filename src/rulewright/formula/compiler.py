"""Turns a checked syntax tree into nested functions, which run far faster than a tree walk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.dice.limits import Budget
from rulewright.dice.numbers import int_if_whole
from rulewright.dice.tail import Tail
from rulewright.formula import syntax
from rulewright.formula.check import Checker
from rulewright.formula.definitions import Definitions, Mechanic
from rulewright.formula.memo import Memo
from rulewright.formula.moves import Stage, Sums, as_moves
from rulewright.formula.pool_uses import UseFinder, is_reading
from rulewright.formula.processes import Processes
from rulewright.formula.rows import ColumnFinder
from rulewright.formula.signatures import ARITHMETIC, LIST_FUNCTIONS
from rulewright.formula.structure import NamesInScope
from rulewright.formula.syntax import Formula, FormulaNode, free_names, walk
from rulewright.formula.values import (
    Answers,
    Deferred,
    Mode,
    Names,
    Rolled,
    Step,
    convert,
    traversal_cost,
)

NODE_COST = 5

Builders = Mapping[type[FormulaNode], Callable[["Compiler", Any, Mode], Step]]
"""The function that compiles each kind of node."""


@dataclass
class Runtime:
    """The state that all the formulas of one book share."""

    definitions: Definitions
    checker: Checker
    use_finder: UseFinder
    column_finder: ColumnFinder
    builders: Builders
    memo: Memo
    processes: Processes
    open_cells: list[object] = field(default_factory=list)
    """The table cells being worked out, outermost first."""
    _steps: dict[object, Step] = field(default_factory=dict)
    _stages: dict[tuple[Mechanic, Mode, Sums], Stage] = field(default_factory=dict)
    _rolls: dict[Formula, Deferred] = field(default_factory=dict)

    @classmethod
    def of(cls, definitions: Definitions, builders: Builders) -> Runtime:
        checker, mechanics, memo = Checker(definitions), definitions.mechanics, Memo()
        finders = UseFinder(mechanics, checker.recursion.groups), ColumnFinder(mechanics)
        return cls(definitions, checker, *finders, builders, memo, Processes(memo))

    def compile(self, formula: Formula, scope: NamesInScope, mode: Mode) -> Step:
        """Check a formula and compile it, once for each scope and mode."""
        if (step := self._steps.get(key := (formula, mode, *scope.items()))) is None:
            if faults := self.checker.check(formula, scope):
                raise BookError(*faults)
            compiler = Compiler(self, formula, frozenset(scope))
            step = self._steps[key] = compiler.metered(formula.root, mode)
        return step

    def stage(self, mechanic: Mechanic, ending: Mode, sums: Sums) -> Stage:
        """The start of a mechanic that calls itself, for results in the mode `ending`."""
        if (key := (mechanic, ending, sums)) not in self._stages:
            names = [parameter.name for parameter in mechanic.parameters]
            moves = self.checker.recursion.moves(mechanic, ending >= Mode.POOL, sums)
            compiler = Compiler(self, mechanic.body, frozenset(names), ending, moves, sums)
            body = partial(compiler.metered, mechanic.body.root, Mode.MOVES)
            levels, others = self.checker.depth_of(mechanic), partial(self.stage, mechanic, ending)
            self._stages[key] = Stage(body, names, mechanic.name, levels, others)
        return self._stages[key]

    def to_value(self, value: Any) -> Any:
        """Convert a caller's Python value to the type that the engine uses for it."""
        if type(value) is int or type(value) is str or type(value) is Tail:
            return value
        if isinstance(value, Formula):
            if value not in self._rolls:
                self._rolls[value] = Deferred(partial(self.compile, value, {}), ())
            return self._rolls[value]
        if isinstance(value, tuple | list):
            return tuple(map(self.to_value, value))
        return str(value) if isinstance(value, str) else int_if_whole(Fraction(value))


@dataclass(frozen=True)
class Compiler:
    """Compiles the parts of one formula that see the same names."""

    runtime: Runtime
    formula: Formula
    scope: frozenset[str]
    ending: Mode = Mode.VALUE
    """The mode of the results that end a chain, in `Mode.MOVES`."""
    moves: frozenset[FormulaNode] = frozenset()
    """The nodes that may make a move."""
    sums: Sums = Sums.ONE_CALL

    @property
    def memo(self) -> Memo:
        return self.runtime.memo

    @property
    def budget(self) -> Budget:
        return self.runtime.memo.budget

    def result_mode(self, mode: Mode) -> Mode:
        return self.ending if mode is Mode.MOVES else mode

    def with_names(self, names: Iterable[str]) -> Compiler:
        scope = self.scope.union(names)
        return Compiler(self.runtime, self.formula, scope, self.ending, self.moves, self.sums)

    def for_formula(self, formula: Formula, names: Iterable[str] = ()) -> Compiler:
        return Compiler(self.runtime, formula, frozenset(names))

    def used(self, node: FormulaNode) -> list[str]:
        """The names in scope that the node depends on."""
        return [name for name in free_names(node, indexed=True) if name in self.scope]

    def number(self, node: FormulaNode) -> Step:
        return self.compile(node, Mode.NUMBER)

    def metered(self, node: FormulaNode, mode: Mode) -> Step:
        """Compile a part that may run many times. Each run is charged to the budget."""
        step, spend = self.compile(node, mode), self.budget.spend
        parts = list(_unmetered_parts(node))
        cost = NODE_COST * len(parts) + len(self.scope)
        mentions = Counter(part.name for part in parts if isinstance(part, syntax.Name))
        used = self.used(node)

        def run(names: Names) -> Any:
            spend(cost)
            for name in used:
                if type(value := names[name]) is not int and type(value) is not str:
                    spend(traversal_cost(value) * max(1, mentions[name]))
            return step(names)

        return self._placed(node, run) if node is self.formula.root else run

    def compile(self, node: FormulaNode, mode: Mode) -> Step:
        if mode is Mode.MOVES and node not in self.moves:
            return as_moves(self.compile(node, self.ending), self.ending)
        if isinstance(node, syntax.Literal):
            constant = convert(node.value, mode)
            return lambda _: constant
        if isinstance(node, syntax.Name) and node.name in self.scope:
            name = node.name
            if mode >= Mode.POOL:
                return lambda names: (
                    [(1, v)] if type(v := names[name]) is tuple else convert(v, mode)
                )
            return lambda names: v if type(v := names[name]) is int else convert(v, mode)
        try:
            step = self.runtime.builders[type(node)](self, node, mode)
        except BookError as error:
            raise error.placed(self.formula.span(node)) from None
        step = step if mode is Mode.MOVES else self._memoised(node, step)
        step = step if self._places_itself(node, mode) else self._placed(node, step)
        if is_reading(node):
            return self.answered(node, step, partial(_as_dice, mode))
        return step

    def answered(self, node: FormulaNode, step: Step, finish: Callable[[Any], Any]) -> Step:
        """Wrap the step of a node that reads a named pool, which may hold its answer already."""
        used = self.used(node)

        def run(names: Names) -> Any:
            for name in used:
                if type(pool := names[name]) is Answers and node in pool.places:
                    return finish(pool.values[pool.places[node]])
            return step(names)

        return run if used else step

    def _places_itself(self, node: FormulaNode, mode: Mode) -> bool:
        """The commonest nodes call `placing` themselves, since a wrapper doubles their time."""
        if isinstance(node, syntax.Call):
            return node.name in ("max", "min")
        is_binary = isinstance(node, syntax.Compare) and len(node.steps) == 1
        is_sum = isinstance(node, syntax.Arithmetic) and mode is not Mode.MOVES
        return is_binary or is_sum or isinstance(node, syntax.Cases | syntax.Logic)

    def placing(self, node: FormulaNode) -> Callable[[BookError], BookError]:
        """Gives an error the place of `node`, unless it has one already."""
        return lambda error: error.placed(self.formula.span(node))

    def _placed(self, node: FormulaNode, step: Step) -> Step:
        """Wrap a step so that its errors point at `node`, unless they have a place already."""

        def run(names: Names) -> Any:
            try:
                return step(names)
            except BookError as error:
                if all(diagnostic.span for diagnostic in error.diagnostics):
                    raise
                raise error.placed(self.formula.span(node)) from None

        return run

    def _memoised(self, node: FormulaNode, step: Step) -> Step:
        """Memoise a costly part that ignores some names in scope, since it will be repeated."""
        used, cached = self.used(node), self.memo.cached
        costly = any(map(_is_costly, walk(node)))
        # `best` needs an entry of its own, to know whether its own scores are exact.
        if not costly or (0 < len(used) == len(self.scope) and not isinstance(node, syntax.Each)):
            return step
        if not used:
            return lambda names: cached(step, step, names)
        values = itemgetter(*used)
        return lambda names: cached((step, values(names)), step, names)


def _as_dice(mode: Mode, answer: Any) -> Any:
    if type(answer) is int and mode < Mode.POOL:
        return answer
    return convert(Rolled(answer) if type(answer) is tuple else answer, mode)


def _unmetered_parts(node: FormulaNode) -> Iterator[FormulaNode]:
    """The node and its parts, without those in which it binds a name: they are charged apart."""
    yield node
    for child, bound in syntax.scoped_children(node):
        if not bound:
            yield from _unmetered_parts(child)


def _is_costly(node: FormulaNode) -> bool:
    if isinstance(node, syntax.Call):
        return node.name not in ARITHMETIC and node.name not in LIST_FUNCTIONS
    return isinstance(node, syntax.Dice | syntax.Of | syntax.Each)
