"""The check that every word of a chapter's Markdown reached its tree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import unescape

from rulewright.document.nodes import Content, Picture, TagCall, walk
from rulewright.document.tokens import restore

_WORD = re.compile(r"[^\W_]+")


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def _printed(content: Content) -> Iterator[str]:
    for node in walk(content):
        yield from (child for child in node.children if isinstance(child, str))
        if isinstance(node, Picture | TagCall):
            yield node.alt if isinstance(node, Picture) else node.key


def lost_words(lines: Mapping[int, str], tree: Content, syntax: Iterable[str]) -> dict[int, str]:
    """The first missing word of each line. `syntax` is the source that is not meant to print."""
    typed = {number: unescape(restore(line)) for number, line in lines.items()}
    expected = _words("\n".join(typed.values()))
    output = " ".join(_printed(tree))
    # Code keeps an entity as typed, and so may count either way.
    printed = _words(output) | _words(unescape(output)) if "&" in output else _words(output)
    missing = expected - printed - _words(unescape(restore(" ".join(syntax))))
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
