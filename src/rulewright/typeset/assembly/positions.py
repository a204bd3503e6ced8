"""Where on the paper the pieces that make-up chose go, and what room they leave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulewright.typeset.makeup.blocks import PLATES, TextArea
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.placing import Placed
from rulewright.typeset.painting import POINTS_PER_PIXEL, Layer, PaintedPage, Rectangle

HALF_LINE = 8.0
"""In pixels."""


class Position(NamedTuple):
    """Of a painting's top left corner, in pixels."""

    x: float
    y: float
    scale: float = 1.0
    crop: Rectangle | None = None
    """On the page. Nothing is painted outside it."""
    stretch: float = 1.0
    """Of a table: its text moves down by so much, and what is behind that grows."""

    def lowered(self, by: float) -> Position:
        """`by` is in the painting's own lengths."""
        return self._replace(y=self.y + by * self.scale) if by else self

    def for_layer(self, layer: Layer) -> Position:
        if self.stretch == 1 or not layer.is_content:
            return self
        return Position(self.x, self.y + (self.stretch - 1) * layer.top)

    def of(self, area: Rectangle) -> Rectangle:
        """Where a part of the painting is on the page."""
        x, y, width, height = (length * self.scale for length in area)
        return (
            self.x + x,
            self.y + y + (self.stretch - 1) * (y + min(height / 2, HALF_LINE)),
            width,
            height,
        )


def position_of(placed: Placed, area: TextArea, top: float, paper: PaintedPage) -> Position:
    if placed.item.block.kind in PLATES:
        return Position(0, 0)
    x, y = _left_of(placed.x, placed.width, area), top + placed.y
    if not placed.room:
        return Position(x, y, stretch=placed.stretch)
    width, height = placed.piece.setting.picture_width or placed.width, placed.piece.height or 1
    room, crop = placed.room, None
    if placed.item.block.bleeds:
        _, paper_top, _, paper_height = paper.bleed_area
        room, across = paper_top + paper_height - y, area.width + 2 * area.beside
        scale, crop = max(across / width, room / height), (x - area.beside, y, across, room)
    else:
        scale = min(1.0, room / height)
    # Spare room goes above a picture that has a caption, which is at the foot.
    spare = (room - scale * height) / (1 if placed.piece.stop and not crop else 2)
    return Position(x + placed.width * (1 - scale) / 2, y + spare, scale, crop)


def _left_of(x: float, width: float, area: TextArea) -> float:
    return area.left + (area.width - x - width if area.is_right_to_left else x)


def page_facts(pages: Sequence[Page], area: TextArea | None) -> dict[str, Any]:
    """What the book needs to know before it stamps heads, tabs and spot art on these pages."""
    return {
        "plates": [index for index, page in enumerate(pages) if page.is_plate],
        "covered_edges": [(n, edge) for n, page in enumerate(pages) for edge in _covered(page)],
        "free_room": {
            str(index): _free_room(page, area, area.later_top if index else area.top)
            for index, page in enumerate(pages)
            if area and not area.sits_at_foot and not page.is_plate
        },
    }


def _covered(page: Page) -> Iterator[str]:
    for block in (placed.item.block for placed in page.placed if placed.item.block.bleeds):
        yield {"top": "top", "foot": "foot", "fill": "foot"}.get(block.kind, "side")


def _free_room(page: Page, area: TextArea, top: float) -> dict[str, Any]:
    """In points: each column's edges and the end of its text, and how far down the room goes."""
    columns = []
    for left, right, end in page.skyline(area):
        # Art must not come between the two parts of a paragraph or a table.
        end = page.foot if _ends_in_cut(page, left, end) else end
        x = _left_of(left, right - left, area)
        columns.append([round(n * POINTS_PER_PIXEL, 2) for n in (x, x + right - left, top + end)])
    foot = round((top + page.foot) * POINTS_PER_PIXEL, 2)
    return {"columns": columns, "foot": foot, "is_open": page.foot >= page.height}


def _ends_in_cut(page: Page, left: float, end: float) -> bool:
    """Whether the column that starts at `left` ends in a block that goes on overleaf."""
    last = (p for p in page.placed if p.bottom == end and p.x <= left + 1 < p.x + p.width)
    return any(page.runs_on(placed) for placed in last)
