"""Sorts the marked terms of a book into an index."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from rulewright.document.manuscript import Anchor
from rulewright.document.passes.collation import sort_key

MOST_KEPT_SUB_ENTRIES = 8
"""A column may break among more than these, after the first two."""


@dataclass(frozen=True)
class Entry:
    text: str
    is_sub_entry: bool
    pages: tuple[tuple[int, str], ...]
    """Each page number, with the id of the first mark on that page."""
    keeps_with_next: bool


def make_index(
    terms: Iterable[Anchor], numbers: Mapping[str, int], language: str
) -> list[tuple[str, list[Entry]]]:
    """The entries under each initial. "Saves: poison" is a sub-entry of "Saves"."""
    spellings: dict[tuple[str, str], str] = {}
    pages: dict[tuple[str, str], dict[int, str]] = {}
    for term in terms:
        main, _, sub = (part.strip() for part in term.text.partition(": "))
        for key, text in ((main.casefold(), ""), main), ((main.casefold(), sub.casefold()), sub):
            spellings.setdefault(key, text)
            pages.setdefault(key, {})
        if term.id in numbers:
            pages[key].setdefault(numbers[term.id], term.id)
    keys = sorted(pages, key=lambda key: (sort_key(key[0], language), sort_key(key[1], language)))
    kept: set[tuple[str, str]] = set()
    for _, family in groupby(keys, lambda key: key[0]):
        leading = list(family)[:-1]
        kept.update(leading if len(leading) <= MOST_KEPT_SUB_ENTRIES else leading[:2])

    def entry(key: tuple[str, str]) -> Entry:
        return Entry(spellings[key], bool(key[1]), tuple(sorted(pages[key].items())), key in kept)

    return [
        (initial, list(map(entry, group)))
        for initial, group in groupby(keys, lambda key: _initial(key[0], language))
    ]


def _initial(term: str, language: str) -> str:
    """The letter to file a term under: É goes with E in French, but Ś is its own in Polish."""
    first = next((character for character in term if character.isalnum()), "")
    if not first.isalpha():
        return "#"
    base = unicodedata.normalize("NFD", first)[0]
    is_own_letter = sort_key(first + "a", language) > sort_key(base + "z", language)
    return (first if is_own_letter else base).upper()
