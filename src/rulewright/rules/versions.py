"""Hashes that tell whether a table or a formula could have changed, without computing it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rulewright.diagnostics import Text
from rulewright.sources.cache import key_of
from rulewright.sources.yaml_text import Node

CLAIMS = "all claims"
"""The claims together count as one definition, under this name."""


def content_of(node: Node) -> str:
    """A YAML node as one string, without its comments, layout or line numbers."""
    if isinstance(node, Text):
        return f"{len(node)}:{node};"
    if isinstance(node, dict):
        return "{" + ",".join(content_of(k) + content_of(v) for k, v in node.items()) + "}"
    return "[" + ",".join(map(content_of, node)) + "]"


class Versions:
    """Hashes a text together with every definition that it depends on.

    A text depends on each definition whose name appears in it, ignoring case and punctuation, and
    on all that those depend on. That may find too many dependencies, but never too few.
    """

    def __init__(self, contents: Mapping[str, str], decimal_mark: str) -> None:
        """`contents` has the text of each definition, by its name."""
        self._contents, self._decimal_mark = contents, decimal_mark
        self._names = frozenset(contents)

    def of(self, texts: Iterable[str]) -> str:
        """The version of some formulas or names."""
        used: set[str] = set()
        pending = set(names_in(" ".join(texts), self._names))
        while pending:
            used.add(name := pending.pop())
            pending |= names_in(self._contents[name], self._names) - used
        return key_of(self._decimal_mark, *(f"{n}={self._contents[n]}" for n in sorted(used)))


# When the rules are loaded again after an edit, nearly every definition is the same.
@lru_cache(maxsize=2048)
def names_in(text: str, names: frozenset[str]) -> frozenset[str]:
    words = _words(text)
    return frozenset(name for name, spelt in _spellings(names) if spelt in words)


@lru_cache(maxsize=8)
def _spellings(names: frozenset[str]) -> list[tuple[str, str]]:
    return [(name, _words(name).lstrip()) for name in names]


def _words(text: str) -> str:
    """Each word in lower case, and a space after it, so that `hit` is not found in `hits`.

    A name's start is not marked, since a formula may run it into a number or a keyword.
    """
    return re.sub(r"[\W_]+", " ", f"{text} ".casefold())
