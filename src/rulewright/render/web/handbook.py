"""The whole handbook as one page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from rulewright.render.context import Context
from rulewright.render.manuscript import Chapter, Manuscript, Mark
from rulewright.render.prose.collation import sort_key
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
    for place, chapter in enumerate(manuscript.chapters, 1):
        title_html, early = lift_footnotes(chapter.title_html, f"_note-{place}", call)
        html, notes = lift_footnotes(chapter.html, f"_note-{place}", call, len(early))
        count += chapter.numbered
        shows_number = numbered and chapter.numbered and len(manuscript.chapters) > 1
        yield WebChapter(
            id=chapter.id,
            title=chapter.title,
            title_html=title_html,
            html=html,
            footnotes=early + notes,
            headings=tuple(heading for heading in chapter.headings if heading.level == 2),
            number=count if shows_number else None,
            section=chapter.section if chapter.section != section else "",
        )
        section = chapter.section


def index_entries(manuscript: Manuscript, language: str) -> list[IndexEntry]:
    names: dict[tuple[str, ...], str] = {}
    places: dict[tuple[str, ...], dict[str, Mark]] = {}
    for chapter in manuscript.chapters:
        above = _headings_above(chapter)
        for term in chapter.terms:
            parts = [part.strip() for part in term.text.split(": ", 1)]
            path: tuple[str, ...] = ()
            for part in parts:
                path += (part.casefold(),)
                names.setdefault(path, part)
            heading = above.get(term.id) or Mark(chapter.id, chapter.title)
            places.setdefault(path, {}).setdefault(heading.id, Mark(term.id, heading.text))
    return [
        IndexEntry(names[path], len(path) > 1, tuple(places.get(path, {}).values()))
        for path in sorted(names, key=lambda path: [sort_key(part, language) for part in path])
    ]


def _headings_above(chapter: Chapter) -> dict[str, Mark | None]:
    headings = {heading.id: heading for heading in chapter.headings}
    above: dict[str, Mark | None] = {}
    latest = None
    for id in _ID.findall(chapter.html) if chapter.terms else ():
        above[id] = latest = headings.get(id, latest)
    return above
