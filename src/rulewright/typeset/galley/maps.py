"""Moves a map's room numbers to their spots, once it is known where the picture is drawn.

CSS cannot do it: a picture that is limited in height is drawn smaller than any box around it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import copysign, hypot
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.layout.replaced import replacedbox_layout

from rulewright.typeset.galley.audit import Auditor
from rulewright.typeset.galley.blocks import classes

SPINE_CLEARANCE = 8.0
"""In pixels."""


def is_overlay(element: Element | None) -> bool:
    return "map-overlay" in classes(element)


def place_room_numbers(box: Any, context: Any, auditor: Auditor) -> None:
    """For every map in a page or a block."""
    for picture, overlay, marks in _maps(box):
        _cover(picture, overlay, marks)
        layout_box_backgrounds(None, overlay, context.get_image_from_uri)
        _check_overlaps(marks, auditor)


def has_room_numbers(box: Any) -> bool:
    return any(marks for _, _, marks in _maps(box))


def keep_numbers_off(box: Any, spine: float) -> None:
    """Place the numbers of a map that crosses a spread, each wholly on one of its pages."""
    for picture, overlay, marks in _maps(box):
        width, _, x, _ = replacedbox_layout(picture)
        for mark in marks:
            reach = mark.border_width() / 2 + SPINE_CLEARANCE
            offset = x + width * mark.style["left"].value / 100 - spine
            if abs(offset) < reach:
                mark.style = mark.style.copy()
                percent = 100 * (spine + copysign(reach, offset) - x) / width
                mark.style["left"] = Dimension(percent, "%")
        _cover(picture, overlay, marks)


def _maps(box: Any) -> Iterator[tuple[Any, Any, list[Any]]]:
    """Each map's picture, its overlay, and the marks on that."""
    for figure in _outermost(box, _is_map):
        picture = next(_outermost(figure, lambda each: isinstance(each, boxes.ReplacedBox)), None)
        overlay = next(_outermost(figure, lambda each: is_overlay(each.element)), None)
        if picture is not None and overlay is not None:
            yield picture, overlay, list(_outermost(overlay, _has_spot))


def _outermost(parent: Any, is_wanted: Callable[[Any], bool]) -> Iterator[Any]:
    for child in parent.children:
        # A laid-out box that is positioned sits inside a placeholder.
        box = getattr(child, "_box", child)
        yield from [box] if is_wanted(box) else _outermost(box, is_wanted)


def _is_map(box: Any) -> bool:
    return box.element_tag == "figure" and "map" in classes(box.element)


def _has_spot(box: Any) -> bool:
    return all(hasattr(box.style[side], "value") for side in ("left", "top"))


def _cover(picture: Any, overlay: Any, marks: Sequence[Any]) -> None:
    """Give the overlay the picture's box. A number at the very edge is kept just inside it."""
    width, height, x, y = replacedbox_layout(picture)
    overlay.position_x, overlay.position_y, overlay.width, overlay.height = x, y, width, height
    for mark in marks:
        across = _start(mark.style["left"].value, width, mark.border_width())
        down = _start(mark.style["top"].value, height, mark.border_height())
        mark.translate(x + across - mark.border_box_x(), y + down - mark.border_box_y())


def _start(percent: float, length: float, size: float) -> float:
    return max(0.0, min(length * percent / 100 - size / 2, length - size))


def _check_overlaps(marks: Sequence[Any], auditor: Auditor) -> None:
    numbers = [mark for mark in marks if "room-number" in classes(mark.element)]
    for first, second in combinations(numbers, 2):
        if _overlap(first, second):
            names = f"{first.element.text} and {second.element.text}"
            message = f"the numbers of rooms {names} overlap on the map"
            hint = "move one with `at`, or print the map larger"
            auditor.fault(first.element, "overlap", message, hint)


def _overlap(first: Any, second: Any) -> bool:
    """Badges have round ends: each is all within half its height of a level line."""
    (left, right, y), (other_left, other_right, other_y) = map(_centre_line, (first, second))
    across = max(0.0, left - other_right, other_left - right)
    return bool(hypot(across, y - other_y) < (first.border_height() + second.border_height()) / 2)


def _centre_line(badge: Any) -> tuple[float, float, float]:
    x, radius = badge.border_box_x(), badge.border_height() / 2
    return x + radius, x + badge.border_width() - radius, badge.border_box_y() + radius
