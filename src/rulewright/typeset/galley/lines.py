"""Breaks text into lines where WeasyPrint would. Plain text is broken by arithmetic."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from weasyprint.layout.percent import percentage
from weasyprint.text.line_break import Layout, can_break_text, split_first_line

from rulewright.typeset.galley.shaping import Run, Runs
from rulewright.typeset.galley.style_keys import text_key

_WORD = re.compile(r"\w+")
_MOST_KERNING = 0.2
"""In em."""
can_break = lru_cache(maxsize=4096)(can_break_text)


class DormantLayout(Layout):  # type: ignore[misc]
    """A line's layout as WeasyPrint keeps it until painting: with nothing of Pango's in it."""

    first_line_direction = 0
    max_width = None

    def __init__(self, text: str, justification_spacing: float) -> None:
        self.text, self.justification_spacing = text, justification_spacing

    def deactivate(self) -> None:
        for name in "layout", "language", "style":
            self.__dict__.pop(name, None)


def justified_layout(
    text: str, style: Any, context: Any, max_width: None, justification_spacing: float
) -> DormantLayout:
    """In place of `create_layout`, which justification calls only to note its spacing."""
    return DormantLayout(text, justification_spacing)


class LineSplitter:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._answers: dict[tuple[Any, ...], Any] = {}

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
        """WeasyPrint's `split_first_line`."""
        run = self._runs.of(text, style)
        if run and (end := _end_of_line(run, text, style, max_width)):
            return self._line(run, text, end, style, justification_spacing)
        question = max_width, justification_spacing, is_line_start, minimum
        key = text, text_key(style), *question
        if key not in self._answers:
            answer = self._answers[key] = _first_line(text, style, context, *question)
            if self._runs.has_symbols(text):
                # The line keeps the height and the baseline of its neighbours.
                self._answers[key] = *answer[:4], *self.split("x", style, context, None, 0)[4:]
            if answer[2]:
                self._note_rest(run, text, len(text.encode()[: answer[2]].decode()), style)
        return self._answers[key]

    def _line(self, run: Run, text: str, end: int, style: Any, spacing: float) -> Any:
        line, resume = text, None
        if end < len(text):
            line, resume = text[:end].rstrip(" "), len(text[:end].encode())
            self._runs.add(line, style, run)
            self._note_rest(run, text, end, style)
        elif text[-1] == " ":
            self._runs.add(text.rstrip(" "), style, run)
        shaped, layout = run.shaped, DormantLayout(line, spacing)
        width = run.width(len(line))
        return layout, len(line.encode()), resume, width, shaped.height, shaped.baseline

    def _note_rest(self, run: Run | None, text: str, start: int, style: Any) -> None:
        """Spare what is left after a line from being shaped, or from being tried again."""
        if run is None or run.is_between_glyphs(start):
            self._runs.add(text[start:], style, run and Run(run.shaped, run.start + start))


def _end_of_line(run: Run, text: str, style: Any, width: float | None) -> int | None:
    """Where the second line starts, or the text's length. `None` leaves it to WeasyPrint."""
    white_space = style["white_space"]
    if width is None or white_space in ("nowrap", "pre") or run.width(len(text)) <= width:
        return len(text)
    if white_space != "normal" or text[0] == " " or style["word_break"] != "normal":
        return None
    fitting = run.characters_within(width)
    fitting += text[fitting] == " "  # A line's last space may hang.
    if fitting == len(text):
        return fitting
    end = run.last_break(fitting)
    if not end:
        may_cut = style["overflow_wrap"] != "normal" or style["hyphens"] == "auto"
        end = min(run.next_break(0), len(text))
        if may_cut or (end == len(text) and text[-1] == " "):
            return None
    elif style["hyphens"] == "auto" and _may_hyphenate(run, text, end, fitting, style, width):
        return None
    return end if run.is_between_glyphs(end) else None


def _may_hyphenate(run: Run, text: str, end: int, fitting: int, style: Any, width: float) -> bool:
    """Whether part of a word might fill a line that ends at `end`."""
    shortest, least_before, _ = style["hyphenate_limit_chars"]
    gap = width - run.width(len(text[:end].rstrip(" ")))
    return bool(
        fitting - end >= least_before
        and gap > percentage(style["hyphenate_limit_zone"], style, width)
        and any(len(word) >= shortest for word in _WORD.findall(text, end, run.next_break(end)))
    )


def _overflows_by_kerning(line: Any, width: float, most_kerning: float) -> bool:
    """Whether the last word fitted only while it was kerned against the space after it."""
    layout, _, _, needed, *_ = line
    has_earlier_break = " " in layout.text.lstrip(" ") and not layout.text.endswith(" ")
    return bool(has_earlier_break and 0 < needed - width < most_kerning)


def _first_line(text: str, style: Any, context: Any, width: float | None, *others: Any) -> Any:
    line = split_first_line(text, style, context, width, *others)
    most_kerning = _MOST_KERNING * style["font_size"]
    if width and _overflows_by_kerning(line, width, most_kerning):
        # WeasyPrint would mend this by ending the line inside the emphasis or link before it.
        line = split_first_line(text, style, context, width - most_kerning, *others)
    layout, _, rest, *_ = line
    may_be_cut = " " not in layout.text.strip() or layout.text.endswith("-")
    if width and rest and text.endswith(" ") and may_be_cut:
        # When only its last space overflows, WeasyPrint hyphenates a text's first long word.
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
