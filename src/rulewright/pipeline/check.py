"""Everything short of page layout."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.book.locate import Location
from rulewright.diagnostics import Report
from rulewright.pdf.collector import paused_collector
from rulewright.pipeline.request import Request, share_options
from rulewright.pipeline.stamp import Stamp, current_stamp, leave_stamp
from rulewright.sources.cache import Cache, user_cache
from rulewright.sources.files import Files


def check(locations: Sequence[Location], request: Request, report: Report) -> None:
    cache = user_cache()
    for location, own_request in share_options(locations, request):
        stamp = current_stamp(cache, "check", location, own_request)
        report.add(*(stamp or _check_book(location, own_request, cache)).diagnostics)
    if request.strict and report.warnings and not report.errors:
        report.error("there are warnings, and --strict is set")


def _check_book(location: Location, request: Request, cache: Cache) -> Stamp:
    from rulewright.pipeline.plan import Plan
    from rulewright.pipeline.workshop import Workshop

    report, files = Report(), Files(location.root)
    with report.collecting(), paused_collector():
        Plan(location, files, request, cache, Workshop(1)).check(report)
    stamp = Stamp(files.observed, {}, list(report))
    leave_stamp(cache, "check", location, request, stamp)
    cache.trim()
    return stamp
