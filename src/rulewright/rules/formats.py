"""How numbers print. Rounding never makes the possible look impossible, or the likely certain."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rulewright.diagnostics import did_you_mean, fault
from rulewright.dice.numbers import Number, exact_text, round_half_away, rounded_units

DASH = "—"
MINUS = "−"
THIN_SPACE = "\u202f"
"""Groups digits where the comma is the decimal mark."""
TOLERANCE = Fraction(1, 10**12)
"""The largest error of a value that is not exact."""
MAX_PLACES = 12

NAMES = ("number", "integer", "decimal", "percent", "fraction", "1 in n", "bonus", "dice", "label")
_SYNONYMS = {"1 in n": "one_in", "one in": "one_in", "text": "label", "list": "label"}
_DEFAULT_PLACES = {"percent": 0, "decimal": 2}
_COMMA_LANGUAGES = frozenset(
    "af az be bg bs ca cs da de el eo es et eu fi fo fr gl hr hu hy id is it ka kk lb lt lv mk "  # noqa: SIM905
    "nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi".split()
)
_POINT_REGIONS = frozenset(
    "de-ch de-li it-ch es-mx es-us es-419 es-do es-gt es-hn es-ni es-pa es-pe es-pr es-sv".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Format:
    kind: str
    places: int = 0
    die: str = "d"


def decimal_mark_for(language: str) -> str:
    """The decimal mark of a language tag such as `de` or `pt-BR`."""
    tag = language.lower().replace("_", "-")
    return "," if tag.split("-")[0] in _COMMA_LANGUAGES and tag not in _POINT_REGIONS else "."


@lru_cache(maxsize=256)
def parse_format(text: str) -> Format:
    """A format's name, with the places of `percent 1` or the die of `dice d6`."""
    words = " ".join(re.sub(r"[():_]", " ", text.lower()).split())
    if words in _SYNONYMS:
        return Format(_SYNONYMS[words])
    kind, _, detail = words.partition(" ")
    if kind not in NAMES:
        raise fault(f"there is no format `{text}`", hint=did_you_mean(kind, NAMES))
    if not detail:
        return Format(kind, _DEFAULT_PLACES.get(kind, 0))
    if kind in _DEFAULT_PLACES and detail in map(str, range(MAX_PLACES + 1)):
        return Format(kind, int(detail))
    if kind == "dice" and re.fullmatch(r"d([0-9]+|%|f)", detail):
        return Format(kind, die=detail.replace("f", "F"))
    hint = f"`percent` and `decimal` take up to {MAX_PLACES} places, and `dice` a die: `dice d6`"
    raise fault(f"the format `{kind}` cannot take `{detail}`", hint=hint)


def with_digits(format: str | None, digits: object) -> str | None:
    """The format, changed to have a tag's `digits` as its number of places."""
    if digits is None:
        return format
    kind = parse_format(format).kind if format else "decimal"
    if kind not in ("percent", "decimal", "number") or not isinstance(digits, int):
        raise fault("`digits` is a whole number, for the formats `percent` and `decimal`")
    return f"{'percent' if kind == 'percent' else 'decimal'} {digits}"


def format_number(
    value: Number, format: str = "number", *, exact: bool = True, decimal_mark: str = "."
) -> str:
    style = parse_format(str(format))
    match style.kind:
        case "percent":
            text = _percent(value, style.places, exact)
        case "decimal":
            text = _decimal(value, style.places, exact)
        case "integer":
            text = _decimal(value, 0, exact)
        case "fraction":
            text = exact_text(value) if exact else "≈" + _significant(value, 4, exact)
        case "one_in":
            text = _one_in(value, exact).replace(",", "," if decimal_mark == "." else THIN_SPACE)
        case "bonus":
            text = ("+" if value > 0 else "") + _number(value, exact)
        case "dice":
            text = _number(value, exact) + style.die
        case _:
            text = _number(value, exact)
    return text.replace("-", MINUS).replace(".", decimal_mark)


def _fixed(units: int, places: int) -> str:
    """A number, given in units of its last place."""
    digits = exact_text(abs(units)).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return "-" + text if units < 0 else text


def _decimal(value: Number, places: int, exact: bool) -> str:
    shown = rounded_units(value, places)
    if shown == 0 and max(value, -value) > (0 if exact else TOLERANCE):
        return f"<{_fixed(1, places)}" if value > 0 else f">{_fixed(-1, places)}"
    return _fixed(shown, places)


def _percent(value: Number, places: int, exact: bool) -> str:
    if exact and value.denominator == 1 and value.numerator in (0, 1):
        return "100%" if value else DASH
    shown, whole = rounded_units(value, places + 2), 10 ** (places + 2)
    slack = 0 if exact else TOLERANCE
    if shown == 0:
        return f"<{_fixed(1, places)}%" if value >= -slack else f">{_fixed(-1, places)}%"
    if shown == whole:
        return f">{_fixed(whole - 1, places)}%" if value <= 1 + slack else ">100%"
    return _fixed(shown, places) + "%"


def _number(value: Number, exact: bool) -> str:
    """In full if three places hold it; otherwise to two, or to two digits if it is small."""
    for places in range(4):
        if 10**places % value.denominator == 0 or (
            not exact and abs(round_half_away(value, places) - value) <= TOLERANCE
        ):
            return _fixed(rounded_units(value, places), places)
    if 10 * abs(value.numerator) < value.denominator:
        return _significant(value, 2, exact)
    return _decimal(value, 2, exact)


def _significant(value: Number, digits: int, exact: bool) -> str:
    places = 0
    while places < MAX_PLACES and abs(value) * 10**places < 10 ** (digits - 1):
        places += 1
    return _decimal(value, places if value else 0, exact)


def _one_in(value: Number, exact: bool) -> str:
    if not 0 <= value <= 1 + (0 if exact else TOLERANCE):
        raise fault(f"{_number(value, exact)} is not a chance, so it cannot print as `1 in n`")
    if exact and value == 0:
        return DASH
    if not exact and value < TOLERANCE * 10**6:
        return "<1 in 1,000,000"
    n = 1 / Fraction(value)
    if (exact and n.denominator == 1) or n >= 10:
        return f"1 in {Decimal(rounded_units(n, 0)):,}"
    for places in (1, 2, 3):
        if (shown := rounded_units(n, places)) > 10**places:
            return f"1 in {_fixed(shown, places)}"
    return ">1 in 1.001"
