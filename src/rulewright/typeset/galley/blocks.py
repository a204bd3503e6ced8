"""Reads a chapter's top-level boxes as blocks for make-up, and sets each at a given width."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import absolute_layout
from weasyprint.layout.block import block_level_layout
from weasyprint.layout.percent import percentage

from rulewright.typeset.makeup.blocks import PAGE_ART, Block, BlockKind
from rulewright.typeset.makeup.keeps import LONGEST_LEAD_IN

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
SHORT_TABLE_ROWS = 22
"""A d20 table and its headings."""
# Collapsing with a margin this large puts a block's border at a known place, whatever its own.
_SWALLOWING_MARGIN = 2.0**12
_FORCED_BREAKS = ("page", "left", "right", "recto", "verso")
_KINDS_BY_CLASS: dict[str, BlockKind] = {
    "full-page": "plate",
    "opener": "opener",
    "page-break": "page-break",
    "column-break": "column-break",
}
_KINDS_BY_PLACE: dict[str, BlockKind] = {
    "spread": "spread",
    "top": "top",
    "foot": "foot",
    "fill": "fill",
}


def classes(element: Element | None) -> list[str]:
    return [] if element is None else element.get("class", "").split()


def text_in(element: Element) -> str:
    return "".join(element.itertext()).strip()


def placement(element: Element | None) -> str:
    """Where the author put a picture or a box, such as `outer` or `foot`."""
    return "" if element is None else element.get("data-place", "")


def is_continued_mark(element: Element | None) -> bool:
    """An author may have a class of the same name, but cannot set the attribute."""
    return element is not None and "continued" in classes(element) and "data-mark" in element.attrib


def set_block(
    context: Any, box: Any, width: float, avoided: Sequence[Any] = ()
) -> tuple[Any, float]:
    """Lay `box` out whole, with the top left corner of its border at the origin.

    Returns the laid-out box, and its height with any floats that hang below it. Its lines
    keep out of the shapes that are `avoided`.
    """
    column = boxes.BlockBox.anonymous_from(box, [])
    column.width, column.height = width, "auto"
    holder = box.copy()
    holder.position_x, holder.position_y = 0, -_SWALLOWING_MARGIN
    positioned: list[Any] = []
    context.create_block_formatting_context(column, list(avoided))
    laid, rest, *_ = block_level_layout(
        context, holder, -inf, None, column, True, positioned, positioned, [_SWALLOWING_MARGIN]
    )
    floats = context.excluded_shapes[len(avoided) :]
    context.finish_block_formatting_context()
    context.broken_out_of_flow.clear()
    if rest is not None and _take_forced_breaks(box):
        return set_block(context, box, width, avoided)
    for placeholder in positioned:
        absolute_layout(context, placeholder, laid, positioned, -inf, None)
    bottoms = [shape.position_y + shape.margin_height() for shape in floats]
    return laid, max([laid.border_box_y() + laid.border_height(), *bottoms])


def _take_forced_breaks(block: Any) -> bool:
    """Note the breaks that styles force inside a block, and stop WeasyPrint from obeying them."""
    found = False
    for box in block.descendants():
        for side in "before", "after":
            if box.style[f"break_{side}"] in _FORCED_BREAKS:
                box.style, found = box.style.copy(), True
                box.style[f"break_{side}"] = "auto"
                setattr(box, f"forces_break_{side}", True)
    return found


def read_block(box: Any, element: Element | None, columns: int) -> Block:
    """What make-up needs to know of a top-level box. It is not set at any width yet."""
    names, kind = classes(element), _kind_of(element)
    tag = "" if element is None else element.tag
    words = text_in(element) if element is not None and tag == "p" else ""
    bold = "" if element is None else element.findtext("strong", "").strip()
    leads_in = len(words) < LONGEST_LEAD_IN and (words.endswith(":") or 0 < len(words) == len(bold))
    block = Block(
        kind=kind,
        columns=1 if kind in PAGE_ART else columns_of(element, columns),
        space_before=_margin(box, "top", 0),
        space_after=_margin(box, "bottom", -1),
        keeps_with_next=box.style["break_after"].startswith("avoid") or leads_in,
        settings={},
        length=len(words),
        is_rule=tag == "hr",
        level=int(tag[1]) if tag in HEADINGS else 0,
        is_room=tag in HEADINGS and "room" in names,
        bleeds=element is not None and "data-bleed" in element.attrib,
        has_top_art=kind == "opener" and "drawn" in names,
    )
    if element is not None and (kind == "figure" or tag == "aside" or "stat-block" in names):
        rows = sum(1 for _ in element.iter("tr"))
        block.is_doubled = "doubled" in names
        block.is_short = rows <= SHORT_TABLE_ROWS and not block.is_doubled
        # A table with no caption takes its meaning from the text around it.
        block.has_title = element.find(".//caption") is not None
        block.may_float = kind == "figure" and (block.has_title or element.find(".//table") is None)
    return block


def column_gap(flow: Any, width: float) -> float:
    style, gap = flow.style, flow.style["column_gap"]
    return float(style["font_size"] if gap == "normal" else percentage(gap, style, width))


def columns_of(element: Element | None, usual: int) -> int:
    """The number of columns in the tier that a top-level element asks for."""
    if element is None:
        return usual
    if "wide" in classes(element) or "data-bleed" in element.attrib:
        return 1
    return 2 if "doubled" in classes(element) else int(element.get("data-columns", usual))


def _kind_of(element: Element | None) -> BlockKind:
    if element is None:
        return "text"
    names = classes(element)
    if kind := next((kind for name, kind in _KINDS_BY_CLASS.items() if name in names), None):
        return kind
    if kind := _KINDS_BY_PLACE.get(placement(element)):
        return kind
    if "data-mark" in element.attrib:
        return "mark"
    if element.tag in HEADINGS:
        return "heading"
    return "figure" if element.tag == "figure" or "side-by-side" in names else "text"


def _margin(box: Any, side: str, end: int) -> float:
    """The margin on one side, collapsed with those of the children at that end."""
    style = box.style
    own = style[f"margin_{side}"]
    margin = max(0.0, own.value) if getattr(own, "unit", None) == "px" else 0.0
    sealed = getattr(style[f"padding_{side}"], "value", 1) or style[f"border_{side}_width"]
    if sealed or box.is_table_wrapper or not box.children:
        return margin
    child = box.children[end]
    return max(margin, _margin(child, side, end)) if isinstance(child, boxes.BlockBox) else margin
