"""What is left to do for some layout tasks, given what the cache holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rulewright.sources.cache import Cache
from rulewright.typeset.batches import Batch, WholePart, batches_of
from rulewright.typeset.gatherings import MakeUp, Start, gathering_ends, joined
from rulewright.typeset.parts import Task, Typeset, place_of, place_span


class Agenda:
    """A long chapter becomes a task for each batch and each gathering that has changed."""

    def __init__(self, tasks: Mapping[str, Task], cache: Cache) -> None:
        self._cache = cache
        self.done: dict[str, Typeset] = {}
        """The results of the tasks that were asked for. The caller may take them out."""
        self.ready: list[tuple[str, Task]] = []
        """The tasks that can start now, with their keys."""
        self.sizes: dict[str, int] = {}
        """How much HTML each task has to set, as a measure of progress."""
        self._wanted = set(tasks)
        self._chapters: dict[str, _Chapter] = {}
        self._galleys: dict[str, bytes] = {}
        self._gatherings: dict[str, Typeset] = {}
        # Longest first, so that no worker is left alone with a long part at the end.
        for key, task in sorted(tasks.items(), key=lambda pair: -len(pair[1].part.html)):
            if stored := self._stored(key):
                self.done[key] = stored
            elif isinstance(task, WholePart) and (batches := batches_of(task.part)):
                self._chapters[key] = _Chapter(task, batches)
            else:
                self._add(key, task)
        for chapter in self._chapters.values():
            self._add_batches(chapter)
        self._advance_chapters(list(self._chapters))

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    @property
    def has_gatherings_to_come(self) -> bool:
        return any(len(chapter.ends) > 1 for chapter in self._chapters.values())

    def _stored(self, key: str) -> Typeset | None:
        data = b"" if self._cache.has_kept(key) else self._cache.get(key)
        return None if data is None else self._cache.keep(key, partial(Typeset.from_bytes, data))

    def _add(self, key: str, task: Task) -> None:
        self.ready.append((key, task))
        self.sizes[key] = len(task.part.html)

    def _add_batches(self, chapter: _Chapter) -> None:
        for key, batch in zip(chapter.keys, chapter.batches, strict=True):
            if (data := self._cache.get(key)) is not None:
                self._galleys[key] = data
            elif key not in self.sizes:
                self._add(key, batch)

    def finish(self, key: str, data: bytes) -> None:
        """Store a task's result. More tasks may then be ready, or done."""
        self._cache.put(key, data)
        if users := [own for own, chapter in self._chapters.items() if key in chapter.keys]:
            self._galleys[key] = data
        else:
            results = self.done if key in self._wanted else self._gatherings
            results[key] = self._cache.keep(key, partial(Typeset.from_bytes, data))
            users = [own for own, chapter in self._chapters.items() if chapter.awaited == key]
        self._advance_chapters(users)

    def _advance_chapters(self, keys: list[str]) -> None:
        for key in filter(lambda key: self._advance(self._chapters[key]), keys):
            chapter = self._chapters.pop(key)
            self.done[key] = self._cache.keep(key, partial(joined, chapter.gatherings))
            if len(chapter.gatherings) == 1:  # Joining several again costs less than storing them.
                self._cache.put(key, self.done[key].to_bytes())
        needed = {own for other in self._chapters.values() for own in other.needed_keys}
        self._galleys = {own: data for own, data in self._galleys.items() if own in needed}

    def _advance(self, chapter: _Chapter) -> bool:
        """Take the gatherings that exist, and ask for the next. Returns whether all are in."""
        while chapter.ends:
            task = chapter.next_task()
            key = chapter.awaited = task.key()
            if not (result := self._gatherings.get(key) or self._stored(key)):
                if key not in self.sizes and all(own in self._galleys for own in task.batch_keys):
                    galleys = [self._galleys[own] for own in task.batch_keys]
                    self.ready.insert(0, (key, replace(task, galleys=galleys)))
                    self.sizes[key] = 0
                return False
            chapter.take(result)
        return True


class _Chapter:
    """How far the make-up of a chapter that is set in batches has got."""

    def __init__(self, whole: WholePart, batches: list[Batch]) -> None:
        self._whole, self._start, self.batches = whole, Start(), batches
        self.keys = [batch.key() for batch in batches]
        # A number of pages can only be met by looking at them all.
        self.ends = [len(batches)] if whole.quota else list(gathering_ends(batches))
        self.gatherings: list[Typeset] = []
        self.awaited = ""
        """The key of its next gathering."""

    @property
    def needed_keys(self) -> list[str]:
        return [self.keys[0], *self.keys[self._start.batch :]]

    @property
    def _indexes(self) -> list[int]:
        return sorted({0, *range(self._start.batch, self.ends[0])})

    def next_task(self) -> MakeUp:
        keys = [self.keys[n] for n in self._indexes]
        counts = [len(self.batches[n].places) for n in self._indexes]
        return MakeUp(self._whole, keys, counts, self._start, is_last=len(self.ends) == 1)

    def take(self, result: Typeset) -> None:
        places = [place for n in self._indexes for place in self.batches[n].places]
        del self.ends[0]
        if not result.page_count:
            return
        own = [(each, place_of(each)) for each in result.diagnostics]
        found = (replace(d, span=place_span(None if n is None else places[n])) for d, n in own)
        pdfs = [replace(pdf, places=places) for pdf in result.pdfs]
        self.gatherings.append(replace(result, pdfs=pdfs, diagnostics=tuple(found)))
        if self.ends:
            (batch, block), start = result.facts["resumes"], self._start
            self._start = Start(start.batch + batch, block, start.page + result.page_count)
