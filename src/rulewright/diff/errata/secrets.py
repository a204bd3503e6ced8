"""Tells whether deleted words have been hidden from the players, and not only deleted.

They may have been reworded on the way, so it looks for shared words and short phrases.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulewright.diff.errata.marking import UNSPACED

LONGEST_PHRASE = 3
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_SENTENCE_END = re.compile(r"(?<=[.!?;。])\s*")
_NOT_WORDS = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{[#.:][^}\n]*\}|\]\([^)\n]*\)")
_CONDITIONAL = re.compile(r"\{%-?\s*if\b.*?endif\s*-?%\}", re.DOTALL)

Phrase = tuple[str, ...]


class Secrets:
    def __init__(self, public: Iterable[str], everything: Iterable[str]) -> None:
        """Both are texts of the new version: the players', and those that anybody may read."""
        shown = set(public)
        self._public = {phrase for text in shown for phrase in _phrases(text)}
        others = (text for text in set(everything) if text not in shown)
        self._hidden = {phrase for text in others for phrase in _phrases(text)} - self._public

    def hides(self, words: str, before: str = "", after: str = "") -> bool:
        """Whether any sentence of `words` is now hidden. The others are the words around them."""
        first, last = _WORD.findall(before)[-1:], _WORD.findall(after)[:1]
        in_place = " ".join([*first, words, *last])
        return any(map(self._is_hidden, {words, in_place, *_SENTENCE_END.split(words)}))

    def _is_hidden(self, text: str) -> bool:
        """Whether half of the words, pairs or triples that players have lost are now hidden."""
        gone = set(_phrases(text)) - self._public
        for length in range(1, LONGEST_PHRASE + 1):
            own = {phrase for phrase in gone if len(phrase) == length}
            if own and 2 * len(own & self._hidden) >= len(own):
                return True
        return False


def words_of_source(markdown: str) -> list[str]:
    """A file's paragraphs and comments, without its tags, attributes and links' addresses.

    The wording for another value of an option is no secret, if it was printed before.
    """
    markdown = _CONDITIONAL.sub(lambda found: found[0] if "gm" in found[0] else " ", markdown)
    return _NOT_WORDS.sub(" ", markdown).split("\n\n")


def _phrases(text: str) -> Iterator[Phrase]:
    words = _WORD.findall(text.casefold())
    for length in range(1, LONGEST_PHRASE + 1):
        yield from zip(*(words[start:] for start in range(length)), strict=False)
