"""Runs books and outputs as coroutines, so that one can work while another waits for its layout.

Only one runs at a time, and only `wait_for_any` switches between them, so nothing needs a lock.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")
Futures = Collection[Future[Any]]


class _Coroutine(greenlet):
    awaited: Futures = ()

    @property
    def is_ready(self) -> bool:
        return not self.awaited or any(future.done() for future in self.awaited)


def wait_for_any(futures: Futures) -> None:
    """Run the other coroutines until a future is done. With no futures, run each of them once."""
    coroutine = getcurrent()
    if isinstance(coroutine, _Coroutine) and coroutine.parent is not None:
        coroutine.awaited = futures
        coroutine.parent.switch()
    else:
        # On Windows, Ctrl+C does not end a wait.
        while futures and not wait(futures, 0.25, FIRST_COMPLETED).done:
            continue


def in_turns(functions: Sequence[Callable[[], T]], at_once: int | None = None) -> list[T]:
    """Run the functions as coroutines, at most `at_once` at a time, and return their results.

    They start in order, and an exception in one ends them all.
    """
    coroutines = [_Coroutine(function) for function in functions]
    results: dict[_Coroutine, T] = {}
    try:
        while running := list(islice((each for each in coroutines if not each.dead), at_once)):
            ready = [coroutine for coroutine in running if coroutine.is_ready]
            for coroutine in ready:
                results[coroutine] = coroutine.switch()
            if not ready:
                wait_for_any([future for coroutine in running for future in coroutine.awaited])
    finally:
        for unfinished in filter(None, coroutines):
            unfinished.throw()
    return [results[coroutine] for coroutine in coroutines]
