"""Fits a character's text into its boxes: by smaller type, or else on a continuation page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulewright.diagnostics import Report, Span
from rulewright.outputs.sheet.form.controls import ASCENT, DESCENT, PADDING, SMALLEST_TYPE, Control
from rulewright.theme.font_metrics import FontMetrics, visible
from rulewright.theme.missing_glyphs import missing_glyphs

LEADING = ASCENT + DESCENT
SIZE_STEP = 0.5
CUT_SHORT = "… →"


@dataclass(frozen=True)
class FittedText:
    """A control's value, with the lines and the type size that it is drawn in."""

    value: str
    lines: tuple[str, ...]
    size: float


@dataclass(frozen=True)
class OverflowText:
    """The part of a field's text that goes on the continuation page."""

    title: str
    lines: tuple[str, ...]
    span: Span


class TextFitter:
    def __init__(self, metrics: FontMetrics, continued: str, language: str, report: Report) -> None:
        self._metrics, self._language, self._report = metrics, language, report
        self._continued = f"→ {continued}"

    def fit(
        self, controls: Sequence[Control], values: Mapping[str, str], spans: Mapping[str, Span]
    ) -> tuple[dict[str, FittedText], list[OverflowText]]:
        """The fitted text of each control that has a value, and the text that does not fit."""
        fitted: dict[str, FittedText] = {}
        overflows = []
        for _, run in groupby(controls, key=lambda control: control.field.name):
            own = list(run)
            first, field = own[0], own[0].field
            text, span = values.get(first.name, ""), spans.get(field.name, field.span)
            rest = ""
            if first.kind in ("tick", "mark"):
                marks = [(control, values.get(control.name, "")) for control in own]
                fitted |= {c.name: FittedText(mark, (mark,), c.size) for c, mark in marks if mark}
            elif text:
                self.check(text, span)
                if field.kind == "lines":
                    lines, rest = self._lines(own, text)
                    fitted |= lines
                else:
                    fit = self._notes if first.kind == "notes" else self._line
                    fitted[first.name], rest = fit(first, text)
            if rest:
                overflows.append(OverflowText(field.title, tuple(rest.split("\n")), span))
        return fitted, overflows

    def check(self, text: str, span: Span) -> None:
        """Report the characters of `text` that a form field cannot show."""
        for missing in missing_glyphs(self._metrics.missing(text), self._language):
            self._report.error(missing.message, span, missing.hint)
        if shaped := next((c for c in dict.fromkeys(visible(text)) if _needs_shaping(c)), None):
            message = f"a form field cannot set `{shaped}` (U+{ord(shaped):04X})"
            hint = "fields set letters one by one, from left to right: spell it another way"
            self._report.error(message, span, hint)

    def _line(self, control: Control, text: str) -> tuple[FittedText, str]:
        """Fit one line. If it has to be cut short, all of it is returned as overflow."""
        for size in _sizes(control):
            if self._metrics.unshaped_width(text) * size <= control.room + 0.01:
                return FittedText(text, (text,), size), ""
        room = control.room / size - self._metrics.unshaped_width(CUT_SHORT)
        kept = next(self._wrap(text, room))[0] + CUT_SHORT
        return FittedText(kept, (kept,), size), text

    def _notes(self, control: Control, text: str) -> tuple[FittedText, str]:
        for size in _sizes(control):
            wrapped = list(self._wrap(text, control.room / size))
            max_lines = max(int((control.box.height - PADDING) / (size * LEADING)), 1)
            if len(wrapped) <= max_lines:
                return FittedText(text, tuple(line for line, _ in wrapped), size), ""
        cut = wrapped[max_lines - 1][1]
        lines = (*(line for line, _ in wrapped[: max_lines - 1]), self._continued)
        return FittedText(f"{text[:cut].rstrip()}\n{self._continued}", lines, size), text[cut:]

    def _lines(self, controls: Sequence[Control], text: str) -> tuple[dict[str, FittedText], str]:
        for size in _sizes(controls[0]):
            wrapped = list(self._wrap(text, controls[0].room / size))
            if len(wrapped) <= len(controls):
                break
        else:
            # Smaller type does not help where there are more entries than lines.
            size = controls[0].size
            wrapped = list(self._wrap(text, controls[0].room / size))
        lines, rest = [line for line, _ in wrapped], ""
        if len(wrapped) > len(controls):
            lines = [*lines[: len(controls) - 1], self._continued]
            rest = text[wrapped[len(controls) - 1][1] :]
        pairs = zip(controls, lines, strict=False)
        return {control.name: FittedText(line, (line,), size) for control, line in pairs}, rest

    def _wrap(self, text: str, room: float) -> Iterator[tuple[str, int]]:
        """Wrap text to `room` em. Yields each line, with the offset in `text` where it starts."""
        for paragraph in re.finditer(r"^.*$", text, re.MULTILINE):
            start, end, used, last_break = paragraph.start(), paragraph.end(), 0.0, None
            for at in range(start, end):
                if text[at] == " ":
                    last_break = at + 1
                used += self._metrics.advance(text[at])
                if used > room and text[at] != " " and at > start:
                    yield text[start : last_break or at].rstrip(), start
                    start, last_break = last_break or at, None
                    used = self._metrics.unshaped_width(text[start : at + 1])
            yield text[start:end].rstrip(), start


def _sizes(control: Control) -> Iterator[float]:
    size = control.size
    while size > SMALLEST_TYPE:
        yield size
        size -= SIZE_STEP
    yield min(control.size, SMALLEST_TYPE)


def _needs_shaping(character: str) -> bool:
    """Whether setting it glyph by glyph from left to right would misspell the word."""
    is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    return is_right_to_left or unicodedata.category(character) in ("Mn", "Mc")
