"""Reads `sheet.yaml` into a sheet that any medium can set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

from markupsafe import Markup

from rulewright.book.paper import INCH, Paper
from rulewright.book.sheet import (
    AnySection,
    FieldSpec,
    SectionSpec,
    SheetFile,
    SheetOutput,
    TableSection,
)
from rulewright.diagnostics import BookError, Span, Text
from rulewright.render.context import Context
from rulewright.render.prose.prose import Prose
from rulewright.render.sheet.calculations import make_plan
from rulewright.render.sheet.fields import Field, FieldMaker
from rulewright.render.sheet.outline import SECTION_GAP, Item, Row, Stack, alone, field_rows
from rulewright.render.sheet.steps import Plan
from rulewright.rules.calculator import PLACEHOLDER, excerpt
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml

FAULT = "layouts/fault.html"
MARGIN = 0.5 * INCH
SMALL_PAPER_MARGIN = 0.35 * INCH


@dataclass(frozen=True)
class Sheet:
    """Lengths are in points."""

    masthead: Item
    running_head: Item
    footer: Item | None
    rows: tuple[Row, ...]
    fields: tuple[Field, ...]
    plan: Plan
    paper: Paper
    margin: float
    type_size: float
    most_pages: int | None
    span: Span

    @property
    def every_field(self) -> list[Field]:
        return [inner for field in self.fields for inner in field.flattened()]


def load_sheet(context: Context, prose: Prose, output: SheetOutput, paper: Paper) -> Sheet:
    """Faults go to the context's report. Only a file that cannot be read raises."""
    book, report = context.book, context.report
    text = book.files.read_text(book.location.path(output.file), output.origin)
    spec = validate(SheetFile, parse_yaml(text), report)
    margin = MARGIN if min(paper.width, paper.height) > 7 * INCH else SMALL_PAPER_MARGIN
    margin = max(margin if spec.margin is None else spec.margin, context.edition.safe_margin)
    maker = FieldMaker(book.rules, report)
    outliner = _Outliner(context, prose, maker)
    # Rounded down, so that Letter and A4 put the same fields in each row.
    width = (paper.width - 2 * margin) / spec.type_size
    rows = outliner.sections(spec.sections, max(width - width % 4, 4))
    for name in spec.let:
        maker.claim(name, name.span)
    title = spec.title or book.manifest.title
    masthead = outliner.item(
        "masthead",
        title.span,
        html=outliner.words(title),
        note=outliner.words(spec.note) if spec.note else Markup(),
        title=outliner.words(title).striptags(),
    )
    return Sheet(
        masthead=masthead,
        running_head=outliner.item(
            "running-head", title.span, html=masthead.html, field=_name_field(maker.fields)
        ),
        footer=outliner.text("footer", spec.footer) if spec.footer else None,
        rows=tuple(rows),
        fields=tuple(maker.fields),
        plan=make_plan(maker.fields, spec.let, maker.broken, book.rules, report),
        paper=paper,
        margin=margin,
        type_size=spec.type_size,
        most_pages=spec.pages,
        span=spec.origin or text.span,
    )


def _name_field(fields: Sequence[Field]) -> Field | None:
    """Where the character's name is written: in `name`, or else on the first line."""
    lines = [
        f for f in fields if f.kind == "line" and not (f.range or f.choices or f.is_calculated)
    ]
    return min(lines, key=lambda line: line.name.casefold() != "name", default=None)


class _Outliner:
    def __init__(self, context: Context, prose: Prose, maker: FieldMaker) -> None:
        self._report, self._prose, self._maker = context.report, prose, maker
        self._templates, self._rules = context.templates, context.book.rules
        self._numbers = count(1)

    def item(self, kind: str, span: Span | None, **parts: Any) -> Item:
        return Item(f"_item-{next(self._numbers)}", kind, span, **parts)

    def words(self, text: Text) -> Markup:
        """A title or note, whose figures may be spelt as in a table's note or as in a chapter."""

        def figure(found: re.Match[str]) -> str:
            # A chapter's `die` draws one, and a formula's rolls one.
            if not re.match(r"\s*die\b", found["formula"]):
                with suppress(BookError):
                    return self._rules.fill(excerpt(text, *found.span()))
            return found[0]

        filled = Text(PLACEHOLDER.sub(figure, text), text.source, text.line, text.column)
        return self._prose.inline(filled)

    def text(self, kind: str, text: Text, field: Field | None = None) -> Item:
        return self.item(kind, text.span, field=field, html=self._prose.fragment(text))

    def sections(self, sections: Sequence[AnySection], width: float) -> list[Row]:
        """`width` is in em."""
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
            rows.append(Row(tuple(zip(shares, stacks, strict=True)), SECTION_GAP, run[0].new_page))
        return rows

    def _section(self, section: AnySection, width: float) -> Stack:
        if isinstance(section, TableSection):
            return self._table(section)
        rows = []
        title = self.words(section.title) if section.title else Markup()
        if title or section.note:
            note = self.words(section.note) if section.note else Markup()
            rows.append(alone(self.item("heading", section.origin, html=title, note=note)))
        only_in = title.striptags() if len(section.fields) == 1 else None
        items: list[tuple[Item, Fraction | None]] = []
        for name, spec in section.fields.items():
            if field := self._maker.make(name, spec, only_in):
                items += self._field(field, spec, section)
            else:
                items.append((self._marker(self._maker.broken[name], name.span), None))
        rows += field_rows(items, width)
        if section.text:
            rows.append(alone(self.text("text", section.text)))
        rows += self.sections(section.sections, width)
        return Stack(tuple(rows), section.origin, title.striptags())

    def _field(
        self, field: Field, spec: FieldSpec, section: SectionSpec
    ) -> Iterator[tuple[Item, Fraction | None]]:
        share = field.width or (Fraction(1, section.columns) if section.columns else None)
        if spec.text:
            yield self.text("text", spec.text, field), share
        elif field.kind in ("card", "cards"):
            if field.kind == "cards" and field.label:
                yield self.item("caption", field.span, field=field), None
            if field.columns or (field.width and field.kind == "cards"):
                share = (field.width or Fraction(1)) / (field.columns or len(field.groups))
            for group in field.groups:
                yield self.item("card", field.span, field=field, group=group), share
        elif field.kind in ("tick", "track", "pips") or (
            section.style == "list" and field.kind in ("line", "box", "choice")
        ):
            share = share or (Fraction(1) if section.style == "list" else None)
            yield self.item("listed", field.span, field=field), share
        else:
            yield self.item(field.kind, field.span, field=field), share

    def _table(self, section: TableSection) -> Stack:
        span = section.table.span
        try:
            figure = self._prose.drawn(
                section,
                span,
                lambda figures: figures.table(section.table, section, span=span),
            )
        except BookError as error:
            return Stack((alone(self._marker(error, span)),), span)
        return Stack((alone(self.item("table", span, html=figure.html)),), span, figure.title)

    def _marker(self, error: BookError, span: Span) -> Item:
        """What a draft prints in place of something that could not be made."""
        self._report.add(*error.diagnostics)
        message = error.diagnostics[0].message
        return self.item("text", span, html=self._templates.render(FAULT, message=message))
