"""What the galley paints, as plain data that can be cut up, moved about and cached.

Lengths are in CSS pixels, from the top left corner of the page or block, unless it says otherwise.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rulewright.diagnostics import Diagnostic

POINTS_PER_PIXEL = 0.75
CONTENT_START = "\x01"
"""Stands in a layer's operators where a run of tagged content starts. Its number comes later."""
MARK_SWITCH = "%switch-for-mark\n"
"""A comment in a proof. Changing the character after it switches a mark off."""

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""
MarkKind = Literal["text", "number", "marker", "lettering", "picture", "bleed", "beneath"]


class Mark(NamedTuple):
    """A run of text or a picture, which must be visible on the finished page."""

    corners: tuple[Point, Point, Point, Point]
    """Top left, bottom left, bottom right and top right as it reads. In points, with y upwards."""
    kind: MarkKind
    """`number` is a page number, `marker` a list item's, `lettering` text in a chart or a die,
    `bleed` a picture that may leave the page, and `beneath` the text under a running head."""
    text: str
    place: int | None


class Layer(NamedTuple):
    """A run of PDF operators that sets all of its own state, and so can be painted alone."""

    top: float
    bottom: float
    is_content: bool
    """Text and pictures are never cut, and have only a middle, which is both `top` and `bottom`.
    Backgrounds and borders are clipped where a block is split."""
    repeats: tuple[float, float] | None
    """For the content of a cell that spans rows: the cell's top and bottom."""
    table_foot: float | None
    """For a part of a table: where the table ends. Its header is not repeated below that."""
    operators: str
    proof: str
    """The same with a solid bar for each run of text, and a `MARK_SWITCH` for each mark."""
    marks: list[Mark]
    leaves: list[int]
    """The tag of each `CONTENT_START`."""
    slot_lines: list[dict[str, Any]]


class Tag(NamedTuple):
    """An element of the PDF's logical structure. A leaf has no role: it is content or a link."""

    role: str
    parent: int | None
    attributes: str = ""


class LinkArea(NamedTuple):
    leaf: int
    area: Rectangle
    target: str
    is_internal: bool
    title: str


class Bookmark(NamedTuple):
    level: int
    title: str
    top: float


@dataclass(frozen=True)
class Painting:
    """A block at one width, or a page."""

    layers: list[Layer]
    tags: tuple[int, int]
    """The range that it adds to the tags of its `Supplies`."""
    links: list[LinkArea]
    anchors: Mapping[str, Rectangle]
    """The border box of each element that has an id."""
    bookmarks: list[Bookmark]
    diagnostics: list[Diagnostic]


@dataclass(frozen=True)
class PaintedPage:
    width: float
    height: float
    bleed_area: Rectangle
    ground: str
    """The operators for the colour or picture that fills the paper."""
    painting: Painting


class PdfObject(NamedTuple):
    head: str
    """It names other objects by their numbers in the same `Resources`."""
    stream: bytes
    """All that follows the head."""


@dataclass(frozen=True)
class Resources:
    """The pictures, patterns and graphics states that one document's operators name."""

    entries: dict[str, dict[str, str]]
    """Those of a PDF resource dictionary, without fonts."""
    objects: dict[int, PdfObject]
    font_dictionary: int
    """The number by which `objects` name it."""


@dataclass(frozen=True)
class Supplies:
    """All that the paintings of one document share."""

    tags: list[Tag]
    fonts: Mapping[str, Any]
    """For each font's name: its file, its weight and the glyphs used."""
    resources: Resources
    proof_objects: dict[int, PdfObject]
    """Those of the resources' objects that differ in the proof."""
    diagnostics: Sequence[Diagnostic] = ()
    """Those that belong to no one painting."""


def pdf_string(text: str) -> bytes:
    return b"<feff%b>" % text.encode("utf-16-be").hex().encode()
