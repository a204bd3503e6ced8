"""The book as a whole: which chapters it has, and what can be referred to in them."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from functools import cached_property

from rulewright.book.chapters import Selection
from rulewright.book.locate import MARKDOWN_SUFFIXES
from rulewright.diagnostics import BookError, Diagnostic, Report, Span, Text, fault
from rulewright.render.context import Context
from rulewright.render.prose.catalogue import Catalogue, Target
from rulewright.render.prose.documents import Document, Documents
from rulewright.render.prose.outline import Draft, book_of, chapters_of, level_of, section_at
from rulewright.render.prose.pictures import Pictures


class Library:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.documents = Documents(context)
        self.pictures = Pictures(context)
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
        """Those that left a chapter with no headings, and so explain a reference to nothing."""
        expansions = (document.expansion for document in self.catalogue.drafts)
        return [fault for each in expansions if not each.is_whole for fault in each.faults]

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
        """The file or section that an excerpt or an Obsidian embed names."""
        path, _, anchor = name.partition("#")
        document = self.catalogue.document(path, here, span.path) if path else here
        if document is None:
            chosen = self._documents([Text(path)], Report()) or self._by_stem(path)
            if not chosen:
                raise fault(f"there is no chapter or picture `{path}`", span)
            document = chosen[0][0]
        self.admit(document)
        drafts = self.catalogue.drafts.get(document, [])
        return (
            [self.section(self.catalogue.inside(document, anchor))] if anchor and drafts else drafts
        )

    def _by_stem(self, name: str) -> list[tuple[Document, Selection]]:
        book = self.context.book
        endings = tuple(f"/{name}{suffix}".casefold() for suffix in ("", *MARKDOWN_SUFFIXES))
        paths = [p for p in book.files.walk(book.location.folder) if p.casefold().endswith(endings)]
        entries = [Text(posixpath.relpath(path, book.location.folder)) for path in paths[:1]]
        return self._documents(entries, Report())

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
        gm = self.context.book.variant.gm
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
            if (gm or not selection.file.gm_only)
            and (selection.entry or document.path not in included)
        ]
