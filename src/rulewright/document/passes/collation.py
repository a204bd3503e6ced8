"""Alphabetical order as a dictionary of the book's language has it."""

from __future__ import annotations

import re
import unicodedata

from rulewright.sources.files import natural_order

# Letters that a language files apart, in order, after the letter that they follow.
_OWN_LETTERS = {
    "cs": "cč rř sš zž",
    "da": "zæøå",
    "es": "nñ",
    "fi": "zåäö",
    "hu": "oö uü",
    "nb": "zæøå",
    "nn": "zæøå",
    "no": "zæøå",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "ru": "ий",
    "sk": "aä cč oô sš zž",
    "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü",
}
_UNDECOMPOSED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
)
_LAST = 0x10FF00


def sort_key(text: str, language: str) -> tuple[list[tuple[int, int, str]], str, str]:
    """Case, punctuation and, where the language ignores them, accents only break ties."""
    own = {
        ord(letter): group[0] + chr(_LAST + rank)
        for group in _OWN_LETTERS.get(language.partition("-")[0], "").split()
        for rank, letter in enumerate(group[1:])
    }
    folded = text.casefold()
    letters = unicodedata.normalize("NFKD", folded.translate(own).translate(_UNDECOMPOSED))
    bare = re.sub(f"[^\\w\\s{chr(_LAST)}-{chr(_LAST + 9)}]", "", letters)
    return natural_order(" ".join(bare.split())), folded, text
