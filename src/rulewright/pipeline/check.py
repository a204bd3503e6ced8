"""The check driver: it does all of a build's work up to page layout, and writes no output."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.diagnostics import Report
from rulewright.outputs.request import Request, share_options
from rulewright.pipeline.cached_run import CachedRun, find_run, save_run
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache, user_cache
from rulewright.sources.files import Files
from rulewright.typeset.collector import paused_collector


def check(locations: Sequence[Location], request: Request, report: Report) -> None:
    cache = user_cache()
    for location, own_request in share_options(locations, request):
        run = find_run(cache, "check", location, own_request)
        report.add(*(run or _check_book(location, own_request, cache)).diagnostics)
    if request.strict and report.warnings and not report.errors:
        report.error("there are warnings, and --strict is set")


def _check_book(location: Location, request: Request, cache: Cache) -> CachedRun:
    from rulewright.pipeline.plan import Plan
    from rulewright.typeset.pool.layout_pool import LayoutPool

    report, files = Report(), Files(location.root)
    with report.collecting(), paused_collector():
        Plan(location, files, request, cache, LayoutPool(1)).check(report)
    run = CachedRun(files.observed, {}, list(report))
    save_run(cache, "check", location, request, run)
    cache.trim()
    return run
