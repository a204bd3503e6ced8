"""Finds which dice a book rolls."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES

USUAL_DICE = (20, 6, 8, 12)
LEAST_SHARE = 0.1
"""A die is left out if it is named less than this share as often as the main one."""
_DIE = re.compile(r"\b\d*[dwk](4|6|8|10|12|20|100)(?![\d_])", re.IGNORECASE)
"""German writes W6, and Polish k6."""


def dice_of(book: Book) -> tuple[int, ...]:
    """Their sides: the main die, then the others by size.

    Chapters are read only if the rules name no dice, so that editing one seldom changes the art.
    """
    counts = _count(book.rules.declared.contents.values()) or _count(_chapters(book))
    if not counts:
        return USUAL_DICE
    main = max(counts, key=lambda sides: (counts[sides], sides))
    others = (n for n in sorted(counts) if n != main and counts[n] >= LEAST_SHARE * counts[main])
    return main, *others


def _count(texts: Iterable[str]) -> Counter[int]:
    found = (int(sides) for text in texts for sides in _DIE.findall(text))
    return Counter(10 if sides == 100 else sides for sides in found)


def _chapters(book: Book) -> Iterable[str]:
    files, location = book.files, book.location
    only = location.only_chapter
    paths = [location.path(only)] if only else files.walk(location.folder)
    chapters = (path for path in paths if path.lower().endswith(MARKDOWN_SUFFIXES))
    return (files.read_bytes(path).decode("latin-1") for path in chapters)
