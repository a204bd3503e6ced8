"""What the bench's pages can ask for. The work is done in two processes, and the writing here."""

from __future__ import annotations

import threading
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
from rulewright.bench.workspace import BenchRequest
from rulewright.diagnostics import counted, fault
from rulewright.project.locate import Location
from rulewright.sources.files import digest
from rulewright.typeset.pool.worker import process_pool

Reply = dict[str, Any]


class Undoing(Struct, frozen=True):
    id: str
    """Of a Keep, or of a save in the editor."""


@dataclass(frozen=True)
class Kept:
    book: str
    summary: str
    changes: Sequence[FileChange]


@dataclass(frozen=True)
class BenchWorkers:
    quick: Executor
    patient: Executor
    """For tables that are slow, so that they hold up no others."""


@contextmanager
def bench_processes() -> Iterator[BenchWorkers]:
    prepare = workspace.prepare_process
    with process_pool(1, prepare) as quick, process_pool(1, prepare) as patient:
        yield BenchWorkers(quick, patient)


class Bench:
    def __init__(
        self,
        processes: BenchWorkers,
        find_books: Callable[[], Sequence[Location]],
        find_shown: Callable[[str], Shown | None],
    ) -> None:
        """`find_shown` takes the path of a page of the preview."""
        self._processes, self._find_books, self.find_shown = processes, find_books, find_shown
        self._writing = threading.Lock()
        self._history: dict[str, Kept] = {}
        """What can be undone, by its id, with the latest last."""
        self.assets: dict[str, bytes] = {}
        """The style sheets and fonts of the pages that have been made."""

    def page(self, book: str, variant: str, **values: object) -> str:
        books = self._find_books()
        location = self._location(book or books[0].id)
        kept = [(id, k.summary) for id, k in self._history.copy().items() if k.book == location.id]
        values |= {"books": [each.id for each in books], "kept": kept[-1:]}
        html, assets = self._processes.quick.submit(
            workspace.bench_page, location, variant, **values
        ).result()
        self.assets |= assets
        return html

    def answer(self, question: BenchRequest) -> Reply:
        location = self._location(question.book)
        return self._processes.quick.submit(workspace.answer, location, question, False).result()

    def answer_patiently(self, question: BenchRequest) -> Reply:
        location = self._location(question.book)
        return self._processes.patient.submit(workspace.answer, location, question, True).result()

    def check(self, question: BenchRequest) -> Reply:
        location = self._location(question.book)
        job = self._processes.quick.submit(workspace.changed_files, location, question)
        return {"changed": job.result()}

    def keep(self, question: BenchRequest) -> Reply:
        location = self._location(question.book)
        with self._writing:
            job = self._processes.quick.submit(workspace.changes_to_keep, location, question)
            if not (changes := job.result()):
                raise fault("no value has changed")
            paths = ", ".join(change.path for change in changes)
            summary = f"Kept {counted(len(question.values), 'value')} in {paths}."
            return {"undo": self._commit(Kept(location.id, summary, changes))}

    def undo(self, undoing: Undoing) -> Reply:
        with self._writing:
            if undoing.id not in self._history:
                raise fault("that has been undone already")
            commit([change.reversed() for change in self._history[undoing.id].changes])
            del self._history[undoing.id]
        return {}

    def open(self, opening: Opening) -> Reply:
        shown = self._shown(opening.view)
        return self._processes.quick.submit(editor.open_passage, shown, opening).result()

    def save(self, saving: Saving) -> Reply:
        shown = self._shown(saving.view)
        with self._writing:
            change = self._processes.quick.submit(editor.passage_change, shown, saving).result()
            id = self._commit(Kept(shown.location.id, f"Saved {change.path}.", [change]))
        return {"version": digest(change.after), "undo": id}

    def _commit(self, kept: Kept) -> str:
        commit(kept.changes)
        self._history[id := token_hex(8)] = kept
        return id

    def _location(self, book: str) -> Location:
        for location in self._find_books():
            if location.id == book:
                return location
        raise fault(f"this preview has no book `{book}`")

    def _shown(self, view: str) -> Shown:
        if shown := self.find_shown(view):
            return shown
        raise fault(f"this preview has not built `{view}`")
