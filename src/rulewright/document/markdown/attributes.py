"""Attribute lists, as in `{#id .class width=50%}`."""

from __future__ import annotations

import re
from html import unescape

_ATTRIBUTE = r"""[.#][^\s{}]+|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s{}]+)"""
ATTRIBUTE_LIST = rf"\{{:? *((?>(?:(?:{_ATTRIBUTE}|-) *)+))\}}"


def set_attributes(attributes: dict[str, str], typed: str) -> None:
    """Add those of a list, given without its braces."""
    for item in re.findall(rf"{_ATTRIBUTE}|(?<!\S)(?:-|hidden)(?!\S)", typed):
        if item[0] in ".-":
            name = item[1:] or "unnumbered"
            attributes["class"] = f"{attributes.get('class', '')} {name}".strip()
        elif item[0] == "#":
            attributes["id"] = item[1:]
        else:
            name, _, value = item.partition("=")
            attributes[name.lower()] = unescape(value.strip("\"'"))
