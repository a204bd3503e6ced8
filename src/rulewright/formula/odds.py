"""What the `odds` command reports: a formula's result, its mean and its standard deviation."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulewright.dice import statistics
from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, exact_text, simplest_between, square_root
from rulewright.dice.tail import bounds
from rulewright.formula.definitions import Result
from rulewright.formula.engine import Engine
from rulewright.formula.syntax import Formula


@dataclass(frozen=True)
class Odds:
    formula: Formula
    result: Result
    mean: Number | None = None
    """`None` unless the result is a roll whose outcomes are all numbers."""

    @classmethod
    def of(cls, formula: Formula, engine: Engine) -> Odds:
        result = engine.evaluate(formula)
        if not isinstance(result.value, Distribution) or not result.value.is_numeric:
            return cls(formula, result)
        if (known := result.value.exact_mean) is not None:
            return cls(formula, result, known)
        # The roll has been followed so far that its tails leave next to no doubt.
        mean = bounds(statistics.mean(result.value))
        low, high = mean.low or 0, mean.high or 0
        return cls(formula, result, low if low == high else simplest_between(low, high))

    @property
    def stdev(self) -> Number | None:
        """The standard deviation, accurate enough to show."""
        if self.mean is None or not isinstance(roll := self.result.value, Distribution):
            return None
        return square_root(bounds(statistics.variance(roll)).low or 0)[0]

    def as_json(self) -> dict[str, Any]:
        value, exact = self.result.value, self.result.exact
        if not isinstance(value, Distribution):
            return {"value": _written(value), "exact": exact}
        chances: dict[str, Fraction] = {}
        for outcome, chance in value.items():
            # The label "3" and the number 3 have to share a key.
            key = exact_text(outcome)
            chances[key] = chances[key] + chance if key in chances else chance
        return {
            "distribution": {outcome: exact_text(chance) for outcome, chance in chances.items()},
            "mean": None if self.mean is None else exact_text(self.mean),
            "exact": exact,
        }


def _written(value: Any) -> Any:
    return [_written(entry) for entry in value] if isinstance(value, tuple) else exact_text(value)
