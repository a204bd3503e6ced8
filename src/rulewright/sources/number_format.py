"""A workbook's number formats, such as `#,##0" gp"`, applied as a spreadsheet applies them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)(?:-[0-9A-F]{1,4}|-[a-z-]+)?\]'
    r"|\[(?P<test>[<>]=?|<>|=) *(?P<bound>-?[0-9]+(?:\.[0-9]+)?)\]"
    r"|\[(?P<colour>black|blue|cyan|green|magenta|red|white|yellow|color ?[0-9]+)\]"
    r"|(?P<padding>[_*].)|(?P<general>general|[#0.]+e[+-]0+)|.",
    re.IGNORECASE | re.DOTALL,
)
_TESTS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
# Placeholders in a section's pattern: for its next literal, and for the number in General format.
_LITERAL, _GENERAL = "\0", "\1"
_FRACTION = re.compile(r"(?:([#0?,]+)[ \0]+)?[#0?]+ */ *([1-9][0-9]*|[#0?]+)")
_DIGITS = re.compile(r"\.?[#0?](?:.*[#0?])?\.?,*", re.DOTALL)
_TIME_PART = re.compile(r"\[(?:h+|m+|s+)\]|am/pm|h+|m+|s+", re.IGNORECASE)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


class UnsupportedFormat(Exception):
    """Raised when we cannot tell what the spreadsheet would show for a value."""


@dataclass
class _FormatSection:
    """One of the up to four parts of a format, between semicolons."""

    pattern: str = ""
    literals: list[str] = field(default_factory=list)
    condition: tuple[str, Decimal] | None = None
    colour: str = ""

    def with_literals(self, text: str) -> str:
        literals = iter(self.literals)
        return re.sub(_LITERAL, lambda _: next(literals), text).strip()


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_FormatSection, ...]:
    sections = [_FormatSection()]
    for token in _TOKEN.finditer(code):
        section, kind = sections[-1], token.lastgroup
        if token[0] == ";":
            sections.append(_FormatSection())
        elif kind in ("quoted", "escaped", "currency"):
            section.pattern += _LITERAL
            section.literals.append(token[kind])
        elif kind == "bound":
            section.condition = token["test"], Decimal(token["bound"])
        elif kind == "colour":
            section.colour = token[kind].lower().replace(" ", "")
        elif kind != "padding":
            section.pattern += _GENERAL if kind == "general" else token[0]
    return tuple(sections)


def _text_section(code: str) -> _FormatSection | None:
    *others, last = _sections(code)
    return last if len(others) == 3 or "@" in last.pattern else None


def _number_section(number: Decimal, code: str) -> _FormatSection | None:
    text = _text_section(code)
    sections = [section for section in _sections(code) if section is not text] or _sections(code)
    implied = {2: [">="], 3: [">", "<"]}.get(len(sections), [])
    for index, section in enumerate(sections):
        condition = section.condition or (implied[index:] and (implied[index], Decimal(0)))
        if not condition or _TESTS[condition[0]](number, condition[1]):
            return section
    return None


def is_white(value: Decimal | str, code: str) -> bool:
    """Whether the format shows this value in white, as `[White]0` does."""
    section = _text_section(code) if isinstance(value, str) else _number_section(value, code)
    return section is not None and section.colour in ("white", "color2")


def format_text(text: str, code: str) -> str:
    if section := _text_section(code):
        return section.with_literals(section.pattern.replace("@", _GENERAL)).replace(_GENERAL, text)
    return text


def format_number(number: Decimal, code: str, decimal_mark: str = ".") -> str:
    """A number as the format shows it, but with no exponent and no padding spaces."""
    section = _number_section(number, code)
    if section is None or re.search(r'[\["dmyhs]', section.pattern, re.IGNORECASE):
        raise UnsupportedFormat
    shown = _format_magnitude(abs(number), section, decimal_mark)
    if number >= 0 or shown == _format_magnitude(Decimal(0), section, decimal_mark):
        return shown
    # Add a minus sign, unless the format already shows negatives in a way that prints.
    bounds = [Decimal(0), *(abs(s.condition[1]) for s in _sections(code) if s.condition)]
    positives = (bound + step for bound in bounds for step in (0, Decimal("1e-9")) if bound + step)
    is_shared = any(_number_section(positive, code) is section for positive in positives)
    opposite = _number_section(-number, code)
    looks_positive = opposite and shown == _format_magnitude(-number, opposite, decimal_mark)
    return f"-{shown}" if is_shared or looks_positive else shown


def format_time(seconds: int, code: str) -> str:
    """A time of day or a duration, as `h:mm` or `[mm]:ss` shows it."""
    section = _sections(code)[0]
    if re.search(r"[\[dy0/]", _TIME_PART.sub("", section.pattern), re.IGNORECASE):
        raise UnsupportedFormat

    def part(found: re.Match[str]) -> str:
        letters = found[0].lower().strip("[]")
        if letters == "am/pm":
            return "PM" if seconds // 3600 % 24 >= 12 else "AM"
        count = seconds // _SECONDS_IN[letters[0]]
        if letters[0] == "h" and "am/pm" in section.pattern.lower():
            count = count % 12 or 12
        elif not found[0].startswith("["):
            count %= 24 if letters[0] == "h" else 60
        return str(count).zfill(len(letters))

    # Some spreadsheets add seconds to a typed `1:30`.
    pattern = section.pattern if seconds % 60 else re.sub("(?i)(?<=:mm):ss", "", section.pattern)
    return section.with_literals(_TIME_PART.sub(part, pattern))


def _format_magnitude(magnitude: Decimal, section: _FormatSection, mark: str) -> str:
    pattern = section.pattern.replace("@", _GENERAL)
    magnitude *= 100 ** pattern.count("%")
    if found := re.search(_GENERAL, pattern):
        digits = f"{magnitude.normalize():f}"
    elif found := _FRACTION.search(pattern):
        return _format_fraction(Fraction(magnitude), found, section)
    elif found := _DIGITS.search(pattern):
        digits = _format_decimal(magnitude, found[0])
    else:
        return section.with_literals(pattern)
    if mark == ",":
        digits = digits.translate(str.maketrans(".,", ",."))
    return section.with_literals(pattern[: found.start()] + digits + pattern[found.end() :])


def _format_fraction(magnitude: Fraction, found: re.Match[str], section: _FormatSection) -> str:
    has_whole, denominator_pattern = found[1], found[2]
    is_fixed = denominator_pattern[0] in "123456789"
    if not is_fixed:
        magnitude = magnitude.limit_denominator(10 ** len(denominator_pattern) - 1)
    denominator = int(denominator_pattern) if is_fixed else magnitude.denominator
    numerator = int(magnitude * denominator + Fraction(1, 2))
    whole, numerator = divmod(numerator, denominator) if has_whole else (0, numerator)
    fraction = f"{numerator}/{denominator}" if numerator or not has_whole else ""
    units = f"{whole:{',' * (',' in (has_whole or ''))}}"
    is_whole_shown = whole or not fraction or "0" in (has_whole or "")
    between = found[0][len(has_whole or "") :].count(_LITERAL) * _LITERAL or " "
    digits = f"{units if is_whole_shown else ''}{between * bool(has_whole)}{fraction}"
    before, after = found.string[: found.start()], found.string[found.end() :]
    return " ".join(section.with_literals(before + digits + after).split())


def _format_decimal(magnitude: Decimal, pattern: str) -> str:
    """Fill in `pattern`: the placeholders from first to last, with any commas after them."""
    before, point, after = pattern.partition(".")
    # A comma that no digit follows divides by a thousand.
    commas = sum(len(side) - len(side.rstrip(",")) for side in (before, after))
    before, after = before.rstrip(","), after.replace(",", "")
    places = len(re.findall("[#0?]", after))
    magnitude = magnitude.scaleb(-3 * commas).quantize(
        Decimal(10) ** -places, ROUND_HALF_UP, Context(400)
    )
    whole, _, part = f"{magnitude:f}".partition(".")
    whole = _fill_placeholders(before.replace(",", "")[::-1], whole.lstrip("0")[::-1])[::-1]
    if "," in before:
        if not re.fullmatch("[#0?,]+", before):
            raise UnsupportedFormat
        whole = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", ",", whole)
    part = _fill_placeholders(after, part.rstrip("0"))
    return whole + (point if re.search("[0-9]", part) else "") + part


def _fill_placeholders(pattern: str, digits: str) -> str:
    """Put one digit in each placeholder, and all that are left in the last."""
    pieces = re.split("([#0?])", pattern)
    places = range(1, len(pieces), 2)
    for count, index in enumerate(places):
        taken = digits[count:] if index == places[-1] else digits[count : count + 1]
        pieces[index] = taken or pieces[index].strip("#?")
    return "".join(pieces) if places else digits + pattern
