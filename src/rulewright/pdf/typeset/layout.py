"""Runs WeasyPrint over one part, with our page make-up, our limits and our audit."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import weasyprint.css
import weasyprint.draw.text
import weasyprint.layout
from weasyprint import DEFAULT_OPTIONS, HTML, Document
from weasyprint.anchors import gather_anchors
from weasyprint.css.counters import CounterStyle
from weasyprint.formatting_structure import boxes
from weasyprint.formatting_structure.build import build_formatting_structure
from weasyprint.layout import block, inline, layout_document, preferred, table

from rulewright.pdf.collector import paused_collector
from rulewright.pdf.parts import Box, Fault, Part, Typeset
from rulewright.pdf.typeset.audit import audit
from rulewright.pdf.typeset.bidi import RIGHT_TO_LEFT_LETTER, wrap_opposite_phrases
from rulewright.pdf.typeset.blocks import classes, is_continued_mark
from rulewright.pdf.typeset.flow import lay_out_columns
from rulewright.pdf.typeset.ground import lay_out_grounds
from rulewright.pdf.typeset.lengths import Lengths
from rulewright.pdf.typeset.likeness import shared_style_attributes
from rulewright.pdf.typeset.lines import LineSplitter
from rulewright.pdf.typeset.paint import POINTS_PER_PIXEL, Painter, draw_plain_background
from rulewright.pdf.typeset.prepare import (
    add_continued_marks,
    flows,
    keep_ends,
    move_footnotes,
    open_wide_blocks,
    size_loose_pictures,
)
from rulewright.pdf.typeset.resources import AssetFetcher, Styles, logged_messages, styles_of
from rulewright.pdf.typeset.swapping import replaced
from rulewright.pdf.typeset.wide_tables import mend_wide_tables
from rulewright.pdf.visibility import find_unseen
from rulewright.render.direction import direction_of

_OLD_ATTRIBUTES = frozenset([
    "align", "valign", "width", "height", "start", "value", "type", "reversed", "border",
    "bgcolor", "nowrap", "color", "size",
])  # fmt: skip
BOOKMARKED = ("h1", "h2", "h3")


@dataclass(frozen=True)
class Layout:
    """Laid-out pages. Measuring them is cheap; `write` audits and paints them."""

    part: Part
    styles: Styles
    root: Element
    pages: list[Any]
    messages: list[str]

    @property
    def page_count(self) -> int:
        return len(self.pages)

    @property
    def extent(self) -> float:
        """The number of pages, with the last counted by how full it is."""
        shares = [box.fullness for box in self.pages[-1].descendants() if hasattr(box, "fullness")]
        return self.page_count - 1 + min([1.0, *shares])

    @property
    def boxes(self) -> dict[str, Box]:
        return self._landmarks.boxes

    @cached_property
    def _landmarks(self) -> _Landmarks:
        landmarks = _Landmarks()
        for index, page in enumerate(self.pages):
            landmarks.visit(page, index)
        return landmarks

    def write(self) -> Typeset:
        landmarks = self._landmarks
        painter = Painter(self.styles.fonts, self.root)
        with (
            paused_collector(),
            logged_messages() as messages,
            replaced(weasyprint.draw, "draw_inline_level", painter.draw_inline),
            replaced(weasyprint.draw, "draw_text", painter.draw_text),
            replaced(weasyprint.draw, "draw_background", draw_plain_background),
            replaced(weasyprint.draw, "draw_stacking_context", painter.draw_stacked),
            replaced(weasyprint.draw, "draw_replacedbox", painter.draw_picture),
            replaced(weasyprint.draw.text, "draw_first_line", painter.draw_lettering),
        ):
            pdf, proof = painter.paint(self.pages)
            unseen = find_unseen(proof, painter.proof.marks, painter.proof.grounds)
            faults = audit(self.root, self.pages, self.styles.fonts, painter.proof, unseen)
        # The audit has already named the line of each missing glyph.
        unexplained = [m for m in (*self.messages, *messages) if not m.startswith(".notdef")]
        faults += [Fault(m, is_error=m.startswith("Failed")) for m in dict.fromkeys(unexplained)]
        facts = {
            "fonts": painter.fonts.facts(),
            "slot_lines": [asdict(line) for line in painter.slot_lines],
            "bookmarks": landmarks.bookmarks,
            "plates": landmarks.plates,
        }
        return Typeset(pdf, self.page_count, self.boxes, (*self.styles.faults, *faults), facts)


class _Landmarks:
    """Where the elements with ids, the headings and the full-page pictures ended up."""

    def __init__(self) -> None:
        self.boxes: dict[str, Box] = {}
        self.bookmarks: list[tuple[int, str, int, float]] = []
        self.plates: list[int] = []
        self._seen: set[Element] = set()

    def visit(self, box: Any, page: int) -> None:
        if isinstance(box, boxes.TextBox):
            return
        if box.style["transform"]:
            gather_anchors(box, {}, [], [], {None: []})
        if hasattr(box, "is_plate"):
            self.plates.append(page)
        element = box.element
        if element is not None and element not in self._seen and element.tag == box.element_tag:
            self._seen.add(element)
            if (name := element.get("id")) is not None:
                edges = (
                    box.border_box_x(),
                    box.border_box_y(),
                    box.border_width(),
                    box.border_height(),
                )
                self.boxes.setdefault(name, Box(page, *(n * POINTS_PER_PIXEL for n in edges)))
            if element.tag in BOOKMARKED and box.style["bookmark_level"] != "none":
                title = " ".join("".join(element.itertext()).split())
                top = box.border_box_y() * POINTS_PER_PIXEL
                self.bookmarks.append((int(element.tag[1]), title, page, top))
        for child in box.children:
            self.visit(child, page)


def lay_out(part: Part) -> Layout:
    with built_boxes(part) as (html, context, root_box, messages):
        pages = list(layout_document(html, root_box, context))
    return Layout(part, styles_of(part), html.etree_element, pages, messages)


@contextmanager
def built_boxes(part: Part) -> Iterator[tuple[HTML, Any, Any, list[str]]]:
    """Yield a part's document, layout context, root box and log, ready to be laid out."""
    styles = styles_of(part)
    splitter = LineSplitter()
    lengths = Lengths()
    with ExitStack() as stack:
        stack.enter_context(paused_collector())
        messages = stack.enter_context(logged_messages())
        for module, name, ours in (
            (weasyprint.css, "find_style_attributes", shared_style_attributes),
            (weasyprint.layout, "layout_backgrounds", lay_out_grounds),
            (block, "columns_layout", lay_out_columns),
            (inline, "split_first_line", splitter.split),
            (preferred, "split_first_line", splitter.split),
            (inline, "resolve_percentages", lengths.resolve),
            (table, "resolve_percentages", lengths.resolve),
            (preferred, "table_cell_min_max_content_width", lengths.cell_widths),
        ):
            stack.enter_context(replaced(module, name, ours))
        html = HTML(string=part.html, url_fetcher=AssetFetcher(part.assets))
        context, root_box = _make_boxes(html, part, styles)
        yield html, context, root_box, messages


def _make_boxes(html: HTML, part: Part, styles: Styles) -> tuple[Any, Any]:
    root = html.etree_element
    if direction_of(root.get("lang", "")) == "rtl":
        root.attrib.setdefault("dir", "rtl")
    if "dir" in root.attrib or RIGHT_TO_LEFT_LETTER.search(part.html):
        wrap_opposite_phrases(root, "ltr")
    for flow in flows(root):
        open_wide_blocks(flow)
        keep_ends(flow)
        move_footnotes(flow)
    options = DEFAULT_OPTIONS | {"stylesheets": styles.sheets, "dpi": part.image_ppi, "cache": {}}
    # Matching the rules for old attributes such as `align` is slow, and few parts have any.
    options["presentational_hints"] = any(
        _OLD_ATTRIBUTES.intersection(e.attrib) for e in root.iter() if str(e.tag)[0] != "{"
    )
    while True:
        for flow in flows(root):
            flow[:] = [child for child in flow if not is_continued_mark(child)]
            add_continued_marks(flow)
        html.wrapper_element = cssselect2.ElementWrapper.from_html_root(root)
        counters = CounterStyle()
        context = Document._build_layout_context(html, styles.fonts, counters, {}, options)
        root_box = build_formatting_structure(
            root,
            context.style_for,
            context.get_image_from_uri,
            None,
            context.target_collector,
            counters,
            context.footnotes,
        )
        chapters = [
            b for body in root_box.children for b in body.children if "flow" in classes(b.element)
        ]
        if not [flow for flow in chapters if mend_wide_tables(context, flow)]:
            size_loose_pictures(root_box)
            return context, root_box
