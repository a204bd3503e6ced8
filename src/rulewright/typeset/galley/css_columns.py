"""Blocks that a book's own CSS puts in columns. A break across those would upset their order."""

from __future__ import annotations

from typing import Any


def columns_in(laid: Any) -> int:
    """How many columns of CSS a laid-out box holds directly."""
    return len({child.position_x for child in laid.children if _is_column(child)})


def is_all_columns(laid: Any) -> bool:
    """Whether a laid-out box has columns, and nothing that spans them."""
    return columns_in(laid) > 1 and all(map(_is_column, laid.children))


def _is_column(box: Any) -> bool:
    return getattr(box, "is_column", False)


def asks_for_columns(box: Any) -> bool:
    return bool(box.style["column_count"] != "auto" or box.style["column_width"] != "auto")


def drop_columns(box: Any) -> None:
    box.style = box.style.copy()
    box.style["column_count"] = box.style["column_width"] = "auto"


def drop_overlong_columns(box: Any, laid: Any, page_height: float) -> bool:
    """Put each box whose columns are taller than a page in one column. Say if there was any."""
    overlong = {
        each.element
        for each in laid.descendants()
        if columns_in(each) > 1 and each.border_height() > page_height
    }
    found = [e for e in box.descendants() if e.element in overlong and asks_for_columns(e)]
    for each in found:
        drop_columns(each)
    return bool(found)
