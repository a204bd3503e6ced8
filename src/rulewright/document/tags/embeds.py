"""The tags that place something, which run once the whole book is known."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Protocol

from markupsafe import Markup

from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.document.documents import Document
from rulewright.document.nodes import Content, Drawn, HtmlElement, Node, Term, plain_text
from rulewright.document.passes.catalogue import FIGURES
from rulewright.document.tags.calls import JinjaCall
from rulewright.document.tags.figure_cache import FigureCache
from rulewright.figures.figures import Figure, FigureMaker
from rulewright.figures.stat_lines import stat_line
from rulewright.project.figure_options import (
    ChartOptions,
    DiceOptions,
    EntriesOptions,
    StatLineOptions,
    TableOptions,
    read_options,
)
from rulewright.sources.gm_marks import gm_mark

MAX_FIGURE_CHARACTERS = 8 * 2**20

_OPTIONS: dict[str, Any] = {"table": TableOptions, "chart": ChartOptions, "entries": EntriesOptions}


@dataclass
class FigureBudget:
    """How much HTML a chapter's figures have come to."""

    characters: int = 0


class Surroundings(Protocol):
    """What a tag needs from the pass that resolves references."""

    document: Document
    figures: FigureCache
    budget: FigureBudget
    titles: tuple[Node, ...]

    def line(self, markdown: str, span: Span | None) -> Content: ...

    def drawn(self, html: Markup) -> Drawn: ...

    def named_reference(self, name: str, words: Content, span: Span) -> Content: ...

    def row_reference(self, table: str, row: str, words: Content) -> Content: ...

    def room_reference(self, name: str) -> Content: ...


@dataclass(frozen=True)
class Embed:
    """Each name in `BLOCK_EMBEDS` and `INLINE_EMBEDS` is a figure or a method of this class."""

    around: Surroundings
    call: JinjaCall
    id: str | None = None
    block: Span | None = None

    @property
    def span(self) -> Span:
        return self.around.document.span_of(self.call)

    def content(self) -> Content:
        if self.call.name in FIGURES:
            return (self._figure_node(),)
        sources = self.around.document.expansion.sources
        content: Content = self.call.run(getattr(self, self.call.name), sources)
        return content

    def _figure_node(self) -> Drawn:
        call, budget = self.call, self.around.budget
        if budget.characters > MAX_FIGURE_CHARACTERS:
            limit = f"{MAX_FIGURE_CHARACTERS // 2**20} MB"
            raise fault(f"this chapter's tables and charts come to more than {limit} of HTML")
        figure = self._figure()
        budget.characters += len(figure.html)
        is_listed = self.id and call.name == "table" and call.kwargs.get("title") is not False
        return replace(
            self.around.drawn(figure.html),
            attributes={"id": self.id} if self.id else {},
            span=self.block,
            listed_title=figure.title if is_listed else "",
            roll_table=str(call.args[0]) if call.args and ' data-roll="' in figure.html else "",
            entries=figure.terms,
            redraw=(lambda em: self._figure(measure=em).html) if call.name == "chart" else None,
        )

    def figure_title(self) -> str:
        try:
            return self._figure().title
        except BookError:
            # The figure's own place reports it.
            return ""

    def figure_html(self) -> Markup:
        """With its cells not yet resolved. Nothing if it is faulty, which its own place reports."""
        try:
            if self.call.name in FIGURES:
                return self._figure().html
            figure: Figure = self.call.run(self._stat_line, self.around.document.expansion.sources)
        except BookError:
            return Markup()
        return figure.html

    def _figure(self, **fitting: float) -> Figure:
        kind = self.call.name

        def make(name: Any, id: object = None, **options: object) -> Any:
            if kind != "chart" and not isinstance(name, Text):
                raise fault(f'`{kind}` takes a name in quotes, as in `{kind}("prices")`')
            if not isinstance(name, Text | list | dict):
                raise fault('`chart` takes a table or a roll in quotes, as in `chart("3d6")`')
            span = name.span if isinstance(name, Text) else self.span

            def draw(figures: FigureMaker) -> Any:
                chosen = read_options(_OPTIONS[kind], options, self.span)
                return getattr(figures, kind)(name, chosen, span=span, id=self.id, **fitting)

            return self.around.figures.drawn(repr((self.call, self.id, span, fitting)), draw)

        figure: Figure = self.call.run(make, self.around.document.expansion.sources)
        return figure

    def page_break(self) -> Content:
        return (HtmlElement((), {"class": "page-break"}, self.block, "div"),)

    def column_break(self) -> Content:
        return (HtmlElement((), {"class": "column-break"}, self.block, "div"),)

    def stat_line(self, table: str, row: object, **options: object) -> Content:
        figure = self._stat_line(table, row, **options)
        return (replace(self.around.drawn(figure.html), span=self.block, words=figure.title),)

    def _stat_line(self, table: str, row: object, **options: object) -> Figure:
        def draw(figures: FigureMaker) -> Figure:
            chosen = read_options(StatLineOptions, {**options, "row": row}, self.span)
            return stat_line(figures, str(table), chosen, self.span, inline=self.block is None)

        return self.around.figures.drawn(repr((self.call, self.block is None)), draw)

    def room(self, name: str) -> Content:
        return self.around.room_reference(str(name))

    def ref(self, name: str, text: str | None = None, row: object = None) -> Content:
        words = self._line(text) if text else ()
        if row is not None:
            return self.around.row_reference(str(name), str(row), words)
        return self.around.named_reference(str(name), words, getattr(name, "span", self.span))

    def dice(self, *faces: Any, **options: object) -> Content:
        flat = [face for item in faces for face in (item if isinstance(item, list) else [item])]

        def draw(figures: FigureMaker) -> Figure:
            chosen = read_options(DiceOptions, options, self.span)
            return Figure(figures.dice(flat, chosen, span=self.span), "")

        html = self.around.figures.drawn(repr(("dice", flat, options)), draw).html
        words = " ".join(map(str, [*flat, options.get("label", "")])).strip()
        return (replace(self.around.drawn(html), words=words),)

    def die(self, face: Any, **options: object) -> Content:
        return self.dice(face, **options)

    def term(self, word: str, under: str | None = None) -> Content:
        return self._indexed(Term(self._line(word)), [under or word])

    def index(self, entry: str, *more: str) -> Content:
        return self._indexed(Term(), [entry, *more])

    def define(self, term: str, meaning: str, word: str | None = None) -> Content:
        if not isinstance(meaning, Text):
            raise fault("a meaning goes in quotes", hint='write `define("Pool", "Your dice.")`')
        explained = self._line(self.around.figures.rules.fill(meaning))
        defined = Term(self._line(word or term), meaning=explained, defined_at=self.span)
        return self._indexed(defined, [term])

    def _indexed(self, term: Term, entries: list[str]) -> Content:
        names = tuple(plain_text(self._line(entry)) for entry in entries)
        if not all(names):
            raise fault("an index entry cannot be empty")
        if self.id:
            return (replace(term, attributes={"class": "term", "id": self.id}, entries=names),)
        if term.meaning is None or self.around.titles:
            return term.children
        return (replace(term, attributes={"class": "term"}),)

    def _line(self, text: object) -> Content:
        if gm_mark(re.sub(r"`[^`]*`", "", str(text))):
            hint = "put `{% if gm %}` and `{% endif %}` around the whole tag"
            raise fault("text inside a tag's quotes is not hidden", hint=hint)
        return self.around.line(str(text), self.span)
