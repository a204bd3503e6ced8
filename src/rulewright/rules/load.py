"""Reads the files of a book's `tables/` folder."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath

from rulewright.diagnostics import (
    BookError,
    Diagnostic,
    Report,
    Source,
    Text,
    UsageError,
    did_you_mean,
    fault,
)
from rulewright.formula.definitions import Mechanic
from rulewright.formula.parse import check_name, parse_mechanic
from rulewright.rules.declarations import Declarations
from rulewright.rules.names import identifier, repeated
from rulewright.rules.options import Option, read_option
from rulewright.rules.rules import Rules
from rulewright.rules.spec import (
    ClaimSpec,
    DerivedSpec,
    RulesFile,
    TableSpec,
    items_of,
    pairs_of,
    scalars,
    text_of,
)
from rulewright.rules.table import Table
from rulewright.rules.typed import read_headings, table_from_file, table_from_yaml
from rulewright.rules.versions import CLAIMS, content_of
from rulewright.sources.cache import Cache
from rulewright.sources.files import MAX_TEXT_BYTES, Files, beside, digest
from rulewright.sources.schema import validate
from rulewright.sources.spreadsheet import (
    SAVE_AS,
    SPREADSHEET_SUFFIXES,
    UNREADABLE_SUFFIXES,
    read_spreadsheet,
)
from rulewright.sources.worksheet import Worksheet
from rulewright.sources.yaml_text import YAML_SUFFIXES, Node, parse_yaml

_ENTRY_NAME = re.compile(r"^[ \t]+([^\W\d][\w-]*)(?:\(.*\))? ?[:=]", re.MULTILINE)
_FOR_THE_GM = re.compile(r"\{%[^%]{0,80}\bgm\b|\[!gm\]", re.IGNORECASE)

ReadSheets = Callable[..., list[Worksheet]]
"""`read_spreadsheet`, or a function that takes the same arguments."""


def load_rules(
    files: Files,
    folder: str,
    overrides: Mapping[str, str],
    report: Report,
    decimal_mark: str = ".",
    cache: Cache | None = None,
    read_sheets: ReadSheets = read_spreadsheet,
) -> Rules:
    """Faults in the files go to `report`. A wrong override raises `UsageError`."""
    loader = _RulesLoader(files, report, decimal_mark, read_sheets)
    with report.collecting():
        loader.read_folder(folder)
    declared = loader.declared
    rules = Rules(declared, _overridden(declared, overrides), decimal_mark, cache)
    for error in rules.roll_faults.values():
        report.add(*error.diagnostics)
    return rules


def _overridden(declared: Declarations, overrides: Mapping[str, str]) -> dict[str, Option]:
    options = dict(declared.options)
    for name, value in overrides.items():
        if name in options:
            try:
                options[name] = options[name].set_to(str(value))
            except BookError as error:
                raise UsageError(error.diagnostics[0].message, error.diagnostics[0].hint) from None
        elif name not in declared.broken:
            hint = did_you_mean(name, options) if options else "this book has no options"
            raise UsageError(f"there is no option `{name}` to set", hint)
    return options


# Under `--watch` most files are unchanged, so their parsed form is kept in memory.
@lru_cache(maxsize=256)
def _parse(text: Text, path: str) -> Node:
    return parse_yaml(text)


@lru_cache(maxsize=1024)
def _parsed_mechanic(head: Text, body: Text, *_identities: int) -> Mechanic:
    """Equal texts may be in other places, but `_parse` gives the same objects for one file."""
    return parse_mechanic(head, body)


@dataclass(frozen=True)
class _TypedTableKey:
    """The arguments of `_typed_table`, in a form that `lru_cache` can compare."""

    source_id: int
    """Identifies the file's whole text, since `_parse` gives one `Source` for one text."""
    label: str
    decimal_mark: str
    name: Text = field(compare=False)
    spec: TableSpec = field(compare=False)


@lru_cache(maxsize=1024)
def _typed_table(typed: _TypedTableKey) -> tuple[Table, Report]:
    faults = Report()
    with faults.collecting():
        return table_from_yaml(typed.name, typed.spec, faults, typed.decimal_mark), faults
    raise BookError(*faults)


class _RulesLoader:
    """Reads each file of the folder into `declared`, and reports its faults."""

    def __init__(
        self, files: Files, report: Report, decimal_mark: str, read_sheets: ReadSheets
    ) -> None:
        self.files, self.report, self.decimal_mark = files, report, decimal_mark
        self.read_sheets = read_sheets
        self.declared = Declarations()
        # Formulas and chapters have separate namespaces. A typed table is in both.
        self.formula_names: dict[str, Text] = {}
        self.grid_names: dict[str, Text] = {}
        self.claim_names: dict[str, Text] = {}
        self.files_in_use: set[str] = set()
        self.unreadable: list[tuple[str, BookError]] = []

    def read_folder(self, folder: str) -> None:
        paths = list(self.files.walk(folder)) if self.files.is_folder(folder) else []
        for name in paths:
            if name.lower().endswith(YAML_SUFFIXES):
                with self.report.collecting():
                    self._read_yaml(name)
        for path in map(PurePosixPath, paths):
            if str(path).casefold() in self.files_in_use:
                continue
            if any(path.name in text for text, _ in self.unreadable):
                continue
            if path.suffix.lower() in SPREADSHEET_SUFFIXES:
                self._read_loose(path)
            elif path.suffix.lower() in UNREADABLE_SUFFIXES and not any(
                str(path.with_suffix(suffix)) in paths for suffix in SPREADSHEET_SUFFIXES
            ):
                self.report.warn("this spreadsheet is not read", Source(str(path)).span(), SAVE_AS)
        # Mark the names in an unreadable file as broken, so that uses of them are not reported as
        # unknown too.
        for text, error in self.unreadable:
            for name in _ENTRY_NAME.findall(text):
                if name not in self.formula_names:
                    self.declared.broken.setdefault(name, error)

    def _read_yaml(self, path: str) -> None:
        unknown = Report()
        try:
            text = self.files.read_text(path)
            sections = validate(RulesFile, _parse(text, path), unknown)
        except BookError as error:
            self.report.add(*error.diagnostics)
            legible = self.files.read_bytes(path, limit=MAX_TEXT_BYTES).decode(errors="replace")
            self.unreadable.append((legible, error))
            return
        if unknown.errors:
            self.report.add(*unknown)
            self.unreadable.append((text, BookError(*unknown)))
        readers: dict[str, Callable[[Text, Node], None]] = {
            "options": self._option,
            "tables": self._table,
            "mechanics": self._mechanic,
            "derived": self._derived,
        }
        for section, read in readers.items():
            try:
                for name, node in pairs_of(getattr(sections, section), f"`{section}`").items():
                    self._note(name.partition("(")[0].strip(), section, name, node)
                    read(name, node)
            except BookError as error:
                self.report.add(*error.diagnostics)
                self.unreadable.append((text, error))
        for node in items_of(sections.claims, "`claims`"):
            self._note(CLAIMS, "claims", Text(""), node)
            with self._defining(Text(""), {}) as faults:
                claim = validate(ClaimSpec, node, faults)
                faults.raise_errors()
                if not claim.id or self._is_new(claim.id, self.claim_names):
                    self.declared.claims.append(claim)

    def _note(self, name: str, section: str, head: Text, node: Node) -> None:
        """Keep a definition's content and line numbers, to tell later whether it has changed."""
        lines = [text.line for text in scalars([head, node])]
        content = f"{section} {content_of(head)} {content_of(node)}"
        self._add_source(name, content, f"{head.source.path}{lines}")

    def _note_file(self, name: str, path: str, sheet: Worksheet) -> None:
        content = "\n".join([digest(self.files.read_bytes(path)), *chain(*sheet.rows)])
        self._add_source(name, content, path)

    def _add_source(self, name: str, content: str, place: str) -> None:
        """A table with a `file` has two sources: its declaration and the spreadsheet."""
        contents, places = self.declared.contents, self.declared.places
        contents[str(name)] = f"{contents.get(name, '')}\n{content}"
        places[str(name)] = f"{places.get(name, '')}\n{place}"

    def _is_new(self, name: Text, *registers: dict[str, Text], hint: str | None = None) -> bool:
        for register in registers:
            if name in register:
                self.report.add(repeated(f"`{name}`", register[name].span, name.span, hint))
                return False
        for register in registers:
            register[name] = name
        return True

    @contextmanager
    def _defining(self, name: Text, broken: dict[str, BookError]) -> Iterator[Report]:
        """Read one definition. An error is reported, and the name is recorded in `broken`.

        The report that it yields is for faults that do not stop the reading, such as an unknown
        key.
        """
        faults = Report()
        try:
            yield faults
        except BookError as error:
            faults.add(*error.placed(name.span).diagnostics)
            broken[str(name)] = BookError(*faults.errors)
        self.report.add(*faults)

    def _option(self, name: Text, node: Node) -> None:
        if self._is_new(name, self.formula_names):
            with self._defining(name, self.declared.broken) as faults:
                check_name(name)
                self.declared.options[str(name)] = read_option(
                    name, node, faults, self.decimal_mark
                )

    def _mechanic(self, head: Text, node: Node) -> None:
        name = head.with_value(head.partition("(")[0].strip())
        if self._is_new(name, self.formula_names):
            with self._defining(name, self.declared.broken):
                body = text_of(node, "this formula")
                self.declared.mechanics[str(name)] = _parsed_mechanic(
                    head, body, id(head), id(body)
                )

    def _derived(self, name: Text, node: Node) -> None:
        if self._is_new(name, self.grid_names):
            with self._defining(name, self.declared.broken_derived) as faults:
                _refuse_secrets(node)
                spec = validate(DerivedSpec, node, faults)
                faults.raise_errors()
                self.declared.derived[str(name)] = name, spec

    def _table(self, name: Text, node: Node) -> None:
        if isinstance(node, dict) and isinstance(file := node.get(Text("file")), Text):
            self.files_in_use.add(beside(name.source.path, file).casefold())
        if self._is_new(name, self.formula_names, self.grid_names):
            with self._defining(name, self.declared.broken) as faults:
                _refuse_secrets(node)
                spec = validate(TableSpec, node, faults)
                faults.raise_errors()
                self.declared.tables[str(name)] = self._build(name, spec, faults)

    def _build(self, name: Text, spec: TableSpec, faults: Report) -> Table:
        if not spec.file:
            typed = _TypedTableKey(id(name.source), str(name), self.decimal_mark, name, spec)
            table, found_before = _typed_table(typed)
            faults.add(*found_before)
            return table
        headings = read_headings(spec, faults)
        sheets = self.read_sheets(
            self.files,
            beside(name.source.path, spec.file),
            spec.file.span,
            sheet=spec.sheet,
            encoding=spec.encoding,
            delimiter=spec.delimiter,
            decimal_mark=self.decimal_mark,
        )

        def is_header(row: tuple[Text, ...]) -> bool:
            return len(headings) > 1 and all(any(map(h.answers_to, row)) for h in headings)

        chosen = [sheet for sheet in sheets if len(sheets) == 1 or identifier(sheet.name) == name]
        chosen = chosen or [sheet for sheet in sheets if any(map(is_header, sheet.top))]
        if len(chosen) != 1:
            hint = "add `sheet:` with one of " + ", ".join(f"`{sheet.name}`" for sheet in sheets)
            raise fault(f"`{spec.file}` has {len(sheets)} worksheets", spec.file.span, hint)
        _refuse_secrets(chosen[0].rows)
        found = chosen[0].table(is_header)
        self._note_file(name, beside(name.source.path, spec.file), chosen[0])
        return table_from_file(name, spec, headings, found, faults, self.decimal_mark)

    def _read_loose(self, path: PurePosixPath) -> None:
        """Read a spreadsheet that no YAML file names. Each worksheet becomes a table of text."""
        source = Source(str(path))
        stem = Text(identifier(path.stem) or path.stem, source)
        sheets = []
        with self._defining(stem, {} if stem in self.formula_names else self.declared.broken):
            try:
                sheets = self.read_sheets(self.files, str(path), decimal_mark=self.decimal_mark)
            except BookError as error:
                raise _with_declaration(error, stem, path.name) from None
        for sheet in sheets:
            name = stem if len(sheets) == 1 else Text(identifier(sheet.name) or sheet.name, source)
            hint = f"rename one, or move `{path.name}` out of this folder"
            if self._is_new(name, self.formula_names, self.grid_names, hint=hint):
                self._note_file(name, str(path), sheet)
                with self._defining(name, self.declared.broken) as faults:
                    _refuse_secrets(sheet.rows)
                    self.declared.tables[str(name)] = table_from_file(
                        name, TableSpec(), [], sheet.table(), faults, self.decimal_mark
                    )


def _refuse_secrets(table: object) -> None:
    """Refuse tags for the GM. A table's text is never run, so they would print for players."""
    hint = "place the whole table in a `> [!gm]` box, or make two tables"
    marked = (text for text in scalars(table) if _FOR_THE_GM.search(text))
    if faults := [Diagnostic("a table cannot hide text", text.span, hint) for text in marked]:
        raise BookError(*faults)


def _with_declaration(error: BookError, name: str, file: str) -> BookError:
    """Add to a hint about `encoding` how to declare the file, since it has no declaration yet."""
    where = f", under `tables:` in a YAML file beside it: `{name}: {{file: {file}, encoding: …}}`"
    return BookError(
        *(
            replace(found, hint=found.hint + where)
            if found.hint and "encoding:" in found.hint
            else found
            for found in error.diagnostics
        )
    )
