"""What the bench's pages can ask for. The work is done in two processes, and the writing here."""

from __future__ import annotations

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from msgspec import Struct

from rulewright.bench import editor, workspace
from rulewright.bench.editing.writing import FileChange, commit
from rulewright.bench.editor import Opening, Saving, Shown
from rulewright.bench.workspace import Question
from rulewright.diagnostics import counted, fault
from rulewright.project.locate import Location
from rulewright.sources.files import digest
from rulewright.typeset.pool.limits import limit_memory
from rulewright.typeset.pool.worker import process_pool

Reply = dict[str, Any]


class Undoing(Struct, frozen=True):
    book: str
    id: str
    """Of the Keep that the page offers to undo."""


@dataclass(frozen=True)
class Kept:
    id: str
    summary: str
    changes: Sequence[FileChange]


@dataclass(frozen=True)
class Processes:
    quick: Executor
    patient: Executor
    """For tables that are slow, so that they hold up no others."""


@contextmanager
def bench_processes() -> Iterator[Processes]:
    with process_pool(1, _prepare) as quick, process_pool(1, _prepare) as patient:
        yield Processes(quick, patient)


def _prepare() -> None:
    limit_memory()
    gc.freeze()


class Bench:
    def __init__(
        self,
        processes: Processes,
        find_books: Callable[[], Sequence[Location]],
        find_shown: Callable[[str], Shown | None],
    ) -> None:
        """`find_shown` takes the path of a page of the preview."""
        self._processes, self._find_books, self.find_shown = processes, find_books, find_shown
        self._writing = threading.Lock()
        self._history: dict[str, list[Kept]] = defaultdict(list)
        self.assets: dict[str, bytes] = {}
        """The style sheets and fonts of the pages that have been made."""

    def page(self, book: str, variant: str, **values: object) -> str:
        books = self._find_books()
        location = self._location(book or books[0].id)
        last = self._history[location.id][-1:]
        values |= {"books": [each.id for each in books], "kept": [(k.id, k.summary) for k in last]}
        html, assets = self._processes.quick.submit(
            workspace.bench_page, location, variant, **values
        ).result()
        self.assets |= assets
        return html

    def answer(self, question: Question) -> Reply:
        location = self._location(question.book)
        return self._processes.quick.submit(workspace.answer, location, question, False).result()

    def answer_patiently(self, question: Question) -> Reply:
        location = self._location(question.book)
        return self._processes.patient.submit(workspace.answer, location, question, True).result()

    def check(self, question: Question) -> Reply:
        location = self._location(question.book)
        job = self._processes.quick.submit(workspace.changed_files, location, question)
        return {"changed": job.result()}

    def keep(self, question: Question) -> Reply:
        location = self._location(question.book)
        with self._writing:
            job = self._processes.quick.submit(workspace.changes_to_keep, location, question)
            if not (changes := job.result()):
                raise fault("no value has changed")
            commit(changes)
            paths = ", ".join(change.path for change in changes)
            summary = f"Kept {counted(len(question.values), 'value')} in {paths}."
            self._history[location.id].append(Kept(token_hex(8), summary, changes))
        return {}

    def undo(self, undoing: Undoing) -> Reply:
        with self._writing:
            history = self._history[self._location(undoing.book).id]
            if not history or history[-1].id != undoing.id:
                raise fault("that is no longer the last Keep", hint="load the page again")
            commit([change.reversed() for change in history[-1].changes])
            history.pop()
        return {}

    def open(self, opening: Opening) -> Reply:
        shown = self._shown(opening.view)
        return self._processes.quick.submit(editor.open_passage, shown, opening).result()

    def save(self, saving: Saving) -> Reply:
        shown = self._shown(saving.view)
        with self._writing:
            change = self._processes.quick.submit(editor.passage_change, shown, saving).result()
            commit([change])
        return {"version": digest(change.after)}

    def _location(self, book: str) -> Location:
        for location in self._find_books():
            if location.id == book:
                return location
        raise fault(f"this preview has no book `{book}`")

    def _shown(self, view: str) -> Shown:
        if shown := self.find_shown(view):
            return shown
        raise fault(f"this preview has not built `{view}`")
