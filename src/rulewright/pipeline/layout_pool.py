"""Lays out parts in a pool of processes, each part once."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from rulewright.diagnostics import fault
from rulewright.pdf.parts import Task, Typeset
from rulewright.pipeline.turns import wait_for_any
from rulewright.pipeline.worker import load_typesetter, process_pool, tidy, work
from rulewright.sources.cache import Cache

MOST_WORKERS = 8


class LayoutPool:
    """A pool of layout processes. Between builds, it keeps WeasyPrint and the fonts loaded."""

    def __init__(self, jobs: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self.jobs = jobs or min(cores or 1, MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._submitted: dict[str, Future[bytes]] = {}
        """The tasks in the pool, by key, since a book and its variants ask for the same parts."""
        self._done = self._total = 0
        """Progress, in characters of HTML."""

    def __enter__(self) -> LayoutPool:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Let the workers load while the book is being read. Call it before starting threads."""
        if self._pool is None and self.jobs > 1:
            self._pool = process_pool(self.jobs, load_typesetter)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            self._submitted.clear()
            # Workers hold nothing that needs saving, and may be deep in a long part.
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown()

    def lay_out(
        self, tasks: Sequence[Task], cache: Cache, progress: Callable[[int, int], None]
    ) -> Iterator[tuple[int, Typeset]]:
        """Each task's position and result: the cached ones first, then the rest as they come."""
        positions: dict[str, list[int]] = {}
        for position, task in enumerate(tasks):
            positions.setdefault(task.key(), []).append(position)
        stored = {key: data for key in positions if (data := cache.get(key)) is not None}
        missing = {key: tasks[at[0]] for key, at in positions.items() if key not in stored}
        sizes = {key: len(task.part.html) for key, task in missing.items()}
        # Longest first, so that no worker is left alone with a long part at the end.
        missing = {key: missing[key] for key in sorted(missing, key=lambda key: -sizes[key])}
        if missing:
            self.start()
            self._total += sum(sizes.values())
            progress(self._done, self._total)
        for key, data in self._results(stored, missing):
            if key in missing:
                cache.put(key, data)
                self._done += sizes[key]
                progress(self._done, self._total)
            yield from ((position, Typeset.from_bytes(data)) for position in positions[key])

    def _results(
        self, stored: Mapping[str, bytes], missing: Mapping[str, Task]
    ) -> Iterator[tuple[str, bytes]]:
        pool = self._pool
        if pool is None:
            yield from stored.items()
            yield from ((key, work(task)) for key, task in missing.items())
            return
        try:
            for key, task in missing.items():
                if key not in self._submitted:
                    self._submitted[key] = pool.submit(work, task)
            pending = {self._submitted[key]: key for key in missing}
            wait_for_any(())  # The other outputs hand in their parts before any is stitched.
            yield from stored.items()
            while pending:
                wait_for_any(pending)
                for future in [future for future in pending if future.done()]:
                    yield pending.pop(future), future.result()
        except BrokenProcessPool as error:
            if self._pool is pool:
                self.close()
            hint = "it may have run out of memory: try --jobs 1"
            raise fault("a layout process was stopped", hint=hint) from error
        finally:
            for key in missing:
                self._submitted.pop(key, None)

    def tidy(self) -> None:
        """Has the workers free their last parts now, and not at the start of the next build."""
        if pool := self._pool:
            with suppress(BrokenProcessPool):  # The next build will say so.
                for _ in range(self.jobs):
                    pool.submit(tidy)
