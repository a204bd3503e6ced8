"""Finds a chapter's Jinja tags, leaving code and comments alone, and splices in its includes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from rulewright.diagnostics import Diagnostic, Report, Span, Text, fault
from rulewright.document.tokens import RESERVED

MAX_TAG_LENGTH = 20_000
MAX_FAILED_TAGS = 100
MAX_INCLUDE_DEPTH = 10
MAX_INCLUDES = 1_000
MAX_SOURCE_CHARACTERS = 16 * 2**20

_NOT_RUN = (
    r"(?P<fence>^(?:[ \t>]|[-+*:] |[0-9]+[.)] )*+(?P<marks>`{3,}+(?=[^`\n]*$)|~{3,}+))"
    r"|\\[\\`{%]"
    r"|(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t>]*(?:$|[-+*#|]|[0-9]+[.)]))){1,2000}?"
    r"(?<!`)(?P=ticks)(?!`)"
    r"|(?P<hidden><!--(?:(?!<!--).)*?-->)"
    r"|(?P<comment>^[ \t>]*+%%.*?%%|(?<!\w)%%(?:(?!\n\n).)*?%%|\{#\s(?:(?!\{#).)*?#\})"
    r"|(?P<raw>\{%-?\s*raw\s*-?%\})(?P<literal>(?:(?!\{%-?\s*raw).)*?)\{%-?\s*endraw\s*-?%\}"
)
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_TAG = re.compile(
    rf"\{{\{{(?:{_STRING}|\{{(?:{_STRING}|\{{[^{{}}]*+\}}|[^{{}}\"'])*\}}|[^{{}}\"'])*\}}\}}"
    rf"|\{{%(?:{_STRING}|(?!%\}}|\{{%)[^\"'])*%\}}",
    re.DOTALL,
)
_BROKEN_TAG = re.compile(r"..(?:(?!\{[{%]).)*?[}%]\}|..")
_INCLUDE = re.compile(r"""\{[{%]-?\s*include(?:\s*\(\s*|\s+)(["'])([^"'\n]*)\1\s*\)?\s*-?[}%]\}""")
_MARGIN = re.compile(r"[ \t>]*")


@dataclass(frozen=True)
class IndexedText:
    """A whole file or a YAML string, with a quick way to turn an offset into a line and column."""

    text: Text

    @cached_property
    def _line_starts(self) -> list[int] | None:
        if list(self.text.source.lines) != self.text.split("\n"):
            return None
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        starts = self._line_starts
        return self.span(offset).line if starts is None else bisect_right(starts, offset)

    def span(self, offset: int) -> Span:
        if self._line_starts is None:
            visible = re.compile(r"\s*").match(self.text, offset)
            return self.text.span_at(visible.end() if visible else offset)
        line = self.line(offset)
        return self.text.source.span(line, offset - self._line_starts[line - 1] + 1)


@dataclass(frozen=True)
class ScannedPiece:
    """A run of Markdown, or one Jinja tag."""

    passage: IndexedText
    offset: int
    text: str
    is_tag: bool = False
    margin: str = ""
    """What each further line must start with, to stay inside a list or a box."""
    fault: Diagnostic | None = None


@dataclass(frozen=True)
class Macro:
    """A tag of another tool's, with what stands in its place."""

    end: int
    text: str = ""
    """Markdown, or one tag of ours."""
    warning: str = ""
    error: str = ""
    hint: str | None = None


class MacroReader(Protocol):
    @property
    def macro_start(self) -> str:
        """A pattern for where a macro may start."""

    def macro_at(self, source: str, start: int) -> Macro | None: ...


@dataclass
class TagScanner:
    """Splits a chapter into segments of Markdown and tags."""

    include: Callable[[str, Span], Text]
    """Reads the file that an `include` names, given the name and the place of the tag."""
    body_start: Callable[[Text], int]
    readers_for: Callable[[Text], Sequence[MacroReader]]
    included: list[Text] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    _characters: int = 0
    _faults: int = 0

    def scan(
        self, text: Text, start: int = 0, margin: str = "", parents: tuple[str, ...] = ()
    ) -> list[ScannedPiece]:
        passage, source = IndexedText(text), RESERVED.sub(" ", text)
        segments: list[ScannedPiece] = []

        def keep(begin: int, end: int) -> None:
            segments.append(ScannedPiece(passage, begin, source[begin:end], margin=margin))

        for kind, begin, end, macro in _tags_and_comments(source, start, self.readers_for(text)):
            if self._faults > MAX_FAILED_TAGS:
                break
            line_start = source.rfind("\n", max(0, begin - 200), begin) + 1 or max(0, begin - 200)
            before = source[line_start:begin]
            tag = macro.text if macro else source[begin:end]
            included = _INCLUDE.fullmatch(tag) if kind == "tag" else None
            prints = kind in ("broken", "text") or included or (kind == "tag" and tag[1] == "{")
            rest = re.compile(r"[ \t]*(?:\n|\Z)").match(source, end)
            text_end, next_start = begin, end
            # A line that holds only a statement or a comment leaves no blank line behind.
            if not prints and rest and line_start >= start and _MARGIN.fullmatch(before):
                text_end, next_start = line_start, rest.end()
            if kind == "tag" and tag[2] == "-":
                text_end = start + len(source[start:text_end].rstrip())
                # The line break before the tag is gone, so the one after it must stay.
                next_start = end
            if kind == "tag" and tag[-3] == "-":
                next_start = (
                    end + len(source[end : end + 200]) - len(source[end : end + 200].lstrip())
                )
            keep(start, text_end)
            start = next_start
            inner = margin + _continuation(before)
            if macro and macro.warning:
                warning = Diagnostic(macro.warning, passage.span(begin), macro.hint)
                self.warnings.append(replace(warning, severity="warning"))
            if included:
                segments += self._included(passage, begin, included[2], inner, parents)
            elif kind == "broken":
                self._faults += 1
                problem = _why_broken(tag, macro, passage.span(begin))
                segments.append(ScannedPiece(passage, begin, tag, True, inner, problem))
            elif kind != "drop":
                segments.append(ScannedPiece(passage, begin, tag, kind == "tag", inner))
        keep(start, len(source))
        return segments

    def _included(
        self, passage: IndexedText, offset: int, name: str, margin: str, parents: tuple[str, ...]
    ) -> list[ScannedPiece]:
        span, report = passage.span(offset), Report()
        parents = (*parents, span.path)
        with report.collecting():
            text = self.include(name, span)
            if text.source.path in parents:
                raise fault(f"`{name}` includes itself", span)
            if len(parents) > MAX_INCLUDE_DEPTH:
                raise fault(f"includes are nested more than {MAX_INCLUDE_DEPTH} deep", span)
            self._characters += len(text)
            if len(self.included) >= MAX_INCLUDES or self._characters > MAX_SOURCE_CHARACTERS:
                limit = f"{MAX_INCLUDES:,} files or {MAX_SOURCE_CHARACTERS // 2**20} MB"
                raise fault(f"this chapter includes more than {limit}", span)
            self.included.append(text)
            *segments, last = self.scan(text, self.body_start(text), margin, parents)
            return [*segments, replace(last, text=last.text.rstrip())]
        self._faults += 1
        return [ScannedPiece(passage, offset, "{{ }}", True, margin, report.errors[0])]


def _continuation(before: str) -> str:
    """The margin of the container that a line with this beginning is in."""
    found = re.match(r"(?:[ \t>]|(?:[-+*:]|[0-9]{1,9}[.)]) )*", before)
    return re.sub(r"[^\t>]", " ", found[0] if found else "")


def _why_broken(tag: str, macro: Macro | None, span: Span) -> Diagnostic:
    if macro:
        return Diagnostic(macro.error, span, macro.hint)
    if re.search("[“”‘’]", tag) or tag.endswith(("}}", "%}")):
        return Diagnostic("a quote or brace in this tag is not closed", span)
    hint = "close each quote and bracket; to print braces, write `\\{{` or use backticks"
    return Diagnostic(f"this `{tag[:2]}` is not closed", span, hint)


def _tags_and_comments(
    source: str, position: int, readers: Sequence[MacroReader]
) -> Iterator[tuple[str, int, int, Macro | None]]:
    """The kind, start and end of each stretch that is a `tag`, a `broken` tag, other `text`, or to
    `drop`."""
    unclosed: set[str] = set()
    box_ends: set[int] = set()
    hidden_until = 0
    pattern = _next_pattern(readers)
    while found := pattern.search(source, position):
        begin, position = found.span()
        if found["fence"] and (marks := found["marks"]) not in unclosed:
            if any(begin < end <= position for end in box_ends):
                continue
            closer = re.compile(rf"\n[ \t>]*+({marks}+)[ \t]*$", re.MULTILINE)
            if not (closing := closer.search(source, position)):
                unclosed.add(marks)
            elif source.startswith("ad-", position):
                # Obsidian's Admonition puts a box of Markdown in a fence.
                box_ends.add(closing.end(1))
            else:
                position = closing.end()
        elif found["hidden"]:
            # Authors put a condition in a comment to hide it from other tools. It must still apply.
            if "{%" in found[0]:
                hidden_until, position = position, begin + 1
        elif found["comment"]:
            yield "drop", begin + len(found[0]) - len(found[0].lstrip(" \t>")), position, None
        elif found["raw"]:
            yield "drop", begin, found.start("literal"), None
            yield "drop", found.end("literal"), position, None
        elif found["start"] and (begin >= hidden_until or source.startswith("{%", begin)):
            macros = (reader.macro_at(source, begin) for reader in readers)
            if macro := next(filter(None, macros), None):
                position = macro.end
                if macro != Macro(position, source[begin:position]):
                    yield _kind_of(macro), begin, position, macro
            elif source.startswith(("{{", "{%"), begin):
                tag = _TAG.match(source, begin, begin + MAX_TAG_LENGTH)
                whole = tag or _BROKEN_TAG.match(source, begin, begin + MAX_TAG_LENGTH)
                position = whole.end() if whole else position
                yield "tag" if tag else "broken", begin, position, None


def _next_pattern(readers: Sequence[MacroReader]) -> re.Pattern[str]:
    starts = "|".join([r"\{[{%]", *(each.macro_start for each in readers if each.macro_start)])
    return re.compile(f"{_NOT_RUN}|(?P<start>{starts})", re.DOTALL | re.MULTILINE)


def _kind_of(macro: Macro) -> str:
    if macro.error:
        return "broken"
    return "tag" if macro.text.startswith(("{{ ", "{% ")) else "text" if macro.text else "drop"
