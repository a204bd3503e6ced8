"""The functions that a chapter calls to place something, run once the whole book is known."""

from __future__ import annotations

import re
from dataclasses import dataclass
from html import unescape
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from rulewright.book.figures import (
    ChartOptions,
    DiceOptions,
    EntriesOptions,
    TableOptions,
    read_options,
)
from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.render.figures.figures import Figure, Figures
from rulewright.render.manuscript import Mark
from rulewright.render.prose.calls import Call
from rulewright.render.prose.catalogue import FIGURES
from rulewright.render.prose.findings import Definition
from rulewright.render.prose.tree import plain_text, tagged

if TYPE_CHECKING:
    from rulewright.render.prose.writing import Writer

MAX_FIGURE_CHARACTERS = 8 * 2**20

_CELL_LINK = re.compile(r'<span data-link="([^"]*)">(.*?)</span>', re.DOTALL)
_OPTIONS: dict[str, Any] = {"table": TableOptions, "chart": ChartOptions, "entries": EntriesOptions}


@dataclass(frozen=True)
class Embed:
    """Each name in `BLOCK_EMBEDS` and `INLINE_EMBEDS` is a figure or a method of this class."""

    writer: Writer
    call: Call
    id: str | None = None

    @property
    def span(self) -> Span:
        return self.writer.document.span_of(self.call)

    def html(self) -> str:
        call, findings = self.call, self.writer.findings
        if call.name not in FIGURES:
            return str(call.run(getattr(self, call.name), self.writer.document.expansion.sources))
        if findings.figure_characters > MAX_FIGURE_CHARACTERS:
            limit = f"{MAX_FIGURE_CHARACTERS // 2**20} MB"
            raise fault(f"this chapter's tables and charts come to more than {limit} of HTML")
        figure = self.figure()
        findings.figure_characters += len(figure.html)
        is_listed = call.name == "table" and call.kwargs.get("title") is not False
        if self.id and is_listed and figure.title:
            findings.tables.append(Mark(self.id, figure.title))
        findings.terms += figure.terms
        if call.name == "chart":
            findings.charts[figure.html] = lambda measure: self.figure(measure=measure).html
        return self._with_links(figure.html)

    def _with_links(self, html: str) -> str:
        def link(found: re.Match[str]) -> str:
            return self.writer.linked(unescape(found[1]), found[2], self.span)

        return _CELL_LINK.sub(link, str(html))

    def figure(self, **fitting: float) -> Figure:
        kind = self.call.name

        def make(name: Any, id: object = None, **options: object) -> Any:
            if kind != "chart" and not isinstance(name, Text):
                raise fault(f'`{kind}` takes a name in quotes, as in `{kind}("prices")`')
            if not isinstance(name, Text | list | dict):
                raise fault('`chart` takes a table or a roll in quotes, as in `chart("3d6")`')
            span = name.span if isinstance(name, Text) else self.span

            def draw(figures: Figures) -> Any:
                chosen = read_options(_OPTIONS[kind], options, self.span)
                return getattr(figures, kind)(name, chosen, span=span, id=self.id, **fitting)

            return self.writer.figures.drawn(repr((self.call, self.id, span, fitting)), draw)

        figure: Figure = self.call.run(make, self.writer.document.expansion.sources)
        return figure

    def page_break(self) -> str:
        return tagged("div", {"class": "page-break"})

    def column_break(self) -> str:
        return tagged("div", {"class": "column-break"})

    def ref(self, name: str, text: str | None = None) -> str:
        writer, library = self.writer, self.writer.library
        place, rules = getattr(name, "span", self.span), library.context.book.rules
        try:
            target = library.catalogue.find(name := str(name), writer.document)
        except BookError as error:
            is_unprinted = not library.catalogue.knows(name) and rules.has_grid(name)
            if is_unprinted and not writer.document.file:
                return self._line(text or rules.grid(name).title or name)
            if library.hiding_faults:
                raise BookError(*library.hiding_faults) from error
            if is_unprinted:
                hint = f'print it with `{{{{ table("{name}") }}}}`'
                raise fault(f"no chapter prints the table `{name}`", place, hint) from error
            raise error.placed(place) from error
        html = self._line(text) if text else writer.title_of(target)
        if not html:
            raise fault(f"`{name}` has no title to print", place, f'write `ref("{name}", "words")`')
        return writer.anchor(target, "page-ref" if text else "ref", html)

    def dice(self, *faces: Any, **options: object) -> str:
        flat = [face for item in faces for face in (item if isinstance(item, list) else [item])]

        def draw(figures: Figures) -> Figure:
            chosen = read_options(DiceOptions, options, self.span)
            return Figure(figures.dice(flat, chosen, span=self.span), "")

        return self.writer.figures.drawn(repr(("dice", flat, options)), draw).html

    def die(self, face: Any, **options: object) -> str:
        return self.dice(face, **options)

    def term(self, word: str, under: str | None = None) -> str:
        return self._marked("span", self._line(word), [under or word])

    def index(self, entry: str, *more: str) -> str:
        return self._marked("span", "", [entry, *more])

    def define(self, term: str, meaning: str, word: str | None = None) -> str:
        if not isinstance(meaning, Text):
            raise fault("a meaning goes in quotes", hint='write `define("Pool", "Your dice.")`')
        html = self._with_links(self._line(self.writer.library.context.book.rules.fill(meaning)))
        if self.id:
            definition = Definition(plain_text(self._line(term)), Markup(html), self.id, self.span)
            self.writer.findings.definitions.append(definition)
        return self._marked("dfn", self._line(word or term), [term])

    def _marked(self, tag: str, html: str, entries: list[str]) -> str:
        names = [plain_text(self._line(entry)) for entry in entries]
        if not all(names):
            raise fault("an index entry cannot be empty")
        if self.id:
            self.writer.findings.terms += [Mark(self.id, name) for name in names]
        elif tag == "span" or self.writer.is_title:
            return html
        return tagged(tag, {"class": "term", "id": self.id}, html)

    def _line(self, text: object) -> str:
        return self.writer.figures.maker.line_markdown(str(text), self.span)
