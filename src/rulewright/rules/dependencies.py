"""Records what is asked of the rules, to know when something made from the answers is stale."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rulewright.diagnostics import Source, Span, Text
from rulewright.sources.cache import Cache


@dataclass(frozen=True)
class Quotation:
    """A value from the rules that is printed in a chapter, a screen or a sheet."""

    span: Span
    formula: str
    arguments: str
    """What else was asked for, such as the format. It tells two uses of a formula apart."""
    text: str
    """The value as it prints."""
    source: Source = field(compare=False)


@dataclass
class Recording:
    """What one piece of work asked of the rules. Each field is a set that keeps its order."""

    formulas: dict[str, None] = field(default_factory=dict)
    """The formulas and names whose values it used."""
    tables: dict[str, None] = field(default_factory=dict)
    """The tables that it read whole. Their rows carry line numbers, so those count too."""
    quotations: dict[Quotation, None] = field(default_factory=dict)


class DependencyRecorder:
    """`Rules` reports every request here, and each recording that is in progress notes it.

    A result is cached with its recording, and is reused while the version of all that was asked
    for stays the same. `diff` uses a recording to find the values that a book quotes.
    """

    def __init__(self, version_of: Callable[[Iterable[str], Iterable[str]], str]) -> None:
        """`version_of` takes the formulas and the tables of a recording."""
        self._version_of = version_of
        self._active: list[Recording] = []

    @contextmanager
    def recording(self) -> Iterator[Recording]:
        """Recordings may be nested."""
        self._active.append(recording := Recording())
        try:
            yield recording
        finally:
            self._active.pop()

    @property
    def is_recording(self) -> bool:
        return bool(self._active)

    def note(self, formulas: Sequence[str] = (), tables: Sequence[str] = ()) -> None:
        for recording in self._active:
            recording.formulas.update(dict.fromkeys(map(str, formulas)))
            recording.tables.update(dict.fromkeys(map(str, tables)))

    def quote(self, typed: str, formula: str, arguments: str, text: str) -> None:
        """Note a value that prints as `text`, if `typed` says where the author asked for it."""
        if isinstance(typed, Text):
            quotation = Quotation(typed.span, formula, arguments, text, typed.source)
            for recording in self._active:
                recording.quotations[quotation] = None

    def store(self, cache: Cache, key: str, recording: Recording, result: object) -> None:
        """Cache a result as JSON. `key` must cover the text of each file that it quoted in."""
        formulas, tables = list(recording.formulas), list(recording.tables)
        quotations = [
            (q.span.path, q.span.line, q.span.column, q.formula, q.arguments, q.text)
            for q in recording.quotations
        ]
        entry = [self._version_of(formulas, tables), formulas, tables, quotations, result]
        cache.put(key, json.dumps(entry).encode())

    def load(self, cache: Cache, key: str, sources: Mapping[str, Source]) -> Any:
        """The stored result, or `None` if it is missing or stale.

        What it asked for is noted again. `sources` are the files that it quoted in, by path.
        """
        if (entry := cache.get(key)) is None:
            return None
        version, formulas, tables, quotations, result = json.loads(entry)
        if version != self._version_of(formulas, tables):
            return None
        self.note(formulas, tables)
        for path, line, column, *quoted in quotations if self.is_recording else ():
            self.quote(Text("", sources[path], line, column), *quoted)
        return result
