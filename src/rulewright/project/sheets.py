"""Which character sheets a book has: one for each file, or for each row that its `each` names."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.dice.numbers import Scalar, int_if_whole
from rulewright.project.load import Book
from rulewright.project.manifest import SheetSettings
from rulewright.project.translation.documents import translated_document
from rulewright.rules.grid import Cell
from rulewright.rules.names import default_label, identifier, repeated
from rulewright.rules.rules import Rules
from rulewright.sources.windows import is_device_name
from rulewright.sources.yaml_text import Mapping, Node, Sequence, parse_yaml

MAIN_SHEET = "sheet"
"""The name of a book's only sheet, and of `sheet.yaml` among several."""
MAX_SHEETS = 100


@dataclass(frozen=True)
class KeyedRow:
    """A table's row, from which a sheet or a move is made."""

    label: str
    key: Scalar
    """The value that looks it up."""
    cells: dict[str, Cell]
    """By column."""
    name: str
    """The original's label, which a translation keeps for the names of files and fields."""


@dataclass(frozen=True)
class SheetSource:
    name: str
    """In its file names, and in the characters that are saved from it."""
    label: str
    document: Node
    span: Span
    row: KeyedRow | None = None
    """For one of the sheets that `each` makes."""

    @property
    def is_main(self) -> bool:
        return self.name == MAIN_SHEET

    @property
    def pdf_stem(self) -> str:
        return MAIN_SHEET if self.is_main else f"sheets/{self.name}"

    @property
    def page_stem(self) -> str:
        return MAIN_SHEET if self.is_main else f"{MAIN_SHEET}-{self.name}"


def sheet_sources(book: Book) -> list[SheetSource]:
    settings = book.manifest.outputs.sheet or SheetSettings()
    sources: dict[str, SheetSource] = {}
    for file in settings.file:
        text = book.files.read_text(book.location.path(file), settings.origin)
        stem = posixpath.splitext(posixpath.basename(file))[0]
        name = MAIN_SHEET if len(settings.file) == 1 else _file_name(stem)
        label, wording = default_label(identifier(stem)), book.rules.wording
        label = label if name == MAIN_SHEET else wording.typed(label, "sheet")
        document = translated_document(parse_yaml(text), wording, "sheet")
        whole = SheetSource(name, str(label), document, file.span)
        for source in _one_for_each(whole, book.rules):
            if source.name in sources:
                first = sources[source.name].span
                raise BookError(repeated(f"the sheet `{source.name}`", first, source.span))
            if len(sources) == MAX_SHEETS:
                raise fault(f"a book may have up to {MAX_SHEETS} sheets", source.span)
            sources[source.name] = source
    return list(sources.values())


def table_rows(table: Text, rules: Rules) -> Iterator[KeyedRow]:
    grid = rules.grid(table, table.span)
    for row in grid.rows:
        first, label = row[0], row[0].plain_text.strip()
        name = replace(first, text=first.original_text).plain_text.strip()
        key: Scalar = int_if_whole(first.value) if isinstance(first.value, Fraction) else name
        if first.band:
            # Any number in the range looks up the same row.
            key = first.band.first if first.band.first is not None else first.band.last or 0
        cells = {identifier(c.name): cell for c, cell in zip(grid.columns, row, strict=True)}
        yield KeyedRow(label, key, cells, name)


def _one_for_each(source: SheetSource, rules: Rules) -> Iterator[SheetSource]:
    each = source.document.get(Text("each")) if isinstance(source.document, Mapping) else None
    if each is None:
        yield source
        return
    rows = []
    if each and isinstance(each, Text):
        rows = [(row, each.span) for row in table_rows(each, rules)]
    elif isinstance(each, Sequence) and all(isinstance(item, Text) for item in each):
        for name, span in ((str(item), item.span) for item in each):
            rows.append((KeyedRow(str(rules.wording.typed(name, "sheet")), name, {}, name), span))
    if not rows:
        hint = "name a table, or list them: `[Fighter, Thief]`"
        raise fault("`each` names no sheets", each.span, hint)
    for row, span in rows:
        yield replace(source, name=_file_name(row.name), label=row.label, span=span, row=row)


def _file_name(label: str) -> str:
    name = identifier(label).replace("_", "-")[:50] or "unnamed"
    return f"{name}-sheet" if is_device_name(name) else name
