"""The `data-at` attribute, which gives the file and line where an HTML element was typed."""

from __future__ import annotations

from collections.abc import Callable
from html import unescape

from markupsafe import Markup

from rulewright.diagnostics import Span

# Quotes are escaped in text, so this is only ever found inside a tag.
_ATTRIBUTE = ' data-at="'


def place(span: Span | None) -> Markup:
    """The attribute for `span`, for a template to write inside a tag."""
    return Markup(' data-at="{}:{}"').format(span.path, span.line) if span else Markup()


def read_place(place: str) -> Span:
    """Parse the attribute's value."""
    path, _, line = place.rpartition(":")
    return Span(path, int(line) if line.isdecimal() else 1)


def split_at_places(html: str, first: str) -> list[tuple[str, str]]:
    """Split HTML at each attribute, into (value, HTML after it). The opening gets the value
    `first`."""
    opening, *pieces = str(html).split(_ATTRIBUTE)
    parted = (piece.partition('"') for piece in pieces)
    return [(first, opening), *((unescape(place), rest) for place, _, rest in parted)]


def replace_places(html: str, new_value: Callable[[str], int | None]) -> str:
    """Replace each attribute's value with `new_value(value)`. `None` removes the attribute."""
    (_, opening), *pieces = split_at_places(html, "")
    numbered = ((new_value(place), rest) for place, rest in pieces)
    return opening + "".join(r if n is None else f'{_ATTRIBUTE}{n}"{r}' for n, r in numbered)


def insert_before_place(html: str, place: str, addition: str) -> str:
    """Put more HTML in front of the first element that has that place, if any does."""
    found = html.find(f'{_ATTRIBUTE}{place}"')
    start = html.rfind("<", 0, found)
    return html if found < 0 else f"{html[:start]}{addition}{html[start:]}"
