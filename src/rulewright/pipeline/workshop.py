"""Lays out parts in a pool of processes, each part once."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module

from rulewright.diagnostics import fault
from rulewright.pdf.collector import paused_collector
from rulewright.pdf.limits import limit_memory, time_limit
from rulewright.pdf.parts import LayoutTooCostly, SourceChanged, Task, Typeset, read_place
from rulewright.sources.cache import Cache

MOST_WORKERS = 8
_REASONS = {
    RecursionError: "its blocks are nested too deeply",
    MemoryError: "it needs too much memory",
}

Progress = Callable[[str, int, int], None]
"""Told what is being made, how much of it is done, and how much there is."""


class Workshop:
    """Kept across builds, its workers keep WeasyPrint, the fonts and the style sheets loaded."""

    def __init__(self, jobs: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self.jobs = jobs or min(cores or 1, MOST_WORKERS)
        self.laid_out: list[str] = []
        """The name of each part that was not found in the cache."""
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Workshop:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Let the workers load while the book is being read. Call it before starting threads."""
        if self._pool is None and self.jobs > 1:
            self._pool = process_pool(self.jobs, _load_typesetter)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            # Workers hold nothing that needs saving, and may be deep in a long part.
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(cancel_futures=True)

    def lay_out(
        self,
        tasks: Sequence[Task],
        cache: Cache,
        progress: Callable[[int, int], None],
        meanwhile: Callable[[], None],
    ) -> list[Typeset]:
        keys = [task.key() for task in tasks]
        stored = {key: data for key in keys if (data := cache.get(key)) is not None}
        missing = {key: task for key, task in zip(keys, tasks, strict=True) if key not in stored}
        # Longest first, so that no worker is left alone with a long part at the end.
        missing = dict(sorted(missing.items(), key=lambda item: -len(item[1].part.html)))
        done, total = 0, sum(len(task.part.html) for task in missing.values())
        if missing:
            progress(done, total)
        for key, data in self._run(missing, meanwhile):
            stored[key] = data
            cache.put(key, data)
            self.laid_out.append(missing[key].part.name)
            done += len(missing[key].part.html)
            progress(done, total)
        return [Typeset.from_bytes(stored[key]) for key in keys]

    def _run(
        self, tasks: dict[str, Task], meanwhile: Callable[[], None]
    ) -> Iterator[tuple[str, bytes]]:
        if tasks:
            self.start()
        if self._pool is None:
            meanwhile()
            yield from ((key, _work(task)) for key, task in tasks.items())
            return
        try:
            futures = {self._pool.submit(_work, task): key for key, task in tasks.items()}
            meanwhile()
            yield from ((futures[future], future.result()) for future in as_completed(futures))
            for _ in range(min(self.jobs, len(tasks))):
                self._pool.submit(gc.collect)  # While this process stitches.
        except BrokenProcessPool as error:
            self.close()
            hint = "it may have run out of memory: try --jobs 1"
            raise fault("a layout process was stopped", hint=hint) from error


def _work(task: Task) -> bytes:
    # The last part's boxes refer to one another, so only a collection frees them.
    gc.collect(0)
    part = task.part
    try:
        import_module("rulewright.pdf.typeset.layout")
    except OSError as error:
        raise fault(
            "making PDFs needs the Pango library, which is not installed",
            hint="Debian and Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0; "
            "macOS: brew install pango; anywhere: conda install -c conda-forge pango",
        ) from error
    try:
        with paused_collector(), time_limit(part.html):
            return task.run().to_bytes()
    except SourceChanged as error:
        raise fault(f"`{error}` changed during the build", hint="build again") from None
    except (LayoutTooCostly, RecursionError, MemoryError) as error:
        reason = _REASONS.get(type(error), str(error))
        hint = "look for deep nesting or extreme sizes, or split it with more top-level headings"
        span = read_place(part.places[0]) if part.places else None
        raise fault(f"“{part.name}” cannot be laid out: {reason}", span, hint) from None


def process_pool(size: int, prepare: Callable[[], object] = int) -> ProcessPoolExecutor:
    """Running processes that leave Ctrl+C to this one, and never outlive it."""
    # Forking needs no `__main__` guard in the caller's script, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(size, context, _start_worker, (prepare,))
    pool.submit(int)
    return pool


def _start_worker(prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()


def _load_typesetter() -> None:
    limit_memory()
    gc.disable()
    try:
        import_module("rulewright.pdf.typeset.layout")
    except OSError:
        return  # The first part will say that Pango is missing.
    finally:
        gc.freeze()  # The collector stays off: a worker collects between parts.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
