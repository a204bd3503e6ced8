"""Tells a name that a chapter's own tags set from one that belongs to another tool."""

from __future__ import annotations

import re

_SETTER = re.compile(
    r"""\{%[-+]?\s*(?:
        for\s([\w\s,()]{1,200}?)\sin\s+(?!site\.|page\.)  # But not a loop of Jekyll's.
      | set\s([^=%]*)
      | (?:macro|call|with)\b([^%]*)
    )""",
    re.VERBOSE,
)


def own_names(source: str) -> frozenset[str]:
    typed = " ".join(part for found in _SETTER.findall(source) for part in found)
    return frozenset([*re.findall(r"\w+", typed), "gm", "variant", "loop", "caller"])
