"""Which way a language is written."""

from __future__ import annotations

import re
from typing import Literal

_RIGHT_TO_LEFT_LANGUAGES = frozenset(
    ["ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi"]
)
_RIGHT_TO_LEFT_SCRIPTS = frozenset(["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"])
_SIDE = re.compile(
    r"(?:(?<=[\s{;])|(?<=margin-)|(?<=padding-)|(?<=border-))(?:left|right)(?=(?:-\w+)?:)"
    r"|(?<=text-align: )(?:left|right)"
)
_LENGTH = r"([^\s;(]+(?:\([^\s;]*\))?)"
_FOUR_SIDES = re.compile(rf"\b((?:margin|padding|inset): ){' '.join([_LENGTH] * 4)};")


def direction_of(language: str) -> Literal["ltr", "rtl"]:
    """The value of HTML's `dir` for a code such as `he`, or `pa-Arab`, whose script decides."""
    primary, *others = language.lower().split("-")
    if others and len(others[0]) == 4 and others[0].isalpha():
        return "rtl" if others[0] in _RIGHT_TO_LEFT_SCRIPTS else "ltr"
    return "rtl" if primary in _RIGHT_TO_LEFT_LANGUAGES else "ltr"


def mirrored(css: str) -> str:
    """One of our own style sheets, with left and right swapped.

    CSS logical properties would make this needless, but WeasyPrint lets them override an author's
    later `margin-left` or `border`.
    """
    css = _SIDE.sub(lambda side: "left" if side[0] == "right" else "right", css)
    return _FOUR_SIDES.sub(r"\1\2 \5 \4 \3;", css)
