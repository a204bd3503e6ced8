"""Static types for formulas: what can be told about a result without running it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction

from rulewright.dice.numbers import Scalar

_NUMERAL = re.compile(r"[-+−<>≤≥]? ?[0-9][0-9.,%+–-]*")


class Trait(IntEnum):
    """Something that a result may be."""

    NUMBER = auto()
    WHOLE_SCALE = auto()
    """A number that can exceed 1, as dice and levels can and chances cannot."""
    PERCENT = auto()
    """A percentage, which is worth a hundredth of what it says."""
    LARGE_PERCENT = auto()
    """A percentage of 50% or more. Multiplied by a number, it is a part of that number."""
    PERCENT_TIMES = auto()
    """A percentage times a number: either a part of the number, or a multiple of a chance."""
    CHANCE = auto()
    FRACTION = auto()
    """Typed as a number between 0 and 1."""
    D100 = auto()
    DICE = auto()
    """Rolled afresh at each use."""
    ROLLED = auto()
    """Comes from a roll that was made once and given a name."""
    SEVERAL_DICE = auto()
    MODIFIED_DIE = auto()
    GROUP = auto()
    """A pool or a list."""
    LIST = auto()
    """A range, or several entries with no dice among them."""
    NUMERAL = auto()
    """A label that looks like a number or a range."""
    ARGUMENT = auto()
    """Passed to a mechanic, whose other callers may pass other labels."""


@dataclass(frozen=True)
class Kind:
    """The traits that a result may have, and the labels that it may be."""

    traits: frozenset[Trait] = frozenset()
    labels: frozenset[str | None] = frozenset()
    """`None` among them means that it may be other labels too."""
    tables: frozenset[str] = frozenset()
    """The tables whose rows it may hold."""

    @classmethod
    def of(cls, value: Scalar, *, percent: bool = False) -> Kind:
        if isinstance(value, str):
            return cls(frozenset([Trait.NUMERAL] * is_numeral(value)), frozenset([value]))
        if percent:
            return LARGE_PERCENT if value >= Fraction(1, 2) else PERCENT
        if 0 < value < 1:
            return NUMBER.plus(Trait.FRACTION)
        return NUMBER if -1 <= value <= 1 else WHOLE_SCALE

    def has(self, *traits: Trait) -> bool:
        """Whether it has any of the traits."""
        return not self.traits.isdisjoint(traits)

    def plus(self, *traits: Trait) -> Kind:
        return Kind(self.traits.union(traits), self.labels, self.tables) if traits else self

    def without(self, *traits: Trait) -> Kind:
        return Kind(self.traits.difference(traits), self.labels, self.tables)


NUMBER = Kind(frozenset([Trait.NUMBER]))
WHOLE_SCALE = NUMBER.plus(Trait.WHOLE_SCALE)
PERCENT = NUMBER.plus(Trait.PERCENT)
LARGE_PERCENT = PERCENT.plus(Trait.LARGE_PERCENT)
ANY_LABEL = Kind(labels=frozenset([None]))
UNKNOWN = ANY_LABEL.plus(Trait.NUMBER, Trait.GROUP)


def either(kinds: Iterable[Kind]) -> Kind:
    """A result that may be of any of these kinds."""
    traits: set[Trait] = set()
    labels: set[str | None] = set()
    tables: set[str] = set()
    for kind in kinds:
        tables |= kind.tables
        traits |= kind.traits
        labels |= kind.labels
    return Kind(frozenset(traits), frozenset(labels), frozenset(tables))


def is_numeral(label: str) -> bool:
    return bool(_NUMERAL.fullmatch(label))
