"""Checks and evaluates formulas against one book's options, mechanics and tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from rulewright.diagnostics import BookError, Diagnostic, Report, fault
from rulewright.dice import figures
from rulewright.dice.distribution import Distribution
from rulewright.dice.faces import Faces
from rulewright.dice.numbers import Number, Scalar
from rulewright.formula import deepening
from rulewright.formula.check import roll_for_number
from rulewright.formula.compiler import Machine
from rulewright.formula.definitions import Definitions, Mechanic, Result, Table
from rulewright.formula.kinds import UNKNOWN, Kind
from rulewright.formula.syntax import Formula
from rulewright.formula.values import Deferred, Mode

Given = Mapping[str, Scalar | tuple[Any, ...] | Formula]
"""Values for a formula's free names. A `Formula` is rolled afresh at each use."""

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Engine:
    """Remembers what it has worked out, so keep one for as long as the definitions stand."""

    def __init__(
        self,
        options: Mapping[str, Scalar] = _NOTHING,
        mechanics: Mapping[str, Mechanic] = _NOTHING,
        tables: Mapping[str, Table] = _NOTHING,
        choices: Mapping[str, Sequence[Scalar]] = _NOTHING,
        decimal_mark: str = ".",
    ) -> None:
        self._machine = Machine.of(Definitions(options, mechanics, tables, choices, decimal_mark))
        self._memory = self._machine.memory

    @property
    def definitions(self) -> Definitions:
        return self._machine.definitions

    @property
    def work(self) -> int:
        """The steps taken so far, for all formulas together."""
        return self._memory.work

    def check_definitions(self) -> list[Diagnostic]:
        """The faults of every mechanic and every cell that holds a formula."""
        report, definitions = Report(), self._machine.definitions
        for mechanic in definitions.mechanics.values():
            report.add(*self._machine.checker.check_mechanic(mechanic))
        for table in definitions.tables.values():
            for cell in table.formula_cells():
                report.add(*self.check(cell.formula, cell.names))
        return list(report)

    def check(
        self,
        formula: Formula,
        names: Iterable[str] = (),
        *,
        number: bool = False,
        kinds: Mapping[str, Kind] = _NOTHING,
    ) -> list[Diagnostic]:
        """With `number`, a formula that rolls dice is a fault. `kinds` are those of `names`."""
        scope = dict.fromkeys(names, False)
        return self._machine.checker.check(formula, scope, number=number, kinds=kinds)

    def kind(self, formula: Formula, names: Mapping[str, Kind] = _NOTHING) -> Kind:
        """What is known of its result without running it. Of a faulty formula, nothing is."""
        checker = self._machine.checker
        if not checker.is_sound(formula, dict.fromkeys(names, False)):
            return UNKNOWN
        return checker.inference.examine(formula, names).kind

    def rolls(self, formula: Formula, names: Iterable[str] = ()) -> bool:
        """Whether it rolls dice outside `chance` and the like. Dice in tables are not seen."""
        scope, checker = dict.fromkeys(names, False), self._machine.checker
        return checker.is_sound(formula, scope) and checker.rolls(formula.root, scope)

    def evaluate(self, formula: Formula, names: Given = _NOTHING) -> Result:
        """A number, a label, a list or a distribution."""

        def anything(work: Callable[[], Any]) -> Any:
            found = work()
            if isinstance(found, Distribution) and not found.bounded:
                return deepening.distribution(work, self._memory)
            return found

        return self._run(formula, names, anything, Mode.VALUE)

    def value(self, formula: Formula, names: Given = _NOTHING) -> Result:
        """A number, a label or a list. A roll is a fault."""

        def no_roll(work: Callable[[], Any]) -> Any:
            if not isinstance(found := work(), Distribution):
                return found
            if len(found) > 1 or found.tails:
                raise BookError(roll_for_number(formula))
            return found.outcomes[0]

        return self._run(formula, names, no_roll, Mode.VALUE)

    def distribution(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(deepening.distribution, memory=self._memory))

    def chance(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(self._figure, figures.chance))

    def mean(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(self._figure, figures.mean))

    def stdev(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(deepening.stdev, memory=self._memory))

    def between(
        self, formula: Formula, low: Number | None, high: Number | None, names: Given = _NOTHING
    ) -> Result:
        """The chance of a result from `low` to `high`, both included. `None` leaves an end open."""
        inside, budget = Faces(ranges=((low, high),)).match, self._memory.budget

        def measure(roll: Distribution) -> Any:
            return figures.chance(roll.map(inside, budget, 20))

        return self._run(formula, names, partial(self._figure, measure))

    def _figure(self, measure: deepening.Measure, work: Callable[[], Any]) -> Number:
        return deepening.figure(work, measure, self._memory)

    def _run(
        self,
        formula: Formula,
        given: Given,
        finish: Callable[[Callable[[], Any]], Any],
        mode: Mode = Mode.NUMBER,
    ) -> Result:
        machine = self._machine
        names = {name: machine.admit(value) for name, value in given.items()}
        scope = {name: type(value) is Deferred for name, value in names.items()}
        try:
            step = machine.compile(formula, scope, mode)
            return Result(*self._memory.afresh(finish, partial(deepening.attempt, step, names)))
        except BookError as error:
            raise error.placed(formula.span(formula.root)) from None
        except RecursionError:
            message = "formulas, mechanics and table cells are nested too deeply here"
            raise fault(message, formula.span(formula.root)) from None
