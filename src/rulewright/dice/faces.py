"""A set of faces to count, explode or reroll."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.dice import operations
from rulewright.dice.numbers import Number, Scalar
from rulewright.dice.tail import Amount, Outcome


@dataclass(frozen=True)
class Faces:
    listed: tuple[Scalar, ...] = ()
    ranges: tuple[tuple[Number | None, Number | None], ...] = ()
    """Both ends are included; `None` leaves an end open."""

    def __len__(self) -> int:
        return len(self.listed) + len(self.ranges)

    def match(self, face: Outcome) -> Amount:
        """1 if `face` is in the set and 0 if not. For a tail, the answer may be a tail."""
        if type(face) is int:
            for low, high in self.ranges:
                if (low is None or low <= face) and (high is None or face <= high):
                    return 1
            return 1 if face in self.listed else 0
        found: Amount = 0
        for listed in self.listed:
            found = operations.larger(found, operations.equal(face, listed))
        for low, high in () if isinstance(face, str) else self.ranges:
            over = 1 if low is None else operations.at_least(face, low)
            under = 1 if high is None else operations.at_least(high, face)
            found = operations.larger(found, operations.smaller(over, under))
        return found
