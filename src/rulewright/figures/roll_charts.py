"""What a chart of rolls shows: which results are worth drawing, and their chances."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from rulewright.diagnostics import Text, fault
from rulewright.dice.distribution import Distribution, as_distribution
from rulewright.figures.chart_data import MAX_POINTS, MAX_SERIES, ChartData, Series
from rulewright.formula.definitions import Result
from rulewright.rules.formats import format_number
from rulewright.rules.grid import Cell
from rulewright.rules.rules import Rules

WHOLE_ROLL = 60
"""A roll with no more results than this is drawn to its last one."""
THIN_TAIL = Fraction(1, 200)


def from_rolls(
    rules: Rules, rolls: Mapping[str, Text], show: str, labels: Mapping[str, str]
) -> ChartData:
    """Chart data for rolls. `show` is `exactly`, `at-least` or `at-most`."""
    if not 0 < len(rolls) <= MAX_SERIES:
        raise fault(f"a chart takes from 1 to {MAX_SERIES} rolls")
    results = {label: rules.evaluate(text) for label, text in rolls.items()}
    for label, result in results.items():
        # A tweak can make a roll's result certain, as when a foe can no longer hit.
        if isinstance(result.value, int | Fraction) and any(map(str.isalpha, rolls[label])):
            results[label] = replace(result, value=as_distribution(result.value))
        elif not isinstance(result.value, Distribution):
            hint = "chart a roll such as `2d6`, or a derived table"
            raise fault(f"`{rolls[label]}` rolls no dice", rolls[label].span, hint)
    data = from_results(results, show, labels, rules.decimal_mark)
    return replace(data, title=next(iter(rolls))) if len(rolls) == 1 else data


def from_results(
    results: Mapping[str, Result], show: str, labels: Mapping[str, str], mark: str
) -> ChartData:
    """The same for rolls that have been worked out, by their labels. `mark` is the decimal mark."""
    dice = [r.value for r in results.values() if isinstance(r.value, Distribution)]
    ordered = all(roll.is_numeric for roll in dice)
    if show != "exactly" and not ordered:
        raise fault(f"`{show}` needs results that are numbers")
    ends = [_ends(roll) for roll in dice] if ordered else []
    outcomes: Sequence[Fraction | str] = (
        _axis(dice, min(low for low, _ in ends), max(high for _, high in ends))
        if ordered
        else list(
            dict.fromkeys(
                o if isinstance(o, str) else Fraction(o) for d in dice for o in d.outcomes
            )
        )
    )
    if len(outcomes) > MAX_POINTS:
        hint = "group the results, as in `d1000 // 10`"
        raise fault(f"a chart has room for {MAX_POINTS} results", hint=hint)
    chances = [[_chance(roll, outcome, show) for outcome in outcomes] for roll in dice]
    peak = max(chance or 0 for row in chances for chance in row)
    style = "percent" if peak >= Fraction(2, 25) else "percent 1"

    def cell(chance: Fraction | None, exact: bool) -> Cell:
        if chance is None:
            return Cell("")
        return Cell(
            format_number(chance, style, exact=exact or not chance, decimal_mark=mark), chance
        )

    names = tuple(
        o if isinstance(o, str) else format_number(o, decimal_mark=mark) for o in outcomes
    )
    drawn = set(outcomes)
    is_cut = any(outcome not in drawn for roll in dice for outcome in roll.outcomes)
    cut = labels["rare_results"].replace("{low}", names[0]).replace("{high}", names[-1])
    return ChartData(
        categories=names,
        series=tuple(
            Series(label, tuple(cell(chance, result.exact) for chance in row))
            for (label, result), row in zip(results.items(), chances, strict=True)
        ),
        are_chances=True,
        ordered=ordered,
        positions=tuple(o for o in outcomes if not isinstance(o, str)) if ordered else (),
        y_label="" if show == "exactly" else labels[f"chance_{show.replace('-', '_')}"],
        notes=(cut,) if is_cut else (),
    )


def _ends(roll: Distribution) -> tuple[Fraction, Fraction]:
    """The lowest and highest results to draw. A long or endless roll loses its rarest ones."""
    outcomes, chances = zip(*roll.items(), strict=True)
    first, last, is_long = 0, len(outcomes) - 1, len(outcomes) > WHOLE_ROLL
    faint = max(chances) / 50

    def thin(run: Sequence[Fraction]) -> int:
        kept = (t > THIN_TAIL or c > faint for t, c in zip(accumulate(run), run, strict=True))
        return next(index for index, keeps in enumerate(kept) if keeps)

    is_long = is_long and not (roll.endless_below or roll.endless_above)
    if roll.endless_below or is_long:
        first += thin(chances)
    if roll.endless_above or is_long:
        last -= thin(chances[::-1])
    return Fraction(outcomes[first]), Fraction(outcomes[last])


def _axis(dice: Sequence[Distribution], low: Fraction, high: Fraction) -> list[Fraction]:
    """Even steps through the results, so that one which cannot come up shows as a gap."""
    numbers = {Fraction(o) for roll in dice for o in roll.outcomes if not isinstance(o, str)}
    results = sorted(number for number in numbers if low <= number <= high)
    unit = math.lcm(*(result.denominator for result in results))
    step = Fraction(math.gcd(*(int((result - low) * unit) for result in results)) or 1, unit)
    count = int((high - low) / step) + 1
    if count > min(MAX_POINTS, max(4 * len(results), WHOLE_ROLL)):
        return results
    return [low + index * step for index in range(count)]


def _chance(roll: Distribution, outcome: Fraction | str, show: str) -> Fraction | None:
    if isinstance(outcome, str) or not roll.is_numeric:
        return roll.chance(outcome)
    above, below = roll.at_least(outcome), roll.at_most(outcome)
    if show == "exactly":
        return roll.chance(outcome) if above and below else None
    return above if show == "at-least" else below
