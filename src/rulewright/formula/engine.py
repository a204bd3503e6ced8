"""Checks and evaluates formulas against one book's options, mechanics and tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from rulewright.diagnostics import BookError, Diagnostic, Report, fault
from rulewright.dice import statistics
from rulewright.dice.distribution import Distribution
from rulewright.dice.faces import Faces
from rulewright.dice.limits import CHAIN_ALLOWANCE
from rulewright.dice.numbers import Number, Scalar
from rulewright.formula import deepening
from rulewright.formula.builders import BUILDERS
from rulewright.formula.check import roll_for_number
from rulewright.formula.compiler import Runtime
from rulewright.formula.definitions import Definitions, LookupTable, Mechanic, Result
from rulewright.formula.kinds import UNKNOWN, Kind
from rulewright.formula.label_order import in_written_order
from rulewright.formula.syntax import Formula
from rulewright.formula.values import Deferred, Mode

Given = Mapping[str, Scalar | tuple[Any, ...] | Formula]
"""Values for a formula's free names. A `Formula` is rolled afresh at each use."""

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Engine:
    """Memoises its results, so keep one for as long as the definitions are unchanged."""

    def __init__(
        self,
        options: Mapping[str, Scalar] = _NOTHING,
        mechanics: Mapping[str, Mechanic] = _NOTHING,
        tables: Mapping[str, LookupTable] = _NOTHING,
        choices: Mapping[str, Sequence[Scalar]] = _NOTHING,
        decimal_mark: str = ".",
    ) -> None:
        definitions = Definitions(options, mechanics, tables, choices, decimal_mark)
        self._runtime = Runtime.of(definitions, BUILDERS)
        self._memo = self._runtime.memo

    @property
    def definitions(self) -> Definitions:
        return self._runtime.definitions

    @property
    def work(self) -> int:
        """The steps taken so far, for all formulas together."""
        return self._memo.work

    def check_definitions(self) -> list[Diagnostic]:
        """The faults of every mechanic and every cell that holds a formula."""
        report, definitions = Report(), self._runtime.definitions
        for mechanic in definitions.mechanics.values():
            report.add(*self._runtime.checker.check_mechanic(mechanic))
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
        """A formula's faults, found without running it.

        `names` are its free names, and `kinds` what is known of them. With `number`, rolling dice
        is a fault.
        """
        scope = dict.fromkeys(names, False)
        return self._runtime.checker.check(formula, scope, number=number, kinds=kinds)

    def kind(self, formula: Formula, names: Mapping[str, Kind] = _NOTHING) -> Kind:
        """What is known of a formula's result without running it. `UNKNOWN` if it has a fault."""
        checker = self._runtime.checker
        if not checker.is_sound(formula, dict.fromkeys(names, False)):
            return UNKNOWN
        return checker.inference.examine(formula, names).kind

    def rolls(self, formula: Formula, names: Iterable[str] = ()) -> bool:
        """Whether it rolls dice outside `chance` and the like. Dice in tables are not seen."""
        scope, checker = dict.fromkeys(names, False), self._runtime.checker
        return checker.is_sound(formula, scope) and checker.rolls(formula.root, scope)

    def calls_itself(self, mechanic: Mechanic) -> bool:
        return mechanic in self._runtime.checker.recursion.groups

    def evaluate(self, formula: Formula, names: Given = _NOTHING) -> Result:
        """A formula's result: a number, a label, a list or a distribution."""

        def anything(work: Callable[[], Any]) -> Any:
            found = work()
            if isinstance(found, Distribution) and not found.bounded:
                return deepening.distribution(work, self._memo)
            return found

        return self._run(formula, names, anything, Mode.VALUE)

    def value(self, formula: Formula, names: Given = _NOTHING) -> Result:
        """Like `evaluate`, but a roll is an error."""

        def no_roll(work: Callable[[], Any]) -> Any:
            if not isinstance(found := work(), Distribution):
                return found
            if len(found) > 1 or found.tails:
                raise BookError(roll_for_number(formula))
            return found.outcomes[0]

        return self._run(formula, names, no_roll, Mode.VALUE)

    def distribution(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(deepening.distribution, memo=self._memo))

    def chance(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(self._statistic, statistics.chance))

    def mean(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(self._statistic, statistics.mean))

    def stdev(self, formula: Formula, names: Given = _NOTHING) -> Result:
        return self._run(formula, names, partial(deepening.stdev, memo=self._memo))

    def between(
        self, formula: Formula, low: Number | None, high: Number | None, names: Given = _NOTHING
    ) -> Result:
        """The chance of a result from `low` to `high`, both included. `None` leaves an end open."""
        inside, budget = Faces(ranges=((low, high),)).match, self._memo.budget

        def measure(roll: Distribution) -> Any:
            return statistics.chance(roll.map(inside, budget, 20))

        return self._run(formula, names, partial(self._statistic, measure))

    def _statistic(self, measure: deepening.Measure, work: Callable[[], Any]) -> Number:
        return deepening.statistic(work, measure, self._memo)

    def _run(
        self,
        formula: Formula,
        given: Given,
        finish: Callable[[Callable[[], Any]], Any],
        mode: Mode = Mode.NUMBER,
    ) -> Result:
        runtime = self._runtime
        names = {name: runtime.to_value(value) for name, value in given.items()}
        scope = {name: type(value) is Deferred for name, value in names.items()}
        try:
            step = runtime.compile(formula, scope, mode)
            work = partial(deepening.run_step, step, names, self._memo)
            is_chain = runtime.checker.recursion.is_reached_by(formula)
            value, exact = self._memo.run_formula(CHAIN_ALLOWANCE if is_chain else 1, finish, work)
        except BookError as error:
            raise error.placed(formula.span(formula.root)) from None
        except RecursionError:
            message = "formulas, mechanics and table cells are nested too deeply here"
            raise fault(message, formula.span(formula.root)) from None
        if type(value) is Distribution:
            value = in_written_order(value, formula, runtime.definitions)
        return Result(value, exact)
