"""The content of one page while it is being put together."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.typeset.assembly.pdf_file import deflated, page_boxes, pdf_corners
from rulewright.typeset.assembly.positions import Position
from rulewright.typeset.assembly.proof import Proof
from rulewright.typeset.assembly.slices import Slice
from rulewright.typeset.assembly.source_areas import source_areas
from rulewright.typeset.assembly.structure import Leaf, StructureElement
from rulewright.typeset.assembly.visibility import PlacedMark
from rulewright.typeset.painting import (
    CONTENT_START,
    POINTS_PER_PIXEL,
    Layer,
    LinkArea,
    PaintedPage,
    Supplies,
)
from rulewright.typeset.part_pdf import PartLink, PartPage, PartPdf
from rulewright.typeset.slots import renumbered

_DRAWN = re.compile(r"/([^\s/]+) Do\b")
FAR = 10_000
"""In pixels: past the edge of any page."""


@dataclass
class PaintedDocument:
    """The document that some paintings came from."""

    supplies: Supplies
    places: Sequence[int] | None = None
    """The part's number for each of its places, if it is one batch of a part."""
    tags: dict[int, StructureElement | Leaf] = field(default_factory=dict)
    """Those that have been made, by their indexes."""

    def place(self, own: int | None) -> int | None:
        return own if own is None or self.places is None else self.places[own]

    def leaf(self, index: int) -> Leaf:
        leaf = self.tags[index]
        assert isinstance(leaf, Leaf)
        return leaf


class PageContent:
    def __init__(
        self, index: int, file: PartPdf, paper: PaintedPage, slot_lines: list[dict[str, Any]]
    ) -> None:
        """`slot_lines` are those of the whole part, and this page adds its own."""
        self.index, self._file, self._paper, self._slot_lines = index, file, paper, slot_lines
        self._earlier_lines = len(slot_lines)
        self._number = file.reserve()
        self.marks: list[PlacedMark] = []
        self._printed: list[str] = []
        self._proof: list[str] = []
        self._owners: list[int] = []
        self._links: list[PartLink] = []
        self._origin = Position(0, 0)

    def pdf_y(self, y: float) -> float:
        return (self._paper.height - y) * POINTS_PER_PIXEL

    def paint(self, part: Slice, source: PaintedDocument, position: Position) -> None:
        layer, position = part.layer, position.lowered(part.shift).for_layer(part.layer)
        x, y, scale, crop, stretch = position
        if position != self._origin:
            self._origin = position
            cropping = "{:.3f} {:.3f} {:.3f} {:.3f} re W n ".format(*crop) if crop else ""
            self._add(f"Q q {cropping}{scale:.5g} 0 0 {scale * stretch:.5g} {x:.3f} {y:.3f} cm\n")
        if part.clip:
            top, bottom = max(part.clip[0], -y - FAR), min(part.clip[1], -y + FAR)
            self._add(f"q {-FAR} {top:.3f} {2 * FAR} {bottom - top:.3f} re W n\n")
        right, up = x * POINTS_PER_PIXEL, self.pdf_y(y)
        self._printed.append(self._with_slots(self._tagged(layer, source), layer, right, up))
        self._proof.append(layer.proof)
        for corners, kind, text, place in layer.marks:
            moved: Any = tuple([(a * scale + right, b * scale + up) for a, b in corners])
            self.marks.append(PlacedMark(self.index, moved, kind, text, source.place(place)))
        if part.clip:
            self._add("Q\n")

    def _add(self, operators: str) -> None:
        self._printed.append(operators)
        self._proof.append(operators)

    def _tagged(self, layer: Layer, source: PaintedDocument) -> str:
        """Content that has been painted before, such as a table's header, is now decoration."""
        first, *runs = layer.operators.split(CONTENT_START)
        texts = [first]
        for index, run in zip(layer.leaves, runs, strict=True):
            if (leaf := source.leaf(index)).page:
                texts += "/Artifact BMC", run
                continue
            leaf.page, leaf.content_number = self._number, len(self._owners)
            self._owners.append(leaf.owner.number)
            texts += f"/{leaf.owner.role}<</MCID {leaf.content_number}>>BDC", run
        return "".join(texts)

    def _with_slots(self, operators: str, layer: Layer, right: float, up: float) -> str:
        if not layer.slot_lines:
            return operators
        first = len(self._slot_lines) - self._earlier_lines
        for line in layer.slot_lines:
            slots = [_moved(slot, right, up) for slot in line["slots"]]
            self._slot_lines.append({**line, "page": self.index, "slots": slots})
        return renumbered(operators, first)

    def add_link(self, link: LinkArea, source: PaintedDocument) -> None:
        if (leaf := source.leaf(link.leaf)).page:
            return
        leaf.page, leaf.annotation = self._number, self._file.reserve()
        corners = pdf_corners(link.area, self._paper.height)
        self._links.append(PartLink(leaf.annotation, leaf.owner.number, corners, *link[2:]))

    @property
    def drawn(self) -> set[str]:
        """The names of its pictures and forms."""
        return set(_DRAWN.findall("".join([self._paper.ground, *self._printed])))

    def write(self, proof: Proof) -> None:
        paper = self._paper
        ground, content = (
            deflated(in_page_units(operators, paper).encode("latin-1"))
            for operators in (paper.ground, "".join(self._printed))
        )
        media_box = pdf_corners(paper.bleed_area, paper.height)
        page = PartPage(
            self._number,
            page_boxes(paper),
            media_box,
            paper.height * POINTS_PER_PIXEL,
            ground if paper.ground else None,
            content,
            self._owners,
            self._links,
            source_areas(self.marks, media_box),
        )
        self._file.pages.append(page)
        proof.add_page(paper, in_page_units("".join(self._proof), paper))


def in_page_units(operators: str, paper: PaintedPage) -> str:
    """Operators that count in pixels from the top of the page, made ready for a PDF."""
    scale = POINTS_PER_PIXEL
    return f"q {scale} 0 0 {-scale} 0 {paper.height * scale:.4f} cm q\n{operators}Q Q"


def _moved(slot: Mapping[str, Any], right: float, up: float) -> dict[str, Any]:
    *linear, x, y = slot["matrix"]
    return {**slot, "matrix": [*linear, x + right, y + up]}
