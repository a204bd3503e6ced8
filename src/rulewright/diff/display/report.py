"""The change report's HTML, for print and for a browser."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import page_runs
from rulewright.diff.display.quotations import ChangedQuotation
from rulewright.diff.display.reprints import ChangedPage, Reprint
from rulewright.diff.display.summary import turns_by_table
from rulewright.diff.display.tables import table_chart, table_view
from rulewright.diff.rules.cells import CellChange
from rulewright.diff.rules.difference import RulesDifference
from rulewright.diff.rules.tables import Edit
from rulewright.document.prose import Prose
from rulewright.pictures.assets import replace_asset_urls
from rulewright.pictures.cleaning.pictures import clean_picture
from rulewright.rules.cell_words import words
from rulewright.rules.rules import Rules
from rulewright.theme.art_urls import replace_art_urls
from rulewright.theme.page_design import PageDesign

MAX_SWINGS, MAX_CHARTS, MAX_TABLES, MAX_NAMED, MAX_LINES = 8, 6, 40, 6, 200


@dataclass(frozen=True)
class ReportSubject:
    """What the report compares, for its heading."""

    title: str
    revision: str
    settings: str
    pages_only: bool = False
    """Whether rules and quoted values are left out, as they are for players."""


def report_body(
    context: Context,
    subject: ReportSubject,
    rules: RulesDifference,
    quotations: Sequence[ChangedQuotation],
    reprints: Sequence[Reprint],
) -> Markup:
    titles = {table.new.id: table.title for table in rules.tables}

    def line(cell: CellChange) -> dict[str, object]:
        old, new = cell.texts
        place = {"table": titles[cell.table], "cell": f"{cell.row_name}, {cell.column_name}"}
        return {**place, "old": old, "new": new, "shift": cell.shift, "in_points": cell.is_chance}

    book_rules = context.book.rules
    typed = [table for table in rules.tables if not table.largest]
    figure_maker = Prose(context).figure_maker
    charts = filter(None, (table_chart(figure_maker, table) for table in rules.derived_tables))
    # A page that is the same in several variants is pictured once.
    pictured: dict[str, tuple[str, ChangedPage]] = {}
    for name, page in ((each.name, page) for each in reprints for page in each.pages):
        pictured.setdefault(page.picture, (name, page))
    proofs = [proof for picture, proof in pictured.items() if picture]
    return context.templates.render(
        "changes/body.html",
        subject=subject,
        most=MAX_LINES,
        edits=[replace(edit, name=_printed_name(edit, book_rules)) for edit in rules.edits],
        helps={_in_words(name): option.help for name, option in book_rules.option_specs.items()},
        sources=list(map(line, rules.source_cells)),
        claims=[
            {
                "says": change.claim.says,
                "formula": change.claim.formula,
                "stated": change.claim.stated,
                "is_erratum": bool(change.claim.erratum),
                "old": change.old,
                "new": change.new,
                "broke": change.broke,
            }
            for change in rules.claims
        ],
        derived_count=len(rules.derived_cells),
        swings=[line(t.largest) for t in rules.derived_tables[:MAX_SWINGS] if t.largest],
        turns=[
            {
                "label": context.labels[f"now_{turn}"],
                "table": table.title,
                "cells": [line(cell)["cell"] for cell in cells[:MAX_NAMED]],
                "count": len(cells),
            }
            for turn, table, cells in turns_by_table(rules)
        ],
        charts=list(islice(charts, MAX_CHARTS)),
        tables=list(map(table_view, [*typed, *rules.derived_tables][:MAX_TABLES])),
        table_count=len(rules.tables),
        figures=quotations,
        reprints=[(reprint, page_runs(reprint.numbers)) for reprint in reprints],
        portraits=[proof for proof in proofs if not proof[1].is_landscape],
        landscapes=[proof for proof in proofs if proof[1].is_landscape],
        page_count=sum(len(reprint.pages) for reprint in reprints),
    )


def _printed_name(edit: Edit, rules: Rules) -> str:
    """A table's title, or else the name in words."""
    is_table = edit.kind not in ("option", "mechanic") and edit.name in rules.grid_ids
    return (is_table and words(rules.grid(edit.name).title)) or _in_words(edit.name)


def _in_words(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def print_page(context: Context, design: PageDesign, body: Markup) -> Markup:
    return context.templates.render("changes/print.html", kind="changes", design=design, body=body)


def web_page(context: Context, subject: ReportSubject, body: Markup) -> bytes:
    """The report as one HTML file with its fonts embedded, to send to a co-author."""

    def embedded(path: str) -> str:
        data = clean_picture(context.book.files.read_asset(path))
        return f"data:;base64,{base64.b64encode(data).decode()}"

    theme = context.theme
    faces = [theme.face("label"), theme.face("label", 700), theme.face("heading", 700)]
    theme = replace(theme, typefaces=tuple(dict.fromkeys(faces)))
    # Nothing in a book's own style sheet may end the element that holds it.
    css = theme.stylesheet("changes", "changes-web").replace("</", r"<\/")
    html = context.templates.render("changes/web.html", subject=subject, css=Markup(css), body=body)
    return replace_asset_urls(replace_art_urls(str(html), None), embedded).encode()
