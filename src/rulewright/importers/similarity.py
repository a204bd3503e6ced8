"""Compares the cells and headings of two documents, ignoring their punctuation."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache

from rulewright.rules.grid import Cell
from rulewright.rules.names import plain
from rulewright.rules.numerals import DASHES, is_dash, parse_number
from rulewright.rules.ranges import Band, parse_band

_STOP_WORDS = frozenset(("a", "an", "and", "by", "for", "of", "or", "per", "the", "to"))
_NUMBER_WITH_UNIT = re.compile(r"([$€£¥]|[^\W\d]*) ?(.*?[0-9¼-¾⅐-⅞]\+?) ?([^\W\d]*|[%$€£¥])\.?")


def split_unit(text: str) -> tuple[str, str]:
    """Split a number from its unit: `2 dice` into `2` and `dice`, `HD 3+` into `3+` and `HD`."""
    text = " ".join(plain(text).split())
    found = _NUMBER_WITH_UNIT.fullmatch(text)
    if not found or (found[1] and found[3]) or found[1].lower() == "d" or parse_band(text):
        return text, ""
    return (found[2], found[1] or found[3]) if parse_band(found[2]) else (text, "")


def is_same_unit(first: str, second: str) -> bool:
    """Whether two spellings are one unit: `d`, `die` and `dice` are; `gp` and `sp` are not."""
    short, long = sorted((first.casefold(), second.casefold()), key=len)
    return long.startswith(short) or (short, long) == ("die", "dice")


@lru_cache(maxsize=4096)
def band_ignoring_unit(text: str) -> Band | None:
    return parse_band(split_unit(text)[0])


@lru_cache(maxsize=4096)
def _normalised(text: str) -> str:
    text = re.sub(f"[{re.escape(DASHES)}]", "-", plain(text).casefold().replace("’", "'"))
    return "" if is_dash(text) else re.sub(r"(?<![0-9])\s+|\s+(?![0-9])", "", text)


@lru_cache(maxsize=4096)
def word_stems(text: str) -> frozenset[str]:
    """Rough stems, so that `Levels` matches `level` and `petrify` matches `petrification`."""
    words = re.findall(r"[^\W\d_]+|[0-9]+", text.casefold())
    return frozenset(word.removesuffix("s")[:5] for word in words if word not in _STOP_WORDS)


def similarity(first: str, second: str) -> float:
    """From 0 for no word in common, to 1 for the same words."""
    ours, theirs = word_stems(first), word_stems(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours and theirs else 0.0


def agrees(cell: Cell, text: str) -> bool:
    """Whether a book's cell says what a document's does."""
    if _normalised(cell.text) == _normalised(text):
        return True
    if not _normalised(text):
        return is_dash(text) and cell.value == 0
    (ours, our_unit), (theirs, their_unit) = split_unit(cell.text), split_unit(text)
    if not is_same_unit(our_unit, their_unit):
        return False
    number = parse_number(theirs)
    if (band := band_ignoring_unit(cell.text)) is None:
        return isinstance(cell.value, Fraction) and cell.value == number
    if number is not None:
        return parse_number(ours) == number or (band.point == number)
    return band == band_ignoring_unit(text)


def is_rewording(cell: Cell, text: str) -> bool:
    """Whether two cells of prose that differ still hold the same numbers."""
    ours, theirs = (re.findall(r"[-+<>]?[0-9¼-¾]+\+?", _normalised(t)) for t in (cell.text, text))
    is_prose = min(len(cell.text.split()), len(text.split())) > 2
    return is_prose and ours == theirs
