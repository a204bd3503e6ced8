"""A part's pages, in the pieces that the stitcher joins. Nothing in them has to be parsed.

Its pages, links and tags are numbered from 0. The stitcher adds the part's first number to each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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


class PartSources(NamedTuple):
    """A part's pages, with the `path:line` of each of its places."""

    pdfs: Sequence[PartPdf]
    places: Sequence[str]

    def by_page(self) -> Iterator[list[tuple[str, SourceArea]]]:
        for pdf in self.pdfs:
            places = [self.places[n] for n in pdf.places] if pdf.places else self.places
            for page in pdf.pages:
                yield [(places[area.place], area) for area in page.areas if places]


def local_reference(number: int) -> str:
    """For the text of a tag."""
    return f"{_AROUND_NUMBER}{number}{_AROUND_NUMBER}"
