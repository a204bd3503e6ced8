"""Reduces a CSS value to the plain words, numbers and colours that every e-reader can parse."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import tinycss2
from tinycss2.ast import Node as Token
from tinycss2.color4 import parse_color

from rulewright.pictures.units import PIXELS_PER_UNIT
from rulewright.theme.palette import WHITE, mix

LONGEST_VARIABLE = 10_000
"""In characters. Variables that repeat each other could otherwise fill the memory."""
_UNITS = {"em", "rem", "ex", "%", "", *PIXELS_PER_UNIT}
_NAME = re.compile(r"-?[^\W\d][\w-]*")
_ARITHMETIC = ("calc", "min", "max", "clamp")

Quantity = tuple[float, str]
"""A number and its unit."""


class Unsupported(Exception):
    """The value cannot be put plainly, so its declaration is left out."""


def substituted(value: str, variable: Callable[[str], str | None]) -> str:
    """A value with each `var()` replaced."""
    if "var(" not in value.lower():
        return value
    return "".join(_substituted(tinycss2.parse_component_value_list(value), variable))


def _substituted(tokens: Sequence[Token], variable: Callable[[str], str | None]) -> Iterator[str]:
    for token in tokens:
        if token.type == "() block":
            yield from ("(", *_substituted(token.content, variable), ")")
        elif token.type != "function":
            yield token.serialize()
        elif token.lower_name != "var":
            yield from (f"{token.lower_name}(", *_substituted(token.arguments, variable), ")")
        else:
            name, *default = _significant(token.arguments)[:2] or [None]
            if (found := variable(getattr(name, "value", ""))) is not None:
                yield found
            elif default == [","]:
                after = token.arguments.index(",") + 1
                yield from _substituted(token.arguments[after:], variable)
            else:
                raise Unsupported


def with_variables(inherited: Mapping[str, str], own: Mapping[str, str]) -> Mapping[str, str]:
    """An element's variables. One that needs itself, or one that is not defined, has no value."""
    values = {name: value for name, value in inherited.items() if name not in own}
    waiting = dict(own)

    def variable(name: str) -> str | None:
        if name in waiting:
            try:
                if len(value := substituted(waiting.pop(name), variable)) <= LONGEST_VARIABLE:
                    values[name] = value
            except (Unsupported, RecursionError):
                return None
        return values.get(name)

    for name in own:
        variable(name)
    return values


def words_of(value: str, type_size: float | None = None) -> list[str]:
    """A value's parts, with sums worked out. With a `type_size`, in points, lengths that are
    fixed become shares of it, so that they follow the reader's size."""
    words = []
    for token in _significant(tinycss2.parse_component_value_list(value)):
        if token in (",", "/") or (token.type == "ident" and _NAME.fullmatch(token.value)):
            words.append(token.value)
        elif token.type == "string":
            words.append(_quoted(token.value))
        elif colour := _colour(token):
            words.append(colour)
        elif _is_call(token, "url") and len(arguments := _significant(token.arguments)) == 1:
            words.append(f"url({_quoted(getattr(arguments[0], 'value', ''))})")
        elif _is_call(token, "counter", "counters"):
            words.append(f"{token.lower_name}({' '.join(words_of(_inside(token)))})")
        else:
            number, unit = _quantity(token)
            if type_size and unit in PIXELS_PER_UNIT:
                number, unit = (
                    number * PIXELS_PER_UNIT[unit] / PIXELS_PER_UNIT["pt"] / type_size,
                    "em",
                )
            elif type_size and unit == "rem":
                unit = "em"
            if not math.isfinite(number):
                raise Unsupported
            words.append(f"{number:.3f}".rstrip("0").rstrip(".") + unit)
    return words


def _quoted(text: object) -> str:
    """A string with no escapes, which EPUBCheck misreads."""
    line = re.sub(r"[\x00-\x1f]", " ", str(text))
    quote = "'" if '"' in line else '"'
    if quote in line or "\\" in line:
        raise Unsupported
    return f"{quote}{line}{quote}"


def as_colour(word: str) -> str | None:
    """One of the words of a value as hex digits, if it is a colour that hides what is under it."""
    colour = _colour(tinycss2.parse_one_component_value(word))
    return None if colour == "transparent" else colour


def _colour(token: Token) -> str | None:
    """A translucent colour is taken to lie on white."""
    colour = parse_color(token)
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    levels = (round(255 * min(1, max(0, share or 0))) for share in colour.to("srgb").coordinates)
    return mix(WHITE, f"#{bytes(levels).hex()}", colour.alpha) if colour.alpha else "transparent"


def _significant(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _is_call(token: Token, *names: str) -> bool:
    return token.type == "function" and token.lower_name in names


def _inside(call: Token) -> str:
    return str(tinycss2.serialize(call.arguments))


def _quantity(token: Token) -> Quantity:
    if token.type == "() block":
        return _sum(_significant(token.content))
    if _is_call(token, *_ARITHMETIC):
        parts = list(map(_sum, _split(_significant(token.arguments), ",")))
        ordered = sorted(number for number, _ in parts)
        place = {"max": -1, "clamp": len(parts) // 2}.get(token.lower_name, 0)
        return ordered[place], _shared_unit(parts)
    units = {"number": "", "percentage": "%", "dimension": getattr(token, "lower_unit", "")}
    unit = units.get(token.type)
    if unit == "ch":
        return token.value / 2, "em"
    if unit is None or unit not in _UNITS:
        raise Unsupported
    return token.value, unit


def _sum(tokens: Sequence[Token]) -> Quantity:
    if len(tokens) % 2 == 0:
        raise Unsupported
    terms = [_quantity(tokens[0])]
    for operator, (number, unit) in zip(tokens[1::2], map(_quantity, tokens[2::2]), strict=True):
        last, last_unit = terms[-1]
        if operator in ("+", "-"):
            terms.append((number if operator == "+" else -number, unit))
        elif operator == "*" and not (unit and last_unit):
            terms[-1] = last * number, unit or last_unit
        elif operator == "/" and number and not unit:
            terms[-1] = last / number, last_unit
        else:
            raise Unsupported
    return sum(number for number, _ in terms), _shared_unit(terms)


def _shared_unit(quantities: Sequence[Quantity]) -> str:
    if len({unit for _, unit in quantities}) > 1:
        raise Unsupported
    return quantities[0][1]


def _split(tokens: Sequence[Token], separator: str) -> list[Sequence[Token]]:
    cuts = [index for index, token in enumerate(tokens) if token == separator]
    return [tokens[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]
