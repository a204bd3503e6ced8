"""Reads one sheet's YAML into a `Sheet`, from which the PDF and the web page are made."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.dice.numbers import Scalar
from rulewright.document.prose import Prose
from rulewright.outputs.sheet.fields import Field, FieldBuilder
from rulewright.outputs.sheet.formulas.calculations import make_plan
from rulewright.outputs.sheet.formulas.steps import CalculationPlan
from rulewright.outputs.sheet.layout import (
    SECTION_GAP,
    ItemWithShare,
    RowStack,
    SheetItem,
    SheetRow,
    field_rows,
    full_row,
)
from rulewright.outputs.sheet.moves import moves_of
from rulewright.outputs.sheet.schema import (
    AnySection,
    FieldSpec,
    SectionSpec,
    SheetFile,
    TableSection,
)
from rulewright.outputs.sheet.sharing import KEY_NAME, completed_document
from rulewright.pictures.assets import asset_url
from rulewright.project.paper import INCH, Paper
from rulewright.project.sheets import SheetSource
from rulewright.rules.calculator import PLACEHOLDER, excerpt
from rulewright.sources.schema import validate

ERROR_TEMPLATE = "layouts/fault.html"
MARGIN = 0.5 * INCH
SMALL_PAPER_MARGIN = 0.35 * INCH


@dataclass(frozen=True)
class Sheet:
    """A character sheet: its rows of items, its fields and its plan. Lengths are in points."""

    source: SheetSource
    masthead: SheetItem
    running_head: SheetItem
    footer: SheetItem | None
    rows: tuple[SheetRow, ...]
    fields: tuple[Field, ...]
    plan: CalculationPlan
    paper: Paper
    margin: float
    type_size: float
    max_pages: int | None
    span: Span

    @property
    def every_field(self) -> list[Field]:
        return [inner for field in self.fields for inner in field.flattened()]


def load_sheet(context: Context, prose: Prose, source: SheetSource, paper: Paper) -> Sheet:
    """Load the sheet, adding errors to the context's report. Only an unreadable file raises."""
    book, report = context.book, context.report
    spec = validate(SheetFile, completed_document(source, book), report)
    constants = {KEY_NAME: source.row.key} if source.row else {}
    margin = MARGIN if min(paper.width, paper.height) > 7 * INCH else SMALL_PAPER_MARGIN
    margin = max(margin if spec.margin is None else spec.margin, context.edition.loose_margin)
    field_builder = FieldBuilder(book.rules, report)
    layout = _LayoutBuilder(context, prose, field_builder, constants)
    # Rounded down, so that Letter and A4 put the same fields in each row.
    width = (paper.width - 2 * margin) / spec.type_size
    rows = layout.sections(spec.sections, max(width - width % 4, 4))
    if not rows and not report.errors:
        message = f"the sheet `{source.name}` is empty: `where` leaves it no moves"
        raise fault(message, spec.origin, "give it a section with other fields")
    for name in spec.let:
        field_builder.reserve_name(name, name.span)
    book_title = book.manifest.title
    title = spec.title or (book_title if source.is_main else book_title.with_value(source.label))
    masthead = layout.item(
        "masthead",
        title.span,
        html=layout.inline(title),
        note=layout.inline(spec.note) if spec.note else Markup(),
        title=layout.inline(title).striptags(),
    )
    fields, broken = field_builder.fields, field_builder.broken
    return Sheet(
        source=source,
        masthead=masthead,
        running_head=layout.item(
            "running-head", title.span, html=masthead.html, field=_name_field(fields)
        ),
        footer=layout.text("footer", spec.footer) if spec.footer else None,
        rows=tuple(rows),
        fields=tuple(fields),
        plan=make_plan(fields, spec.let, broken, book.rules, report, constants),
        paper=paper,
        margin=margin,
        type_size=spec.type_size,
        max_pages=spec.pages,
        span=spec.origin or source.span,
    )


def _name_field(fields: Sequence[Field]) -> Field | None:
    """The field for the character's name: the one called `name`, or else the first plain line."""
    lines = [
        f for f in fields if f.kind == "line" and not (f.range or f.choices or f.is_calculated)
    ]
    return min(lines, key=lambda line: line.name.casefold() != "name", default=None)


class _LayoutBuilder:
    def __init__(
        self,
        context: Context,
        prose: Prose,
        field_builder: FieldBuilder,
        constants: Mapping[str, Scalar],
    ) -> None:
        self._constants = constants
        self._report, self._prose, self._field_builder = context.report, prose, field_builder
        self._templates, self._rules = context.templates, context.book.rules
        self._numbers = count(1)

    def item(self, kind: str, span: Span | None, **parts: Any) -> SheetItem:
        return SheetItem(f"_item-{next(self._numbers)}", kind, span, **parts)

    def inline(self, text: Text) -> Markup:
        """A title or note as HTML. Each `{{ }}` is tried as a formula, then as a chapter's tag."""

        def evaluate(found: re.Match[str]) -> str:
            # `die` is left for the chapter's tags, where it draws a die instead of rolling one.
            if not re.match(r"\s*die\b", found["formula"]):
                with suppress(BookError):
                    return self._rules.fill(excerpt(text, *found.span()))
            return found[0]

        return self._prose.inline(text.with_value(PLACEHOLDER.sub(evaluate, text)))

    def text(self, kind: str, text: Text, field: Field | None = None) -> SheetItem:
        return self.item(kind, text.span, field=field, html=self._prose.fragment(text))

    def sections(self, sections: Sequence[AnySection], width: float) -> list[SheetRow]:
        """Break sections into rows, side by side while their shares fit. `width` is in em."""
        runs: list[list[AnySection]] = []
        for section in sections:
            if not runs or section.new_page or sum(s.width for s in runs[-1]) + section.width > 1:
                runs.append([])
            runs[-1].append(section)
        rows = []
        for run in runs:
            # Three sections of 33% are meant to fill their row.
            total = sum(section.width for section in run)
            shares = [s.width / total if total > Fraction(19, 20) else s.width for s in run]
            stacks = [
                self._section(section, float(share) * (width + SECTION_GAP) - SECTION_GAP)
                for section, share in zip(run, shares, strict=True)
            ]
            if any(stack.rows for stack in stacks):
                cells = tuple(zip(shares, stacks, strict=True))
                rows.append(SheetRow(cells, SECTION_GAP, run[0].new_page))
        return rows

    def _section(self, section: AnySection, width: float) -> RowStack:
        if isinstance(section, TableSection):
            return self._table(section)
        rows = []
        title = self.inline(section.title) if section.title else Markup()
        if title or section.note:
            note = self.inline(section.note) if section.note else Markup()
            rows.append(full_row(self.item("heading", section.origin, html=title, note=note)))
        section_title = title.striptags() if len(section.fields) == 1 else None
        items: list[ItemWithShare] = []
        for name, spec in self._with_moves(section):
            if field := self._field_builder.build(name, spec, section_title):
                items += self._field(field, spec, section)
            else:
                items.append(
                    (self._error_marker(self._field_builder.broken[name], name.span), None)
                )
        rows += field_rows(items, width)
        if not (items or section.text or section.sections):
            # No row of its table is for this sheet, and a heading alone would look like a fault.
            rows = []
        if section.text:
            rows.append(full_row(self.text("text", section.text)))
        rows += self.sections(section.sections, width)
        return RowStack(tuple(rows), section.origin, title.striptags())

    def _with_moves(self, section: SectionSpec) -> list[tuple[Text, FieldSpec]]:
        entries: list[tuple[Text, FieldSpec]] = []
        for name, spec in section.fields.items():
            if spec.kind != "moves":
                entries.append((name, spec))
                continue
            with self._report.collecting():
                entries += moves_of(name, spec, self._rules, self._constants)
        return entries

    def _portrait(self, field: Field, spec: FieldSpec) -> SheetItem:
        url = ""
        with self._report.collecting():
            url = asset_url(self._prose.picture(spec.picture)) if spec.picture else ""
        return self.item("portrait", field.span, field=field, picture=url)

    def _field(
        self, field: Field, spec: FieldSpec, section: SectionSpec
    ) -> Iterator[ItemWithShare]:
        share = field.width or (Fraction(1, section.columns) if section.columns else None)
        if spec.kind == "move":
            html = self._prose.fragment(spec.text) if spec.text else Markup()
            yield self.item("move", field.span, field=field, html=html), share
        elif field.kind == "portrait":
            yield self._portrait(field, spec), share
        elif field.kind == "clock":
            yield self.item("clock", field.span, field=field), share
        elif spec.text:
            yield self.text("text", spec.text, field), share
        elif field.kind in ("card", "cards"):
            if field.kind == "cards" and field.label:
                yield self.item("caption", field.span, field=field), None
            if field.columns or (field.width and field.kind == "cards"):
                share = (field.width or Fraction(1)) / (field.columns or len(field.groups))
            for group in field.groups:
                yield self.item("card", field.span, field=field, group=group), share
        elif field.has_ticks or (
            section.style == "list" and field.kind in ("line", "box", "choice")
        ):
            share = share or (Fraction(1) if section.style == "list" else None)
            yield self.item("listed", field.span, field=field), share
        else:
            yield self.item(field.kind, field.span, field=field), share

    def _table(self, section: TableSection) -> RowStack:
        span = section.table.span
        try:
            figure = self._prose.drawn(
                section,
                span,
                lambda figures: figures.table(section.table, section, span=span),
            )
        except BookError as error:
            return RowStack((full_row(self._error_marker(error, span)),), span)
        return RowStack((full_row(self.item("table", span, html=figure.html)),), span, figure.title)

    def _error_marker(self, error: BookError, span: Span) -> SheetItem:
        """Report an error, and return what a draft prints in place of the broken item."""
        self._report.add(*error.diagnostics)
        message = error.diagnostics[0].message
        return self.item("text", span, html=self._templates.render(ERROR_TEMPLATE, message=message))
