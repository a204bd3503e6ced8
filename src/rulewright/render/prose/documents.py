"""A file or a YAML string, taken as far as it can go without the rest of the book."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import escape

from rulewright.book.chapters import ChapterFile, ChapterFiles
from rulewright.diagnostics import Diagnostic, Span, Text
from rulewright.render.context import Context
from rulewright.render.prose.calls import Call
from rulewright.render.prose.expansion import Expansion, expand
from rulewright.render.prose.pieces import Piece, Remark, Slot, from_data
from rulewright.render.prose.settings import Settings
from rulewright.sources.cache import key_of

_LINES_OF_A_BLOCK = 40


@dataclass(frozen=True, eq=False)
class Document:
    path: str
    file: ChapterFile | None
    expansion: Expansion
    pieces: list[Piece]
    remarks: list[Remark]

    @cached_property
    def faults(self) -> list[Diagnostic]:
        return [
            *self.expansion.faults,
            *(
                Diagnostic(r.message, self.span(r.line, r.near), r.hint, severity=r.severity)
                for r in self.remarks
            ),
        ]

    def place(self, line: int) -> str:
        return "{}:{}".format(*self.expansion.origins[line])

    def span(self, line: int, near: str = "") -> Span:
        """Where a line of the expansion was typed; or `near`, if that follows soon after."""
        origins = self.expansion.origins
        path, first = origins[min(line, len(origins) - 1)]
        source = self.expansion.sources[path]
        for number, text in enumerate(source.lines[first - 1 : first + _LINES_OF_A_BLOCK], first):
            if near and (column := text.find(near)) >= 0:
                return source.span(number, column + 1)
        return source.span(first)

    def call_of(self, slot: Slot) -> Call | None:
        return self.expansion.calls.get(slot.attributes.get("key", ""))

    def span_of(self, call: Call) -> Span:
        return call.span(self.expansion.sources)


class Documents:
    """Each is made once. Its faults are reported by whoever prints it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.chapters = ChapterFiles(context.book)
        self.settings = Settings.of(context)
        self._by_path: dict[str, Document] = {}

    def of_file(self, file: ChapterFile) -> Document:
        if file.path not in self._by_path:
            self._by_path[file.path] = self._made(file.text, file, self.settings)
        return self._by_path[file.path]

    def of_text(self, text: Text, inline: bool) -> Document:
        return self._made(text, None, replace(self.settings, one_paragraph=inline))

    def _made(self, text: Text, file: ChapterFile | None, settings: Settings) -> Document:
        cache = self.context.cache
        expansion = expand(text, file.body_start if file else 0, self.context, self.chapters)
        paths = {path: str(escape(path)) for path in expansion.sources}
        places = [f"{paths[path]}:{line}" for path, line in expansion.origins]
        included = [s for path, s in expansion.sources.items() if path != text.source.path]
        typed = "\n".join([text, *("\n".join(source.lines) for source in included)])

        def converted() -> object:
            from rulewright.render.prose.markdown.conversion import convert

            return convert(expansion.lines, places, typed, settings, cache)

        key = key_of("document", "\n".join(expansion.lines), *places, typed, repr(settings))
        pieces, remarks = cache.remember(key, converted)
        found = [Remark(*remark) for remark in remarks]
        return Document(text.source.path, file, expansion, from_data(pieces), found)
