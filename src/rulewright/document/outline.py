"""Divides a file into chapters, and cuts sections out of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.diagnostics import Span
from rulewright.document.documents import Document
from rulewright.document.nodes import (
    Content,
    Footnote,
    Heading,
    ItemList,
    ListItem,
    Node,
    Paragraph,
    Picture,
    TagCall,
    find,
    plain_text,
    rewrite,
)

WORDS_FOR_CHAPTERS = 3_000
"""Past this length, the sections under a single file's only title become its chapters."""


@dataclass(frozen=True, eq=False)
class ChapterSource:
    """A chapter before its references are resolved. Without a `heading`, `title` names it."""

    document: Document
    heading: Heading | None
    title: str
    body: Content
    section: str = ""
    numbered: bool = True

    @property
    def content(self) -> Content:
        return (self.heading, *self.body) if self.heading else self.body

    @property
    def span(self) -> Span:
        return self.document.locate(self.heading.span if self.heading else None)

    @property
    def identity(self) -> int:
        """The same for a chapter and for the section that is cut at its heading."""
        return id(self.heading or self)


def level_of(block: Node | str) -> int:
    """A heading's level, and 0 for anything else."""
    return block.level if isinstance(block, Heading) else 0


def words_of(content: Content, document: Document) -> str:
    """A title's text, as far as it is known before references are resolved."""

    def known(node: Node) -> Content | None:
        call = document.call_of(node)
        if call and call.name in ("term", "define") and call.args:
            return (str(call.args[0]),)
        return () if isinstance(node, Picture) else None

    return plain_text(rewrite(content, known))


def loosely(name: str) -> str:
    """A name with its letter case, spaces and punctuation ignored."""
    return "".join(filter(str.isalnum, name.casefold()))


def _cut(document: Document, blocks: Content, level: int) -> tuple[Content, list[ChapterSource]]:
    """What comes before the first heading of `level`, and a chapter for each such heading."""
    file = document.file
    assert file
    starts = [index for index, block in enumerate(blocks) if level_of(block) == level]
    chapters = []
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        heading = blocks[start]
        assert isinstance(heading, Heading)
        title, body = words_of(heading.children, document), blocks[start + 1 : end]
        numbered = file.numbered and "unnumbered" not in heading.classes
        chapters.append(ChapterSource(document, heading, title, body, file.section, numbered))
    return blocks[: starts[0]] if starts else blocks, chapters


def _top_level(blocks: Content) -> int:
    return min(filter(None, map(level_of, blocks)), default=1)


def chapters_of(document: Document, blocks: Content | None = None) -> list[ChapterSource]:
    """Each top heading starts a chapter. A file with none is one chapter, unless it is empty."""
    file, blocks = document.file, blocks or document.tree
    assert file
    if not blocks and not file.title:
        return []
    level = _top_level(blocks)
    opening, chapters = _cut(document, blocks, level)
    title = file.title or file.title_from_name
    whole = ChapterSource(document, None, title, blocks, file.section, file.numbered)
    is_titled = len(chapters) == 1 and (level == 1 or not opening)
    if is_titled and _same_title(file.title, chapters[0].title):
        return [replace(chapters[0], body=opening + chapters[0].body)]
    if len(chapters) < 2 or level > 1:
        return [whole]
    if opening:
        return [replace(whole, body=opening, numbered=False), *chapters]
    if file.title and not file.section and not _same_title(file.title, chapters[0].title):
        return [replace(chapter, section=file.title) for chapter in chapters]
    return chapters


def _same_title(in_front_matter: str, heading: str) -> bool:
    """Whether the heading says all that the front matter's title does."""
    return loosely(in_front_matter) in loosely(heading)


def book_of(document: Document, blocks: Content) -> tuple[str, list[ChapterSource]]:
    """The title and chapters of a book that is this one file and has no manifest."""
    assert document.file
    chapters = [replace(chapter, section="") for chapter in chapters_of(document, blocks)]
    if not chapters:
        return "", []
    first = chapters[0]
    title = document.file.title or (first.title if first.heading else "")
    if len(chapters) > 1:
        is_bare = first.heading and not first.body and _is_only_words(first.heading)
        if is_bare and _same_title(document.file.title, first.title):
            return first.title, chapters[1:]
        return document.file.title, chapters
    opening, parts = _cut(document, first.body, _top_level(first.body))
    word_count = sum(len(line.split()) for line in document.expansion.lines)
    if len(parts) < 2 or word_count < WORDS_FOR_CHAPTERS:
        return title, [replace(first, numbered=False)]
    preface = [replace(first, body=opening, numbered=False)] if opening else []
    return title, [*preface, *parts]


def _is_only_words(heading: Heading) -> bool:
    """Whether nothing is lost if it prints as the book's title, which is plain text."""
    inside = list(find(heading.children, Node))
    has_more = any(node.id or isinstance(node, Footnote | Picture | TagCall) for node in inside)
    return not has_more and "fact" not in heading.attributes


def section_at(document: Document, heading: Node | None) -> ChapterSource | None:
    """A heading and all up to the next of its rank or higher; `None` unless it is outermost."""
    start = next((n for n, block in enumerate(document.tree) if block is heading), None)
    if start is None or not isinstance(heading, Heading):
        return None
    rest = document.tree[start + 1 :]
    ends = (index for index, block in enumerate(rest) if 0 < level_of(block) <= heading.level)
    body = rest[: next(ends, len(rest))]
    return ChapterSource(document, heading, words_of(heading.children, document), body)


def block_at(document: Document, block: Node) -> ChapterSource:
    """One block, as Obsidian embeds it. A list's item comes in a list of its own."""
    for items in find(document.tree, ItemList) if isinstance(block, ListItem) else ():
        for number, item in enumerate(items.children, items.start):
            if item is block:
                start = {"start": str(number)} if items.is_numbered else {}
                block = replace(items, children=(item,), attributes=start)
    return ChapterSource(document, None, "", (block,))


def with_title_notes(source: ChapterSource) -> Content:
    """The body, with the title's key fact and footnotes, which have no place in the title."""
    if source.heading is None:
        return source.body
    heading, body = source.heading, source.body
    texts: list[Content] = [(fact,)] if (fact := heading.attributes.get("fact")) else []
    texts += (note.children for note in find(heading.children, Footnote))
    notes = (Paragraph(text, {"class": "title-note"}, heading.span) for text in texts)
    lede = body[:1] if body and isinstance(body[0], Node) and "lede" in body[0].classes else ()
    return (*lede, *notes, *body[len(lede) :])
