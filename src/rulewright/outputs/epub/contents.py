"""The EPUB's table of contents, as a tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulewright.document.manuscript import Anchor, Chapter


@dataclass(frozen=True)
class ContentsEntry:
    id: str
    text: str
    children: list[ContentsEntry] = field(default_factory=list)


def chapter_entries(
    chapters: Sequence[Chapter], numbers: Mapping[str, int], depth: int
) -> list[ContentsEntry]:
    return _nested(_anchors(chapters, numbers, depth))


def _anchors(
    chapters: Sequence[Chapter], numbers: Mapping[str, int], depth: int
) -> Iterator[Anchor]:
    """A part of the book has no page of its own, so its name leads to its first chapter."""
    section = ""
    for chapter in chapters:
        if chapter.section not in ("", section):
            yield Anchor(chapter.id, chapter.section, 0)
        section = chapter.section
        number = f"{numbers[chapter.id]}. " if chapter.id in numbers else ""
        yield Anchor(chapter.id, f"{number}{chapter.title}", 1 if section else 0)
        for heading in (each for each in chapter.headings if each.level <= depth):
            yield Anchor(heading.id, heading.text, max(2, heading.level))


def _nested(anchors: Iterable[Anchor]) -> list[ContentsEntry]:
    top: list[ContentsEntry] = []
    open_lists = [(-1, top)]
    for anchor in anchors:
        while open_lists[-1][0] >= anchor.level:
            open_lists.pop()
        open_lists[-1][1].append(entry := ContentsEntry(anchor.id, anchor.text.strip() or "…"))
        open_lists.append((anchor.level, entry.children))
    return top
