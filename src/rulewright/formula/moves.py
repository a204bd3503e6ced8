"""The states of a mechanic that calls itself, and the moves between them.

In `Mode.MOVES` a step gives a weighted list, of results and of the `Move`s that it makes instead.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number
from rulewright.dice.tail import Tail
from rulewright.formula.values import Mode, Step, Undecided, describe, total

Moves = Sequence[tuple[int, Any]]


class Sums(Enum):
    """Which calls in a sum are moves. Any other call is worked out first, and then added."""

    NONE = auto()
    ONE_CALL = auto()
    """The only call in a sum, as in `1 + uses(sides)`. This is tried first."""
    EVERY_CALL = auto()
    """Also those of `hoard + hoard` and `d4 of hoard`. See `branching`."""


class ExplodingGain(Exception):
    """Raised when a move would gain a roll without limit, which a chain cannot add up."""


@dataclass(eq=False)
class Stage:
    """A place where a chain can stand: the start of a mechanic, or the body of a `let` in one."""

    compile: Callable[[], Step]
    names: Sequence[str]
    mechanic: str | None = None
    levels: int = 0
    """How deep the mechanic nests."""
    with_sums: Callable[[Sums], Stage] | None = field(default=None, repr=False)
    """The start of the same mechanic, with other calls as its moves."""

    @cached_property
    def step(self) -> Step:
        return self.compile()


class Move(NamedTuple):
    """Go on from a stage, with these values for its names, and add `gain` to the result.

    With no gain, it stands for that state of the chain.
    """

    stage: Stage
    values: tuple[Any, ...]
    gain: Number = 0

    def __str__(self) -> str:
        values = f"({', '.join(map(describe, self.values))})" if self.values else ""
        return f"`{self.stage.mechanic}{values}`"

    def with_sums(self, sums: Sums) -> Move:
        assert self.stage.with_sums
        return Move(self.stage.with_sums(sums), self.values)


class Calls(NamedTuple):
    """A move to several states, whose results are added up."""

    states: tuple[Move, ...]
    gain: Number = 0

    @classmethod
    def of(cls, move: Move | Calls) -> Calls:
        if isinstance(move, Calls):
            return move
        return cls((Move(move.stage, move.values),), move.gain)


def as_moves(step: Step, ending: Mode) -> Step:
    """Adapt a step that makes no move. It was compiled in the mode `ending`."""
    if ending >= Mode.POOL:
        return step

    def run(names: dict[str, Any]) -> Moves:
        if type(found := step(names)) is Distribution:
            return found.by_weight
        return [(1, found)]

    return run


def added(first: Moves, second: Moves, budget: Budget) -> Moves:
    """The sum of two separate rolls, of which either may make moves."""
    if len(second) == 1 and type(gain := second[0][1]) is int:
        budget.spend(10 * len(first))
        return [(weight, plus(way, gain)) for weight, way in first]
    calls = sum(len(way.states) for _, way in second if type(way) is Calls)
    bits = (max([weight for weight, _ in moves]).bit_length() for moves in (first, second))
    budget.spend(len(first) * (len(second) * (25 + product_cost(*bits)) + 100 * calls))
    weights: dict[Any, int] = {}
    for weight, way in first:
        for other_weight, other in second:
            both = plus(way, other)
            weights[both] = weights.get(both, 0) + weight * other_weight
    return list(zip(weights.values(), weights, strict=True))


def plus(way: Any, other: Any) -> Any:
    """The sum of two results or moves."""
    if type(way) is Move and type(way.gain) is int and type(other) is int:
        return Move(way.stage, way.values, way.gain + other)
    if type(way) not in _MOVES:
        way, other = other, way
    if type(way) not in _MOVES:
        return operations.add(total(way), total(other))
    if type(other) in _MOVES:
        states = sorted(Calls.of(way).states + Calls.of(other).states, key=str)
        return Calls(tuple(states), way.gain + other.gain)
    if not isinstance(gain := operations.add(way.gain, total(other)), Tail):
        return type(way)(*way[:-1], gain)
    if not gain.vanishes:
        raise ExplodingGain
    return Undecided(settles=False).result


_MOVES = (Move, Calls)
