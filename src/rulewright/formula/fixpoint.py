"""Memoises a question about formulas whose answer may depend on itself, through recursion."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Fixpoint:
    """A question that comes back to itself is first given the least answer, and then asked again
    with the answer that it got, until nothing changes. Answers must only ever grow."""

    def __init__(self) -> None:
        self._settled: dict[Hashable, Any] = {}
        self._tentative: dict[Hashable, Any] = {}
        self._is_open: dict[Hashable, bool] = {}
        self._has_looped = False

    def answer(self, key: Hashable, least: T, work: Callable[[], T]) -> T:
        found: T
        if key in self._settled:
            found = self._settled[key]
        elif key in self._is_open:
            self._has_looped |= self._is_open[key]
            found = self._tentative.get(key, least)
        elif self._is_open:
            found = self._asked(key, work)
        else:
            found = self._settle(key, work)
        return found

    def _asked(self, key: Hashable, work: Callable[[], T]) -> T:
        self._is_open[key] = True
        found = self._tentative[key] = work()
        self._is_open[key] = False
        return found

    def _settle(self, key: Hashable, work: Callable[[], T]) -> T:
        try:
            while True:
                before, self._is_open, self._has_looped = dict(self._tentative), {}, False
                found = self._asked(key, work)
                if not self._has_looped or before == self._tentative:
                    self._settled |= {asked: self._tentative[asked] for asked in self._is_open}
                    return found
        finally:
            self._tentative, self._is_open = {}, {}
