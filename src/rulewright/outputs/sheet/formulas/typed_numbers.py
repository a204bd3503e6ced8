"""Reads a number that a player types. `templates/sheet/calculate.js` does the same.

It accepts fewer spellings than a table's cell does, because players mean other things by some:
`10/10` is ten hit points out of ten.
"""

from __future__ import annotations

import re
from fractions import Fraction

_TO_ASCII = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\t\u00a0\u2009\u202f\u3000", " ")
    | {"’": "'", "⁄": "/", "¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"}
)
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_SIGNED = re.compile(r" *([-+]?) *(.*?) *")
_FRACTION = re.compile(r"(?:([0-9]{1,8}) +)?([0-9]{1,3})/([0-9]{1,3})")
_DECIMAL = re.compile(r"([1-9][0-9]{0,2}(?:[,' ][0-9]{3}){1,2}|[0-9]{0,9})(?:\.([0-9]{1,3}))?")
_AMBIGUOUS_DOT = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def parse_typed_number(text: str, decimal_mark: str) -> Fraction | None:
    """The number in `text`, or None if it is not a number or has two readings."""
    text = text.translate(_TO_ASCII)
    if decimal_mark == ",":
        text = text.translate(_SWAPPED_MARKS)
    signed = _SIGNED.fullmatch(text)
    if not signed or (magnitude := _unsigned(signed[2])) is None:
        return None
    return -magnitude if signed[1] == "-" else magnitude


def _unsigned(text: str) -> Fraction | None:
    if found := _FRACTION.fullmatch(text):
        units, numerator, denominator = map(int, found.groups("0"))
        return units + Fraction(numerator, denominator) if 0 < numerator < denominator else None
    # Many players write two thousand as `2.000`, whatever the book's language.
    if text and not _AMBIGUOUS_DOT.fullmatch(text) and (found := _DECIMAL.fullmatch(text)):
        places = found[2] or ""
        return Fraction(int(re.sub("[^0-9]", "", found[1]) + places), 10 ** len(places))
    return None
