"""Fills the slots of a chapter: headings, links, pictures, footnotes and embeds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from markupsafe import escape

from rulewright.diagnostics import BookError, Span, fault
from rulewright.render.manuscript import Mark
from rulewright.render.picture_files import SUFFIXES
from rulewright.render.prose.catalogue import FIGURES, Target, caption_of
from rulewright.render.prose.cells import WEB_ADDRESS
from rulewright.render.prose.documents import Document
from rulewright.render.prose.embeds import Embed
from rulewright.render.prose.figure_cache import FigureCache
from rulewright.render.prose.findings import Findings
from rulewright.render.prose.library import Library
from rulewright.render.prose.pictures import alt_and_style
from rulewright.render.prose.pieces import Piece, Slot, slots_in
from rulewright.render.prose.quotes import curled
from rulewright.render.prose.tree import BLOCKS, HEADINGS, plain_text, tagged

MAX_NESTED_TITLES = 3
MAX_NESTED_NOTES = 8
MAX_EMBEDDED_NOTES = 1_000

_BOX_TITLE = re.compile(r'<p [^>]*class="box-title"[^>]*>(.*?)</p>')


@dataclass
class Writer:
    library: Library
    figures: FigureCache
    document: Document
    printed: Mapping[Target, str] = field(default_factory=dict)
    """The id for each place that a link can reach. A fragment has none, and writes no ids."""
    top_level: int = 2
    findings: Findings = field(default_factory=Findings)
    copies: tuple[object, ...] = ()
    """The embedded notes that this text is inside."""
    titles: tuple[Slot, ...] = ()
    """The titles that this text is inside. As they are repeated, they hold no link, id or note."""
    _levels: list[int] = field(default_factory=list)

    @property
    def is_title(self) -> bool:
        return bool(self.titles)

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
            self.library.context.report.add(*error.placed(span).diagnostics)
            return self._marker(slot, error.diagnostics[0].message)

    def _marker(self, slot: Slot, message: str) -> str:
        tag = "div" if "block" in slot.attributes else "span"
        return tagged(tag, {"class": "fault"} | self._identity(slot), escape(message))

    def _id(self, slot: Slot) -> str | None:
        target = self.library.catalogue.by_slot.get(slot)
        return self.printed.get(target) if target and not self.copies and not self.titles else None

    def _identity(self, slot: Slot) -> dict[str, str | None]:
        is_block = "block" in slot.attributes or slot.tag in BLOCKS or slot.tag in ("li", "tr")
        place = self.document.place(slot.line) if is_block else None
        return {"id": self._id(slot), "data-at": place}

    def _element(self, slot: Slot) -> str:
        if slot.is_footnote and self.is_title:
            return ""
        if slot.is_footnote and not self.printed:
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
        if id := identity["id"]:
            self.findings.headings.append(Mark(id, plain_text(self._title(slot)), level))
        return tagged(f"h{level}", {**slot.attributes, **identity}, self.write(slot.children))

    def _title(self, slot: Slot) -> str:
        if slot in self.titles or len(self.titles) > MAX_NESTED_TITLES:
            raise fault("titles here refer to each other", hint='write `ref("name", "words")`')
        if all(isinstance(piece, str) for piece in slot.children):
            return self.write(slot.children).strip()
        return replace(self, titles=(*self.titles, slot)).write(slot.children).strip()

    def title_of(self, target: Target) -> str:
        """What a reference to `target` prints; empty for a mere place."""
        slot, writer = target.slot, replace(self, document=target.document)
        if slot is None:
            return str(escape(curled(target.name, self.library.documents.settings.quotes)))
        if target.kind == "heading" or (target.kind == "picture" and slot.children):
            return writer._title(slot)
        if (call := target.document.call_of(slot)) and call.name in FIGURES:
            if target not in self.library.titles:
                self.library.titles[target] = _figure_title(Embed(writer, call))
            return str(escape(self.library.titles[target] or target.name))
        if boxed := _BOX_TITLE.match(str(slot.children[0]) if slot.children else ""):
            return boxed[1]
        words = target.name or slot.attributes.get("title") or slot.attributes.get("alt", "")
        return str(escape(words))

    def anchor(self, target: Target, name: str | None, html: str) -> str:
        if self.is_title:
            return html
        if target not in self.printed:
            return tagged("em", {}, html) if name == "ref" else html
        return tagged("a", {"class": name, "href": f"#{self.printed[target]}"}, html)

    def _link(self, slot: Slot) -> str:
        html, id = self.write(slot.children), self._id(slot)
        if next(slots_in(slot.children), None):
            html = re.sub(r"</?a(?: [^>]*)?>", "", html)
        note, address = slot.attributes.get("data-note"), slot.attributes.get("href", "")
        if WEB_ADDRESS.match(address):
            html = html if html.strip() else escape(address)
            html = html if self.is_title else tagged("a", {"href": address}, html)
        else:
            span = self.document.span(slot.line, note or address or "](")
            address = quote(note, "/#") if note else address
            html = self.linked(address, html, span, slot.attributes.get("class"))
        return tagged("span", {"id": id}, html) if id else html

    def linked(self, address: str, html: str, span: Span, name: str | None = None) -> str:
        try:
            if not address.strip("#"):
                raise fault("it has no address that a book can use")
            target = self.library.catalogue.linked(address, self.document, span.path)
        except BookError as error:
            if not self.library.hiding_faults:
                dead = error.diagnostics[0]
                self.library.context.report.warn(f"dead link: {dead.message}", span, dead.hint)
            return html
        return self.anchor(target, name, html if html.strip() else self.title_of(target))

    def _image(self, slot: Slot) -> str:
        attributes = slot.attributes
        name = attributes.get("data-note") or attributes.get("src", "")
        span = self.document.span(slot.line, name[:80])
        is_file = re.search(r"\.(?!md$)[a-z][a-z0-9]{2,5}$", name.partition("#")[0])
        if "data-note" in attributes and not is_file and not name.lower().endswith(SUFFIXES):
            return self._note(slot, name, span)
        caption = self.write(slot.children) or escape(attributes.get("title", ""))
        picture = {"src": self.library.pictures.address(name, span)}
        picture |= alt_and_style(attributes, plain_text(caption), span)
        names = attributes.get("class", "").split()
        if "block" not in attributes:
            own = {"class": " ".join(["inline", *names]), "id": self._id(slot)}
            return tagged("img", own | picture)
        html = tagged("img", picture) + (tagged("figcaption", {}, caption) if caption else "")
        kind = " ".join(["picture", *names])
        return tagged("figure", {"class": kind} | self._identity(slot), html)

    def _note(self, slot: Slot, name: str, span: Span) -> str:
        """Obsidian's `![[note#section]]`: a copy of that text, under the headings around it."""
        drafts = self.library.embedded(name, self.document, span)
        if any((draft.heading or draft) in self.copies for draft in drafts):
            raise fault(f"`{name}` embeds itself", span)
        self.findings.notes_embedded += 1
        if len(self.copies) > MAX_NESTED_NOTES or self.findings.notes_embedded > MAX_EMBEDDED_NOTES:
            limit = f"{MAX_NESTED_NOTES} deep or {MAX_EMBEDDED_NOTES:,} times"
            raise fault(f"notes are embedded more than {limit}", span)
        if "block" not in slot.attributes:
            hint = "to print a copy of the note, give it a line of its own, outside any list"
            self.library.context.report.warn(f"`{name}` is printed as a link", span, hint)
            return self.linked(quote(name, "/#"), "", span, "ref") if drafts else ""
        html = tagged("div", self._identity(slot)) if self._id(slot) else ""
        for draft in drafts:
            self.library.context.report.add(*draft.document.faults)
            copy = replace(self, document=draft.document, _levels=[])
            copy.top_level += len(self._levels)
            copy.copies += (draft.heading or draft,)
            html += copy.write([draft.heading or "", "\n", *draft.body])
        return html

    def _embed(self, slot: Slot) -> str:
        call = self.document.call_of(slot)
        if call is None or "flaw" in slot.attributes:
            return self._marker(slot, slot.attributes.get("flaw", ""))
        if call.name == "fault":
            return self._marker(slot, call.args[0])
        return Embed(self, call, self._id(slot)).html()


def _figure_title(embed: Embed) -> str:
    try:
        return embed.figure().title
    except BookError:
        # The figure's own place reports it.
        return ""
