"""The handbook: cover, credits, contents, a part for each chapter, and the index."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from rulewright.document.passes.index import make_index
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.allotting import Allotter
from rulewright.outputs.book.gutter import with_wider_gutter
from rulewright.outputs.book.inside_covers import closing_pages, inside_cover
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.segments import Segment, segments_of, with_notes_run_on
from rulewright.outputs.book.spot_art import spot_pictures
from rulewright.outputs.book.thumb_tabs import tab_numbers, tabs_part
from rulewright.outputs.book.volume import TITLE_PAGE_BADNESS, Compositor, finish_volume
from rulewright.outputs.job import Job
from rulewright.outputs.web.handbook import index_entries, web_chapters
from rulewright.outputs.web.page import web_page
from rulewright.project.manifest import Handbook
from rulewright.typeset.density import Density
from rulewright.typeset.fitting import TypeRange
from rulewright.typeset.makeup.book import BookSection, page_count
from rulewright.typeset.parts import Part, Typeset, page_numbers

INDEX_ID = "_index"
INDEX_COLUMN_EMS = 11
"""Narrow enough for three columns on half-letter."""
_SIDES: dict[str, Literal["recto", "verso"]] = {"right": "recto", "left": "verso"}


def _sizes(job: Job) -> TypeRange:
    own = job.handbook
    return TypeRange.around(job.design.type_size, own.smallest_type, own.largest_type)


def _compositor(job: Job) -> Compositor:
    def compose() -> Compositor:
        density = (
            _sizes(job).density(0, "in column") if job.handbook.layout == "spreads" else Density()
        )
        return Compositor(job, "handbook", job.design, job.cover, job.manuscript.chapters, density)

    return job.once("handbook", compose)


def check(job: Job) -> None:
    replace(_compositor(job), chapters=job.manuscript.with_inside_covers).check_glyphs()
    spot_pictures(job)
    job.warn_if_no_chapters()


def web_pages(job: Job) -> list[Artifact]:
    manifest = job.book.manifest
    manuscript = replace(job.manuscript, chapters=job.manuscript.with_inside_covers)
    return web_page(
        job,
        "index",
        "web/handbook.html",
        styles=("web-search", "web-handbook"),
        scripts=("web/contents.js", "web/search.js"),
        cover=job.cover,
        chapters=list(web_chapters(job.context, manuscript, job.handbook.numbered)),
        index=index_entries(manuscript, manifest.language),
    )


def pdfs(job: Job) -> list[Artifact]:
    compositor, handbook, edition = _compositor(job), job.handbook, job.edition
    segments = _segments(compositor, handbook)
    ordinals = _ordinals(segments) if handbook.numbered else {}
    tabs = tabs_part(compositor, ordinals) if job.design.has_tabs and segments else None
    writer = SegmentWriter(compositor, ordinals)
    sections = _with_index(compositor, _front_and_chapters(writer, segments, tabs))
    has_back = handbook.cover and compositor.cover.has_back and not edition.separate_cover
    sections += closing_pages(compositor, sections, has_back)
    if edition.name == "press" and (widened := with_wider_gutter(job, page_count(sections))):
        return pdfs(widened)
    pdf = compositor.bind(sections, ordinals, tabs)
    artifacts = finish_volume(job, "handbook", pdf, handbook, handbook.booklet, has_back)
    if edition.name == "press":
        from rulewright.outputs.book import press_cover as cover

        artifacts += cover.pdfs(job, pdf.open())
    return artifacts


def _segments(compositor: Compositor, handbook: Handbook) -> list[Segment]:
    if handbook.chapters_start == "any" and handbook.layout == "flow":
        return with_notes_run_on(compositor.chapters, compositor.design)
    return [segment for chapter in compositor.chapters for segment in segments_of(chapter)]


def _ordinals(segments: Sequence[Segment]) -> dict[str, int]:
    """The number of each chapter that has one, by the name of its slot. Notes have none."""
    opened = (segment.chapters[0] for segment in segments if segment.opens and not segment.notes)
    numbered = [chapter for chapter in opened if chapter.numbered]
    return {f"_chapter-{c.id}": n for n, c in enumerate(numbered, 1)} if len(numbered) > 1 else {}


def _front_matter(
    compositor: Compositor, handbook: Handbook, ordinals: Mapping[str, int]
) -> list[tuple[Part, str | None]]:
    """Each part, with its running head."""
    job, chapters = compositor.job, compositor.chapters
    front: list[tuple[Part, str | None]] = []
    if handbook.cover:
        face = "title-page" if job.edition.separate_cover else "front-cover"
        front.append((compositor.cover_part(face), None))
    if compositor.cover.has_credits:
        front.append((compositor.cover_part("credits"), None))
    if (handbook.contents and compositor.listed(handbook.contents) > 1) or handbook.list_of_tables:
        tables = [mark for c in chapters for mark in c.tables] if handbook.list_of_tables else []
        index_id = INDEX_ID if compositor.terms else None
        contents = compositor.contents(handbook.contents, ordinals, tables, index_id)
        front.append((contents, job.context.labels["contents"]))
    return front


def _front_and_chapters(
    writer: SegmentWriter, segments: Sequence[Segment], tabs: Part | None
) -> list[BookSection]:
    compositor = writer.compositor
    job, handbook = compositor.job, compositor.job.handbook
    front = _front_matter(compositor, handbook, writer.ordinals)
    inside = inside_cover(compositor, job.manuscript.inside_front)
    # The running heads are not needed yet, but a worker can make them beside the chapters.
    heads = [*(head for _, head in front), *(segment.chapters[0].title for segment in segments)]
    heads += [job.context.labels["index"]] if compositor.terms else []
    extra = [compositor.furniture(filter(None, heads)), *filter(None, [tabs])]
    in_spreads = handbook.layout == "spreads"
    may_add_title = in_spreads and not (handbook.cover and job.edition.separate_cover)
    allotter = Allotter(
        writer,
        _sizes(job),
        in_spreads,
        _SIDES.get(handbook.chapters_start),
        TITLE_PAGE_BADNESS if may_add_title else None,
    )
    opening, text = allotter.lay_out(segments, [part for part, _ in front], extra, len(inside))
    has_cover = handbook.cover and not job.edition.separate_cover
    sections = [
        BookSection(typeset, head, is_cover=has_cover and not position)
        for position, (typeset, (_, head)) in enumerate(zip(opening, front, strict=True))
    ]
    sections[1:1] = inside
    tab_of = tab_numbers(compositor.chapters)
    for position, (segment, (has_filler, typeset)) in enumerate(zip(segments, text, strict=True)):
        if has_filler and may_add_title and not position:
            [title] = job.lay_out([compositor.cover_part("title-page")])
            # After the credits, so that it has the right-hand page.
            before = handbook.cover + len(inside) + compositor.cover.has_credits
            sections.insert(before, BookSection(title))
        elif has_filler:
            sections += compositor.fillers("blank", 1)
        sections.append(_section(segment, typeset, tab_of))
    return sections


def _section(segment: Segment, typeset: Typeset, tab_of: Mapping[str, int]) -> BookSection:
    """Notes that run on head each page with the first that starts there, as a dictionary does."""
    chapter = (segment.notes or segment.chapters)[0]
    heads = {typeset.boxes[note.id].page: note.title for note in reversed(segment.notes)}
    return BookSection(
        typeset,
        chapter.title,
        opens=segment.opens,
        tab=tab_of[chapter.id],
        later_heads=dict(sorted(heads.items())),
    )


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
