"""A chapter after Jinja: lines of Markdown, each with the place that it came from."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass

from rulewright.context import Context
from rulewright.diagnostics import Diagnostic, Source, Span, Text
from rulewright.document.tags.calls import JinjaCall
from rulewright.document.tags.jinja_runner import JinjaRunner
from rulewright.document.tags.jinja_template import ChapterTemplate
from rulewright.document.tags.tag_scanner import IndexedText, MacroReader, TagScanner
from rulewright.document.tokens import LINE, RESERVED, embed_token
from rulewright.project.chapters import ChapterFiles
from rulewright.project.front_matter import read_front_matter
from rulewright.sources.cache import key_of
from rulewright.sources.files import beside

_LINES_OF_A_BLOCK = 40
_MAY_HOLD_TAGS = re.compile(r"\{[{%]|\{#\s|%%")
_MARKER = re.compile(f"{LINE}([0-9]+){LINE}")
_OPENING_MARKERS = re.compile(f"(?:[ >]*{LINE}([0-9]+){LINE})+")


@dataclass(frozen=True)
class Expansion:
    """The Markdown that a file's Jinja produced."""

    lines: list[str]
    origins: list[tuple[str, int]]
    """The file and line number that each of `lines` came from."""
    sources: Mapping[str, Source]
    """The chapter's own file, and those that it includes."""
    calls: Mapping[str, JinjaCall]
    """The embeds, by the key in their token."""
    faults: tuple[Diagnostic, ...] = ()
    is_whole: bool = True
    """False if an error left nothing to print."""

    def locate(self, line: int, near: str = "") -> Span:
        """The place of the line with this index, or of the text `near` if that soon follows."""
        return self.locate_from(Span(*self.origins[min(line, len(self.origins) - 1)]), near)

    def locate_from(self, start: Span, near: str = "") -> Span:
        source, first = self.sources[start.path], start.line
        for number, text in enumerate(source.lines[first - 1 : first + _LINES_OF_A_BLOCK], first):
            if near and (column := text.find(near)) >= 0:
                return source.span(number, column + 1)
        return source.span(first)


def expand(
    text: Text,
    start: int,
    context: Context,
    chapters: ChapterFiles,
    readers_for: Callable[[Text], Sequence[MacroReader]],
) -> Expansion:
    """Run the Jinja in `text` from the offset `start` on, or take the result from the cache."""
    sources = {text.source.path: text.source}
    has_macros = any(reader.macro_start for reader in readers_for(text))
    if not (has_macros or _MAY_HOLD_TAGS.search(text, start)):
        return as_typed(text, start)
    book = context.book

    def include(name: str, span: Span) -> Text:
        places = [book.location.beside(span.path, name), book.location.path(name), beside("", name)]
        found = places[:1] if book.files.is_file(places[0], span) else filter(_exists, places)
        included = chapters.read(next(iter(found), places[0]), span)
        if included.gm_only and not book.variant.gm:
            return Text("", included.text.source)
        return included.text

    def _exists(path: str) -> bool:
        return not path.startswith(("..", "/")) and book.files.is_file(path)

    scanner = TagScanner(include, lambda included: read_front_matter(included)[1], readers_for)
    segments = scanner.scan(text, start)
    sources |= {included.source.path: included.source for included in scanner.included}
    key = key_of(
        "expansion",
        repr((text.span, start, book.variant_name, book.variant.gm, list(book.manifest.variants))),
        repr([segment.offset for segment in segments if segment.fault]),
        *(part for s in sources.values() for part in (s.path, "\n".join(s.lines))),
        text,
        # A macro may print what a site's settings say.
        *(segment.text for segment in segments if has_macros or scanner.included),
    )
    recorder = book.rules.recorder
    if stored := recorder.load(context.cache, key, sources):
        lines, origins, calls = stored
        calls = {token: JinjaCall(*call) for token, call in calls.items()}
        origins = [(path, line) for path, line in origins]
        return Expansion(lines, origins, sources, calls, tuple(scanner.warnings))
    template = ChapterTemplate(segments)
    runner = JinjaRunner(book, template, sources)
    with recorder.recording() as recording:
        output = runner.output()
    if output is None:
        span = runner.report.errors[0].span or text.span
        marker = JinjaCall(
            "fault", [runner.report.errors[0].message], {}, text.source.path, span.line, 1
        )
        origins = [(text.source.path, text.line)]
        lines = [embed_token("0", block=True)]
        return Expansion(lines, origins, sources, {"0": marker}, tuple(runner.report), False)
    lines, origins = _with_origins(output, template.origins)
    if not runner.report.errors:
        calls = {token: astuple(call) for token, call in runner.calls.items()}
        recorder.store(context.cache, key, recording, [lines, origins, calls])
    return Expansion(lines, origins, sources, runner.calls, (*scanner.warnings, *runner.report))


def as_typed(text: Text, start: int) -> Expansion:
    """The expansion of a text that has no tags."""
    lines = RESERVED.sub(" ", text[start:]).split("\n")
    passage, origins = IndexedText(text), []
    for line in lines:
        origins.append((text.source.path, passage.line(start)))
        start += len(line) + 1
    return Expansion(lines, origins, {text.source.path: text.source}, {})


def _with_origins(
    output: str, places: list[tuple[str, int]]
) -> tuple[list[str], list[tuple[str, int]]]:
    """Split output into lines without their markers, and find the origin of each."""
    lines, origins, place = [], [], places[0]
    for line in output.split("\n"):
        if opening := _OPENING_MARKERS.match(line):
            place = places[int(opening[1]) % len(places)]
        lines.append(_MARKER.sub("", line))
        origins.append(place)
    return lines, origins
