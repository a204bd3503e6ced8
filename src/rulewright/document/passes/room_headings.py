"""How a map, a room's heading and its own number are typed."""

from __future__ import annotations

import re

from rulewright.document.nodes import Content, Heading, Node, Picture

_OWN_NUMBER = re.compile(
    r"((?:[A-Z]{1,2}-?)?[0-9]{1,4}(?:[.–-][0-9]{1,3})?[A-Za-z]?|[A-Z])[.:)](?:\s+|$)"
)


def is_map(node: Node) -> bool:
    return isinstance(node, Picture) and node.is_block and "map" in node.classes


def is_room(node: Node) -> bool:
    return isinstance(node, Heading) and "at" in node.attributes


def split_number(title: Content) -> tuple[str, Content]:
    """`3a. Cellar` gives `3a` and `Cellar`. The number is empty if the title has none."""
    first, *rest = title
    if isinstance(first, str) and (found := _OWN_NUMBER.match(first)):
        return found[1], tuple(filter(None, [first[found.end() :], *rest]))
    return "", title
