"""Makes a table of each run of numbered entries, and reports what could be read in two ways."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rulewright.diagnostics import Report, Source, Text, fault
from rulewright.importers.escaping import escaped_cell
from rulewright.importers.omissions import Omission, Omissions
from rulewright.importers.pasted.entries import LIKELY, EntrySequence, paragraph_end, results_of
from rulewright.importers.pasted.headers import (
    PastedHeader,
    bare_headers,
    dice_headers,
    is_title,
    usual_dice,
)
from rulewright.importers.pasted.lines import GAP, PastedLine, cleaned_lines, joined
from rulewright.importers.pasted.side_by_side import MAX_DRIFT, cut_at_numbers, unfolded
from rulewright.sources.worksheet import FoundTable

MAX_FOLDS = 5
MIN_BARE_ENTRIES = 3

_JOIN = "join the line that is not the start to the one above it"
_UNREADABLE = Omission("the PDF gave no letter for a character", "type the word again")


@dataclass(frozen=True)
class PastedTable:
    table: FoundTable
    lines: frozenset[int]
    """The numbers of those that it was read from."""


def pasted_tables(source: Source, report: Report, *, needs_dice: bool) -> list[PastedTable]:
    """Without `needs_dice`, any run of numbered lines is a table."""
    lines = cleaned_lines(source)
    headers = list(dice_headers(lines) if needs_dice else bare_headers(lines))
    if not headers:
        return []
    vocabulary = set(re.findall(r"\w+(?:-\w+)*", "\n".join(line.text for line in lines).lower()))
    reader, found, used = _TableReader(source, report, vocabulary), [], 0
    for header, end in zip(headers, [*(each.index for each in headers[1:]), None], strict=True):
        above = lines[header.index - 1] if header.index else None
        title = above if above and above.number > used and is_title(above) else None
        body = lines[header.body : end]
        if table := reader.read(header, title, lines[header.index : header.body], body, end):
            found.append(table)
            used = max(table.lines)
    reader.omissions.report(report, source.path)
    return found


@dataclass
class _TableReader:
    source: Source
    report: Report
    vocabulary: set[str]
    omissions: Omissions = field(default_factory=Omissions)

    def read(
        self,
        header: PastedHeader,
        title: PastedLine | None,
        top: Sequence[PastedLine],
        body: Sequence[PastedLine],
        next_table: int | None,
    ) -> PastedTable | None:
        # The header is repeated where a table goes on in another column or on another page.
        repeats = {line for line in body if line.words in [each.words for each in top]}
        sequence = self._sequence([line for line in body if line not in repeats], header.dice)
        if len(sequence.starts) < (2 if header.dice else MIN_BARE_ENTRIES):
            return None
        lines = sequence.lines[: _end_of_last_entry(sequence, next_table is not None)]
        if top and _is_tabbed(top, sequence, body):
            return None
        self._report_doubts(sequence)
        entries = self._entries(sequence, lines)
        place = Text("", self.source, [*top, *lines][0].number)
        headings = self._headings(header, entries, place)
        rows = tuple(
            (Text(start.key, self.source, entry[0].number), *self._cells(entry, len(headings)))
            for start, entry in zip(sequence.starts, entries, strict=True)
        )
        title = None if header.title else title
        name = header.title or (title.words.strip("#*: ") if title else " ".join(header.headings))
        dice = header.dice or self._guessed_dice(sequence, place)
        labels = tuple(place.with_value(escaped_cell(text)) for text in (dice, *headings))
        table = FoundTable((place.with_value(escaped_cell(name)),) if name else (), labels, rows)
        used = (*top, *lines, *repeats, *filter(None, [title]))
        return PastedTable(table, frozenset(line.number for line in used))

    def _sequence(self, lines: Sequence[PastedLine], dice: str) -> EntrySequence:
        """The entries under each other, or else side by side, run on, or with some missing."""
        results = results_of(dice or ("d66" if lines[0].words.startswith("11") else ""))
        sequence = self._unfolded(lines, results)
        if sequence.is_complete or not results:
            return sequence
        run_on = self._unfolded(cut_at_numbers(lines), results)
        with_gaps = EntrySequence.of(sequence.lines, results, allows_gaps=True)
        # One missing number may well turn up inside another entry, as in "worth 3 gp".
        is_sure = all(run_on.score(start) >= LIKELY for start in run_on.starts[1:])
        gained = len(run_on.starts) - len(with_gaps.starts)
        return run_on if run_on.is_complete and gained > (0 if is_sure else 1) else with_gaps

    def _unfolded(self, lines: Sequence[PastedLine], results: Sequence[int]) -> EntrySequence:
        sequence, first = EntrySequence.of(lines, results), 0
        for _ in range(MAX_FOLDS):
            if sequence.is_complete or not sequence.starts[first + 1 :]:
                break
            if not (longer := unfolded(sequence, first, self.source)):
                break
            sequence, first = EntrySequence.of(longer, results), len(sequence.starts)
        return sequence

    def _report_doubts(self, sequence: EntrySequence) -> None:
        for chosen, rival, is_even in sequence.doubts:
            ours, other = (sequence.lines[start.index].number for start in (chosen, rival))
            message = f"entry {chosen.key} could start here or on line {other}"
            if is_even:
                self.report.error(message, self.source.span(ours), _JOIN)
            else:
                self.report.warn(f"{message}; it starts here", self.source.span(ours), _JOIN)

    def _entries(
        self, sequence: EntrySequence, lines: Sequence[PastedLine]
    ) -> list[list[PastedLine]]:
        """Each entry's lines, with spaces in the place of its number."""
        ends = [*(start.index for start in sequence.starts[1:]), len(lines)]
        entries = []
        for start, end in zip(sequence.starts, ends, strict=True):
            first, *rest = lines[start.index : end]
            entries.append([first._replace(text=" " * start.end + first.text[start.end :]), *rest])
        if not any(line.words for entry in entries[:-1] for line in entry):
            return self._dealt_out(entries[-1][1:], len(entries), lines[0])
        for entry in entries:
            self._check_wrapping(entry, is_last=entry is entries[-1])
        return entries

    def _dealt_out(
        self, texts: list[PastedLine], count: int, first: PastedLine
    ) -> list[list[PastedLine]]:
        """For a table whose numbers all come before its text."""
        starts = [n for n in range(len(texts)) if n == 0 or texts[n - 1].ends_a_sentence]
        starts = list(range(count)) if len(texts) == count else starts
        if len(starts) != count:
            message = (
                f"these {count} numbers come before their text, and it is not in {count} parts"
            )
            hint = "put each number at the start of its entry"
            raise fault(message, self.source.span(first.number), hint)
        return [texts[start:end] for start, end in pairwise([*starts, len(texts)])]

    def _check_wrapping(self, entry: list[PastedLine], is_last: bool) -> None:
        for before, line in pairwise(entry):
            span = self.source.span(line.number)
            if line.words.isdigit() and before.words and line.number != before.number:
                message = "this may be a page number, and was kept as part of the entry"
                self.report.warn(message, span, "if it is one, delete the line")
            elif not before.words and line.words[0].islower() and line is entry[1] and entry[2:]:
                message = (
                    "this entry starts in lower case, so its first line may be above its number"
                )
                self.report.warn(message, span, "put each number at the start of its entry")
            elif is_last and before.ends_a_sentence and line.words[0].isupper():
                message = "this was kept as part of the last entry, but may follow the table"
                self.report.warn(message, span, "if it does, put a blank line above it")
                return

    def _headings(
        self, header: PastedHeader, entries: list[list[PastedLine]], place: Text
    ) -> tuple[str, ...]:
        count = len(header.headings)
        if count > 1 and all(len(GAP.split(entry[0].text.strip())) == count for entry in entries):
            return header.headings
        heading = " ".join(header.headings)
        words = heading.split()
        if count > 1 or (words[1:] and all(word[0].isupper() for word in words)):
            hint = "if it is several, put a tab between the cells of each line"
            self.report.warn(f"`{heading}` was read as one column", place.span, hint)
        return (heading or "Result",)

    def _cells(self, entry: list[PastedLine], count: int) -> list[Text]:
        """A wrapped line's words go to the column that they stand under."""
        columns: list[list[str]] = [[] for _ in range(count)]
        edges = [piece.start() for piece in _pieces(entry[0].text)][1:count]
        for line in entry:
            if edges and line is not entry[0] and not line.text.startswith(" "):
                hint = "if it belongs to another, join it to that cell in the line above"
                self.report.warn(
                    "this went to the last column", self.source.span(line.number), hint
                )
                columns[-1].append(line.text)
                continue
            for piece in _pieces(line.text):
                drift = 0 if line is entry[0] else MAX_DRIFT // 2
                columns[sum(piece.start() + drift >= edge for edge in edges)].append(piece[0])
        texts = [joined(column, self.vocabulary, self.omissions) for column in columns]
        if re.search(r"[\ufffd\ue000-\uf8ff]|\(cid:", "".join(texts)):
            self.omissions.add(_UNREADABLE, f"line {entry[0].number}")
        return [Text(escaped_cell(text), self.source, entry[0].number) for text in texts]

    def _guessed_dice(self, sequence: EntrySequence, place: Text) -> str:
        dice = usual_dice(sequence.starts[0].low, sequence.starts[-1].high)
        outcome = f"it is taken for a {dice}" if dice else "it cannot be rolled on"
        hint = "to name them, put a line such as `2d6 Result` above it"
        self.report.warn(f"this table names no dice, so {outcome}", place.span, hint)
        return dice or "Number"


def _is_tabbed(
    top: Sequence[PastedLine], sequence: EntrySequence, body: Sequence[PastedLine]
) -> bool:
    """Whether it is an ordinary table: a row on each line, with tabs between its cells."""
    rows = body[: len(sequence.starts)]
    if list(sequence.lines[: sequence.starts[-1].index + 1]) != list(rows):
        return False
    is_last_wrapped = any(line.text[0].islower() for line in body[len(rows) :][:1])
    return all("\t" in line.text.strip() for line in (*top, *rows)) and not is_last_wrapped


def _pieces(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"\S+(?: \S+)*", text))


def _end_of_last_entry(sequence: EntrySequence, has_table_after: bool) -> int:
    """It ends at a blank line, at a page number, or at the next table's title."""
    lines, last = sequence.lines, sequence.starts[-1]
    is_bare = not lines[last.index].text[last.end :]
    own = min(last.index + is_bare, len(lines) - 1)
    end = paragraph_end(lines, own)
    is_wrapped = any(b.index - a.index > 1 + is_bare for a, b in pairwise(sequence.starts))
    if end - 1 > own:
        is_finished = lines[end - 2].ends_a_sentence or not is_wrapped
        is_next_title = has_table_after and end == len(lines) and is_title(lines[-1])
        return end - (is_finished and (is_next_title or lines[end - 1].words.isdigit()))
    return end
