"""The values that formulas compute with, and conversions between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, exact_text
from rulewright.dice.pools import Hand, Pool
from rulewright.dice.questions import descending
from rulewright.dice.tail import Outcome, Tail, bounds
from rulewright.formula.rows import RowFace

UNKNOWN_REACH = 10**12
"""The `Tail.reach` of a result about which nothing is known."""

_WHOLE = frozenset([int])
_FLAT = frozenset((int, str, RowFace))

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
    ROWS = auto()
    """`Pools` too, but a look-up that names no column gives the table's row."""
    MOVES = auto()
    """For a mechanic that calls itself. See `moves`."""


@dataclass(frozen=True)
class Rolled:
    """A pool's dice after the roll."""

    dice: Hand

    def __hash__(self) -> int:
        return hash(self.dice)

    @cached_property
    def ordered(self) -> list[Outcome]:
        """Highest first."""
        return descending(self.dice)

    @cached_property
    def traversal_cost(self) -> int:
        return traversal_cost(self.dice) // 3

    @property
    def has_rows(self) -> bool:
        return RowFace in map(type, self.dice)


TOTAL = None
"""In `Answers.places`, this stands for every use of the pool's bare name."""


class Answers:
    """A pool after the roll, of which only the answers to its uses are known. See `pool_uses`.

    `places` gives the index in `values` for the syntax node of each use.
    """

    __slots__ = ("places", "values")

    def __init__(self, places: Mapping[Any, int], values: tuple[Any, ...]) -> None:
        self.places, self.values = places, values

    def __eq__(self, other: object) -> bool:
        return type(other) is Answers and (
            self.places is other.places and self.values == other.values
        )

    def __hash__(self) -> int:
        return hash(self.values)


@dataclass(frozen=True)
class Deferred:
    """An argument passed `as roll`: a formula, and the names that it could see."""

    step: Callable[[Mode], Step]
    names: tuple[tuple[str, Any], ...]

    def roll(self, mode: Mode) -> Any:
        return self.step(mode)(dict(self.names))


Pools = Sequence[tuple[int, Pool | Rolled | Answers | tuple[Any, ...] | Tail]]
"""The pools that a formula may give, by weight. A tail stands for a pool that is not known."""


class Undecided(Exception):
    """Raised when a tail is used where a known value is needed, as for a table's key."""

    def __init__(self, settles: bool) -> None:
        self.result = Tail(None, None, UNKNOWN_REACH, settles, labelled=True)


def unknown_beside(known: Iterable[Outcome], settles: bool) -> Tail:
    """A tail for results of which nothing is known, but that they may far outgrow these."""
    largest = max((bounds(outcome).reach for outcome in known), default=0)
    return Tail(None, None, UNKNOWN_REACH * max(1, largest), settles, labelled=True)


def total(value: Any) -> Any:
    """A list or a rolled pool as its sum; anything else as it is."""
    if type(value) is Rolled:
        value = value.dice
    if type(value) is not tuple:
        return value
    if set(map(type, value)) <= _WHOLE:
        return sum(value)
    return reduce(operations.add, map(total, value))


def traversal_cost(value: Any) -> int:
    """The steps that it takes to go through a list, a rolled pool or a deferred roll."""
    if type(value) is tuple and set(map(type, value)) <= _FLAT:
        return 3 + 3 * len(value)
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
    if type(value) is Answers:
        if mode >= Mode.POOL:
            return [(1, value)]
        # No total was asked for if the pool is only passed to a parameter that is never used.
        return value.values[value.places[TOTAL]] if TOTAL in value.places else 0
    if type(value) is Rolled and mode is not Mode.ROWS and value.has_rows:
        hint = 'name the column at each use, as in `hand.value` or `count(hand.suit, "hearts")`'
        raise fault("these are rows of a table, so say which column is meant", hint=hint)
    if mode < Mode.POOL:
        return value if mode is Mode.VALUE and type(value) is tuple else total(value)
    if type(value) is Distribution:
        return [(1, Pool.of([(value, 1)]))]
    return [(1, value if type(value) in (tuple, Rolled) else Rolled((value,)))]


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


def place_in(entries: tuple[Any, ...], place: Any, name: str) -> int:
    """The index of a list's entry. Formulas count from 1."""
    if not 1 <= (at := whole(place, "the place in a list")) <= len(entries):
        hint = f"its entries are numbered 1 to {len(entries)}" if entries else "it is empty"
        raise fault(f"`{name}` has no entry {describe(at)}", hint=hint)
    return at - 1


def has_tail(value: Any) -> bool:
    """Whether a value is a tail, or contains one."""
    match value:
        case Rolled():
            return has_tail(value.dice)
        case Answers():
            return has_tail(value.values)
        case Deferred():
            return any(has_tail(named) for _, named in value.names)
        case tuple():
            return not set(map(type, value)) <= _FLAT and any(map(has_tail, value))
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
    return (lambda names: convert(step(names), mode)) if mode >= Mode.POOL else step
