"""The build driver: for each book, make everything, and only then replace the last outputs."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.book.locate import Location, project_root
from rulewright.diagnostics import Report, UsageError, did_you_mean, fault
from rulewright.pdf.collector import paused_collector
from rulewright.pipeline.request import Request
from rulewright.pipeline.stamp import Stamp, current_stamp, leave_stamp
from rulewright.pipeline.store import Store, Written
from rulewright.sources.files import Files, Observations

if TYPE_CHECKING:
    from rulewright.pipeline.workshop import Progress, Workshop


@dataclass
class BuildResult:
    out: Path
    written: list[Written] = field(default_factory=list)
    """Every file that the request covers, changed or not. A book that failed has none."""
    observed: Observations = field(default_factory=dict)


def default_out(cwd: Path) -> Path:
    out = project_root(cwd) / "build"
    if out.is_symlink():
        raise fault("`build` is a link, and may lead anywhere", hint="name the folder with --out")
    return out


def build(
    locations: Sequence[Location],
    request: Request,
    report: Report,
    workshop: Workshop | None = None,
    progress: Progress | None = None,
) -> BuildResult:
    """Faults go to `report`. A book with an error writes nothing, unless it is a draft."""
    store = Store(request.out)
    result = BuildResult(store.out)
    stale: list[tuple[Location, Request]] = []
    for location, own_request in share_options(locations, request):
        if stamp := current_stamp(store, location, own_request):
            _accept(stamp, result, report)
        else:
            stale.append((location, own_request))
    if stale or not store.place("index.html").exists():
        from rulewright.pipeline.workshop import Workshop

        with nullcontext(workshop) if workshop else Workshop(request.jobs) as workshop:
            if stale and request.wants("pdf"):
                workshop.start()
            for location, own_request in stale:
                _accept(
                    _build_book(location, own_request, store, workshop, progress), result, report
                )
        if result.written:
            with report.collecting():
                _write_shelf(store, Files(locations[0].root))
        store.cache.trim()
    return result


def _accept(stamp: Stamp, result: BuildResult, report: Report) -> None:
    result.written += stamp.written
    result.observed |= stamp.observed
    report.add(*stamp.diagnostics)


def _build_book(
    location: Location,
    request: Request,
    store: Store,
    workshop: Workshop,
    progress: Progress | None,
) -> Stamp:
    from rulewright.pipeline.plan import make_book, retired_groups

    report, files = Report(), Files(location.root)
    written: list[Written] = []
    with report.collecting(), paused_collector():
        groups = make_book(location, files, request, report, store.cache, workshop, progress)
        if request.strict and report.warnings and not report.errors:
            report.error(f"`{location.id}` has warnings, and --strict is set")
        if request.draft or not report.errors:
            written = store.commit(groups, retired_groups(store.ledger(), location, request))
    stamp = Stamp(files.observed, written, list(report))
    if not report.errors:
        leave_stamp(store, location, request, stamp)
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


def share_options(
    locations: Sequence[Location], request: Request
) -> list[tuple[Location, Request]]:
    """When several books are built, each takes those of the `--set` options that it has."""
    if len(locations) < 2 or not request.options:
        return [(location, request) for location in locations]
    from rulewright.rules.load import load_rules

    known = {
        at: load_rules(Files(at.root), at.tables_folder, {}, Report()).options for at in locations
    }
    every = [name for options in known.values() for name in options]
    for name in request.options:
        if name not in every:
            raise UsageError(
                f"none of these books has an option `{name}`", did_you_mean(name, every)
            )
    return [
        (at, replace(request, options={n: v for n, v in request.options.items() if n in options}))
        for at, options in known.items()
    ]


def check(locations: Sequence[Location], request: Request, report: Report) -> None:
    """Everything short of page layout. Nothing is written."""
    from rulewright.pipeline.plan import check_book

    for location, own_request in share_options(locations, request):
        own = Report()
        with own.collecting():
            check_book(location, own_request, own)
        report.add(*own)
    if request.strict and report.warnings and not report.errors:
        report.error("there are warnings, and --strict is set")
