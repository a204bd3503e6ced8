"""Which of the palette's shades each cell gets. Step 0 is bare paper."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from rulewright.diagnostics import Text, fault
from rulewright.rules.grid import Grid
from rulewright.rules.numerals import parse_number, parse_percent
from rulewright.theme.palette import SHADE_LIGHTNESS

STEPS = len(SHADE_LIGHTNESS)


def shade_steps(grid: Grid, starts: Sequence[Text] | bool, decimal_mark: str) -> list[list[int]]:
    """A step for each cell after the row headings. If a table has chances, only they are shaded."""
    places = range(grid.key_columns, len(grid.columns))
    steps = [[0] * len(places) for _ in grid.rows]
    if not starts:
        return steps
    grid.require_numbers()
    chances = [i for i in places if grid.columns[i].is_chance]
    numbers = {
        (r, c): value
        for r, row in enumerate(grid.rows)
        for c in chances or places
        if isinstance(value := row[c].value, Fraction)
    }
    if not numbers:
        hint = "declare a column's type, as in `columns: {name: text, cost: number}`"
        raise fault(f"`{grid.id}` has no numbers to shade", hint=hint)
    limits = None if isinstance(starts, bool) else _limits(starts, bool(chances), decimal_mark)

    def scale_of(place: int) -> str | int:
        """Columns along one axis share a scale; others measure different things."""
        column = grid.columns[place]
        return column.kind if column.heading else place

    ends: dict[str | int, tuple[Fraction, Fraction]] = {}
    for (_, c), value in numbers.items():
        low, high = ends.get(scale_of(c), (value, value))
        ends[scale_of(c)] = min(low, value), max(high, value)
    for (r, c), value in numbers.items():
        low, high = (Fraction(0), Fraction(1)) if chances else ends[scale_of(c)]
        if limits:
            step = math.ceil(sum(value >= limit for limit in limits) * STEPS / (len(limits) + 1))
        else:
            step = math.floor((value - low) / (high - low) * (STEPS + 1)) if high > low else 0
        steps[r][c - grid.key_columns] = max(0, min(STEPS, step))
    return steps


def _limits(starts: Sequence[Text], are_chances: bool, decimal_mark: str) -> list[Fraction]:
    if len(starts) > STEPS:
        raise fault(f"`shade` takes at most {STEPS} steps", starts[STEPS].span)
    limits = []
    for text in starts:
        parse = parse_percent if "%" in text else parse_number
        if (limit := parse(text, ".") or parse(text, decimal_mark)) is None:
            hint = "write `true`, or the values where each step starts, such as `[50%, 75%]`"
            raise fault(f"`shade` cannot be `{text}`", text.span, hint)
        if are_chances and limit > 1 and "%" not in text:
            raise fault(f"no chance reaches {text}", text.span, f"write `{text}%`")
        limits.append(limit)
    return limits
