"""Builds a document's boxes once, and lays single blocks of it out at any width."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import preferred

from rulewright.typeset.galley.audit import smallest_label
from rulewright.typeset.galley.blocks import set_block
from rulewright.typeset.galley.box_tree import box_tree
from rulewright.typeset.galley.layout import PageLayout
from rulewright.typeset.measurements import (
    BlockContent,
    BlockMeasurer,
    ColumnWidths,
    Extent,
    Measurement,
    TextBand,
)
from rulewright.typeset.painting import POINTS_PER_PIXEL
from rulewright.typeset.parts import Part

_DECIDE_CELL_HEIGHT = (
    "font_size", "line_height", "height", "padding_top", "padding_bottom", "border_top_width",
    "border_bottom_width",
)  # fmt: skip


@contextmanager
def measuring(
    part: Part, prefix: str, stretch_rates: Mapping[str, float]
) -> Iterator[MeasuredDocument]:
    """Open a document whose blocks have `prefix` and a number for their ids.

    `stretch_rates` names the CSS variables that hold a padding or a line height, and gives how
    much each grows for one em of extra padding.
    """
    with box_tree(part) as tree:
        context, root_box = tree.context, tree.root_box
        context.current_page, context.page_bottom = 1, 0
        blocks = dict(_numbered_blocks(root_box, prefix))
        yield MeasuredDocument(context, root_box, blocks, stretch_rates)


def read_printed_blocks(
    layout: PageLayout, prefix: str, stretch_rates: Mapping[str, float]
) -> dict[int, Measurement]:
    """Measure the blocks on the first page of a finished layout. Arguments are as above."""
    found = _numbered_blocks(layout.pages[0], prefix)
    return {number: _LayoutReader(box, stretch_rates).read() for number, box in found}


@dataclass(frozen=True)
class MeasuredDocument:
    """A document whose blocks can each be measured alone."""

    context: Any
    root_box: Any
    blocks: Mapping[int, Any]
    stretch_rates: Mapping[str, float]

    def measurer(self, number: int) -> BlockMeasurer:
        """Call this once for each block that is to be measured."""
        return _Measurer(self.context, self.blocks[number], self.stretch_rates)

    def top_of(self, name: str, page_width: float) -> float:
        """How far down the page the element with this id starts, in points."""
        root_box = _emptied(self.root_box, name)
        page = _set_alone(self.context, root_box, page_width / POINTS_PER_PIXEL)
        box = next(box for box in page.descendants() if _id_of(box) == name)
        return float(box.border_box_y() * POINTS_PER_PIXEL)


class _Measurer:
    def __init__(self, context: Any, box: Any, stretch_rates: Mapping[str, float]) -> None:
        if box.is_absolutely_positioned():
            box.style = box.style.copy()
            box.style["position"] = "static"
        self.context, self.box, self.stretch_rates = context, box, stretch_rates
        self.em: float = box.style["font_size"]
        self.tables = [self._prepare_table(b) for b in _outside_tables(box) if b.is_table_wrapper]

    @cached_property
    def content(self) -> BlockContent:
        columns, table_edges = self.tables[0] if self.tables else ((), 0.0)
        lines = [box for box in _outside_tables(self.box) if isinstance(box, boxes.LineBox)]
        return BlockContent(
            least=preferred.min_content_width(self.context, self.box) / self.em,
            most=self._most(self.box),
            first_line=self._most(lines[0]) if lines else 0.0,
            dice_rows=tuple(self._most(line) for line in lines if not _has_words(line)),
            columns=columns,
            table_edges=table_edges,
        )

    def measure(self, width: float) -> Measurement:
        laid = _set_alone(self.context, self.box, width * self.em)
        return _LayoutReader(laid, self.stretch_rates).read()

    def _most(self, box: Any) -> float:
        return float(preferred.max_content_width(self.context, box) / self.em)

    def _prepare_table(self, wrapper: Any) -> tuple[tuple[ColumnWidths, ...], float]:
        """Return a table's columns and edges, and drop the cells that cannot affect its height.

        WeasyPrint has by then remembered the columns' widths. A row of numbers is left with one
        cell, which makes it several times quicker to lay out.
        """
        table_least, _, least, most, percentages, *_ = preferred.table_and_columns_preferred_widths(
            self.context, wrapper
        )
        in_body = [0.0] * len(least)
        for group in wrapper.get_wrapped_table().children:
            for row in group.children:
                kept: dict[Any, Any] = {}
                for cell in row.children:
                    _, width = preferred.table_cell_min_max_content_width(self.context, cell)
                    if cell.colspan == 1 and not group.is_header:
                        in_body[cell.grid_x] = max(in_body[cell.grid_x], width)
                    never_wraps = width <= least[cell.grid_x]
                    kept.setdefault((never_wraps and _height_key(cell)) or cell, cell)
                row.children = list(kept.values())
        columns = tuple(
            ColumnWidths(low / self.em, high / self.em, body / self.em, percentage / 100)
            for low, high, body, percentage in zip(least, most, in_body, percentages, strict=True)
        )
        return columns, (table_least - sum(least)) / self.em


class _LayoutReader:
    """Reads a measurement from a laid-out block."""

    def __init__(self, block: Any, stretch_rates: Mapping[str, float]) -> None:
        self.block = block
        # A padding or a line height stretches if it has the value of one of the variables.
        self.rates = {
            round(block.style["__" + name.replace("-", "_")][0].value, 5): rate
            for name, rate in stretch_rates.items()
        }
        self.em: float = block.style["font_size"]
        self.stretches: dict[Any, float] = {}
        self.pictures: list[Any] = []
        self.left, self.right, self.smallest_text = inf, -inf, self.em

    def read(self) -> Measurement:
        block = self.block
        self._visit(block)
        left, right = block.border_box_x(), block.border_box_x() + block.border_width()
        overrun = left - self.left if block.style["direction"] == "rtl" else self.right - right
        table = next((b for b in _outside_tables(block) if isinstance(b, boxes.TableBox)), None)
        rows: dict[bool, list[Extent]] = {True: [], False: []}
        for group in table.children if table else ():
            rows[group.is_header] += map(self._extent, group.children)
        pictures = [box for box in self.pictures if isinstance(box, boxes.BlockReplacedBox)]
        text = _in_flow(block)[-1:]
        return Measurement(
            extent=self._extent(block),
            overrun=overrun / self.em,
            smallest_text=self.smallest_text / self.em,
            smallest_label=min(map(smallest_label, self.pictures), default=inf) / self.em,
            picture_height=pictures[0].border_height() / self.em if pictures else 0.0,
            head_rows=tuple(rows[True]),
            body_rows=tuple(rows[False]),
            text_bands=tuple(self._bands(child) for box in text for child in _in_flow(box)),
        )

    def _extent(self, box: Any) -> Extent:
        return Extent(box.border_height() / self.em, self.stretches[box])

    def _bands(self, box: Any) -> tuple[TextBand, ...]:
        is_list = isinstance(box, boxes.BlockBox) and box.element_tag in ("ul", "ol")
        bands = []
        for each in (is_list and _in_flow(box)) or [box]:
            top = (each.border_box_y() - self.block.border_box_y()) / self.em
            height, stretch = self._extent(each)
            bands.append(TextBand(top, top + height, stretch))
        return tuple(bands)

    def _visit(self, box: Any) -> None:
        """Note how far each box reaches to the sides, and how much it stretches."""
        if isinstance(box, boxes.TextBox):
            if box.text.strip():
                self._reach(box.position_x, box.width)
                self.smallest_text = min(self.smallest_text, box.style["font_size"])
            return
        children = _in_flow(box)
        for child in children:
            self._visit(child)
        if isinstance(box, boxes.ReplacedBox):
            self.pictures.append(box)
        if not isinstance(box, boxes.InlineBox | boxes.LineBox):
            self._reach(box.border_box_x(), box.border_width())
        if not isinstance(box, boxes.InlineBox):
            self.stretches[box] = self._stretch(box, children)

    def _reach(self, x: float, width: float) -> None:
        self.left, self.right = min(self.left, x), max(self.right, x + width)

    def _stretch(self, box: Any, children: list[Any]) -> float:
        style = box.style
        size: float = style["font_size"]
        if isinstance(box, boxes.LineBox):
            return self.rates.get(_multiple(style["line_height"]), 0.0) * size / self.em
        if isinstance(box, boxes.FlexBox | boxes.TableRowBox) and children:
            children = [max(children, key=lambda child: child.height)]
        paddings = (getattr(style[side], "value", 0) for side in ("padding_top", "padding_bottom"))
        own = sum(self.rates.get(round(padding / size, 5), 0.0) for padding in paddings if size)
        return own * size / self.em + sum(self.stretches[child] for child in children)


def _set_alone(context: Any, box: Any, width: float) -> Any:
    laid, _ = set_block(context, boxes.BlockBox.anonymous_from(box, [box]), width)
    return laid.children[0]


def _id_of(box: Any) -> str:
    return "" if box.element is None else str(box.element.get("id", ""))


def _numbered_blocks(parent: Any, prefix: str) -> Iterator[tuple[int, Any]]:
    for child in parent.children:
        # A laid-out box that is positioned sits inside a placeholder.
        box = getattr(child, "_box", child)
        if _id_of(box).startswith(prefix):
            yield int(_id_of(box).removeprefix(prefix)), box
        else:
            yield from _numbered_blocks(box, prefix)


def _emptied(box: Any, name: str) -> Any:
    """A copy of a tree of boxes, with nothing inside the element whose id is `name`."""
    if not box.children:
        return box
    children = () if _id_of(box) == name else box.children
    return box.copy_with_children([_emptied(child, name) for child in children])


def _in_flow(box: Any) -> list[Any]:
    return [child for child in box.children if child.is_in_normal_flow()]


def _outside_tables(box: Any) -> Iterator[Any]:
    """A box and its descendants in order, down to lines and tables but not into them."""
    yield box
    if not isinstance(box, boxes.TableBox | boxes.LineBox):
        for child in _in_flow(box):
            yield from _outside_tables(child)


def _has_words(box: Any) -> bool:
    """Whether a line has text of its own. A die's label is part of the die."""
    if isinstance(box, boxes.TextBox):
        return bool(box.text.strip())
    return isinstance(box, boxes.LineBox | boxes.InlineBox) and any(map(_has_words, box.children))


def _height_key(cell: Any) -> tuple[Any, ...] | None:
    """A value shared by cells that are equally tall on one line. None if not all plain text."""
    contents: Any = cell.children[0].children if len(cell.children) == 1 else ()
    if cell.rowspan > 1 or len(contents) != 1 or not isinstance(contents[0], boxes.TextBox):
        return None
    return tuple(cell.style[name] for name in _DECIDE_CELL_HEIGHT)


def _multiple(line_height: Any) -> float:
    """A line height as a multiple of the type size, or 0 if it was not given as one."""
    return round(line_height, 5) if isinstance(line_height, float) else 0.0
