"""Finds where a pasted table starts, and reads its dice, headings and title."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.importers.pasted.entries import EntrySequence, entry_start, results_of
from rulewright.importers.pasted.lines import GAP, PastedLine

MAX_HEADER_WORDS = 12
MAX_TITLE_WORDS = 8
MAX_HEADER_LINES = 3
MAX_ENTRY_LINES = 12

_DICE = re.compile(r"(?i)(?<![\w+])[0-9]*d(?:[0-9]+|%)(?: ?\+ ?[0-9]*d?[0-9]+)*(?!\w)")
_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d30", "d100", "d66")


@dataclass(frozen=True)
class PastedHeader:
    index: int
    """Of its first line."""
    body: int
    """The index of the first entry's line."""
    dice: str = ""
    headings: tuple[str, ...] = ()
    title: str = ""


def dice_headers(lines: Sequence[PastedLine]) -> Iterator[PastedHeader]:
    """A wrapped line such as `2d6 goblins`, between entries 1 and 2, is not one."""
    last = PastedHeader(0, 0)
    for header in _lines_with_dice(lines):
        first = entry_start(lines[header.body].text)
        above = lines[max(last.body, header.index - MAX_ENTRY_LINES) : header.index]
        starts = filter(None, (entry_start(line.text) for line in above))
        is_inside = first and first.low > 1 and any(start.high + 1 == first.low for start in starts)
        if (
            not is_inside
            or EntrySequence.of(lines[last.body : header.index], results_of(last.dice)).is_complete
        ):
            yield (last := header)


def _lines_with_dice(lines: Sequence[PastedLine]) -> Iterator[PastedHeader]:
    """Each line that names dice, and has the first of their results under it."""
    for index, line in enumerate(lines):
        if len(line.text.split()) > MAX_HEADER_WORDS or "|" in line.text:
            continue
        if not (dice := _DICE.search(line.text)) or entry_start(line.text):
            continue
        if index and line.text[: dice.start()].lstrip()[:1].islower():
            continue
        for body in range(index + 1, min(index + MAX_HEADER_LINES + 1, len(lines))):
            if start := entry_start(lines[body].text):
                results = results_of(dice[0])
                if not results or start.low <= results[0] or start.key == "00":
                    yield _with_repeats(_header(lines[index:body], index, dice), lines)
                break
            if _DICE.search(lines[body].text) or not is_title(lines[body]):
                break


def _header(lines: Sequence[PastedLine], index: int, dice: re.Match[str]) -> PastedHeader:
    text = lines[0].text
    # Columns side by side repeat their headings.
    before, after = text[: dice.start()], text[dice.end() :].partition(dice[0])[0]
    before = re.sub(r"(?i)\broll(?: an?)?\W*$|^\W+|[^\w?!]+$", "", before.rstrip(" (")).strip(" :")
    after = re.sub(r"(?i)^\W*(?:roll\b)?\s*|\broll\s*$", "", after).strip()
    if after.endswith((".", ":")) or len(before.split()) > MAX_TITLE_WORDS:
        return PastedHeader(index + len(lines), index + len(lines), dice[0])
    headings = [*filter(None, GAP.split(after)), *(line.words for line in lines[1:])]
    return PastedHeader(index, index + len(lines), dice[0], tuple(headings), before)


def _with_repeats(header: PastedHeader, lines: Sequence[PastedLine]) -> PastedHeader:
    """A table in parts side by side has a header over each, and a PDF gives them together."""
    own = [line.words for line in lines[header.index : header.body]]
    index = header.index
    while own and [line.words for line in lines[max(index - len(own), 0) : index]] == own:
        index -= len(own)
    return replace(header, index=index)


def bare_headers(lines: Sequence[PastedLine]) -> Iterator[PastedHeader]:
    """Each line that could be the first entry of a table that names no dice."""
    for index, line in enumerate(lines):
        if not (start := entry_start(line.text)):
            continue
        is_first = index < MAX_HEADER_LINES and not any(entry_start(e.text) for e in lines[:index])
        if is_first or (start.low == 1 and not line.text[start.end :][:1].islower()):
            yield PastedHeader(index, index)


def usual_dice(first: int, last: int) -> str:
    """The one die that rolls from `first` to `last`, if there is one."""
    ends = {
        (results[0], results[-1]): dice for dice in _USUAL_DICE if (results := results_of(dice))
    }
    return ends.get((first, last), "")


def is_title(line: PastedLine) -> bool:
    words = line.words.lstrip("#* ")
    is_short = len(words.split()) <= MAX_TITLE_WORDS
    return is_short and words[:1].isalpha() and not words[0].islower() and words[-1] not in ".,;"
