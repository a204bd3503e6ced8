"""Keeps dice as they were typed in text that a style sets in capitals."""

from __future__ import annotations

import re

from weasyprint.formatting_structure.text import transform

# `web/lettering.js` has the same pattern.
_DICE = re.compile(r"(?<!\w)(\d*d(?:\d|%|F\b)\w*)")


def transform_but_dice(kind: str, text: str, language: str) -> str:
    pieces = _DICE.split(text)
    pieces[::2] = [transform(kind, words, language) for words in pieces[::2]]
    return "".join(pieces)
