"""The handbook: cover, credits, contents, a part for each chapter, and the index."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rulewright.document.passes.index import make_index
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.inside_covers import closing_pages, inside_cover
from rulewright.outputs.book.volume import Compositor, finish_volume
from rulewright.outputs.job import Job
from rulewright.outputs.web.handbook import index_entries, web_chapters
from rulewright.outputs.web.page import web_page
from rulewright.project.manifest import Handbook
from rulewright.typeset.makeup.book import BookSection, is_recto, page_count
from rulewright.typeset.parts import Part, page_numbers

INDEX_ID = "_index"
INDEX_COLUMN_EMS = 11
"""Narrow enough for three columns on half-letter."""


def _compositor(job: Job) -> Compositor:
    chapters = job.manuscript.chapters
    return job.once(
        "handbook", lambda: Compositor(job, "handbook", job.design, job.cover, chapters)
    )


def check(job: Job) -> None:
    replace(_compositor(job), chapters=job.manuscript.with_inside_covers).check_glyphs()
    if not job.manuscript.chapters and not job.report.errors:
        hint = "a chapter is a file whose name ends in .md"
        job.report.warn(f"`{job.book.id}` has no chapters", job.book.manifest.origin, hint)


def web_pages(job: Job) -> list[Artifact]:
    manifest = job.book.manifest
    manuscript = replace(job.manuscript, chapters=job.manuscript.with_inside_covers)
    return web_page(
        job,
        "index",
        "web/handbook.html",
        styles=("web-handbook",),
        scripts=("web/contents.js", "web/search.js"),
        cover=job.cover,
        chapters=list(web_chapters(job.context, manuscript, job.handbook.numbered)),
        index=index_entries(manuscript, manifest.language),
    )


def pdfs(job: Job) -> list[Artifact]:
    compositor, handbook, edition = _compositor(job), job.handbook, job.edition
    numbered = [c for c in compositor.chapters if c.numbered and handbook.numbered]
    ordinals = (
        {f"_chapter-{c.id}": n for n, c in enumerate(numbered, 1)} if len(numbered) > 1 else {}
    )
    sections = _with_index(compositor, _front_and_chapters(compositor, handbook, ordinals))
    has_back = handbook.cover and compositor.cover.has_back and not edition.separate_cover
    sections += closing_pages(compositor, sections, has_back)
    pdf = compositor.bind(sections, ordinals)
    artifacts = finish_volume(job, "handbook", pdf, handbook, handbook.booklet, has_back)
    if edition.name == "press":
        from rulewright.outputs.book import press_cover as cover

        artifacts += cover.pdfs(job, pdf.open())
    return artifacts


def _front_and_chapters(
    compositor: Compositor,
    handbook: Handbook,
    ordinals: Mapping[str, int],
) -> list[BookSection]:
    job, chapters = compositor.job, compositor.chapters
    has_cover = handbook.cover and not job.edition.separate_cover
    front: list[tuple[Part, str | None]] = []
    if handbook.cover:
        front.append((compositor.cover_part("front-cover" if has_cover else "title-page"), None))
    if compositor.cover.has_credits:
        front.append((compositor.cover_part("credits"), None))
    listed = sum(1 + sum(mark.level <= handbook.contents for mark in c.headings) for c in chapters)
    if (handbook.contents and listed > 1) or handbook.list_of_tables:
        contents = compositor.part(
            "contents",
            "contents",
            chapters=chapters,
            depth=handbook.contents,
            ordinals=ordinals,
            tables=[mark for c in chapters for mark in c.tables] if handbook.list_of_tables else [],
            index_id=INDEX_ID if compositor.terms else None,
            room=compositor.room + 1,
            listed=listed,
        )
        front.append((contents, job.context.labels["contents"]))
    room = max(2, len(str(len(ordinals))))
    body = [
        compositor.part(c.title, "chapter", chapters=[(c, html)], ordinals=ordinals, room=room)
        for c, html in compositor.bodies()
    ]
    heads = [*(head for _, head in front), *(chapter.title for chapter in chapters)]
    # The running heads are not needed yet, but a worker can make them beside the chapters.
    index = [job.context.labels["index"]] if compositor.terms else []
    furniture = compositor.furniture(filter(None, [*heads, *index]))
    _, *typesets = job.lay_out([furniture, *(part for part, _ in front), *body])
    sections: list[BookSection] = []
    for position, (typeset, head) in enumerate(zip(typesets, heads, strict=True)):
        starts_on_recto = handbook.chapters_start == "right" and position >= len(front)
        if starts_on_recto and is_recto(page_count(sections)):
            sections += compositor.fillers("blank", 1)
        sections.append(BookSection(typeset, head, is_cover=has_cover and position == 0))
        if position == 0:
            sections += inside_cover(compositor, job.manuscript.inside_front)
    return sections


def _with_index(compositor: Compositor, sections: list[BookSection]) -> list[BookSection]:
    """The index comes last, so it can be laid out with real page numbers."""
    job, design = compositor.job, compositor.design
    if not compositor.terms:
        return sections
    numbers = page_numbers([section.typeset for section in sections])
    letters = make_index(compositor.terms, numbers, job.book.manifest.language)
    narrow = replace(
        compositor,
        design=replace(
            design, columns=max(1, int(design.width / design.type_size / INDEX_COLUMN_EMS))
        ),
    )
    [typeset] = job.lay_out([narrow.part("index", "index", letters=letters, index_id=INDEX_ID)])
    return [*sections, BookSection(typeset, job.context.labels["index"])]
