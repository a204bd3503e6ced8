"""Turns an exception raised in a Jinja template into a fault that the author can act on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from traceback import walk_tb

from jinja2 import TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError

from rulewright.diagnostics import BookError, Span, did_you_mean, fault


def failing_line(error: Exception, filenames: Iterable[str]) -> tuple[str, int] | None:
    """The file and line of the innermost of these templates that was running."""
    if isinstance(error, TemplateSyntaxError):
        return error.filename or "", error.lineno
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    return next((frame for frame in reversed(frames) if frame[0] in filenames), None)


def explained(error: Exception, span: Span | None, known: Mapping[str, Iterable[str]]) -> BookError:
    """Turn any exception from a template into a `BookError`.

    `known` gives the valid words of each kind, for suggestions: `name`, `filter`, `test` and `tag`.
    """
    if isinstance(error, BookError):
        return error.placed(span)
    if isinstance(error, RecursionError):
        return fault("this is nested too deeply, or calls itself without end", span)
    message = str(getattr(error, "message", None) or error).rstrip(".")
    if isinstance(error, SecurityError):
        return fault(f"not allowed: {message}", span)
    unknown = re.search(r"(?:No|unknown) (filter|test|tag) (?:named )?'(.+?)'", message)
    if isinstance(error, UndefinedError):
        unknown = re.fullmatch(r"()'(\w+)' is undefined", message)
    if unknown:
        kind, word = unknown[1] or "name", unknown[2]
        if span and (column := span.excerpt.find(word, span.column - 1)) >= 0:
            span = Span(span.path, span.line, column + 1, span.excerpt)
        choices = [choice for choice in known.get(kind, ()) if not choice.startswith("_")]
        return fault(f"unknown {kind} `{word}`", span, did_you_mean(word, choices))
    return fault(message[:1].lower() + message[1:] or type(error).__name__, span)
