"""Remembers the lengths that WeasyPrint works out again for each cell and each line."""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.percent import resolve_percentages
from weasyprint.layout.preferred import table_cell_min_max_content_width

_SIDES = ("top", "right", "bottom", "left")
_USED_VALUES = (
    *(
        name
        for side in _SIDES
        for name in (f"margin_{side}", f"padding_{side}", f"border_{side}_width")
    ),
    *(f"{bound}{axis}" for bound in ("", "min_", "max_") for axis in ("width", "height")),
)
# Flex and grid layout change their items' styles in place; nothing changes these boxes'.
_STEADY = (boxes.TableCellBox, boxes.TableRowBox, boxes.LineBox, boxes.InlineBox)


class Lengths:
    """Each entry keeps its style alive, so that the style's id cannot be used again."""

    def __init__(self) -> None:
        self._used: dict[tuple[Any, ...], tuple[dict[str, Any], Any]] = {}
        self._cell_widths: dict[tuple[int, str, bool], tuple[tuple[float, float], Any]] = {}

    def resolve(self, box: Any, containing_block: Any) -> None:
        style = box.style
        if type(box) not in _STEADY or style["border_collapse"] == "collapse":
            resolve_percentages(box, containing_block)
            return
        size = (
            containing_block
            if isinstance(containing_block, tuple)
            else (containing_block.width, containing_block.height)
        )
        key = (id(style), *size)
        if key in self._used:
            vars(box).update(self._used[key][0])
        else:
            resolve_percentages(box, containing_block)
            self._used[key] = {name: getattr(box, name) for name in _USED_VALUES}, style

    def cell_widths(self, context: Any, cell: Any, outer: bool = True) -> Any:
        contents: Any = cell.children[0].children if len(cell.children) == 1 else ()
        is_plain = len(contents) == 1 and isinstance(contents[0], boxes.TextBox)
        if not is_plain or cell.style["border_collapse"] == "collapse":
            return table_cell_min_max_content_width(context, cell, outer)
        key = (id(cell.style), contents[0].text, outer)
        if key not in self._cell_widths:
            widths = table_cell_min_max_content_width(context, cell, outer)
            self._cell_widths[key] = widths, cell.style
        return self._cell_widths[key][0]
