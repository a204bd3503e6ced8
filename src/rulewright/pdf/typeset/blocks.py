"""A chapter's top-level blocks, with what page make-up needs to know about each."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import absolute_layout
from weasyprint.layout.block import block_level_layout

from rulewright.pdf.typeset.row_spans import close_spans, repeating_spans

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
SHORT_TABLE_ROWS = 22
"""A d20 table and its headings."""
LONGEST_LEAD_IN = 300
"""A paragraph up to this long that is all bold, or ends in a colon, stays with what follows."""
LONGEST_LINE = 80
# Collapsing with a margin this large puts a block's border at a known place, whatever its own.
_SWALLOWING_MARGIN = 2.0**12


def classes(element: Element | None) -> list[str]:
    return [] if element is None else element.get("class", "").split()


def is_continued_mark(element: Element | None) -> bool:
    """An author may have a class of the same name, but cannot set the attribute."""
    return element is not None and "continued" in classes(element) and "data-mark" in element.attrib


@dataclass(frozen=True)
class Piece:
    """All or part of a block, laid out with its border's top left corner at the origin."""

    box: Any
    height: float
    rest: Any
    """Where WeasyPrint should resume, or `None` if the block is complete."""


@dataclass(eq=False)
class Block:
    box: Any
    kind: str
    """`text`, `heading`, `opener`, `figure`, `plate` (a full page), `mark` or `…-break`."""
    columns: int
    """How many columns the band that holds it has."""
    space_before: float
    space_after: float
    keeps_with_next: bool
    may_float: bool = False
    is_short: bool = False
    """Reads badly when split, so it is split only to avoid a large hole."""
    is_doubled: bool = False
    """A narrow table that runs in two columns of a one-column page."""
    has_title: bool = False
    length: int = 0
    """In characters, if it is a paragraph."""
    continued: Block | None = None
    """The mark that goes above each later piece, or above a page's first footnote."""
    notes: dict[Element, Block] = field(default_factory=dict)
    """The footnote for each call."""
    _pieces: dict[tuple[str, float, float | None], Piece | None] = field(default_factory=dict)

    def piece(
        self, context: Any, skip: Any, width: float, room: float, force: bool
    ) -> Piece | None:
        """As much as fits in `room`. Pieces are remembered: balancing asks again and again."""
        whole_key, key = (repr(skip), width, None), (repr((skip, force)), width, room)
        whole = self._pieces.get(whole_key)
        if whole and whole.height <= room:
            return whole
        if key not in self._pieces:
            piece = _lay_out(context, self.box, skip, width, room, force)
            if piece and piece.rest and (line := _hyphenated_last_line(piece.box)):
                # A word is not broken over a page or a column, if a line less will mend it.
                shorter = _lay_out(context, self.box, skip, width, line.position_y + 1, force)
                piece = shorter if shorter and not _hyphenated_last_line(shorter.box) else piece
            self._pieces[key] = piece
            if piece and piece.rest is None:
                self._pieces[whole_key] = piece
        return self._pieces[key]

    def whole(self, context: Any, width: float, skip: Any = None) -> Piece:
        piece = self.piece(context, skip, width, inf, force=True)
        assert piece, "a forced layout always places something"
        return piece


def set_block(context: Any, box: Any, width: float) -> tuple[Any, float]:
    """Lay `box` out whole. Returns the laid-out box and its height."""
    piece = _lay_out(context, box, None, width, inf, force=True)
    assert piece, "a forced layout always places something"
    return piece.box, piece.height


def _lay_out(
    context: Any, box: Any, skip: Any, width: float, room: float, force: bool
) -> Piece | None:
    column = boxes.BlockBox.anonymous_from(box, [])
    column.width, column.height = width, "auto"
    holder = box.copy()
    holder.position_x, holder.position_y = 0, -_SWALLOWING_MARGIN
    positioned: list[Any] = []
    context.create_block_formatting_context(column)
    with repeating_spans(box, skip) as resumed:
        laid, rest, *_ = block_level_layout(
            context,
            holder,
            context.page_bottom - room,
            resumed,
            column,
            force,
            positioned,
            positioned,
            [_SWALLOWING_MARGIN],
        )
    floats = list(context.excluded_shapes)
    context.finish_block_formatting_context()
    # WeasyPrint would drop the rest of a float that it had cut, so the block moves on whole.
    cuts_float = bool(context.broken_out_of_flow)
    context.broken_out_of_flow.clear()
    if laid is None or (not force and (cuts_float or _bottom(floats) > room + 1)):
        return None
    for placeholder in positioned:
        absolute_layout(context, placeholder, laid, positioned, -inf, None)
    if rest is not None:
        _close_tables(laid)
    bottoms = [shape.position_y + shape.margin_height() for shape in floats]
    return Piece(laid, max([laid.border_box_y() + laid.border_height(), *bottoms]), rest)


def _bottom(floats: list[Any]) -> float:
    return max((box.border_box_y() + box.border_height() for box in floats), default=0.0)


def _last_in(box: Any) -> Any:
    """The line or the table that a block ends with."""
    while isinstance(box, boxes.BlockBox) and box.children:
        box = box.children[-1]
    return box


def _close_tables(box: Any) -> None:
    """WeasyPrint leaves the foot of a split table without its rule."""
    outer, box = box, _last_in(box)
    growth = close_spans(box) if isinstance(box, boxes.TableBox) else 0.0
    while growth:
        outer.height += growth
        outer, growth = outer.children[-1], growth * (outer is not box)
    if isinstance(box, boxes.TableBox) and box.style["border_collapse"] == "separate":
        box.border_bottom_width = box.style["border_bottom_width"]
        # Its height still counts any rows that were sent on to keep others company.
        rows = [row for group in box.children for row in group.children]
        box.height = max(
            (row.position_y + row.height - box.content_box_y() for row in rows), default=0
        )


def _hyphenated_last_line(box: Any) -> Any:
    box = _last_in(box)
    if not isinstance(box, boxes.LineBox):
        return None
    text = "".join(each.text for each in box.descendants() if isinstance(each, boxes.TextBox))
    return box if text.endswith("-") else None


def read_blocks(flow: Any, columns: int) -> list[Block]:
    blocks: list[Block] = []
    notes: dict[str, Block] = {}
    for child in flow.children:
        # An anonymous box around loose inline content carries its parent's element.
        element = None if child.element is flow.element else child.element
        block = _read_block(flow, child, element, columns)
        if is_continued_mark(element):
            blocks[-1].continued = block
        elif element is not None and "data-note" in element.attrib:
            notes[element.attrib["data-note"]] = block
        else:
            blocks.append(block)
    for note in notes.values():
        note.continued = notes["rule"]
    for block in blocks if notes else ():
        for box in block.box.descendants():
            if box.element is not None and "data-call" in box.element.attrib:
                block.notes[box.element] = notes[box.element.attrib["data-call"]]
    for before, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        block.keeps_with_next |= 0 < block.length < _longest_lead_in(before, after)
    for before, block in reversed(list(pairwise(blocks))):
        if before.keeps_with_next:
            block.may_float = False
            before.columns = min(before.columns, block.columns)
    return blocks


def _longest_lead_in(before: Block, after: Block) -> float:
    """How long a paragraph between these two may be, and still be of no use without the second."""
    opens_section = before.kind in ("heading", "opener")
    if after.kind == "figure" and not after.may_float:
        return LONGEST_LEAD_IN if opens_section else LONGEST_LEAD_IN / 2
    return LONGEST_LINE if opens_section and after.kind == "text" else 0


def _read_block(flow: Any, child: Any, element: Element | None, columns: int) -> Block:
    names = classes(element)
    tag = "" if element is None else element.tag
    kind = next(
        (name for name in ("opener", "page-break", "column-break") if name in names), "text"
    )
    if "full-page" in names:
        kind = "plate"
    elif element is not None and "data-mark" in element.attrib:
        kind = "mark"
    elif tag in HEADINGS:
        kind = "heading"
    elif tag == "figure" or "side-by-side" in names:
        kind = "figure"
    words = "".join(element.itertext()).strip() if element is not None and tag == "p" else ""
    bold = "" if element is None else element.findtext("strong", "").strip()
    leads_in = len(words) < LONGEST_LEAD_IN and (words.endswith(":") or 0 < len(words) == len(bold))
    block = Block(
        box=boxes.BlockBox.anonymous_from(flow, [child]),
        kind=kind,
        columns=1 if "wide" in names else 2 if "doubled" in names else columns,
        space_before=_margin(child, "top", 0),
        space_after=_margin(child, "bottom", -1),
        length=len(words),
        keeps_with_next=child.style["break_after"].startswith("avoid") or leads_in,
    )
    if element is not None and (kind == "figure" or tag == "aside"):
        rows = sum(1 for _ in element.iter("tr"))
        block.is_doubled = "doubled" in names
        block.is_short = rows <= SHORT_TABLE_ROWS and not block.is_doubled
        # A table with no caption takes its meaning from the text around it.
        block.has_title = element.find(".//caption") is not None
        block.may_float = kind == "figure" and (block.has_title or element.find(".//table") is None)
    return block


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
