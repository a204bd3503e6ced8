"""The EPUB's pages in reading order. Each is one file, which the e-reader divides into screens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Drawn, Heading, Node
from rulewright.document.passes.footnotes import lift_footnotes
from rulewright.outputs.epub.writer import EpubWriter
from rulewright.outputs.job import Job
from rulewright.outputs.web.handbook import IndexEntry

LONGEST_PAGE = 100_000
"""In characters of HTML. Old e-readers are slow to open a long file, or refuse it."""
OPENER_DRAWINGS = 8
"""Chapters share this many, to keep the file small."""


@dataclass(frozen=True)
class EpubPage:
    name: str
    """Its file's stem."""
    title: str
    html: str

    @property
    def file(self) -> str:
        return f"{self.name}.xhtml"


def render_page(job: Job, template: str, name: str, title: str, **values: object) -> EpubPage:
    html = job.context.templates.render(f"epub/{template}.html", title=title, **values)
    return EpubPage(name, title, str(html))


def chapter_numbers(job: Job, chapters: Sequence[Chapter]) -> dict[str, int]:
    """By id, for each chapter that shows one."""
    numbered = [chapter.id for chapter in chapters if chapter.numbered and job.handbook.numbered]
    return {id: number for number, id in enumerate(numbered, 1)} if len(numbered) > 1 else {}


def is_glossary(job: Job, chapter: Chapter) -> bool:
    return chapter.title == job.context.labels["glossary"]


def chapter_pages(job: Job, chapters: Sequence[Chapter]) -> Iterator[EpubPage]:
    writer, numbers = EpubWriter(job.context), chapter_numbers(job, chapters)
    for position, chapter in enumerate(chapters, 1):
        prefix, first_note = f"_note-{position}", 1
        call = partial(_note_call, job, prefix)
        for count, blocks in enumerate(_divided(chapter.body, writer), 1):
            body, notes = lift_footnotes(blocks, call, first_note)
            first_note += len(notes)
            yield render_page(
                job,
                "chapter",
                f"chapter-{position}" + f"-{count}" * (count > 1),
                chapter.title,
                chapter=chapter,
                kind="glossary" if is_glossary(job, chapter) else "chapter",
                opens=count == 1,
                number=numbers.get(chapter.id),
                drawing=(position - 1) % OPENER_DRAWINGS,
                html=writer.write(body),
                notes=[(f"{prefix}-{n.number}", n.number, writer.write(n.text)) for n in notes],
            )


def index_page(job: Job, entries: Sequence[IndexEntry]) -> EpubPage:
    return render_page(job, "index", "index", job.context.labels["index"], entries=entries)


def _note_call(job: Job, prefix: str, number: int) -> Drawn:
    html = job.context.templates.render("epub/note-call.html", id=f"{prefix}-{number}", n=number)
    return Drawn(html=html.strip())


def _divided(body: Content, writer: EpubWriter) -> list[Content]:
    """A long chapter is divided before a heading, where a new screen does least harm."""
    parts: list[list[Node | str]] = [[]]
    length = 0
    for block in body:
        if isinstance(block, Heading) and length > LONGEST_PAGE * max(1, block.level / 2):
            parts.append([])
            length = 0
        parts[-1].append(block)
        length += len(block.html if isinstance(block, Drawn) else writer.inner([block]))
    return list(map(tuple, parts))
