"""The build driver: for each book, make everything, and only then replace the last outputs."""

from __future__ import annotations

import gc
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.diagnostics import Report
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.request import Progress, Request, share_options, unreported
from rulewright.pipeline.cached_run import CachedRun, find_run, save_run
from rulewright.pipeline.index_page import update_index_page
from rulewright.pipeline.outdated import after_build, origin_of
from rulewright.pipeline.records import Ledger, Written
from rulewright.pipeline.store import Cleanup, Store, files_of, group_of
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files, Observations
from rulewright.typeset.collector import paused_collector

if TYPE_CHECKING:
    from rulewright.pipeline.plan import Plan
    from rulewright.typeset.pool.layout_pool import LayoutPool

BOOKS_AT_ONCE = 2
"""One book is read while another is laid out. More would only take memory."""
_BuiltBook = tuple[CachedRun, Cleanup, dict[str, Artifact]]


@dataclass
class BuildResult:
    out: Path
    groups: Ledger = field(default_factory=dict)
    """Every group that the request covers, changed or not. A book that failed has none."""
    made: dict[str, Artifact] = field(default_factory=dict)
    """By path, the files that were made this time, without their `data`."""
    observed: Observations = field(default_factory=dict)
    cleanup: Cleanup = field(default_factory=Cleanup)
    outdated: list[Written] = field(default_factory=list)
    """These books' files that a partial build found out of date, and left alone."""

    @property
    def written(self) -> list[Written]:
        return files_of(self.groups)


def build(
    locations: Sequence[Location],
    request: Request,
    report: Report,
    layout_pool: LayoutPool | None = None,
    progress: Progress = unreported,
    cache: Cache | None = None,
    skips_unchanged: bool = True,
) -> BuildResult:
    """Faults go to `report`. A book with an error writes nothing, unless it is a draft."""
    store = Store(request.out, cache)
    store.prepare()
    result = BuildResult(store.out)
    to_build: list[tuple[Location, Request]] = []
    for location, own_request in share_options(locations, request):
        run = find_run(store.cache, "build", location, own_request) if skips_unchanged else None
        if run and _is_in_place(run, location, own_request, store):
            _add_to_result(run, Cleanup(), result, report)
        else:
            to_build.append((location, own_request))
    if to_build:
        for run, cleanup, made in _build_books(to_build, store, layout_pool, progress):
            result.made |= made
            _add_to_result(run, cleanup, result, report)
    if result.written or result.cleanup.removed:
        with report.collecting():
            update_index_page(store, Files(locations[0].root))
    store.cache.trim()
    ids = {location.id for location in locations}
    ledger = store.ledger().items()
    result.outdated = files_of({n: g for n, g in ledger if g.is_outdated and g.origin.book in ids})
    return result


def _is_in_place(run: CachedRun, location: Location, request: Request, store: Store) -> bool:
    """Whether repeating the build would change nothing in the output folder."""
    if not run.groups:
        return False
    ledger, origin = store.ledger(), next(iter(run.groups.values())).origin
    is_recorded = ledger == after_build(ledger, run.groups, location, request, origin)
    return is_recorded and all(map(store.holds, files_of(run.groups)))


def _add_to_result(run: CachedRun, cleanup: Cleanup, result: BuildResult, report: Report) -> None:
    result.groups |= run.groups
    result.observed |= run.observed
    result.cleanup.removed.extend(cleanup.removed)
    result.cleanup.left.extend(cleanup.left)
    report.add(*run.diagnostics)


def _build_books(
    books: Sequence[tuple[Location, Request]],
    store: Store,
    layout_pool: LayoutPool | None,
    progress: Progress,
) -> list[_BuiltBook]:
    from rulewright.typeset.pool.layout_pool import LayoutPool
    from rulewright.typeset.pool.turns import in_turns

    request = books[0][1]
    with nullcontext(layout_pool) if layout_pool else LayoutPool(request.jobs) as layout_pool:
        if request.wants("pdf"):
            layout_pool.start()
        # Only now, so that the workers load WeasyPrint while this process loads the rest.
        from rulewright.pipeline.plan import Plan

        plans = [
            Plan(at, Files(at.root), own, store.cache, layout_pool, progress) for at, own in books
        ]
        with paused_collector():
            builds = [
                partial(_build_book, plan, store, n >= BOOKS_AT_ONCE)
                for n, plan in enumerate(plans)
            ]
            return in_turns(builds, BOOKS_AT_ONCE)


def _build_book(plan: Plan, store: Store, follows_another: bool) -> _BuiltBook:
    if follows_another:
        gc.collect()
    report, request = Report(), plan.request
    groups: Ledger = {}
    cleanup, by_path = Cleanup(), {}
    with report.collecting():
        made = plan.make(report)
        if request.strict and report.warnings and not report.errors:
            report.error(f"`{plan.location.id}` has warnings, and --strict is set")
        if request.draft or not report.errors:
            groups, cleanup = _commit(made, plan, store, has_errors=bool(report.errors))
            by_path = {a.path: replace(a, data=b"") for files in made.values() for a in files}
    run = CachedRun(plan.files.observed, groups, list(report))
    save_run(store.cache, "build", plan.location, request, run)
    return run, cleanup, by_path


def _commit(
    made: Mapping[str, Sequence[Artifact]], plan: Plan, store: Store, has_errors: bool
) -> tuple[Ledger, Cleanup]:
    location, request = plan.location, plan.request
    origin = origin_of(location, store.out, plan.files.observed, request.options)
    groups = {name: group_of(artifacts, origin) for name, artifacts in made.items()}
    cleanup = store.commit(
        lambda ledger: after_build(ledger, groups, location, request, origin, has_errors),
        [artifact for artifacts in made.values() for artifact in artifacts],
    )
    return groups, cleanup
