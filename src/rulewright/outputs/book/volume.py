"""What handbooks and zines share: their parts, and the binding of those parts into a book."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.document.manuscript import Anchor, Chapter
from rulewright.document.nodes import Drawn, walk
from rulewright.document.writers.paper import estimate_digits
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.cover_art import with_art
from rulewright.outputs.book.spot_art import fill_holes
from rulewright.outputs.cover import CoverView
from rulewright.outputs.job import Job
from rulewright.pdf.stitch.stitched import Stitched
from rulewright.project.manifest import Volume
from rulewright.project.printing import Booklet
from rulewright.sources.places import split_at_places
from rulewright.theme.missing_glyphs import missing_glyphs
from rulewright.theme.page_design import PageDesign
from rulewright.typeset.density import Density
from rulewright.typeset.makeup.book import BookSection, book_pages, running_heads
from rulewright.typeset.parts import Part

TITLE_PAGE_BADNESS = 400
"""Of a page of titles or credits that is added so that the first chapter faces itself."""


@dataclass(frozen=True)
class Compositor:
    """Makes the parts of one handbook or zine, and binds them."""

    job: Job
    kind: str
    """`handbook`, `zine` or `minizine`: the class of each part's body."""
    design: PageDesign
    cover: CoverView
    chapters: Sequence[Chapter]
    density: Density = field(default_factory=Density)

    @cached_property
    def css(self) -> str:
        theme = self.job.context.theme
        return self.job.once("book css", lambda: theme.stylesheet("pages", "art", "cover"))

    @cached_property
    def room(self) -> int:
        """Each page number is given as many digits as we expect the last page to have."""
        return estimate_digits(self.chapters, self.design)

    @cached_property
    def terms(self) -> list[Anchor]:
        """What the index lists."""
        return [term for chapter in self.chapters for term in chapter.terms]

    def part(self, name: str, layout: str, **values: object) -> Part:
        templates = self.job.context.templates
        html = templates.render(
            f"layouts/{layout}.html", kind=self.kind, design=self.design, **values
        )
        return replace(self.job.part(name, html, self.css), density=self.density)

    def cover_part(self, layout: str) -> Part:
        is_face = layout in ("front-cover", "back-cover")
        cover = with_art(self.job, self.cover, self.kind, self.design) if is_face else self.cover
        has_own_art = bool(self.job.book.manifest.spot_art)
        return self.part(layout.replace("-", " "), layout, cover=cover, has_own_art=has_own_art)

    def listed(self, depth: int) -> int:
        """How many lines contents of that many levels would have."""
        return sum(1 + sum(mark.level <= depth for mark in c.headings) for c in self.chapters)

    def contents(
        self,
        depth: int,
        ordinals: Mapping[str, int] | None = None,
        tables: Sequence[Anchor] = (),
        index_id: str | None = None,
    ) -> Part:
        return self.part(
            "contents",
            "contents",
            chapters=self.chapters,
            depth=depth,
            ordinals=ordinals or {},
            tables=tables,
            index_id=index_id,
            room=self.room + 1,
            listed=self.listed(depth),
        )

    def page_number(self, target: str, goes_on: bool = False) -> Markup:
        """What follows a reference. A pamphlet's panels have no numbers."""
        if self.kind == "pamphlet":
            return Markup()
        templates = self.job.context.templates
        return templates.render(
            "layouts/page-number.html", target=target, room=self.room, goes_on=goes_on
        )

    def check_glyphs(self) -> None:
        """The audit would say the same, but this needs no layout, so `check` can say it too."""
        context = self.job.context
        for chapter in self.chapters if context.is_for_print else ():
            key = "characters", self.job.book.id, chapter.span
            own = context.cache.keep(key, partial(_characters_in, chapter), chapter)
            if context.theme.unprintable(own):
                self._report_missing_glyphs(chapter)

    def _report_missing_glyphs(self, chapter: Chapter) -> None:
        """Each font that a chapter needs is named once, at the first line that needs it."""
        job, causes = self.job, set()
        for text, span in _texts(chapter):
            for place, piece in split_at_places(text, f"{span.path}:{span.line}"):
                lacked = job.context.theme.unprintable(piece)
                for missing in missing_glyphs(lacked, job.book.manifest.language):
                    if missing.cause not in causes:
                        causes.add(missing.cause)
                        job.report.error(missing.message, job.span_of(place), missing.hint)

    def furniture(self, heads: Iterable[str]) -> Part:
        """A page for each strip of running head and folio, in the order of `makeup.book`."""
        return self.part(
            "running heads", "furniture", title=self.cover.title, heads=list(dict.fromkeys(heads))
        )

    def fillers(self, layout: str, count: int) -> list[BookSection]:
        """Pages for notes, which have a folio, or blank ones."""
        typesets = self.job.lay_out([self.part(layout, layout) for _ in range(count)])
        return [BookSection(typeset, "" if layout == "notes" else None) for typeset in typesets]

    def bind(
        self,
        sections: Sequence[BookSection],
        numbers: Mapping[str, int] | None = None,
        tabs: Part | None = None,
    ) -> Stitched:
        from rulewright.pdf.stitch.binder import Binding

        has_folios = any(section.head is not None for section in sections)
        wanted = self.furniture(running_heads(sections)) if has_folios else None, tabs
        laid = iter(self.job.lay_out([part for part in wanted if part]))
        furniture, tab_pages = (next(laid) if part else None for part in wanted)
        # A pamphlet's panels would show a hard join at each fold.
        spot_art = fill_holes(self.job, self.design, sections, self.kind != "pamphlet")
        cover_label = self.job.context.labels["cover"] if sections[0].is_cover else None
        pages = list(book_pages(sections, furniture, tab_pages, spot_art))
        binding = Binding(self.design.shift, pages, cover_label, numbers or {})
        cover = self.cover
        return self.job.stitch(
            [s.typeset for s in sections],
            binding=binding,
            title=cover.title,
            version=cover.version,
            isbn=cover.barcode.digits if cover.barcode else "",
        )


def _texts(chapter: Chapter) -> list[tuple[str, Span]]:
    texts, span = [(chapter.title, chapter.span)], chapter.span
    for node in walk(chapter.body):
        span = node.span or span
        texts += [(child, span) for child in node.children if isinstance(child, str)]
        texts += [(node.html, span)] if isinstance(node, Drawn) else []
    return texts


def _characters_in(chapter: Chapter) -> str:
    return "".join(set("".join([text for text, _ in _texts(chapter)])))


def finish_volume(
    job: Job, stem: str, pdf: Stitched, volume: Volume, booklet: Booklet | None, back_cover: bool
) -> list[Artifact]:
    """The pages in reading order, and imposed in each way that was asked for."""
    imposed = []
    if booklet:
        from rulewright.pdf.impose.booklet import impose_booklet

        sheets = impose_booklet(pdf.open(), booklet, job.report, back_cover=back_cover)
        imposed.append(job.finish(f"{stem}-booklet", sheets))
    if volume.spreads and job.edition.name == "digital":
        from rulewright.pdf.impose.spreads import impose_spreads

        imposed.append(job.finish(f"{stem}-spreads", impose_spreads(pdf.open())))
    return [job.finish(stem, pdf, bound=True), *imposed]
