"""The chapter that gathers every `define`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from rulewright.context import Context
from rulewright.diagnostics import Span
from rulewright.document.html_reader import read_template_html
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Term, find
from rulewright.document.passes.collation import sort_key
from rulewright.document.writers.html import HtmlWriter


@dataclass(frozen=True)
class GlossaryEntry:
    term: str
    html: Markup
    id: str
    span: Span


def glossary_entries(content: Content) -> list[GlossaryEntry]:
    return [
        GlossaryEntry(term.entries[0], HtmlWriter().write(term.meaning), term.id, term.defined_at)
        for term in find(content, Term)
        if term.id and term.meaning is not None and term.defined_at
    ]


def glossary_chapter(entries: Iterable[GlossaryEntry], id: str, context: Context) -> Chapter:
    by_term: dict[str, GlossaryEntry] = {}
    for entry in entries:
        first = by_term.setdefault(entry.term.casefold(), entry)
        if first.html != entry.html:
            message = f"`{entry.term}` is already defined, at {first.span}"
            context.report.error(message, entry.span, "use `term` for a later mention")
    language = context.book.manifest.language
    ordered = sorted(by_term.values(), key=lambda entry: sort_key(entry.term, language))
    title = context.labels["glossary"]
    body = read_template_html(context.templates.render("prose/glossary.html", entries=ordered))
    return Chapter(id, title, escape(title), body, ordered[0].span, numbered=False)
