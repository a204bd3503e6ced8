"""Runs the mechanics that call themselves.

Calls that are moves (see `recursion`) make one Markov chain. Any other call is a chain of its own,
which is solved first. If such a call comes back to a state that is waiting for it, as when a die
brings two more, calls are followed ever deeper until the chance of going on is negligible.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice.flow import NEGLIGIBLE
from rulewright.dice.limits import is_too_costly
from rulewright.dice.tail import undecided
from rulewright.formula.branches import Discarded, adopt, attempt, limits_of
from rulewright.formula.exploring import STOP_HINT, Explorer, is_unexplained, may_not_end
from rulewright.formula.memo import Memo
from rulewright.formula.moves import Move
from rulewright.formula.solving import solve
from rulewright.formula.stacks import Stacks
from rulewright.formula.values import Mode

CALL_COST = 2000
"""High enough that the budget also limits the memory of calls that wait for each other."""
SUSPECT_DEPTH = 1000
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
            return adopt(
                self._memo, attempt(self._memo, partial(self._result, None, ending), state)
            )
        except _CameBack as back:
            again = back.state
        try:
            return self._approached(state, again, ending)
        except _CameBack:
            hint = "let it call itself outside `chance` and `mean`, and measure the whole of it"
            raise fault(
                f"{again} is defined in a cycle: it needs its own odds", hint=hint
            ) from None
        except BookError as error:
            if is_too_costly(error):
                raise may_not_end(state, again, "it keeps coming back to") from None
            raise

    def _approached(self, state: Move, again: Move, ending: Mode) -> Any:
        for calls in CALL_DEPTHS:
            found = attempt(self._memo, partial(self._result, calls, ending), state)
            low, high = limits_of(found.kept)
            if (high - low) * 2**NEGLIGIBLE <= high:
                return adopt(self._memo, found)
        raise fault(f"{state} may never end: it keeps coming back to {again}", hint=STOP_HINT)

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
