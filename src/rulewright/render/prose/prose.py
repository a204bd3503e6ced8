"""What the outputs call to turn the author's Markdown into HTML."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup, escape

from rulewright.book.locate import MARKDOWN_SUFFIXES
from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.render.context import Context
from rulewright.render.figures.figures import Figure, Figures
from rulewright.render.manuscript import Chapter, Manuscript
from rulewright.render.prose.catalogue import Target
from rulewright.render.prose.cells import cell_html, line_html
from rulewright.render.prose.figure_cache import FigureCache
from rulewright.render.prose.findings import Definition
from rulewright.render.prose.glossary import glossary_chapter
from rulewright.render.prose.library import Library
from rulewright.render.prose.outline import Draft
from rulewright.render.prose.pieces import Piece, Slot, slots_in
from rulewright.render.prose.quotes import curled
from rulewright.render.prose.tree import plain_text, tagged
from rulewright.render.prose.writing import Writer
from rulewright.sources.schema import Model

_JUST_WORDS = re.compile(r"(?:[^\W_]|[ ,()/?!-])*")
_PARAGRAPH_TAG = re.compile(r"</?p(?: [^>]*)?>")


@dataclass(frozen=True)
class Excerpt:
    title: str
    title_html: Markup
    html: Markup
    span: Span


class Prose:
    """Faults go to the context's report, and leave a `.fault` marker in the HTML."""

    def __init__(self, context: Context, measure: float | None = None) -> None:
        """`measure` is the width of a column in em, for charts to fill."""
        self._context, self._measure = context, measure
        self._library = Library(context)

    def at_measure(self, measure: float) -> Prose:
        """For columns of another width, without reading the chapters again."""
        other = Prose(self._context, measure)
        other._library = self._library
        return other

    @cached_property
    def figure_maker(self) -> Figures:
        quotes = self._library.documents.settings.quotes
        return Figures(
            self._context,
            lambda text, _: cell_html(text),
            lambda text, _: line_html(text, quotes),
            measure=self._measure,
        )

    @cached_property
    def _figures(self) -> FigureCache:
        return FigureCache(self.figure_maker)

    def drawn(self, options: Model, place: object, draw: Callable[[Figures], Figure]) -> Figure:
        """A table or a chart, through the cache. `place` is all else that `draw` depends on."""
        # An option that was typed may mean more than the same value by default.
        return self._figures.drawn(repr((options, sorted(options.model_fields_set), place)), draw)

    def manuscript(
        self, entries: Sequence[Text] | None = None, *, glossary: bool = True
    ) -> Manuscript:
        """The whole book, or the files, folders and sections that `entries` name."""
        drafts, catalogue = self._library.drafts(entries), self._library.catalogue
        printed: dict[Target, str] = {}
        for draft in drafts:
            body = _with_title_notes(draft)
            own = printed[self._opening(draft)] = catalogue.ids[self._opening(draft)]
            printed |= dict.fromkeys(catalogue.within([draft.heading or ""]), own)
            printed |= {target: catalogue.ids[target] for target in catalogue.within(body)}
        definitions: list[Definition] = []
        chapters = [self._chapter(draft, printed, definitions) for draft in drafts]
        if glossary and definitions:
            chapters.append(glossary_chapter(definitions, self._glossary_id, self._context))
        return Manuscript(self._library.title, tuple(chapters))

    @cached_property
    def _glossary_id(self) -> str:
        return self._library.catalogue.claim("glossary")

    def _opening(self, draft: Draft) -> Target:
        catalogue = self._library.catalogue
        return catalogue.by_slot[draft.heading] if draft.heading else catalogue.openings[draft]

    def _chapter(
        self, draft: Draft, printed: dict[Target, str], defined: list[Definition]
    ) -> Chapter:
        document, opening = draft.document, self._opening(draft)
        writer = Writer(self._library, self._figures, document, printed)
        id = self._library.catalogue.ids[opening]
        title = writer.title_of(opening)
        if draft.heading:
            # The layout repeats a title, so its terms are filed under the chapter itself.
            noted = set(slots_in(_with_title_notes(draft)))
            embeds = (slot for slot in slots_in(draft.heading.children) if slot.tag == "embed")
            writer.write(slot for slot in embeds if slot not in noted)
        found = writer.findings
        html = writer.write(_with_title_notes(draft))
        defined += found.definitions
        return Chapter(
            id,
            plain_text(title),
            Markup(title),
            Markup(html.strip()),
            document.span(draft.heading.line if draft.heading else 0),
            headings=tuple(found.headings),
            tables=tuple(found.tables),
            terms=tuple(found.terms),
            section=curled(draft.section, self._library.documents.settings.quotes),
            numbered=draft.numbered,
            charts=found.charts,
        )

    def fragment(self, text: Text) -> Markup:
        """Blocks of Markdown from a YAML string, with no ids and no links into the book."""
        return Markup(self._written(text, self._figures, inline=False))

    def inline(self, text: Text) -> Markup:
        """The same for a title or a label, with no paragraph around it."""
        return self._inline(text, self._figures)

    def emblem(self, text: Text) -> Markup:
        """As `inline`, with dice drawn for a page of the solid colour."""
        return self._inline(text, FigureCache(self.figure_maker.on_solid()))

    def _inline(self, text: Text, figures: FigureCache) -> Markup:
        if _JUST_WORDS.fullmatch(text):
            return escape(text.strip())
        html = self._written(text, figures, inline=True)
        return Markup(html if "<figure" in html else _PARAGRAPH_TAG.sub("", html))

    def _written(self, text: Text, figures: FigureCache, inline: bool) -> str:
        text = text if isinstance(text, Text) else Text(text)
        document = self._library.documents.of_text(text, inline)
        self._context.report.add(*document.faults)
        return Writer(self._library, figures, document).write(document.pieces).strip()

    def excerpt(self, reference: Text) -> Excerpt:
        """A section or a file, named as for `ref`. Its own headings start at the third level."""
        library, span = self._library, reference.span
        try:
            if reference.partition("#")[0].lower().endswith(MARKDOWN_SUFFIXES):
                drafts = library.embedded(reference, None, span)
            else:
                drafts = [library.section(library.catalogue.find(reference, None, sections=True))]
            if not drafts:
                raise fault(f"`{reference}` has nothing to print in this copy")
        except BookError as error:
            self._context.report.add(*library.hiding_faults or error.placed(span).diagnostics)
            marker = tagged("div", {"class": "fault"}, escape(error.diagnostics[0].message))
            return Excerpt(str(reference), escape(reference), Markup(marker), span)
        first, *others = drafts
        self._context.report.add(*first.document.faults)
        writer = Writer(library, self._figures, first.document, top_level=3)
        title = writer.title_of(self._opening(first))
        later = (piece for draft in others for piece in (draft.heading or "", *draft.body))
        html = writer.write([*_with_title_notes(first), *later]).strip()
        place = first.document.span(first.heading.line if first.heading else 0)
        return Excerpt(plain_text(title), Markup(title), Markup(html), place)

    def picture(self, name: Text) -> str:
        """The project path of a picture in the book's folder. Raises if it will not print."""
        return self._library.pictures.checked(self._context.book.location.path(name), name.span)


def _with_title_notes(draft: Draft) -> list[Piece]:
    """The body, after the text of any footnote to the title, which has no place for one."""
    notes: list[Piece] = [
        Slot("p", {"class": "title-note"}, slot.children, slot.line, is_top=True)
        for slot in slots_in(draft.heading.children if draft.heading else [])
        if slot.is_footnote
    ]
    return [*notes, *draft.body]
