"""Puts entries that share a line on lines of their own."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulewright.diagnostics import Source, fault
from rulewright.importers.pasted.entries import (
    LIKELY,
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


def unfolded(sequence: EntrySequence, first: int, source: Source) -> list[PastedLine] | None:
    """The lines of a column and then of the one beside it, if there is one.

    The column is the entries of `sequence` from the index `first` on.
    """
    starts = sequence.starts[first:]
    top, end = starts[0].index, paragraph_end(sequence.lines, starts[-1].index)
    if lines := _from_alternate_entries(sequence, starts):
        return [*sequence.lines[:top], *lines]
    if lines := _from_shared_lines(sequence, starts, sequence.lines[top:end], source):
        return [*sequence.lines[:top], *lines, *sequence.lines[end:]]
    return None


def _from_alternate_entries(left: EntrySequence, starts: list[EntryStart]) -> list[PastedLine]:
    """A PDF that is read row by row gives entries 1, 5, 2, 6 and so on."""
    wanted = left.number_after(starts[-1])
    ours: list[PastedLine] = []
    theirs: list[PastedLine] = []
    ends = [*(start.index for start in starts[1:]), len(left.lines)]
    for start, end in zip(starts, ends, strict=True):
        rivals = [each for each in left.later(wanted, start.index) if each.index < end]
        beside = max(rivals, key=left.score, default=None)
        if beside is None or left.score(beside) < LIKELY:
            if not theirs:
                return []
            # What follows a last entry that has no neighbour is not part of the table.
            cut = paragraph_end(left.lines, start.index + 1) if start is starts[-1] else end
        else:
            cut, wanted = beside.index, left.number_after(beside)
        ours += left.lines[start.index : cut]
        theirs += left.lines[cut:end]
    return [*ours, *theirs]


def _from_shared_lines(
    left: EntrySequence, entries: list[EntryStart], lines: Sequence[PastedLine], source: Source
) -> list[PastedLine]:
    wanted = left.number_after(entries[-1])
    cuts: dict[int, int] = {}
    for index, line in enumerate(lines):
        found = _starts_in(line.text, wanted)
        if index == 0 and not found:
            return []
        if found[1:]:
            message = f"entry {wanted} could start at either `{wanted}` in this line"
            raise fault(message, source.span(line.number), _ONE_AT_A_TIME)
        for place, start in found:
            cuts[index], wanted = place, left.number_after(start)
    if len(cuts) < 2:
        return []
    has_gaps = all(_follows_a_gap(lines[index].text, place) for index, place in cuts.items())
    starts = {start.index - entries[0].index for start in entries}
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
    return [line for line in (*first, *second) if line.text]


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
