"""Make-up of the whole book, in order: each page's number, its side, and what is stamped on it.

Running heads, folios, thumb tabs and spot art are laid out apart from the text, so that a page
added early in the book does not make every later chapter be assembled again.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.typeset.parts import Typeset

RECTO_FOLIO, VERSO_FOLIO, VERSO_HEAD, FIRST_RECTO_HEAD = range(4)
"""The pages of `layouts/furniture.html`. A recto head for each title follows the first."""


@dataclass(frozen=True)
class BookSection:
    """A laid-out part of a book, such as its contents or a chapter."""

    typeset: Typeset
    head: str | None = None
    """The running head of its recto pages: `""` for a folio alone, and `None` for neither."""
    is_cover: bool = False
    opens: bool = True
    """Whether its first page has a title, and so needs no running head."""
    tab: int | None = None
    """Which of the book's thumb tabs is its own."""
    later_heads: Mapping[int, str] = field(default_factory=dict)
    """For notes that run on: the running head from each of these pages on."""


class Stamp(NamedTuple):
    """A page of a part, to be painted under or over a page of the book."""

    typeset: Typeset
    page: int = 0


@dataclass(frozen=True)
class BookPage:
    number: int
    is_filled: bool
    """Whether it is a cover or a picture that fills the paper, and so has no gutter."""
    furniture: Stamp | None = None
    """Its running head and folio."""
    tab: Stamp | None = None
    spot_art: Stamp | None = None

    @property
    def is_recto(self) -> bool:
        return is_recto(self.number)

    @property
    def stamps(self) -> list[Stamp]:
        return list(filter(None, [self.furniture, self.tab, self.spot_art]))


class SpotArt(NamedTuple):
    typeset: Typeset
    covers_running_head: bool


def is_recto(number: int) -> bool:
    return number % 2 == 1


def page_count(sections: Sequence[BookSection]) -> int:
    return sum(section.typeset.page_count for section in sections)


def running_heads(sections: Sequence[BookSection]) -> list[str]:
    heads = (head for each in sections for head in (each.head, *each.later_heads.values()))
    return list(dict.fromkeys(filter(None, heads)))


def numbered_pages(sections: Sequence[BookSection]) -> Iterator[tuple[int, BookSection, int]]:
    """Each page's number in the book, its section, and its index there."""
    pages = ((each, index) for each in sections for index in range(each.typeset.page_count))
    return ((number, *page) for number, page in enumerate(pages, 1))


def book_pages(
    sections: Sequence[BookSection],
    furniture: Typeset | None,
    tabs: Typeset | None,
    spot_art: Mapping[int, SpotArt],
) -> Iterator[BookPage]:
    """`tabs` has a recto and then a verso for each tab. `spot_art` is by the page's number."""
    recto_heads = {head: n for n, head in enumerate(running_heads(sections), FIRST_RECTO_HEAD)}
    head = None
    for number, section, index in numbered_pages(sections):
        head = section.later_heads.get(index, head if index else section.head)
        facts, art = section.typeset.facts, spot_art.get(number)
        if section.is_cover or index in facts["plates"]:
            yield BookPage(number, is_filled=True)
            continue
        # Nothing is printed over an author's picture, and only a folio over a theme's.
        covered = {edge for page, edge in facts["covered_edges"] if page == index}
        is_opening = index == 0 and section.opens
        if head is None or "foot" in covered:
            strip = None
        elif not head or is_opening or "top" in covered or (art and art.covers_running_head):
            strip = RECTO_FOLIO if is_recto(number) else VERSO_FOLIO
        else:
            strip = recto_heads[head] if is_recto(number) else VERSO_HEAD
        tab = None
        if tabs and section.tab is not None and not covered:
            tab = Stamp(tabs, 2 * section.tab + (not is_recto(number)))
        stamped = Stamp(furniture, strip) if furniture and strip is not None else None
        yield BookPage(number, False, stamped, tab, Stamp(art.typeset) if art else None)
