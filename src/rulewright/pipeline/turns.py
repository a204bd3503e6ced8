"""Lets books and outputs take turns in this process, so that the workers are never left idle.

Only one runs at a time, and only `wait_for_any` passes the turn, so nothing needs a lock.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")
Futures = Collection[Future[Any]]


class _Strand(greenlet):
    awaited: Futures = ()

    @property
    def is_ready(self) -> bool:
        return not self.awaited or any(future.done() for future in self.awaited)


def wait_for_any(futures: Futures) -> None:
    """Returns once one is done. With none, it only lets the others have a turn."""
    strand = getcurrent()
    if isinstance(strand, _Strand) and strand.parent is not None:
        strand.awaited = futures
        strand.parent.switch()
    else:
        wait(futures, return_when=FIRST_COMPLETED)


def in_turns(works: Sequence[Callable[[], T]], at_once: int | None = None) -> list[T]:
    """What each returns. They start in order, and an exception in one ends them all."""
    strands = [_Strand(work) for work in works]
    results: dict[_Strand, T] = {}
    try:
        while going := list(islice((each for each in strands if not each.dead), at_once)):
            ready = [strand for strand in going if strand.is_ready]
            for strand in ready:
                results[strand] = strand.switch()
            if not ready:
                wait_for_any([future for strand in going for future in strand.awaited])
    finally:
        for unfinished in filter(None, strands):
            unfinished.throw()
    return [results[strand] for strand in strands]
