"""The build driver: for each book, make everything, and only then replace the last outputs."""

from __future__ import annotations

import gc
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.book.locate import Location
from rulewright.diagnostics import Report
from rulewright.pdf.collector import paused_collector
from rulewright.pipeline.index_page import update_index_page
from rulewright.pipeline.outdated import after_build, origin_of
from rulewright.pipeline.records import Ledger, Written
from rulewright.pipeline.request import Progress, Request, share_options, unreported
from rulewright.pipeline.stamp import Stamp, current_stamp, leave_stamp
from rulewright.pipeline.store import Artifact, Cleanup, Store, files_of, group_of
from rulewright.sources.files import Files, Observations

if TYPE_CHECKING:
    from rulewright.pipeline.plan import Plan
    from rulewright.pipeline.workshop import Workshop

BOOKS_AT_ONCE = 2
"""One is read while another is laid out. More would only take memory."""


@dataclass
class BuildResult:
    out: Path
    written: list[Written] = field(default_factory=list)
    """Every file that the request covers, changed or not. A book that failed has none."""
    observed: Observations = field(default_factory=dict)
    cleanup: Cleanup = field(default_factory=Cleanup)
    outdated: list[Written] = field(default_factory=list)
    """These books' files that a partial build found out of date, and left alone."""


def build(
    locations: Sequence[Location],
    request: Request,
    report: Report,
    workshop: Workshop | None = None,
    progress: Progress = unreported,
) -> BuildResult:
    """Faults go to `report`. A book with an error writes nothing, unless it is a draft."""
    store = Store(request.out)
    store.prepare()
    result = BuildResult(store.out)
    stale: list[tuple[Location, Request]] = []
    for location, own_request in share_options(locations, request):
        stamp = current_stamp(store.cache, "build", location, own_request)
        if stamp and _is_in_place(stamp, location, own_request, store):
            _accept(stamp, Cleanup(), result, report)
        else:
            stale.append((location, own_request))
    if stale:
        for stamp, cleanup in _build_books(stale, store, workshop, progress):
            _accept(stamp, cleanup, result, report)
    if result.written or result.cleanup.removed:
        with report.collecting():
            update_index_page(store, Files(locations[0].root))
    store.cache.trim()
    ids = {location.id for location in locations}
    ledger = store.ledger().items()
    result.outdated = files_of({n: g for n, g in ledger if g.is_outdated and g.origin.book in ids})
    return result


def _is_in_place(stamp: Stamp, location: Location, request: Request, store: Store) -> bool:
    """Whether repeating the build would change nothing in the output folder."""
    if not stamp.groups:
        return False
    ledger, origin = store.ledger(), next(iter(stamp.groups.values())).origin
    is_recorded = ledger == after_build(ledger, stamp.groups, location, request, origin)
    return is_recorded and all(map(store.holds, files_of(stamp.groups)))


def _accept(stamp: Stamp, cleanup: Cleanup, result: BuildResult, report: Report) -> None:
    result.written += files_of(stamp.groups)
    result.observed |= stamp.observed
    result.cleanup.removed.extend(cleanup.removed)
    result.cleanup.left.extend(cleanup.left)
    report.add(*stamp.diagnostics)


def _build_books(
    books: Sequence[tuple[Location, Request]],
    store: Store,
    workshop: Workshop | None,
    progress: Progress,
) -> list[tuple[Stamp, Cleanup]]:
    from rulewright.pipeline.turns import in_turns
    from rulewright.pipeline.workshop import Workshop

    request = books[0][1]
    with nullcontext(workshop) if workshop else Workshop(request.jobs) as workshop:
        if request.wants("pdf"):
            workshop.start()
        # Only now, so that the workers load WeasyPrint while this process loads the rest.
        from rulewright.pipeline.plan import Plan

        plans = [
            Plan(at, Files(at.root), own, store.cache, workshop, progress) for at, own in books
        ]
        with paused_collector():
            works = [
                partial(_build_book, plan, store, n >= BOOKS_AT_ONCE)
                for n, plan in enumerate(plans)
            ]
            return in_turns(works, BOOKS_AT_ONCE)


def _build_book(plan: Plan, store: Store, follows_another: bool) -> tuple[Stamp, Cleanup]:
    if follows_another:
        gc.collect()
    report, request = Report(), plan.request
    groups: Ledger = {}
    cleanup = Cleanup()
    with report.collecting():
        made = plan.make(report)
        if request.strict and report.warnings and not report.errors:
            report.error(f"`{plan.location.id}` has warnings, and --strict is set")
        if request.draft or not report.errors:
            groups, cleanup = _commit(made, plan, store, has_errors=bool(report.errors))
    stamp = Stamp(plan.files.observed, groups, list(report))
    leave_stamp(store.cache, "build", plan.location, request, stamp)
    return stamp, cleanup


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
