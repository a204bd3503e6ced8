"""The pass that resolves what depends on the rest of the book: ids, links, pictures and tags."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeGuard
from urllib.parse import quote

from markupsafe import Markup

from rulewright.diagnostics import BookError, Report, Span, errors_at, fault
from rulewright.document import nodes
from rulewright.document.cells import UNRESOLVED, WEB_ADDRESS, cell_tree, needs_resolving
from rulewright.document.chapter_set import ChapterSet
from rulewright.document.documents import Document
from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import (
    Content,
    HtmlElement,
    Node,
    plain_text,
    rewrite,
    with_attributes,
)
from rulewright.document.passes.catalogue import FIGURES, Target
from rulewright.document.passes.pictures import default_alt, picture_width
from rulewright.document.passes.room_headings import is_map, is_room
from rulewright.document.passes.room_numbers import badge, map_overlay
from rulewright.document.passes.rooms import Room
from rulewright.document.passes.row_lookup import RowLookup, unprinted_table
from rulewright.document.passes.rows import NamedRow, RowAnchors, RowHolder, Rows
from rulewright.document.passes.typography import curled
from rulewright.document.tags.embeds import Embed, FigureBudget
from rulewright.document.tags.figure_cache import FigureCache
from rulewright.project.vaults import forgives_missing_files

MAX_NESTED_TITLES = 3
MAX_NESTED_NOTES = 8
MAX_EMBEDDED_NOTES = 1_000
DEEPEST_HEADING = 6


@dataclass
class Resolver:
    """Errors go to the report, and leave a marker in the tree."""

    chapters: ChapterSet
    figures: FigureCache
    document: Document
    printed: Mapping[Target, str] = field(default_factory=dict)
    """The id for each place that a link can reach. A fragment has none, and gets no ids."""
    anchors: RowAnchors = field(default_factory=RowAnchors)
    top_level: int = 2
    warns_of_dead_links: bool = True
    budget: FigureBudget = field(default_factory=FigureBudget)
    copies: tuple[int, ...] = ()
    """The embedded notes that this text is inside."""
    titles: tuple[Node, ...] = ()
    """The titles that this text is inside. As they are repeated, they hold no link, id or note."""
    _embedded: list[str] = field(default_factory=list)
    _levels: list[int] = field(default_factory=list)
    _block: Span | None = None
    """Where the block in hand was typed."""

    @property
    def report(self) -> Report:
        return self.chapters.context.report

    def resolve(self, content: Content) -> Content:
        return rewrite(content, self._node)

    def _node(self, node: Node) -> Content | None:
        self._block = node.span or self._block
        resolver = _RESOLVERS.get(type(node))
        if resolver is None:
            return (self._with_id(node),) if "id" in node.attributes else None
        try:
            return resolver(self, node)
        except BookError as error:
            call = self.document.call_of(node)
            span = self.document.span_of(call) if call else self._locate()
            self.report.add(*error.placed(span).diagnostics)
            return (self._marker(node, error.diagnostics[0].message),)

    def _locate(self, near: str = "") -> Span:
        if self._block and self._block.path not in self.document.expansion.sources:
            return self._block
        return self.document.locate(self._block, near)

    def _marker(self, node: Node, message: str) -> Node:
        id = self.id_of(node)
        return nodes.ErrorMarker((message,), {"id": id} if id else {}, node.span)

    def id_of(self, node: Node) -> str | None:
        target = self.chapters.catalogue.target_at(node) if self.printed else None
        return self.printed.get(target) if target and not self.copies and not self.titles else None

    def _with_id(self, node: nodes.N, **changes: Any) -> nodes.N:
        """The node with its content resolved, and the id that the book gives it."""
        attributes = {name: value for name, value in node.attributes.items() if name != "id"}
        if id := self.id_of(node):
            attributes["id"] = id
        return replace(node, children=self.resolve(node.children), attributes=attributes, **changes)

    def _heading(self, heading: nodes.Heading) -> Content:
        """However the author numbered them, a heading is one level below the one that holds it."""
        self._levels = [level for level in self._levels if level < heading.level]
        level = min(self.top_level + len(self._levels), DEEPEST_HEADING)
        self._levels.append(heading.level)
        resolved = self._with_id(heading, level=level)
        if is_room(heading):
            room = self._room(heading)
            number = badge(room, self.printed.get(room.map) if room.map else None)
            resolved = replace(resolved, children=(number, " ", *self.resolve(room.title)))
            resolved = with_attributes(resolved, {"class": " ".join(["room", *heading.classes])})
        return (with_attributes(resolved, {"at": None, "map": None}),)

    def _room(self, heading: Node) -> Room:
        room = self.chapters.rooms.at(self.chapters.catalogue.target_at(heading))
        if room is None:
            raise fault("this room has no map", hint="rooms and their map go in a chapter")
        self.report.add(*room.error.diagnostics if room.error else ())
        return room

    def room_reference(self, name: str) -> Content:
        """What `room(name)` prints."""
        target = self.chapters.catalogue.find(name, self.document, sections=True)
        if (room := self.chapters.rooms.at(target)) is None:
            raise fault(f"`{name}` is not a room", hint='a room\'s heading has `{at="20% 35%"}`')
        link = None if self.titles else self.printed.get(target)
        return (with_attributes(badge(room, link), {"class": "room-number room-ref"}),)

    def _footnote(self, _note: nodes.Footnote) -> Content | None:
        return () if self.titles else None

    def title_of(self, target: Target) -> Content:
        """What a reference to `target` prints; nothing for a mere place."""
        node, resolver = target.node, replace(self, document=target.document)
        if node is None:
            return (curled(target.name, self.chapters.documents.settings.quotes),)
        if (call := target.document.call_of(node)) and call.name in FIGURES:
            if target not in self.chapters.figure_titles:
                self.chapters.figure_titles[target] = Embed(resolver, call).figure_title()
            return (self.chapters.figure_titles[target] or target.name,)
        if isinstance(node, nodes.Callout | nodes.TextTable):
            title = node.title if isinstance(node, nodes.Callout) else node.caption
            return resolver._as_title(node, title)
        if isinstance(node, nodes.Picture) and not node.children:
            return (node.alt,) if node.alt else ()
        if is_room(node):
            room = self._room(node)
            return (badge(room), "\N{NO-BREAK SPACE}", *resolver._as_title(node, room.title))
        is_titled = isinstance(node, nodes.Heading | nodes.Picture)
        return resolver._as_title(node, node.children) if is_titled else ()

    def _as_title(self, owner: Node, title: Content) -> Content:
        if any(owner is each for each in self.titles) or len(self.titles) > MAX_NESTED_TITLES:
            raise fault("titles here refer to each other", hint='write `ref("name", "words")`')
        self.titles, self._block = (*self.titles, owner), owner.span
        return _trimmed(self.resolve(title))

    def reference(self, target: Target, kind: str | None, words: Content) -> Content:
        """`kind` is the link's class. To something that is not printed here, it is only words."""
        return self._reference_to(self.printed.get(target), kind, words)

    def _reference_to(self, id: str | None, kind: str | None, words: Content) -> Content:
        if self.titles:
            return words
        if id is None:
            return (HtmlElement(words, tag="em"),) if kind == "ref" else words
        return (nodes.Reference(words, {"class": kind} if kind else {}, target=id),)

    def named_reference(self, name: str, words: Content, span: Span) -> Content:
        """What `ref(name, words)` prints."""
        chapters, rules = self.chapters, self.chapters.context.book.rules
        try:
            target = chapters.catalogue.find(name, self.document)
        except BookError as error:
            is_unprinted = not chapters.catalogue.knows(name) and rules.has_grid(name)
            if is_unprinted and not self.document.file:
                return words or self.line(rules.grid(name).title or name, span)
            if chapters.swallowing_errors:
                raise BookError(*chapters.swallowing_errors) from error
            with errors_at(span):
                if row := self._rows.called(name):
                    return self._row_reference(row, words)
            if is_unprinted:
                raise unprinted_table(name).placed(span) from error
            raise error.placed(span) from error
        if not (shown := words or self.title_of(target)):
            raise fault(f"`{name}` has no title to print", span, f'write `ref("{name}", "words")`')
        return self.reference(target, "page-ref" if words else "ref", shown)

    def row_reference(self, table: str, row: str, words: Content) -> Content:
        """What `ref(table, words, row=row)` prints."""
        return self._row_reference(self._rows.in_table(table, row), words)

    def _row_reference(self, row: NamedRow, words: Content) -> Content:
        kind = "page-ref" if words else "ref"
        return self._reference_to(self.anchors.id_of(row), kind, words or (row.cell.name,))

    @property
    def _rows(self) -> RowLookup:
        chapters, figures = self.chapters, self.figures

        def draw(holder: RowHolder) -> str:
            assert holder.call
            target = chapters.catalogue.target_at(holder.node)
            resolver = Resolver(chapters, figures, holder.chapter.document)
            # With the id that it is printed with, the figure comes from the cache.
            id = chapters.catalogue.ids[target] if target else None
            return str(Embed(resolver, holder.call, id).figure_html())

        chapters.rows = chapters.rows or Rows(chapters.catalogue, draw)
        rules = chapters.context.book.rules
        return RowLookup(chapters.rows, chapters.catalogue, rules, self.document, self.anchors)

    def _with_row_ids(self, typed: Node, resolved: Node) -> Node:
        return resolved if self.copies or self.titles else self.anchors.marked(typed, resolved)

    def _cell_reference(self, reference: nodes.Reference) -> Content:
        return self.named_reference(reference.target, reference.children, self._locate())

    def _link(self, link: nodes.Link) -> Content:
        words, id = rewrite(self.resolve(link.children), _unlinked), self.id_of(link)
        if not WEB_ADDRESS.match(link.address):
            span = self._locate(link.address or "](")
            content = self._inner_link(link.address, words, span, link.attributes.get("class"))
        else:
            words = words if _trimmed(words) else (link.address,)
            content = words if self.titles else (nodes.Link(words, address=link.address),)
        return (HtmlElement(content, {"id": id}),) if id else content

    def _inner_link(self, address: str, words: Content, span: Span, kind: str | None) -> Content:
        target = self._linked_target(address, span)
        if target is None:
            return words
        return self.reference(target, kind, words if _trimmed(words) else self.title_of(target))

    def _linked_target(self, address: str, span: Span) -> Target | None:
        try:
            if not address.strip("#"):
                raise fault("it has no address that a book can use")
            return self.chapters.catalogue.linked(address, self.document, span.path)
        except BookError as error:
            if self.warns_of_dead_links and not self.chapters.swallowing_errors:
                dead = error.diagnostics[0]
                self.report.warn(f"dead link: {dead.message}", span, dead.hint)
            return None

    def _picture(self, picture: nodes.Picture) -> Content:
        span, link = self._locate(picture.source[:80]), picture.link
        if link and not WEB_ADDRESS.match(link):
            target = self._linked_target(link, self._locate(link))
            link = f"#{self.printed[target]}" if target and target in self.printed else ""
        if not (source := self.chapters.pictures.address_if_wanted(picture, span)):
            return ()
        resolved = self._with_id(picture, source=source, width=picture_width(picture, span))
        alt = picture.alt or plain_text(resolved.children) or default_alt(picture)
        if is_map(picture):
            rooms = self.chapters.rooms.on(self.chapters.catalogue.target_at(picture))
            classes = " ".join(dict.fromkeys([*picture.classes, "whole"]))
            resolved = with_attributes(resolved, {"class": classes})
            resolved = replace(resolved, overlay=map_overlay(rooms, self.printed))
        return (replace(resolved, alt=alt, link=link),)

    def _note_embed(self, embed: nodes.NoteEmbed) -> Content:
        """A copy of the note's text, under the headings around it."""
        name, span = embed.name, self._locate(embed.name[:80])
        try:
            sources = self.chapters.embedded(name, self.document, span)
        except BookError as error:
            if not forgives_missing_files(self.chapters.context.book):
                raise
            dead = error.diagnostics[0]
            self.report.warn(f"this embed is left out: {dead.message}", span, dead.hint)
            return ()
        if any(source.identity in self.copies for source in sources):
            raise fault(f"`{name}` embeds itself", span)
        self._embedded.append(name)
        if len(self.copies) > MAX_NESTED_NOTES or len(self._embedded) > MAX_EMBEDDED_NOTES:
            limit = f"{MAX_NESTED_NOTES} deep or {MAX_EMBEDDED_NOTES:,} times"
            raise fault(f"notes are embedded more than {limit}", span)
        if not embed.is_block:
            hint = "to print a copy of the note, give it a line of its own, outside any list"
            self.report.warn(f"`{name}` is printed as a link", span, hint)
            return self._inner_link(quote(name, "/#"), (), span, "ref") if sources else ()
        id = self.id_of(embed)
        content: Content = (HtmlElement((), {"id": id}, embed.span, "div"),) if id else ()
        for source in sources:
            self.report.add(*source.document.diagnostics)
            copy = replace(self, document=source.document, _levels=[])
            copy.top_level += len(self._levels)
            copy.copies += (source.identity,)
            content += copy.resolve(source.content)
        return content

    def _tag_call(self, node: nodes.TagCall, block: Span | None = None) -> Content:
        call = self.document.call_of(node)
        if call is None or call.name == "fault":
            return (self._marker(node, call.args[0] if call else ""),)
        content = Embed(self, call, self.id_of(node), block or node.span).content()
        return tuple(self._with_row_ids(node, i) if isinstance(i, Node) else i for i in content)

    def _paragraph(self, paragraph: nodes.Paragraph) -> Content | None:
        """Stat lines that have a paragraph to themselves are blocks."""
        visible = [item for item in paragraph.children if isinstance(item, Node) or item.strip()]
        visible = [i for i in visible if not (isinstance(i, HtmlElement) and i.tag == "br")]
        lines = [item for item in visible if self._is_stat_line(item)]
        if not lines or len(lines) < len(visible) or paragraph.attributes:
            return (self._with_id(paragraph),) if paragraph.id else None
        return tuple(item for line in lines for item in self._tag_call(line, paragraph.span))

    def _is_stat_line(self, item: Node | str) -> TypeGuard[nodes.TagCall]:
        call = self.document.call_of(item) if isinstance(item, Node) else None
        return call is not None and call.name == "stat_line"

    def line(self, markdown: str, span: Span | None, as_cell: bool = False) -> Content:
        """A title, a note or a cell, with its links and pictures."""
        tree = cell_tree(markdown, span, self.chapters.documents.settings.quotes, not as_cell)
        return replace(self, _block=span).resolve(tree) if needs_resolving(tree) else tree

    def drawn(self, html: Markup) -> nodes.Drawn:
        """What a figure's template drew, with the links and pictures of its cells."""

        def resolved(node: Node) -> Content | None:
            if UNRESOLVED not in node.attributes:
                return None
            path, _, line = node.attributes.get("data-at", "").rpartition(":")
            span = Span(path, int(line)) if line.isdecimal() else self._block
            return self.line(node.attributes[UNRESOLVED], span, not node.attributes["data-line"])

        if f' {UNRESOLVED}="' not in html:
            return nodes.Drawn(html=html)
        return nodes.Drawn(rewrite(read_template_html(html), resolved))


_RESOLVERS: dict[type[Node], Callable[[Resolver, Any], Content | None]] = {
    nodes.Heading: Resolver._heading,
    nodes.Footnote: Resolver._footnote,
    nodes.Link: Resolver._link,
    nodes.Reference: Resolver._cell_reference,
    nodes.Picture: Resolver._picture,
    nodes.NoteEmbed: Resolver._note_embed,
    nodes.TagCall: Resolver._tag_call,
    nodes.Paragraph: Resolver._paragraph,
    nodes.TextTable: lambda self, table: (self._with_row_ids(table, self._with_id(table)),),
}


def _unlinked(node: Node) -> Content | None:
    """A link cannot hold another."""
    return node.children if isinstance(node, nodes.Link | nodes.Reference) else None


def _trimmed(content: Content) -> Content:
    items = list(content)
    for end, strip in (0, str.lstrip), (-1, str.rstrip):
        if items and isinstance(text := items[end], str):
            items[end] = strip(text)
    return tuple(filter(None, items))
