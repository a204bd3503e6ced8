"""What a web page needs to roll on a table with the right odds."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.diagnostics import BookError, Text
from rulewright.dice.distribution import Distribution
from rulewright.rules.ranges import Band
from rulewright.rules.rules import Rules

MAX_RESULTS = 2000


def results_by_row(rules: Rules, roll: str, bands: Sequence[Band | None]) -> list[str] | None:
    """For each row, its results and their chances, as `2:0.0278 3:0.0556`.

    `None` unless every result falls in exactly one row, as it may not in a slice of a table.
    """
    try:
        dice = rules.evaluate(Text(roll)).value
    except BookError:
        return None
    if not isinstance(dice, Distribution) or not dice.is_numeric or len(dice.numbers) > MAX_RESULTS:
        return None
    rows = [band.among(dice.numbers) if band else [] for band in bands]
    if sorted(number for row in rows for number in row) != list(dice.numbers):
        return None
    chances = dict(dice.items())
    return [" ".join(f"{n}:{float(chances[n]):.12g}" for n in row) for row in rows]
