"""The syntax of links: their addresses, their titles and their definitions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import unescape
from html.entities import html5
from typing import NamedTuple

ESCAPE = r"\\[!-/:-@\[-`{-~]"
ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
MAX_NESTED_PARENTHESES = 4

_CHARACTER = r"\\[^ \t\n]|[^ \t\n()]"
_BARE = f"(?:{_CHARACTER})"
for _ in range(MAX_NESTED_PARENTHESES):
    _BARE = rf"(?:{_CHARACTER}|\({_BARE}*+\))"
_ANGLED = r"<(?P<angled>(?:\\.|[^<>\n\\])*+)>"
_TITLE = r"""(?P<title>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\((?:\\.|[^()\\])*+\))"""
_LABEL = r"\[(?P<label>(?:\\.|[^\[\]\\]){0,999}+)\]"
_SPACE = r"[ \t\n]"
# GitHub allows no space in an address, but people leave them in file names.
_FILE_NAME = r"(?P<spaced>[^\n()\"<]{1,300}?\.[A-Za-z]{2,8}(?:#[^\s()]*+)?)"
_INLINE_TARGET = re.compile(
    rf"\({_SPACE}*+(?:{_ANGLED}|(?P<bare>(?!<){_BARE}*+)|{_FILE_NAME})"
    rf"(?:{_SPACE}++{_TITLE})?{_SPACE}*+\)",
    re.DOTALL,
)
_SECOND_LABEL = re.compile(_LABEL, re.DOTALL)
_DEFINITION = re.compile(
    rf"(?!\[\^){_LABEL}: *\n? *(?:{_ANGLED}|(?P<bare>(?!<){_BARE}++))"
    rf"(?:(?: +| *\n *){_TITLE})? *(?:\n|\Z)",
    re.DOTALL,
)
_LOOKS_LIKE_ADDRESS = re.compile(r"[#/]|[.:]\w")
_AMOUNT = re.compile(r"[+-]?[0-9][0-9d+.,:%-]*(?:/\w+)?\.?")


class LinkTarget(NamedTuple):
    address: str
    title: str


class LinkDefinition(NamedTuple):
    label: str
    target: LinkTarget
    line_count: int


def unescaped(text: str) -> str:
    """`text` with its backslash escapes and entities replaced by their characters."""

    def character(found: re.Match[str]) -> str:
        typed = found[0]
        if typed[0] == "\\":
            return typed[1]
        return unescape(typed) if typed[1] == "#" else html5.get(typed[1:], typed)

    return re.sub(f"{ESCAPE}|{ENTITY}", character, text)


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())


def target_after(
    text: str, start: int, end: int, definitions: Mapping[str, LinkTarget]
) -> tuple[LinkTarget, int] | None:
    """If the brackets around `text[start:end]` make a link: its target, and where it ends."""
    if found := _INLINE_TARGET.match(text, end + 1):
        return _target(found), found.end()
    second = _SECOND_LABEL.match(text, end + 1)
    label = (second and second["label"]) or text[start:end]
    target = definitions.get(label_key(label)) if definitions else None
    return (target, second.end() if second else end + 1) if target else None


def definition_at(text: str, start: int) -> tuple[LinkDefinition, int] | None:
    """The definition that starts at `start`, and where it ends."""
    found = _DEFINITION.match(text, start)
    if not found or not found["label"].strip():
        return None
    # `[Rare]: Dragon` and `[Uses]: 1/day` are something to print.
    bare = None if found["title"] else found["bare"]
    if bare and (_AMOUNT.fullmatch(bare) or not _LOOKS_LIKE_ADDRESS.search(bare)):
        return None
    lines = found[0].rstrip("\n").count("\n") + 1
    return LinkDefinition(label_key(found["label"]), _target(found), lines), found.end()


def _target(found: re.Match[str]) -> LinkTarget:
    address = found["angled"] or found["bare"] or found.groupdict().get("spaced") or ""
    return LinkTarget(unescaped(address), unescaped((found["title"] or "")[1:-1]))
