"""Collects the parser's diagnostics, and turns its line indexes into places in the source."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from rulewright.diagnostics import Diagnostic, Span


@dataclass
class Messages:
    """`near` is some text on or soon after the line, which gives the column."""

    locate: Callable[[int, str], Span]
    found: list[Diagnostic] = field(default_factory=list)
    would_leak: bool = False
    has_unclosed_box: bool = False

    def error(self, message: str, line: int, hint: str | None = None, near: str = "") -> None:
        self.found.append(Diagnostic(message, self.locate(line, near), hint))

    def warn(self, message: str, line: int, hint: str | None = None, near: str = "") -> None:
        self.found.append(Diagnostic(message, self.locate(line, near), hint, severity="warning"))

    def leak(self, message: str, line: int, hint: str | None = None, near: str = "") -> None:
        """An error after which nothing of the file may print, not even in a draft."""
        self.error(message, line, hint, near)
        self.would_leak = True
