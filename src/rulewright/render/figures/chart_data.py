"""What a chart shows, taken from a table or from rolls."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rulewright.diagnostics import Text, fault
from rulewright.dice.distribution import Distribution
from rulewright.rules.formats import format_number
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.keys import band_of
from rulewright.rules.names import plain
from rulewright.rules.numerals import is_dash
from rulewright.rules.rules import Rules

MAX_SERIES = 24
MAX_POINTS = 1000
MAX_VALUE = 10**15
MAX_SPOKEN_POINTS = 400
WHOLE_ROLL = 60
"""A roll with no more results than this is drawn to its last one."""
THIN_TAIL = Fraction(1, 200)


@dataclass(frozen=True)
class Series:
    label: str
    cells: tuple[Cell, ...]

    @property
    def values(self) -> list[float | None]:
        return [float(c.value) if isinstance(c.value, Fraction) else None for c in self.cells]


@dataclass(frozen=True)
class ChartData:
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    are_chances: bool
    x_label: str = ""
    y_label: str = ""
    ordered: bool = False
    """Whether the categories are numbers, so that the reader can do without some labels."""
    positions: tuple[Fraction, ...] = ()
    """Where each category lies along the axis, if each is one number."""
    title: str = ""
    notes: tuple[str, ...] = ()

    def spoken(self) -> str:
        """The figures as sentences. Of very many, an even sample."""
        count = len(self.categories)
        stride = math.ceil(count * len(self.series) / MAX_SPOKEN_POINTS)
        places = sorted({*range(0, count, stride), count - 1})
        sentences = []
        for series in self.series:
            figures = "; ".join(
                f"{self.x_label} {self.categories[i]}: {_said(series.cells[i], self)}".strip()
                for i in places
                if series.cells[i].text
            )
            sentences += [f"{series.label}.", f"{figures}."] if series.label else [f"{figures}."]
        return " ".join(sentences)


def _said(cell: Cell, data: ChartData) -> str:
    return "0%" if data.are_chances and cell.value == 0 else plain(cell.text)


def is_chance(column: Column) -> bool:
    return column.kind in ("percent", "one_in")


def numeric_columns(grid: Grid) -> list[int]:
    return [
        place
        for place in range(grid.key_columns, len(grid.columns))
        if any(isinstance(row[place].value, Fraction) for row in grid.rows)
    ]


def from_grid(grid: Grid) -> ChartData:
    """Rows run along the axis, and each column is a series."""
    keys = grid.key_columns
    columns = grid.columns[keys:]
    if len(columns) > MAX_SERIES or len(grid.rows) > MAX_POINTS:
        message = f"a chart has room for {MAX_SERIES} series of {MAX_POINTS} points"
        raise fault(message, hint="choose fewer with `columns` or `rows`, or try `transpose`")
    if any(
        isinstance(c.value, Fraction) and abs(c.value) > MAX_VALUE for r in grid.rows for c in r
    ):
        raise fault(f"`{grid.id}` has a number too large to chart")
    groups = {column.group for column in columns}

    def label(column: Column) -> str:
        # "AC 9" needs its group; "Easy", under "Difficulty", does not.
        needs_group = len(groups) > 1 or not any(map(str.isalpha, column.label))
        return plain(f"{column.group} {column.label}" if needs_group else column.label).strip()

    series = tuple(
        Series(label(column), tuple(row[place] for row in grid.rows))
        for place, column in enumerate(columns, keys)
    )
    bands = [band_of(row[0]) if keys == 1 else None for row in grid.rows]
    points = [band.point for band in bands if band and band.point is not None]
    in_order = len(set(points)) == len(bands) and sorted(points) in (points, points[::-1])
    return ChartData(
        categories=tuple(plain(" ".join(cell.text for cell in row[:keys])) for row in grid.rows),
        series=series,
        are_chances=all(map(is_chance, columns)),
        x_label=plain(", ".join(column.label for column in grid.columns[:keys])),
        y_label=series[0].label if len(series) == 1 else "",
        ordered=all(bands),
        positions=tuple(points) if in_order else (),
        title=grid.title,
    )


def symbols_shown(grid: Grid) -> list[tuple[str, str]]:
    texts = {cell.text for row in grid.rows for cell in row}
    return [(s, meaning) for s, meaning in grid.symbols if s in texts and not is_dash(s)]


def from_rolls(
    rules: Rules, rolls: Mapping[str, Text], show: str, labels: Mapping[str, str]
) -> ChartData:
    """The chance of each result of each roll, of it or more, or of it or less."""
    if not 0 < len(rolls) <= MAX_SERIES:
        raise fault(f"a chart takes from 1 to {MAX_SERIES} rolls")
    results = {label: rules.evaluate(text) for label, text in rolls.items()}
    for label, result in results.items():
        if not isinstance(result.value, Distribution):
            hint = "chart a roll such as `2d6`, or a derived table"
            raise fault(f"`{rolls[label]}` rolls no dice", rolls[label].span, hint)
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
    style, mark = "percent" if peak >= Fraction(2, 25) else "percent 1", rules.decimal_mark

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
        title=next(iter(rolls)) if len(rolls) == 1 else "",
        notes=(cut,) if is_cut else (),
    )


def _ends(roll: Distribution) -> tuple[Fraction, Fraction]:
    """The results worth drawing: a long or endless roll loses the thin end of each tail."""
    outcomes, chances = zip(*roll.items(), strict=True)
    first, last, is_long = 0, len(outcomes) - 1, len(outcomes) > WHOLE_ROLL
    faint = max(chances) / 50

    def thin(run: Sequence[Fraction]) -> int:
        kept = (t > THIN_TAIL or c > faint for t, c in zip(accumulate(run), run, strict=True))
        return next(index for index, keeps in enumerate(kept) if keeps)

    if roll.endless_below or (is_long and roll.bounded):
        first += thin(chances)
    if roll.endless_above or (is_long and roll.bounded):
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
