"""Finds the line to blame in YAML that does not parse, or that parses as nobody meant it to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import yaml

from rulewright.diagnostics import Diagnostic, Span, Text

QUOTE_IT = "if this is text, put all of it in quotes"
SPACE_AFTER_COLON = "put a space after the colon"
SPACE_AFTER_DASH = "put a space after each `-`"
CLOSE_THE_QUOTE = "close the quote"
MAX_TRIED_CHARACTERS = 4_000_000
"""A limit on each kind of repair, since every attempt parses the whole file again."""

# Text copied from a web page often has no-break spaces where YAML needs plain ones.
_NO_BREAK_SPACE = re.compile(r"^[ -]*(?:\w+:)?\xa0", re.MULTILINE)
_OPEN_QUOTE = re.compile(r"""(?:^|: |- |[\[{,]) *(["'])(?=\S)""")
_KEY_OR_ITEM = re.compile(r" *(?:- |[\w(), ]+:(?: |$))")


def explain_syntax_error(error: yaml.MarkedYAMLError, text: Text) -> Diagnostic:
    """The parser's error at the line of the mistake, which is often well above where it stopped."""
    span = span_of_mark(error.problem_mark, text)
    problem, context = error.problem or "", error.context or ""
    opened = span_of_mark(error.context_mark, text) if error.context_mark else span
    before = span.excerpt[: span.column - 1]
    if "\t" in span.excerpt[: span.column]:
        return _invalid(span, "a tab is used for indentation", "indent with spaces")
    if span.excerpt.startswith("```"):
        hint = "delete it, and the one that closes it"
        return _invalid(span, "this is a Markdown code fence", hint)
    for found in _NO_BREAK_SPACE.finditer(text):
        if 0 <= span.line - (space := text.span_at(found.end() - 1)).line <= 1:
            hint = "type an ordinary space in its place"
            return _invalid(space, "this line has a no-break space", hint)
    if "escape" in problem or "hexdecimal" in problem:
        return _invalid(span, problem, "around text with backslashes, use single quotes")
    if repaired := _error_by_repair(text, span.line - text.line):
        return repaired
    if "quoted scalar" in context:
        return _invalid(opened, problem, CLOSE_THE_QUOTE)
    if "flow" in context:
        hint = "close the bracket, or quote any item that holds `, [ ] { } ? :`"
        return _invalid(opened if opened.line < span.line else span, problem, hint)
    span = opened if "simple key" in context else span
    is_at_key = "mapping values" in problem and re.fullmatch(r" *[\w(), ]+", before)
    suspect = _line_above(span, text) if is_at_key else span
    if re.match(r" *\w+:[^\s/]", suspect.excerpt):
        return _invalid(suspect, "this key runs into its value", SPACE_AFTER_COLON)
    if re.match(r" *-[^\s-]", suspect.excerpt):
        return _invalid(suspect, "this `-` runs into its item", SPACE_AFTER_DASH)
    if is_at_key:
        hint = f"line it up with line {suspect.line}, or end that line with `:`; {QUOTE_IT}"
        return _invalid(span, "this key is indented under a line that has a value", hint)
    if "simple key" in context or not before.strip():
        hint = f"line this up with its neighbours, and end a key with `: `; {QUOTE_IT}"
        return _invalid(span, problem, hint)
    hint = f"{QUOTE_IT}: YAML gives `: ` and a leading `* > | - [ {{ % @` a meaning of its own"
    return _invalid(span, problem, hint)


def _invalid(span: Span, problem: str, hint: str) -> Diagnostic:
    return Diagnostic(f"not valid YAML: {problem}", span, hint)


def _line_above(span: Span, text: Text) -> Span:
    above = (text.source.span(line) for line in range(span.line - 1, 0, -1))
    return next((found for found in above if found.excerpt.strip()), span)


def swallowed_lines(start: Span, end: Span, text: Text) -> Iterator[Diagnostic]:
    """An error if a value from `start` to `end` takes in lines that were meant as keys or items."""
    is_quoted = start.excerpt[start.column - 1 : start.column] in ('"', "'")
    owner = len(re.split(r"[^ -]", start.excerpt)[0])
    has_key = owner < start.column - 1
    for line in range(start.line + 1, end.line + 1):
        below = text.source.span(line)
        indent = _indent(below.excerpt)
        if is_quoted and _KEY_OR_ITEM.match(below.excerpt) and indent < owner + has_key:
            hint = f"{CLOSE_THE_QUOTE}; or if the text goes on, indent its other lines further"
            yield Diagnostic(f"this quote takes in line {line}", start, hint)
            return
        if below.excerpt.startswith("- ", indent) and indent < owner and not has_key:
            message = f"YAML joins the items on lines {start.line} and {line} into one"
            yield Diagnostic(message, below if indent % 2 else start, "line up their dashes")
            return


def span_of_mark(mark: Any, text: Text) -> Span:
    return text.source.span(mark.line + text.line, mark.column + 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _error_by_repair(text: Text, failed: int) -> Diagnostic | None:
    """Try small repairs at or above the failed line, and blame the one that parses furthest."""
    lines = text.split("\n")
    failed, trials = min(failed, len(lines) - 1), min(24, MAX_TRIED_CHARACTERS // len(text))
    kinds = _quote_repairs, _indent_repairs, _punctuation_repairs
    repairs = (repair for kind in kinds for repair in islice(kind(lines, failed), trials))
    # Ignore a repair that only moves the error down by a line or two.
    best, furthest = None, min(failed + 3, len(lines))
    for index, column, repaired, problem, hint in repairs:
        reached = _lines_parsed([*lines[:index], repaired, *lines[index + 1 :]])
        if reached > furthest:
            span = text.source.span(text.line + index, column)
            best, furthest = _invalid(span, problem, hint), reached
        if reached > len(lines):
            break
    return best


def _lines_parsed(lines: list[str]) -> int:
    try:
        for _ in yaml.parse("\n".join(lines), Loader=yaml.CBaseLoader):
            pass
    except yaml.MarkedYAMLError as error:
        is_unclosed = "quoted scalar" in (error.context or "")
        mark = error.context_mark if is_unclosed else error.problem_mark
        return mark.line if mark else 0
    except yaml.YAMLError:
        return 0
    return len(lines) + 1


Repair = tuple[int, int, str, str, str]
"""A line's index, the column of the mistake, the repaired line, the problem and a hint."""


def _quote_repairs(lines: list[str], failed: int) -> Iterator[Repair]:
    for index in range(failed, -1, -1):
        line = lines[index]
        for found in _OPEN_QUOTE.finditer(line):
            quote, start = found[1], found.start(1)
            if line.count(quote) % 2 and not line.lstrip().startswith("#"):
                # In brackets, the quote belongs before the first comma or bracket that works.
                ends = [m.start() for m in re.finditer(r"[,\]}]", line) if m.start() > start]
                for end in (len(line), *ends[:4], *ends[4:][-2:]):
                    repaired = line[:end] + quote + line[end:]
                    yield index, start + 1, repaired, "this quote is never closed", CLOSE_THE_QUOTE


def _indent_repairs(lines: list[str], failed: int) -> Iterator[Repair]:
    """Add or remove one space, starting with the lines whose indent is rarest."""
    indents = {n: _indent(line) for n, line in enumerate(lines) if line.strip()[:1] not in "#"}
    uses = Counter(indents.values())
    above = [index for index in indents if index <= failed][::-1]
    for index in sorted(above, key=lambda index: (uses[indents[index]], indents[index] % 2 == 0)):
        indent = indents[index]
        for right in sorted((indent - 1, indent + 1), key=lambda right: -uses[right]):
            if uses[right] and (uses[right] >= uses[indent] or indent % 2):
                change = "too many" if right < indent else "too few"
                hint = f"{'remove' if right < indent else 'add'} a space at its start"
                repaired = " " * right + lines[index][indent:]
                yield index, indent + 1, repaired, f"this line has one space {change}", hint


def _punctuation_repairs(lines: list[str], failed: int) -> Iterator[Repair]:
    """Add a missing colon or dash to the last line above the one that failed."""
    not_blank = [index for index in range(failed) if lines[index].strip()[:1] not in "#"]
    for index in not_blank[-1:]:
        indent, line = _indent(lines[index]), lines[index]
        if key := re.match(r" *\w+(?:\([\w, ]*\))?(?= |$)", line):
            repaired, hint = f"{key[0]}:{line[key.end() :]}", f"end a key with `: `; {QUOTE_IT}"
            yield index, key.end() + 1, repaired, "this key has no colon", hint
        siblings = (other for other in lines[failed:] if other.strip() and _indent(other) <= indent)
        if next(siblings, "").startswith(" " * indent + "- "):
            repaired = f"{line[:indent]}- {line[indent:]}"
            yield index, indent + 1, repaired, "this item has no dash", "start it with `- `"
