"""Writes a list of records as a table in YAML, with the line that prints it in a chapter."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePosixPath
from textwrap import indent

from rulewright.diagnostics import Report, Span, Text, fault
from rulewright.importers.column_types import column_names, table_name
from rulewright.importers.json_lists import fifth_edition, five_etools, foundry
from rulewright.importers.json_lists.cell_writer import CellWriter, is_for_gm, is_prose
from rulewright.importers.json_lists.records import lists_in, name_key, parse_json
from rulewright.importers.json_lists.values import (
    ABILITIES,
    Record,
    as_number,
    label_of,
    listed,
    with_note,
)
from rulewright.importers.new_files import unused_name, yaml_scalar
from rulewright.importers.omissions import Omission
from rulewright.rules.names import default_label, fold
from rulewright.sources.worksheet import check_size

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".db")
CHAPTER_LINE = "  # In a chapter: "

Row = dict[str, str]
"""Each cell's text, by its column's label. The first is the name."""

_SUBTITLES = ("kind", "meta", "size", "level", "school", "type", "rarity", "alignment")
_MONSTER_LABELS = re.compile("hp|hit points|hd|hit dice|ac|armou?r class|str|wounds")
_SCORE_GROUPS = ("stats", "abilities", "attributes", "scores", "ability_scores")
_DESCRIPTIONS = ("description", "desc", "text", "entries")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_NUMBER_OR_BLANK = re.compile(r"(?:-?[0-9]{1,9}(?:\.[0-9]{1,2})?|1/[248])?")
_SECRETS = Omission(
    "what is marked as secret is only in the table for the GM, whose name ends in `_gm`"
)
_SAME_NAMES = Omission(
    "some records share a name, so formulas cannot look rows up",
    "rename them in the YAML, and delete `keyed: false`",
)


def json_tables(text: Text, names: set[str], report: Report) -> list[str]:
    """The YAML of each table. Their names are added to `names`."""
    span, words = Span(text.source.path), CellWriter(prints_secrets=False)
    try:
        public = _lists(text, words)
        whole = _lists(text, CellWriter(True, words.omissions)) if words.has_met_secret else public
    except RecursionError:
        raise fault("this JSON is nested too deeply", span) from None
    if not whole:
        raise fault(
            "there is no list of records in this file", span, 'one is `[{"name": "Rat", "hp": 1}]`'
        )
    blocks = []
    for title, rows in whole.items():
        check_size(sum(map(len, rows)), len({label for row in rows for label in row}), span)
        name = unused_name(table_name(title), names)
        tables = [_EntryTable(name, public[title])] if title in public else []
        lines = [table.call() for table in tables]
        if rows != public.get(title):
            words.omissions.add(_SECRETS)
            tables.append(_EntryTable(unused_name(f"{name}_gm", names), rows))
            for_players = ["{% else %}", *lines] if lines else []
            lines = ["{% if gm %}", tables[-1].call(), *for_players, "{% endif %}"]
        names.update(table.name for table in tables)
        for repeated in tables[-1].repeated_names():
            words.omissions.add(_SAME_NAMES, f"`{repeated}`")
        comment = "".join(f"{CHAPTER_LINE}{line}\n" for line in lines)
        blocks.append(comment + "\n".join(table.yaml() for table in tables))
    words.omissions.report(report, span.path)
    return blocks


def _lists(text: Text, words: CellWriter) -> dict[str, list[Row]]:
    """The rows of each list that has any, by its name."""
    found: dict[str, list[Row]] = {}
    value, stem = parse_json(text), PurePosixPath(text.source.path).stem
    for title, records in lists_in(value, stem, words.omissions):
        if title != stem and is_for_gm(title) and not words.shows_secret():
            continue
        words.remove_secrets(records)
        # In a list with no names, one field stands in for them, in whatever order each has it.
        keys = [] if any(map(name_key, records)) else list(dict.fromkeys(chain(*records)))
        if rows := [row for each in records if any((row := _row(each, keys, words)).values())]:
            found.setdefault(title, []).extend(rows)
    return found


def _row(record: Record, keys: list[str], words: CellWriter) -> Row:
    words.name = words(record.get(name_key(record) or "")) or "a record with no name"
    if foundry.is_foundry(record):
        record = foundry.from_foundry(record, words)
    elif five_etools.is_5etools_monster(record):
        record = five_etools.from_5etools_monster(record, words)
    elif five_etools.is_5etools_spell(record):
        record = five_etools.from_5etools_spell(record, words)
    if fifth_edition.is_monster(record) or "_copy" in record:
        record = fifth_edition.monster(record, words)
    elif fifth_edition.is_spell(record):
        record = fifth_edition.spell(record, words)
    first = name_key(words.without_technical(record)) or next((k for k in keys if k in record), "")
    row = {"Name": " ".join(words(record.pop(first, None)).split())}
    for key, value in _fields(record):
        label = "Description" if key.lower() in _DESCRIPTIONS else words(label_of(key)) or "Other"
        text = words.paragraphs(value) if label == "Description" else words(value)
        row[label] = listed([row.get(label, ""), text], "\n\n" if is_prose(text) else "; ")
    return row


def _fields(record: Record) -> Iterator[tuple[str, object]]:
    """A group of scores becomes a field for each, and `STR_mod` joins `STR`."""
    texts = {key: value for key, value in record.items() if isinstance(value, str)}
    modifiers = {f"{key}_mod" for key in texts} & texts.keys()
    for key, value in record.items():
        is_group = key.lower() in _SCORE_GROUPS and isinstance(value, dict)
        if is_group and None not in map(as_number, value.values()):
            yield from value.items()
        elif f"{key}_mod" in modifiers:
            yield key, with_note(value, texts[f"{key}_mod"].strip("()"))
        elif key not in modifiers:
            yield key, value


class _EntryTable:
    def __init__(self, name: str, rows: Sequence[Row]) -> None:
        """Labels that differ only in case share a column, and an empty column is left out."""
        labels: dict[str, str] = {}
        cells: dict[str, list[str]] = defaultdict(lambda: [""] * len(rows))
        for number, row in enumerate(rows):
            for label, text in row.items():
                column = cells[fold(label)]
                column[number] = listed([column[number], text], "; ")
                labels.setdefault(fold(label), label)
        used = [key for key in cells if key == "name" or any(cells[key])]
        keys = dict(zip(column_names([labels[key] for key in used]), used, strict=True))
        self.name, self.row_count = name, len(rows)
        self.labels = {column: labels[key] for column, key in keys.items()}
        self.cells = {column: cells[key] for column, key in keys.items()}

    def repeated_names(self) -> list[str]:
        seen: dict[str, int] = {}
        names = enumerate(self.cells["name"])
        return [name for index, name in names if seen.setdefault(fold(name), index) != index]

    def call(self) -> str:
        labels = {name: fold(label) for name, label in list(self.labels.items())[1:]}
        text = [
            name for name in labels if name == "description" or any(map(is_prose, self.cells[name]))
        ]
        short = {label: name for name, label in labels.items() if name not in text}
        is_monster = any(map(_MONSTER_LABELS.fullmatch, short))
        subtitles = (label for label in _SUBTITLES if not (is_monster and label == "level"))
        scores = [
            short[label]
            for key, name in ABILITIES.items()
            for label in (key, name.lower())
            if label in short
        ]
        options = {
            "style": "stat-block" if is_monster else "",
            "subtitle": [short[label] for label in subtitles if label in short],
            "stats": scores if is_monster and len(scores) == len(ABILITIES) else [],
        }
        given = [
            f"{key}={json.dumps(each, ensure_ascii=False)}" for key, each in options.items() if each
        ]
        given += [f"text={json.dumps(text, ensure_ascii=False)}"]
        return f'{{{{ entries("{self.name}", {", ".join(given)}) }}}}'

    def yaml(self) -> str:
        lines = ["keyed: false"] if self.repeated_names() or not all(self.cells["name"]) else []
        if any(_DECIMAL.fullmatch(cell) for column in self.cells.values() for cell in column):
            lines.append('decimal_mark: "."')
        lines.append("columns:")
        for name, label in self.labels.items():
            is_number = name != "name" and all(map(_NUMBER_OR_BLANK.fullmatch, self.cells[name]))
            declared = "number" if is_number else "text"
            if label != default_label(name):
                declared = f"{{type: {declared}, label: {yaml_scalar(label)}}}"
            lines.append(f"  {name}: {declared}")
        lines.append("rows:")
        for number in range(self.row_count):
            filled = (
                (n, each[number]) for n, each in self.cells.items() if each[number] or n == "name"
            )
            row = "\n".join(f"{name}: {_yaml_text(text)}" for name, text in filled)
            lines.append("  - " + indent(row, "    ").lstrip())
        return f"  {self.name}:\n" + indent("\n".join(lines), "    ") + "\n"


def _yaml_text(text: str) -> str:
    return "|-\n" + indent(text, "  ") if "\n" in text else yaml_scalar(text)
