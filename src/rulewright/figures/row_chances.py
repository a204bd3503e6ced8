"""What a web page or `rulewright roll` needs to roll on a table with the right odds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rulewright.diagnostics import BookError, Text
from rulewright.dice.distribution import Distribution
from rulewright.rules.ranges import Band
from rulewright.rules.rules import Rules

MAX_RESULTS = 2000


def results_by_row(rules: Rules, roll: str, bands: Sequence[Band | None]) -> list[str] | None:
    """For each row, its results and their chances, as `2:0.0278 3:0.0556`.

    `None` unless every result falls in exactly one row, as it may not in a slice of a table.
    """
    chances = chances_of(rules, roll)
    if not 0 < len(chances) <= MAX_RESULTS:
        return None
    rows = [band.among(list(chances)) if band else [] for band in bands]
    if sorted(number for row in rows for number in row) != list(chances):
        return None
    return [_listed(row, chances) for row in rows]


def results_of_dice(rules: Rules, roll: str) -> str:
    """All of a roll's results in the same form. Empty if it has too many."""
    chances = chances_of(rules, roll)
    return _listed(chances, chances) if len(chances) <= MAX_RESULTS else ""


def chances_of(rules: Rules, roll: str) -> dict[Fraction, Fraction]:
    """The chance of each result, from the lowest. Empty unless `roll` gives numbers."""
    if roll.isdecimal():
        return {Fraction(roll): Fraction(1)}
    try:
        dice = rules.evaluate(Text(roll)).value
    except BookError:
        return {}
    if not isinstance(dice, Distribution) or not dice.is_numeric:
        return {}
    chances = dict(dice.items())
    return {Fraction(number): chances[number] for number in dice.numbers}


def _listed(numbers: Iterable[Fraction | int], chances: Mapping[Fraction, Fraction]) -> str:
    return " ".join(f"{n}:{float(chances[Fraction(n)]):.12g}" for n in numbers)
