"""The rows that a book's tables print, and the ids of those that are referred to.

Rows are read from a figure as it was drawn, so only those that are really printed are found.
A row gets an id only once something refers to it, and outside the cache of figures.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count

from markupsafe import Markup

from rulewright.document.documents import Document
from rulewright.document.html_reader import read_template_html
from rulewright.document.nodes import Drawn, Node, TextTable, walk
from rulewright.document.outline import ChapterSource
from rulewright.document.passes.catalogue import Catalogue
from rulewright.document.passes.row_cells import NameCell, name_cells, with_cell_ids
from rulewright.document.tags.calls import JinjaCall
from rulewright.rules.names import fold

ROW_TAGS = ("entries", "table", "stat_line")
"""Of several that print one row, a reference leads to the first."""

_PLAIN_MARKS = str.maketrans("–‘’“”", "-''\"\"")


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
    cell: NameCell


class Rows:
    """Each table is read when it is first asked about."""

    def __init__(self, catalogue: Catalogue, draw: Callable[[RowHolder], str]) -> None:
        """`draw` gives the HTML of a tag, or nothing if the tag is faulty."""
        self._catalogue = catalogue
        self._html = cache(draw)
        self._folded_html = cache(lambda holder: self._html(holder).casefold())
        self._by_name = cache(self._read)
        self.holders_in = cache(lambda document: list(self._find_holders(document)))

    def named(self, holder: RowHolder, name: str) -> list[NamedRow]:
        # Parsing a figure is slow, so one that lacks a word of the name is passed over.
        word = max(re.findall(r"[^\W_]+", name.casefold()), key=len, default="")
        if holder.call and word not in self._folded_html(holder):
            return []
        return self._by_name(holder).get(_key(name), [])

    def names(self, holder: RowHolder) -> list[str]:
        return [rows[0].cell.name for rows in self._by_name(holder).values()]

    def _find_holders(self, document: Document) -> Iterator[RowHolder]:
        for chapter in self._catalogue.chapters.get(document, ()):
            opening, numbers = self._catalogue.ids[self._catalogue.openings[chapter]], count(1)
            for node in walk(chapter.body):
                call = document.call_of(node)
                if isinstance(node, TextTable) or (call and call.name in ROW_TAGS):
                    yield RowHolder(chapter, node, call, f"{opening}-{next(numbers)}")

    def _read(self, holder: RowHolder) -> dict[str, list[NamedRow]]:
        table = read_template_html(self._html(holder)) if holder.call else (holder.node,)
        rows: dict[str, list[NamedRow]] = {}
        for cell in name_cells(table, holder.call, holder.chapter.document):
            rows.setdefault(_key(cell.name), []).append(NamedRow(holder, cell))
        return rows


def _key(name: str) -> str:
    """Without a mark for a note, and with the dash and quotes of a keyboard."""
    return fold(name.translate(_PLAIN_MARKS)).rstrip("*†‡ ")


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
        return cells.setdefault(row.cell.number, f"_row-{row.holder.key}-{row.cell.number}")

    def sources_to_mark(self) -> list[ChapterSource]:
        return list(dict.fromkeys(self._source_of[node] for node in self.ids))

    def marked(self, typed: Node, resolved: Node) -> Node:
        """A table or figure with an id in each of its cells that is referred to."""
        if id(typed) not in self.ids:
            return resolved
        if isinstance(resolved, Drawn) and resolved.html:
            resolved = replace(resolved, children=read_template_html(resolved.html), html=Markup())
        return replace(resolved, children=with_cell_ids(resolved.children, self.ids[id(typed)]))
