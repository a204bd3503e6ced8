"""Hands our pages to WeasyPrint in place of its own column layout.

That drops content around spanning blocks, ignores page breaks, has no page floats, and lays
each page out at least twice.
"""

from __future__ import annotations

from typing import Any

from weasyprint.layout.block import block_level_width
from weasyprint.layout.column import columns_layout
from weasyprint.layout.percent import percentage
from weasyprint.text.line_break import strut

from rulewright.pdf.typeset.bands import Columns
from rulewright.pdf.typeset.blocks import classes, read_blocks
from rulewright.pdf.typeset.pagination import paginate


def lay_out_columns(context: Any, box: Any, bottom_space: float, skip: Any, *others: Any) -> Any:
    """One page of `box`, in the form that WeasyPrint expects of its own function."""
    if "flow" not in classes(box.element):
        return columns_layout(context, box, bottom_space, skip, *others)
    flow = box.copy_with_children([])
    block_level_width(flow, others[0])
    left, top = flow.content_box_x(), flow.content_box_y()
    flow.height = context.page_bottom - bottom_space - top
    if skip is None:
        count, gap = box.style["column_count"], box.style["column_gap"]
        gap = box.style["font_size"] if gap == "normal" else percentage(gap, box.style, flow.width)
        columns = Columns(context, count, flow.width, gap, strut(box.style)[0], flow.height)
        pages = paginate(columns, read_blocks(box, count))
        box.pages = dict(enumerate(pages, context.current_page))
    page = box.pages[context.current_page]
    flow.fullness, flow.children = page.fullness - page.carried, []
    if "at-foot" in classes(box.element) and len(box.pages) == 1:
        top += page.height * (1 - page.fullness)
    for placed in page.placed:
        # A mark is printed many times, and one box cannot be in two places.
        laid = placed.piece.box.deepcopy() if placed.item.block.kind == "mark" else placed.piece.box
        if placed.item.block.kind == "plate":
            _cover_page(laid, 2 * left + flow.width)
        else:
            is_mirrored = box.style["direction"] == "rtl"
            x = left + (flow.width - placed.x - placed.width if is_mirrored else placed.x)
            laid.translate(x, top + placed.y)
            laid.frame = (x, top, x + placed.width, top + page.height)
        flow.children.append(laid)
    resume_at = {0: None} if context.current_page + 1 in box.pages else None
    return flow, resume_at, {"break": "any", "page": None}, [], False


def _cover_page(plate: Any, page_width: float) -> None:
    """Its style makes a plate as large as the paper and its bleed, so centring covers the page."""
    figure = plate.children[0]
    bleed = (figure.border_width() - page_width) / 2
    plate.translate(-bleed - figure.border_box_x(), -bleed)
    plate.is_plate = True
