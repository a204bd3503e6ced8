"""Which outputs a book has, and the order in which they are checked and made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import product
from types import ModuleType

from rulewright.book.edition import edition_for
from rulewright.book.load import load_book
from rulewright.book.locate import Location
from rulewright.diagnostics import Report, UsageError, did_you_mean
from rulewright.pipeline.job import Job
from rulewright.pipeline.request import MAIN_BOOK, MEDIA, OUTPUTS, Request
from rulewright.pipeline.store import Artifact
from rulewright.pipeline.workshop import Progress, Workshop
from rulewright.render.context import open_context
from rulewright.render.theme import theme_names
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files

_MAKERS = {"pdf": "pdfs", "web": "pages"}
"""An output's module has these functions for the media that it is made in, and `check`."""


def make_book(
    location: Location,
    files: Files,
    request: Request,
    report: Report,
    cache: Cache,
    workshop: Workshop,
    progress: Progress | None,
) -> dict[str, list[Artifact]]:
    """The files of each group, with paths from the output folder."""
    jobs = list(_checked_jobs(location, files, request, report, cache, workshop, progress))
    if report.errors and not request.draft:
        return {}
    return {name: files for job in jobs for name, files in _make_outputs(job).items()}


def _make_outputs(job: Job) -> dict[str, list[Artifact]]:
    location, request = job.book.location, job.request
    variant = job.book.variant_name or MAIN_BOOK
    folder = f"{location.id}-{variant}" if variant else location.id
    made: dict[tuple[str, str], list[Artifact]] = {}

    def make(medium: str) -> None:
        for name, module in outputs_of(job) if request.wants(medium) else ():
            maker = getattr(module, _MAKERS[medium], None)
            with job.report.collecting():
                files = maker(job) if maker else ()
                made[name, medium] = [replace(f, path=f"{folder}/{f.path}") for f in files]

    job.chores.append(partial(make, "web"))
    if request.wants("pdf"):
        job.chores.append(partial(import_module, "rulewright.pdf.press.finish"))
    make("pdf")
    job.do_chores()
    in_order = (key for key in product(OUTPUTS, MEDIA) if key in made)
    return {_group(location, variant, *key, request): made[key] for key in in_order}


def check_book(location: Location, request: Request, report: Report) -> None:
    files = Files(location.root)
    job, *_ = _checked_jobs(location, files, request, report, Cache(), Workshop(1), None)
    # Only a press build needs the profile, but this is where an author looks for faults.
    if name := job.book.manifest.press.profile:
        from rulewright.pdf.press.inks import read_profile

        read_profile(files.read_bytes(location.path(name), name.span), name.span)


def retired_groups(groups: Iterable[str], location: Location, request: Request) -> set[str]:
    """The groups that a whole build speaks for. Any that it did not make has left the book."""
    if request.only or request.variant is not None or request.draft:
        return set()
    endings = tuple(f"/{_medium(medium, request)}" for medium in MEDIA if request.wants(medium))
    return {
        name for name in groups if name.startswith(f"{location.id}/") and name.endswith(endings)
    }


def _group(location: Location, variant: str, output: str, medium: str, request: Request) -> str:
    return f"{location.id}/{variant}/{output}/{_medium(medium, request)}"


def _medium(medium: str, request: Request) -> str:
    return f"pdf {request.edition}" if medium == "pdf" else medium


def outputs_of(job: Job) -> Iterator[tuple[str, ModuleType]]:
    """The name and module of each output that the book has and the request wants."""
    for name in filter(job.request.wants, OUTPUTS):
        if getattr(job.book.manifest.outputs, name) is not None:
            yield name, import_module(f"rulewright.pipeline.outputs.{name}")


def _checked_jobs(
    location: Location,
    files: Files,
    request: Request,
    report: Report,
    cache: Cache,
    workshop: Workshop,
    progress: Progress | None,
) -> Iterator[Job]:
    if request.theme and request.theme not in theme_names(files):
        raise UsageError(
            f"unknown theme `{request.theme}`", did_you_mean(request.theme, theme_names(files))
        )
    first = load_book(location, report, request.options, request.variant or None, files, cache)
    others = first.manifest.variants if request.variant is None else ()
    for book in (
        first,
        *(load_book(location, report, request.options, n, files, cache) for n in others),
    ):
        book.rules.check(report)
        edition = edition_for(request.edition, book.manifest.press, files, request.preset)
        context = open_context(book, report, edition, request.theme, cache)
        job = Job(context, request, workshop, progress or (lambda *_: None))
        outputs = list(outputs_of(job))
        if not outputs:
            wanted = " or ".join(name for name in request.only if name in OUTPUTS)
            report.warn(
                f"`{location.id}` has no {wanted or 'outputs'}",
                book.manifest.outputs.origin or book.manifest.origin,
                "add it under `outputs` in book.yaml",
            )
        for _, module in outputs:
            with report.collecting():
                module.check(job)
        yield job
