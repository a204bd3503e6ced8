"""Searches with a regular expression from a book, which could keep `re` busy for ever."""

from __future__ import annotations

from collections.abc import Callable

from pydantic_core import SchemaError, SchemaValidator, core_schema

from rulewright.diagnostics import Span, fault


def searcher(pattern: str, path: str) -> Callable[[str], bool]:
    """A test of whether some text holds a match. Pydantic's engine takes linear time."""
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python
    except SchemaError as error:
        message = f"the regular expression `{pattern[:80]}` cannot be used"
        hint = "close every bracket, and use no look-ahead, look-behind or back-reference"
        raise fault(message, Span(path), hint) from error
