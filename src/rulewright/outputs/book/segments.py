"""Divides a book's chapters into segments: stretches of text that each start on a new page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import escape

from rulewright.diagnostics import Span
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Drawn, Heading, HtmlElement, Node, plain_text
from rulewright.document.outline import level_of
from rulewright.document.writers.paper import estimate_pages
from rulewright.theme.page_design import PageDesign

MANY_NOTES = 10
"""So many short chapters run on, if they are also most of the book's."""
LONGEST_NOTE = 0.6
"""In pages."""


@dataclass(frozen=True)
class Segment:
    chapters: tuple[Chapter, ...]
    """Each with only that much of its body. There are several only in a zine."""
    opens: bool = True
    """Whether it has the first chapter's opener."""
    pages: int | None = None
    """How many it must fill exactly."""
    columns: int | None = None
    notes: tuple[Chapter, ...] = ()
    """The short chapters that run on in it. Its one chapter then holds them all."""

    @property
    def _heading(self) -> Node | None:
        first = self.chapters[0].body[:1]
        is_titled = first and isinstance(first[0], Heading) and "data-pages" in first[0].attributes
        return first[0] if is_titled and isinstance(first[0], Node) else None

    @property
    def title(self) -> str:
        return plain_text(self._heading.children) if self._heading else self.chapters[0].title

    @property
    def span(self) -> Span:
        return (self._heading and self._heading.span) or self.chapters[0].span


def segments_of(chapter: Chapter) -> list[Segment]:
    """A section that must fill a page or a spread is a segment, and so is the text on each side."""
    if chapter.pages:
        body = tuple(_with_page_breaks(chapter.body))
        return [Segment((replace(chapter, body=body),), True, chapter.pages, chapter.columns)]
    segments: list[Segment] = []
    for body, heading in _runs(chapter.body):
        pages = columns = None
        if heading:
            pages, columns = (int(heading.get(f"data-{n}", 0)) for n in ("pages", "columns"))
            body = (body[0], *_with_page_breaks(body[1:]))
        own = replace(chapter, body=body)
        segments.append(Segment((own,), not segments, pages, columns or chapter.columns))
    if len(segments) > 1 and not segments[0].pages and _is_only_lede(segments[0]):
        opening, first, *segments = segments
        joined = replace(chapter, body=opening.chapters[0].body + first.chapters[0].body)
        segments.insert(0, replace(first, chapters=(joined,), opens=True))
    return segments or [Segment((chapter,), columns=chapter.columns)]


def _is_only_lede(segment: Segment) -> bool:
    return all(isinstance(b, Node) and "lede" in b.classes for b in segment.chapters[0].body)


def _runs(body: Content) -> Iterator[tuple[Content, dict[str, str] | None]]:
    """Each marked section, with its heading's attributes, and the text between them."""
    start = index = 0
    while index < len(body):
        block = body[index]
        if isinstance(block, Heading) and "data-pages" in block.attributes:
            end = section_end(body, index)
            if index > start:
                yield body[start:index], None
            yield body[index:end], dict(block.attributes)
            start = index = end
        else:
            index += 1
    if start < len(body):
        yield body[start:], None


def section_end(body: Content, start: int) -> int:
    """Where the section ends whose heading is at `start`."""
    level = level_of(body[start])
    ends = (n for n in range(start + 1, len(body)) if 0 < level_of(body[n]) <= level)
    return next(ends, len(body))


def _with_page_breaks(body: Content) -> Iterator[Node | str]:
    """Inside a spread, a section that is marked as a page is simply kept to one.

    With text on both sides it would need three pages, so then it takes the second.
    """
    runs = list(_runs(body))
    if [bool(heading) for _, heading in runs] == [False, True, False]:
        runs = [(runs[0][0] + runs[2][0], None), runs[1]]
    mark = HtmlElement((), {"class": "page-break"}, None, "div")
    for index, (run, heading) in enumerate(runs):
        yield from (*[mark] * bool(heading and index), *run, *[mark] * bool(heading))


def run_on(segments: Sequence[Segment]) -> list[Segment]:
    """For a zine: a chapter starts a page only beside a section that fills its own."""
    joined: list[Segment] = []
    for segment in segments:
        last = joined[-1] if joined else None
        if last and not (last.pages or segment.pages) and last.columns == segment.columns:
            joined[-1] = replace(last, chapters=last.chapters + segment.chapters)
        else:
            joined.append(segment)
    return joined


def with_notes_run_on(chapters: Sequence[Chapter], design: PageDesign) -> list[Segment]:
    """In a book that is mostly short notes, those of one part share their pages."""
    short = {chapter.id for chapter in chapters if _is_note(chapter, design)}
    if len(short) < max(MANY_NOTES, len(chapters) / 2):
        short = set()
    segments: list[Segment] = []
    for (is_short, _), group in groupby(chapters, lambda c: (c.id in short, c.section)):
        notes = tuple(group)
        if is_short and len(notes) > 1:
            segments.append(_notes_segment(notes))
        else:
            segments += [segment for chapter in notes for segment in segments_of(chapter)]
    return segments


def _is_note(chapter: Chapter, design: PageDesign) -> bool:
    lays_itself_out = chapter.pages or chapter.columns or len(segments_of(chapter)) > 1
    is_fitted = any("data-pages" in b.attributes for b in chapter.body if isinstance(b, Node))
    return not (lays_itself_out or is_fitted) and estimate_pages(chapter, design) < LONGEST_NOTE


def _notes_segment(notes: tuple[Chapter, ...]) -> Segment:
    """The name of their part, if they have one, opens it."""
    body: list[Node | str] = []
    for note in notes:
        title = (Drawn(html=note.title_html),)
        body += Heading(title, {"class": "note-title", "id": note.id}, note.span), *note.body
    first = notes[0]
    whole = Chapter(
        f"_part-{first.id}", first.section, escape(first.section), tuple(body), first.span
    )
    return Segment((whole,), opens=bool(first.section), notes=notes)
