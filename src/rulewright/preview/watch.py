"""Builds again whenever something that the last build looked at has changed."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import watchfiles

from rulewright.book.locate import Location
from rulewright.diagnostics import Report, UsageError
from rulewright.pipeline.build import BuildResult, build
from rulewright.pipeline.request import Request
from rulewright.pipeline.workshop import Workshop
from rulewright.sources.files import BUNDLED, Files, Observations

QUIET_MILLISECONDS = 15
"""An editor's save may be several writes; this long without one ends it."""


def keep_building(
    locations: Sequence[Location],
    requests: Sequence[Request],
    workshop: Workshop,
    on_build: Callable[[BuildResult, Report, Request], None],
    stop: threading.Event | None = None,
) -> None:
    """Each round runs the requests in turn, up to the first that fails."""
    stop = stop or threading.Event()
    files = Files(Path(os.path.commonpath([location.root for location in locations])))
    is_first = True
    while not stop.is_set():
        observed: Observations = {}
        for request in requests:
            report, result = Report(), BuildResult(request.out)
            try:
                with report.collecting():
                    result = build(locations, request, report, workshop)
            except UsageError as error:
                # An edit may remove an option that --set names, and the next may restore it.
                if is_first:
                    raise
                report.add(error.diagnostic)
            observed = result.observed | observed
            on_build(result, report, request)
            if report.errors and not request.draft:
                break
        is_first = False
        workshop.tidy()
        _wait_for_change(files, observed, stop)


def _wait_for_change(files: Files, observed: Observations, stop: threading.Event) -> None:
    """With nothing observed, as after a wrong call, any save in the project is a change."""
    places = {Path(question.partition(":")[2]) for question in observed}
    nearest = {next(f for f in (place, *place.parents) if f.is_dir()) for place in places}
    folders = [f for f in nearest if f.is_relative_to(files.root) or f.is_relative_to(BUNDLED)]
    saves = watchfiles.watch(
        *folders or [files.root],
        watch_filter=None,
        recursive=not folders,
        step=QUIET_MILLISECONDS,
        rust_timeout=100,
        yield_on_timeout=True,
        stop_event=stop,
    )
    for turn, changes in enumerate(saves):
        # The first turn catches what was saved during the build, before watching began.
        if (changes or not turn) and not files.still_true(observed):
            return
        if changes and not observed:
            return
