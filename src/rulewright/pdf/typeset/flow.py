"""Makes up pages from a chapter's blocks: columns, wide blocks, floating figures and footnotes.

This stands in for WeasyPrint's column layout, which drops content around spanning blocks,
ignores page breaks, has no page floats, and lays each page out at least twice.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import log
from typing import Any

from weasyprint.formatting_structure.boxes import ReplacedBox
from weasyprint.layout.block import block_level_width
from weasyprint.layout.column import columns_layout
from weasyprint.layout.percent import percentage
from weasyprint.text.line_break import strut

from rulewright.pdf.typeset.blocks import Block, classes, read_blocks
from rulewright.pdf.typeset.columns import Columns, Item, Placed, Queue, ahead_of

MOST_CROPPED = 0.1
"""A full-page picture whose shape is further than this from the page's is shown whole."""
FOOTNOTE_SHARE = 0.45
"""Footnotes past this share of a page go on as ordinary blocks, at the top of the next."""


@dataclass(frozen=True)
class _Page:
    placed: tuple[Placed, ...]
    rest: Queue


def lay_out_columns(context: Any, box: Any, bottom_space: float, skip: Any, *others: Any) -> Any:
    """One page of `box`, in the form that WeasyPrint expects of its own function."""
    if "flow" not in classes(box.element):
        return columns_layout(context, box, bottom_space, skip, *others)
    count = box.style["column_count"]
    if not hasattr(box, "queues"):
        box.queues = {context.current_page: tuple(map(Item, read_blocks(box, count)))}
    queue = box.queues[context.current_page]
    flow = box.copy_with_children([])
    block_level_width(flow, others[0])
    left, top = flow.content_box_x(), flow.content_box_y()
    flow.height = context.page_bottom - bottom_space - top
    gap = box.style["column_gap"]
    gap = box.style["font_size"] if gap == "normal" else percentage(gap, box.style, flow.width)
    columns = Columns(context, count, flow.width, gap, strut(box.style)[0], flow.height)

    page = _with_footnotes(columns, queue)
    children = []
    for placed in page.placed:
        block, laid = placed.item.block, placed.piece.box
        block.forget()
        if block.kind == "plate":
            _cover_page(laid, 2 * left + flow.width)
        else:
            # A mark that is used twice on a page must not be one box in two places.
            laid = laid.deepcopy() if "continued" in classes(laid.children[0].element) else laid
            laid.translate(left + placed.x, top + placed.y)
            x = left + placed.x
            laid.frame = (x, top, x + placed.width, top + flow.height)
        children.append(laid)
    flow.children = children
    bottoms = {p.x: p.y + p.piece.height for p in page.placed}
    flow.fullness = sum(bottoms.values()) / max(1, len(bottoms)) / flow.height
    box.queues[context.current_page + 1] = page.rest
    return flow, {0: None} if page.rest else None, {"break": "any", "page": None}, [], False


def _cover_page(plate: Any, page_width: float) -> None:
    """Its style makes a plate as large as the paper and its bleed, so centring covers the page."""
    figure = plate.children[0]
    bleed = (figure.border_width() - page_width) / 2
    plate.translate(-bleed - figure.border_box_x(), -bleed)
    plate.is_plate = True
    for box in plate.descendants():
        if isinstance(box, ReplacedBox) and box.height:
            ratio = box.replacement.get_intrinsic_size(1, box.style["font_size"])[2] or 1
            if abs(log(ratio * box.height / box.width)) > MOST_CROPPED:
                box.style = box.style.copy()
                box.style["object_fit"] = "contain"


def _with_footnotes(columns: Columns, queue: Queue) -> _Page:
    """Make room for the notes that the page calls, which may push a call onto the next page."""
    reserved = 0.0
    while True:
        page = _make_up(columns, queue, columns.page_height - reserved)
        called = [note for placed in page.placed for note in _notes_called(placed)]
        notes: list[Placed] = []
        height = columns.line
        for note in dict.fromkeys(called):
            piece = note.piece(columns.context, None, columns.width, float("inf"), True)
            if piece is None or height + piece.height > FOOTNOTE_SHARE * columns.page_height:
                break
            notes.append(Placed(Item(note), piece, 0, height, columns.width))
            height += piece.height + note.space_after
        if notes and height > reserved:
            reserved = height
            continue
        at_foot = [replace(note, y=columns.page_height - height + note.y) for note in notes]
        if notes and (rule := notes[0].item.block.continued):
            drawn = rule.piece(columns.context, None, columns.width, columns.line, True)
            y = at_foot[0].y - columns.line / 3
            at_foot += [Placed(Item(rule), drawn, 0, y, columns.width)] if drawn else []
        overflow = tuple(map(Item, list(dict.fromkeys(called))[len(notes) :]))
        return _Page((*page.placed, *at_foot), ahead_of(page.rest, overflow))


def _notes_called(placed: Placed) -> list[Block]:
    notes = placed.item.block.notes
    boxes = placed.piece.box.descendants() if notes else ()
    return [notes[box.element] for box in boxes if box.element in notes]


def _make_up(columns: Columns, queue: Queue, height: float) -> _Page:
    start = queue
    placed: list[Placed] = []
    held: Queue = ()
    y = space_after = 0.0
    while queue:
        block = queue[0].block
        if block.kind == "page-break":
            queue = queue if held else queue[1:]
            if placed or held:
                break
            continue
        if block.kind == "plate" and not placed and not held:
            piece = block.piece(columns.context, None, columns.width, float("inf"), True)
            return _Page(
                (Placed(queue[0], piece, 0, 0, columns.width),) if piece else (), queue[1:]
            )
        top = y + max(space_after, block.space_before) if placed else 0.0
        band = None if block.kind == "plate" else columns.band(queue, height - top, not placed)
        if band is None or (block.wide and band.floated):
            # The text on either side of a figure that floats away runs together: start again.
            held += band.floated if band else queue[:1]
            queue = tuple(item for item in start if item not in held)
            placed, y = [], 0.0
            continue
        placed += [replace(p, y=top + p.y) for p in band.placed]
        queue = ahead_of(band.rest, band.floated)
        if band.is_full or band.floated:
            break
        if band.placed:
            y = top + band.height
            space_after = max(band.placed[-1].item.block.space_after, columns.line / 2)
    rest = ahead_of(queue, held)
    is_only_breaks = all(item.block.kind.endswith("-break") for item in rest)
    return _Page(tuple(placed), () if is_only_breaks else rest)
