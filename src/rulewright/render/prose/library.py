"""The book as a whole: which chapters it has, and what can be referred to in them."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from rulewright.book.chapters import ChapterFile, Selection
from rulewright.book.locate import MARKDOWN_SUFFIXES
from rulewright.diagnostics import BookError, Diagnostic, Report, Span, Text, did_you_mean, fault
from rulewright.render.context import Context
from rulewright.render.prose.catalogue import Catalogue, Target
from rulewright.render.prose.documents import Document, Documents
from rulewright.render.prose.outline import Draft, book_of, chapters_of, level_of, section_at
from rulewright.render.prose.pictures import Pictures
from rulewright.sources.files import beside


class Library:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.documents = Documents(context)
        self.pictures = Pictures(context)
        self.titles: dict[Target, str] = {}
        """Those of figures, which take a rendering to learn."""
        self._title = ""

    @cached_property
    def catalogue(self) -> Catalogue:
        """Of the whole book. Its faults are left for those who print the faulty part."""
        book = self.context.book
        documents = list(dict.fromkeys(d for d, _ in self._documents(None, Report())))
        if len(documents) == 1 and not book.has_manifest:
            self._title, drafts = book_of(documents[0])
        else:
            drafts = [draft for document in documents for draft in chapters_of(document)]
        return Catalogue(drafts, book.location.folder)

    @property
    def title(self) -> str:
        return (self.catalogue and self._title) or str(self.context.book.manifest.title)

    @property
    def hiding_faults(self) -> list[Diagnostic]:
        """Those that swallowed a chapter's headings, and so explain a reference to nothing."""
        return [
            fault
            for document in self.catalogue.drafts
            for fault in document.faults
            if fault.severity == "error"
            and (not document.expansion.is_whole or fault.message.endswith("is never closed"))
        ]

    def drafts(self, entries: Sequence[Text] | None) -> list[Draft]:
        """The chapters to print, with their files' faults reported."""
        report, catalogue = self.context.report, self.catalogue
        chosen = self._documents(entries, report)
        for document, _ in chosen:
            report.add(*document.faults)
            self.admit(document)
        drafts: list[Draft] = []
        seen: set[object] = set()
        for document, selection in chosen:
            span = selection.entry.span if selection.entry else None
            try:
                found = catalogue.drafts.get(document, [])
                if selection.anchor and found:
                    found = [self.section(catalogue.inside(document, selection.anchor))]
                parts: set[object] = {draft.heading or draft for draft in found}
                parts |= {piece for draft in found for piece in draft.body if level_of(piece)}
                if parts & seen:
                    raise fault(f"`{selection.entry}` is listed twice", hint="remove one entry")
                seen |= parts
                drafts += found
            except BookError as error:
                if document.expansion.is_whole:
                    report.add(*error.placed(span).diagnostics)
        return drafts

    def admit(self, document: Document) -> None:
        """Make a file outside the book's own list known, because something names it."""
        if document not in self.catalogue.drafts:
            self.catalogue.add(chapters_of(document))

    def embedded(self, name: str, here: Document | None, span: Span) -> list[Draft]:
        """The file or section that an excerpt or an Obsidian embed names, listed or not."""
        path, _, anchor = name.partition("#")
        document = self.documents.of_file(self._file(path, span)) if path else here
        if not (document and document.file) or not self._is_shown(document.file):
            return []
        self.admit(document)
        drafts = self.catalogue.drafts.get(document, [])
        if anchor and drafts:
            try:
                return [self.section(self.catalogue.inside(document, anchor))]
            except BookError as error:
                raise error.placed(span) from error
        return drafts

    def _file(self, name: str, span: Span) -> ChapterFile:
        book = self.context.book
        full = name if name.lower().endswith(MARKDOWN_SUFFIXES) else f"{name}.md"
        for path in beside(span.path, full), book.location.path(full):
            if book.files.is_file(path, span):
                return self.documents.chapters.read(path, span)
        wanted = f"/{full}".casefold()
        for folded, path in self._notes.get(posixpath.basename(wanted), ()):
            if folded.endswith(wanted):
                return self.documents.chapters.read(path, span)
        names = (posixpath.basename(path) for alike in self._notes.values() for _, path in alike)
        hint = did_you_mean(full, names)
        raise fault(f"there is no chapter `{name}`", span, hint)

    @cached_property
    def _notes(self) -> dict[str, list[tuple[str, str]]]:
        """By folded file name: the folded path and the true one of each Markdown file."""
        book = self.context.book
        notes: dict[str, list[tuple[str, str]]] = {}
        for path in book.files.walk(book.location.folder):
            if path.lower().endswith(MARKDOWN_SUFFIXES):
                folded = f"/{unicodedata.normalize('NFC', path)}".casefold()
                notes.setdefault(posixpath.basename(folded), []).append((folded, path))
        return notes

    def _is_shown(self, file: ChapterFile) -> bool:
        return self.context.book.variant.gm or not file.gm_only

    def section(self, target: Target) -> Draft:
        """What stands under a heading."""
        if target is self.catalogue.openings[target.chapter]:
            return target.chapter
        if target.slot is None or not level_of(target.slot):
            hint = "name a heading that is not inside a box or a list"
            raise fault(f"`{target.typed_id or target.name}` is not a section", hint=hint)
        return section_at(target.document, target.slot)

    def _documents(
        self, entries: Sequence[Text] | None, report: Report
    ) -> list[tuple[Document, Selection]]:
        selections = self.documents.chapters.select(entries, report)
        documents = [(self.documents.of_file(s.file), s) for s in selections]
        # What another file includes is no chapter, even where a condition leaves it out.
        includes = {d.path: d.expansion.sources.keys() - {d.path} for d, _ in documents}
        included = {
            path
            for own, paths in includes.items()
            for path in paths
            if own not in includes.get(path, ())
        }
        return [
            (document, selection)
            for document, selection in documents
            if self._is_shown(selection.file) and (selection.entry or document.path not in included)
        ]
