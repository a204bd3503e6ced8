"""What handbooks and zines share: their parts, and the binding of those parts into a book."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from rulewright.book.manifest import Volume
from rulewright.book.printing import Booklet
from rulewright.pdf.parts import Part, Task, Typeset
from rulewright.pipeline.job import Job
from rulewright.pipeline.store import Artifact
from rulewright.render.cover import CoverView
from rulewright.render.manuscript import Anchor, Chapter
from rulewright.render.places import split_at_places
from rulewright.render.print.page_design import PageDesign
from rulewright.render.print.writer import PrintWriter, estimate_digits
from rulewright.render.prose.nodes import Drawn, walk
from rulewright.render.typefaces import MISSING_GLYPH_HINT, missing_glyphs

if TYPE_CHECKING:
    import pikepdf

    from rulewright.pdf.stitch.binder import Gathering


@dataclass(frozen=True)
class Section:
    """A laid-out part, and what its pages wear."""

    typeset: Typeset
    head: str | None = None
    """The running head of its right-hand pages. With `None` they are bare: no head, no folio."""
    is_cover: bool = False


@dataclass(frozen=True)
class Compositor:
    job: Job
    kind: str
    """`handbook`, `zine` or `minizine`: the class of each part's body."""
    design: PageDesign
    cover: CoverView
    chapters: Sequence[Chapter]

    @cached_property
    def _css(self) -> str:
        return self.job.context.theme.stylesheet("pages", "cover")

    @cached_property
    def room(self) -> int:
        """The digits kept for a page number."""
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
        return self.job.part(name, html, self._css)

    @cached_property
    def _gathering(self) -> Gathering:
        from rulewright.pdf.stitch.binder import Gathering

        return Gathering()

    def lay_out(self, tasks: Sequence[Task]) -> list[Typeset]:
        """As the job does, and each part is made ready for `bind` while the rest are awaited."""
        return self.job.lay_out(tasks, lambda typeset: self._gathering.add(typeset))

    def cover_part(self, layout: str) -> Part:
        return self.part(layout.replace("-", " "), layout, cover=self.cover)

    def bodies(self) -> list[tuple[Chapter, Markup]]:
        def page_number(target: str) -> Markup:
            templates = self.job.context.templates
            return templates.render("layouts/page-number.html", target=target, room=self.room)

        writer = PrintWriter(page_number)
        return [(chapter, writer.write(chapter.body)) for chapter in self.chapters]

    def check_glyphs(self) -> None:
        """The audit would say the same, but this needs no layout, so `check` can say it too."""
        characters = self.job.context.theme.characters
        for chapter in self.chapters:
            texts, span = [(chapter.title, chapter.span)], chapter.span
            for node in walk(chapter.body):
                span = node.span or span
                texts += [(child, span) for child in node.children if isinstance(child, str)]
                texts += [(node.html, span)] if isinstance(node, Drawn) else []
            if not missing_glyphs("".join([text for text, _ in texts]), characters):
                continue
            for text, span in texts:
                for place, piece in split_at_places(text, f"{span.path}:{span.line}"):
                    for message in missing_glyphs(piece, characters):
                        self.job.report.error(message, self.job.span_of(place), MISSING_GLYPH_HINT)

    def furniture(self, heads: Iterable[str]) -> Task:
        """Folios alone on the right and the left, the left running head, then each right one."""
        return self.part(
            "running heads", "furniture", title=self.cover.title, heads=list(dict.fromkeys(heads))
        )

    def fillers(self, layout: str, count: int) -> list[Section]:
        """Pages for notes, which have a folio, or blank ones."""
        typesets = self.job.lay_out([self.part(layout, layout) for _ in range(count)])
        return [Section(typeset, "" if layout == "notes" else None) for typeset in typesets]

    def bind(
        self, sections: Sequence[Section], numbers: Mapping[str, int] | None = None
    ) -> pikepdf.Pdf:
        from rulewright.pdf.stitch.binder import Binding

        titles = list(dict.fromkeys(section.head for section in sections if section.head))
        heads: dict[int, int | None] = {}
        index = 0
        for section in sections:
            for page in range(section.typeset.page_count):
                is_left = index % 2
                if section.is_cover or page in section.typeset.facts["plates"]:
                    pass
                elif section.head is None:
                    heads[index] = None
                elif not section.head or page == 0:  # A first page has its title instead.
                    heads[index] = is_left
                else:
                    heads[index] = 2 if is_left else 3 + titles.index(section.head)
                index += 1
        [furniture] = self.job.lay_out([self.furniture(titles)])
        cover_label = self.job.context.labels["cover"] if sections[0].is_cover else None
        binding = Binding(self.design.shift, furniture, heads, cover_label, numbers or {})
        return self.job.stitch(
            [s.typeset for s in sections],
            binding=binding,
            title=self.cover.title,
            gathering=self._gathering,
        )


def finish_volume(
    job: Job, stem: str, pdf: pikepdf.Pdf, volume: Volume, booklet: Booklet | None, back_cover: bool
) -> list[Artifact]:
    """The pages in reading order, and imposed in each way that was asked for."""
    from rulewright.pdf.impose.booklet import impose_booklet
    from rulewright.pdf.impose.spreads import impose_spreads

    imposed = []
    if booklet:
        imposed.append(
            job.finish(
                f"{stem}-booklet", impose_booklet(pdf, booklet, job.report, back_cover=back_cover)
            )
        )
    if volume.spreads and job.edition.name == "digital":
        imposed.append(job.finish(f"{stem}-spreads", impose_spreads(pdf)))
    return [job.finish(stem, pdf, bound=True), *imposed]
