"""What the outputs call to turn the author's Markdown into resolved trees, or into HTML."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from markupsafe import Markup, escape

from rulewright.context import Context
from rulewright.diagnostics import BookError, Span, Text
from rulewright.document.cells import cell_html
from rulewright.document.chapter_set import ChapterSet
from rulewright.document.excerpts import Excerpt, SectionPart, cut_excerpt
from rulewright.document.inside_covers import inside_picture, inside_text
from rulewright.document.manuscript import Chapter, Manuscript
from rulewright.document.nodes import (
    Content,
    ErrorMarker,
    Footnote,
    Node,
    Paragraph,
    Picture,
    TagCall,
    find,
    plain_text,
    rewrite,
)
from rulewright.document.outline import ChapterSource, with_title_notes
from rulewright.document.passes.catalogue import Target
from rulewright.document.passes.drop_caps import with_drop_caps
from rulewright.document.passes.glossary import GlossaryEntry, glossary_chapter, glossary_entries
from rulewright.document.passes.lists import listed_in
from rulewright.document.passes.placing import Placer
from rulewright.document.passes.references import Resolver
from rulewright.document.passes.rows import RowAnchors
from rulewright.document.passes.typography import curled
from rulewright.document.rolling.tables import RollTables
from rulewright.document.tags.figure_cache import FigureCache
from rulewright.document.writers.html import HtmlWriter
from rulewright.figures.figures import Figure, FigureMaker
from rulewright.project.manifest import Cover
from rulewright.sources.schema import Model

_JUST_WORDS = re.compile(r"(?:[^\W_\u0590-\u08ff]|[ ,()/?!-])*")


class Prose:
    """Errors go to the context's report, and leave a marker in what is returned."""

    def __init__(self, context: Context, measure: float | None = None) -> None:
        """`measure` is the width of a column in em, for charts to fill."""
        self._context, self._measure = context, measure
        self._chapters = ChapterSet(context)
        self.quotes = self._chapters.documents.settings.quotes
        self._writer = HtmlWriter()

    def at_measure(self, measure: float) -> Prose:
        """For columns of another width, without reading the chapters again."""
        other = Prose(self._context, measure)
        other._chapters = self._chapters
        return other

    @cached_property
    def figure_maker(self) -> FigureMaker:
        """Draws figures that stand outside any chapter, and are not cached."""
        line, write = self._outside_chapters.line, self._writer.inner
        return FigureMaker(
            self._context,
            lambda text, span: Markup(write(line(text, span, as_cell=True))),
            lambda text, span: Markup(write(line(text, span))),
            measure=self._measure,
        )

    @cached_property
    def _figures(self) -> FigureCache:
        """Their cells are resolved after the cache, since links depend on the rest of the book."""

        cell = partial(cell_html, quotes=self.quotes)
        line = partial(cell, is_line=True)
        return FigureCache(FigureMaker(self._context, cell, line, measure=self._measure))

    @cached_property
    def _outside_chapters(self) -> Resolver:
        nothing = self._chapters.documents.of_text(Text(""), inline=False)
        # A link in a cell prints as its words here, wherever it leads.
        return Resolver(self._chapters, self._figures, nothing, warns_of_dead_links=False)

    def drawn(self, options: Model, place: object, draw: Callable[[FigureMaker], Figure]) -> Figure:
        """A table or a chart, through the cache. `place` is all else that `draw` depends on."""
        # An option that was typed may mean more than the same value by default.
        figure = self._figures.drawn(repr((options, sorted(options.model_fields_set), place)), draw)
        html = self._writer.inner([self._outside_chapters.drawn(figure.html)])
        return replace(figure, html=Markup(html))

    def manuscript(
        self,
        entries: Sequence[Text] | None = None,
        *,
        glossary: bool = True,
        cover: Cover | None = None,
    ) -> Manuscript:
        """The whole book, or the files, folders and sections that `entries` name.

        With a `cover`, the files that it names for its inner sides are printed there instead.
        """
        cover = cover or Cover()
        sides = {"inside_front": cover.inside_front, "inside_back": cover.inside_back}
        inside = {side: inside_text(self._chapters, entry) for side, entry in sides.items()}
        moved = [source for own in inside.values() for source in own]
        files = {source.document for source in moved}
        kept = [source for source in self._chapters.select(entries) if source.document not in files]
        sources, catalogue = kept + moved, self._chapters.catalogue
        printed: dict[Target, str] = {}
        for source in sources:
            own = printed[self._opening(source)] = catalogue.ids[self._opening(source)]
            printed |= dict.fromkeys(catalogue.within(filter(None, [source.heading])), own)
            printed |= {t: catalogue.ids[t] for t in catalogue.within(with_title_notes(source))}
        anchors = RowAnchors(sources)
        resolved = {source: self._chapter(source, printed, anchors) for source in sources}
        # Only now is it known which rows of tables are referred to, and so need an id.
        resolved |= {s: self._chapter(s, printed, anchors) for s in anchors.sources_to_mark()}
        chapters = [resolved[source][0] for source in kept]
        defined = [entry for _, entries in resolved.values() for entry in entries]
        if glossary and defined:
            chapters.append(glossary_chapter(defined, self._glossary_id, self._context))
        front, back = (
            inside_picture(self._chapters, entry, side)
            or tuple(replace(resolved[source][0], numbered=False) for source in inside[side])
            for side, entry in sides.items()
        )
        rolls = RollTables(self._context.book.rules, [*front, *chapters, *back])
        self._context.report.add(*rolls.warnings, *(loop.diagnostic for loop in rolls.loops))
        return Manuscript(self._chapters.title, tuple(chapters), front, back)

    @cached_property
    def _placer(self) -> Placer:
        context = self._context
        return Placer(context.report, context.theme.own_classes, not context.edition.saves_ink)

    @cached_property
    def _glossary_id(self) -> str:
        return self._chapters.catalogue.claim("glossary")

    def _opening(self, source: ChapterSource) -> Target:
        catalogue = self._chapters.catalogue
        return (source.heading and catalogue.target_at(source.heading)) or catalogue.openings[
            source
        ]

    def _chapter(
        self, source: ChapterSource, printed: dict[Target, str], anchors: RowAnchors
    ) -> tuple[Chapter, list[GlossaryEntry]]:
        opening = self._opening(source)
        resolver = Resolver(self._chapters, self._figures, source.document, printed, anchors)
        title = resolver.title_of(opening)
        # The layout repeats a title, so its terms are filed under the chapter itself.
        heading = rewrite(source.heading.children, _without_footnotes) if source.heading else ()
        title_terms = resolver.resolve(tuple(find(heading, TagCall)))
        body = self._placer.placed(resolver.resolve(with_title_notes(source)))
        pages, columns = self._placer.section(source.heading) if source.heading else (None, None)
        listed = listed_in(title_terms + body)
        defines = any(call.name == "define" for call in source.document.expansion.calls.values())
        chapter = Chapter(
            printed[opening],
            plain_text(title),
            self._writer.write(title),
            with_drop_caps(body, self._context.theme.drop_caps),
            source.span,
            headings=tuple(listed.headings),
            tables=tuple(listed.tables),
            terms=tuple(listed.terms),
            section=curled(source.section, self.quotes),
            numbered=source.numbered,
            pages=pages,
            columns=columns,
        )
        return chapter, list(glossary_entries(title_terms + body)) if defines else []

    @cached_property
    def own_cover(self) -> dict[str, Markup]:
        """The parts of an `OwnCover` that it has, as HTML, and its pictures as their addresses."""
        if not (found := self._chapters.own_cover):
            return {}
        cover, document = found
        resolve = Resolver(self._chapters, self._figures, document).resolve
        texts = {"subtitle": cover.subtitle, "credits": cover.credits, "back": cover.back}
        parts = {name: self._writer.write(resolve(text)) for name, text in texts.items()}
        for name, art in ("art", cover.art), ("back_art", cover.back_art):
            for picture in find(resolve((art,) if art else ()), Picture):
                parts[name] = Markup(picture.source)
        return parts

    def blocks(self, text: Text) -> Content:
        """Markdown from a YAML string, with no ids and no links into the book."""
        return self._resolved(text, self._figures, inline=False)

    def fragment(self, text: Text) -> Markup:
        """The same as HTML."""
        return self._writer.write(self.blocks(text))

    def inline(self, text: Text) -> Markup:
        """The same for a title or a label, with no paragraph around it."""
        return self._inline(text, self._figures)

    def emblem(self, text: Text) -> Markup:
        """As `inline`, with dice drawn for a page of the solid colour."""
        return self._inline(text, self._figures.on_solid())

    def _inline(self, text: Text, figures: FigureCache) -> Markup:
        if _JUST_WORDS.fullmatch(text):
            return escape(text.strip())
        blocks = self._resolved(text, figures, inline=True)
        if all(isinstance(block, Paragraph) for block in blocks):
            blocks = rewrite(blocks, lambda paragraph: paragraph.children)
        return self._writer.write(blocks)

    def _resolved(self, text: Text, figures: FigureCache, inline: bool) -> Content:
        text = text if isinstance(text, Text) else Text(text)
        document = self._chapters.documents.of_text(text, inline)
        self._context.report.add(*document.diagnostics)
        return Resolver(self._chapters, figures, document).resolve(document.tree)

    def excerpt(
        self, reference: Text, only: SectionPart | None = None, subsections: bool = True
    ) -> Excerpt:
        """A file, a section or a block, named as for `ref`."""
        try:
            return cut_excerpt(self._chapters, self._figures, reference, only, subsections)
        except BookError as error:
            errors = self._chapters.swallowing_errors or error.placed(reference.span).diagnostics
            self._context.report.add(*errors)
            marker = ErrorMarker((error.diagnostics[0].message,), span=reference.span)
            return Excerpt((str(reference),), (marker,))

    def picture(self, name: Text) -> str:
        """The project path of a picture in the book's folder. Raises if it will not print."""
        return self._chapters.pictures.checked(self._context.book.location.path(name), name.span)

    def picture_in_cell(self, name: str, span: Span) -> str:
        """The same for a name in a table, which may also be beside the table's file."""
        return self._chapters.pictures.checked(self._chapters.pictures.found(name, span), span)


def _without_footnotes(node: Node) -> Content | None:
    return () if isinstance(node, Footnote) else None
