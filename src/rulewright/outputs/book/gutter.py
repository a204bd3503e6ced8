"""A thick book's wider gutter, which is not known until its pages have been counted."""

from __future__ import annotations

from dataclasses import replace

from rulewright.outputs.job import Job
from rulewright.project.printer_presets import load_printer


def with_wider_gutter(job: Job, pages: int) -> Job | None:
    """The job to lay the handbook out again with, or None if its inner margin is wide enough."""
    printer = load_printer(job.book.files, job.book.manifest.press, job.edition.preset)
    context = replace(job.context, edition=replace(job.edition, gutter=printer.gutter_for(pages)))
    widened = Job(context, job.request, job.layout_pool, job.progress, job.page_counts)
    return widened if widened.design.inner > job.design.inner else None
