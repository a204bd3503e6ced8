"""Breaks text into lines, as WeasyPrint does but once for each distinct question."""

from __future__ import annotations

from typing import Any

from weasyprint.text.line_break import split_first_line

from rulewright.typeset.galley.style_keys import TextStyles


class LineSplitter:
    """Remembers line breaks, which tables ask for many times over."""

    def __init__(self) -> None:
        self._styles = TextStyles()
        self._known: dict[tuple[Any, ...], Any] = {}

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
        kind = self._styles.number(style)
        unbroken = self._known.get((text, kind, None, justification_spacing, True, False))
        if unbroken and max_width and unbroken[2] is None and unbroken[3] < max_width - 0.01:
            return unbroken
        key = (text, kind, max_width, justification_spacing, is_line_start, minimum)
        if key not in self._known:
            self._known[key] = _first_line(text, style, context, *key[2:])
        return self._known[key]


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
