"""Markov chains: where one ends, and what it adds up on the way."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush
from math import lcm
from typing import NamedTuple

from rulewright.dice.flow import ChanceFlow, Route, Transitions, Weights, rescaled
from rulewright.dice.graphs import components
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.numbers import Number


@dataclass(frozen=True)
class Gain:
    """An exit that adds to the result, and then goes back into the chain."""

    amount: Number
    state: int


class Endings(NamedTuple):
    """The weight of each way to end, out of `scale`, with the averages of what was added."""

    weights: dict[Hashable, int]
    scale: int
    exact: bool
    gained: Fraction
    travelled: Fraction
    """The same, but with losses counted as gains."""


class Chain:
    """A chain that starts in state 0. The target `~n` is `exits[n]`: a `Gain`, or an ending."""

    def __init__(self, states: Sequence[Weights], exits: Sequence[Hashable]) -> None:
        self.states, self.exits = states, exits
        self.gains = {~at: way for at, way in enumerate(exits) if isinstance(way, Gain)}
        self.ends = [way for way in exits if not isinstance(way, Gain)]
        self._targets: Sequence[Weights] = states
        if self.gains:
            self._targets = [self._without_gains(weights) for weights in states]
        self._loops = components(self._targets)

    @property
    def largest_gain(self) -> Number:
        """The most that one move adds or takes away."""
        return max(max(gain.amount, -gain.amount) for gain in self.gains.values())

    def _without_gains(self, weights: Weights) -> Weights:
        merged: Weights = {}
        for target, weight in weights.items():
            state = self.gains[target].state if target in self.gains else target
            merged[state] = merged.get(state, 0) + weight
        return merged

    def trap(self) -> list[int]:
        """States that lead only to each other, if there are any."""
        for loop in self._loops:
            inside = set(loop)
            if all(self._targets[state].keys() <= inside for state in loop):
                return loop
        return []

    def is_unbounded(self) -> bool:
        """Whether a loop adds to the result each time round."""
        for loop in map(set, self._loops if self.gains else ()):
            exits = (target for state in loop for target in self.states[state])
            if any(self.gains[way].state in loop for way in exits if way in self.gains):
                return True
        return False

    def endings(self, budget: Budget) -> Endings:
        # The averages travel as two more exits, whose weights are no part of any total.
        gained, travelled = ~len(self.exits), ~len(self.exits) - 1
        unit = lcm(*(gain.amount.denominator for gain in self.gains.values()))
        states = []
        for weights, targets in zip(self.states, self._targets, strict=True):
            if added := self.gains and [
                int(self.gains[way].amount * unit) * weight
                for way, weight in weights.items()
                if way in self.gains
            ]:
                targets = {**targets, gained: sum(added), travelled: sum(map(abs, added))}
            states.append(Transitions(targets, sum(weights.values())))
        flow = ChanceFlow({0: 1}, 1, budget)
        Route(states, self._loops, budget).drain(flow, budget)
        means = [Fraction(flow.weights.pop(at, 0), flow.scale * unit) for at in (gained, travelled)]
        weights_by_end = {self.exits[~way]: w for way, w in flow.weights.items() if w}
        return Endings(weights_by_end, flow.scale, flow.exact, *means)

    def route_between_gains(self, budget: Budget) -> Route:
        states = [Transitions(weights, sum(weights.values())) for weights in self.states]
        return Route(states, components(self.states), budget)


class Level(NamedTuple):
    """What a chain has added up so far: without the signs, and with them."""

    travelled: Number
    gained: Number


Batch = tuple[Weights, int]
"""Weights, and the scale that they are out of."""


@dataclass(frozen=True)
class Totals:
    """The chance of each ending with each total, for a chain that is followed level by level."""

    chain: Chain
    route: Route | None = None
    waiting: dict[Level, tuple[Batch, ...]] = field(
        default_factory=lambda: {Level(0, 0): (({0: 1}, 1),)}
    )
    """The chance that is still in the chain, by state."""
    ended: tuple[tuple[Level, Batch], ...] = ()
    scale: int = 1
    exact: bool = True
    work: int = 0

    def followed_to(self, horizon: Number | None, budget: Budget) -> Totals:
        """The totals once every level up to `horizon` is done; with `None`, every level."""
        waiting, ended, levels = dict(self.waiting), list(self.ended), sorted(self.waiting)
        route = self.route or self.chain.route_between_gains(budget)
        flow = ChanceFlow({}, self.scale, budget, self.exact, self.work)
        while levels and (horizon is None or levels[0].travelled <= horizon):
            level = heappop(levels)
            flow.weights = _together(waiting.pop(level), flow.scale, budget)
            route.drain(flow, budget)
            for amount, weights in self._by_amount(flow.weights).items():
                budget.spend(60 + 4 * len(weights))
                if not amount:
                    ended.append((level, (weights, flow.scale)))
                    continue
                after = Level(level.travelled + max(amount, -amount), level.gained + amount)
                if after not in waiting:
                    heappush(levels, after)
                waiting[after] = (*waiting.get(after, ()), (weights, flow.scale))
            check_size(len(ended) + len(waiting), flow.scale.bit_length())
        return Totals(self.chain, route, waiting, tuple(ended), flow.scale, flow.exact, flow.work)

    def _by_amount(self, exits: Weights) -> dict[Number, Weights]:
        """The states that each gain leads to. The endings are under 0."""
        found: dict[Number, Weights] = {}
        for way, weight in exits.items():
            if weight and (gain := self.chain.gains.get(way)):
                found.setdefault(gain.amount, {})[gain.state] = weight
            elif weight:
                found.setdefault(0, {})[way] = weight
        return found

    def results(self, budget: Budget) -> Iterator[tuple[Level, Hashable, int]]:
        """Each level and ending that has been reached, with its weight out of `scale`."""
        for level, batch in self.ended:
            for way, weight in _together([batch], self.scale, budget).items():
                if weight:
                    yield level, self.chain.exits[~way], weight

    def unfinished(self, budget: Budget) -> int:
        """The weight that is still in the chain."""
        batches = [({0: sum(w.values())}, s) for each in self.waiting.values() for w, s in each]
        return _together(batches, self.scale, budget).get(0, 0)


def _together(batches: Sequence[Batch], scale: int, budget: Budget) -> Weights:
    found: Weights = {}
    for weights, old in batches:
        growth = abs(scale.bit_length() - old.bit_length())
        budget.spend(20 + (1 + len(weights)) * (2 + product_cost(old.bit_length(), growth)))
        for place, weight in rescaled(weights, old, scale).items():
            found[place] = found.get(place, 0) + weight
    return found
