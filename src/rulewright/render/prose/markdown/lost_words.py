"""The check that every word of a chapter's Markdown reached its HTML."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import unescape
from xml.etree.ElementTree import Element

from rulewright.render.prose.tokens import restore

_WORD = re.compile(r"[^\W_]+")


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def _printed(root: Element) -> Iterator[str]:
    for element in root.iter():
        yield element.text or ""
        yield element.tail or ""
        if element.tag in ("img", "embed"):
            yield from (element.get(name, "") for name in ("alt", "key"))


def lost_words(lines: Mapping[int, str], root: Element, unprinted: Iterable[str]) -> dict[int, str]:
    """The first missing word of each line. `unprinted` is the source that was read as syntax."""
    typed = {number: unescape(restore(line)) for number, line in lines.items()}
    expected = _words("\n".join(typed.values()))
    output = " ".join(_printed(root))
    # Code keeps an entity as typed, and so may count either way.
    printed = _words(output) | _words(unescape(output)) if "&" in output else _words(output)
    missing = expected - printed - _words(unescape(restore(" ".join(unprinted))))
    if not missing:
        return {}
    # Taking out a tag or a comment can join the two halves of a word.
    joined = " ".join((printed - expected).elements())
    lost: dict[int, str] = {}
    for word, count in missing.items():
        if joined.count(word) < count:
            line = next(n for n, text in typed.items() if word in text and word in _words(text))
            lost.setdefault(line, word)
    return lost
