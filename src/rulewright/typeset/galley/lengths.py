"""Remembers the lengths that WeasyPrint works out again for each cell and each line."""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.layout.percent import resolve_percentages
from weasyprint.layout.preferred import table_cell_min_max_content_width
from weasyprint.text.line_break import strut

from rulewright.typeset.galley.cascade import memo_of

_SIDES = ("top", "right", "bottom", "left")
_USED_VALUES = (
    *(
        name
        for side in _SIDES
        for name in (f"margin_{side}", f"padding_{side}", f"border_{side}_width")
    ),
    *(f"{bound}{axis}" for bound in ("", "min_", "max_") for axis in ("width", "height")),
)
_RADII = tuple(f"border_{y}_{x}_radius" for y in ("top", "bottom") for x in ("left", "right"))
_BARE = {"background": None, **dict.fromkeys(_RADII, (0, 0))}


def resolve_lengths(box: Any, containing_block: Any) -> None:
    """WeasyPrint's `resolve_percentages`. Most styles have none, and so give the same lengths."""
    if type(box) is boxes.InlineReplacedBox:
        # From right to left, WeasyPrint moves an SVG that has no size before giving it a place.
        box.position_x = 0
    memo = memo_of(box.style)
    if used := memo.get("lengths"):
        box.__dict__.update(used)
        return
    resolve_percentages(box, containing_block)
    if "lengths" not in memo:
        is_fixed = box.style["border_collapse"] != "collapse" and all(
            _is_fixed(box.style[name]) for name in _USED_VALUES
        )
        memo["lengths"] = is_fixed and {name: getattr(box, name) for name in _USED_VALUES}


def _is_fixed(length: Any) -> bool:
    return isinstance(length, str | float | int) or getattr(length, "unit", "") == "px"


def line_strut(style: Any) -> Any:
    """WeasyPrint's `strut`: a line's height and its baseline."""
    memo = memo_of(style)
    if "strut" not in memo:
        memo["strut"] = strut(style)
    return memo["strut"]


def find_background(page: Any, box: Any, get_image: Any) -> None:
    """WeasyPrint's `layout_box_backgrounds`, for one box. Most have none, and square corners."""
    style = box.style
    memo = memo_of(style)
    if memo.get("is bare"):
        vars(getattr(box, "_box", box)).update(_BARE)  # A positioned box has a stand-in.
        return
    layout_box_backgrounds(page, box, get_image, layout_children=False)
    if "is bare" not in memo:
        memo["is bare"] = (
            box.background is None
            and style["background_image"][0][0] == "none" == style["background_image"][-1][0]
            and style["border_image_source"][0] == "none" == style["mask_border_source"][0]
            and all((0, "px") in style[name] for name in _RADII)
        )


class CellWidths:
    """Each entry keeps its style alive, so that the style's id cannot be used again."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, str, bool], tuple[tuple[float, float], Any]] = {}

    def of(self, context: Any, cell: Any, outer: bool = True) -> Any:
        contents: Any = cell.children[0].children if len(cell.children) == 1 else ()
        is_plain = len(contents) == 1 and isinstance(contents[0], boxes.TextBox)
        if not is_plain or cell.style["border_collapse"] == "collapse":
            return table_cell_min_max_content_width(context, cell, outer)
        key = (id(cell.style), contents[0].text, outer)
        if key not in self._known:
            self._known[key] = table_cell_min_max_content_width(context, cell, outer), cell.style
        return self._known[key][0]
