"""The `data-at` attribute, with which an element of a page names the line where it was typed."""

from __future__ import annotations

from collections.abc import Callable
from html import unescape

from markupsafe import Markup

from rulewright.diagnostics import Span

# Quotes are escaped in text, so this is only ever found inside a tag.
_ATTRIBUTE = ' data-at="'


def place(span: Span | None) -> Markup:
    """The attribute, for a template to write."""
    return Markup(' data-at="{}:{}"').format(span.path, span.line) if span else Markup()


def read_place(place: str) -> Span:
    path, _, line = place.rpartition(":")
    return Span(path, int(line) if line.isdecimal() else 1)


def split_at_places(html: str, first: str) -> list[tuple[str, str]]:
    """Each place with the HTML that follows it, starting with `first`."""
    opening, *pieces = str(html).split(_ATTRIBUTE)
    parted = (piece.partition('"') for piece in pieces)
    return [(first, opening), *((unescape(place), rest) for place, _, rest in parted)]


def replace_places(html: str, new_value: Callable[[str], int | None]) -> str:
    """Give each attribute a number in place of its line, or with `None`, take it out."""
    (_, opening), *pieces = split_at_places(html, "")
    numbered = ((new_value(place), rest) for place, rest in pieces)
    return opening + "".join(r if n is None else f'{_ATTRIBUTE}{n}"{r}' for n, r in numbered)
