"""Sets text round a picture or a box that stands at one side of its column.

The picture and all that starts beside it become one block, which may split only below the picture.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import Any, Literal, NamedTuple

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout.preferred import max_content_width, min_content_width
from weasyprint.text.line_break import strut

from rulewright.typeset.galley.blocks import classes, placement, set_block
from rulewright.typeset.galley.box_tree import BoxTree
from rulewright.typeset.galley.outlines import outline_of
from rulewright.typeset.makeup.blocks import Block, TextArea

Side = Literal["left", "right"]
SIDES = ("left", "right", "outer", "inner")
USUAL_SHARE = 0.42
"""Of the column's width, for a picture or a box that is given none."""
NARROWEST_LINE = 5.5
"""In line heights, which is some 7 em. Text does not run in a narrower gap."""
NARROWEST_PAST_BULGE = 4.5
CLEARANCE = 0.75
"""In line heights: between the picture and the text."""
NARROWEST_BOX = 8.0
"""In line heights, for a box that is given no width."""
WIDEST_TABLE = 0.6
"""Of the column's width: how far a table that is given none grows, so that no row wraps."""
TALLEST = 0.95
"""Of the page's height. What is taller must be free to split, so nothing stands beside it."""
TALLEST_PICTURE = 0.85
"""In the same units, as in `art.css`."""
MOST_OVERHANG = 5
"""In line heights: how far a box that is narrowed may run on below the picture."""
_HAIR = 0.01


@dataclass(frozen=True)
class _Band:
    """A rectangle that lines must avoid, in the shape of one of WeasyPrint's floats."""

    position_x: float
    position_y: float
    width: float
    height: float
    style: Mapping[str, str]

    def margin_width(self) -> float:
        return self.width

    def margin_height(self) -> float:
        return self.height


class Wrapped(NamedTuple):
    box: Any
    height: float
    clear: float
    """How far down the picture ends, and with it the lines that it shortens."""
    taken: int
    """How many of the following blocks are in it."""


def is_wrapped(box: Any) -> bool:
    return placement(box.element) in SIDES


def differs_by_side(box: Any) -> bool:
    return placement(box.element) in ("outer", "inner")


def may_stand_beside(block: Block, box: Any, picture: Any) -> bool:
    if box.element.get("data-columns") != picture.element.get("data-columns"):
        return False
    needs_width = "wide" in classes(box.element) or box.element.find(".//table") is not None
    is_text = block.kind in ("text", "heading") and not block.is_rule
    return is_text and not is_wrapped(box) and not needs_width


class Wrapper:
    """Sets one picture, and the blocks that may stand beside it."""

    def __init__(self, tree: BoxTree, area: TextArea, picture: Any) -> None:
        self._tree, self._area, self._picture = tree, area, picture
        self._width = _take_width(picture)

    def has_room(self, column: float) -> bool:
        """Without room it is set as any other block is, and so may span its column and split."""
        width, line = self._width_in(column), self._area.line
        is_blocked = column - width < (NARROWEST_LINE + CLEARANCE) * line
        if is_blocked and not _is_picture(self._picture):
            return False
        return self._set_picture(column, "left")[1] <= TALLEST * self._area.height

    def set(
        self, following: Sequence[tuple[Block, Any]], width: float, is_verso: bool, is_all: bool
    ) -> Wrapped:
        """With `is_all`, every one of `following` is taken, even if it starts below the picture."""
        side, line = self._side(is_verso), self._area.line
        picture, picture_height = self._set_picture(width, side)
        depths = self._depths(picture, picture_height, width, side)
        laid, y, bottom, before = [picture], 0.0, 0.0, None
        for block, box in following:
            y = bottom + (max(before.space_after, block.space_before) if before else 0.0)
            if y > picture_height + line / 4 and not is_all:
                break
            own, height = self._set_beside(box, width, side, depths, y)
            laid.append(own)
            bottom, before = y + height, block
        height = max(bottom, picture_height)
        holder = picture.copy_with_children([child for each in laid for child in each.children])
        holder.position_x, holder.width, holder.height = 0, width, height
        return Wrapped(holder, height, picture_height + line / 4, len(laid) - 1)

    def _side(self, is_verso: bool) -> Side:
        place = placement(self._picture.element)
        if place in ("outer", "inner"):
            is_outer_left = is_verso != self._area.is_right_to_left
            return "left" if is_outer_left == (place == "outer") else "right"
        return "left" if place == "left" else "right"

    def _lay(self, box: Any, width: float, bands: Sequence[_Band] = ()) -> tuple[Any, float]:
        holder = boxes.BlockBox.anonymous_from(self._tree.flow_box, [box])
        return set_block(self._tree.context, holder, width, bands)

    def _width_in(self, column: float) -> float:
        """It is never so narrow that its words would not fit."""
        box, context, own = self._picture, self._tree.context, self._width
        if own:
            width = own.value * column / 100 if own.unit == "%" else own.value
        elif _is_picture(box):
            width = min(
                USUAL_SHARE * column, _natural_width(box, TALLEST_PICTURE * self._area.height)
            )
        elif box.element_tag == "figure":
            unwrapped = min(max_content_width(context, box), WIDEST_TABLE * column)
            width = max(USUAL_SHARE * column, unwrapped)
        else:
            width = max(USUAL_SHARE * column, NARROWEST_BOX * self._area.line)
        captions = [child for child in box.children if child.element_tag == "figcaption"]
        worded = captions if _is_picture(box) else [box]
        return float(min(column, max([width, *(min_content_width(context, b) for b in worded)])))

    def _set_picture(self, column: float, side: Side) -> tuple[Any, float]:
        width, beyond = self._width_in(column), 0.0
        if "data-bleed" in self._picture.element.attrib:
            is_outer = placement(self._picture.element) == "outer"
            beyond = self._area.beside - 2 * self._area.shift * is_outer
        laid, height = self._lay(self._picture, width + beyond)
        laid.translate(-beyond if side == "left" else column - width, 0)
        return laid, height

    def _depths(
        self, picture: Any, height: float, column: float, side: Side
    ) -> list[tuple[float, float, float]]:
        """From the top down: where each band starts and ends, and how far it reaches in."""
        line, left = self._area.line, picture.position_x
        rows = [(0.0, height, left, left + picture.width)]
        if "data-contour" in self._picture.element.attrib:
            rows = outline_of(picture, self._tree.html.url_fetcher, line / 3) or rows
        reaches = [
            (end if side == "left" else column - start) + CLEARANCE * line
            for _, _, start, end in rows
        ]
        # Lines may narrow for a while where an outline bulges.
        has_room = column - min(reaches) >= NARROWEST_LINE * line
        least = (NARROWEST_PAST_BULGE if has_room else NARROWEST_LINE) * line
        # Text starts below the last place that it cannot pass, so that no line is stranded above.
        blocked = max(
            (n + 1 for n, depth in enumerate(reaches) if column - depth < least), default=0
        )
        reaches[:blocked] = [column] * blocked
        return [
            (top - line / 4, bottom + line / 4, depth)
            for (top, bottom, _, _), depth in zip(rows, reaches, strict=True)
        ]

    def _set_beside(
        self,
        box: Any,
        column: float,
        side: Side,
        depths: Sequence[tuple[float, float, float]],
        y: float,
    ) -> tuple[Any, float]:
        """A paragraph's lines and a list's items widen below the picture. A box keeps one width."""
        below = [(top - y, bottom - y, depth) for top, bottom, depth in depths if bottom > y]
        if box.element_tag == "p":
            if "flow-root" in box.style["display"]:
                # One that contains its drop cap would keep clear of the picture as a whole.
                box = box.copy()
                box.style = box.style.copy()
                box.style["display"] = "block", "flow"
            laid, height = self._lay(box, column, _bands(below, strut(box.style)[0], column, side))
            laid.translate(0, y)
            return laid, height
        deepest, line = max((depth for _, _, depth in below), default=0.0), self._area.line
        foot = below[-1][1] if below else 0.0
        if deepest < column:
            laid, height = self._lay(box, column - deepest)
            if box.element_tag in ("ul", "ol") and isinstance(box, boxes.BlockBox):
                count = sum(item.border_box_y() < foot for item in laid.children[0].children)
                laid, height = self._lay(_with_items_moved_in(box, count, side, deepest), column)
                laid.translate(0, y)
                return laid, height
            if not below or height < foot + MOST_OVERHANG * line:
                laid.translate(deepest if side == "left" else 0, y)
                return laid, height
        laid, height = self._lay(box, column)
        laid.translate(0, y + foot + line / 3)
        return laid, foot + line / 3 + height


def _with_items_moved_in(listing: Any, count: int, side: Side, depth: float) -> Any:
    """A copy of a list, whose first `count` items keep `depth` further from that side."""
    items = [item.copy() for item in listing.children[:count]]
    for item in items:
        margin, item.style = item.style[f"margin_{side}"], item.style.copy()
        own = margin.value if getattr(margin, "unit", None) == "px" else 0.0
        item.style[f"margin_{side}"] = Dimension(own + depth, "px")
    return listing.copy_with_children([*items, *listing.children[count:]])


def _bands(
    depths: Sequence[tuple[float, float, float]], line: float, column: float, side: Side
) -> list[_Band]:
    """One for each line. WeasyPrint drops a line that meets more than it first allowed for."""
    bands = []
    for top in (n * line for n in range(ceil(depths[-1][1] / line) if depths else 0)):
        reaches = (depth for start, end, depth in depths if start < top + line and end > top)
        if depth := max(reaches, default=0.0):
            x = 0 if side == "left" else column - depth
            bands.append(_Band(x, top + _HAIR, depth, line - 2 * _HAIR, {"float": side}))
    # A drop cap is a float, and so is never set above the last of these.
    return bands[::-1]


def _take_width(block: Any) -> Dimension | None:
    """The width that the author gave. The block is then set to fill whatever it is given."""
    width, block.style = block.style["width"], block.style.copy()
    block.style["width"] = "auto"
    return width if isinstance(width, Dimension) else None


def _is_picture(block: Any) -> bool:
    return block.element_tag == "figure" and "picture" in classes(block.element)


def _natural_width(block: Any, tallest: float) -> float:
    """With no width given, a small picture is not enlarged, nor a tall one put in a wider space."""
    pictures = [box for box in block.descendants() if isinstance(box, boxes.ReplacedBox)]
    if not pictures:
        return inf
    picture = pictures[0]
    width, _, ratio = picture.replacement.get_intrinsic_size(1, picture.style["font_size"])
    is_cropped = "data-bleed" in block.element.attrib
    return float(min(width or inf, ratio * tallest if ratio and not is_cropped else inf))
