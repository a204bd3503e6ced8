"""The whole handbook as one page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from rulewright.render.context import Context
from rulewright.render.manuscript import Manuscript, Mark
from rulewright.render.print.index import make_index
from rulewright.render.web.charts import with_narrow_charts
from rulewright.render.web.footnotes import Footnote, lift_footnotes

_ID = re.compile(r' id="([^"]+)"')


@dataclass(frozen=True)
class WebChapter:
    id: str
    title: str
    title_html: Markup
    html: Markup
    footnotes: tuple[Footnote, ...]
    headings: tuple[Mark, ...]
    number: int | None
    section: str
    """The name of the part that this chapter opens, if it opens one."""


@dataclass(frozen=True)
class IndexEntry:
    text: str
    is_sub_entry: bool
    places: tuple[Mark, ...]
    """Where the term is, each named for the heading above it."""


def web_chapters(context: Context, manuscript: Manuscript, numbered: bool) -> Iterator[WebChapter]:
    def call(note: Footnote) -> Markup:
        return context.templates.render("web/footnote-call.html", note=note).strip()

    count, section = 0, ""
    numbered = numbered and sum(chapter.numbered for chapter in manuscript.chapters) > 1
    for place, chapter in enumerate(manuscript.chapters, 1):
        title_html, early = lift_footnotes(chapter.title_html, f"_note-{place}", call)
        body = with_narrow_charts(chapter)
        html, notes = lift_footnotes(body, f"_note-{place}", call, len(early))
        count += chapter.numbered
        yield WebChapter(
            id=chapter.id,
            title=chapter.title,
            title_html=title_html,
            html=html,
            footnotes=early + notes,
            headings=tuple(heading for heading in chapter.headings if heading.level == 2),
            number=count if numbered and chapter.numbered else None,
            section=chapter.section if chapter.section != section else "",
        )
        section = chapter.section


def index_entries(manuscript: Manuscript, language: str) -> list[IndexEntry]:
    """The printed index, with sections in place of pages."""
    names: list[str] = []
    sections: dict[str, int] = {}
    for chapter in manuscript.chapters:
        names.append(chapter.title)
        sections |= {term.id: len(names) - 1 for term in chapter.terms}
        headings = {heading.id: heading.text for heading in chapter.headings}
        for id in _ID.findall(chapter.html) if chapter.terms else ():
            names += [headings[id]] if id in headings else []
            sections[id] = len(names) - 1
    terms = [term for chapter in manuscript.chapters for term in chapter.terms]
    return [
        IndexEntry(e.text, e.is_sub_entry, tuple(Mark(id, names[place]) for place, id in e.pages))
        for _, entries in make_index(terms, sections, language)
        for e in entries
    ]
