"""The values that formulas compute with, and conversions between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import lcm
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice import operations
from rulewright.dice.distribution import Distribution, mix
from rulewright.dice.limits import Budget, product_cost
from rulewright.dice.numbers import Number, exact_text
from rulewright.dice.pools import Hand, Pool
from rulewright.dice.tail import Outcome, Tail

UNKNOWN_REACH = 10**12
"""The `Tail.reach` of a result about which nothing is known."""
BRANCH_COST = 25

Names = dict[str, Any]
Step = Callable[[Names], Any]
"""A compiled formula. What it gives depends on the `Mode` that it was compiled for."""


class Mode(IntEnum):
    """The form in which a step is to give its result."""

    NUMBER = auto()
    """An outcome or a distribution. Pools and lists are added up."""
    VALUE = auto()
    """The same, but a list with no dice in it stays a tuple."""
    POOL = auto()
    """`Pools`, so that the separate dice can be read."""


@dataclass(frozen=True)
class Rolled:
    """A pool's dice after the roll."""

    dice: Hand

    @cached_property
    def traversal_cost(self) -> int:
        return traversal_cost(self.dice) // 3


@dataclass(frozen=True)
class Deferred:
    """An argument passed `as roll`: a formula, and the names that it could see."""

    step: Callable[[Mode], Step]
    names: tuple[tuple[str, Any], ...]

    def roll(self, mode: Mode) -> Any:
        return self.step(mode)(dict(self.names))


Pools = Sequence[tuple[int, Pool | Rolled | tuple[Any, ...] | Tail]]
"""The pools that a formula may give, by weight. A tail stands for a pool that is not known."""


class Undecided(Exception):
    """Raised when a tail is used where a known value is needed, as for a table's key."""

    def __init__(self, settles: bool) -> None:
        self.result = Tail(None, None, UNKNOWN_REACH, settles, labelled=True)


def total(value: Any) -> Any:
    """A list or a rolled pool as its sum; anything else as it is."""
    if type(value) is Rolled:
        value = value.dice
    if type(value) is not tuple:
        return value
    return reduce(operations.add, map(total, value)) if value else 0


def traversal_cost(value: Any) -> int:
    """The steps that it takes to go through a list, a rolled pool or a deferred roll."""
    match value:
        case Rolled():
            return value.traversal_cost
        case tuple():
            return 3 + sum(
                [3 if type(entry) is int else 20 + traversal_cost(entry) for entry in value]
            )
        case Deferred():
            return traversal_cost(value.names)
    return 0


def convert(value: Any, mode: Mode) -> Any:
    """A named or computed value in the form that `mode` calls for."""
    if type(value) is Deferred:
        return value.roll(mode)
    if mode is not Mode.POOL:
        return value if mode is Mode.VALUE and type(value) is tuple else total(value)
    if type(value) is Distribution:
        return [(1, Pool.of([(value, 1)]))]
    return [(1, value if type(value) in (tuple, Rolled) else Rolled((value,)))]


def merge(branches: Sequence[tuple[int, Any]], mode: Mode, budget: Budget) -> Any:
    """The result of choosing one of the branches at random, by weight."""
    if mode is not Mode.POOL:
        return mix([(weight, total(value)) for weight, value in branches], budget)
    sizes = [sum(weight for weight, _ in pools) for _, pools in branches]
    scale = lcm(*sizes)
    merged: dict[Any, int] = {}
    for (weight, pools), size in zip(branches, sizes, strict=True):
        budget.spend(
            len(pools) * (BRANCH_COST + product_cost(scale.bit_length(), weight.bit_length()))
        )
        for part, pool in pools:
            merged[pool] = merged.get(pool, 0) + weight * part * (scale // size)
    return [(weight, pool) for pool, weight in merged.items()]


def for_each_case(
    cases: Sequence[tuple[int, Any]], work: Callable[[Any], Any], mode: Mode, budget: Budget
) -> Any:
    """Do the work for each weighted case, and merge the results."""
    budget.spend(BRANCH_COST * len(cases))
    branches = []
    for weight, case in cases:
        try:
            branches.append((weight, work(case)))
        except Undecided as undecided:
            branches.append(
                (weight, [(1, undecided.result)] if mode is Mode.POOL else undecided.result)
            )
    return merge(branches, mode, budget)


def for_each(roll: Any, work: Callable[[Any], Any], mode: Mode, budget: Budget) -> Any:
    """Do the work for each outcome of a roll, or just once for a value that is not one."""
    if type(roll) is Distribution:
        return for_each_case(
            [(weight, each) for each, weight in roll.weighted()], work, mode, budget
        )
    return work(roll)


def for_each_pool(pools: Pools, work: Callable[[Any], Any], mode: Mode, budget: Budget) -> Any:
    if len(pools) == 1:
        return _if_known(work, pools[0][1])
    return for_each_case(pools, partial(_if_known, work), mode, budget)


def _if_known(work: Callable[[Any], Any], pool: Any) -> Any:
    if type(pool) is Tail:
        raise Undecided(pool.vanishes)
    return work(pool)


def fixed(value: Any, role: str) -> Outcome:
    """The value's single outcome. A roll raises an error, in which `role` names the value."""
    roll = value if type(value) is Distribution else None
    if roll and len(roll) > 1:
        raise fault(f"{role} is a roll, where a number is due", hint=ROLL_HINT)
    outcome: Outcome = roll.weighted()[0][0] if roll else value
    return outcome


ROLL_HINT = "use `chance(…)` or `mean(…)`, or roll it first with `let x = … in`"


def number(value: Any, role: str) -> Number:
    amount = operations.amount(fixed(value, role))
    if isinstance(amount, Tail):
        raise Undecided(amount.vanishes)
    return amount


def whole(value: Any, role: str, least: int | None = None) -> int:
    found = value if type(value) is int else number(value, role)
    if isinstance(found, Fraction):
        hint = "round it with `floor`, `ceil` or `//`"
        raise fault(f"{role} must be a whole number, not {describe(found)}", hint=hint)
    if least is not None and found < least:
        raise fault(f"{role} must be {least} or more, not {describe(found)}")
    return found


def has_tail(value: Any) -> bool:
    """Whether a value is a tail, or contains one."""
    match value:
        case Rolled():
            return has_tail(value.dice)
        case Deferred():
            return any(has_tail(named) for _, named in value.names)
        case tuple():
            return any(map(has_tail, value))
    return type(value) is Tail


def describe(value: Any) -> str:
    """A value, briefly, for a message."""
    match value:
        case str():
            return f'"{value}"'
        case int() | Fraction():
            text = exact_text(value)
        case Rolled():
            return describe(value.dice)
        case tuple():
            text = f"[{', '.join(map(describe, value))}]"
        case _:
            return "…"
    return text if len(text) <= 60 else text[:60] + "…"


def in_mode(step: Step, mode: Mode) -> Step:
    """Adapt a step that gives a number, so that it gives what `mode` calls for."""
    return (lambda names: convert(step(names), mode)) if mode is Mode.POOL else step
