"""Bounds on the time and memory that laying out one part may take."""

from __future__ import annotations

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rulewright.typeset.parts import LayoutTooCostly

BASE_SECONDS = 30.0
SECONDS_PER_MEGABYTE = 300.0
"""Of processor time: some twenty times what real chapters need."""
WORKER_BYTES = 2 * 2**30


@contextmanager
def time_limit(html: str) -> Iterator[None]:
    """Only a main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * len(html) / 2**20

    def refuse(*_: object) -> None:
        raise LayoutTooCostly(f"it takes more than {seconds:.0f} s")

    with alarm(seconds, refuse):
        yield


@contextmanager
def alarm(seconds: float, handler: Callable[..., None]) -> Iterator[None]:
    """After this much processor time. It repeats, in case a library swallows an exception."""
    if sys.platform == "win32":
        with _handling(signal.SIGTERM, handler), _watching_thread(seconds):
            yield
    else:
        with _handling(signal.SIGVTALRM, handler):
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextmanager
def _handling(number: signal.Signals, handler: Callable[..., None]) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def _watching_thread(seconds: float) -> Iterator[None]:
    """Windows has no such timer, so a thread raises a signal that Windows itself never sends."""
    deadline, done = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not done.wait(min(seconds, 1)):
            if time.process_time() > deadline:
                _thread.interrupt_main(signal.SIGTERM)

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def limit_memory() -> None:
    """For a worker process, so that a runaway page fails before the machine does."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (WORKER_BYTES, WORKER_BYTES))
