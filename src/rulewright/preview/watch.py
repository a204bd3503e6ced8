"""Rebuilds whenever a file that the last build depended on changes.

It polls the disk. The system's notifications stop when a folder is replaced, and never come for the
target of a link or from a network drive.
"""

from __future__ import annotations

import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from rulewright.diagnostics import BookError, Report, UsageError, describe_exception
from rulewright.outputs.request import Request
from rulewright.pipeline.build import BuildResult, build
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache, user_cache
from rulewright.sources.files import Files, Observations
from rulewright.typeset.pool.layout_pool import LayoutPool

POLL_SECONDS = 0.015
SLEEP_PER_POLL = 20
"""In a large project, sleep this many times as long as one poll takes."""
POLLS_PER_YIELD = 20
QUIET_SECONDS = 0.01
"""An editor's save may be several writes. It is over after this long without one."""
COARSEST_CLOCK_SECONDS = 2.5
"""On some drives, two saves this close together may get the same modification time."""

FindBooks = Callable[[], Sequence[Location]]
"""Called repeatedly, since a project may gain or lose a book."""
Build = Callable[[Request, Report], BuildResult]
OnBuild = Callable[[BuildResult, Report, Request], None]
BeginRound = Callable[[Sequence[Location], Cache], Sequence[Request]]
"""Called after each change. Returns the builds to run, of which the last is the whole."""
FileStatus = tuple[int, ...] | None


def keep_building(
    find_books: FindBooks,
    request: Request,
    layout_pool: LayoutPool,
    on_build: OnBuild,
    on_current: Callable[[bool], None] = lambda is_current: None,
    begin_round: BeginRound | None = None,
) -> None:
    """Build on every change until interrupted. `on_current` is told if the output is up to date."""
    locations, out, is_first = find_books(), request.out.resolve(), True
    cache = user_cache()

    def books_now() -> Sequence[Location]:
        with suppress(UsageError, BookError, OSError):
            return find_books()
        return locations  # Building the last known books will report the problem.

    while True:
        locations = books_now()
        roots = [location.root for location in locations]
        requests = begin_round(locations, cache) if begin_round else [request]
        # The first round reads even an unchanged book, so that the first save finds it in memory.
        run = partial(
            build, locations, layout_pool=layout_pool, cache=cache, skips_unchanged=not is_first
        )
        observed, report = _build_round(run, requests, on_build, is_first)
        if not report.errors:
            cache.forget_unused()
        is_first = False
        layout_pool.tidy()
        gc.collect()  # Now, while nobody is waiting.
        # An error with no span may be about a file in the output folder, so watch that too.
        folders = [out] if any(error.span is None for error in report.errors) else []
        # If the build read nothing, the fix could be in any file of the project.
        folders += [] if observed else set(roots)
        for _ in _poll_until_changed(roots, observed, out, folders):
            if books_now() != locations:
                break
            on_current(True)
        on_current(False)


def _build_round(
    run: Build,
    requests: Sequence[Request],
    on_build: OnBuild,
    is_first: bool,
) -> tuple[Observations, Report]:
    """Run the requests in turn, stopping at the first that fails."""
    observed: Observations = {}
    for request in requests:
        result, report = _try_build(run, request, is_first)
        observed = result.observed | observed
        on_build(result, report, request)
        if report.errors and not request.draft:
            break
    return observed, report


def _try_build(run: Build, request: Request, is_first: bool) -> tuple[BuildResult, Report]:
    """Build, reporting any exception, since the next edit may fix it. A wrong first call raises."""
    for _ in range(2):
        report = Report()
        try:
            with report.collecting():
                return run(request, report), report
        except UsageError as error:
            if is_first:
                raise
            report.add(error.diagnostic)
        except OSError as error:
            # A folder may have gone while it was being read, so there is a second try.
            report.add(describe_exception(error))
            continue
        except Exception as error:
            report.add(describe_exception(error))
        break
    return BuildResult(request.out), report


def _poll_until_changed(
    roots: Sequence[Path], observed: Observations, out: Path, folders: Iterable[Path]
) -> Iterator[None]:
    """Poll until a source changes, `out` is deleted or a file in `folders` changes.

    It yields every few polls, so that the caller can make checks of its own.
    """
    paths = {query.partition(":")[2] for query in observed}
    others, had_out = _statuses_below(folders), out.is_dir()
    checked = None
    for poll in count():
        started = time.monotonic()
        statuses = [_status(path) for path in paths]
        if _statuses_below(folders) != others or had_out > out.is_dir():
            return
        pause = max(POLL_SECONDS, SLEEP_PER_POLL * (time.monotonic() - started))
        if (seen := (statuses, _count_recent(statuses))) != checked:
            while checked and statuses != _after_a_pause(paths):
                statuses = [_status(path) for path in paths]
            newest_first = _newest_first(observed, dict(zip(paths, statuses, strict=True)))
            if not Files(roots[0]).still_true(newest_first, roots[1:]):
                return
            checked = seen
        if poll % POLLS_PER_YIELD == 0:
            yield
        time.sleep(min(pause, 1))


def _newest_first(observed: Observations, statuses: Mapping[str, FileStatus]) -> Observations:
    """So that a saved chapter is noticed before every font and picture has been read."""
    queries = sorted(observed, key=lambda query: statuses[query.partition(":")[2]] or ())
    return {query: observed[query] for query in reversed(queries)}


def _after_a_pause(paths: Iterable[str]) -> list[FileStatus]:
    time.sleep(QUIET_SECONDS)
    return [_status(path) for path in paths]


def _status(path: str | Path) -> FileStatus:
    """The times, size and inode of a file, or of a link's target. None if there is none."""
    try:
        found = os.stat(path)  # noqa: PTH116 - `Path` would make each poll three times as slow.
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def _count_recent(statuses: Iterable[FileStatus]) -> int:
    """How many files were modified too recently to trust their times.

    When one stops being recent the count changes, which makes the caller check contents again.
    """
    since = time.time_ns() - COARSEST_CLOCK_SECONDS * 1e9
    return sum(status[0] > since for status in statuses if status)


def _statuses_below(folders: Iterable[Path]) -> dict[Path, FileStatus]:
    return {file: _status(file) for folder in folders for file in _visible_files(folder)}


def _visible_files(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
