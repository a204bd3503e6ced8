"""What a dialect is: a few steps, added to the stages by which a chapter is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from rulewright.diagnostics import Span
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock
from rulewright.document.markdown.messages import Messages
from rulewright.document.markdown.raw_html import line_of
from rulewright.document.nodes import Content
from rulewright.document.settings import Settings
from rulewright.document.tags.expansion import Expansion
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.sites import Site

_JEKYLL_FIELDS = ("layout", "nav_order", "parent", "permalink", "has_children")

OPTIONAL = "is-optional"
"""The class of a picture that is left out with a warning, if the project does not have it."""
SpanRule = tuple[str, Callable[[re.Match[str]], Element | str | None]]
"""A pattern inside a line, with what stands for each match. It is tried after code and links."""


@dataclass(frozen=True)
class FileFacts:
    """What a dialect may know of a file before it is read."""

    path: str
    text: str
    fields: Mapping[str, str]
    """Of its front matter."""
    site: Site | None
    is_in_vault: bool
    own_classes: Set[str]
    """Those that the book's own style sheets define, which keep their meaning."""
    own_names: Set[str]
    """Those that tags of ours set, in any file of the same chapter."""
    creatures: Callable[[], Mapping[str, str]]
    """The YAML of each creature in the book's notes, by its folded name."""

    @property
    def generator(self) -> str:
        return self.site.generator if self.site else ""

    @property
    def is_jekyll_page(self) -> bool:
        return self.generator == "jekyll" or any(name in self.fields for name in _JEKYLL_FIELDS)


@dataclass(frozen=True)
class Reading:
    """One file, while it is being parsed. Lines are known by their index."""

    expansion: Expansion
    settings: Settings
    messages: Messages
    syntax: list[tuple[int, str]]
    """Source text that is not meant to print. Any other word that goes missing is an error."""

    def discard(self, block: MarkdownBlock) -> None:
        """Declare that the block's lines are not meant to print as they are."""
        lines = self.expansion.lines
        self.syntax.extend((n, lines[n]) for n in range(block.first, block.last + 1))

    def rewrite(self, element: Element, line: int, tag: str = "text", text: str = "") -> None:
        """Put other content in place of an element. A tag that is not HTML leaves only its text."""
        self.syntax.append((line, " ".join(element.itertext())))
        self.syntax.extend((line, each.get("alt", "")) for each in element.iter("img"))
        tail = element.tail
        element.clear()
        element.tag, element.text, element.tail = tag, text, tail

    def line_at(self, span: Span | None) -> int:
        origins = self.expansion.origins
        return origins.index((span.path, span.line)) if span else 0

    def cannot_print(self, what: str, line: int, near: str = "", hint: str | None = None) -> None:
        self.messages.warn(f"{what} cannot be printed, and is left out", line, hint, near)


class Dialect:
    """The methods are in the order in which they are called. Each does nothing unless replaced."""

    macro_start = ""
    """A pattern for where `macro_at` may find something."""

    def __init__(self, file: FileFacts) -> None:
        self.file = file

    @property
    def cache_key(self) -> str:
        """Covers whatever it prints that is not in the text being read."""
        file = self.file
        return repr((type(self), file.generator, file.is_jekyll_page, sorted(file.own_classes)))

    def macro_at(self, source: str, start: int) -> Macro | None:
        """Before our tags are run: the other tool's tag, wherever `macro_start` matches."""
        return None

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        """Opens and closes blocks. See `LineRule`."""
        return None

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        """Has the whole file, with its text still unread."""

    def span_rules(self) -> list[SpanRule]:
        return []

    def change_elements(self, root: Element, reading: Reading) -> None:
        """Has one section, with every attribute that was typed."""

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        """Has the whole file, with its text for the GM."""
        return tree


def elements_in(parent: Element, line: int = 0) -> Iterator[tuple[Element, int]]:
    """Each element below `parent`, with the index of its line."""
    line = line_of(parent, line)
    for child in parent:
        line = line_of(child, line)
        yield child, line
        yield from elements_in(child, line)


def wrapper(tag: str, at: MarkdownBlock, *lines: str, classes: str = "") -> MarkdownBlock:
    """A block that becomes an element, on the same lines as `at`."""
    attributes = {"class": classes} if classes else {}
    return MarkdownBlock("wrapper", at.first, at.last, tag, lines=[*lines], attributes=attributes)


def holding(tag: str, markdown: str) -> Element:
    """What a `SpanRule` makes, if there is more Markdown to read inside it."""
    element = Element(tag)
    element.text = markdown
    return element
