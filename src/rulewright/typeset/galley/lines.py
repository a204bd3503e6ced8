"""Breaks text into lines, as WeasyPrint does but once for each distinct question."""

from __future__ import annotations

import re
from typing import Any

from weasyprint.text.line_break import split_first_line

from rulewright.typeset.galley.style_keys import TextStyles

SHORT_TEXT = 32
"""In characters. A text this short is likely to come again in another document."""
MOST_SHARED = 50_000
_WORD = re.compile(r"([A-Za-z0-9][A-Za-z0-9’]*(?:\.[0-9]+)?[%,.:;]?)(?: (?=[A-Za-z0-9])|\Z)")
"""A word with no break inside it, and a sure break after it."""


class LineSplitter:
    """Remembers line breaks, which tables ask for many times over.

    Those of short texts go in `shared`, which outlasts the document. Each answer there depends on
    its key alone, so a document is set the same whatever was set before it.
    """

    def __init__(self, styles: TextStyles, shared: dict[tuple[Any, ...], Any]) -> None:
        self._styles = styles
        self._own: dict[tuple[Any, ...], Any] = {}
        self._shared = shared
        if len(shared) > MOST_SHARED:
            shared.clear()

    def split(
        self,
        text: str,
        style: Any,
        context: Any,
        max_width: float | None,
        justification_spacing: float,
        is_line_start: bool = True,
        minimum: bool = False,
    ) -> Any:
        if (
            minimum
            and max_width == 0
            and _breaks_only_at_spaces(style)
            and (word := _WORD.match(text))
        ):
            # To find a column's least width, each word is asked for in turn.
            whole = self.split(word[1], style, context, None, justification_spacing)
            rest = len(word[0].encode()) if word[0] != text else None
            return whole[0], whole[1], rest, *whole[3:]
        kind, is_short = self._styles.key(style), len(text) <= SHORT_TEXT
        known = self._shared if is_short else self._own
        key: tuple[Any, ...] = (text, kind, None, justification_spacing, True, False)
        if is_short and max_width != 0 and key not in known:
            known[key] = _first_line(text, style, context, *key[2:])
        unbroken = known.get(key)
        if max_width is None and unbroken:
            return unbroken
        if max_width and unbroken and unbroken[2] is None and unbroken[3] < max_width - 0.01:
            return unbroken
        key = (text, kind, max_width, justification_spacing, is_line_start, minimum)
        if key not in known:
            known[key] = _first_line(text, style, context, *key[2:])
        return known[key]


def _breaks_only_at_spaces(style: Any) -> bool:
    return bool(
        style["white_space"] == "normal"
        and style["hyphens"] != "auto"
        and style["overflow_wrap"] != "anywhere"
        and style["word_break"] == "normal"
    )


def _first_line(text: str, style: Any, context: Any, width: float | None, *others: Any) -> Any:
    line = split_first_line(text, style, context, width, *others)
    layout, _, rest, *_ = line
    if width and rest and text.endswith(" ") and " " not in layout.text.strip():
        # When only its last space overflows, WeasyPrint hyphenates a text's first word.
        _, _, rest, needed, *_ = split_first_line(text.rstrip(" "), style, context, width, *others)
        if rest is None and needed <= width:
            return split_first_line(text, style, context, None, *others)
    if rest and style["hyphens"] == "auto" and " " in layout.text and layout.text.endswith("-"):
        leftover = text.encode()[rest:]
        if b" " not in leftover:
            # Half a word is a poor last line for a paragraph.
            unhyphenated = style.copy()
            unhyphenated["hyphens"] = "manual"
            return split_first_line(text, unhyphenated, context, width, *others)
    return line
