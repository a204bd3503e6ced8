"""Make-up of the whole book, in order: each page's number, its side and its running head.

A chapter's own pages are chosen without these, so that a page added early in the book does not
make every later chapter be assembled again.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class BookPage:
    number: int
    is_filled: bool
    """Whether it is a cover or a picture that fills the paper, and so has no gutter."""
    furniture: int | None
    """The page of `layouts/furniture.html` that is laid over it."""

    @property
    def is_recto(self) -> bool:
        return is_recto(self.number)


def is_recto(number: int) -> bool:
    return number % 2 == 1


def page_count(sections: Sequence[BookSection]) -> int:
    return sum(section.typeset.page_count for section in sections)


def running_heads(sections: Sequence[BookSection]) -> list[str]:
    return list(dict.fromkeys(section.head for section in sections if section.head))


def book_pages(sections: Sequence[BookSection]) -> Iterator[BookPage]:
    recto_heads = {head: n for n, head in enumerate(running_heads(sections), FIRST_RECTO_HEAD)}
    number = 0
    for section in sections:
        for index in range(section.typeset.page_count):
            number += 1
            is_filled = section.is_cover or index in section.typeset.facts["plates"]
            if is_filled or section.head is None:
                furniture = None
            elif not section.head or index == 0:  # A first page has its title instead.
                furniture = RECTO_FOLIO if is_recto(number) else VERSO_FOLIO
            else:
                furniture = recto_heads[section.head] if is_recto(number) else VERSO_HEAD
            yield BookPage(number, is_filled, furniture)
