"""Finds the tables in a file: a spreadsheet's, or those that are typed or pasted among prose."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby, takewhile
from pathlib import Path

from rulewright.diagnostics import Report, Source, Text, UsageError
from rulewright.importers.pasted.tables import pasted_tables
from rulewright.rules.names import plain, with_line_breaks
from rulewright.sources.files import Files
from rulewright.sources.spreadsheet import (
    SPREADSHEET_SUFFIXES,
    UNREADABLE_SUFFIXES,
    read_spreadsheet,
)
from rulewright.sources.worksheet import FoundTable

MAX_TITLE_LENGTH = 60
MAX_LINES_FROM_TITLE = 12
MAX_COMMA_CELL_WORDS = 8
_WORD_PROCESSOR_SUFFIXES = (".doc", ".docx", ".odt", ".pdf", ".rtf", ".pages")
_SAVE_AS_TEXT = "save it as plain text or Markdown, or paste its tables into a .txt file"

_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]]*\]\])")
_RULE = re.compile(r"\s*(?=.*-)[-:|+= \t]+")
_LIST_ITEM = re.compile(r"\s*(?:[*+•◦▪●○–-]|[0-9]+[.)])\s")
_RUN_IN_HEADING = re.compile(r"(?!Example|Note)([A-Z][\w' ]{2,30}):")

Row = tuple[Text, ...]


@dataclass(frozen=True)
class DocumentTable:
    name: str
    """A worksheet's name. A table among prose has none."""
    table: FoundTable


@dataclass(frozen=True)
class SourceDocument:
    tables: tuple[DocumentTable, ...]
    prose: tuple[tuple[int, int], ...] = ()
    """The first and last line of each run of lines that is neither a table nor its title."""


def read_document(path: Path, report: Report, encoding: str | None = None) -> SourceDocument:
    """Find the tables in a file named on the command line, which may be outside the project."""
    if path.suffix.lower() in _WORD_PROCESSOR_SUFFIXES:
        raise UsageError(f"cannot read tables from `{path.suffix}` files", _SAVE_AS_TEXT)
    if path.suffix.lower() not in (*SPREADSHEET_SUFFIXES, *UNREADABLE_SUFFIXES):
        return find_tables(read_named_file(path, encoding), report)
    files = _SingleFile(path)
    sheets = read_spreadsheet(files, files.shown, encoding=encoding)
    tables, errors = [], Report()
    for sheet in sheets:
        with errors.collecting():
            tables.append(DocumentTable(sheet.name if sheets[1:] else path.stem, sheet.table()))
    errors.raise_errors()
    return SourceDocument(tuple(tables))


def read_named_file(path: Path, encoding: str | None) -> Text:
    files = _SingleFile(path)
    return files.read_text(files.shown, encoding=encoding or "utf-8")


class _SingleFile(Files):
    """Reads one file, and calls it in messages by the path that the user typed."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UsageError(f"there is no file `{path}`")
        self.shown, self.real = path.as_posix(), path.resolve()
        super().__init__(self.real.parent)

    def locate(self, path: str, span: object = None) -> Path:
        return self.real


def find_tables(text: Text, report: Report) -> SourceDocument:
    source = text.source
    # These are found first, since a few wrapped lines with commas would pass for a table.
    pasted = pasted_tables(source, report, needs_dice=True)
    taken = {number - 1 for each in pasted for number in each.lines}
    tables, table_lines = _delimited_tables(source, taken, report)
    if not pasted and all(table.header[0][:1].isdigit() for table in tables):
        pasted = pasted_tables(source, report, needs_dice=False)
        tables, table_lines = ([], set()) if pasted else (tables, table_lines)
    table_lines |= {number - 1 for each in pasted for number in each.lines}
    tables = sorted([*tables, *(each.table for each in pasted)], key=lambda t: t.header[0].line)
    written = [number for number, line in enumerate(source.lines) if line.strip()]
    prose = [list(run) for is_in, run in groupby(written, table_lines.__contains__) if not is_in]
    return SourceDocument(
        tuple(DocumentTable("", table) for table in tables),
        tuple((run[0] + 1, run[-1] + 1) for run in prose),
    )


def _delimited_tables(
    source: Source, taken: set[int], report: Report
) -> tuple[list[FoundTable], set[int]]:
    """The tables that are outside the `taken` lines, and the indexes of their own lines."""
    lines = [
        "" if index in taken else re.sub(r"^(?: *> ?)+(?=\|)", "", line)
        for index, line in enumerate(source.lines)
    ]
    tables: list[FoundTable] = []
    table_lines: set[int] = set()
    index = previous_end = 0
    while index < len(lines):
        for find in (_pipe_table, _tab_table, _comma_table):
            if found := find(lines, index):
                break
        if not found:
            if lines[index].lstrip().startswith("|") and lines[index].count("|") > 1:
                hint = "a table is a line of headings with its rows right below"
                report.warn("this row belongs to no table", source.span(index + 1), hint)
            index += 1
            previous_end = index if index - 1 in taken else previous_end
            continue
        end, split = found
        header, *rows = (
            _with_positions(split(lines[number]), source, number + 1)
            for number in range(index, end)
            if not _is_rule(lines, number, index)
        )
        # Some writers leave Markdown's header empty, and put their headings in bold below it.
        if not any(header) and rows[1:] and all(plain(cell) != cell for cell in rows[0] if cell):
            header = tuple(cell.with_value(plain(cell)) for cell in rows.pop(0))
        title = _title(source, previous_end, index)
        table = FoundTable((), header, tuple(row for row in rows if any(row)))
        tables.append(replace(table, above=(title,) if title else ()))
        table_lines.update(range(index, end))
        if title and len(title) + 8 >= len(lines[title.line - 1]):
            table_lines.add(title.line - 1)
        index = previous_end = end
    return tables, table_lines


def _is_rule(lines: list[str], number: int, start: int) -> bool:
    """Whether a line is a table's rule. Below the second line, `| - | - |` is a row and not one."""
    line = lines[number]
    return number > start and bool(_RULE.fullmatch(line)) and (number == start + 1 or "---" in line)


TableExtent = tuple[int, Callable[[str], list[str]]] | None
"""If a table starts at a line: the index after its last line, and how to split its rows."""


def _pipe_table(lines: list[str], start: int) -> TableExtent:
    def is_header(number: int) -> bool:
        below = lines[number + 1] if number + 1 < len(lines) else ""
        return "|" in below and _is_rule(lines, number + 1, number)

    if not _PIPE.search(lines[start]) or _RULE.fullmatch(lines[start]):
        return None
    end = start + 1
    while end < len(lines) and _PIPE.search(lines[end]):
        # A header with its rule starts the next table, even with no blank line before it.
        ruled_rows = end + 3 < len(lines) and is_header(end + 2) and _RULE.fullmatch(lines[end - 1])
        closes = end + 2 >= len(lines) or not _PIPE.search(lines[end + 2])
        if is_header(end) and "--" in lines[end + 1] and not ruled_rows and not closes:
            break
        end += 1
    rows = [lines[number] for number in range(start, end) if not _is_rule(lines, number, start)]
    is_fenced = all(row.lstrip().startswith("|") for row in rows)
    is_regular = len(rows) > 2 and len({len(_pipe_cells(row)) for row in rows}) == 1
    if len(rows) > 1 and (is_header(start) or is_fenced or is_regular):
        return end, _pipe_cells
    return None


def _pipe_cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    cells = (with_line_breaks(cell.replace("\\|", "|")) for cell in _PIPE.split(inner))
    # Markdown prints `&amp;` as `&`, and a table's cell prints as typed.
    return [re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), cell) for cell in cells]


def _tab_table(lines: list[str], start: int) -> TableExtent:
    def is_row(number: int) -> bool:
        line = lines[number]
        return "\t" in line.strip() or (number > start and "\t" in line.lstrip())

    if re.match(r"\s*(?:[*+•◦▪●○–-]|\w{1,3}[.)])\t", lines[start]):
        return None
    count = len(list(takewhile(is_row, range(start, len(lines)))))
    return (start + count, lambda line: line.rstrip().split("\t")) if count > 1 else None


def _comma_table(lines: list[str], start: int) -> TableExtent:
    """Find a comma or semicolon table. Prose has commas too, so it takes three regular lines."""
    for delimiter in ";,":

        def split(line: str, delimiter: str = delimiter) -> list[str]:
            if len(line) > csv.field_size_limit():
                return [line]
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])

        def is_row(line: str) -> bool:
            cells = split(line)
            words = sum(len(cell.split()) for cell in cells)
            is_short = words <= MAX_COMMA_CELL_WORDS * len(cells)
            return len(cells) > 1 and is_short and not _LIST_ITEM.match(line)

        header = split(lines[start])
        if not is_row(lines[start]) or not all(map(_could_be_heading, header)):
            continue
        if any(len(split(line)) != len(header) for line in lines[start + 1 : start + 3]):
            continue
        count = len(list(takewhile(lambda n: is_row(lines[n]), range(start, len(lines)))))
        # A sentence right below the table is not one of its rows.
        while count > 3 and lines[start + count - 1].endswith(".") > lines[start + 1].endswith("."):
            count -= 1
        keys = [split(line)[0] for line in lines[start : start + count]]
        if count > 2 and all(len(key.split()) <= 4 for key in keys):
            return start + count, split
    return None


def _could_be_heading(cell: str) -> bool:
    return 0 < len(cell.split()) <= 4 and not re.search(r"[.!:] |[.!:]$", cell)


def _with_positions(cells: list[str], source: Source, line: int) -> Row:
    row, position = [], 0
    for cell in map(str.strip, cells):
        position = max(position, source.lines[line - 1].find(cell, position))
        row.append(Text(cell, source, line, position + 1))
        position += len(cell)
    return tuple(row)


def _title(source: Source, previous_end: int, start: int) -> Text | None:
    """The nearest line above that reads as a heading, no further back than `previous_end`."""
    for index in range(start - 1, max(previous_end, start - MAX_LINES_FROM_TITLE) - 1, -1):
        line = source.lines[index].strip()
        words = plain(re.sub(r"^#+ *| *(?:#+|\{#.*\})$", "", line))
        is_short = len(words) <= MAX_TITLE_LENGTH and not re.search(r"[.:,!]$|[a-z]{4}\. ", words)
        if line.startswith("#") or (is_short and not _LIST_ITEM.match(line)):
            if re.search(r"\w", words):
                return Text(words, source, index + 1)
        elif run_in := _RUN_IN_HEADING.match(words):
            return Text(run_in[1], source, index + 1)
    return None
