"""Turns laid-out pages and blocks into `Painting`s: their layers, tags, links and audit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint.draw import draw_page
from weasyprint.formatting_structure import boxes
from weasyprint.stacking import StackingContext

from rulewright.diagnostics import Diagnostic
from rulewright.typeset.collector import paused_collector
from rulewright.typeset.galley.audit import Auditor
from rulewright.typeset.galley.box_tree import BoxTree
from rulewright.typeset.galley.glyph_runs import GlyphWriter, unused_font
from rulewright.typeset.galley.landmarks import Landmarks
from rulewright.typeset.galley.layers import Layers
from rulewright.typeset.galley.maps import is_overlay, place_room_numbers
from rulewright.typeset.galley.marks import Marker
from rulewright.typeset.galley.paint import Painter, draw_any_background
from rulewright.typeset.galley.patches import patched
from rulewright.typeset.galley.pdf_resources import PdfResources
from rulewright.typeset.galley.resources import logged_messages
from rulewright.typeset.galley.tags import Structure
from rulewright.typeset.galley.type_limits import set_to
from rulewright.typeset.makeup.blocks import Break
from rulewright.typeset.painting import PaintedPage, Painting, Supplies


class LaidBlock(NamedTuple):
    box: Any
    elements: Sequence[Element]
    breaks: Sequence[Break]
    width: float | None
    """Of its column; `None` for a plate, which has none."""


class PaintingSession:
    """Paints the pages and blocks of one document, which share their fonts and pictures."""

    def __init__(self, tree: BoxTree, messages: list[str]) -> None:
        self._tree, self._messages = tree, messages
        self._resources = PdfResources(tree.styles.fonts, tree.key)
        self._structure = Structure()
        self._auditor = Auditor(tree.root, tree.styles.fonts)
        self._marker = Marker(self._auditor.places, self._auditor.painted)
        self.painter = Painter(
            self._resources, self._structure, self._marker, tree.root, GlyphWriter(tree.runs)
        )
        self._diagnostics: list[Diagnostic] = []
        self._has_maps = any(map(is_overlay, tree.root.iter("div")))

    def paint_pages(self, pages: Sequence[Any]) -> list[PaintedPage]:
        seen: set[Element] = set()
        painted = [self._paint_page(page, seen) for page in pages]
        self._auditor.find_losses(self._tree.root)
        self._diagnostics += self._auditor.take_diagnostics()
        return painted

    def paint_empty_pages(
        self, pages: Sequence[Any], boxless: Sequence[Element]
    ) -> list[PaintedPage]:
        """The pages around a flow. `boxless` are those of its elements that no block will paint."""
        seen: set[Element] = set()
        painted = [self._paint_page(page, seen) for page in pages]
        if pages:
            self._auditor.find_losses(self._tree.root, skipped=self._tree.flow_box.element)
        for element in boxless:
            self._auditor.find_losses(element)
        self._diagnostics += self._auditor.take_diagnostics()
        return painted

    def _paint_page(self, page: Any, seen: set[Element]) -> PaintedPage:
        self._place_room_numbers(page)
        landmarks, first_tag = Landmarks(page, seen), self._tag(page)
        layers = Layers(self.painter, page.bleed_area, ())
        stream = layers.whole()
        if page.text_area:
            self._marker.add_text_beneath(stream, page)
        draw_page(page, stream)
        self._auditor.check_page(page)
        painting = self._painting(layers, landmarks, first_tag)
        ground = Layers(self.painter, page.bleed_area, ())
        for background in page.grounds:
            draw_any_background(ground.whole(), background, clip_box=False)
        operators = "".join(self._resources.renamed(each).operators for each in ground.finished())
        size = page.margin_width(), page.margin_height()
        return PaintedPage(*size, tuple(page.bleed_area), operators, painting)

    def paint_block(self, block: LaidBlock) -> Painting:
        box = block.box
        self._place_room_numbers(box)
        self._structure.forget_elements()
        landmarks, first_tag = Landmarks(box, set()), self._tag(box)
        # Groups take their bounds from this, so it must hold whatever hangs out of the block.
        reach = 2000.0
        bounds = (-reach, -reach, box.border_width() + 2 * reach, box.border_height() + 2 * reach)
        layers = Layers(self.painter, bounds, block.breaks)
        layers.paint(StackingContext.from_box(box, None))
        self._auditor.check_block(box, block.width)
        for element in block.elements:
            self._auditor.find_losses(element)
        return self._painting(layers, landmarks, first_tag)

    def _place_room_numbers(self, box: Any) -> None:
        if self._has_maps:
            place_room_numbers(box, self._tree.context, self._auditor)

    def _tag(self, box: Any) -> int:
        """Add the tags of a page or a block, and return the index of the first."""
        first = len(self._structure.tags)
        _put_markers_in_flow(box, {})
        self._structure.add(box)
        return first

    def _painting(self, layers: Layers, landmarks: Landmarks, first_tag: int) -> Painting:
        return Painting(
            list(map(self._resources.renamed, layers.finished())),
            (first_tag, len(self._structure.tags)),
            self._structure.links,
            landmarks.anchors,
            landmarks.bookmarks,
            self._auditor.take_diagnostics(),
        )

    def supplies(self) -> Supplies:
        """Call it once, when all has been painted."""
        supplies = self._resources.supplies(self._structure.tags)
        # The audit has already named the line of each missing glyph.
        messages = (m for m in (*self._tree.messages, *self._messages) if m[:7] != ".notdef")
        logged = (
            Diagnostic(message, severity="error" if message.startswith("Failed") else "warning")
            for message in dict.fromkeys(messages)
        )
        found = [*self._tree.styles.diagnostics, *self._diagnostics, *logged]
        return replace(supplies, diagnostics=found)


@contextmanager
def painting_session(tree: BoxTree) -> Iterator[PaintingSession]:
    with paused_collector(), logged_messages() as messages, set_to(tree.density):
        session = PaintingSession(tree, messages)
        painter = session.painter
        with patched(
            draw_stacking_context=painter.draw_stacked,
            draw_inline_level=painter.draw_inline,
            draw_text=painter.draw_text,
            draw_replacedbox=painter.draw_picture,
            draw_background=draw_any_background,
            draw_first_line=painter.draw_lettering,
            Font=partial(unused_font, tree.styles.fonts),
        ):
            yield session


def _put_markers_in_flow(box: Any, static_styles: dict[int, tuple[Any, Any]]) -> None:
    """Positioned boxes are painted last, which would part "4." from its item in copied text."""
    for child in box.children:
        if child.is_outside_marker and isinstance(box, boxes.BlockBox):
            if id(child.style) not in static_styles:
                static = child.style.copy()
                static["position"] = "static"
                # The old style is kept, so that its id cannot be used again.
                static_styles[id(child.style)] = static, child.style
            child.style = static_styles[id(child.style)][0]
        elif not isinstance(child, boxes.LineBox):
            _put_markers_in_flow(child, static_styles)
