"""Reads a number that a player types. `templates/sheet/calculate.js` does the same.

It takes fewer spellings than a table's cell does, because players mean other things by some:
`10/10` is ten hit points out of ten.
"""

from __future__ import annotations

import re
from fractions import Fraction

_PLAIN = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\t\u00a0\u2009\u202f\u3000", " ")
    | {"’": "'", "⁄": "/", "¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"}
)
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_SIGNED = re.compile(r" *([-+]?) *(.*?) *")
_FRACTION = re.compile(r"(?:([0-9]{1,8}) +)?([0-9]{1,3})/([0-9]{1,3})")
_DECIMAL = re.compile(r"([1-9][0-9]{0,2}(?:[,' ][0-9]{3}){1,2}|[0-9]{0,9})(?:\.([0-9]{1,3}))?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def read_typed(text: str, decimal_mark: str) -> Fraction | None:
    """None if `text` is not a number, or could be either of two."""
    text = text.translate(_PLAIN)
    if decimal_mark == ",":
        text = text.translate(_SWAPPED_MARKS)
    signed = _SIGNED.fullmatch(text)
    if not signed or (size := _unsigned(signed[2])) is None:
        return None
    return -size if signed[1] == "-" else size


def _unsigned(text: str) -> Fraction | None:
    if found := _FRACTION.fullmatch(text):
        units, over, under = map(int, found.groups("0"))
        return units + Fraction(over, under) if 0 < over < under else None
    # Many players write two thousand as `2.000`, whatever the book's language.
    if text and not _GROUPED.fullmatch(text) and (found := _DECIMAL.fullmatch(text)):
        places = found[2] or ""
        return Fraction(int(re.sub("[^0-9]", "", found[1]) + places), 10 ** len(places))
    return None
