"""Puts entries that share a line on lines of their own."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulewright.diagnostics import Source, fault
from rulewright.importers.pasted.entries import (
    EntrySequence,
    EntryStart,
    entry_start,
    paragraph_end,
)
from rulewright.importers.pasted.lines import GAP, PastedLine

MAX_DRIFT = 4
"""In characters: how far left of its column's edge a line may start."""

_NUMBER_IN_A_LINE = re.compile(r"(?<=[^-–—\s]\s)(?=[0-9])|(?<=\s\s)(?=[0-9])")
_ONE_AT_A_TIME = "copy one column at a time, or put a tab between the two on each line"


def unfolded(left: EntrySequence, source: Source) -> list[PastedLine] | None:
    """The lines of the left column and then of the right, if the numbers go on in the first."""
    end = paragraph_end(left.lines, left.starts[-1].index)
    lines, wanted = left.lines[:end], left.number_after(left.starts[-1])
    cuts: dict[int, int] = {}
    for index, line in enumerate(lines):
        found = _starts_in(line.text, wanted)
        if index == 0 and not found:
            return None
        if found[1:]:
            message = f"entry {wanted} could start at either `{wanted}` in this line"
            raise fault(message, source.span(line.number), _ONE_AT_A_TIME)
        for place, start in found:
            cuts[index], wanted = place, left.number_after(start)
    if len(cuts) < 2:
        return None
    has_gaps = all(_follows_a_gap(lines[index].text, place) for index, place in cuts.items())
    starts = {start.index for start in left.starts}
    for index, line in enumerate(lines):
        is_whole_row = index in starts and (index in cuts or index > max(cuts))
        if not (has_gaps or is_whole_row):
            message = "this table has two columns, and this line may belong to either"
            raise fault(message, source.span(line.number), _ONE_AT_A_TIME)
    edge = min(cuts.values())
    places = [cuts.get(index) or _cut_near(line.text, edge) for index, line in enumerate(lines)]
    pairs = list(zip(lines, places, strict=True))
    first = [line._replace(text=line.text[:place].rstrip()) for line, place in pairs]
    second = [line._replace(text=line.text[place:]) for line, place in pairs]
    return [line for line in (*first, *second, *left.lines[end:]) if line.text]


def _starts_in(text: str, wanted: int) -> list[tuple[int, EntryStart]]:
    """The likeliest places inside a line for an entry with that number to start."""
    own = entry_start(text)
    places = (
        found.start() for found in _NUMBER_IN_A_LINE.finditer(text, own.end + 1 if own else 0)
    )
    starts = ((place, entry_start(text[place : place + 40], 1)) for place in places)
    found = [(place, start) for place, start in starts if start and start.low == wanted]
    after_gaps = [each for each in found if _follows_a_gap(text, each[0])]
    capitalised = [(n, start) for n, start in found if not text[n + start.end :][:1].islower()]
    return after_gaps or capitalised or found


def _follows_a_gap(text: str, place: int) -> bool:
    return text[:place].endswith(("\t", "  "))


def _cut_near(text: str, edge: int) -> int:
    gaps = (
        gap.end() for gap in GAP.finditer(text) if "\t" in gap[0] or gap.end() >= edge - MAX_DRIFT
    )
    return next(gaps, len(text))


def cut_at_numbers(lines: Sequence[PastedLine]) -> list[PastedLine]:
    """For a table that is numbered across the page, or that was pasted as one line."""
    return [
        line._replace(text=piece.rstrip())
        for line in lines
        for piece in _NUMBER_IN_A_LINE.split(line.text.lstrip())
    ]
