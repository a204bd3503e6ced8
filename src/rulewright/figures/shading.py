"""Which of the palette's shades each cell gets, and where the line of even odds runs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rulewright.diagnostics import Text, fault
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.numerals import parse_number, parse_percent
from rulewright.theme.palette import SHADE_LIGHTNESS

STEPS = len(SHADE_LIGHTNESS)
EVEN_ODDS = Fraction(1, 2)


class Shade(NamedTuple):
    step: int | None = None
    """0 is bare paper, and `None` a cell that is not on the scale."""
    is_likely: bool | None = None
    """For a chance: whether it is even or better."""
    extreme: str = ""
    """`impossible` or `certain`, for a chance that is exactly so."""

    @property
    def classes(self) -> list[str]:
        if self.step is None:
            return []
        odds = self.extreme and f"odds-{self.extreme}", "odds-on" if self.is_likely else ""
        return [f"shade-{self.step}", *filter(None, odds)]


def shades_of(grid: Grid, starts: Sequence[Text] | bool, decimal_mark: str) -> list[list[Shade]]:
    """One for each cell after the row headings. If a table has chances, only they are shaded."""
    places = range(grid.key_columns, len(grid.columns))
    shades = [[Shade()] * len(places) for _ in grid.rows]
    if not starts:
        return shades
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
        step = max(0, min(STEPS, step))
        shade = (
            Shade(step, value >= EVEN_ODDS, _extreme(grid.rows[r][c])) if chances else Shade(step)
        )
        shades[r][c - grid.key_columns] = shade
    return shades


def _extreme(cell: Cell) -> str:
    if not cell.exact or cell.value not in (0, 1):
        return ""
    return "certain" if cell.value else "impossible"


def shade_key(shades: Sequence[Sequence[Shade]]) -> list[str]:
    """Which of `impossible`, `scale` and `certain` a legend of these chances needs, in order."""
    used = {s.extreme or "scale" for row in shades for s in row if s.is_likely is not None}
    return [entry for entry in ("impossible", "scale", "certain") if entry in used]


def staircase(shades: Sequence[Sequence[Shade]]) -> dict[tuple[int, int], list[str]]:
    """By row and column, the cell edges that part chances under a half from the rest.

    A tread is the top border of the cell below it. A riser is a border of the cell on the stairs'
    upper side, since only then do the two meet at their corners.
    """

    def differ(one: Shade, other: Shade) -> bool:
        return {one.is_likely, other.is_likely} == {True, False}

    edges: dict[tuple[int, int], list[str]] = {}
    above = []
    for r, rows in enumerate(pairwise(shades), 1):
        for c, (upper, lower) in enumerate(zip(*rows, strict=True)):
            if differ(upper, lower):
                edges[r, c] = ["stair-top"]
                above.append(bool(upper.is_likely))
    is_likely_above = 2 * sum(above) > len(above)
    for r, row in enumerate(shades):
        for c, (before, after) in enumerate(pairwise(row)):
            if differ(before, after) and before.is_likely == is_likely_above:
                edges.setdefault((r, c), []).append("stair-end")
            elif differ(before, after):
                edges.setdefault((r, c + 1), []).append("stair-start")
    return edges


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
