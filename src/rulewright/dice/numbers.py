"""Helpers for exact numbers: rounding, writing out, and square roots."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import isqrt

Number = int | Fraction
Scalar = Number | str
"""A number or a label. True and false are 1 and 0."""

ROOT_PLACES = 30


def round_half_away(value: Number, places: int = 0) -> Fraction:
    """The one rounding rule: halves go away from zero, so 62.5 is 63 and -62.5 is -63."""
    units = rounded_units(value, places)
    return Fraction(units, 10**places) if places >= 0 else Fraction(units * 10**-places)


def rounded_units(value: Number, places: int) -> int:
    """`round_half_away`, counted in units of the last place: 0.625 to two places is 63."""
    up, down = (10**places, 1) if places >= 0 else (1, 10**-places)
    top, bottom = value.numerator * up, value.denominator * down
    size: int = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def int_if_whole(value: Number) -> Number:
    """Turn a whole `Fraction` into an `int`, which is far quicker to work with."""
    return value.numerator if value.denominator == 1 else value


def exact_text(value: Scalar) -> str:
    """Write a value in full, as `83/96` or `3`. `str` refuses more than 4,300 digits."""
    if isinstance(value, str):
        return value
    top = str(Decimal(value.numerator))
    return top if value.denominator == 1 else f"{top}/{Decimal(value.denominator)}"


def simplest_between(low: Number, high: Number) -> Fraction:
    """The fraction with the smallest terms that lies strictly between two different numbers."""
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -simplest_between(-high, -low)
    # Follow both continued fractions for as long as they agree.
    a, b, c, d = low.numerator, low.denominator, high.numerator, high.denominator
    top, bottom, last_top, last_bottom = 1, 0, 0, 1
    while ((whole := a // b) + 1) * d >= c:
        top, last_top = whole * top + last_top, top
        bottom, last_bottom = whole * bottom + last_bottom, bottom
        a, b, c, d = d, c - whole * d, b, a - whole * b
    return Fraction((whole + 1) * top + last_top, (whole + 1) * bottom + last_bottom)


def square_root(value: Number) -> tuple[Number, bool]:
    """The root, and whether it is exact. An inexact one is right to 30 digits."""
    product = value.numerator * value.denominator
    if (root := isqrt(product)) ** 2 == product:
        return int_if_whole(Fraction(root, value.denominator)), True
    scale = 10**ROOT_PLACES
    return Fraction(isqrt(product * scale**2), value.denominator * scale), False
