"""Numbers as people type them: `−2`, `+1`, `010`, `1.50`, `1,000`, `½`, `1 1/2`."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from functools import cache

MAX_NUMERAL_LENGTH = 400
DASHES = "-‐‑‒–—−"
SIGN = f"[+{re.escape(DASHES)}]"
_VULGAR = "¼-¾⅐-⅞"
_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－．", "0123456789+-.")
_LOCAL_DIE = re.compile(r"(?<![^\W\d])[wk](?=[0-9%])", re.IGNORECASE)
_LOCAL_TERM = r"(?:[0-9]*[wk](?:[0-9]+|%)!?|[0-9]+)"
_LOCAL_ROLL = re.compile(rf"{_LOCAL_TERM}(?: ?[-+*] ?{_LOCAL_TERM})*", re.IGNORECASE)
_GAP = "[ \u00a0\u202f\u2009]"


@cache
def _numeral(decimal_mark: str) -> re.Pattern[str]:
    thousands = "," if decimal_mark == "." else "."
    # A group mark is one only before three digits, so `1,5` is never read as fifteen.
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:[{thousands}'’]|{_GAP})[0-9]{{3}})+"
    return re.compile(
        rf"(?P<sign>{SIGN})?{_GAP}*(?:"
        rf"(?:(?P<mixed>[0-9]+){_GAP}*)?(?P<vulgar>[{_VULGAR}])"
        rf"|(?:(?P<units>[0-9]+){_GAP}+)?(?P<over>[0-9]+)[/⁄](?P<under>0*[1-9][0-9]*)"
        rf"|(?=[{decimal_mark}]?[0-9])(?P<whole>{grouped}|[0-9]*)"
        rf"(?:[{decimal_mark}](?P<places>[0-9]+))?(?:[eE](?P<power>[-+][0-9][0-9]?))?)"
    )


def parse_number(text: str, decimal_mark: str = ".") -> Fraction | None:
    """The value of `text`, if all of it is one number."""
    text = text.strip()
    if len(text) > MAX_NUMERAL_LENGTH:
        return None
    if text.isascii() and text.isdigit():
        return Fraction(int(text))
    text = text.translate(_FULL_WIDTH)
    if not (found := _numeral(decimal_mark).fullmatch(text)):
        return None
    if found["vulgar"]:
        over, under = unicodedata.normalize("NFKC", found["vulgar"]).split("⁄")
        value = int(found["mixed"] or 0) + Fraction(int(over), int(under))
    elif found["over"]:
        value = int(found["units"] or 0) + Fraction(int(found["over"]), int(found["under"]))
    else:
        places = found["places"] or ""
        value = Fraction(int(re.sub("[^0-9]", "", found["whole"]) + places), 10 ** len(places))
        # Spreadsheets save very large and very small numbers as `1.2E+15`.
        value *= Fraction(10) ** int(found["power"] or 0)
    return -value if found["sign"] and found["sign"] != "+" else value


def parse_percent(text: str, decimal_mark: str = ".") -> Fraction | None:
    """The chance that `25%` or a bare `25` stands for."""
    number = parse_number(text.strip().removesuffix("%"), decimal_mark)
    return None if number is None else number / 100


def is_dash(text: str) -> bool:
    return 0 < len(text) <= 3 and not text.strip(DASHES)


def with_english_dice(roll: str) -> str:
    """German `2W6+1` or Polish `2k6+1` as `2d6+1`. Any other formula stays as it is."""
    return _LOCAL_DIE.sub("d", roll) if _LOCAL_ROLL.fullmatch(roll) else roll
