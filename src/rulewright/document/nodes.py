"""The document tree: what Markdown is read into, and what every medium is written from.

Text is a plain `str`. Nodes never change; a pass returns a new tree, which shares the parts that
the pass left alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

from markupsafe import Markup

from rulewright.diagnostics import Span

Content: TypeAlias = tuple["Node | str", ...]
N = TypeVar("N", bound="Node")


@dataclass(frozen=True, slots=True)
class Node:
    children: Content = ()
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Those of its HTML element, such as `id`, `class` and `style`."""
    span: Span | None = None
    """The line where a block was typed. A node inside a line of text has none."""

    @property
    def id(self) -> str:
        return self.attributes.get("id", "")

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def is_block(self) -> bool:
        return self.span is not None


@dataclass(frozen=True, slots=True)
class Paragraph(Node):
    pass


@dataclass(frozen=True, slots=True)
class Heading(Node):
    level: int = 1


@dataclass(frozen=True, slots=True)
class ItemList(Node):
    is_numbered: bool = False

    @property
    def start(self) -> int:
        typed = self.attributes.get("start", "")
        return int(typed) if typed.isdecimal() and len(typed) < 10 else 1


@dataclass(frozen=True, slots=True)
class ListItem(Node):
    pass


@dataclass(frozen=True, slots=True)
class Callout(Node):
    """A box, such as a note or an example. Its kind is one of its classes."""

    is_for_gm: bool = False

    @property
    def title(self) -> Content:
        first = self.children[0] if self.children else None
        is_title = isinstance(first, Node) and {"box-title", "entry-name"} & {*first.classes}
        return first.children if isinstance(first, Node) and is_title else ()


@dataclass(frozen=True, slots=True)
class TextTable(Node):
    """A table typed in a chapter. Its children are a `caption`, a `thead` and a `tbody`."""

    @property
    def caption(self) -> Content:
        parts = (part for part in self.children if isinstance(part, HtmlElement))
        return next((part.children for part in parts if part.tag == "caption"), ())

    @property
    def rows(self) -> list[TableRow]:
        parts = (part for part in self.children if isinstance(part, Node))
        return [row for part in parts for row in part.children if isinstance(row, TableRow)]


@dataclass(frozen=True, slots=True)
class TableRow(Node):
    @property
    def cells(self) -> list[TableCell]:
        return [cell for cell in self.children if isinstance(cell, TableCell)]


@dataclass(frozen=True, slots=True)
class TableCell(Node):
    is_header: bool = False

    @property
    def columns_spanned(self) -> int:
        return int(self.attributes.get("colspan", 1))

    @property
    def rows_spanned(self) -> int:
        return int(self.attributes.get("rowspan", 1))


@dataclass(frozen=True, slots=True)
class Picture(Node):
    """Its children are its caption."""

    source: str = ""
    """The name as it was typed; once resolved, an `asset:` or `data:` URL."""
    alt: str = ""
    width: str = ""
    link: str = ""
    """Where a click on a picture that stands as a block leads."""
    overlay: Node | None = None
    """Once a map is resolved: the numbers of its rooms."""


@dataclass(frozen=True, slots=True)
class Link(Node):
    address: str = ""
    """As typed. Once resolved, only links to the web are left: the rest are references."""


@dataclass(frozen=True, slots=True)
class Footnote(Node):
    """A note's text, at the place where it is called."""


@dataclass(frozen=True, slots=True)
class HtmlElement(Node):
    """Anything that no pass needs to tell apart, such as `em`, `pre`, `blockquote` or `div`."""

    tag: str = "span"


@dataclass(frozen=True, slots=True)
class ErrorMarker(Node):
    """Stands in a draft for what could not be printed. Its child is the message."""


# These two are replaced when references are resolved.


@dataclass(frozen=True, slots=True)
class TagCall(Node):
    """A tag that places something, such as `{{ table("prices") }}`."""

    key: str = ""
    """Of the call, among those of its document."""


@dataclass(frozen=True, slots=True)
class NoteEmbed(Node):
    """Obsidian's `![[Note#Section]]`."""

    name: str = ""


# These three exist only once references are resolved.


@dataclass(frozen=True, slots=True)
class Reference(Node):
    """A link to a place in the same book."""

    target: str = ""
    """Its id. In a table's cell that is not resolved yet, the name that `ref` was given."""

    @property
    def shows_page(self) -> bool:
        return not {"ref", "page-ref"}.isdisjoint(self.classes)


@dataclass(frozen=True, slots=True)
class Term(Node):
    """A place that the index lists."""

    entries: tuple[str, ...] = ()
    meaning: Content | None = None
    """For the glossary, if the term is defined here."""
    defined_at: Span | None = None


@dataclass(frozen=True, slots=True)
class Drawn(Node):
    """A table, chart, list of entries or dice, as its template drew it from the rules.

    It is usually finished `html`. If its cells hold links or references, it has children instead.
    """

    html: Markup = field(default_factory=Markup)
    words: str = ""
    """What stands for dice in plain text."""
    listed_title: str = ""
    """What the list of tables calls it, if it is listed."""
    roll_table: str = ""
    """The table's id, if it can be rolled on as it is printed."""
    entries: tuple[tuple[str, str], ...] = ()
    """The id and the name of each row that the index lists."""
    redraw: Callable[[float], Markup] | None = field(default=None, compare=False, repr=False)
    """For a chart: draws it again at another width, in em."""


def walk(content: Iterable[Node | str]) -> Iterator[Node]:
    """Every node, in reading order."""
    pending = list(content)[::-1]
    while pending:
        item = pending.pop()
        if not isinstance(item, str):
            yield item
            pending += item.children[::-1]


def find(content: Iterable[Node | str], kind: type[N]) -> Iterator[N]:
    return (node for node in walk(content) if isinstance(node, kind))


def rewrite(content: Content, change: Callable[[Node], Content | None]) -> Content:
    """Replace each node for which `change` returns content, and look inside the others."""
    result: list[Node | str] = []
    is_changed = False
    for item in content:
        if isinstance(item, str):
            result.append(item)
        elif (replacement := change(item)) is not None:
            result += replacement
            is_changed = True
        elif (children := rewrite(item.children, change)) is item.children:
            result.append(item)
        else:
            result.append(replace(item, children=children))
            is_changed = True
    return tuple(result) if is_changed else content


def with_attributes(node: N, changes: Mapping[str, str | None]) -> N:
    """A copy with some attributes set. One that is set to `None` or to nothing is removed."""
    merged = {**node.attributes, **changes}
    return replace(node, attributes={name: value for name, value in merged.items() if value})


def plain_text(content: Iterable[Node | str]) -> str:
    """The words alone, without footnotes. A picture counts as its description."""
    return " ".join("".join(map(_text_of, content)).split())


def _text_of(item: Node | str) -> str:
    if isinstance(item, str):
        return item
    if isinstance(item, Picture):
        return item.alt
    if isinstance(item, Footnote):
        return ""
    if isinstance(item, Drawn):
        return item.words
    text = "".join(map(_text_of, item.children))
    is_break = isinstance(item, HtmlElement) and item.tag == "br"
    return f" {text} " if item.is_block or is_break or isinstance(item, TableCell) else text
