"""Replaces values in a YAML file, and leaves every other character alone."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import yaml

from rulewright.bench.editing.source_text import LINE_END, Replacement, SourceText
from rulewright.diagnostics import BookError, Span, Text, fault
from rulewright.sources.yaml_text import Node, parse_yaml

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead from the top of a file to a node."""

_ANCHOR = re.compile(r"&[\w-]+(?:\s+(?:#[^\r\n]*\s*)*)?")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]*(?P<comment>[^\r\n]*)\s*[\r\n](?P<indent> *)")
_REST_OF_LINE = re.compile(r"[^\r\n]*")


class YamlPlace(NamedTuple):
    """Where a value starts. For a cell that its row leaves out, where the row starts."""

    line: int
    column: int
    missing: int | str | None = None
    """The index or the key that such a cell would have."""


@dataclass
class _Written:
    """A scalar, a list or a mapping, as it stands in the file."""

    event: Any
    in_flow: bool
    """Whether it is inside `[ ]` or `{ }`."""
    children: list[Any] = field(default_factory=list)
    """The first event of each item, or of each key and value."""
    content_end: int = 0
    """Where its last value ends."""


def with_yaml_values(source: SourceText, values: Mapping[YamlPlace, str]) -> bytes:
    """The file with other values. It is read back, to prove that nothing else has changed."""
    written, expected = _written_nodes(source.text), _expected_values(source, values)
    for is_quoted in False, True:
        data = source.replaced(_replacements(source, written, values, is_quoted))
        with suppress(BookError):
            if _values_in(_tree(SourceText.decode(source.path, data).text)) == expected:
                return data
    message = "this value cannot be written here without changing others"
    raise fault(message, Span(source.path, min(p.line for p in values)), "edit the file instead")


def uses_of(source: SourceText, place: YamlPlace) -> list[KeyPath]:
    """Every path to a value. There are several if an alias repeats it, or its row or table."""
    paths = _paths(source.text)[place.line, place.column, place.missing is None]
    return paths if place.missing is None else [(*path, place.missing) for path in paths]


def _as_read(text: str) -> str:
    """As `Files.read_text` gives it, which is the text that lines and columns count in."""
    return unicodedata.normalize("NFC", LINE_END.sub("\n", text))


@lru_cache(maxsize=16)
def _tree(text: str) -> Node:
    return parse_yaml(Text(_as_read(text)))


def _walk(node: Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Node]]:
    yield path, node
    if not isinstance(node, Text):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _walk(inner, (*path, key))


@lru_cache(maxsize=16)
def _paths(text: str) -> dict[tuple[int, int, bool], list[KeyPath]]:
    """By line, column and whether the node is a scalar."""
    paths = defaultdict(list)
    for path, node in _walk(_tree(text)):
        at = node if isinstance(node, Text) else node.span
        paths[at.line, at.column, isinstance(node, Text)].append(path)
    return paths


def _values_in(tree: Node) -> dict[KeyPath, str]:
    """Those that are not empty."""
    return {path: node.strip() for path, node in _walk(tree) if isinstance(node, Text) and node}


def _expected_values(source: SourceText, values: Mapping[YamlPlace, str]) -> dict[KeyPath, str]:
    new = {path: value for place, value in values.items() for path in uses_of(source, place)}
    return {path: value for path, value in (_values_in(_tree(source.text)) | new).items() if value}


@lru_cache(maxsize=16)
def _written_nodes(text: str) -> dict[tuple[int, int, bool], _Written]:
    """By the same keys as `_paths`. The events' indexes count in `text` itself."""
    nodes, end = {}, 0
    parents: list[_Written] = []
    streams = (yaml.parse(each, Loader=yaml.CBaseLoader) for each in (text, _as_read(text)))
    for event, as_read in zip(*streams, strict=True):
        if isinstance(event, yaml.CollectionEndEvent):
            closed = parents.pop()
            closed.content_end = end
            end = _end_of(event, text) if closed.event.flow_style else end
        elif isinstance(event, yaml.NodeEvent):
            node = _Written(event, bool(parents and parents[-1].event.flow_style))
            mark, is_scalar = as_read.start_mark, isinstance(event, yaml.ScalarEvent)
            nodes[mark.line + 1, mark.column + 1, is_scalar] = node
            end = _end_of(event, text)
            if parents:
                parents[-1].children.append(event)
            if isinstance(event, yaml.CollectionStartEvent):
                parents.append(node)
    return nodes


def _end_of(event: Any, text: str) -> int:
    """A block of text's own end is after the blank lines that follow it."""
    start: int = event.start_mark.index
    return start + len(text[start : event.end_mark.index].rstrip())


def _replacements(
    source: SourceText,
    written: Mapping[tuple[int, int, bool], _Written],
    values: Mapping[YamlPlace, str],
    is_quoted: bool,
) -> Iterator[Replacement]:
    additions: dict[tuple[int, int], dict[Any, str]] = defaultdict(dict)
    for (line, column, missing), value in values.items():
        if missing is None:
            yield _scalar(source, written[line, column, True], value, is_quoted)
        else:
            additions[line, column][missing] = value
    for (line, column), cells in additions.items():
        yield _addition(source, written[line, column, False], cells, is_quoted)


def _scalar(source: SourceText, node: _Written, value: str, is_quoted: bool) -> Replacement:
    text, event = source.text, node.event
    start, end = event.start_mark.index, _end_of(event, text)
    if anchor := event.anchor and _ANCHOR.match(text, start, end):
        start = anchor.end()
    if header := event.style in (">", "|") and _BLOCK_HEADER.match(text, start):
        if is_quoted or not value:
            return Replacement(start, end, _double_quoted(value) + header["comment"])
        # Folding joins two lines, unless a blank one is between them.
        body = re.sub(r"\n+", r"\g<0>\n", value) if event.style == ">" else value
        if event.style == ">" and "\n" not in value:
            body = _folded_like(LINE_END.split(text[header.end() : end]), value)
        body = re.sub(r"\n(?!\n)", f"\n{header['indent']}", body)
        return Replacement(header.end(), end, body.replace("\n", source.line_end))
    spelt = _spelt(value, '"' if is_quoted else event.style, node.in_flow)
    needs_space = start == end and not text[start - 1].isspace()
    return Replacement(start, end, " " * needs_space + spelt)


def _folded_like(old_lines: Sequence[str], value: str) -> str:
    """The value, with the line breaks that the old one had before and after the change."""
    lines = [line.strip() for line in old_lines if line.strip()]
    before, after = list[str](), list[str]()
    while lines and value.startswith(f"{lines[0]} "):
        before.append(lines.pop(0))
        value = value[len(before[-1]) + 1 :]
    while lines and value.endswith(f" {lines[-1]}"):
        after.insert(0, lines.pop())
        value = value[: -len(after[0]) - 1]
    return "\n".join([*before, value, *after])


def _addition(
    source: SourceText, row: _Written, cells: Mapping[Any, str], is_quoted: bool
) -> Replacement:
    """Cells at the end of a row that lacks them."""
    in_flow, style = bool(row.event.flow_style), '"' if is_quoted else ""
    is_list = isinstance(row.event, yaml.SequenceStartEvent)
    if is_list:
        indexes = range(len(row.children), max(cells) + 1)
        items = [_spelt(cells.get(index, ""), style, in_flow) for index in indexes]
    else:
        items = [f"{_spelt(k, '', in_flow)}: {_spelt(v, style, in_flow)}" for k, v in cells.items()]
    if in_flow:
        added = ", " * bool(row.children) + ", ".join(items)
        return Replacement(row.content_end, row.content_end, added)
    first = row.children[0].start_mark
    indent = first.column
    if is_list:
        indent = source.text[first.index - first.column : first.index].rfind("-")
    rest = _REST_OF_LINE.match(source.text, row.content_end)
    assert rest
    lines = (f"{source.line_end}{' ' * indent}{'- ' * is_list}{item}" for item in items)
    return Replacement(rest.end(), rest.end(), "".join(lines))


def _spelt(value: str, style: str, in_flow: bool) -> str:
    """In the style that the old value had, if that can hold it."""
    if style != '"' and value and value.isprintable():
        spelt = "'{}'".format(value.replace("'", "''")) if style == "'" else value
        with suppress(BookError):
            if parse_yaml(Text(f"a: [{spelt}]" if in_flow else f"a: {spelt}")) == {
                "a": [value] if in_flow else value
            }:
                return spelt
    return _double_quoted(value)


def _double_quoted(value: str) -> str:
    return yaml.dump(str(value), default_style='"', allow_unicode=True, width=2**30).rstrip("\n")
