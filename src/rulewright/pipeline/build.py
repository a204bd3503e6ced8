"""The build driver: for each book, make everything, and only then replace the last outputs."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.book.locate import Location
from rulewright.diagnostics import Report
from rulewright.pdf.collector import paused_collector
from rulewright.pipeline.request import Progress, Request, share_options, unreported
from rulewright.pipeline.stamp import Stamp, current_stamp, leave_stamp
from rulewright.pipeline.store import Store, Written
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


def build(
    locations: Sequence[Location],
    request: Request,
    report: Report,
    workshop: Workshop | None = None,
    progress: Progress = unreported,
) -> BuildResult:
    """Faults go to `report`. A book with an error writes nothing, unless it is a draft."""
    store = Store(request.out)
    result = BuildResult(store.out)
    recorded = {file for group in store.ledger().values() for file in group}
    stale: list[tuple[Location, Request]] = []
    for location, own_request in share_options(locations, request):
        stamp = current_stamp(store.cache, "build", location, own_request)
        if stamp and set(stamp.written) <= recorded and all(map(store.holds, stamp.written)):
            _accept(stamp, result, report)
        else:
            stale.append((location, own_request))
    if stale:
        for stamp in _build_books(stale, store, workshop, progress):
            _accept(stamp, result, report)
    if stale or not store.place("index.html").exists():
        if result.written:
            with report.collecting():
                _write_shelf(store, Files(locations[0].root))
        store.cache.trim()
    return result


def _accept(stamp: Stamp, result: BuildResult, report: Report) -> None:
    result.written += stamp.written
    result.observed |= stamp.observed
    report.add(*stamp.diagnostics)


def _build_books(
    books: Sequence[tuple[Location, Request]],
    store: Store,
    workshop: Workshop | None,
    progress: Progress,
) -> list[Stamp]:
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


def _build_book(plan: Plan, store: Store, follows_another: bool) -> Stamp:
    if follows_another:
        gc.collect()
    report, request = Report(), plan.request
    written: list[Written] = []
    with report.collecting():
        groups = plan.make(report)
        if request.strict and report.warnings and not report.errors:
            report.error(f"`{plan.location.id}` has warnings, and --strict is set")
        if request.draft or not report.errors:
            written = store.commit(groups, plan.retired_groups(store.ledger()))
    stamp = Stamp(plan.files.observed, written, list(report))
    leave_stamp(store.cache, "build", plan.location, request, stamp)
    return stamp


def _write_shelf(store: Store, files: Files) -> None:
    from rulewright.pipeline.outputs.web import shelf

    ledger = store.ledger()
    if store.place("index.html").exists() and not any(map(store.holds, ledger.get("shelf", []))):
        return  # Somebody else's page.
    # A book's own groups are named by path; the shelf's and a change report's are not.
    paths = sorted(
        {
            file.path
            for name, group in ledger.items()
            if "/" in name.partition(":")[0]
            for file in group
        }
    )
    present = [path for path in paths if store.place(path).is_file()]
    store.commit({"shelf": [shelf(store.out, present, files, store.cache)]})
