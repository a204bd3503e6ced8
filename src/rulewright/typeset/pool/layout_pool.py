"""Lays out parts in a pool of processes, each part once."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from itertools import chain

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
        kept = [key for key in positions if cache.has_kept(key)]
        agenda = Agenda({k: tasks[at[0]] for k, at in positions.items() if k not in kept}, cache)
        if agenda.ready:
            self.start()
            self._total += agenda.size
            progress(self._done, self._total)
        for key, data in chain(dict.fromkeys(kept, b"").items(), self._results(agenda)):
            if key in agenda.sizes:
                self._done += agenda.sizes[key]
                progress(self._done, self._total)
            for position in positions.get(key, ()):
                yield position, cache.keep(key, partial(Typeset.from_bytes, data))

    def _results(self, agenda: Agenda) -> Iterator[tuple[str, bytes]]:
        if (pool := self._pool) is None:
            yield from agenda.stored.items()
            while agenda.ready:
                key, task = agenda.ready.pop(0)
                yield key, agenda.finish(key, work(task))
            return
        pending: dict[Future[bytes], str] = {}
        try:
            self._submit(pool, agenda, pending)
            wait_for_any(())  # The other outputs hand in their parts before any is stitched.
            yield from agenda.stored.items()
            while pending:
                wait_for_any(pending)
                done = {pending.pop(future): future for future in list(pending) if future.done()}
                results = {key: agenda.finish(key, each.result()) for key, each in done.items()}
                for key in done:
                    self._submitted.pop(key, None)
                self._submit(pool, agenda, pending)
                yield from results.items()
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
        while agenda.ready:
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
