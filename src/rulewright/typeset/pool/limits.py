"""Bounds on the time and memory that laying out one part may take."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rulewright.typeset.parts import LayoutTooCostly

BASE_SECONDS = 30.0
SECONDS_PER_MEGABYTE = 300.0
"""Of processor time: some twenty times what real chapters need."""
WORKER_BYTES = 2 * 2**30


@contextmanager
def time_limit(html: str) -> Iterator[None]:
    """Only a main thread can be interrupted, and not on Windows."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * len(html) / 2**20

    def refuse(*_: object) -> None:
        raise LayoutTooCostly(f"it takes more than {seconds:.0f} s")

    before = signal.signal(signal.SIGVTALRM, refuse)
    # It repeats, in case a library swallows the first exception.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def limit_memory() -> None:
    """For a worker process, so that a runaway page fails before the machine does."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (WORKER_BYTES, WORKER_BYTES))
