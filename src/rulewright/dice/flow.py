"""Moves chance through the states of a Markov chain, until all of it has left by an exit.

States are numbered from 0, and exits from -1 down. Chances are whole numbers out of one `scale`,
which grows so that every division is exact. If that gets too costly, divisions round down instead.
Rounding then only ever loses chance, so what is missing at the end bounds the error.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from math import gcd
from typing import NamedTuple

from rulewright.dice.limits import Budget, product_cost

PRECISION = 192
"""The bits that are kept of a chance that is not exact."""
NEGLIGIBLE = 120
"""A chance is not worth following once it starts with this many zero bits."""
MAX_EXACT_BITS = 16_000
MAX_EXACT_WORK = 4_000_000
MAX_ELIMINATION_WORK = 40_000_000

Weights = dict[int, int]


class Transitions(NamedTuple):
    """Where one state leads, by weight out of `total`."""

    weights: Weights
    total: int
    exact: bool = True


def rescaled(weights: Mapping[int, int], old: int, new: int) -> Weights:
    """Weights out of `old`, as weights out of `new`. They are rounded down."""
    factor, remainder = divmod(new, old)
    if remainder:
        return {place: weight * new // old for place, weight in weights.items()}
    return {place: weight * factor for place, weight in weights.items()}


class ChanceFlow:
    """The chance of being at each state or exit."""

    def __init__(
        self, weights: Weights, scale: int, budget: Budget, exact: bool = True, work: int = 0
    ) -> None:
        """`work` is how many steps have gone into these chances already."""
        self.weights, self.scale, self.exact, self.work = weights, scale, exact, work
        self._budget = budget

    def _spend(self, steps: int) -> None:
        self.work += steps
        self._budget.spend(steps)

    def _rescale(self, scale: int) -> None:
        growth = abs(scale.bit_length() - self.scale.bit_length())
        self._spend(20 + len(self.weights) * (1 + product_cost(scale.bit_length(), growth)))
        self.weights, self.scale = rescaled(self.weights, self.scale, scale), scale

    def give_up_exactness(self) -> None:
        if self.exact:
            self._rescale(1 << PRECISION)
            self.exact = False

    def _make_divisible(self, state: int, total: int) -> None:
        if remainder := self.weights[state] % total:
            scale = self.scale * (total // gcd(remainder, total))
            limit = MAX_EXACT_BITS if self.work < MAX_EXACT_WORK else 2 * PRECISION
            if scale.bit_length() <= limit:
                self._rescale(scale)
            else:
                self.give_up_exactness()

    def leave(self, state: int, transitions: Transitions) -> None:
        """Pass on all the chance of being at a state."""
        targets, total, exact = transitions
        if not exact:
            self.give_up_exactness()
        elif self.exact:
            self._make_divisible(state, total)
        weights, bits = self.weights, total.bit_length()
        self._spend(20 + (2 + len(targets)) * (1 + product_cost(self.scale.bit_length(), bits)))
        spare = 0 if self.exact else bits
        share, held = (weights.pop(state) << spare) // total, weights.get
        if spare:
            for target, weight in targets.items():
                weights[target] = held(target, 0) + (share * weight >> spare)
        else:
            for target, weight in targets.items():
                weights[target] = held(target, 0) + share * weight


class Route:
    """An order in which to leave the states, so that chance never comes back to one."""

    def __init__(
        self, states: Sequence[Transitions], loops: Sequence[list[int]], budget: Budget
    ) -> None:
        """`loops` are the chain's `graphs.components`. There must be a way out of each."""
        self._stops: list[tuple[int, Transitions] | dict[int, Transitions]] = []
        self._places: dict[int, int] = {}
        for loop in loops:
            if (onward := _eliminated(loop, states, budget)) is None:
                self._places |= dict.fromkeys(loop, len(self._stops))
                self._stops.append({state: states[state] for state in loop})
                continue
            for stop in onward.items():
                self._places[stop[0]] = len(self._stops)
                self._stops.append(stop)

    def drain(self, flow: ChanceFlow, budget: Budget) -> None:
        """Move all of the flow's chance to the exits."""
        first = min(map(self._places.__getitem__, flow.weights))
        for place in range(first, len(self._stops)):
            stop = self._stops[place]
            if isinstance(stop, dict):
                _circulate(flow, stop)
            elif flow.weights.get(stop[0]):
                flow.leave(*stop)
            elif stop[0] in flow.weights:
                del flow.weights[stop[0]]
            elif len(flow.weights) < 8 and max(flow.weights, default=-1) < 0:
                break
        budget.spend(20 + 2 * (place - first))


def _eliminated(
    loop: list[int], states: Sequence[Transitions], budget: Budget
) -> dict[int, Transitions] | None:
    """Gaussian elimination: the loop's states, in an order in which each leads only to later ones.

    The state with the fewest ways through it goes first, which keeps the other states simple.
    `None` if the loop is so large and so tangled that going round it is cheaper.
    """
    if len(loop) == 1 and loop[0] not in states[loop[0]].weights:
        return {loop[0]: states[loop[0]]}
    rows = {s: ChanceFlow(dict(states[s].weights), states[s].total, budget) for s in loop}
    sources: dict[int, set[int]] = {state: set() for state in loop}
    for state in loop:
        for target in rows[state].weights.keys() & rows.keys():
            sources[target].add(state)

    def ways_through(state: int) -> int:
        return len(sources[state]) * len(rows[state].weights)

    queue, work = sorted((ways_through(state), state) for state in loop), 0
    onward: dict[int, Transitions] = {}
    while queue:
        ways, state = heappop(queue)
        if state in onward or ways != ways_through(state):
            continue
        onward[state] = transitions = _without_return(state, rows.pop(state), budget)
        if not transitions.exact and work + ways * len(rows) > MAX_ELIMINATION_WORK:
            return None
        before, after = sources.pop(state) - {state}, transitions.weights.keys() & rows.keys()
        for source in before:
            rows[source].work = work
            rows[source].leave(state, transitions)
            work = rows[source].work
        for target in after:
            sources[target] |= before
            sources[target].remove(state)
        for neighbour in before | after:
            heappush(queue, (ways_through(neighbour), neighbour))
    return onward


def _without_return(state: int, row: ChanceFlow, budget: Budget) -> Transitions:
    """Where a state leads. Coming back to it changes nothing, so those rolls are left out."""
    total = max(1, row.scale - row.weights.pop(state, 0))
    bits = total.bit_length()
    budget.spend(100 + len(row.weights) * (20 + 2 * product_cost(bits, bits)))
    common = gcd(total, *row.weights.values())
    weights = {target: weight // common for target, weight in row.weights.items()}
    return Transitions(weights, total // common, row.exact)


def _circulate(flow: ChanceFlow, loop: Mapping[int, Transitions]) -> None:
    """Go round a loop until the chance that is still in it is negligible."""
    while inside := flow.weights.keys() & loop.keys():
        flow.give_up_exactness()
        if sum(flow.weights[state] for state in inside) <= flow.scale >> NEGLIGIBLE:
            for state in inside:
                del flow.weights[state]
        for state, transitions in loop.items():
            if state in flow.weights:
                flow.leave(state, transitions)
