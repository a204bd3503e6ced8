"""A file or a YAML string, taken as far as it can go without the rest of the book."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Any

from rulewright.context import Context
from rulewright.diagnostics import Diagnostic, Span, Text
from rulewright.document.dialects.bestiary import Bestiary
from rulewright.document.dialects.detection import dialects_of
from rulewright.document.dialects.dialect import Dialect, FileFacts
from rulewright.document.nodes import Callout, Content, ErrorMarker, Node, TagCall, find
from rulewright.document.passes.devices import with_devices
from rulewright.document.passes.gm_text import failed_switches, without_gm_text
from rulewright.document.settings import Settings
from rulewright.document.storage import from_data, to_data
from rulewright.document.tags.calls import JinjaCall
from rulewright.document.tags.expansion import Expansion, expand
from rulewright.project.chapters import ChapterFile, ChapterFiles
from rulewright.project.front_matter import read_front_matter
from rulewright.project.own_names import own_names
from rulewright.sources.cache import Cache, key_of


@dataclass(frozen=True, eq=False)
class Document:
    path: str
    file: ChapterFile | None
    expansion: Expansion
    tree: Content
    """In the players' copy, it has no text for the GM."""
    diagnostics: tuple[Diagnostic, ...]
    is_whole: bool
    """False if an error has swallowed some of its headings."""
    gm_boxes: int = 0
    """How many were taken out of `tree`."""

    @property
    def start(self) -> Span:
        return self.expansion.locate(0)

    def locate(self, block: Span | None, near: str = "") -> Span:
        """A block's place with the text of its line; or that of `near`, if it follows soon."""
        return self.expansion.locate_from(block, near) if block else self.start

    def call_of(self, node: Node) -> JinjaCall | None:
        return self.expansion.calls.get(node.key) if isinstance(node, TagCall) else None

    def span_of(self, call: JinjaCall) -> Span:
        return call.span(self.expansion.sources)


class Documents:
    """Parses each file once. Its diagnostics are reported by whoever prints it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.chapters = ChapterFiles(context.book)
        self.settings = Settings.of(context)
        self._by_path: dict[str, Document] = {}
        self._bestiary = Bestiary(context.book, self.chapters)
        self._dialects_found: dict[tuple[str, str, str, Set[str]], list[Dialect]] = {}

    def of_file(self, file: ChapterFile) -> Document:
        if file.path not in self._by_path:
            document = self._made(file.text, file, self.settings)
            if original := self.chapters.original_of(file.path):
                document = _hiding_as_much(document, self.of_file(original))
            self._by_path[file.path] = document
        return self._by_path[file.path]

    def of_text(self, text: Text, inline: bool) -> Document:
        return self._made(text, None, replace(self.settings, one_paragraph=inline))

    def _dialects(self, chapter: Text, names: Set[str], text: Text) -> list[Dialect]:
        """Of a chapter, or of a file that it includes, which prints the chapter's fields."""
        key = chapter.source.path, text.source.path, text, names
        if key not in self._dialects_found:
            facts = FileFacts(
                text.source.path,
                text,
                fields=read_front_matter(text)[0] | read_front_matter(chapter)[0],
                site=self.context.book.site,
                is_in_vault=self.settings.keep_lines,
                own_classes=self.context.theme.own_classes,
                own_names=names,
                creatures=lambda: self._bestiary.creatures,
            )
            self._dialects_found[key] = dialects_of(facts)
        return self._dialects_found[key]

    def _expanded(self, file: ChapterFile) -> tuple[Expansion, list[Dialect]]:
        def expanded(names: Set[str]) -> Expansion:
            dialects_in = partial(self._dialects, file.text, names)
            return expand(file.text, file.body_start, self.context, self.chapters, dialects_in)

        expansion = expanded(first_names := own_names(file.text))
        whole = _with_includes(file.text, expansion)
        # A name that an included file sets is ours too, and no other tool's.
        if (names := own_names(whole)) != first_names:
            expansion = expanded(names)
        return expansion, self._dialects(file.text, names, _with_includes(file.text, expansion))

    def _made(self, text: Text, file: ChapterFile | None, settings: Settings) -> Document:
        cache = self.context.cache
        if file:
            expansion, dialects = self._expanded(file)
        else:
            expansion, dialects = expand(text, 0, self.context, self.chapters, lambda _: []), []
        source = _with_includes(text, expansion)
        key = key_of(
            "document",
            "\n".join(expansion.lines),
            source,
            repr((expansion.origins, settings, [dialect.cache_key for dialect in dialects])),
        )

        def stored() -> tuple[Content, list[Any], bool, int]:
            own = cache.remember(key, lambda: _parsed(expansion, source, settings, cache, dialects))
            return from_data(own[0]), own[1], own[2], own[3]

        tree, found, is_whole, gm_boxes = cache.keep(key, stored)
        # A YAML file may have changed around the string, so each line's text is read afresh.
        diagnostics = tuple(
            Diagnostic(message, expansion.sources[path].span(line, column), hint, (), severity)
            for message, (path, line, column, _), hint, _, severity, *_ in found
        )
        return Document(
            text.source.path,
            file,
            expansion,
            tree,
            (*expansion.faults, *diagnostics),
            is_whole and expansion.is_whole,
            gm_boxes,
        )


def _hiding_as_much(translation: Document, original: Document) -> Document:
    """A translation that has lost one of the original's boxes for the GM is not printed."""
    if translation.gm_boxes >= original.gm_boxes or not translation.is_whole:
        return translation
    counts = f"{translation.gm_boxes} of the original's {original.gm_boxes}"
    message = f"this file has only {counts} boxes for the GM, so players could read a secret"
    error = Diagnostic(message, translation.start, f"hide the same text as `{original.path}` does")
    marker = ErrorMarker((message,), span=translation.start)
    diagnostics = (*translation.diagnostics, error)
    return replace(translation, tree=(marker,), diagnostics=diagnostics, is_whole=False)


def _with_includes(text: Text, expansion: Expansion) -> Text:
    included = [s for path, s in expansion.sources.items() if path != text.source.path]
    whole = "\n".join([text, *("\n".join(each.lines) for each in included)])
    return text.with_value(whole) if included else text


def _parsed(
    expansion: Expansion, source: str, settings: Settings, cache: Cache, dialects: Sequence[Dialect]
) -> list[Any]:
    from rulewright.document.markdown.parse import parse

    tree, messages = parse(expansion, source, settings, cache, dialects)
    found, would_leak = messages.found, messages.would_leak
    gm_boxes = 0 if settings.gm else sum(box.is_for_gm for box in find(tree, Callout))
    if not settings.gm:
        tree = without_gm_text(tree)
        switches = [d for each in expansion.sources.values() for d in failed_switches(each)]
        found, would_leak = [*found, *switches], would_leak or bool(switches)
    tree = with_devices(tree, settings)
    if would_leak:
        message = "This is left out, since some of it may be for the GM alone."
        tree = (ErrorMarker((message,), span=expansion.locate(0)),)
    is_whole = not (would_leak or messages.has_unclosed_box)
    return [to_data(tree), [astuple(diagnostic) for diagnostic in found], is_whole, gm_boxes]
