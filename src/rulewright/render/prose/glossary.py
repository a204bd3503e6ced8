"""The chapter that gathers every `define`."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import escape

from rulewright.render.context import Context
from rulewright.render.manuscript import Chapter
from rulewright.render.prose.collation import sort_key
from rulewright.render.prose.findings import Definition


def glossary_chapter(definitions: Sequence[Definition], id: str, context: Context) -> Chapter:
    by_term: dict[str, Definition] = {}
    for definition in definitions:
        first = by_term.setdefault(definition.term.casefold(), definition)
        if first.html != definition.html:
            message = f"`{definition.term}` is already defined, at {first.span}"
            context.report.error(message, definition.span, "use `term` for a later mention")
    language = context.book.manifest.language
    entries = sorted(by_term.values(), key=lambda entry: sort_key(entry.term, language))
    title = context.labels["glossary"]
    html = context.templates.render("prose/glossary.html", entries=entries)
    return Chapter(id, title, escape(title), html, entries[0].span, numbered=False)
