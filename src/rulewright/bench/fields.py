"""The values of a book that can be changed on the bench, each with its place in a file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulewright.bench.editing.sheet_values import SheetPlace, crossing
from rulewright.bench.editing.yaml_values import YamlPlace
from rulewright.diagnostics import Report, Text
from rulewright.project.load import Book
from rulewright.rules.cell_words import words
from rulewright.rules.names import default_label
from rulewright.rules.options import Option
from rulewright.rules.rules import Rules
from rulewright.rules.spec import items_of
from rulewright.rules.table import Table
from rulewright.rules.typed import DeclaredColumn, read_headings
from rulewright.sources import yaml_text
from rulewright.sources.worksheet import FoundTable, SpreadsheetCell

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.([0-9]{1,6}))?")


@dataclass(frozen=True)
class BenchField:
    """One value as it was typed. Cells that a YAML alias joins have the same `id`."""

    label: str
    text: str
    path: str
    place: YamlPlace | SheetPlace
    part: str = ""
    """`text`, `value` or `formula`, in a cell that has several."""

    @property
    def id(self) -> str:
        place = self.place
        parts = [place.address] if isinstance(place, SheetPlace) else map(str, place)
        return ":".join([self.path, *parts])


@dataclass(frozen=True)
class OptionControl:
    option: Option
    field: BenchField

    @property
    def kind(self) -> Literal["switch", "choice", "number", "text"]:
        option = self.option
        if option.choices:
            return "switch" if option.is_switch else "choice"
        return "number" if not option.is_dice and _PLAIN_NUMBER.fullmatch(option.text) else "text"

    @property
    def value(self) -> str:
        """As its control spells it: `true` for `yes`, and a choice as the list has it."""
        return (
            self.option.set_to(self.option.text).text if self.option.choices else self.option.text
        )

    @property
    def step(self) -> str:
        """One of its last digit."""
        return f"1e-{len(self.option.text.partition('.')[2])}"


@dataclass(frozen=True)
class FieldGrid:
    """A typed table. A cell has a field for each of its parts."""

    id: str
    title: str
    path: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Sequence[BenchField]]]

    def fields(self) -> Iterator[BenchField]:
        return (field for row in self.rows for cell in row for field in cell)


def option_controls(book: Book) -> list[OptionControl]:
    """A variant's own value for an option stands in `book.yaml`."""
    controls = []
    for name, option in book.rules.option_specs.items():
        typed = book.variant.set.get(Text(name))
        span = option.span if typed is None else typed.span
        assert span
        field = BenchField(name, typed or option.text, span.path, YamlPlace(span.line, span.column))
        controls.append(OptionControl(option, field))
    return controls


def mechanic_fields(rules: Rules) -> list[BenchField]:
    """Each is labelled with its name and parameters."""
    mechanics = rules.declared.mechanics.values()
    return [_field(str(mechanic.head), mechanic.body.text, "") for mechanic in mechanics]


def field_grid(table: Table) -> FieldGrid:
    title = words(table.spec.title or "")
    title = title if title and "{{" not in title else default_label(table.name)
    if found := table.in_file:
        headings = [words(found.heading(n).full_label) for n in range(len(found.header))]
        rows = list(_sheet_rows(found, title, headings, table.spec.encoding or "utf-8"))
        return FieldGrid(table.name, title, found.rows[0][0].source.path, headings, rows)
    headings = [words(column.full_label) for column in table.columns]
    declared = read_headings(table.spec, Report())
    rows = [_yaml_row(row, declared, title, headings) for row in items_of(table.spec.rows, "")]
    return FieldGrid(table.name, title, table.name.source.path, headings, rows)


def _label(title: str, key: str, heading: str, part: str = "") -> str:
    return ", ".join(filter(None, [title, words(key), heading, part]))


def _sheet_rows(
    found: FoundTable, title: str, headings: Sequence[str], encoding: str
) -> Iterator[list[list[BenchField]]]:
    # A row ends at its last filled cell, so the rest take their columns from other rows.
    in_column = {
        index: cell.address
        for row in (found.header, *found.rows)
        for index, cell in enumerate(row)
        if isinstance(cell, SpreadsheetCell)
    }
    for row in found.rows:
        first, cells = row[0], list[list[BenchField]]()
        assert isinstance(first, SpreadsheetCell)
        for index, heading in enumerate(headings):
            if index not in in_column:
                cells.append([])
                continue
            address = crossing(first.address, in_column[index])
            place = SheetPlace(address, first.line, found.delimiter, str(encoding))
            text = str(row[index]) if index < len(row) else ""
            cells.append(
                [BenchField(_label(title, first, heading), text, first.source.path, place)]
            )
        yield cells


def _yaml_row(
    row: yaml_text.Node, columns: Sequence[DeclaredColumn], title: str, headings: Sequence[str]
) -> list[list[BenchField]]:
    nodes: dict[int, yaml_text.Node] = dict(enumerate(row if isinstance(row, list) else [row]))
    if isinstance(row, dict):
        nodes = {
            next(n for n, column in enumerate(columns) if column.answers_to(name)): node
            for name, node in row.items()
        }
    key = next(iter(_parts(nodes[0]).values()), "") if 0 in nodes else ""
    cells = []
    for index, heading in enumerate(headings):
        if index in nodes:
            parts = _parts(nodes[index]).items()
            cells.append([_field(_label(title, key, heading, p), text, p) for p, text in parts])
        elif isinstance(row, Text):
            cells.append([])
        else:
            missing = str(columns[index].name) if isinstance(row, dict) else index
            place = YamlPlace(row.span.line, row.span.column, missing)
            cells.append([BenchField(_label(title, key, heading), "", row.span.path, place)])
    return cells


def _parts(cell: yaml_text.Node) -> dict[str, Text]:
    pairs = cell.items() if isinstance(cell, dict) else [("", cell)]
    return {str(part): text for part, text in pairs if isinstance(text, Text)}


def _field(label: str, text: Text, part: str) -> BenchField:
    return BenchField(
        label, text.strip(), text.source.path, YamlPlace(text.line, text.column), part
    )
