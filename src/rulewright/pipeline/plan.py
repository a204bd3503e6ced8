"""Which outputs a book has, and the order in which they are checked and made."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rulewright.context import open_context
from rulewright.diagnostics import Diagnostic, Report, UsageError, did_you_mean
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.output import Output, check_outputs, make_files, outputs_of
from rulewright.outputs.request import MAIN_BOOK, MEDIA, OUTPUTS, Progress, Request, unreported
from rulewright.project.edition import edition_for
from rulewright.project.load import load_book
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.theme.theme import theme_names
from rulewright.typeset.pool.layout_pool import LayoutPool
from rulewright.typeset.pool.turns import in_turns


@dataclass(frozen=True)
class Plan:
    """One book, with the variants that the request covers."""

    location: Location
    files: Files
    request: Request
    cache: Cache
    layout_pool: LayoutPool
    progress: Progress = unreported
    shows_gm_text: bool = False
    """Include GM text in every variant. `diff` uses it only to find out if a book has any."""

    def check(self, report: Report) -> None:
        job, *_ = self._checked_jobs(report)
        # Only a press build needs the profile, but this is where an author looks for faults.
        if name := job.book.manifest.press.profile:
            from rulewright.pdf.press.colour_conversion import read_profile

            read_profile(self.files.read_bytes(self.location.path(name), name.span), name.span)

    def make(self, report: Report) -> dict[str, list[Artifact]]:
        """The files of each group, with paths from the output folder."""
        found = Report()
        try:
            jobs = list(self._checked_jobs(found))
        finally:
            report.add(*found)
        if report.errors and not self.request.draft:
            return {}
        makers = {
            (number, name, medium): partial(_make, job, output, medium)
            for number, job in enumerate(jobs)
            for name, output in outputs_of(job)
            for medium in filter(self.request.wants, MEDIA)
        }
        # The handbook's many small parts fill the gaps that the others' long ones leave, and the
        # web pages need no worker.
        order = sorted(makers, key=lambda key: (key[2] == "web", key[1] == "handbook"))
        made = dict(zip(order, in_turns([makers[key] for key in order]), strict=True))
        # The outputs finish in any order, so their messages are sorted.
        report.add(*sorted(found, key=_reading_order))
        return {
            self._group(jobs[number], name, medium): files
            for number, name, medium in makers
            if (files := made[number, name, medium]) is not None
        }

    def make_pdfs(self, name: str, report: Report) -> list[Artifact]:
        """Those of one output, of the first variant that the request covers."""
        job = next(self._jobs(report))
        output = dict(outputs_of(job))[name]
        output.check(job)
        if report.errors and not self.request.draft:
            return []
        return _make(job, output, "pdf") or []

    def _group(self, job: Job, output: str, medium: str) -> str:
        variant = job.book.variant_name or MAIN_BOOK
        kind = f"pdf {self.request.edition}" if medium == "pdf" else medium
        return f"{self.location.id}/{variant}/{output}/{kind}"

    def _checked_jobs(self, report: Report) -> Iterator[Job]:
        for job in self._jobs(report):
            check_outputs(job)
            yield job

    def _jobs(self, report: Report) -> Iterator[Job]:
        request, files = self.request, self.files
        if request.theme and request.theme not in theme_names(files):
            hint = did_you_mean(request.theme, theme_names(files))
            raise UsageError(f"unknown theme `{request.theme}`", hint)
        load = partial(
            load_book, self.location, report, request.options, files=files, cache=self.cache
        )
        first = load(request.variant or None)
        others = first.manifest.variants if request.variant is None else ()
        for book in first, *map(load, others):
            if self.shows_gm_text:
                book = book.with_gm_text()
            book.rules.check(report)
            edition = edition_for(request.edition, book.manifest.press, files, request.preset)
            context = open_context(book, report, edition, request.theme, self.cache)
            context = replace(context, is_for_print=request.covers("pdf"))
            job = Job(context, request, self.layout_pool, self.progress)
            if not any(outputs_of(job)):
                wanted = " or ".join(name for name in request.only if name in OUTPUTS)
                report.warn(
                    f"`{book.id}` has no {wanted or 'outputs'}",
                    book.manifest.outputs.origin or book.manifest.origin,
                    "add it under `outputs` in book.yaml",
                )
            yield job


def _make(job: Job, output: Output, medium: str) -> list[Artifact] | None:
    """One output's files, or `None` if a fault stopped it, so that a draft keeps the last ones."""
    folder = job.book.location.output_name(job.book.variant_name)
    with job.report.collecting():
        files, for_gm = make_files(job, output, medium), job.book.variant.gm
        return [replace(file, path=f"{folder}/{file.path}", for_gm=for_gm) for file in files]
    return None


def _reading_order(diagnostic: Diagnostic) -> tuple[str, int, int, str]:
    at = diagnostic.span
    return (*((at.path, at.line, at.column) if at else ("", 0, 0)), diagnostic.message)
