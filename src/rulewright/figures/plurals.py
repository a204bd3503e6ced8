"""Puts a count before a name, as in "2 Goblins"."""

from __future__ import annotations

import re

_IRREGULAR = re.compile(
    r"[,(]|\b(?:of|the|in)\b|-(?:at|o'?)-|[^a-z]$"
    r"|(?:[^f]f|fe|[^s]s|[^aeiou]o|[iuxz]|um|man|men|[lm]ouse|folk|kin|fish|sheep|deer|swine|moose"
    r"|child|goose|foot|tooth|person|people|dead|spawn|cattle|vermin|bison|larva|djinn|lich|rch)$",
    re.IGNORECASE,
)


def counted(count: str, name: str, language: str) -> str:
    """Only a regular English plural is made. Any other name is left alone: "2 × Wolf"."""
    if count == "1":
        return f"1\N{NO-BREAK SPACE}{name}"
    if language.partition("-")[0].lower() != "en" or _IRREGULAR.search(name):
        return f"{count}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{name}"
    plural = re.sub(r"(?<=ss|sh|ch)$", "e", re.sub(r"(?<=[^aeiou])y$", "ie", name)) + "s"
    return f"{count}\N{NO-BREAK SPACE}{plural}"
