"""Formats odds for the terminal: single values, and histograms side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import Any

from rich.cells import cell_len

from rulewright.dice.distribution import Distribution
from rulewright.dice.numbers import Number, exact_text
from rulewright.formula import syntax
from rulewright.formula.odds import Odds
from rulewright.rules.formats import MINUS, format_number

MAX_ROWS = 100
"""With more results than this, neighbours are grouped into one row."""
GROUPED_ROWS = 40
RARE = Fraction(1, 10_000)
"""Each tail of a long or endless roll that is rarer than this is gathered into one row."""
MAX_BAR = 40
LONGEST_FRACTION = 60
GAP = "  "
_EIGHTHS = " ▏▎▍▌▋▊▉"


@dataclass(frozen=True)
class _HistogramRow:
    """One row: a label, or the numbers from `low` to `high`. `None` leaves an end open."""

    heading: str
    low: Number | None = None
    high: Number | None = None
    label: str | None = None


def format_odds(found: Sequence[Odds], width: int, *, every_result: bool = False) -> str:
    rolls = [(o, o.result.value) for o in found if isinstance(o.result.value, Distribution)]
    values = [odds for odds in found if not isinstance(odds.result.value, Distribution)]
    lines = _histograms(rolls, width, every_result) if rolls else []
    lines += [""] * bool(rolls and values)
    named = [[_title(odds)] * (len(found) > 1) + [_single_value(odds)] for odds in values]
    return "\n".join(lines + _aligned(named, left={0, 1}))


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text)


def _title(odds: Odds) -> str:
    return _printable(" ".join(odds.formula.text.split()))


def _format_value(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_format_value, value))}]"
    return _printable(value) if isinstance(value, str) else exact_text(value).replace("-", MINUS)


def _single_value(odds: Odds) -> str:
    value, exact, root = odds.result.value, odds.result.exact, odds.formula.root
    if not isinstance(value, int | Fraction):
        return _format_value(value)
    is_chance = isinstance(root, syntax.Call) and root.name == "chance"
    if is_chance and value in (0, 1) and exact:
        return "1 (certain)" if value else "0 (impossible)"
    rounded = format_number(value, "percent 2" if is_chance else "decimal 4", exact=exact)
    if not exact:
        return f"{rounded} (not exact; the figure behind it is within 1e-12)"
    if len(fraction := _format_value(value)) > LONGEST_FRACTION and value.denominator > 1:
        return f"{rounded} (--json gives the exact fraction)"
    return fraction if value.denominator == 1 else f"{fraction} ({rounded})"


def _rows(rolls: Sequence[Distribution], every_result: bool) -> list[_HistogramRow]:
    numbers = sorted({number for roll in rolls for number in roll.numbers})
    labels = dict.fromkeys(label for roll in rolls for label in roll.labels)
    rows = _number_rows(rolls, numbers, every_result) if numbers else []
    return rows + [_HistogramRow(_printable(label), label=label) for label in labels]


def _number_rows(
    rolls: Sequence[Distribution], numbers: list[Number], every_result: bool
) -> list[_HistogramRow]:
    below, above = any(r.endless_below for r in rolls), any(r.endless_above for r in rolls)
    common = [_common_range(roll) for roll in rolls if roll.numbers]
    first, last = min(low for low, _ in common), max(high for _, high in common)
    shown = [n for n in numbers if (n >= first or not below) and (n <= last or not above)]
    if every_result:
        shown = numbers
    elif len(shown) > MAX_ROWS:
        shown = [number for number in numbers if first <= number <= last]
    if len(shown) <= MAX_ROWS or every_result:
        rows = [_HistogramRow(_format_value(number), number, number) for number in shown]
    else:
        rows = _grouped(numbers, shown[0], shown[-1])
    low, high = rows[0].low or 0, rows[-1].high or 0
    if lower := [number for number in numbers if number < low]:
        rows.insert(0, _HistogramRow(f"≤{_format_value(lower[-1])}", None, lower[-1]))
    if higher := [number for number in numbers if number > high]:
        rows.append(_HistogramRow(f"{_format_value(higher[0])}+", higher[0], None))
    return rows


def _common_range(roll: Distribution) -> tuple[Number, Number]:
    """The lowest and highest result, leaving out the rare tails."""
    known = roll.weight_below(roll.numbers[-1], inclusive=True)
    rare = floor(known * RARE)
    low = next(n for n in roll.numbers if roll.weight_below(n, inclusive=True) > rare)
    return low, next(n for n in reversed(roll.numbers) if known - roll.weight_below(n) > rare)


def _grouped(numbers: list[Number], first: Number, last: Number) -> list[_HistogramRow]:
    """Rows for groups of results. Every group has the same round width, such as 5 or 20."""
    least = Fraction(last - first, GROUPED_ROWS)
    start = Fraction(1, 10 ** len(exact_text(floor(1 / least))))
    width = next(w for k in count() for m in (1, 2, 5) if (w := start * m * 10**k) >= least)
    groups: dict[int, list[Number]] = {}
    for number in numbers:
        groups.setdefault(ceil(number / width), []).append(number)
    ends = [(group[0], group[-1]) for group in groups.values()]
    ends = [(low, high) for low, high in ends if high >= first and low <= last]
    return [
        _HistogramRow(" to ".join(map(_format_value, dict.fromkeys(pair))), *pair) for pair in ends
    ]


def _chance(roll: Distribution, row: _HistogramRow) -> tuple[Fraction, bool]:
    if row.label is None:
        return roll.within(row.low, row.high)
    return roll.chance(row.label), not any(tail.labelled for tail in roll.tails)


def _percent(chance: Fraction, exact: bool) -> str:
    return format_number(chance, "percent 2", exact=exact)


def _bar(length: Fraction) -> str:
    whole, eighths = divmod(floor(length * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()


def _summary(odds: Odds, roll: Distribution) -> str:
    # An explosion's known results are exact. Otherwise a tail may hide any result.
    is_rounded = any(not tail.settles for tail in roll.tails)
    return ", ".join([*_figures(odds, roll), *["not exact, but within 1e-12"] * is_rounded])


def _figures(odds: Odds, roll: Distribution) -> list[str]:
    if odds.mean is None or (spread := odds.stdev) is None:
        return []
    low, high = _format_value(roll.numbers[0]), _format_value(roll.numbers[-1])
    extent = {
        (False, False): f"{low} to {high}",
        (False, True): f"{low} or more",
        (True, False): f"{high} or less",
        (True, True): "no lowest or highest",
    }[roll.endless_below, roll.endless_above]
    mean = format_number(odds.mean, exact=odds.result.exact)
    figures = [f"mean {mean}", f"spread {format_number(spread, 'decimal 2')}"]
    return figures if any(tail.labelled for tail in roll.tails) else [*figures, extent]


def _histograms(
    rolls: Sequence[tuple[Odds, Distribution]], width: int, every_result: bool
) -> list[str]:
    rows = _rows([roll for _, roll in rolls], every_result)
    chances = [[_chance(roll, row) for row in rows] for _, roll in rolls]
    tallest = max(chance for column in chances for chance, _ in column)
    room = width - 1 - max(len("result"), *(cell_len(row.heading) for row in rows))
    longest = min(MAX_BAR, room // len(rolls) - len("  >99.99%  at least  "))
    marks = [f"({number}) " if len(rolls) > 1 else "" for number in range(1, len(rolls) + 1)]
    table = [["result"], *([row.heading] for row in rows)]
    for (_, roll), column in zip(rolls, chances, strict=True):
        table[0] += ["chance", "at least" if roll.numbers else "", ""]
        for line, row, (chance, exact) in zip(table[1:], rows, column, strict=True):
            ordered = row.label is None and roll.numbers
            at_least = _percent(*roll.within(row.low, None)) if ordered else ""
            bar = _bar(chance / tallest * max(0, longest))
            line += [_percent(chance, exact), at_least, bar]
    if len(rolls) > 1:
        table.insert(0, ["", *(cell for mark in marks for cell in (mark.strip(), "", ""))])
    titles = [
        [mark + _title(odds), _summary(odds, roll)]
        for mark, (odds, roll) in zip(marks, rolls, strict=True)
    ]
    return [*_aligned(titles, left={0, 1}), "", *_aligned(table, set(range(3, len(table[0]), 3)))]


def _aligned(table: Sequence[Sequence[str]], left: set[int]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(at: int, text: str) -> str:
        padding = " " * (widths[at] - cell_len(text))
        return text + padding if at in left else padding + text

    return [
        GAP.join(padded(at, text) for at, text in enumerate(line) if widths[at]).rstrip()
        for line in table
    ]
