"""Turns WeasyPrint's crashes on malformed CSS into messages about the book's style sheets."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_tb
from urllib.parse import unquote

import tinycss2

from rulewright.diagnostics import Span, fault

_SOURCE = re.compile(r"^/\* from (.*) \*/$", re.MULTILINE)
"""The line before each file of the joined style sheets."""
_CRASHES = (AssertionError, AttributeError, LookupError, TypeError, ValueError, ArithmeticError)
_READING_CRASHES = (*_CRASHES, SyntaxError, RecursionError)
"""A selector is compiled to Python, which refuses a very long one."""


def place_in_css(css: str, line: int) -> Span | None:
    """Turn a line of the joined style sheets into one of the file that it came from."""
    for distance, text in enumerate(reversed(css.split("\n")[:line])):
        if source := _SOURCE.match(text):
            return Span(unquote(source[1]), distance)
    return None


@contextmanager
def reading_css(css: str, parse: Callable[[str], object]) -> Iterator[None]:
    """On a crash, raises an error at the first rule that `parse` cannot take by itself."""
    try:
        yield
    except _READING_CRASHES:
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            try:
                parse("" if rule.type == "error" else rule.serialize())
            except _READING_CRASHES:
                hint = "look for a bracket that is empty or never closed, or a missing value"
                span = place_in_css(css, rule.source_line)
                raise fault("this CSS rule cannot be read", span, hint) from None
        raise


@contextmanager
def applying_css(css: str) -> Iterator[None]:
    """Values with `var()`, `calc()` and the like are read only when an element needs them."""
    try:
        yield
    except _CRASHES as error:
        modules = (frame.f_globals["__name__"] for frame, _ in walk_tb(error.__traceback__))
        own = [unquote(path) for path in _SOURCE.findall(css) if not path.startswith("templates/")]
        if not own or not any(module.startswith("weasyprint") for module in modules):
            raise
        names = " or ".join(f"`{path}`" for path in own)
        message = f"the layout failed, most likely on a value in {names} ({error!r})"
        hint = "look in `calc()`, `min()`, `max()` and `var()` for a missing unit or a wrong value"
        raise fault(message, Span(own[0]), hint) from None
