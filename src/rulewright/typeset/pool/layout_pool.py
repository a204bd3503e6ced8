"""Lays out parts in a pool of processes, each part once."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from math import inf

from rulewright.diagnostics import fault
from rulewright.sources.cache import Cache
from rulewright.typeset.parts import Task, Typeset
from rulewright.typeset.pool.agenda import Agenda
from rulewright.typeset.pool.turns import wait_for_any
from rulewright.typeset.pool.worker import load_typesetter, process_pool, tidy, work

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
        agenda = Agenda({key: tasks[at[0]] for key, at in positions.items()}, cache)
        if agenda.ready:
            self.start()
            self._total += agenda.size
            progress(self._done, self._total)
        for size in self._work(agenda):
            if size:
                self._done += size
                progress(self._done, self._total)
            while agenda.done:
                key, typeset = agenda.done.popitem()
                yield from ((position, typeset) for position in positions[key])

    def _work(self, agenda: Agenda) -> Iterator[int]:
        """Do all that is on the agenda. It pauses at times, with the size of what it has done."""
        if (pool := self._pool) is None:
            yield 0
            while agenda.ready:
                key, task = agenda.ready.pop(0)
                agenda.finish(key, work(task))
                yield agenda.sizes[key]
            return
        pending: dict[Future[bytes], str] = {}
        try:
            self._submit(pool, agenda, pending)
            wait_for_any(())  # The other outputs hand in their parts before any is stitched.
            yield 0
            while pending:
                wait_for_any(pending)
                done = {pending.pop(future): future for future in list(pending) if future.done()}
                for key, future in done.items():
                    agenda.finish(key, future.result())
                    self._submitted.pop(key, None)
                self._submit(pool, agenda, pending)
                yield sum(agenda.sizes[key] for key in done)
        except BrokenProcessPool as error:
            if self._pool is pool:
                self.close()
            hint = "it may have run out of memory: try --jobs 1"
            raise fault("a layout process was stopped", hint=hint) from error
        finally:
            for key in agenda.sizes:
                self._submitted.pop(key, None)

    def _submit(
        self, pool: ProcessPoolExecutor, agenda: Agenda, pending: dict[Future[bytes], str]
    ) -> None:
        # The pool takes tasks in turn, and each gathering has to wait for the one before it.
        most = self.jobs + 2 if agenda.has_gatherings_to_come else inf
        while agenda.ready and len(pending) < most:
            key, task = agenda.ready.pop(0)
            if key not in self._submitted:
                self._submitted[key] = pool.submit(work, task)
            pending[self._submitted[key]] = key

    def tidy(self) -> None:
        """Has the workers free their last parts now, and not at the start of the next build."""
        if pool := self._pool:
            with suppress(BrokenProcessPool):  # The next build will say so.
                for _ in range(self.jobs):
                    pool.submit(tidy)
