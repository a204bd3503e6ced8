"""Puts paintings on pages, and writes those pages as a part's PDF."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from rulewright.diagnostics import Diagnostic
from rulewright.typeset.assembly.checks import PageChecks
from rulewright.typeset.assembly.page_content import PageContent, PaintedDocument, in_page_units
from rulewright.typeset.assembly.pdf_file import with_only
from rulewright.typeset.assembly.positions import Position, page_facts, position_of
from rulewright.typeset.assembly.proof import Proof
from rulewright.typeset.assembly.slices import Slice, Slicer, shift_of
from rulewright.typeset.assembly.structure import StructureTree
from rulewright.typeset.assembly.visibility import PlacedMark
from rulewright.typeset.galley_data import Galley
from rulewright.typeset.makeup.blocks import Piece, Strip
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.painting import POINTS_PER_PIXEL, PaintedPage, Painting, Supplies
from rulewright.typeset.part_pdf import PartPdf
from rulewright.typeset.parts import Box, Typeset, place_of, place_span

_HALF_LINE = 4.0
"""In pixels. An element goes with the piece that holds its first line."""


def assemble_pages(pages: Sequence[PaintedPage], supplies: Supplies) -> Typeset:
    """Pages that were painted whole."""
    source = PaintedDocument(supplies)
    assembler = _Assembler([source])
    for page in pages:
        assembler.end_page(assembler.start_page(page, source))
    return assembler.typeset()


def assemble_flow(
    galleys: Sequence[Galley],
    pages: Sequence[Page],
    facts: Mapping[str, object],
    places: Sequence[Sequence[int]] = (),
) -> Typeset:
    """The pages that make-up chose. `places` maps each galley's places to those of the part."""
    sources = [PaintedDocument(galley.supplies) for galley in galleys]
    for source, own in zip(sources, places, strict=False):
        source.places = own
    homes = {
        block: (galley, source)
        for galley, source in zip(galleys, sources, strict=True)
        for block in galley.flow.every_block
    }
    area, (first, later, *last_pages) = galleys[0].flow.area, galleys[0].empty_pages
    assembler = _Assembler(sources)
    for index, page in enumerate(pages):
        paper, top = (later, area.later_top) if index else (first, area.top)
        content = assembler.start_page(paper, sources[0])
        drop = page.height * (1 - page.fullness) if area.sits_at_foot and len(pages) == 1 else 0.0
        for placed in page.placed:
            galley, source = homes[placed.item.block]
            painting = galley.paintings[placed.piece.setting.painting]
            position = position_of(placed, area, top + drop, paper)
            marks = assembler.place(content, painting, source, placed.piece, position)
            if not page.is_plate:
                assembler.checks.check_column(marks, *map(content.pdf_y, (top, top + page.height)))
        assembler.end_page(content)
    for painted in last_pages:
        assembler.end_page(assembler.start_page(painted, sources[0]))
    typeset = assembler.typeset()
    return replace(typeset, facts={**typeset.facts, **page_facts(pages, area), **facts})


@dataclass
class _Assembler:
    sources: Sequence[PaintedDocument]
    checks: PageChecks = field(default_factory=PageChecks)

    def __post_init__(self) -> None:
        supplies = [source.supplies for source in self.sources]
        self._file, self._proof = PartPdf([each.resources for each in supplies]), Proof(supplies)
        self._structure = StructureTree(self._file)
        self._slicers: dict[int, Slicer] = {}
        self._drawn: set[str] = set()
        self._marks: list[PlacedMark] = []
        self._slot_lines: list[dict[str, Any]] = []
        self._boxes: dict[str, Box] = {}
        self._bookmarks: list[tuple[int, str, int, float]] = []
        self._papers: list[PaintedPage] = []

    def start_page(self, paper: PaintedPage, source: PaintedDocument) -> PageContent:
        content = PageContent(len(self._papers), self._file, paper, self._slot_lines)
        self._papers.append(paper)
        self.place(content, paper.painting, source, None, Position(0, 0))
        return content

    def place(
        self,
        content: PageContent,
        painting: Painting,
        source: PaintedDocument,
        piece: Piece | None,
        position: Position,
    ) -> list[PlacedMark]:
        """Paint a piece, or all of a painting, and return its marks."""
        self._structure.add(source.supplies.tags, range(*painting.tags), source.tags)
        self.checks.add(_in_part(painting.diagnostics, source))
        first_mark = len(content.marks)
        for each in self._slices(painting, piece):
            content.paint(each, source, position)
        extent = piece.extent if piece else (-inf, inf)
        moved = position.lowered(shift_of(piece) if piece else 0)
        self._add_landmarks(content, painting, source, extent, moved)
        return content.marks[first_mark:]

    def _slices(self, painting: Painting, piece: Piece | None) -> Iterable[Slice]:
        if piece is None or not (piece.start or piece.stop):
            return (Slice(layer, 0.0) for layer in painting.layers)
        if id(painting) not in self._slicers:
            self._slicers[id(painting)] = Slicer(painting)
        return self._slicers[id(painting)].slices(piece)

    def _add_landmarks(
        self,
        content: PageContent,
        painting: Painting,
        source: PaintedDocument,
        extent: Strip,
        position: Position,
    ) -> None:
        """The links, ids and bookmarks in that part of a painting."""
        first, last = extent
        for link in painting.links:
            _, top, _, height = link.area
            if first <= top + height / 2 < last:
                content.add_link(link._replace(area=position.of(link.area)), source)
        for name, area in painting.anchors.items():
            _, top, _, height = area
            if first <= top + min(height / 2, _HALF_LINE) < last:
                edges = (n * POINTS_PER_PIXEL for n in position.of(area))
                self._boxes.setdefault(name, Box(content.index, *edges))
        for level, title, top in painting.bookmarks:
            if first <= top + _HALF_LINE < last:
                y = position.lowered(top).y * POINTS_PER_PIXEL
                self._bookmarks.append((level, title, content.index, y))

    def end_page(self, content: PageContent) -> None:
        content.write(self._proof)
        self._marks += content.marks
        self._drawn |= content.drawn
        self.checks.check_overprints(content.marks)

    def typeset(self) -> Typeset:
        for source in self.sources:
            self.checks.add(_in_part(source.supplies.diagnostics, source))
        grounds = self._add_grounds_to_proof()
        self.checks.check_pixels(self._proof, self._marks, grounds)
        self._structure.write()
        # A gathering prints only part of its first batches.
        self._file.resources = [with_only(each, self._drawn) for each in self._file.resources]
        facts = {
            "fonts": joined_fonts(source.supplies.fonts for source in self.sources),
            "slot_lines": self._slot_lines,
            "bookmarks": self._bookmarks,
            **page_facts((), None),
        }
        return Typeset(
            [self._file], len(self._papers), self._boxes, tuple(self.checks.diagnostics), facts
        )

    def _add_grounds_to_proof(self) -> dict[int, int]:
        """Give each distinct ground a page of its own. Returns that page for each that has one."""
        proof, shown = self._proof, dict[str, int]()
        for paper in self._papers:
            if paper.ground and paper.ground not in shown:
                shown[paper.ground] = proof.add_page(paper, in_page_units(paper.ground, paper))
        return {n: shown[paper.ground] for n, paper in enumerate(self._papers) if paper.ground}


def _in_part(diagnostics: Iterable[Diagnostic], source: PaintedDocument) -> list[Diagnostic]:
    """With their places numbered as the whole part's are."""
    return [replace(each, span=place_span(source.place(place_of(each)))) for each in diagnostics]


def joined_fonts(uses: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    fonts: dict[str, Any] = {}
    for each in uses:
        for name, font in each.items():
            known = fonts.get(name, font)
            fonts[name] = {**font, "glyphs": font["glyphs"] | known["glyphs"]}
    return fonts
