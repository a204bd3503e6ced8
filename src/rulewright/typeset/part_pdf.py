"""A part's pages, in the pieces that the stitcher joins. Nothing in them has to be parsed.

Its pages, links and tags are numbered from 0. The stitcher adds the part's first number to each.
"""

from __future__ import annotations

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

    def reserve(self) -> int:
        self.size += 1
        return self.size - 1

    def tags_from(self, first: int) -> list[str]:
        pieces = self.tags.split(_AROUND_NUMBER)
        pieces[1::2] = [f"{int(number) + first} 0 R" for number in pieces[1::2]]
        return "".join(pieces).splitlines()


def local_reference(number: int) -> str:
    """For the text of a tag."""
    return f"{_AROUND_NUMBER}{number}{_AROUND_NUMBER}"
