"""Fills the slots of a chapter: headings, links, pictures, footnotes and embeds."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from html import unescape
from typing import Any

from markupsafe import Markup, escape

from rulewright.book.figures import (
    ChartOptions,
    DiceOptions,
    EntriesOptions,
    TableOptions,
    read_options,
)
from rulewright.diagnostics import BookError, Diagnostic, Span, Text, fault
from rulewright.render.figures.figures import Figure, Figures
from rulewright.render.manuscript import Mark
from rulewright.render.prose.calls import BLOCK_EMBEDS, Call
from rulewright.render.prose.catalogue import FIGURES, Target, caption_of
from rulewright.render.prose.cells import WEB_ADDRESS
from rulewright.render.prose.documents import Document
from rulewright.render.prose.library import Library
from rulewright.render.prose.outline import Draft
from rulewright.render.prose.pictures import SUFFIXES, css_width
from rulewright.render.prose.pieces import Piece, Slot
from rulewright.render.prose.tree import HEADINGS, plain_text, tagged

MAX_NESTED_NOTES = 8
MAX_EMBEDDED_NOTES = 1_000

_CELL_LINK = re.compile(r'<span data-link="([^"]*)">(.*?)</span>', re.DOTALL)
_SIZE = re.compile(r"(?:^|\|)\s*([0-9]{1,4})(?:x[0-9]+)?\s*$")
_OPTIONS: dict[str, Any] = {"table": TableOptions, "chart": ChartOptions, "entries": EntriesOptions}


@dataclass(frozen=True)
class Definition:
    term: str
    html: Markup
    id: str
    span: Span


@dataclass
class Findings:
    """What the lists of a book need from one chapter."""

    headings: list[Mark] = field(default_factory=list)
    tables: list[Mark] = field(default_factory=list)
    terms: list[Mark] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    notes_embedded: list[Draft] = field(default_factory=list)


@dataclass
class Writer:
    library: Library
    figures: Figures
    document: Document
    printed: Collection[Target] = ()
    """What links can lead to. With nothing, this is a fragment: it has no ids and no `#` links."""
    top_level: int = 2
    findings: Findings = field(default_factory=Findings)
    within: tuple[object, ...] = ()
    """The titles and notes that are being written around this text."""
    is_title: bool = False
    """A title is repeated in lists and references, so it holds no link, id or footnote."""
    _levels: list[int] = field(default_factory=list)

    def write(self, pieces: Iterable[Piece]) -> str:
        return "".join(piece if isinstance(piece, str) else self._slot(piece) for piece in pieces)

    def _slot(self, slot: Slot) -> str:
        try:
            if slot.tag in HEADINGS:
                return self._heading(slot)
            writers = {"a": self._link, "img": self._image, "embed": self._embed}
            return writers.get(slot.tag, self._element)(slot)
        except BookError as error:
            call = self.document.call_of(slot)
            span = self.document.span_of(call) if call else self.document.span(slot.line)
            self._report(*error.placed(span).diagnostics)
            return self._marker(slot, error.diagnostics[0].message)

    def _report(self, *diagnostics: Diagnostic) -> None:
        self.library.context.report.add(*diagnostics)

    def _marker(self, slot: Slot, message: str) -> str:
        tag = "div" if "block" in slot.attributes else "span"
        return tagged(tag, self._identity(slot) | {"class": "fault"}, escape(message))

    def _id(self, slot: Slot) -> str | None:
        if not self.printed or self.within or self.is_title:
            return None
        target = self.library.catalogue.by_slot.get(slot)
        return self.library.catalogue.ids[target] if target else None

    def _identity(self, slot: Slot) -> dict[str, str | None]:
        is_block = (
            slot.is_top or "block" in slot.attributes or slot.tag in (*HEADINGS, "figure", "p")
        )
        return {
            "id": self._id(slot),
            "data-at": self.document.place(slot.line) if is_block else None,
        }

    def _element(self, slot: Slot) -> str:
        if "footnote" in slot.attributes.get("class", "").split():
            if self.is_title:
                return ""
            if not self.printed:
                return f" ({self.write(slot.children)})"
        identity = self._identity(slot)
        if slot.tag == "figure" and identity["id"] and (title := caption_of(slot, self.document)):
            self.findings.tables.append(Mark(identity["id"], title))
        return tagged(slot.tag, {**slot.attributes, **identity}, self.write(slot.children))

    def _heading(self, slot: Slot) -> str:
        """However the author numbered them, a heading is one level below the one that holds it."""
        self._levels = [level for level in self._levels if level < int(slot.tag[1])]
        level = min(self.top_level + len(self._levels), len(HEADINGS))
        self._levels.append(int(slot.tag[1]))
        identity = self._identity(slot)
        if identity["id"]:
            self.findings.headings.append(Mark(identity["id"], plain_text(self.title(slot)), level))
        return tagged(f"h{level}", {**slot.attributes, **identity}, self.write(slot.children))

    def title(self, heading: Slot) -> str:
        if heading in self.within:
            raise fault("this heading refers to itself")
        writer = replace(self, within=(*self.within, heading), is_title=True)
        return writer.write(heading.children).strip()

    def title_of(self, target: Target) -> str:
        slot, writer = target.slot, replace(self, document=target.document)
        if slot is None:
            return escape(target.name)
        if target.kind == "heading":
            return writer.title(slot)
        if call := target.document.call_of(slot):
            try:
                title = writer._figure(call, None).title
            except BookError:
                title = ""
            return escape(title or target.name.replace("_", " ").capitalize())
        words = target.name or slot.attributes.get("title") or slot.attributes.get("alt", "")
        first = slot.children[0] if slot.children else ""
        titled = isinstance(first, str) and re.match(r'<p class="box-title"[^>]*>(.*?)</p>', first)
        caption = replace(writer, is_title=True).write(slot.children) if slot.tag == "img" else ""
        return titled[1] if titled else caption or escape(words)

    def _anchor(self, target: Target, name: str | None, html: str) -> str:
        if self.is_title or target not in self.printed:
            return tagged("em", {}, html) if name == "ref" and not self.is_title else html
        return tagged("a", {"class": name, "href": f"#{self.library.catalogue.ids[target]}"}, html)

    def _link(self, slot: Slot) -> str:
        address = slot.attributes.get("href", "")
        html = self.write(slot.children)
        if 'href="' in html:
            html = replace(self, is_title=True).write(slot.children)
        if note := slot.attributes.get("data-note"):
            address = note.replace("%", "%25").replace("?", "%3F")
        elif WEB_ADDRESS.match(address):
            html = html if html.strip() else escape(address)
            return (
                html
                if self.is_title
                else tagged("a", {"href": address, "id": self._id(slot)}, html)
            )
        span = self.document.span(slot.line, note or address or "]()")
        html = self._linked(address, html, span, slot.attributes.get("class"))
        return tagged("span", {"id": own}, html) if (own := self._id(slot)) else html

    def _linked(self, address: str, html: str, span: Span, name: str | None = None) -> str:
        try:
            if not address.strip("#"):
                raise fault("this link has no address")
            target = self.library.catalogue.linked(address, self.document, span.path)
        except BookError as error:
            if not self.library.hiding_faults:
                dead = error.diagnostics[0]
                self.library.context.report.warn(f"dead link: {dead.message}", span, dead.hint)
            return html
        return self._anchor(target, name, html if html.strip() else self.title_of(target))

    def _image(self, slot: Slot) -> str:
        attributes = slot.attributes
        name = attributes.get("data-note") or attributes.get("src", "")
        span = self.document.span(slot.line, name[:80])
        if "data-note" in attributes and not name.partition("#")[0].lower().endswith(SUFFIXES):
            return self._note(slot, name, span)
        alt, width = attributes.get("alt", ""), attributes.get("width")
        if (size := _SIZE.search(alt)) and ("|" in alt or "data-note" in attributes):
            alt, width = alt[: size.start()], size[1]
        if styled := re.search(r"(?<![\w-])width: ?([^;]*[0-9][^;]*)", attributes.get("style", "")):
            width = styled[1]
        caption = self.write(slot.children) or escape(attributes.get("title", ""))
        stem = re.sub(r"^data:.*|.*/|\.\w+$", "", name)
        picture = {
            "src": self.library.pictures.address(name, span),
            "alt": alt.strip() or plain_text(caption) or re.sub(r"[-_]|%20", " ", stem) or "image",
            "style": css_width(width, span) if width else None,
        }
        names = attributes.get("class", "").split()
        if "block" not in attributes:
            return tagged(
                "img", {"class": " ".join(["inline", *names]), "id": self._id(slot)} | picture
            )
        html = tagged("img", picture) + (tagged("figcaption", {}, caption) if caption else "")
        return tagged(
            "figure", {"class": " ".join(["picture", *names])} | self._identity(slot), html
        )

    def _note(self, slot: Slot, name: str, span: Span) -> str:
        """Obsidian's `![[note#section]]`: a copy of that text, under the headings around it."""
        try:
            drafts = self.library.embedded(name, self.document, span)
        except BookError as error:
            raise error.placed(span) from error
        if any(draft.heading in self.within or draft in self.within for draft in drafts):
            raise fault(f"`{name}` embeds itself", span)
        self.findings.notes_embedded += drafts
        if (
            len(self.within) > MAX_NESTED_NOTES
            or len(self.findings.notes_embedded) > MAX_EMBEDDED_NOTES
        ):
            limit = f"{MAX_NESTED_NOTES} deep or {MAX_EMBEDDED_NOTES:,} times"
            raise fault(f"notes are embedded more than {limit}", span)
        if "block" not in slot.attributes:
            raise fault("an embedded note needs a paragraph of its own", span, "add blank lines")
        html = ""
        for draft in drafts:
            self._report(*draft.document.faults)
            level, within = (
                self.top_level + len(self._levels),
                (*self.within, draft.heading or draft),
            )
            writer = replace(
                self, document=draft.document, top_level=level, within=within, _levels=[]
            )
            html += writer.write([draft.heading or "", "\n", *draft.body])
        return html

    def _embed(self, slot: Slot) -> str:
        call = self.document.call_of(slot)
        if call is None or call.name == "fault":
            return self._marker(
                slot, call.args[0] if call else slot.attributes.get("misplaced", "")
            )
        span, id = self.document.span_of(call), self._id(slot)
        if call.name in FIGURES:
            figure = self._figure(call, id)
            if (
                id
                and call.name == "table"
                and figure.title
                and call.kwargs.get("title") is not False
            ):
                self.findings.tables.append(Mark(id, figure.title))
            self.findings.terms += figure.terms
            return _CELL_LINK.sub(
                lambda m: self._linked(unescape(m[1]), m[2], span), str(figure.html)
            )
        if call.name in BLOCK_EMBEDS:
            return self._run(
                call,
                lambda: tagged(
                    "div", {"class": call.name.replace("_", "-")} | self._identity(slot)
                ),
            )
        return self._run(call, getattr(_Inline(self, span, id), call.name))

    def _run(self, call: Call, function: Callable[..., str]) -> str:
        return str(call.run(function, self.document.expansion.sources))

    def _figure(self, call: Call, own_id: str | None) -> Figure:
        span = self.document.span_of(call)

        def figure(name: Any, id: str | None = None, **options: object) -> Figure:
            if call.name != "chart" and not isinstance(name, Text):
                raise fault(f'`{call.name}` takes a name in quotes, as in `{call.name}("prices")`')
            chosen = read_options(_OPTIONS[call.name], options, span)
            made: Figure = getattr(self.figures, call.name)(name, chosen, span=span, id=own_id)
            return made

        made: Figure = call.run(figure, self.document.expansion.sources)
        return made


@dataclass(frozen=True)
class _Inline:
    """The embeds that stand in a line of text, as the functions that authors call."""

    writer: Writer
    span: Span
    id: str | None

    def ref(self, name: str, text: str | None = None) -> str:
        writer, library = self.writer, self.writer.library
        place = getattr(name, "span", self.span)
        try:
            target = library.catalogue.find(str(name), writer.document)
        except BookError as error:
            rules = library.context.book.rules
            if rules.has_grid(str(name)) and not writer.document.file:
                return str(escape(text) if text else self._line(rules.grid(name).title or name))
            if rules.has_grid(str(name)) and "nothing" in error.diagnostics[0].message:
                hint = f'print it with `{{{{ table("{name}") }}}}`'
                raise fault(f"no chapter prints the table `{name}`", place, hint) from error
            if library.hiding_faults:
                raise BookError(*library.hiding_faults) from error
            raise error.placed(place) from error
        html = self._line(text) if text else writer.title_of(target)
        if not html:
            raise fault(f"`{name}` has no title to print", place, f'write `ref("{name}", "words")`')
        return writer._anchor(target, "page-ref" if text else "ref", html)

    def dice(self, *faces: Any, **options: object) -> str:
        flat = [face for item in faces for face in (item if isinstance(item, list) else [item])]
        chosen = read_options(DiceOptions, options, self.span)
        return self.writer.figures.dice(flat, chosen, span=self.span)

    def die(self, face: Any, **options: object) -> str:
        return self.dice(face, **options)

    def term(self, word: str, under: str | None = None) -> str:
        return self._marked("span", self._line(word), [under or word])

    def index(self, entry: str, *more: str) -> str:
        return self._marked("span", "", [entry, *more])

    def define(self, term: str, meaning: str, word: str | None = None) -> str:
        html = self._line(self.writer.library.context.book.rules.fill(meaning))
        if self.id:
            self.writer.findings.definitions.append(Definition(str(term), html, self.id, self.span))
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

    def _line(self, text: object) -> Markup:
        return self.writer.figures.line_markdown(str(text), self.span)
