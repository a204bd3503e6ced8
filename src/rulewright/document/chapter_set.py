"""The book as a whole: which chapters it has, and what can be referred to in them."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from rulewright.context import Context
from rulewright.diagnostics import BookError, Diagnostic, Report, Span, Text, did_you_mean, fault
from rulewright.document.documents import Document, Documents
from rulewright.document.nodes import Heading, NoteEmbed, find
from rulewright.document.outline import (
    ChapterSource,
    block_at,
    book_of,
    chapters_of,
    level_of,
    section_at,
)
from rulewright.document.own_cover import OwnCover, split_cover
from rulewright.document.passes.catalogue import Catalogue, Target
from rulewright.document.passes.gm_text import embedded_names
from rulewright.document.passes.pictures import Pictures
from rulewright.document.passes.rooms import Rooms
from rulewright.document.passes.rows import Rows
from rulewright.document.passes.translated_names import TranslatedCatalogue
from rulewright.project.chapters import ChapterFile, ChapterSelection
from rulewright.project.locate import MARKDOWN_SUFFIXES

_USES_A_FILE = re.compile(r"\{[{%]-?\s*include|!\[\[")


class ChapterSet:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.documents = Documents(context)
        self.pictures = Pictures(context)
        self.figure_titles: dict[Target, str] = {}
        """Kept, since a figure must be drawn to learn its title."""
        self.rows: Rows | None = None
        """Gathered when a reference first names a row."""
        self._rooms: Rooms | None = None
        self._title, self._cover = "", OwnCover()

    @cached_property
    def catalogue(self) -> Catalogue:
        """Of the whole book. Its faults are left for those who print the faulty part."""
        book = self.context.book
        documents = list(dict.fromkeys(d for d, _ in self._documents(None, Report())))
        if len(documents) == 1 and not book.has_manifest:
            self._cover, blocks = split_cover(documents[0].tree)
            title, chapters = book_of(documents[0], blocks)
            self._title = self._cover.title or title
        else:
            chapters = [chapter for document in documents for chapter in chapters_of(document)]
        if book.location.translation:
            return TranslatedCatalogue(chapters, book.location, self._original_of)
        return Catalogue(chapters, book.location)

    def _original_of(self, document: Document) -> Document | None:
        file = self.documents.chapters.original_of(document.path)
        return self.documents.of_file(file) if file else None

    @property
    def rooms(self) -> Rooms:
        if self._rooms is None:
            self._admit_maps()
            self._rooms = Rooms(self.catalogue)
        return self._rooms

    def _admit_maps(self) -> None:
        """A heading's `map=cover.md#plan` may name a file that is not one of the chapters."""
        for document in list(self.catalogue.chapters):
            for heading in find(document.tree, Heading):
                path, mark, _ = heading.attributes.get("map", "").partition("#")
                if path and mark and heading.span:
                    # The room reports a name that leads nowhere.
                    with suppress(BookError):
                        self.embedded(path, document, heading.span)

    @property
    def title(self) -> str:
        return (self.catalogue and self._title) or str(self.context.book.manifest.title)

    @property
    def own_cover(self) -> tuple[OwnCover, Document] | None:
        """The covers that are typed in the book's one file, and that file."""
        documents = list(self.catalogue.listed)
        return (self._cover, documents[0]) if self._cover != OwnCover() and documents else None

    @property
    def swallowing_errors(self) -> list[Diagnostic]:
        """Errors that swallowed a chapter's headings, and so explain a reference to nothing."""
        broken = (document for document in self.catalogue.chapters if not document.is_whole)
        return [d for document in broken for d in document.diagnostics if d.severity == "error"]

    def select(self, entries: Sequence[Text] | None) -> list[ChapterSource]:
        """The chapters to print, with their files' faults reported."""
        report, catalogue = self.context.report, self.catalogue
        chosen = self._documents(entries, report)
        for document, _ in chosen:
            report.add(*document.diagnostics)
            self.admit(document)
        chapters: list[ChapterSource] = []
        seen: set[int] = set()
        for document, selection in chosen:
            span = selection.entry.span if selection.entry else None
            try:
                found = catalogue.chapters.get(document, [])
                if selection.anchor and found:
                    found = [self.section(catalogue.inside(document, selection.anchor))]
                parts: set[int] = {chapter.identity for chapter in found}
                parts |= {id(block) for each in found for block in each.body if level_of(block)}
                if parts & seen:
                    raise fault(f"`{selection.entry}` is listed twice", hint="remove one entry")
                seen |= parts
                chapters += found
            except BookError as error:
                if document.is_whole:
                    report.add(*error.placed(span).diagnostics)
        return chapters

    def admit(self, document: Document) -> None:
        """Make a file outside the book's own list known, because something names it."""
        if document not in self.catalogue.chapters:
            self.catalogue.add(chapters_of(document))
            self._rooms = None

    def embedded(self, name: str, here: Document | None, span: Span) -> list[ChapterSource]:
        """The file or section that an excerpt or an Obsidian embed names, listed or not."""
        path, _, anchor = name.partition("#")
        document = self.documents.of_file(self._file(path, span)) if path else here
        if not (document and document.file) or not self._is_shown(document.file):
            return []
        self.admit(document)
        chapters = self.catalogue.chapters.get(document, [])
        if anchor and chapters:
            try:
                target = self.catalogue.inside(document, anchor)
                return [
                    block_at(document, target.node)
                    if "^" in anchor and target.node
                    else self.section(target)
                ]
            except BookError as error:
                raise error.placed(span) from error
        return chapters

    def _file(self, name: str, span: Span) -> ChapterFile:
        book = self.context.book
        full = name if name.lower().endswith(MARKDOWN_SUFFIXES) else f"{name}.md"
        for path in book.location.beside(span.path, full), book.location.path(full):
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
        for path in book.original_files(MARKDOWN_SUFFIXES):
            folded = f"/{unicodedata.normalize('NFC', path)}".casefold()
            notes.setdefault(posixpath.basename(folded), []).append((folded, path))
        return notes

    def _is_shown(self, file: ChapterFile) -> bool:
        return self.context.book.variant.gm or not file.gm_only

    def section(self, target: Target) -> ChapterSource:
        """What stands under a heading."""
        if target is self.catalogue.openings[target.chapter]:
            return target.chapter
        if (section := section_at(target.document, target.node)) is None:
            hint = "name a heading that is not inside a box or a list"
            raise fault(f"`{target.typed_id or target.name}` is not a section", hint=hint)
        return section

    def _documents(
        self, entries: Sequence[Text] | None, report: Report
    ) -> list[tuple[Document, ChapterSelection]]:
        chosen = []
        for selection in self.documents.chapters.select(entries, report):
            file, is_named = selection.file, selection.entry is not None
            if not self._is_shown(file) or (not is_named and file.path in self._included):
                continue
            if not is_named and file.gm_only is None and file.path in self._embedded_for_gm:
                message = f"`{self._embedded_for_gm[file.path]}` embeds this file for the GM alone"
                hint = "put `gm: true` in its front matter to hide it, or `gm: false` to show it"
                report.error(f"{message}, but it is not hidden", file.text.span, hint)
            else:
                chosen.append((self.documents.of_file(file), selection))
        return chosen

    @cached_property
    def _users_of_files(self) -> list[Document]:
        """The files in the book's folder that may include or embed another, listed or not."""
        documents = []
        for path in (path for alike in self._notes.values() for _, path in alike):
            with suppress(BookError):
                file = self.documents.chapters.read(path)
                # What the original includes for the GM is no chapter of a translation either.
                for each in file, self.documents.chapters.original_of(file.path):
                    if each and _USES_A_FILE.search(each.text):
                        documents.append(self.documents.of_file(each))
        return documents

    @cached_property
    def _included(self) -> set[str]:
        """What another file includes is no chapter, even where a condition leaves it out."""
        includes = {d.path: d.expansion.sources.keys() - {d.path} for d in self._users_of_files}
        return {
            path
            for own, paths in includes.items()
            for path in paths
            if own not in includes.get(path, ())
        }

    @cached_property
    def _embedded_for_gm(self) -> dict[str, str]:
        """The files that only hidden text embeds, each with one of the files that does."""
        hidden: dict[str, str] = {}
        shown: set[str] = set()
        for document in () if self.context.book.variant.gm else self._users_of_files:
            assert document.file
            is_public = not document.file.gm_only and document.path not in self._included
            embeds = find(document.tree if is_public else (), NoteEmbed)
            visible = {embed.name.partition("#")[0].strip() for embed in embeds}
            is_checked = document.is_whole and document.path not in self._included
            for source in document.expansion.sources.values() if is_checked else ():
                for name in sorted(embedded_names(source)):
                    with suppress(BookError):
                        path = self._file(name, source.span()).path
                        if name in visible or path == document.path:
                            shown.add(path)
                        else:
                            hidden.setdefault(path, posixpath.basename(document.path))
        return {path: user for path, user in hidden.items() if path not in shown}
