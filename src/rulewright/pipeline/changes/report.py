"""The change report: both versions are built, their pages compared, and the result typeset."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rulewright.book.manifest import Handbook
from rulewright.diagnostics import Report
from rulewright.pdf.pictures.changed_pages import changed_pages
from rulewright.pipeline.changes.compare import Comparison
from rulewright.pipeline.changes.versions import Version
from rulewright.pipeline.job import Job
from rulewright.pipeline.outdated import origin_of
from rulewright.pipeline.outputs.volume import Compositor, Section
from rulewright.pipeline.plan import Plan
from rulewright.pipeline.request import MAIN_BOOK, Progress, Request
from rulewright.pipeline.store import Artifact, Store
from rulewright.pipeline.workshop import Workshop
from rulewright.render.changes.report import Subject, print_page, report_body, web_page
from rulewright.render.changes.reprints import Reprint
from rulewright.render.context import open_context
from rulewright.render.cover import cover_view
from rulewright.render.print.page_design import design_pages

STEM = "changes"
MOST_PICTURES = 24
"""Of each file's pages."""
_LOOSE_PAGES = ("screen.pdf",)
_IMPOSED = ("-booklet.pdf", "-spreads.pdf")


@dataclass(frozen=True)
class ChangeReport:
    book: str
    files: Sequence[Path]
    reprints: Sequence[Reprint]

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
    with Workshop(request.jobs) as workshop:
        workshop.start()
        for comparison in (each for each in comparisons if each.status != "removed"):
            faults = Report()
            with faults.collecting():
                context = open_context(comparison.new.book, faults, cache=store.cache)
                job = Job(context, request, workshop, progress)
                reprints = list(_reprints(comparison, job))
                faults.raise_errors()
                artifacts = _artifacts(comparison, reprints, job)
                faults.raise_errors()
                new = comparison.new
                origin = origin_of(new.location, store.out, new.files.observed)
                store.add(f"{STEM}:{comparison.id}", artifacts, origin)
                paths = [store.out / file.path for file in artifacts]
                reports.append(ChangeReport(comparison.id, paths, reprints))
            report.add(*faults)
    store.cache.trim()
    return reports


def _pdfs(version: Version, job: Job) -> dict[str, bytes]:
    """By their paths in the book's folder. As a draft, since a broken claim must not stop it."""
    if not version.exists:
        return {}
    faults, variant = Report(), version.book.variant_name or MAIN_BOOK
    request = replace(
        job.request, only=("pdf",), options=version.options, variant=variant, draft=True
    )
    groups = {}
    with faults.collecting():
        at, cache = version.location, job.context.cache
        groups = Plan(at, version.files, request, cache, job.workshop, job.progress).make(faults)
    version.pass_on(faults, job.report)
    return {file.path.partition("/")[2]: file.data for group in groups.values() for file in group}


def _reprints(comparison: Comparison, job: Job) -> Iterator[Reprint]:
    new, old = _pdfs(comparison.new, job), _pdfs(comparison.old, job)
    for name, data in new.items():
        if data != old.get(name):
            pictures = 0 if name.endswith(_IMPOSED) else MOST_PICTURES
            found = changed_pages(
                name, old.get(name), data, are_loose=name in _LOOSE_PAGES, pictures=pictures
            )
            if found.pages or found.page_count != found.old_page_count:
                yield found
    yield from (Reprint(name, 0, 0, ()) for name in old if name not in new)


def _artifacts(comparison: Comparison, reprints: Sequence[Reprint], job: Job) -> list[Artifact]:
    context = job.context
    handbook = job.book.manifest.outputs.handbook or Handbook()
    design = design_pages(handbook.paper.desk_sheet.portrait, job.edition, columns=2)
    cover = cover_view(context, job.prose, handbook)
    # A commit's message may hold an emoji, which is no fault of the book's.
    known = context.theme.characters
    revision = "".join(each for each in comparison.revision if ord(each) in known)
    subject = Subject(cover.title, revision, comparison.settings)
    body = report_body(context, subject, comparison.rules, comparison.figures, reprints)
    css = context.theme.stylesheet("pages", STEM)
    [typeset] = job.lay_out([job.part(STEM, print_page(context, design, body), css)])
    heading = context.labels["change_report"]
    pdf = Compositor(job, STEM, design, cover, ()).bind([Section(typeset, heading)])
    artifacts = [job.finish(STEM, pdf), Artifact(f"{STEM}.html", web_page(context, subject, body))]
    # Not in the book's folder, which is put online whole: a report holds what only the GM may read.
    return [replace(each, path=f"{comparison.id}-{each.path}") for each in artifacts]
