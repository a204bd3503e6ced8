"""Limits on work and size. Work is counted in steps, not seconds, so all machines agree."""

from __future__ import annotations

from rulewright.diagnostics import BookError, fault

MAX_WORK = 25_000_000
"""In steps. A step is about one multiplication and one addition of small weights."""
CHAIN_ALLOWANCE = 4
"""A formula with a mechanic that calls itself may take this many times as many steps."""
MAX_OUTCOMES = 250_000
MAX_WEIGHT_BITS = 200_000_000
"""The size of all the weights of one distribution together."""
MAX_NUMBER_BITS = 200_000
"""The size of one weight, or of a fraction's numerator or denominator."""
MAX_WHOLE_BITS = 20_000
"""The size of the whole part of a result."""
MAX_DICE = 100_000

_TOO_COSTLY = "this is too costly to work out: "
_ADVICE = "use fewer or smaller dice, or name fewer rolls at once"


def too_costly(reason: str, hint: str = _ADVICE) -> BookError:
    return fault(_TOO_COSTLY + reason, hint=hint)


def is_too_costly(error: BookError) -> bool:
    """Whether the error is that of a valid formula that exceeds a limit."""
    return any(diagnostic.message.startswith(_TOO_COSTLY) for diagnostic in error.diagnostics)


class Budget:
    """Counts the steps that one formula has taken, and raises an error at the limit."""

    def __init__(self) -> None:
        self.start(0, 1)

    def start(self, spent: int, allowance: int) -> None:
        self.spent, self.allowance, self._limit = spent, allowance, MAX_WORK * allowance

    def spend(self, steps: int) -> None:
        """Call this before doing the work, so that work over the limit is never begun."""
        self.spent += steps
        if self.spent > self._limit:
            raise too_costly(f"it needs more than the limit of {self._limit:,} steps")


def product_cost(bits: int, other_bits: int) -> int:
    """The steps to multiply two integers of these lengths and add the product to another."""
    if bits < 180 and other_bits < 180:
        return 1
    short, long = sorted((bits // 30 + 1, other_bits // 30 + 1))
    # Past 70 digits Python multiplies by Karatsuba's method: three half-size products for four.
    effective = short
    while short > 70:
        short, effective = short // 2, effective * 3 // 4
    return 1 + (effective + 3) * long // 60


def check_size(outcomes: int, bits: int) -> None:
    if outcomes > MAX_OUTCOMES:
        raise too_costly(f"it has more than the limit of {MAX_OUTCOMES:,} different results")
    if outcomes * bits > MAX_WEIGHT_BITS or bits > MAX_NUMBER_BITS:
        raise too_costly("its exact chances have too many digits to hold")
