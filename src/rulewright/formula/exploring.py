"""Finds every state that a mechanic can reach from one call, and makes a Markov chain of them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from rulewright.diagnostics import BookError, fault
from rulewright.dice.chains import Chain, Gain
from rulewright.dice.flow import NEGLIGIBLE, Weights
from rulewright.dice.limits import is_too_costly, too_costly
from rulewright.dice.tail import Tail, bounds
from rulewright.formula.branches import attempt, limits_of
from rulewright.formula.memo import Memo
from rulewright.formula.moves import Move, Moves
from rulewright.formula.values import Undecided

MAX_STATES = 150_000
FIRST_CUT = 2048
CUT_FROM_MOVES = 50
"""Past so many states and moves, a chain is cut short if it is all but sure to have ended."""
SHORTEST_CUT = 128
MAX_TRACE = 6
STOP_HINT = "give it a case that stops, and see that every state can get there"
FEWER_STATES_HINT = "let its arguments take fewer values: cap them, or strike one foe at a time"


@dataclass(frozen=True)
class Dropped:
    """An ending for the rolls that `given` discards, or if not `surely`, may discard."""

    surely: bool = True
    settles: bool = True


class Unexplored:
    """The ending of the states that a chain without end was not followed through."""


class _Cut(NamedTuple):
    """How many states had been worked out at some point, and how many states and exits found."""

    done: int
    states: int
    exits: int


def is_unexplained(error: BookError) -> bool:
    """Whether work went over a limit, and no state has been blamed for that yet."""
    return is_too_costly(error) and "may never end" not in error.diagnostics[0].message


def may_not_end(start: Move, latest: Move, how: str) -> BookError:
    return too_costly(f"{start} may never end: {how} {latest}", f"{STOP_HINT}; or use fewer states")


class Explorer:
    """Works out each state once, the nearest to the start first."""

    def __init__(self, start: Move, memo: Memo) -> None:
        self._memo, self._start = memo, start
        self._states, self._distances = [start], [0]
        self._weights: list[Weights] = []
        self._exits: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {start: 0}
        self._latest = start
        self._cuts: list[_Cut] = []

    def chain(self) -> Chain:
        try:
            return self._explored()
        except BookError as error:
            if not is_unexplained(error) or len(self._states) <= FIRST_CUT:
                raise
            if self._distances[-1] >= CUT_FROM_MOVES:
                how = f"after {len(self._states):,} states it has come to"
                raise may_not_end(self._start, self._latest, how) from None
            reason = f"{self._start} has {len(self._states):,} states or more"
            raise too_costly(reason, FEWER_STATES_HINT) from None

    def _explored(self) -> Chain:
        for done, state in enumerate(self._states):
            if done == SHORTEST_CUT << len(self._cuts):
                self._cuts.append(_Cut(done, len(self._states), len(self._exits)))
                is_long = done >= FIRST_CUT and self._distances[done] >= CUT_FROM_MOVES
                if is_long and (chain := self._cut_short()):
                    return chain
            if len(self._states) > MAX_STATES:
                raise too_costly(f"it has more than the limit of {MAX_STATES:,} states")
            self._weights.append(self._numbered(self._moves_of(state), self._distances[done] + 1))
        return self._checked(Chain(self._weights, self._exits))

    def _moves_of(self, state: Move) -> Moves:
        if state.stage.mechanic:
            self._latest = state
        moves = moves_of(state, self._memo)
        self._memo.budget.spend(60 + 12 * len(moves))
        return moves

    def _numbered(self, moves: Moves, distance: int) -> Weights:
        weights: Weights = {}
        for weight, way in moves:
            if (number := self._numbers.get(way)) is None:
                number = self._new_number(way, distance)
            weights[number] = weights.get(number, 0) + weight
        return weights

    def _new_number(self, way: Any, distance: int) -> int:
        if type(way) is Move and not way.gain:
            number = len(self._states)
            self._states.append(way)
            self._distances.append(distance)
        else:
            end = way
            if type(way) is Move:
                (state,) = self._numbered([(1, Move(way.stage, way.values))], distance)
                end = Gain(way.gain, state)
            number = ~len(self._exits)
            self._exits.append(end)
        self._numbers[way] = number
        return number

    def _cut_short(self) -> Chain | None:
        """The chain so far, if the rest is negligible. Fewer of its states may do as well."""
        chain, beyond = self._cut(self._cuts[-1])
        if beyond > Fraction(1, 2**NEGLIGIBLE):
            return None
        for shorter, beyond in map(self._cut, self._cuts[:-1]):
            results = [bounds(end).reach for end in shorter.ends if isinstance(end, int | Fraction)]
            if beyond * max([1, *results]) <= Fraction(1, 2**NEGLIGIBLE):
                return shorter
        return chain

    def _cut(self, cut: _Cut) -> tuple[Chain, Fraction]:
        """The chain as far as a cut, and the chance of going beyond that."""
        states = [*self._weights[: cut.done], *[{~cut.exits: 1}] * (cut.states - cut.done)]
        chain = self._checked(Chain(states, [*self._exits[: cut.exits], Unexplored]))
        endings = chain.endings(self._memo.budget)
        return chain, Fraction(endings.weights.get(Unexplored, 0), endings.scale)

    def _checked(self, chain: Chain) -> Chain:
        if trap := chain.trap():
            stuck = next(self._states[at] for at in trap if self._states[at].stage.mechanic)
            message = f"{self._start} may never end: once it comes to {stuck}, it cannot stop"
            if stuck == self._start:
                message = f"{stuck} never ends: it always comes back to itself"
            raise fault(message, hint=STOP_HINT)
        return chain


def moves_of(state: Move, memo: Memo) -> Moves:
    """A state's moves and results. What `given` drops there is one more ending."""
    try:
        moves: Moves = memo.cached(state, _moves, state, memo)
    except BookError as error:
        if not state.stage.mechanic or len(error.diagnostics[0].trace) >= MAX_TRACE:
            raise
        raise error.during(f"in {state}") from None
    return moves


def _moves(state: Move, memo: Memo) -> Moves:
    try:
        names = dict(zip(state.stage.names, state.values, strict=True))
        found, kept = attempt(memo, state.stage.step, names)
    except Undecided as undecided:
        return [(1, undecided.result)]
    moves: Moves = found
    if kept is None:
        return moves
    low, high = limits_of(kept)
    scale, size = lcm(low.denominator, high.denominator), sum(w for w, _ in moves or [(1, None)])
    sure, most = int(low * scale), int(high * scale)
    doubt = Dropped(surely=False, settles=isinstance(kept, Tail) and kept.settles)
    ways = [((most - sure) * size, doubt), ((scale - most) * size, Dropped())]
    ways += [(weight * sure, way) for weight, way in moves or ()]
    return [(weight, way) for weight, way in ways if weight]
