"""What runs in a layout process, and how such processes begin and end."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from rulewright.diagnostics import fault
from rulewright.pango.libraries import find_pango
from rulewright.sources.places import read_place
from rulewright.typeset.collector import paused_collector
from rulewright.typeset.parts import LayoutTooCostly, SourceChanged, Task
from rulewright.typeset.pool.limits import limit_memory, time_limit

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""Forking needs no `__main__` guard in the caller's script, but is safe only on Linux."""
_MOST_PROCESSES = 61
"""Windows can wait for no more."""
_REASONS = {
    RecursionError: "its blocks are nested too deeply",
    MemoryError: "it needs too much memory",
}


def work(task: Task) -> bytes:
    """Lay out one part, and return the result as it is cached."""
    # The last part's boxes refer to one another, so only a collection frees them.
    gc.collect(0)
    part = task.part
    import_module("rulewright.typeset.galley.layout")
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


def tidy() -> None:
    gc.collect()
    time.sleep(0.1)  # So that each worker takes one of these, and not one worker all.


def process_pool(size: int, prepare: Callable[[], object] = int) -> ProcessPoolExecutor:
    """Start a pool whose processes ignore Ctrl+C, and end when this process does."""
    context, size = multiprocessing.get_context(START_METHOD), min(size, _MOST_PROCESSES)
    with _safe_import_path():
        pool = ProcessPoolExecutor(size, context, _start_worker, (prepare,))
        for _ in range(size):  # Each task that finds no idle process spawns one.
            pool.submit(int)
    return pool


@contextmanager
def _safe_import_path() -> Iterator[None]:
    """A spawned Python would import from the current folder, which may be a stranger's book."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def _start_worker(prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()


def load_typesetter() -> None:
    limit_memory()
    gc.disable()
    if find_pango():  # If not, the first part will say so.
        import_module("rulewright.typeset.galley.layout")
    gc.freeze()  # The collector stays off: a worker collects between parts.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
