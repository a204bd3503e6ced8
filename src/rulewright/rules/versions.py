"""Tells whether anything that a table depends on has changed, without computing the table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from rulewright.diagnostics import Text
from rulewright.sources.cache import key_of
from rulewright.sources.yaml_text import Node


def as_written(node: Node) -> str:
    """Every scalar with its place, since cells carry their places into the page."""
    if isinstance(node, Text):
        return f"{node.line}:{node.column}:{len(node)}:{node}"
    if isinstance(node, dict):
        return "{" + ",".join(as_written(k) + as_written(v) for k, v in node.items()) + "}"
    return "[" + ",".join(map(as_written, node)) + "]"


class Versions:
    """A definition depends on every other whose name appears in it, however it is spelt there.

    That finds more dependencies than there are, and never fewer.
    """

    def __init__(self, written: Mapping[str, str], settings: str) -> None:
        self._written, self._settings = written, settings
        self._uses: dict[str, list[str]] = {}

    def of(self, name: str) -> str:
        closure = [name]
        for used in closure:
            closure += [other for other in self._used_by(used) if other not in closure]
        return key_of(self._settings, *(f"{n}={self._written.get(n)}" for n in closure))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name: _letters(name) for name in self._written}

    def _used_by(self, name: str) -> list[str]:
        if name not in self._uses:
            text = _letters(self._written.get(name, ""))
            self._uses[name] = [other for other, word in self._spellings.items() if word in text]
        return self._uses[name]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
