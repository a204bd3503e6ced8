"""A book's rules as they would be with other values.

The values are written into copies of the files, and those are read as a build would read them. So
what the bench shows is what Keep writes.
"""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.bench.editing.sheet_values import (
    SheetPlace,
    with_delimited_values,
    with_workbook_values,
)
from rulewright.bench.editing.source_text import LINE_END, SourceText
from rulewright.bench.editing.writing import FileChange, writable_file
from rulewright.bench.editing.yaml_values import YamlPlace, uses_of, with_yaml_values
from rulewright.bench.fields import (
    BenchField,
    FieldGrid,
    OptionControl,
    field_grid,
    mechanic_fields,
    option_controls,
)
from rulewright.diagnostics import BookError, Diagnostic, Report, Span, fault
from rulewright.project.load import load_book
from rulewright.project.locate import Location
from rulewright.rules.load import load_rules
from rulewright.rules.rules import Rules
from rulewright.sources.files import MAX_FILE_BYTES, Files, digest
from rulewright.sources.spreadsheet import read_spreadsheet
from rulewright.sources.worksheet import Worksheet


class _HeldFiles(Files):
    """Reads each file from the disk only once, unless `held` already has its bytes."""

    def __init__(self, root: Path, held: Mapping[str, bytes]) -> None:
        super().__init__(root)
        self.held = dict(held)

    def read_bytes(self, path: str, span: Span | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        if path not in self.held:
            self.held[path] = super().read_bytes(path, span, limit)
        return self.held[path]


class Baseline:
    """A book as its files have it."""

    def __init__(self, location: Location, variant: str | None) -> None:
        report, self.files = Report(), _HeldFiles(location.root, {})
        self.book = load_book(location, report, variant_name=variant, files=self.files)
        report.add(*self.book.rules.engine.check_definitions())
        self.errors = report.errors
        self.versions = {path: digest(data) for path, data in self.files.held.items()}
        self._workbooks: dict[str, list[Worksheet]] = {}

    @cached_property
    def controls(self) -> list[OptionControl]:
        return option_controls(self.book)

    @cached_property
    def mechanics(self) -> list[BenchField]:
        return mechanic_fields(self.book.rules)

    @cached_property
    def grids(self) -> dict[str, FieldGrid]:
        return {name: field_grid(table) for name, table in self.book.rules.tables.items()}

    @cached_property
    def fields(self) -> dict[str, list[BenchField]]:
        """By their ids."""
        fields = defaultdict(list)
        cells = (field for grid in self.grids.values() for field in grid.fields())
        for field in (*(control.field for control in self.controls), *cells, *self.mechanics):
            fields[field.id].append(field)
        return dict(fields)

    def changed_since(self, versions: Mapping[str, str]) -> list[str]:
        """The files that are not as they were when the book had those `versions`."""
        return sorted({path for path, _ in self.versions.items() ^ versions.items()})

    def source(self, path: str, encoding: str = "utf-8") -> SourceText:
        return SourceText.decode(path, self.files.held[path], encoding)

    def workbook(self, path: str, *more: Any, **named: Any) -> list[Worksheet]:
        """As `read_spreadsheet`, but only once, since workbooks are slow to read."""
        if (key := repr((path, named))) not in self._workbooks:
            self._workbooks[key] = read_spreadsheet(self.files, path, *more, **named)
        return self._workbooks[key]

    def refusal(self, path: str) -> Diagnostic | None:
        """Why Keep cannot write a file, if it cannot."""
        try:
            writable_file(self.files.root, path)
        except BookError as error:
            return error.diagnostics[0]
        return None


@dataclass(frozen=True)
class TriedValue:
    fields: Sequence[BenchField]
    """All that show it."""
    text: str
    aliases: Sequence[str]
    """If a YAML alias repeats it, every place where it then stands."""

    @property
    def field(self) -> BenchField:
        return self.fields[0]


class Trial:
    """`problems` are the errors that the values bring. With any, `rules` are the baseline's."""

    def __init__(self, baseline: Baseline, typed: Mapping[str, str]) -> None:
        """`typed` has the new text of some fields, by their ids."""
        self.baseline, self.rules = baseline, baseline.book.rules
        self.values = list(self._tried_values(typed))
        self._edited: dict[str, bytes] = {}
        report, rules = Report(), self.rules
        with report.collecting():
            rules = self._load(report) if self.values else rules
        added = Counter(error.message for error in report.errors)
        added.subtract(error.message for error in baseline.errors)
        self.problems = [error for error in report.errors if added[error.message] > 0]
        self.rules = self.rules if self.problems else rules

    def _tried_values(self, typed: Mapping[str, str]) -> Iterator[TriedValue]:
        for id, text in typed.items():
            if (fields := self.baseline.fields.get(id)) is None:
                raise fault(f"the bench has no value at `{id}`", hint="load the page again")
            text = unicodedata.normalize("NFC", LINE_END.sub("\n", text)).strip()
            if text != (field := fields[0]).text:
                uses = []
                if isinstance(field.place, YamlPlace):
                    uses = uses_of(self.baseline.source(field.path), field.place)
                steps = ([str(s + 1) if isinstance(s, int) else s for s in use] for use in uses)
                yield TriedValue(fields, text, list(map(" › ".join, steps)) if uses[1:] else ())

    def is_blamed(self, value: TriedValue) -> bool:
        """Whether a problem is on that value's line. With one value, any problem is its own."""
        place = value.field.path, value.field.place.line
        places = [(p.span.path, p.span.line) if p.span else None for p in self.problems]
        return place in places or (bool(places) and len(self.values) == 1)

    def file_changes(self) -> list[FileChange]:
        """What Keep writes. Raises unless it can write all of the values."""
        if refusals := [*self.problems, *self.refusals()]:
            raise BookError(*refusals)
        files = self.baseline.files
        return [FileChange(files.root, p, files.held[p], data) for p, data in self._edited.items()]

    def refusals(self) -> list[Diagnostic]:
        paths = dict.fromkeys(value.field.path for value in self.values)
        return list(filter(None, map(self.baseline.refusal, paths)))

    def _load(self, report: Report) -> Rules:
        baseline, book, overrides = self.baseline, self.baseline.book, self._variant_options()
        by_file: dict[str, dict[Any, str]] = defaultdict(dict)
        for value in self.values:
            by_file[value.field.path][value.field.place] = value.text
        for path, values in by_file.items():
            if isinstance(place := next(iter(values)), YamlPlace):
                self._edited[path] = with_yaml_values(baseline.source(path), values)
            elif place.delimiter:
                source = baseline.source(path, place.encoding)
                self._edited[path] = with_delimited_values(source, values)

        def read_sheets(files: Files, path: str, *more: Any, **named: Any) -> list[Worksheet]:
            if path in self._edited:
                return read_spreadsheet(files, path, *more, **named)
            sheets = baseline.workbook(path, *more, **named)
            return (
                [with_workbook_values(s, by_file[path]) for s in sheets]
                if path in by_file
                else sheets
            )

        files = _HeldFiles(baseline.files.root, baseline.files.held | self._edited)
        folder, mark = book.location.tables_folder, book.decimal_mark
        rules = load_rules(files, folder, overrides, report, mark, read_sheets=read_sheets)
        report.add(*rules.engine.check_definitions())
        self._check_sheets(rules)
        return rules

    def _variant_options(self) -> dict[str, str]:
        """Check the options' new values. Returns those that the variant sets."""
        tried = {value.field.id: value.text for value in self.values}
        options: dict[str, str] = dict([*self.baseline.book.variant.set.items()])
        for control in self.baseline.controls:
            name, field = control.option.name, control.field
            if field.id in tried:
                try:
                    control.option.set_to(tried[field.id])
                except BookError as error:
                    span = Span(field.path, field.place.line)
                    raise BookError(*(replace(d, span=span) for d in error.diagnostics)) from None
                options |= {name: tried[field.id]} if name in options else {}
        return options

    def _check_sheets(self, rules: Rules) -> None:
        """Raise unless each table from a changed spreadsheet has just the cells that were meant."""
        tried = [value for value in self.values if isinstance(value.field.place, SheetPlace)]
        texts = {value.field.id: value.text for value in tried}
        for name, old in self.baseline.grids.items():
            own = [value.field for value in tried if value.field.path == old.path]
            if own and name in rules.tables:
                expected = {field.id: texts.get(field.id, field.text) for field in old.fields()}
                read = {field.id: field.text for field in field_grid(rules.tables[name]).fields()}
                if any(text for _, text in read.items() ^ expected.items()):
                    message = f"with this value, `{old.path}` would not be read as it was meant"
                    span = Span(old.path, own[0].place.line)
                    raise fault(message, span, "word it differently, or edit the file instead")
