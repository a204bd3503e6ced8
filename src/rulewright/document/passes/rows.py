"""Finds the row of a table that a reference names, and marks the cell where it is printed.

Rows are read from a figure as it was drawn, so only those that are really printed are found.
A row gets an id only once something refers to it, and outside the cache of figures.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from markupsafe import Markup

from rulewright.diagnostics import did_you_mean, fault
from rulewright.document.documents import Document
from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import (
    Content,
    Drawn,
    HtmlElement,
    Node,
    TableCell,
    TableRow,
    TextTable,
    plain_text,
    rewrite,
    walk,
)
from rulewright.document.outline import ChapterSource, loosely, section_at, words_of
from rulewright.document.passes.catalogue import Catalogue
from rulewright.document.tags.calls import JinjaCall
from rulewright.rules.names import fold

_TAGS = ("entries", "table", "stat_line")
"""Of several that print one row, a reference leads to the first."""


@dataclass(frozen=True, eq=False)
class RowHolder:
    """A table typed in a chapter, or a tag that prints rows."""

    chapter: ChapterSource
    node: Node
    call: JinjaCall | None
    key: str
    """Unique in the book."""

    @property
    def table(self) -> str:
        """The name of the table that a tag prints."""
        return str(self.call.args[0]) if self.call and self.call.args else ""


@dataclass(frozen=True)
class NamedRow:
    holder: RowHolder
    cell: int
    """The index of the cell with its name, among all the cells of the holder."""
    name: str
    is_result: bool
    """Whether the name follows a number, as in a roll table."""


@dataclass
class RowAnchors:
    """The rows that one manuscript refers to."""

    sources: Sequence[ChapterSource] = ()
    ids: dict[int, dict[int, str]] = field(default_factory=dict)
    """By the identity of a holder's node, and then by cell."""

    @cached_property
    def _source_of(self) -> dict[int, ChapterSource]:
        return {id(node): source for source in self.sources for node in walk(source.body)}

    def prints(self, holder: RowHolder) -> bool:
        return id(holder.node) in self._source_of

    def id_of(self, row: NamedRow) -> str | None:
        """`None` if the manuscript does not print the row."""
        if not self.prints(row.holder):
            return None
        cells = self.ids.setdefault(id(row.holder.node), {})
        return cells.setdefault(row.cell, f"_row-{row.holder.key}-{row.cell}")

    def sources_to_mark(self) -> list[ChapterSource]:
        return list(dict.fromkeys(self._source_of[node] for node in self.ids))

    def marked(self, typed: Node, resolved: Node) -> Node:
        """A table or figure with an id in each of its cells that is referred to."""
        if id(typed) not in self.ids:
            return resolved
        if isinstance(resolved, Drawn) and resolved.html:
            resolved = replace(resolved, children=read_template_html(resolved.html), html=Markup())
        return replace(resolved, children=_with_ids(resolved.children, self.ids[id(typed)]))


class Rows:
    def __init__(self, catalogue: Catalogue, draw: Callable[[RowHolder], str]) -> None:
        """`draw` gives the HTML of a tag, or nothing if the tag is faulty."""
        self._catalogue, self._draw = catalogue, draw
        self._html: dict[RowHolder, str] = {}
        self._rows: dict[RowHolder, dict[str, list[NamedRow]]] = {}
        self._holders = list(self._find_holders())

    def _find_holders(self) -> Iterator[RowHolder]:
        for chapter in self._catalogue.listed_chapters:
            opening, numbers = self._catalogue.ids[self._catalogue.openings[chapter]], count(1)
            for node in walk(chapter.body):
                call = chapter.document.call_of(node)
                if isinstance(node, TextTable) or (call and call.name in _TAGS):
                    yield RowHolder(chapter, node, call, f"{opening}-{next(numbers)}")

    def prints(self, table: str) -> bool:
        return any(loosely(holder.table) == loosely(table) for holder in self._holders)

    def named(self, name: str, here: Document, anchors: RowAnchors) -> NamedRow | None:
        """The row of any table that has this name."""
        # Reading a figure's HTML is slow, so those that lack a word of the name are passed over.
        word = max(re.findall(r"[^\W_]+", name.casefold()), key=len, default="")
        likely = [h for h in self._holders if not h.call or word in self._html_of(h).casefold()]
        return self._best(likely, name, here, anchors)

    def in_table(self, table: str, name: str, here: Document, anchors: RowAnchors) -> NamedRow:
        holders = self._holders_called(table, here)
        if row := self._best(holders, name, here, anchors):
            return row
        known = (rows[0].name for holder in holders for rows in self._rows_of(holder).values())
        raise fault(f"no row `{name}` of `{table}` is printed", hint=did_you_mean(name, known))

    def _holders_called(self, name: str, here: Document) -> list[RowHolder]:
        """Those that print a table of this name, or stand at the id or in the section named."""
        if printing := [h for h in self._holders if h.table and loosely(h.table) == loosely(name)]:
            return printing
        target = self._catalogue.find(name, here)
        if target is self._catalogue.openings[target.chapter]:
            return [holder for holder in self._holders if holder.chapter is target.chapter]
        section = section_at(target.document, target.node)
        inside = set(map(id, walk(section.body if section else filter(None, [target.node]))))
        return [holder for holder in self._holders if id(holder.node) in inside]

    def _best(
        self, holders: Sequence[RowHolder], name: str, here: Document, anchors: RowAnchors
    ) -> NamedRow | None:
        found = [row for holder in holders for row in self._rows_of(holder).get(_key(name), ())]
        found = [row for row in found if not row.is_result] or found
        tables = {loosely(row.holder.table) or row.holder: row for row in found}
        if len(tables) > 1:
            places = ", ".join(_place(row.holder) for row in list(tables.values())[:6])
            hint = f'write `ref("table", row="{name}")`, with a table\'s name, id or heading'
            raise fault(f"`{name}` is a row of {len(tables)} tables: {places}", hint=hint)

        def rank(row: NamedRow) -> tuple[bool, int, bool]:
            call, is_here = row.holder.call, row.holder.chapter.document is here
            return (
                not anchors.prints(row.holder),
                _TAGS.index(call.name) if call else 0,
                not is_here,
            )

        best = min(found, key=rank, default=None)
        if best and (alike := sum(row.holder is best.holder for row in found)) > 1:
            message = f"{alike} rows of {_place(best.holder)} are called `{name}`"
            raise fault(message, hint="refer to the whole table, or rename one of them")
        return best

    def _html_of(self, holder: RowHolder) -> str:
        if holder not in self._html:
            self._html[holder] = str(self._draw(holder))
        return self._html[holder]

    def _rows_of(self, holder: RowHolder) -> dict[str, list[NamedRow]]:
        if holder not in self._rows:
            rows = self._rows[holder] = {}
            tree = read_template_html(self._html_of(holder)) if holder.call else (holder.node,)
            indexes = {id(cell): index for index, cell in enumerate(filter(_is_cell, walk(tree)))}
            for cell, is_result in _name_cells(tree, holder):
                name = words_of(rewrite(cell.children, _without_extras), holder.chapter.document)
                row = NamedRow(holder, indexes[id(cell)], name, is_result)
                rows.setdefault(_key(name), []).append(row)
            rows.pop("", None)
        return self._rows[holder]


def _key(name: str) -> str:
    return fold(name.translate(str.maketrans("–‘’“”", "-''\"\""))).rstrip("*†‡ ")


def _place(holder: RowHolder) -> str:
    span = holder.node.span
    return f"`{holder.table}`" if holder.table or not span else f"`{span.path}:{span.line}`"


def _tag_of(node: Node) -> str:
    return node.tag if isinstance(node, HtmlElement) else "tr" if isinstance(node, TableRow) else ""


def _is_cell(node: Node) -> bool:
    is_name = not {"entry-name", "stat-name"}.isdisjoint(node.classes)
    return is_name or isinstance(node, TableCell) or _tag_of(node) in ("td", "th")


def _without_extras(node: Node) -> Content | None:
    if "data-row" in node.attributes:
        return (node.attributes["data-row"],)
    return () if "entry-subtitle" in node.classes else None


def _name_cells(tree: Content, holder: RowHolder) -> Iterator[tuple[Node, bool]]:
    """Each cell that names a row, and whether it is the result beside a roll."""
    call = holder.call
    if call and call.name != "table":
        yield from ((node, False) for node in walk(tree) if _is_cell(node) and node.classes)
        return
    is_transposed = bool(call and call.kwargs.get("transpose"))
    group = "thead" if is_transposed else "tbody"
    groups = (node for node in walk(tree) if _tag_of(node) == group)
    for row in (row for each in groups for row in each.children if isinstance(row, Node)):
        cells = [cell for cell in row.children if isinstance(cell, Node)]
        for index, cell in enumerate(cells):
            if index > 0 if is_transposed else _is_heading(cell, index):
                yield cell, False
            elif index and _is_number(cells[index - 1], index - 1):
                yield cell, True


def _is_number(cell: Node, index: int) -> bool:
    return _is_heading(cell, index) and not any(map(str.isalpha, plain_text(cell.children)))


def _is_heading(cell: Node, index: int) -> bool:
    return index == 0 or cell.attributes.get("scope") == "row"


def _with_ids(content: Content, ids: Mapping[int, str]) -> Content:
    indexes = {id(cell): index for index, cell in enumerate(filter(_is_cell, walk(content)))}

    def marked(node: Node) -> Content | None:
        if (index := indexes.get(id(node))) is None or index not in ids:
            return None
        name = HtmlElement(node.children, {"class": "row-name", "id": ids[index]})
        return (replace(node, children=(name,)),)

    return rewrite(content, marked)
