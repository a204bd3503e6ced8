"""Runs the mechanics that call themselves.

Calls that are moves (see `recursion`) make one Markov chain. Any other call is a chain of its own,
which is solved first. Such a call may come back to a state that is waiting for it. If the calls are
only added up, `branching` then solves them together. Otherwise they are followed ever deeper,
until the chance of going on is negligible.
"""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice.flow import NEGLIGIBLE
from rulewright.dice.limits import is_too_costly, too_costly
from rulewright.dice.numbers import Number
from rulewright.dice.tail import undecided
from rulewright.formula.branches import Discarded, adopt, attempt, limits_of
from rulewright.formula.branching import branching_total
from rulewright.formula.exploring import Explorer, is_unexplained, may_not_end
from rulewright.formula.memo import Memo
from rulewright.formula.moves import ExplodingGain, Move, Sums
from rulewright.formula.solving import solve
from rulewright.formula.stacks import Stacks
from rulewright.formula.values import Mode

CALL_COST = 2000
"""High enough that the budget also limits the memory of calls that wait for each other."""
SUSPECT_DEPTH = 1000
SUSPECT_CHANCE = Fraction(1, 100)
"""A loop that still goes on this often, when the work runs out, may never end."""
CALL_DEPTHS = [2**power for power in range(4, 13)]


class _CameBack(Exception):
    def __init__(self, state: Move) -> None:
        self.state = state


class Processes:
    def __init__(self, memo: Memo) -> None:
        self._memo, self._stacks = memo, Stacks()
        self._waiting: dict[tuple[Move, int | None], None] = {}

    def enter(self, state: Move, ending: Mode) -> Any:
        """The result of a call from outside the mechanics that call each other."""
        return self._memo.cached((state, "entered"), self._entered, state, ending)

    def call(self, state: Move, ending: Mode) -> Any:
        """The result of a call from among them, which is not a move."""
        if (calls := self._memo.depth.calls) == 0:
            raise Discarded(undecided(settles=False))
        return self._result(calls and calls - 1, ending, state)

    def _entered(self, state: Move, ending: Mode) -> Any:
        try:
            return self._by_suitable_method(state, ending)
        except ExplodingGain:
            return self._by_suitable_method(state.with_sums(Sums.NONE), ending)

    def _by_suitable_method(self, state: Move, ending: Mode) -> Any:
        """The result by the first of the three methods that suits the mechanic."""
        memo = self._memo
        try:
            return adopt(memo, attempt(memo, partial(self._result, None, ending), state))
        except _CameBack as back:
            again = back.state
        with suppress(_CameBack, ExplodingGain):
            if ending < Mode.POOL and (total := branching_total(state, memo)):
                return total
        try:
            return self._approached(state, again, ending)
        except _CameBack:
            hint = "let it call itself outside `chance` and `mean`, and measure the whole of it"
            raise fault(
                f"{again} is defined in a cycle: it needs its own odds", hint=hint
            ) from None

    def _approached(self, state: Move, again: Move, ending: Mode) -> Any:
        going_on: Number = 0
        for calls in CALL_DEPTHS:
            try:
                found = attempt(self._memo, partial(self._result, calls, ending), state)
            except BookError as error:
                if not is_too_costly(error):
                    raise
                break
            low, high = limits_of(found.kept)
            if (going_on := high - low) * 2**NEGLIGIBLE <= high:
                return adopt(self._memo, found)
        if going_on > SUSPECT_CHANCE:
            raise may_not_end(state, again, "it keeps coming back to")
        hint = "give it an argument that counts its calls, and stop after a few"
        raise too_costly(f"{state} calls itself in a loop that has too many results", hint)

    def _result(self, calls: int | None, ending: Mode, state: Move) -> Any:
        memo, key = self._memo, (state, calls)
        if key in self._waiting:
            raise _CameBack(state)
        self._waiting[key] = None
        try:
            solved = partial(memo.cached, key, self._solved, state, ending, calls is not None)
            return self._stacks.run(state.stage.levels, partial(memo.with_calls, calls, solved))
        except BookError as error:
            if len(self._waiting) > SUSPECT_DEPTH and is_unexplained(error):
                first, _ = next(iter(self._waiting))
                raise may_not_end(first, state, "its calls go as deep as") from None
            raise
        finally:
            del self._waiting[key]

    def _solved(self, state: Move, ending: Mode, rounded: bool) -> Any:
        memo = self._memo
        memo.budget.spend(CALL_COST)
        chain = memo.cached((state, "chain"), lambda: Explorer(state, memo).chain())
        return solve(chain, ending, memo, rounded=rounded)
