"""Finds where the elements with ids, and the headings, are in a laid-out page or block."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.anchors import gather_anchors
from weasyprint.formatting_structure import boxes

from rulewright.typeset.painting import Bookmark, Rectangle

BOOKMARKED = ("h1", "h2", "h3")


class Landmarks:
    def __init__(self, box: Any, seen: set[Element]) -> None:
        """`seen` has the elements of earlier pages, and is given this one's."""
        self.anchors: dict[str, Rectangle] = {}
        self.bookmarks: list[Bookmark] = []
        self._seen = seen
        self._visit(box)

    def _visit(self, box: Any) -> None:
        if isinstance(box, boxes.TextBox):
            return
        if box.style["transform"]:
            # This also works out the box's matrix, which painting needs.
            gather_anchors(box, {}, [], [], {None: []})
        element = box.element
        if element is not None and element not in self._seen and element.tag == box.element_tag:
            self._seen.add(element)
            if (name := element.get("id")) is not None:
                x, y = box.border_box_x(), box.border_box_y()
                self.anchors.setdefault(name, (x, y, box.border_width(), box.border_height()))
            if element.tag in BOOKMARKED and box.style["bookmark_level"] != "none":
                level = int(element.tag[1])
                self.bookmarks.append(Bookmark(level, title_of(element), box.border_box_y()))
        for child in box.children:
            self._visit(child)


def title_of(heading: Element) -> str:
    """Its words, without footnote calls, a key fact, or page numbers, which are still zeros."""
    return " ".join(_title_text(heading).split())


def _title_text(element: Element) -> str:
    if {"call", "page-number", "heading-fact"}.intersection(element.get("class", "").split()):
        return ""
    inner = (_title_text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
