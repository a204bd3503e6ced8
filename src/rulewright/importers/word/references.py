"""Gives an id to each place that is linked to, and turns Word's page numbers into references."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulewright.importers.new_files import slug, unused_name
from rulewright.importers.word.content import (
    WordBlock,
    WordBookmark,
    WordBox,
    WordInline,
    WordNote,
    WordPageReference,
    WordParagraph,
    WordRun,
    paragraphs_in,
)

PAGE_WORD = r"(?<!\w)(?i:pages?|pp?\.|pg\.?|seite|p[aá]gina|p[aá]g\.|strona|str\.)"

_BEFORE_A_NUMBER = re.compile(rf"(?:,? ?(?:on |auf |\())?(?P<word>{PAGE_WORD}\s*)$")


class Destination(NamedTuple):
    id: str
    title: str
    """Its own words if it is a heading or a caption, or else those of the heading above."""


def destinations(blocks: Sequence[WordBlock], taken: set[str]) -> dict[str, Destination]:
    """By a bookmark's name, for those that something leads to. Their ids are added to `taken`."""
    wanted = set(_bookmarks_named(paragraphs_in(blocks)))
    found: dict[str, Destination] = {}
    heading = ""
    # The players' copy would have a dead link to a place that is for the GM.
    public = (block for block in blocks if not (isinstance(block, WordBox) and block.kind == "gm"))
    for paragraph in paragraphs_in(public):
        heading = paragraph.text if paragraph.level else heading
        names = {item.name for item in paragraph.inlines if isinstance(item, WordBookmark)}
        if names := (names & wanted) - found.keys():
            id = slug(paragraph.text) or "place"
            id = unused_name(f"{id}-{len(found) + 1}", taken, "-") if id in taken else id
            taken.add(id)
            title = paragraph.text if paragraph.role == "caption" else heading
            found |= dict.fromkeys(names, Destination(id, title))
    return found


def _bookmarks_named(paragraphs: Iterable[WordParagraph]) -> Iterator[str]:
    for item in (item for paragraph in paragraphs for item in paragraph.inlines):
        if isinstance(item, WordRun) and item.link.startswith("#"):
            yield item.link[1:]
        elif isinstance(item, WordPageReference):
            yield item.bookmark
        elif isinstance(item, WordNote):
            yield from _bookmarks_named(paragraphs_in(item.blocks))


def with_page_references(
    inlines: Iterable[WordInline], places: Mapping[str, Destination]
) -> list[WordInline]:
    """Our reference prints a title and its page, so "Combat on page 12" needs no "on page"."""
    found: list[WordInline] = []
    has_open_bracket = False
    for item in inlines:
        if has_open_bracket and isinstance(item, WordRun):
            item = replace(item, text=item.text.removeprefix(")"))
        has_open_bracket = False
        if isinstance(item, WordPageReference) and (place := places.get(item.bookmark)):
            words = place.title
            last = found[-1] if found else None
            if isinstance(last, WordRun) and (lead_in := _BEFORE_A_NUMBER.search(last.text)):
                link = found[-2] if found[1:] and not last.text[: lead_in.start()].strip() else None
                if isinstance(link, WordRun) and places.get(link.link[1:]) == place:
                    words, has_open_bracket = link.text, "(" in lead_in[0]
                    del found[-2:]
                else:
                    found[-1] = replace(last, text=last.text[: lead_in.start("word")])
            item = replace(item, words=words)
        found.append(item)
    return found
