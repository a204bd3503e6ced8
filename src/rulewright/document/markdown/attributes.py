"""Attribute lists, as in `{#id .class width=50%}`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import unescape

_ATTRIBUTE = r"""[.#][^\s{}]+|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s{}]+)"""
ATTRIBUTE_LIST = rf"\{{:? *((?>(?:(?:{_ATTRIBUTE}|-) *)+))\}}"
WIDTH_HINT = "write one such as `50%` or `4cm`"

_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?(%|px|pt|mm|cm|in|em|)")


def css_width(typed: str) -> str | None:
    """The value of a `width=…` as a CSS length, if it is one."""
    found = _WIDTH.fullmatch(typed)
    return f"{found[1]}{found[2] or 'px'}" if found and float(found[1]) else None


def declarations(style: str) -> dict[str, str]:
    """The value of each property in a `style` attribute."""
    pairs = (part.partition(":") for part in style.split(";"))
    return {name.strip().lower(): value.strip() for name, _, value in pairs if value}


def add_attributes(attributes: dict[str, str], more: Mapping[str, str]) -> None:
    """Classes and styles are added to those that are there. The others replace theirs."""
    for name, value in more.items():
        if not value and name in ("class", "style"):
            continue
        joint = {"class": " ", "style": ";"}.get(name) if name in attributes else None
        attributes[name] = f"{attributes[name]}{joint}{value}" if joint else value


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
