"""The change report: both versions are built, their pages compared, and the result typeset."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from rulewright.context import open_context
from rulewright.diagnostics import Report
from rulewright.diff.compare import Comparison
from rulewright.diff.display.report import ReportSubject, print_page, report_body, web_page
from rulewright.diff.display.reprints import Reprint
from rulewright.diff.pages import compare_pages
from rulewright.diff.rules.difference import RulesDifference
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.cover import CoverView, cover_view
from rulewright.outputs.job import Job
from rulewright.outputs.request import Progress, Request
from rulewright.pipeline.outdated import origin_of
from rulewright.pipeline.store import Store, group_of
from rulewright.theme.page_design import design_pages
from rulewright.typeset.makeup.book import BookSection
from rulewright.typeset.pool.layout_pool import LayoutPool

STEM = "changes"


@dataclass(frozen=True)
class ChangeReport:
    book: str
    files: Sequence[Path]
    reprints: Sequence[Reprint]
    lacks_gm_folder: bool
    """Whether the whole report was left unwritten, for want of a GM's variant to hold it."""

    def as_json(self) -> dict[str, Any]:
        reprint = [
            {"file": each.name, "pages": each.numbers, "of": each.page_count, "titles": each.titles}
            for each in self.reprints
        ]
        return {"book": self.book, "files": list(map(str, self.files)), "reprint": reprint}


def write_reports(
    comparisons: Sequence[Comparison], request: Request, report: Report, progress: Progress
) -> list[ChangeReport]:
    """Only the reports are written: the two builds leave nothing but their parts in the cache."""
    store, reports = Store(request.out), []
    store.prepare()
    with LayoutPool(request.jobs) as layout_pool:
        layout_pool.start()
        for comparison in (each for each in comparisons if each.status != "removed"):
            faults = Report()
            with faults.collecting():
                context = open_context(comparison.new.book, faults, cache=store.cache)
                job = Job(context, request, layout_pool, progress)
                reports.append(_write_report(comparison, job, store))
            report.add(*faults)
    store.cache.trim()
    return reports


def _write_report(comparison: Comparison, job: Job, store: Store) -> ChangeReport:
    """Write one book's report.

    In a book with text for the GM any rule may be secret, so the whole report is the GM's.
    """
    pages, gm_folder = compare_pages(comparison, job), _gm_folder(job)
    job.report.raise_errors()
    loose: list[Artifact] = []
    for_gm: list[Artifact] = []
    if not pages.has_gm_text:
        loose = _whole(comparison, pages.reprints, job)
    elif not job.book.variant.gm:
        loose = _for_players(comparison, pages.reprints, job)
    if gm_folder:
        whole = _whole(comparison, pages.reprints, job)
        for_gm = [replace(each, path=f"{gm_folder}/{each.path}", for_gm=True) for each in whole]
    job.report.raise_errors()
    origin = origin_of(comparison.new.location, store.out, comparison.new.files.observed)
    name = f"{STEM}:{comparison.id}"
    groups = {name: group_of(loose, origin), f"{name}:gm": group_of(for_gm, origin)}
    store.commit(lambda ledger: ledger | groups, [*loose, *for_gm])
    paths = [store.out / file.path for file in (*loose, *for_gm)]
    return ChangeReport(comparison.id, paths, pages.reprints, pages.has_gm_text and not gm_folder)


def _gm_folder(job: Job) -> str | None:
    book = job.book
    names = [name for name, variant in book.manifest.variants.items() if variant.gm]
    if not names:
        return None
    return book.location.output_name(book.variant_name if book.variant.gm else names[0])


def _whole(comparison: Comparison, reprints: Sequence[Reprint], job: Job) -> list[Artifact]:
    subject = _subject(job, comparison.revision, comparison.settings)
    body = report_body(job.context, subject, comparison.rules, comparison.quotations, reprints)
    return _artifacts(comparison.id, subject, body, job)


def _for_players(comparison: Comparison, reprints: Sequence[Reprint], job: Job) -> list[Artifact]:
    """A report of the pages alone. Even the commit's message and the options may tell a secret."""
    subject = replace(_subject(job, comparison.revision.partition(" (")[0], ""), pages_only=True)
    shown = [each.for_players() for each in reprints]
    body = report_body(job.context, subject, RulesDifference((), (), ()), (), shown)
    return _artifacts(comparison.id, subject, body, job)


def _cover(job: Job) -> CoverView:
    """The cover's text. Unlike `Job.cover`, it reads no chapter."""
    return cover_view(job.context, job.prose, job.handbook)


def _subject(job: Job, revision: str, settings: str) -> ReportSubject:
    # A commit's message may hold an emoji, which is no fault of the book's.
    known = job.context.theme.characters
    printable = "".join(each for each in revision if ord(each) in known)
    return ReportSubject(_cover(job).title, printable, settings)


def _artifacts(id: str, subject: ReportSubject, body: Markup, job: Job) -> list[Artifact]:
    context = job.context
    design = design_pages(job.handbook.paper.desk_sheet.portrait, job.edition, columns=2)
    css = context.theme.stylesheet("pages", STEM)
    [typeset] = job.lay_out([job.part(STEM, print_page(context, design, body), css)])
    heading = context.labels["change_report"]
    pdf = Compositor(job, STEM, design, _cover(job), ()).bind([BookSection(typeset, heading)])
    artifacts = [job.finish(STEM, pdf), Artifact(f"{STEM}.html", web_page(context, subject, body))]
    return [replace(each, path=f"{id}-{each.path}") for each in artifacts]
