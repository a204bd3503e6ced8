"""Markdown to a document tree, a section at a time, so that an edit costs only its own section."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import cast
from xml.etree.ElementTree import Element

from rulewright.diagnostics import Span
from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.markdown import leaks
from rulewright.document.markdown.assembly import Assembler
from rulewright.document.markdown.blocks import (
    MAX_NESTING,
    BlockParser,
    MarkdownBlock,
    NestingError,
    as_paragraph,
)
from rulewright.document.markdown.elements import ElementReader
from rulewright.document.markdown.footnotes import (
    check_footnotes,
    footnote_texts,
    uncalled_footnotes,
)
from rulewright.document.markdown.inline import InlineLog, InlineParser, Scope
from rulewright.document.markdown.lost_words import lost_words
from rulewright.document.markdown.messages import Messages
from rulewright.document.markdown.raw_html import RawHtml, merge_raw_html
from rulewright.document.nodes import Callout, Content, ErrorMarker, Node
from rulewright.document.passes.typography import typeset_text
from rulewright.document.settings import Settings
from rulewright.document.storage import from_data, to_data
from rulewright.document.tags.expansion import Expansion
from rulewright.document.tokens import embed_token
from rulewright.sources.cache import Cache, key_of

LONG_FILE_LINES = 400
"""A shorter file is quicker to parse whole than to look up section by section."""

_CONTAINER_TAG = re.compile(r"<(/?)(?:aside|blockquote|center|details|div|section|table)\b", re.I)


def parse(
    expansion: Expansion,
    source: str,
    settings: Settings,
    cache: Cache,
    dialects: Sequence[Dialect] = (),
) -> tuple[Content, Messages]:
    """The tree of a file whose tags have been run. `source` is its text before that."""
    lines, messages = expansion.lines, Messages(expansion.locate)
    raw_html = RawHtml.of("\n".join(lines))
    parser = BlockParser(lines, raw_html, [dialect.read_line for dialect in dialects])
    reading = Reading(expansion, settings, messages, parser.syntax)
    try:
        root = as_paragraph(lines) if settings.one_paragraph else parser.parse()
        for dialect in dialects:
            dialect.change_blocks(root, reading)
    except NestingError as error:
        return _too_deep(error.line, messages), messages
    check_footnotes(root, messages, settings.kinds)
    if not settings.gm:
        leaks.check_blocks(root, messages, settings)
    file = _File(
        expansion,
        settings,
        messages,
        InlineParser(settings.keep_lines, [r for each in dialects for r in each.span_rules()]),
        dialects,
        reading,
        public_scope=_scope(leaks.public_blocks(root, settings.kinds), raw_html),
        gm_scope=_scope(root.walk(), raw_html),
        uncalled=uncalled_footnotes(root, source),
    )
    tree: list[Node | str] = []
    for blocks in _sections(root.children):
        section = _Section(file, blocks)
        tree += section.cached(cache) if len(lines) > LONG_FILE_LINES else section.parsed()
    content = tuple(tree)
    for dialect in dialects:
        content = dialect.changed_tree(content, reading)
    return content, messages


def _too_deep(line: int, messages: Messages) -> Content:
    message = f"this is nested more than {MAX_NESTING} deep"
    messages.error(message, line)
    return (ErrorMarker((message,), span=messages.locate(line, "")),)


def _scope(blocks: Iterable[MarkdownBlock], raw_html: RawHtml) -> Scope:
    blocks = list(blocks)
    definitions = [definition for block in blocks for definition in block.definitions]
    links = {definition.label: definition.target for definition in reversed(definitions)}
    return Scope(raw_html, links, footnote_texts(blocks))


def _sections(blocks: list[MarkdownBlock]) -> Iterator[list[MarkdownBlock]]:
    """Runs of blocks that each start at a major heading, outside any element typed as HTML."""
    section: list[MarkdownBlock] = []
    depth = 0
    for block in blocks:
        follows_attributes = section and section[-1].kind == "attributes"
        if block.kind == "heading" and len(block.info) <= 2 and depth <= 0:
            if section and not follows_attributes:
                yield section
                section = []
        elif block.kind == "html":
            depth += sum(-1 if end else 1 for end in _CONTAINER_TAG.findall("\n".join(block.lines)))
        section.append(block)
    if section:
        yield section


@dataclass(frozen=True)
class _File:
    """What the sections of one file share."""

    expansion: Expansion
    settings: Settings
    messages: Messages
    inline_parser: InlineParser
    dialects: Sequence[Dialect]
    reading: Reading
    public_scope: Scope
    """Lacks the links and footnotes that are defined in a box for the GM."""
    gm_scope: Scope
    uncalled: frozenset[str]

    def span_of(self, line: int) -> Span:
        origins = self.expansion.origins
        return Span(*origins[min(line, len(origins) - 1)])


@dataclass
class _Section:
    file: _File
    blocks: list[MarkdownBlock]
    log: InlineLog = field(default_factory=InlineLog)
    unread: set[int] = field(default_factory=set)
    """Lines whose words are not meant to be printed here."""
    gm_boxes: dict[str, Node] = field(default_factory=dict)

    @property
    def numbers(self) -> range:
        return range(self.blocks[0].first, self.blocks[-1].last + 1)

    def cached(self, cache: Cache) -> Content:
        file, lines = self.file, slice(self.numbers.start, self.numbers.stop)
        first = file.span_of(lines.start).line
        key = key_of(
            "section",
            *file.expansion.lines[lines],
            repr([(path, line - first) for path, line in file.expansion.origins[lines]]),
            repr((file.settings, file.public_scope, file.gm_scope, sorted(file.uncalled))),
            *(dialect.cache_key for dialect in file.dialects),
            # A dialect may have filled the blocks in from elsewhere in the file.
            repr([(b.lines, b.attributes) for top in self.blocks for b in top.walk()]),
        )
        if stored := cache.get(key):
            return from_data(json.loads(stored), first)
        count = len(file.messages.found)
        tree = self.parsed()
        if len(file.messages.found) == count:
            cache.put(key, json.dumps(to_data(tree, first)).encode())
        return tree

    def parsed(self) -> Content:
        messages = self.file.messages
        count = len(messages.found)
        try:
            tree = self._read(self.blocks, in_gm_box=False)
        except RecursionError:
            deepest = max(self.blocks, key=lambda block: len("".join(block.lines)))
            return _too_deep(deepest.first, messages)
        lines = {n: self.file.expansion.lines[n] for n in self.numbers if n not in self.unread}
        self._report_log(lines)
        if not any(found.severity == "error" for found in messages.found[count:]):
            self._report_lost_words(lines, tree)
        return typeset_text(tree, self.file.settings.quotes)

    def _read(self, blocks: Sequence[MarkdownBlock], in_gm_box: bool) -> Content:
        file = self.file
        scope = replace(file.gm_scope if in_gm_box else file.public_scope, log=self.log)
        root, line = Element("root"), blocks[0].first
        read_apart = None if in_gm_box else self._read_gm_box
        kinds = file.settings.kinds
        assembler = Assembler(scope, file.messages, kinds, file.uncalled, self.unread, read_apart)
        assembler.add(root, blocks)
        file.inline_parser.fill(root, scope)
        root = merge_raw_html(root)
        root.set("data-at", str(line))
        for dialect in file.dialects:
            dialect.change_elements(root, file.reading)
        if not (in_gm_box or file.settings.gm):
            leaks.check_elements(root, file.messages, line)
        return ElementReader(file.span_of, file.messages, self.gm_boxes).blocks(root, line)

    def _read_gm_box(self, block: MarkdownBlock) -> str:
        """Apart from the text around it, so that no stray tag can move a secret out of its box."""
        box, *escaped = cast("tuple[Callout, ...]", self._read([block], in_gm_box=True))
        key = f"gm{len(self.gm_boxes)}"
        self.gm_boxes[key] = replace(box, children=(*box.children, *escaped), is_for_gm=True)
        return embed_token(key, block=True)

    def _report_log(self, lines: dict[int, str]) -> None:
        def warn(message: str, hint: str, near: str) -> None:
            line = next((n for n, text in lines.items() if near in text), self.numbers.start)
            self.file.messages.warn(message, line, hint, near)

        for markup in self.log.left_out:
            opening = re.split(r"[\s>]", markup)[0]
            message = f"`{opening}>` is left out: a book runs and fetches nothing"
            warn(message, "to print it, put it in backticks", opening)
        for tag in self.log.unknown_tags:
            opening = re.split(r"[\s>]", tag)[0]
            message = f"`{opening}>` is a site's own tag, and its settings are left out"
            warn(message, "put what should print between the tag and its end", opening)
        for label in self.log.unknown_footnotes:
            call = f"[^{label}]"
            warn(f"there is no footnote `{label}`", f"add a line that starts `{call}:`", call)
        for typed in self.log.failed_bold:
            hint = "put spaces and punctuation outside the `**`, or write `\\*` for an asterisk"
            warn("this bold is printed with its asterisks", hint, typed[:12])
        for name in self.log.unknown_attributes:
            hint = "it takes `width=…`, `#id`, and classes such as `.wide` or `.right`"
            warn(f"a picture has no setting `{name}`", hint, f"{name}=")

    def _report_lost_words(self, lines: dict[int, str], tree: Content) -> None:
        for label, note in self.log.footnotes.items():
            calls = (n for n, text in lines.items() if f"[^{label}]" in text.casefold())
            line = next(calls, self.numbers.start)
            lines[line] = f"{lines.get(line, '')} {note}"
        numbers = self.numbers
        syntax = [*self.log.syntax, *(t for n, t in self.file.reading.syntax if n in numbers)]
        for line, word in lost_words(lines, tree, syntax).items():
            hint = "look for a stray or misplaced HTML tag near it"
            self.file.messages.error(f"the word `{word}` would not be printed", line, hint, word)
