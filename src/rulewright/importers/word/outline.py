"""Finds a Word document's title and headings, and divides it into chapters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.importers.word.content import (
    WordBlock,
    WordParagraph,
    WordRun,
    WordTable,
    paragraphs_in,
    text_in,
)
from rulewright.importers.word.grouping import is_label

MIN_HEADING_SCALE = 1.15
"""How much larger than the body an unstyled heading is."""
MAX_TITLE_PAGE_WORDS = 80
MAX_LEVEL = 6

_LIST_OF_PAGES = re.compile(
    r"(?i)(?:table of )?contents|index|inhalt(?:sverzeichnis)?|sommaire|table des matières"
    r"|[ií]ndice|contenidos?|sumário|sommario|spis treści|inhoud|содержание|оглавление"
)
_TYPED_NUMBER = re.compile(r"(?:[^\W\d]+ )?(?:[0-9]+|[IVX]+)(?:[.:)]| [-–—]|$)|(?i:chapter) \w")


@dataclass(frozen=True)
class WordChapter:
    heading: WordParagraph
    blocks: tuple[WordBlock, ...]
    is_numbered: bool = True


@dataclass(frozen=True)
class WordOutline:
    title: str
    subtitle: str
    title_page: tuple[WordParagraph, ...]
    """Its lines other than the title and the subtitle."""
    chapters: tuple[WordChapter, ...]


def outline_of(found: Sequence[WordBlock], name: str, is_whole_book: bool) -> WordOutline:
    """Only a whole book has a cover for its title. `name` is for one that has no title."""
    blocks = _with_table_titles(_with_headings(_without_contents(found)))
    title, subtitle = _take_title(blocks) if is_whole_book else ("", "")
    opening, chapters = _chapters(_with_levels_closed_up(blocks))
    title_page: list[WordParagraph] = []
    if title and chapters and _is_title_page(opening):
        title_page, opening = paragraphs_in(opening), []
    chapters = _numbered(chapters, is_whole_book)
    if opening:
        heading = WordParagraph((WordRun(title or name),), level=1)
        chapters.insert(0, WordChapter(heading, tuple(opening), is_numbered=False))
    return WordOutline(title or name, subtitle, tuple(title_page), tuple(chapters))


def _role(block: WordBlock | None) -> str:
    return block.role if isinstance(block, WordParagraph) else ""


def _level(block: WordBlock | None) -> int:
    return (block.level or 0) if isinstance(block, WordParagraph) and block.text else 0


def _without_contents(blocks: Sequence[WordBlock]) -> list[WordBlock]:
    """The heading over a table of contents goes with it."""
    return [
        block
        for block, after in zip(blocks, [*blocks[1:], None], strict=False)
        if _role(block) != "contents"
        and not (_role(after) == "contents" and _LIST_OF_PAGES.fullmatch(text_in([block])))
    ]


def _with_headings(blocks: list[WordBlock]) -> list[WordBlock]:
    """In a document with no heading styles, short lines that are large or bold are headings."""
    sizes: Counter[float] = Counter()
    for paragraph in paragraphs_in(blocks):
        for run in paragraph.runs:
            sizes[run.size] += len(run.text)
    if not sizes or any(map(_level, blocks)):
        return blocks
    body_size = sizes.most_common(1)[0][0]

    def prominence(block: WordBlock, after: WordBlock | None) -> float | None:
        if not isinstance(block, WordParagraph) or block.role != "text" or not is_label(block):
            return None
        size = min(run.size for run in block.runs)
        if size >= body_size * MIN_HEADING_SCALE:
            return size
        is_free = after is not None and not block.marker and ":" not in block.text
        return 0 if block.is_bold and is_free and not isinstance(after, WordTable) else None

    found = list(map(prominence, blocks, [*blocks[1:], None]))
    ranks = sorted({each for each in found if each is not None}, reverse=True)
    return [
        replace(block, level=ranks.index(each) + 1)
        if each is not None and isinstance(block, WordParagraph)
        else block
        for block, each in zip(blocks, found, strict=True)
    ]


def _with_table_titles(blocks: list[WordBlock]) -> list[WordBlock]:
    """A short bold line right above a table is its title."""
    found: list[WordBlock] = []
    for block in blocks:
        match found[-1:], block:
            case [WordParagraph(level=None, marker=None, role="text") as above], WordTable(
                caption=None
            ) if above.is_bold and is_label(above):
                found[-1] = replace(block, caption=above)
            case _:
                found.append(block)
    return found


def _take_title(blocks: list[WordBlock]) -> tuple[str, str]:
    """Remove the book's title and subtitle from `blocks`, and return them."""
    marked = [n for n, block in enumerate(blocks) if _level(block) or _role(block) == "title"]
    if not marked or not isinstance(first := blocks[marked[0]], WordParagraph):
        return "", ""
    start, others = marked[0], [blocks[n] for n in marked[1:]]
    after = blocks[start + 1] if blocks[start + 1 :] else None
    if first.role == "title":
        # Google Docs opens each tab with a title, and those are chapters.
        is_title = _role(after) in ("title", "subtitle") or "title" not in map(_role, others)
    else:
        is_alone = all(_level(other) > _level(first) for other in others)
        is_title = is_alone and len(others) > 1 and not text_in(blocks[:start])
    if not is_title or not first.is_only_text:
        return "", ""
    has_subtitle = (
        isinstance(after, WordParagraph) and after.role == "subtitle" and after.is_only_text
    )
    subtitle = text_in([blocks.pop(start + 1)]) if has_subtitle else ""
    return text_in([blocks.pop(start)]), subtitle


def _with_levels_closed_up(blocks: list[WordBlock]) -> list[WordBlock]:
    """Titles that are left are headings above all others, unless there is only one."""
    titles = sum(_role(block) == "title" for block in blocks)
    title_level = -1 if titles > 1 else min(filter(None, map(_level, blocks)), default=1)
    levels = [title_level if _role(block) == "title" else _level(block) for block in blocks]
    ranks = sorted(set(levels) - {0})
    return [
        replace(block, level=min(ranks.index(level) + 1, MAX_LEVEL) if level else None)
        if isinstance(block, WordParagraph)
        else block
        for block, level in zip(blocks, levels, strict=True)
    ]


def _chapters(blocks: list[WordBlock]) -> tuple[list[WordBlock], list[WordChapter]]:
    """What comes before the first chapter, and the chapters."""
    starts = [index for index, block in enumerate(blocks) if _level(block) == 1]
    chapters = [
        WordChapter(heading, tuple(blocks[start + 1 : end]), heading.role != "title" or start > 0)
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False)
        if isinstance(heading := blocks[start], WordParagraph)
    ]
    return blocks[: starts[0]] if starts else blocks, chapters


def _is_title_page(opening: list[WordBlock]) -> bool:
    is_centred = all(
        isinstance(block, WordParagraph) and block.is_only_text and block.alignment == "center"
        for block in opening
    )
    return is_centred and len(text_in(opening).split()) <= MAX_TITLE_PAGE_WORDS


def _numbered(chapters: list[WordChapter], is_whole_book: bool) -> list[WordChapter]:
    """The author's chapter numbers give way to ours only where the two are the same."""
    markers = [chapter.heading.marker for chapter in chapters]
    numbers = [n for marker in markers if marker for n in re.findall("[0-9]+", marker.label) or "?"]
    if numbers and is_whole_book and numbers == [str(n + 1) for n in range(len(numbers))]:
        return [
            WordChapter(replace(chapter.heading, marker=None), chapter.blocks, bool(marker))
            for chapter, marker in zip(chapters, markers, strict=True)
        ]
    if numbers or any(_TYPED_NUMBER.match(chapter.heading.text) for chapter in chapters):
        return [replace(chapter, is_numbered=False) for chapter in chapters]
    return chapters
