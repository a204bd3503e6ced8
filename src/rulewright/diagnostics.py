"""Positions in the author's files, messages about them, and how both are shown."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import groupby
from typing import Any, Literal

EXCERPT_WIDTH = 160
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Span:
    """A place in a file, counted from 1. `excerpt` is the text of that line."""

    path: str
    line: int = 1
    column: int = 1
    excerpt: str = ""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Source:
    """A file's lines, or those of something typed on the command line."""

    path: str
    lines: Sequence[str] = ()

    def span(self, line: int = 1, column: int = 1) -> Span:
        excerpt = self.lines[line - 1] if 0 < line <= len(self.lines) else ""
        return Span(self.path, line, column, excerpt)


class Text(str):
    """A string that remembers where the author typed it."""

    source: Source
    line: int
    column: int

    def __new__(
        cls, value: str, source: Source | None = None, line: int = 1, column: int = 1
    ) -> Text:
        text = super().__new__(cls, value)
        text.source = source or Source("<text>", value.split("\n"))
        text.line, text.column = line, column
        return text

    @classmethod
    def whole(cls, value: str, path: str) -> Text:
        """All of a file or of a command-line argument."""
        return cls(value, Source(path, value.split("\n")))

    def with_value(self, value: str) -> Text:
        """Another string, at this one's position."""
        return Text(value, self.source, self.line, self.column)

    @property
    def span(self) -> Span:
        return self.source.span(self.line, self.column)

    def span_at(self, offset: int) -> Span:
        """Where the character at `offset` stands in the file.

        YAML drops quotes and folds lines, so the visible characters are matched up in order.
        """
        *above, last = self[: offset + 1].split("\n")
        if last[-1:].strip() and (self.line, self.column) == (1, 1):
            typed = self.source.lines[: len(above) + 1]
            if typed and list(typed[:-1]) == above and typed[-1].startswith(last):
                return self.source.span(len(above) + 1, len(last))  # It is the file as it stands.
        pending = [character for character in self[: offset + 1] if not character.isspace()]
        pending.reverse()
        start = self.column - 1
        for number in range(self.line, len(self.source.lines) + 1) if pending else ():
            for column, character in enumerate(self.source.lines[number - 1][start:], start + 1):
                if character == pending[-1]:
                    pending.pop()
                    if not pending:
                        return self.source.span(number, column)
            start = 0
        return self.span

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process gets the words alone, not the whole file behind them.
        return str, (str(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, _type: object, _handler: object) -> Any:
        from pydantic_core import core_schema

        def keep_position(value: object, validate: Any) -> Text:
            return value if isinstance(value, Text) else Text(validate(value))

        return core_schema.no_info_wrap_validator_function(keep_position, core_schema.str_schema())


@dataclass(frozen=True)
class Diagnostic:
    """One fault. Each line of `trace` says what was going on, such as "while computing …"."""

    message: str
    span: Span | None = None
    hint: str | None = None
    trace: tuple[str, ...] = ()
    severity: Literal["error", "warning"] = "error"
    check: str = ""
    """Which of preflight's checks found it."""
    pages: tuple[int, ...] = ()
    """The pages of a PDF that it is about, counted from 1."""

    def __str__(self) -> str:
        lines = [f"{self.span or 'rulewright'}: {self.severity}: {self.message}"]
        if self.span and self.span.excerpt.strip():
            lines.append(f"{self.span.line:>5} | {_around(self.span)}")
        lines += [f"  {step}" for step in self.trace]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(printable(line, but="\t") for line in lines)


def _around(span: Span) -> str:
    start = max(0, span.column - EXCERPT_WIDTH // 2) if len(span.excerpt) > EXCERPT_WIDTH else 0
    end = start + EXCERPT_WIDTH
    return ("…" if start else "") + span.excerpt[start:end] + ("…" if span.excerpt[end:] else "")


def printable(text: str, but: str = "\n") -> str:
    """Spells out control characters: a stranger's book must not send any to the terminal."""
    return _CONTROL.sub(lambda found: found[0] if found[0] in but else repr(found[0])[1:-1], text)


class BookError(Exception):
    """Faults in the book that stop the work at hand."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def during(self, step: str) -> BookError:
        """The same faults, with one more line of trace."""
        return BookError(*(replace(d, trace=(*d.trace, step)) for d in self.diagnostics))

    def placed(self, span: Span | None) -> BookError:
        """The same faults, with `span` given to those that have no place yet."""
        return BookError(*(replace(d, span=d.span or span) for d in self.diagnostics))


class UsageError(Exception):
    """A wrong call, as opposed to a fault in the book."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(message, hint=hint)


def fault(message: str, span: Span | None = None, hint: str | None = None) -> BookError:
    """One error, ready to raise."""
    return BookError(Diagnostic(message, span, hint))


@contextmanager
def errors_at(span: Span | None) -> Iterator[None]:
    """Give this position to each error raised inside the block that has none."""
    try:
        yield
    except BookError as error:
        raise error.placed(span) from None


def describe_exception(error: Exception) -> Diagnostic:
    """What to tell the user of an unexpected exception. `RULEWRIGHT_DEBUG` re-raises our bugs."""
    if isinstance(error, OSError):
        reason = error.strerror or str(error)
        return Diagnostic(f"{reason}: {error.filename}" if error.filename else reason)
    if isinstance(error, MemoryError):
        hint = "look for a huge picture, or a huge length or pattern in a style sheet"
        return Diagnostic("there is not enough memory to finish", hint=hint)
    if os.environ.get("RULEWRIGHT_DEBUG"):
        raise error
    hint = "this is a fault in Rulewright; set RULEWRIGHT_DEBUG=1 to see where"
    return Diagnostic(f"internal error: {type(error).__name__}: {error}", hint=hint)


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    """A hint that gives the nearest known name, or lists a short set of them."""
    by_lowercase = {choice.lower(): choice for choice in known}
    if nearest := get_close_matches(name.lower(), by_lowercase, n=1):
        return f"did you mean `{by_lowercase[nearest[0]]}`?"
    if 0 < len(by_lowercase) <= 24:
        return "choose from " + ", ".join(f"`{choice}`" for choice in by_lowercase.values())
    return None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def page_runs(numbers: Iterable[int]) -> str:
    """`3, 7-9`, as a print dialogue takes it."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


class Report:
    """Collects a run's diagnostics, each once, so that one run shows every fault."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], Diagnostic] = {}

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(list(self._found.values()))

    def add(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            self._found.setdefault((str(diagnostic.span), diagnostic.message), diagnostic)

    def error(self, message: str, span: Span | None = None, hint: str | None = None) -> None:
        self.add(Diagnostic(message, span, hint))

    def warn(self, message: str, span: Span | None = None, hint: str | None = None) -> None:
        self.add(Diagnostic(message, span, hint, severity="warning"))

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self if diagnostic.severity == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self if diagnostic.severity == "warning"]

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note a `BookError` raised inside the block, and carry on after it."""
        try:
            yield
        except BookError as error:
            self.add(*error.diagnostics)

    def raise_errors(self) -> None:
        if errors := self.errors:
            raise BookError(*errors)
