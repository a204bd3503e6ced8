"""Parses YAML so that every scalar stays text with its position, and nothing is dropped quietly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rulewright.diagnostics import EXCERPT_WIDTH, BookError, Report, Span, Text, fault
from rulewright.sources.yaml_errors import (
    QUOTE_IT,
    explain_syntax_error,
    span_of_mark,
    swallowed_lines,
)

YAML_SUFFIXES = (".yaml", ".yml")
MAX_DEPTH = 50
MAX_NODES = 300_000
MAX_ALIASED_NODES = 200_000


class Mapping(dict[Text, "Node"]):
    span: Span


class Sequence(list["Node"]):
    span: Span


Node = Text | Mapping | Sequence


def parse_yaml(text: Text) -> Node:
    """Parse the one document in `text`, which must start a line of its file. Empty is `{}`."""
    composer = _Composer(text)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        syntax_error = explain_syntax_error(error, text)
        line = (syntax_error.span or text.span).line
        earlier = [found for found in composer.report if found.span and found.span.line <= line]
        # An earlier error on the same line is the cause, so the parser's would only confuse.
        if all(found.span and found.span.line != line for found in earlier):
            earlier.append(syntax_error)
        raise BookError(*earlier) from error
    except yaml.reader.ReaderError as error:
        offset = text.find(chr(error.character))
        line = text.line + text.count("\n", 0, max(offset, 0))
        message = f"control character U+{error.character:04X} is not allowed"
        raise fault(message, text.source.span(line), "delete it") from error


class _Composer:
    """Builds our nodes from PyYAML's events. Its own nodes would not show an unused anchor."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.report = Report()
        self.events: Iterator[Any] = yaml.parse(str(text), Loader=yaml.CBaseLoader)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused: dict[str, Span] = {}
        self.nodes = self.aliased_nodes = 0

    def document(self) -> Node:
        documents = [
            self.node(next(self.events), 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document != ""]
        for extra in documents[1:]:
            self.report.error("a second YAML document starts here", extra.span, "remove the `---`")
        for name, span in self.unused.items():
            self.report.error(f"YAML reads `&{name}` as an anchor and drops it", span, QUOTE_IT)
        self.report.raise_errors()
        if documents:
            return documents[0]
        empty = Mapping()
        empty.span = self.text.span
        return empty

    def span(self, mark: Any) -> Span:
        return span_of_mark(mark, self.text)

    def node(self, event: Any, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise fault(f"nested more than {MAX_DEPTH} deep", self.span(event.start_mark))
        if self.nodes - self.aliased_nodes > MAX_NODES:
            message = f"this file holds more than {MAX_NODES:,} values"
            raise fault(message, self.span(event.start_mark), "split it")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if event.tag:
            message = f"YAML reads `{event.tag}` as a tag and drops it"
            self.report.error(message, self.span(event.start_mark), QUOTE_IT)
        before = self.nodes
        self.nodes += 1
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.sequence(event, depth)
        else:
            node = self.mapping(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - before
            self.unused[event.anchor] = node.span
        return node

    def alias(self, event: Any) -> Node:
        span = self.span(event.start_mark)
        if event.anchor not in self.anchors:
            raise fault(f"YAML reads `*{event.anchor}` as an alias of nothing", span, QUOTE_IT)
        self.unused.pop(event.anchor, None)
        node, size = self.anchors[event.anchor]
        self.nodes += size
        self.aliased_nodes += size
        if self.aliased_nodes > MAX_ALIASED_NODES:
            raise fault(f"aliases expand to more than {MAX_ALIASED_NODES:,} values", span)
        return node

    def scalar(self, event: Any) -> Text:
        if not event.style:
            end = self.span(event.end_mark)
            rest = end.excerpt[end.column - 1 : end.column + EXCERPT_WIDTH]
            looks_like_text = (
                r"(?: |\s+(?=#[0-9]))(#[^\s#].*)" if event.value else r" *(#[0-9].*|#\w+$)"
            )
            if lost := re.match(looks_like_text, rest):
                self.report.error(
                    f"YAML reads `{lost[1]}` as a comment and drops it",
                    end,
                    f"{QUOTE_IT}; if it is a comment, put a space after the `#`",
                )
        mark = event.start_mark
        if event.end_mark.line > mark.line and event.style not in (">", "|"):
            self.report.add(*swallowed_lines(self.span(mark), self.span(event.end_mark), self.text))
        if event.style in (">", "|") and not event.value:
            message = f"YAML reads `{event.style}` as the start of a block of text, and drops it"
            self.report.error(message, self.span(mark), QUOTE_IT)
        return Text(event.value, self.text.source, mark.line + self.text.line, mark.column + 1)

    def sequence(self, start: Any, depth: int) -> Sequence:
        items = Sequence()
        items.span = self.span(start.start_mark)
        previous = None
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
            if previous and _is_split_number(previous, event):
                self.report.error(
                    f"YAML reads `{previous.value},{event.value}` as two items",
                    items[-2].span,
                    "if it is one, put it in quotes; if two, put a space after the comma",
                )
            previous = event
        return items

    def mapping(self, start: Any, depth: int) -> Mapping:
        pairs = Mapping()
        pairs.span = self.span(start.start_mark)
        merged: list[Node] = []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, value = self.node(event, depth + 1), self.node(next(self.events), depth + 1)
            if not isinstance(key, Text):
                hint = f"{QUOTE_IT}; a formula by itself takes no `{{{{ }}}}`"
                self.report.error("YAML reads this as a key, not as text", pairs.span, hint)
            elif key == "<<":
                merged += value if isinstance(value, Sequence) else [value]
            elif key in pairs:
                first = next(known for known in pairs if known == key)
                self.report.error(
                    f"`{key}` is given twice, on lines {first.line} and {key.line}",
                    key.span,
                    "rename or remove one",
                )
            else:
                pairs[key] = value
        for defaults in merged:
            if isinstance(defaults, Mapping):
                pairs.update({key: value for key, value in defaults.items() if key not in pairs})
            else:
                self.report.error("`<<` merges only mappings", defaults.span)
        return pairs


def _is_split_number(first: Any, second: Any) -> bool:
    """Whether two items of a list were typed as one number with a thousands comma."""
    return (
        all(isinstance(item, yaml.ScalarEvent) and not item.style for item in (first, second))
        and second.start_mark.index == first.end_mark.index + 1
        and bool(re.search(r"(?<!\d)\d{1,3}$", first.value))
        and bool(re.match(r"\d{3}(?!\d)", second.value))
    )
