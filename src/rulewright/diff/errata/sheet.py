"""Typesets the errata on the book's own paper, and writes the PDF."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from markupsafe import Markup, escape

from rulewright.context import open_context
from rulewright.diagnostics import Report, Span, page_runs
from rulewright.diff.compare import Comparison
from rulewright.diff.errata.corrections import CorrectedSection, Corrector, merged
from rulewright.diff.errata.printing import players_sections, secrets_of, volume_of
from rulewright.diff.git import Revision
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Drawn
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.job import Job
from rulewright.outputs.request import Progress, Request
from rulewright.pipeline.outdated import origin_of
from rulewright.pipeline.store import Store
from rulewright.theme.page_design import design_pages
from rulewright.typeset.makeup.book import BookSection
from rulewright.typeset.pool.layout_pool import LayoutPool

STEM = "errata"


@dataclass(frozen=True)
class ErrataSheet:
    book: str
    file: Path
    corrections: int


class _ErrataCompositor(Compositor):
    @cached_property
    def css(self) -> str:
        return self.job.context.theme.stylesheet("pages", "art", "cover", STEM)


def write_errata(
    comparisons: Sequence[Comparison], request: Request, report: Report, progress: Progress
) -> list[ErrataSheet]:
    store, sheets = Store(request.out), []
    store.prepare()
    with LayoutPool(request.jobs) as layout_pool:
        layout_pool.start()
        for comparison in comparisons:
            book, faults = comparison.new.book, Report()
            if comparison.status in ("added", "removed") or not volume_of(book):
                report.warn(
                    f"`{comparison.id}` gets no errata: both versions need a handbook or a zine"
                )
                continue
            with faults.collecting():
                context = open_context(book, faults, cache=store.cache)
                sheets.append(
                    _write(comparison, Job(context, request, layout_pool, progress), store)
                )
            report.add(*faults)
    store.cache.trim()
    return sheets


def _write(comparison: Comparison, job: Job, store: Store) -> ErrataSheet:
    new, old = (players_sections(version, job) for version in (comparison.new, comparison.old))
    corrector = Corrector(old, new, secrets_of(comparison.new, new, job))
    sections = list(merged(list(corrector.sections())))
    pdf = _pdf(job, _body(comparison, sections, job))
    job.report.raise_errors()
    pdf = replace(pdf, path=f"{comparison.id}-{pdf.path}")
    origin = origin_of(comparison.new.location, store.out, comparison.new.files.observed)
    store.add(f"{STEM}:{comparison.id}", [pdf], origin)
    count = sum(len(section.corrections) for section in sections)
    return ErrataSheet(comparison.id, store.out / pdf.path, count)


def _body(comparison: Comparison, sections: Sequence[CorrectedSection], job: Job) -> Markup:
    """The revision's name, its message and the options are left out: any may tell a secret."""
    old, new = (version.book.manifest.version for version in (comparison.old, comparison.new))
    files = comparison.old.files
    if new and old == new and sections:
        hint = "give `version` its new number, so that the errata can name both"
        job.report.warn(f"both revisions are version {new}", new.span, hint)
    return job.context.templates.render(
        "changes/errata.html",
        old=old if old != new else None,
        new=new,
        date=files.date if isinstance(files, Revision) else "",
        sections=sections,
        page_runs=page_runs,
    )


def _pdf(job: Job, body: Markup) -> Artifact:
    title, book_title = job.context.labels[STEM], job.cover.title
    start = Span(job.book.location.path("book.yaml"), 1)
    body_blocks = (Drawn(html=body, span=start),)
    chapter = Chapter(STEM, title, escape(title), body_blocks, start, section=book_title)
    zine = job.book.manifest.outputs.zine
    design = job.design
    if zine and volume_of(job.book) == "zine":
        design = design_pages(zine.paper, job.edition, defaults=job.context.theme.page)
    cover = replace(job.cover, barcode=None)  # The ISBN is the book's.
    compositor = _ErrataCompositor(job, "handbook", design, cover, (chapter,))
    [typeset] = job.lay_out([SegmentWriter(compositor).whole()])
    return job.finish(STEM, compositor.bind([BookSection(typeset, title, opens=True)]))
