"""Prepares the chapters and the index for the web handbook, which is a single page.

One page lets search work when the site is opened from a folder, with no server.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import Span
from rulewright.document.manuscript import Anchor, Chapter, Manuscript
from rulewright.document.nodes import Drawn, Heading, find, plain_text, walk
from rulewright.document.passes.footnotes import lift_footnotes
from rulewright.document.passes.index import make_index
from rulewright.document.rolling.tables import RollTables
from rulewright.document.rolling.web_marks import WebMarks
from rulewright.document.writers.web import WebWriter


@dataclass(frozen=True)
class Endnote:
    id: str
    number: int
    html: Markup


@dataclass(frozen=True)
class WebChapter:
    id: str
    title: str
    title_html: Markup
    span: Span
    html: Markup
    footnotes: tuple[Endnote, ...]
    headings: tuple[Anchor, ...]
    number: int | None
    section: str
    """The name of the part that this chapter opens, if it opens one."""


@dataclass(frozen=True)
class IndexEntry:
    text: str
    is_sub_entry: bool
    places: tuple[Anchor, ...]
    """The term's occurrences, each with the text of the heading above it."""


def web_chapters(context: Context, manuscript: Manuscript, numbered: bool) -> Iterator[WebChapter]:
    writer = WebWriter(context.book.rules)
    marks = WebMarks(RollTables(context.book.rules, manuscript.chapters))
    count, section = 0, ""
    numbered = numbered and sum(chapter.numbered for chapter in manuscript.chapters) > 1
    for position, chapter in enumerate(manuscript.chapters, 1):
        html, notes = _kept_html(chapter, f"_note-{position}", writer, marks, context)
        count += chapter.numbered
        yield WebChapter(
            id=chapter.id,
            title=chapter.title,
            title_html=chapter.title_html,
            span=chapter.span,
            html=html,
            footnotes=notes,
            headings=tuple(heading for heading in chapter.headings if heading.level == 2),
            number=count if numbered and chapter.numbered else None,
            section=chapter.section if chapter.section != section else "",
        )
        section = chapter.section


def _kept_html(
    chapter: Chapter, prefix: str, writer: WebWriter, marks: WebMarks, context: Context
) -> tuple[Markup, tuple[Endnote, ...]]:
    """A watcher writes a chapter again only if it has changed, or has a chart to draw."""
    cache, key = context.cache, (context.book.id, context.book.variant_name, prefix)
    write = partial(_with_endnotes, chapter, prefix, writer, marks, context)
    charts = (node for node in find(chapter.body, Drawn) if node.redraw)
    if cache.keep(("has charts", key), lambda: any(charts), chapter.body):
        return write()
    inputs = chapter.body, _call(prefix, context, 1), marks.signature
    return cache.keep(("web chapter", key), write, inputs)


def _call(prefix: str, context: Context, number: int) -> Drawn:
    note = Endnote(f"{prefix}-{number}", number, Markup())
    return Drawn(html=context.templates.render("web/footnote-call.html", note=note).strip())


def _with_endnotes(
    chapter: Chapter, prefix: str, writer: WebWriter, marks: WebMarks, context: Context
) -> tuple[Markup, tuple[Endnote, ...]]:
    body, notes = lift_footnotes(marks.marked(chapter.body), partial(_call, prefix, context))
    endnotes = (Endnote(f"{prefix}-{n.number}", n.number, writer.write(n.text)) for n in notes)
    return writer.write(body), tuple(endnotes)


def index_entries(manuscript: Manuscript, language: str) -> list[IndexEntry]:
    """The same entries as the printed index, pointing at sections instead of pages."""
    names: list[str] = []
    sections: dict[str, int] = {}
    for chapter in manuscript.chapters:
        names.append(chapter.title)
        sections |= {term.id: len(names) - 1 for term in chapter.terms}
        for node in walk(chapter.body) if chapter.terms else ():
            names += [plain_text(node.children)] if isinstance(node, Heading) and node.id else []
            rows = [id for id, _ in node.entries] if isinstance(node, Drawn) else []
            sections |= dict.fromkeys([node.id, *rows], len(names) - 1)
    terms = [term for chapter in manuscript.chapters for term in chapter.terms]
    return [
        IndexEntry(
            e.text,
            e.is_sub_entry,
            tuple(Anchor(id, names[section_index]) for section_index, id in e.pages),
        )
        for _, entries in make_index(terms, sections, language)
        for e in entries
    ]
