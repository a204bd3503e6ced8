"""Lets calls nest far deeper than Python's own stack allows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

ROOM = 60
"""The levels of formula that go on one stack. Each takes a few of Python's frames."""
CALL_LEVELS = 8
"""Solving a call takes as many frames as this many levels do."""


class Stacks:
    """Runs nested work, and moves on to a new greenlet whenever the present one has had enough."""

    def __init__(self) -> None:
        self._levels = 0
        self._driver: Any = None

    def run(self, levels: int, work: Callable[[], Any]) -> Any:
        """Do some work that nests `levels` deep before it comes here again."""
        before, levels = self._levels, levels + CALL_LEVELS
        try:
            if not before or before + levels <= ROOM:
                self._levels += levels
                return work()
            self._levels = levels
            return self._driver.switch(work) if self._driver else self._drive(work)
        finally:
            self._levels = before

    def _drive(self, work: Callable[[], Any]) -> Any:
        """Start every greenlet from here, since each inherits the depth of its starter."""
        from greenlet import getcurrent, greenlet

        self._driver = getcurrent()
        waiting = [greenlet(work)]
        resume: Callable[..., Any] = waiting[-1].switch
        sent: tuple[Any, ...] = ()
        try:
            while True:
                try:
                    found = resume(*sent)
                except BaseException as error:
                    waiting.pop()
                    if not waiting:
                        raise
                    resume, sent = waiting[-1].throw, (error.with_traceback(None),)
                    continue
                if waiting[-1].dead:
                    waiting.pop()
                    if not waiting:
                        return found
                    resume, sent = waiting[-1].switch, (found,)
                else:
                    waiting.append(greenlet(found))
                    resume, sent = waiting[-1].switch, ()
        finally:
            self._driver = None
