"""Builds both versions' PDFs in memory, and finds the pages that differ."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rulewright.diagnostics import Report
from rulewright.diff.changed_pages import changed_pages
from rulewright.diff.compare import Comparison
from rulewright.diff.display.reprints import Reprint
from rulewright.diff.versions import Version
from rulewright.outputs.job import Job
from rulewright.outputs.request import MAIN_BOOK
from rulewright.pipeline.plan import Plan

MOST_PICTURES = 24
"""How many of a file's changed pages are pictured."""
_LOOSE_PAGES = ("screen.pdf",)
_IMPOSED = ("-booklet.pdf", "-spreads.pdf")


@dataclass(frozen=True)
class PageChanges:
    reprints: list[Reprint]
    """The book's files, then its variants', whose names start with their folder."""
    has_gm_text: bool


def compare_pages(comparison: Comparison, job: Job) -> PageChanges:
    versions = comparison.new, comparison.old
    new, old = (_pdfs(version, job, job.report) for version in versions)
    reprints = list(_reprints(old, new, job.book.variant.gm))
    for variant in comparison.variants:
        after, before = (_pdfs(version, job, job.report) for version in (variant.new, variant.old))
        found = _reprints(before, after, variant.new.book.variant.gm)
        reprints += [replace(each, name=f"{variant.id}/{each.name}") for each in found]
    has_gm_text = any(variant.gm for variant in job.book.manifest.variants.values()) or any(
        pdfs != _pdfs(version, job, Report(), shows_gm_text=True)
        for version, pdfs in zip(versions, (new, old), strict=True)
    )
    return PageChanges(reprints, has_gm_text)


def _pdfs(
    version: Version, job: Job, report: Report, shows_gm_text: bool = False
) -> dict[str, bytes]:
    """A version's PDFs by path, built as a draft so that a broken claim does not stop them."""
    if not version.exists:
        return {}
    faults, variant = Report(), version.book.variant_name or MAIN_BOOK
    request = replace(
        job.request, only=("pdf",), options=version.options, variant=variant, draft=True
    )
    at, cache, groups = version.location, job.context.cache, {}
    with faults.collecting():
        plan = Plan(at, version.files, request, cache, job.layout_pool, job.progress, shows_gm_text)
        groups = plan.make(faults)
    version.report_errors(faults, report)
    pdfs = (file for group in groups.values() for file in group if file.path.endswith(".pdf"))
    return {file.path.partition("/")[2]: file.data for file in pdfs}


def _reprints(
    old: Mapping[str, bytes], new: Mapping[str, bytes], for_gm: bool
) -> Iterator[Reprint]:
    for name, data in new.items():
        if data != old.get(name):
            pictures = 0 if name.endswith(_IMPOSED) else MOST_PICTURES
            found = changed_pages(
                name, old.get(name), data, are_loose=name in _LOOSE_PAGES, pictures=pictures
            )
            if found.pages or found.page_count != found.old_page_count:
                yield replace(found, for_gm=for_gm)
    yield from (Reprint(name, 0, 0, (), for_gm) for name in old if name not in new)
