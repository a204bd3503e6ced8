"""YAML as typed: every scalar stays text with its position, and nothing is dropped quietly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rulewright.diagnostics import EXCERPT_WIDTH, BookError, Report, Span, Text, fault

# Text copied from a web page has them where YAML needs plain spaces.
_NO_BREAK_SPACE = re.compile(r"^[ -]*(?:\w+:)?\xa0", re.MULTILINE)
MAX_DEPTH = 50
MAX_NODES = 300_000
MAX_ALIASED_NODES = 200_000
QUOTE_IT = "if this is text, put all of it in quotes"
SPACE_AFTER_COLON = "put a space after the colon"
SPACE_AFTER_DASH = "put a space after each `-`"


class Mapping(dict[Text, "Node"]):
    span: Span


class Sequence(list["Node"]):
    span: Span


Node = Text | Mapping | Sequence


def parse_yaml(text: Text) -> Node:
    """The one document in `text`, which starts a line of its file. An empty one is a mapping."""
    composer = _Composer(text)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        span, problem, hint = _explained(error, composer)
        # What was misread earlier on a line is why its end makes no sense.
        if all(found.span and found.span.line != span.line for found in composer.report):
            composer.report.error(f"not valid YAML: {problem}", span, hint)
        raise BookError(*composer.report) from error
    except yaml.reader.ReaderError as error:
        offset = text.find(chr(error.character))
        line = text.line + text.count("\n", 0, max(offset, 0))
        message = f"control character U+{error.character:04X} is not allowed"
        raise fault(message, text.source.span(line), "delete it") from error


class _Composer:
    """Builds nodes from the parser's events, which unlike its nodes show unused anchors."""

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
        return self.text.source.span(mark.line + self.text.line, mark.column + 1)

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


def _explained(error: yaml.MarkedYAMLError, composer: _Composer) -> tuple[Span, str, str]:
    """Where a syntax error was made, what it is, and a hint. The parser often notices late."""
    text, span = composer.text, composer.span(error.problem_mark)
    problem, context = error.problem or "", error.context or ""
    opened = composer.span(error.context_mark) if error.context_mark else span
    before = span.excerpt[: span.column - 1]
    if "\t" in span.excerpt[: span.column]:
        return span, "a tab is used for indentation", "indent with spaces"
    if span.excerpt.startswith("```"):
        return span, "this is a Markdown code fence", "delete it, and the one that closes it"
    for found in _NO_BREAK_SPACE.finditer(text):
        if 0 <= span.line - (glued := text.span_at(found.end() - 1)).line <= 1:
            return glued, "this line has a no-break space", "type an ordinary space in its place"
    if "quoted scalar" in context:
        return opened, problem, "close the quote; around text with backslashes, use single quotes"
    if "flow" in context:
        hint = "close the bracket, or quote any item that holds `, [ ] { } ? :`"
        return opened if opened.line < span.line else span, problem, hint
    span = opened if "simple key" in context else span
    is_at_key = "mapping values" in problem and re.fullmatch(r" *[\w(), ]+", before)
    suspect = _line_above(span, text) if is_at_key else span
    if re.match(r" *\w+:[^\s/]", suspect.excerpt):
        return suspect, "this key runs into its value", SPACE_AFTER_COLON
    if re.match(r" *-[^\s-]", suspect.excerpt):
        return suspect, "this `-` runs into its item", SPACE_AFTER_DASH
    if is_at_key:
        hint = f"line it up with line {suspect.line}, or end that line with `:`; {QUOTE_IT}"
        return span, "this key is indented under a line that has a value", hint
    if "simple key" in context or not before.strip():
        hint = f"line this up with its neighbours, and end a key with `: `; {QUOTE_IT}"
        return span, problem, hint
    hint = f"{QUOTE_IT}: YAML gives `: ` and a leading `* > | - [ {{ % @` a meaning of its own"
    return span, problem, hint


def _line_above(span: Span, text: Text) -> Span:
    above = (text.source.span(line) for line in range(span.line - 1, 0, -1))
    return next((found for found in above if found.excerpt.strip()), span)


def _is_split_number(first: Any, second: Any) -> bool:
    """Whether two items of a list were typed as one number with a thousands comma."""
    return (
        all(isinstance(item, yaml.ScalarEvent) and not item.style for item in (first, second))
        and second.start_mark.index == first.end_mark.index + 1
        and bool(re.search(r"(?<!\d)\d{1,3}$", first.value))
        and bool(re.match(r"\d{3}(?!\d)", second.value))
    )
