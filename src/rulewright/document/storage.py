"""A parsed tree as JSON, for the cache."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from rulewright.diagnostics import Span
from rulewright.document import nodes
from rulewright.document.nodes import Content, Node

_KINDS = {
    name: kind
    for name, kind in vars(nodes).items()
    if isinstance(kind, type) and issubclass(kind, Node)
}
_OWN_FIELDS = {
    kind: [field.name for field in fields(kind)[len(fields(Node)) :]] for kind in _KINDS.values()
}


def to_data(content: Content, first_line: int = 0) -> list[Any]:
    """Lines are counted from `first_line`, so that text which has moved is stored the same."""
    return [
        item
        if isinstance(item, str)
        else [
            type(item).__name__,
            to_data(item.children, first_line),
            item.attributes,
            item.span and (item.span.path, item.span.line - first_line),
            *(getattr(item, name) for name in _OWN_FIELDS[type(item)]),
        ]
        for item in content
    ]


def from_data(data: list[Any], first_line: int = 0) -> Content:
    content: list[Node | str] = []
    for item in data:
        if isinstance(item, str):
            content.append(item)
        else:
            kind, children, attributes, place, *own = item
            span = place and Span(place[0], place[1] + first_line)
            content.append(_KINDS[kind](from_data(children, first_line), attributes, span, *own))
    return tuple(content)
