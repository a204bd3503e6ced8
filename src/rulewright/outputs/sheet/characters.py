"""Reads ready-made characters from YAML or a spreadsheet, as field names with their values."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.project.locate import Location
from rulewright.project.manifest import SheetSettings
from rulewright.project.sheets import MAIN_SHEET, SheetSource
from rulewright.rules.names import identifier
from rulewright.sources.files import Files
from rulewright.sources.schema import refuse_gm_marks
from rulewright.sources.spreadsheet import SPREADSHEET_SUFFIXES, read_spreadsheet
from rulewright.sources.worksheet import Worksheet
from rulewright.sources.yaml_text import YAML_SUFFIXES, Mapping, Node, Sequence, parse_yaml

MAX_CHARACTERS = 500
DEFAULT_FILES = tuple(f"characters{suffix}" for suffix in (*YAML_SUFFIXES, *SPREADSHEET_SUFFIXES))
SHEET_KEY = "sheet"
"""In a book with several sheets, the entry that says which a character uses."""
_BRACKETED = re.compile(r"\(.*\)|\[.*\]|-+")
_NO_NAME = re.compile(r"|totals?:?", re.IGNORECASE)

IsField = Callable[[str], bool]


@dataclass(frozen=True)
class Character:
    entries: tuple[tuple[Text, Node], ...]
    span: Span


def load_characters(
    files: Files, location: Location, output: SheetSettings, is_field: IsField, report: Report
) -> list[Character]:
    """Read every character. `is_field` is used to find a spreadsheet's header row."""
    defaults = [
        Text(name) for name in files.names(location.folder) if name.lower() in DEFAULT_FILES
    ]
    characters: list[Character] = []
    for name in defaults if output.characters is None else output.characters:
        path = location.path(name)
        span = None if output.characters is None else name.span
        with report.collecting():
            if posixpath.splitext(path)[1].lower() in YAML_SUFFIXES:
                refuse_gm_marks(document := parse_yaml(files.read_text(path, span)))
                characters += _from_yaml(document, report)
            else:
                for worksheet in read_spreadsheet(files, path, span, encoding=output.encoding):
                    characters += _from_worksheet(worksheet, is_field, report)
    if len(characters) > MAX_CHARACTERS:
        message = f"a book may have up to {MAX_CHARACTERS} ready-made characters"
        raise fault(message, characters[MAX_CHARACTERS].span)
    return characters


def sheet_of(character: Character, sources: Collection[SheetSource]) -> tuple[str, Character]:
    """The name of the sheet that a character asks for, and the character without that entry."""
    names = [source.name for source in sources]
    if names == [MAIN_SHEET]:
        return MAIN_SHEET, character
    asked = next((v for k, v in character.entries if identifier(k) == SHEET_KEY and v), None)
    rest = tuple(entry for entry in character.entries if identifier(entry[0]) != SHEET_KEY)
    if asked is None and MAIN_SHEET in names:
        return MAIN_SHEET, Character(rest, character.span)
    if not isinstance(asked, Text):
        hint = f"give it one `{SHEET_KEY}`, such as `{SHEET_KEY}: {names[0]}`"
        raise fault("this character does not say which sheet it uses", character.span, hint)
    for source in sources:
        if identifier(asked) in (identifier(source.name), identifier(source.label)):
            return source.name, Character(rest, character.span)
    raise fault(f"there is no sheet `{asked}`", asked.span, did_you_mean(asked, names))


def _from_yaml(document: Node, report: Report) -> Iterator[Character]:
    if isinstance(document, Mapping) and list(document) == ["characters"]:
        document = document[Text("characters")]
    for node in document if isinstance(document, Sequence) else [document] if document else []:
        if isinstance(node, Mapping):
            yield Character(tuple(node.items()), node.span)
        else:
            hint = "start each with a dash, as in `- name: Brannoc`"
            report.error("a character is `field: value` pairs", node.span, hint)


def _from_worksheet(worksheet: Worksheet, is_field: IsField, report: Report) -> Iterator[Character]:
    table = worksheet.table(lambda row: 2 * sum(map(is_field, row)) > len(row))
    labels = [table.heading(index).full_label for index in range(len(table.header))]
    header = [a if is_field(a) else b for a, b in zip(labels, table.header, strict=True)]
    if not any(map(is_field, header)):
        hint = "head each column with a field's name, and give each character a row"
        message = f"no heading of `{worksheet.name}` is a field of the sheet"
        raise fault(message, header[0].span, hint)
    names = [index for index, heading in enumerate(header) if heading.casefold() == "name"]
    for row in table.rows:
        name = "".join(row[names[0] : names[0] + 1]) if names else None
        is_nameless = name is not None and _NO_NAME.fullmatch(name)
        if is_nameless or all(_BRACKETED.fullmatch(cell) for cell in row if cell):
            hint = "name the character; or if these are units, totals or notes, delete the row"
            report.error("this row names no character", row[0].span, hint)
            continue
        entries = []
        for index, cell in enumerate(row):
            if cell and index < len(header) and header[index]:
                entries.append((header[index], cell))
            elif cell:
                report.error(f"`{cell}` has no heading above it", cell.span, "name its field there")
        yield Character(tuple(entries), row[0].span)
