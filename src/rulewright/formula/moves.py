"""The states of a mechanic that calls itself, and the moves between them.

In `Mode.MOVES` a step gives a weighted list, of results and of the `Move`s that it makes instead.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number
from rulewright.dice.tail import Outcome, Tail
from rulewright.formula.values import Mode, Step, Undecided, describe, total

Moves = Sequence[tuple[int, Any]]


class Stage:
    """A place where a chain can stand: the start of a mechanic, or the body of a `let` in one."""

    def __init__(
        self,
        compile: Callable[[], Step],
        names: Sequence[str],
        mechanic: str | None = None,
        levels: int = 0,
    ) -> None:
        """`levels` is how deep the mechanic nests."""
        self._compile, self.names, self.mechanic, self.levels = compile, names, mechanic, levels

    @cached_property
    def step(self) -> Step:
        return self._compile()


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


def as_moves(step: Step, ending: Mode) -> Step:
    """Adapt a step that makes no move. It was compiled in the mode `ending`."""
    if ending >= Mode.POOL:
        return step

    def run(names: dict[str, Any]) -> Moves:
        if type(found := step(names)) is Distribution:
            return found.by_weight
        return [(1, found)]

    return run


def with_gain(moves: Moves, gain: Outcome) -> Moves:
    return [(weight, _plus(way, gain)) for weight, way in moves]


def _plus(way: Any, gain: Outcome) -> Any:
    if type(way) is not Move:
        return operations.add(total(way), gain)
    amount = operations.add(way.gain, gain)
    if isinstance(amount, Tail):
        return Undecided(settles=False).result
    return Move(way.stage, way.values, amount)
