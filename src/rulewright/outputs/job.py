"""What an output is given: one book in one edition, and the means to lay it out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from rulewright.context import Context
from rulewright.diagnostics import BookError, Diagnostic, Report, Span, UsageError
from rulewright.document.cells import cell_text
from rulewright.document.manuscript import Manuscript
from rulewright.document.prose import Prose
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.cover import CoverView, cover_view
from rulewright.outputs.request import Progress, Request, unreported
from rulewright.pdf.stitch.stitched import Stitched, save
from rulewright.pictures.assets import asset_paths
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.project.manifest import Handbook, Manifest
from rulewright.project.paper import A4, Paper, parse_paper
from rulewright.sources.places import insert_before_place, read_place
from rulewright.theme.missing_glyphs import lacking
from rulewright.theme.page_design import PageDesign, design_pages, for_spreads
from rulewright.theme.symbols import unusual_characters
from rulewright.typeset.batches import WholePart
from rulewright.typeset.part_pdf import SourceMap, block_areas
from rulewright.typeset.parts import Part, Task, Typeset, make_part, place_of
from rulewright.typeset.pool.layout_pool import LayoutPool

if TYPE_CHECKING:
    import pikepdf

    from rulewright.pdf.stitch.binder import Binding

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    """One book, in one variant and one edition."""

    context: Context
    request: Request
    layout_pool: LayoutPool
    progress: Progress = unreported
    page_counts: dict[str, int] = field(default_factory=dict)
    """Of the PDFs finished so far, by stem."""
    _results: dict[str, Any] = field(default_factory=dict)
    _places: dict[Typeset, Sequence[str]] = field(default_factory=dict)

    @property
    def book(self) -> Book:
        return self.context.book

    @property
    def edition(self) -> Edition:
        return self.context.edition

    @property
    def report(self) -> Report:
        return self.context.report

    @property
    def draft(self) -> bool:
        return self.request.draft

    @cached_property
    def handbook(self) -> Handbook:
        """The manifest's settings, with what the command line changes."""
        own = self.book.manifest.outputs.handbook or _in_place_of_handbook(self.book.manifest)
        paper, columns = self.paper or own.paper, self.request.columns or own.columns
        return own.model_copy(update={"paper": paper, "columns": columns})

    @property
    def is_restyled(self) -> bool:
        """Whether the command line asks for other pages than the book was written to fit."""
        manifest = self.book.manifest
        own = manifest.outputs.handbook or manifest.outputs.zine or Handbook()
        asked = (
            self.paper or own.paper,
            self.request.columns or own.columns,
            self.context.theme.name,
        )
        return bool(self.request.options) or asked != (own.paper, own.columns, manifest.theme)

    @cached_property
    def design(self) -> PageDesign:
        own, edition, theme = self.handbook, self.edition, self.context.theme.page
        defaults = for_spreads(theme) if own.layout == "spreads" else theme
        if own.tabs is not None:
            defaults = defaults.model_copy(update={"tabs": own.tabs})
        return design_pages(
            own.paper,
            edition,
            own.columns,
            own.type_size,
            own.margins,
            gutter=edition.gutter,
            defaults=defaults,
        )

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.context, self.design.chart_measure)

    @cached_property
    def manuscript(self) -> Manuscript:
        return self.prose.manuscript(self.handbook.chapters, cover=self.book.manifest.cover)

    @property
    def title(self) -> str:
        """Loose Markdown has no manifest, but may have a heading to take a title from."""
        return self.book.manifest.title if self.book.has_manifest else self.manuscript.title

    @cached_property
    def cover(self) -> CoverView:
        return cover_view(self.context, self.prose, self.handbook, self.title)

    @cached_property
    def paper(self) -> Paper | None:
        """The paper named on the command line."""
        try:
            return parse_paper(self.request.paper) if self.request.paper else None
        except ValueError as error:
            raise UsageError(*error.args) from error

    def desk_paper(self, configured: Paper | None, landscape: bool = False) -> Paper:
        """The paper for a screen, a sheet or cards. Unless configured, it goes with the book's.

        Beside a book, a small `--paper` such as A5 means the desk sheet that it is folded from.
        """
        if configured is None:
            outputs = self.book.manifest.outputs
            desk = (outputs.handbook or outputs.zine or Handbook()).paper.desk_sheet
            configured = desk.landscape if landscape else desk
        if self.paper is None:
            return configured
        with_book = self.request.wants("handbook") or self.request.wants("zine")
        is_small = self.paper.portrait.width < A4.width - 1
        if with_book and is_small:
            return self.paper.desk_sheet.turned_like(configured)
        # A bare name changes the paper and leaves the direction alone.
        is_bare = re.fullmatch(r"(?i)\s*([ab]\d|letter|legal|tabloid)\s*", self.request.paper or "")
        return self.paper.turned_like(configured) if is_bare else self.paper

    def warn_if_no_chapters(self) -> None:
        if not self.manuscript.chapters and not self.report.errors:
            hint = "a chapter is a file whose name ends in .md"
            self.report.warn(f"`{self.book.id}` has no chapters", self.book.manifest.origin, hint)

    def once(self, name: str, compute: Callable[[], T]) -> T:
        """Share a result between an output's check, its PDFs and its web pages."""
        if name not in self._results:
            self._results[name] = compute()
        result: T = self._results[name]
        return result

    def part(self, name: str, html: str, css: str) -> Part:
        files, artist = self.book.files, self.context.artist
        theme = self.context.theme
        # A bullet such as ◾ counts as an emoji, but in a style sheet it is not meant as one.
        in_styles = self.once(css, lambda: lacking(unusual_characters("", css), theme.characters))
        if in_styles or theme.needs_symbols(self._characters_in(html)):
            css += self.once("symbol fonts", theme.symbol_font_rules)
        return make_part(str(name), html, css, files, self.edition.image_ppi, artist)

    def _characters_in(self, html: str) -> set[str]:
        """Those beyond ASCII, in a part's text and in its SVG pictures."""
        found = unusual_characters(html)
        for path in (path for path in asset_paths(html) if path.lower().endswith(".svg")):
            found |= self.once(path, partial(self._characters_in_picture, path))
        return found

    def _characters_in_picture(self, path: str) -> set[str]:
        return unusual_characters(self.book.files.read_asset(path).decode(errors="ignore"))

    def lay_out(self, parts: Sequence[Part | Task]) -> list[Typeset]:
        """In the pool and through the cache. The audit's faults go to the report."""
        tasks = list(map(_as_task, parts))
        return self.reported(tasks, self.try_out(tasks))

    def try_out(self, parts: Sequence[Part | Task]) -> list[Typeset]:
        """The same with no report, for layouts that may not be used.

        Other outputs have their turn while this one waits.
        """
        tasks, progress = list(map(_as_task, parts)), partial(self.progress, self.book.id)
        results = dict(self.layout_pool.lay_out(tasks, self.context.cache, progress))
        self._places.update({result: tasks[n].part.places for n, result in results.items()})
        return [results[position] for position in range(len(tasks))]

    def is_laid_out(self, part: Part) -> bool:
        """Whether this process has its pages already."""
        return self.context.cache.has_kept(_as_task(part).key())

    def reported(self, tasks: Sequence[Task], typesets: Sequence[Typeset]) -> list[Typeset]:
        """Report the audit's faults. In a draft, the results have them marked."""
        for task, typeset in zip(tasks, typesets, strict=True):
            self.report.add(*(self._located(found, task.part) for found in typeset.diagnostics))
        if self.draft and any(typeset.diagnostics for typeset in typesets):
            return self.try_out([self._marked(*pair) for pair in zip(tasks, typesets, strict=True)])
        return list(typesets)

    def _located(self, found: Diagnostic, part: Part) -> Diagnostic:
        manifest = self.book.manifest
        place = place_of(found)
        span = None if place is None else self.span_of(part.places[place])
        if span is None and found.severity == "error":
            # What we add, such as a running head, can go wrong only through the book's settings.
            span = (manifest.css[-1].span if manifest.css else manifest.origin) or self._first_line
        return replace(found, span=span)

    @property
    def _first_line(self) -> Span | None:
        return next((chapter.span for chapter in self.manuscript.chapters), None)

    def span_of(self, place: str) -> Span:
        """The line that a `data-at` attribute names, with its text."""
        span = read_place(place)
        try:
            holder = self.book.files.holder(span.path)
            text = holder.read_text(span.path, encoding=self.book.manifest.encoding)
        except BookError:
            return span
        return text.source.span(span.line)

    def _marked(self, task: Task, typeset: Typeset) -> Task:
        """A part with its layout's errors printed where they are."""
        if not isinstance(task, WholePart):
            return task
        html = task.part.html
        for found in (found for found in typeset.diagnostics if found.severity == "error"):
            mark = self.context.templates.render("layouts/fault.html", message=found.message)
            html = insert_before_place(html, str(place_of(found)), mark)
        return replace(task, part=replace(task.part, html=html))

    def stitch(
        self,
        typesets: Sequence[Typeset],
        subtitle: str = "",
        binding: Binding | None = None,
        title: str | None = None,
        version: str = "",
        isbn: str = "",
    ) -> Stitched:
        from rulewright.pdf.stitch.binder import stitch
        from rulewright.pdf.stitch.metadata import Metadata

        manifest = self.book.manifest
        full_title = ": ".join(filter(None, [title or cell_text(manifest.title), subtitle]))
        metadata = Metadata(full_title, manifest.authors, manifest.language, version, isbn)
        pdf = stitch(typesets, metadata, self.book.files, self.context.cache, binding)
        parts = [(typeset.pdfs, self._places.get(typeset, ())) for typeset in typesets]
        return replace(pdf, sources=partial(block_areas, parts))

    def finish(
        self, stem: str, pdf: Stitched | pikepdf.Pdf, bound: bool = False, sources: SourceMap = list
    ) -> Artifact:
        """`bound` says that the pages are a book's. A `Stitched` has its own `sources`."""
        path = f"{stem}{self.edition.suffix}.pdf"
        count = len(pdf.page_hashes if isinstance(pdf, Stitched) else pdf.pages)
        self.page_counts[stem] = count
        if self.edition.name == "press":
            from rulewright.pdf.press.finish import finish

            pdf = pdf.open() if isinstance(pdf, Stitched) else pdf
            return Artifact(
                path, finish(pdf, stem, self.book, self.edition, self.report, bound), count
            )
        if isinstance(pdf, Stitched):
            return Artifact(path, pdf.data, count, page_hashes=pdf.page_hashes, sources=pdf.sources)
        return Artifact(path, save(pdf), count, sources=sources)


def _in_place_of_handbook(manifest: Manifest) -> Handbook:
    """With no handbook, the web edition and the EPUB hold what the zine does."""
    if not (zine := manifest.outputs.zine):
        return Handbook()
    own = {"title": zine.title, "subtitle": zine.subtitle, "chapters": zine.chapters}
    return Handbook().model_copy(update=own | {"numbered": False})


def _as_task(work: Part | Task) -> Task:
    return WholePart(work) if isinstance(work, Part) else work
