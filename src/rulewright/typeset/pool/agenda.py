"""What is left to do for some layout tasks, given what the cache holds."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.sources.cache import Cache
from rulewright.typeset.batches import Batch, MakeUp, WholePart, batches_of
from rulewright.typeset.parts import Task


class Agenda:
    """A long chapter becomes a task for each batch that has changed, and then one for its pages."""

    def __init__(self, tasks: Mapping[str, Task], cache: Cache) -> None:
        self._cache = cache
        self.stored = {key: data for key in tasks if (data := cache.get(key)) is not None}
        self.ready: list[tuple[str, Task]] = []
        """The tasks that can start now, with their keys."""
        self.sizes: dict[str, int] = {}
        """How much HTML each task has to set, as a measure of progress."""
        self._chapters: dict[str, tuple[WholePart, list[tuple[str, Batch]]]] = {}
        self._galleys: dict[str, bytes] = {}
        missing = [(key, task) for key, task in tasks.items() if key not in self.stored]
        # Longest first, so that no worker is left alone with a long part at the end.
        for key, task in sorted(missing, key=lambda pair: -len(pair[1].part.html)):
            if isinstance(task, WholePart) and (batches := batches_of(task.part)):
                self._add_chapter(key, task, batches)
            else:
                self._add(key, task)
        self._release_chapters()

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    def _add(self, key: str, task: Task) -> None:
        self.ready.append((key, task))
        self.sizes[key] = len(task.part.html)

    def _add_chapter(self, key: str, whole: WholePart, batches: list[Batch]) -> None:
        keyed = [(batch.key(), batch) for batch in batches]
        self._chapters[key], self.sizes[key] = (whole, keyed), 1
        for batch_key, batch in keyed:
            if (data := self._cache.get(batch_key)) is not None:
                self._galleys[batch_key] = data
            elif batch_key not in self.sizes:
                self._add(batch_key, batch)

    def finish(self, key: str, data: bytes) -> bytes:
        """Store a task's result, and return it. More tasks may then be ready."""
        self._cache.put(key, data)
        if any(key == own for _, batches in self._chapters.values() for own, _ in batches):
            self._galleys[key] = data
            self._release_chapters()
        return data

    def _release_chapters(self) -> None:
        for key, (whole, batches) in list(self._chapters.items()):
            if all(own in self._galleys for own, _ in batches):
                galleys = [(self._galleys[own], batch.places) for own, batch in batches]
                self.ready.insert(0, (key, MakeUp(whole, galleys)))
                del self._chapters[key]
        needed = {own for _, batches in self._chapters.values() for own, _ in batches}
        self._galleys = {key: data for key, data in self._galleys.items() if key in needed}
