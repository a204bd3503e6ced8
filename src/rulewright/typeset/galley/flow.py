"""Sets the blocks of a `main.flow`, each once and whole, for make-up to arrange.

WeasyPrint's own columns drop content around spanning blocks, ignore page breaks, have no page
floats, and lay each page out at least twice.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.text.line_break import strut

from rulewright.typeset.density import Folds
from rulewright.typeset.galley.blocks import classes, column_gap
from rulewright.typeset.galley.box_tree import BoxTree
from rulewright.typeset.galley.css_columns import drop_columns
from rulewright.typeset.galley.paintings import LaidBlock, painting_session
from rulewright.typeset.galley.setter import Setter
from rulewright.typeset.galley_data import Galley
from rulewright.typeset.makeup.blocks import Flow, TextArea
from rulewright.typeset.painting import POINTS_PER_PIXEL
from rulewright.typeset.parts import LayoutTooCostly


@dataclass(frozen=True)
class SetFlow:
    """Blocks that have been measured, and can be painted if they are wanted."""

    tree: BoxTree
    flow: Flow
    laid: list[LaidBlock]
    empty_pages: list[Any]
    boxless: list[Element]
    """Those of the flow's elements that a style has left with nothing to paint."""

    @property
    def other_folds(self) -> list[Folds]:
        """The choices that would set its tables differently from folding them in their columns."""
        marks: dict[str, Folds] = {"data-may-span": "across", "data-folded": "none"}
        blocks = list(self.tree.flow_box.element)
        return [folds for mark, folds in marks.items() if any(mark in b.attrib for b in blocks)]

    def paint(self) -> Galley:
        with painting_session(self.tree) as session:
            pages = session.paint_empty_pages(self.empty_pages, self.boxless)
            paintings = list(map(session.paint_block, self.laid))
            return Galley(self.flow, paintings, pages, session.supplies())


def set_flow(tree: BoxTree) -> SetFlow:
    flow_box = tree.flow_box
    elements, is_first = _own_elements(flow_box.element)
    every, own = set(flow_box.element), set(elements)
    holdings = {child: _elements_in(child, every) for child in flow_box.children}
    children = {
        child: held
        for child, held in holdings.items()
        if (not own.isdisjoint(held) if held else is_first)
    }
    columns = flow_box.style["column_count"]
    pages = _empty_pages(tree, is_first)
    area = _text_area(pages, flow_box, 1 if columns == "auto" else columns)
    setter = Setter(tree, area, pages[0], children)
    flow = setter.flow()
    boxed = {element for held in children.values() for element in held}
    boxless = [element for element in elements if element not in boxed]
    return SetFlow(tree, flow, setter.laid, pages if is_first else [], boxless)


def _elements_in(box: Any, of_flow: set[Element]) -> list[Element]:
    """A box's element; or, for the box that is put around loose inline content, those inside."""
    inside = [box] if box.element in of_flow else box.descendants()
    return list(dict.fromkeys(each.element for each in inside if each.element in of_flow))


def _own_elements(flow: Element) -> tuple[list[Element], bool]:
    """Those between the stubs that stand for a batch's neighbours, and whether it is the first."""
    elements = list(flow)
    stubs = [element.get("data-stub") for element in elements]
    start = stubs.index("before") + 1 if "before" in stubs else 0
    end = stubs.index("after") if "after" in stubs else len(elements)
    notes = [element for element in elements[end:] if "data-note" in element.attrib]
    return elements[start:end] + notes, not start


def _empty_pages(tree: BoxTree, is_first: bool) -> list[Any]:
    """The first page, a later one, and any that hold what a layout puts after the flow.

    A later batch paints no page, so one stands for all.
    """
    flow = tree.flow_box
    drop_columns(flow)
    flow.children = [boxes.BlockBox.anonymous_from(flow, []) for _ in range(3)]
    if not is_first:
        return tree.pages()[:1] * 2
    for filler in flow.children[:2]:
        filler.style = filler.style.copy()
        filler.style["height"], filler.style["break_after"] = Dimension(1, "px"), "page"
    pages = tree.pages()
    last = next((n for n, page in enumerate(pages) if _flow_on(page, flow.element)), 0) + 2
    has_more = any(_is_printed(box) for page in pages[last:] for box in page.descendants())
    return pages if has_more else pages[:last]


def _flow_on(page: Any, element: Element) -> Any:
    return next((box for box in page.descendants() if box.element is element), None)


def _is_printed(box: Any) -> bool:
    is_content = isinstance(box, boxes.TextBox | boxes.ReplacedBox)
    return is_content and box.element is not None and "::" not in box.element_tag


def _text_area(pages: list[Any], flow_box: Any, columns: int) -> TextArea:
    first, later = (_flow_on(page, flow_box.element) for page in pages[:2])
    if not (first and later):
        raise LayoutTooCostly("its layout leaves no room for the text on the first page")
    style, top = flow_box.style, first.content_box_y()
    shift = float(flow_box.element.get("data-shift", 0)) / POINTS_PER_PIXEL
    return TextArea(
        left=first.content_box_x(),
        top=top,
        later_top=later.content_box_y(),
        width=first.width,
        height=pages[0].content_box_y() + pages[0].height - top,
        columns=columns,
        gap=column_gap(flow_box, first.width),
        line=strut(style)[0],
        is_right_to_left=style["direction"] == "rtl",
        sits_at_foot="at-foot" in classes(flow_box.element),
        shift=shift,
        beside=first.content_box_x() - pages[0].bleed_area[0] + abs(shift),
    )
