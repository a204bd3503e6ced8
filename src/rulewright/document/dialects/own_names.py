"""Tells a name that a chapter's own tags set from one that belongs to another tool."""

from __future__ import annotations

import re

_SETTER = re.compile(r"\{%[-+]?\s*(?:for\s(.*?)\sin\s|set\s([^=%]*)|(?:macro|call|with)\b([^%]*))")


def own_names(source: str) -> frozenset[str]:
    typed = " ".join(part for found in _SETTER.findall(source) for part in found)
    return frozenset([*re.findall(r"\w+", typed), "gm", "variant", "loop", "caller"])
