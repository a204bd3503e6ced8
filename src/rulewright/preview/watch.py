"""Builds again whenever something that the last build looked at has changed.

It asks the disk instead of waiting for the system's notices, which stop coming when a folder is
replaced, and never come for the target of a link or from a network drive.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulewright.book.locate import Location
from rulewright.diagnostics import BookError, Report, UsageError
from rulewright.pipeline.build import BuildResult, build
from rulewright.pipeline.layout_pool import LayoutPool
from rulewright.pipeline.request import Request
from rulewright.sources.files import Files, Observations

SECONDS_BETWEEN_LOOKS = 0.03
REST_PER_LOOK = 30
"""In a large project, it rests this many times as long as a look takes."""
LOOKS_PER_YIELD = 10
QUIET_SECONDS = 0.015
"""An editor's save may be several writes; this long without one ends it."""
COARSEST_CLOCK_SECONDS = 2.5
"""On some drives, two saves this close together may get the same time."""

FindBooks = Callable[[], Sequence[Location]]
"""Asked again and again, since a project may gain or lose a book."""
OnBuild = Callable[[BuildResult, Report, Request], None]
Status = tuple[int, ...] | None


def keep_building(
    find_books: FindBooks,
    requests: Sequence[Request],
    layout_pool: LayoutPool,
    on_build: OnBuild,
    on_current: Callable[[bool], None] = lambda is_current: None,
) -> None:
    """Runs until it is interrupted. `on_current` is told whether the last round still holds."""
    locations, out, is_first = find_books(), requests[0].out.resolve(), True

    def books_now() -> Sequence[Location]:
        with suppress(UsageError, BookError, OSError):
            return find_books()
        return locations  # Their build will say what is missing.

    while True:
        locations = books_now()
        files = Files(Path(os.path.commonpath([location.root for location in locations])))
        observed, report = _build_round(locations, requests, layout_pool, on_build, is_first)
        is_first = False
        layout_pool.tidy()
        # An error with no place may be a file in the way. With nothing read, it may be anywhere.
        folders = [out] if any(error.span is None for error in report.errors) else []
        folders += [] if observed else {location.root for location in locations}
        for _ in _while_unchanged(files, observed, out, folders):
            if books_now() != locations:
                break
            on_current(True)
        on_current(False)


def _build_round(
    locations: Sequence[Location],
    requests: Sequence[Request],
    layout_pool: LayoutPool,
    on_build: OnBuild,
    is_first: bool,
) -> tuple[Observations, Report]:
    """Runs the requests in turn, up to the first that fails."""
    observed: Observations = {}
    for request in requests:
        result, report = _try_build(locations, request, layout_pool, is_first)
        observed = result.observed | observed
        on_build(result, report, request)
        if report.errors and not request.draft:
            break
    return observed, report


def _try_build(
    locations: Sequence[Location], request: Request, layout_pool: LayoutPool, is_first: bool
) -> tuple[BuildResult, Report]:
    """Whatever an edit breaks, the next may mend, so only a wrong call at the start is raised."""
    for _ in range(2):
        report = Report()
        try:
            with report.collecting():
                return build(locations, request, report, layout_pool), report
        except UsageError as error:
            if is_first:
                raise
            report.add(error.diagnostic)
        except OSError as error:
            # A folder may have gone while it was being read, so there is a second try.
            report.error(f"{error.strerror}: {error.filename}")
            continue
        except Exception as error:
            if os.environ.get("RULEWRIGHT_DEBUG"):
                raise
            hint = "this is a fault in Rulewright; set RULEWRIGHT_DEBUG=1 to see where"
            report.error(f"internal error: {type(error).__name__}: {error}", hint=hint)
        break
    return BuildResult(request.out), report


def _while_unchanged(
    files: Files, observed: Observations, out: Path, folders: Iterable[Path]
) -> Iterator[None]:
    """Yields now and then, until a source changes, `out` goes or a file in `folders` is touched."""
    places = {question.partition(":")[2] for question in observed}
    others, had_out = _statuses_below(folders), out.is_dir()
    checked = None
    for look in count():
        started = time.monotonic()
        statuses = [_status(place) for place in places]
        if _statuses_below(folders) != others or had_out > out.is_dir():
            return
        rest = max(SECONDS_BETWEEN_LOOKS, REST_PER_LOOK * (time.monotonic() - started))
        if (seen := (statuses, _count_recent(statuses))) != checked:
            while checked and statuses != _after_a_pause(places):
                statuses = [_status(place) for place in places]
            if not files.still_true(observed):
                return
            checked = seen
        if look % LOOKS_PER_YIELD == 0:
            yield
        time.sleep(min(rest, 1))


def _after_a_pause(places: Iterable[str]) -> list[Status]:
    time.sleep(QUIET_SECONDS)
    return [_status(place) for place in places]


def _status(place: str | Path) -> Status:
    """Links are followed."""
    try:
        found = os.stat(place)  # noqa: PTH116 - `Path` would make each look three times as slow.
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def _count_recent(statuses: Iterable[Status]) -> int:
    """As a file stops being recent, this count changes, and so its content is checked once more."""
    since = time.time_ns() - COARSEST_CLOCK_SECONDS * 1e9
    return sum(status[0] > since for status in statuses if status)


def _statuses_below(folders: Iterable[Path]) -> dict[Path, Status]:
    return {file: _status(file) for folder in folders for file in _visible_files(folder)}


def _visible_files(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
