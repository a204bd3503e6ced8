"""A part's pages, in the pieces that the stitcher joins. Nothing in them has to be parsed.

Its pages, links and tags are numbered from 0. The stitcher adds the part's first number to each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.typeset.painting import PdfObject, Rectangle, Resources

_AROUND_NUMBER = "\0"


class PartLink(NamedTuple):
    number: int
    owner: int
    corners: Rectangle
    target: str
    is_internal: bool
    title: str


class SourceArea(NamedTuple):
    """The text of one place on a page. Its edges are fractions of the paper, from the top left."""

    place: int
    left: float
    top: float
    right: float
    bottom: float
    words: str
    """Its first few, by which the preview finds it again after an edit."""


class PartPage(NamedTuple):
    number: int
    boxes: str
    """Its entries for the media, bleed and trim boxes."""
    media_box: Rectangle
    height: float
    """Trimmed, in points."""
    ground: PdfObject | None
    """The colour or picture that fills the paper. It does not move away from the spine."""
    content: PdfObject
    owners: list[int]
    """The tag of each run of marked content."""
    links: list[PartLink]
    areas: list[SourceArea]


@dataclass
class PartPdf:
    resources: list[Resources]
    pages: list[PartPage] = field(default_factory=list)
    size: int = 1
    """How many numbers it uses. The first is that of its outermost tag."""
    outermost_tags: list[int] = field(default_factory=list)
    """Those just inside that one."""
    tag_numbers: list[int] = field(default_factory=list)
    tags: str = ""
    """A line for each of `tag_numbers`."""
    places: list[int] | None = None
    """If it is one gathering of a part: the part's number for each of its places."""

    def reserve(self) -> int:
        self.size += 1
        return self.size - 1

    def tags_from(self, first: int) -> list[str]:
        pieces = self.tags.split(_AROUND_NUMBER)
        pieces[1::2] = [f"{int(number) + first} 0 R" for number in pieces[1::2]]
        return "".join(pieces).splitlines()


class BlockArea(NamedTuple):
    """A `SourceArea` whose place is spelt out, as `path:line`."""

    at: str
    left: float
    top: float
    right: float
    bottom: float
    words: str


SourceMap = Callable[[], list[list[BlockArea]]]
"""Gives the areas on each page of a PDF. Only the preview calls it."""


def block_areas(parts: Iterable[tuple[Sequence[PartPdf], Sequence[str]]]) -> list[list[BlockArea]]:
    """By page, given each part's PDFs and the `path:line` of each of its places."""
    pages = []
    for pdfs, every_place in parts:
        for pdf in pdfs:
            places = [every_place[n] for n in pdf.places] if pdf.places else every_place
            for page in pdf.pages:
                pages.append([BlockArea(places[a.place], *a[1:]) for a in page.areas if places])
    return pages


def local_reference(number: int) -> str:
    """For the text of a tag."""
    return f"{_AROUND_NUMBER}{number}{_AROUND_NUMBER}"
