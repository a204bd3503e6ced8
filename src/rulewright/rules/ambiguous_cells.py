"""Cells that a designer could mean in two ways. Each function gives the hint for one, or `None`.

Such a cell prints as typed. It is an error only when something needs its value.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from math import gcd

from rulewright.diagnostics import BookError, Text
from rulewright.dice.numbers import exact_text
from rulewright.formula.ambiguity import two_readings
from rulewright.rules.numerals import parse_number
from rulewright.rules.ranges import parse_band

SHOWS_POINTS = 5
"""A bare number this large shows that a `percent` column counts in points, not in fractions."""

_DIE = r"d[0-9%f(]"
_SPAN = re.compile(r"([0-9]+) ?(?:-|\.\.) ?([0-9]+)(?![0-9d])", re.IGNORECASE)
_ATTACKS = re.compile(rf"([2-9]) ?[x×] ?([0-9]*{_DIE}.*)", re.IGNORECASE)
_DIVIDED_ROLL = re.compile(rf"[^/]*{_DIE}[^/]*//? ?[0-9]+(?: ?[-+*][^/]*)?", re.IGNORECASE)
_MARKED = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})[.,]([0-9]{3})(?![0-9])")
_PAIR = re.compile(r"([1-9][0-9]+)/([0-9]+)")
_DICE_OUTCOMES = (36, 100, 216)


def about_dice(text: str) -> str | None:
    """`text` has its dashes made plain, and its dice in English."""
    if span := _SPAN.match(text):
        low, high = int(span[1][:9]), int(span[2][:9])
        roll = f"{low}d{high // low}" if 0 < low < high and high % low == 0 else None
        hint = f"for a roll, give its dice: `{{text: {text}, value: {roll or 'd6 + 1'}}}`; "
        return hint + f"for a subtraction, `{{text: {text}, formula: {low} - {high}}}`"
    before, slash, after = text.partition("/")
    if slash and "(" not in before and not _DIVIDED_ROLL.fullmatch(text):
        hint = "for several rolls, give each a column, or give their total: "
        hint += f"`{{text: {text}, formula: {text.replace('/', ' + ')}}}`; "
        return hint + f"to divide, `{{text: {text}, formula: {before} / {after}}}`"
    if attacks := _ATTACKS.fullmatch(text):
        times, roll = attacks.groups()
        hint = f"for {times} rolls, write `{{text: {text}, formula: {times} of ({roll})}}`; "
        return hint + f"for one roll multiplied, `{{text: {text}, formula: {times} * ({roll})}}`"
    if choice := re.fullmatch(r"(.+?) (?:or|and) (.+)", text):
        hint = f"for one of them, write `{{text: {text}, value: {choice[1]}}}`; "
        return hint + f"for both, `{{text: {text}, value: {choice[1]} + {choice[2]}}}`"
    return None


def about_marks(text: str, parse: Callable[[str, str], object] = parse_number) -> str | None:
    """For a number such as `1.500`, where nothing shows which mark is the decimal one."""
    if not (found := _MARKED.search(text)) or None in (parse(text, "."), parse(text, ",")):
        return None
    whole, rest = found.groups()
    return f"for thousands, write `{whole}{rest}`; for decimals, `{whole}.{rest}0`"


def refuse_open_marks(text: str, book_mark: str) -> None:
    """Refuse `1.500` outside a table, in a language with a decimal comma."""
    if book_mark == "," and (hint := about_marks(text, parse_band)):
        span = text.span if isinstance(text, Text) else None
        raise BookError(two_readings(f"`{text}`", span, hint))


def about_marks_in_a_table(text: str, is_range: bool) -> str | None:
    if not about_marks(text, parse_band if is_range else parse_number):
        return None
    thousands, decimal = ",." if "." not in text else ".,"
    hint = f'if `{thousands}` marks thousands, give the table `decimal_mark: "{decimal}"`; '
    return hint + f'if it marks decimals, `decimal_mark: "{thousands}"`'


def about_pair(text: str) -> str | None:
    """For `30/120`, which may be a weapon's two ranges: a fraction would be in lowest terms."""
    if not (pair := _PAIR.fullmatch(text)) or int(pair[2]) in _DICE_OUTCOMES:
        return None
    if gcd(int(pair[1]), int(pair[2])) == 1 or not (fraction := parse_number(text)):
        return None
    hint = (
        f"for two figures, give each a column, or choose one: `{{text: {text}, value: {pair[1]}}}`"
    )
    return f"{hint}; for a fraction, `{{text: {text}, value: {exact_text(fraction)}}}`"


def about_double_zero(text: str) -> str:
    hint = f"for the top of percentile dice, write `{{text: {text}, value: 100}}`; "
    return hint + f"for nothing, `{{text: {text}, value: 0}}`"


def may_be_fractions(cells: Iterable[str], decimal_mark: str) -> bool:
    """Whether a `percent` column's bare numbers could be fractions of 1, as `0.25` is."""
    numbers = [abs(n) for cell in cells if (n := parse_number(cell, decimal_mark))]
    return bool(numbers) and min(numbers) < 1 and max(numbers) < SHOWS_POINTS


def about_percent(text: str, decimal_mark: str) -> str | None:
    if not (number := parse_number(text, decimal_mark)):
        return None
    points = 100 * number
    whole, rest = divmod(points, 1)
    spelt = f"{whole} {rest}" if rest and whole > 0 else exact_text(points)
    return f"for a fraction of 1, write `{spelt}%`; for that many points, `{text}%`"


def other_units(used: Sequence[str]) -> frozenset[str]:
    """The units that are not spellings of the first, as `feet` is of `ft`."""
    words = [unit for unit in used if unit[0].isalpha()]
    return frozenset(word for word in words if word[0].casefold() != words[0][0].casefold())


def about_unit(text: str, number: str) -> str:
    hint = f"if its unit is the column's first, write `{{text: {text}, value: {number}}}`; "
    return hint + "if not, give its worth in that unit as the `value`"
