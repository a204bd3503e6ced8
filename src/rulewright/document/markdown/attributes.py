"""Attribute lists, as in `{#id .class width=50%}`."""

from __future__ import annotations

import re
from html import unescape

_ATTRIBUTE = r"""[.#][^\s{}]+|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s{}]+)"""
ATTRIBUTE_LIST = rf"\{{:? *((?>(?:(?:{_ATTRIBUTE}|-) *)+))\}}"
WIDTH_HINT = "write one such as `50%` or `4cm`"

_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?(%|px|pt|mm|cm|in|em|)")


def css_width(typed: str) -> str | None:
    """The value of a `width=…` as a CSS length, if it is one."""
    found = _WIDTH.fullmatch(typed)
    return f"{found[1]}{found[2] or 'px'}" if found and float(found[1]) else None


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
