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
    if not isinstance(dice, Distribution) or len(dice.outcomes) > MAX_RESULTS:
        return None
    results: list[list[str]] = [[] for _ in bands]
    for result, chance in dice.items():
        if isinstance(result, str):
            return None
        rows = [index for index, band in enumerate(bands) if band and result in band]
        if len(rows) != 1:
            return None
        results[rows[0]].append(f"{result}:{float(chance):.12g}")
    return [" ".join(row) for row in results]
