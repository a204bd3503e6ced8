"""Paints a block in layers that end at its breaks, so that any piece can be printed alone.

It follows the order of WeasyPrint's `draw_stacking_context` and `draw_table`, and calls the same
functions, but gives each background, border and line to the layer for its part of the block.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from weasyprint.draw import draw_collapsed_borders
from weasyprint.draw.border import draw_border, draw_outline, rounded_box
from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.breaks import edges, is_painted_whole
from rulewright.typeset.galley.paint import Painter, draw_any_background
from rulewright.typeset.galley.streams import LayerStream
from rulewright.typeset.makeup.blocks import Break, Strip
from rulewright.typeset.painting import Layer, Rectangle

_HAIR = 0.05
"""In pixels. An edge this close to a break counts as on it."""
_SIDES = ("border_top_width", "border_right_width", "border_bottom_width", "border_left_width")


class Layers:
    def __init__(self, painter: Painter, bounds: Rectangle, breaks: Sequence[Break]) -> None:
        self._painter, self._bounds = painter, bounds
        strips = {y for each in breaks for strip in (*each.heads, *each.feet) for y in strip}
        self._cuts = sorted(strips | {each.cut for each in breaks})
        self._edges = sorted(strips | {y for each in breaks for y in (each.end, each.resume)})
        self._streams: list[LayerStream] = []
        self._last_key: object = None
        self._clips: list[Any] = []
        self._opacity = 1.0
        self._table_feet: dict[Any, float] = {}
        """For each cell, where its table ends."""
        self._table_foot: float | None = None

    def finished(self) -> list[Layer]:
        return [stream.layer() for stream in self._streams if stream.stream]

    def whole(self) -> LayerStream:
        """The one layer of something that is never split."""
        return self._content((0.0, 0.0))

    def _stream(self, key: object, extent: Strip, is_content: bool) -> LayerStream:
        """Neighbours that every piece takes or leaves together share a layer."""
        if (key, self._table_foot) != self._last_key:
            self._last_key = key, self._table_foot
            stream = self._painter.new_stream(self._bounds, extent, is_content)
            stream.opacity, stream.table_foot = self._opacity, self._table_foot
            for clip in self._clips:
                rounded_box(stream, clip)
                stream.clip()
                stream.end()
            self._streams.append(stream)
        return self._streams[-1]

    def _content(self, extent: Strip, cell: Strip | None = None) -> LayerStream:
        middle = sum(extent) / 2
        key = "content", bisect_right(self._cuts, middle), cell
        stream = self._stream(key, (middle, middle), is_content=True)
        stream.repeats = cell
        return stream

    def _decoration(self, box: Any) -> LayerStream:
        top, bottom = edges(box)
        key = bisect_right(self._edges, top + _HAIR), bisect_right(self._edges, bottom - _HAIR)
        stream = self._stream(key, (top, bottom), is_content=False)
        stream.top, stream.bottom = min(stream.top, top), max(stream.bottom, bottom)
        return stream

    def paint(self, context: Any) -> None:
        box = context.box
        if not self._cuts or is_painted_whole(box) or not isinstance(box, boxes.BlockBox):
            self._painter.draw_stacked(self._content(edges(box)), context)
            return
        outer_opacity, outer_clips = self._opacity, self._clips
        self._enter(outer_opacity * box.style["opacity"], outer_clips)
        self._background(box)
        self._border(box)
        if box.style["overflow"] != "visible":
            self._enter(self._opacity, [*outer_clips, box.rounded_padding_box()])
        self._inside(context)
        self._enter(self._opacity, outer_clips)
        self._outlines(box)
        self._enter(outer_opacity, outer_clips)

    def _enter(self, opacity: float, clips: list[Any]) -> None:
        if (opacity, clips) != (self._opacity, self._clips):
            self._opacity, self._clips, self._last_key = opacity, clips, None

    def _inside(self, context: Any) -> None:
        for child in context.negative_z_contexts:
            self.paint(child)
        for block in context.block_level_boxes:
            if isinstance(block, boxes.TableBox):
                self._table(block)
            else:
                self._background(block)
                self._border(block)
        for child in context.float_contexts:
            self.paint(child)
        self._lines(context.page, {context.box: context.blocks_and_cells}, None)
        for child in (*context.zero_z_contexts, *context.positive_z_contexts):
            self.paint(child)

    def _background(self, box: Any) -> None:
        if box.background is not None:
            draw_any_background(self._decoration(box), box.background)

    def _border(self, box: Any) -> None:
        if any(getattr(box, side) for side in _SIDES) or box.style["column_rule_width"]:
            draw_border(self._decoration(box), box)

    def _outlines(self, box: Any) -> None:
        if box.style["outline_width"] and box.style["outline_style"] != "none":
            draw_outline(self._decoration(box), box)
            return
        for child in box.children:
            if isinstance(child, boxes.Box) and not isinstance(child, boxes.TextBox):
                self._outlines(child)

    def _table(self, table: Any) -> None:
        is_collapsed = table.style["border_collapse"] == "collapse"
        outer_foot, self._table_foot = self._table_foot, edges(table)[1]
        self._background(table)
        for group in table.column_groups:
            for box in group, *group.children:
                self._background(box)
        cells = []
        for group in table.children:
            self._background(group)
            for row in group.children:
                self._background(row)
                for cell in row.children:
                    self._table_feet[cell] = self._table_foot
                    if is_collapsed or cell.style["empty_cells"] == "show" or not cell.empty:
                        self._background(cell)
                        cells.append(cell)
        if is_collapsed:
            draw_collapsed_borders(self._decoration(table), table)
        else:
            for box in table, *cells:
                self._border(box)
        self._table_foot = outer_foot

    def _lines(self, page: Any, blocks: Mapping[Any, Any], cell: Strip | None) -> None:
        """`cell` is the extent of the cell around them, if it spans rows."""
        outer_foot = self._table_foot
        for block, inner in blocks.items():
            self._table_foot = self._table_feet.get(block, outer_foot)
            spans_rows = isinstance(block, boxes.TableCellBox) and block.rowspan > 1
            around = edges(block) if spans_rows else cell
            if isinstance(block, boxes.ReplacedBox):
                stream = self._content(edges(block), around)
                with stream.marked(block, "Figure"):
                    self._painter.draw_picture(stream, block)
            elif block.children and isinstance(block.children[-1], boxes.LineBox):
                for line in block.children:
                    extent = edges(getattr(line, "box", line))
                    self._painter.draw_inline(self._content(extent, around), page, line)
            self._lines(page, inner, around)
        self._table_foot = outer_foot
