"""Moves a chapter's footnotes to its end, and leaves a numbered link at each call."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

_SPAN = re.compile(r"<span\b([^<>]*)>|</span>")


@dataclass(frozen=True)
class Footnote:
    id: str
    number: int
    html: Markup


def lift_footnotes(
    html: str, prefix: str, call: Callable[[Footnote], Markup], earlier: int = 0
) -> tuple[Markup, tuple[Footnote, ...]]:
    notes: list[Footnote] = []
    kept: list[str] = []
    depth = start = 0
    for tag in _SPAN.finditer(html):
        if depth:
            depth += -1 if tag[1] is None else 1
            if not depth:
                number = earlier + len(notes) + 1
                notes.append(
                    Footnote(f"{prefix}-{number}", number, Markup(html[start : tag.start()]))
                )
                kept.append(call(notes[-1]))
                start = tag.end()
        elif tag[1] and ' class="footnote"' in tag[1]:
            kept.append(html[start : tag.start()])
            depth, start = 1, tag.end()
    return Markup("".join([*kept, html[start:]])), tuple(notes)
