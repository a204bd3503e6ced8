"""Sets the blocks of a `main.flow`, each once and whole, for make-up to arrange.

WeasyPrint's own columns drop content around spanning blocks, ignore page breaks, have no page
floats, and lay each page out at least twice.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout.percent import percentage
from weasyprint.text.line_break import strut

from rulewright.typeset.galley.blocks import classes, is_continued_mark, read_block, set_block
from rulewright.typeset.galley.box_tree import BoxTree
from rulewright.typeset.galley.breaks import LONGEST_UNBROKEN, find_breaks
from rulewright.typeset.galley.css_columns import (
    asks_for_columns,
    columns_in,
    drop_columns,
    drop_overlong_columns,
    is_all_columns,
)
from rulewright.typeset.galley.lengths import find_background
from rulewright.typeset.galley.paintings import LaidBlock, painting_session
from rulewright.typeset.galley_data import Galley
from rulewright.typeset.makeup.blocks import FEW_LINES, Block, Flow, Setting, TextArea
from rulewright.typeset.makeup.keeps import keep_lead_ins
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
    pages = _empty_pages(tree)
    area = _text_area(pages, flow_box, 1 if columns == "auto" else columns)
    setter = _Setter(tree, area, pages[0], children)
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


def _empty_pages(tree: BoxTree) -> list[Any]:
    """The first page, a later one, and any that hold what a layout puts after the flow."""
    flow = tree.flow_box
    drop_columns(flow)
    flow.children = [boxes.BlockBox.anonymous_from(flow, []) for _ in range(3)]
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
    gap = style["column_gap"]
    return TextArea(
        left=first.content_box_x(),
        top=top,
        later_top=later.content_box_y(),
        width=first.width,
        height=pages[0].content_box_y() + pages[0].height - top,
        columns=columns,
        gap=style["font_size"] if gap == "normal" else percentage(gap, style, first.width),
        line=strut(style)[0],
        is_right_to_left=style["direction"] == "rtl",
        sits_at_foot="at-foot" in classes(flow_box.element),
    )


@dataclass
class _Setter:
    tree: BoxTree
    area: TextArea
    page: Any
    children: dict[Any, list[Element]]
    """Each top-level box, with the elements that it stands for."""
    laid: list[LaidBlock] = field(default_factory=list)
    _boxes: dict[Block, Any] = field(default_factory=dict)

    def flow(self) -> Flow:
        blocks: list[Block] = []
        notes: dict[str, Block] = {}
        for child in self.children:
            element = None if child.element is self.tree.flow_box.element else child.element
            block = read_block(child, element, self.area.columns)
            self._boxes[block] = child
            if is_continued_mark(element):
                for table in blocks[-1:]:
                    table.continued = block
            elif element is not None and "data-note" in element.attrib:
                notes[element.attrib["data-note"]] = block
            else:
                blocks.append(block)
        keep_lead_ins(blocks)
        for block in blocks:
            self._set(block, block.columns, has_calls=bool(notes))
        self._set_across(blocks, has_calls=bool(notes))
        for note in notes.values():
            note.columns = 1
            self._set(note, 1, has_calls=False)
        rule = notes.pop("rule", None)
        return Flow(self.area, blocks, {int(number): note for number, note in notes.items()}, rule)

    def _set_across(self, blocks: list[Block], has_calls: bool) -> None:
        """Set the few lines above each wide figure to the page's width as well."""
        room = 0.0
        for block in reversed(blocks):
            if block.columns == 1:
                room = FEW_LINES * self.area.line if block.kind == "figure" else 0.0
            elif room > 0 and not block.is_doubled:
                height = block.settings[block.columns].height
                if height < 2 * FEW_LINES * self.area.line:
                    self._set(block, 1, has_calls)
                room -= height

    def _set(self, block: Block, columns: int, has_calls: bool) -> None:
        tree, width = self.tree, self.area.column_width(columns)
        child = self._boxes[block]
        holder = boxes.BlockBox.anonymous_from(tree.flow_box, [child])
        box, height = set_block(tree.context, holder, width)
        if height > LONGEST_UNBROKEN * self.area.height and self._let_columns_flow(block, box):
            self._set(block, block.columns, has_calls)
            return
        if is_plate := block.kind == "plate":
            # Its style makes a plate as large as the paper and its bleed, so this centres it.
            figure = box.children[0]
            bleed = (figure.border_width() - self.page.margin_width()) / 2
            box.translate(-bleed - figure.border_box_x(), -bleed)
        _find_backgrounds(box, self.page, tree.context)
        breaks = [] if is_plate else find_breaks(box, height, self.area.height)
        calls = _calls(box) if has_calls else []
        block.settings[columns] = Setting(height, breaks, calls, len(self.laid))
        self.laid.append(LaidBlock(box, self.children[child], breaks, None if is_plate else width))
        if block.continued and breaks:
            self._set(block.continued, columns, has_calls=False)

    def _let_columns_flow(self, block: Block, laid: Any) -> bool:
        """Hand a long block's own columns to make-up, or else drop any that cannot be printed."""
        child, own = self._boxes[block], laid.children[0]
        if asks_for_columns(child) and is_all_columns(own) and self.area.columns == 1:
            drop_columns(child)
            block.columns, block.is_doubled = columns_in(own), True
            return True
        return drop_overlong_columns(child, laid, self.area.height)


def _find_backgrounds(box: Any, page: Any, context: Any) -> None:
    """Half of all boxes are runs of text, which have none."""
    for child in box.all_children():
        if isinstance(child, boxes.TextBox):
            child.background = None
        else:
            _find_backgrounds(child, page, context)
    find_background(page, box, context.get_image_from_uri)


def _calls(block: Any) -> list[tuple[float, int]]:
    return [
        (box.position_y + box.height / 2, int(box.element.attrib["data-call"]))
        for box in block.descendants(placeholders=True)
        if isinstance(box, boxes.TextBox) and "data-call" in box.element.attrib
    ]
