"""A part's logical structure, which lets a screen reader follow it."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.audit import SVG
from rulewright.typeset.painting import LinkArea, Tag, pdf_string

_ROLES = {
    **{f"h{level}": f"H{level}" for level in range(1, 7)},
    **dict.fromkeys(["p", "dt", "dd", "pre", "figcaption", "summary"], "P"),
    **dict.fromkeys(["ul", "ol"], "L"),
    **dict.fromkeys(["aside", "section", "article"], "Sect"),
    **dict.fromkeys(["img", SVG], "Figure"),
    "blockquote": "BlockQuote",
    "table": "Table",
    "caption": "Caption",
    "tr": "TR",
    "th": "TH",
    "td": "TD",
    "li": "LI",
}
_PARENT_ROLES = {"LI": "L", "TR": "Table", "TH": "TR", "TD": "TR", "Caption": "Table"}
_GROUPING_ROLES = frozenset(["Part", "Sect", "BlockQuote", "L", "Table", "TR"])


class Structure:
    """Built a page or a block at a time. An element that goes over a page break stays one tag."""

    def __init__(self) -> None:
        self.tags: list[Tag] = []
        self.leaf_of: dict[Any, int] = {}
        """For the page or block in hand: the tag of each box that is not decoration."""
        self.links: list[LinkArea] = []
        """Those of the page or block in hand."""
        self._by_element: dict[tuple[Element, str], int] = {}
        self._seen_headers: set[Element] = set()

    def forget_elements(self) -> None:
        """For a block that may have been tagged already, at another width."""
        self._by_element.clear()
        self._seen_headers.clear()

    def add(self, box: Any) -> None:
        self.leaf_of, self.links = {}, []
        self._visit(box, None)

    def _role(self, index: int | None) -> str:
        return "Part" if index is None else self.tags[index].role

    def _tag(self, element: Element, role: str, parent: int | None, attributes: str = "") -> int:
        if (element, role) not in self._by_element:
            self._by_element[element, role] = len(self.tags)
            self.tags.append(Tag(role, parent, attributes))
        return self._by_element[element, role]

    def _leaf(self, parent: int) -> int:
        self.tags.append(Tag("", parent))
        return len(self.tags) - 1

    def _in_paragraph(self, element: Element, parent: int | None) -> int:
        """`parent`, or a paragraph inside it if it may not hold text itself."""
        if parent is None or self._role(parent) in _GROUPING_ROLES:
            return self._tag(element, "P", parent)
        return parent

    def _visit(self, box: Any, parent: int | None) -> None:
        if isinstance(box, boxes.TextBox):
            if box.text.strip():
                self.leaf_of[box] = self._leaf(self._in_paragraph(box.element, parent))
            return
        box = getattr(box, "_box", box)
        element, name = box.element, box.element_tag
        if isinstance(box, boxes.MarginBox) or (
            element is not None and element.get("aria-hidden") == "true"
        ):
            return
        if isinstance(box, boxes.ReplacedBox):
            if description := element.get("alt") or element.get("aria-label"):
                alt = f"/Alt{pdf_string(description).decode()}"
                self.leaf_of[box] = self._leaf(self._tag(element, "Figure", parent, alt))
            return
        if isinstance(box, boxes.TableRowGroupBox) and (box.is_header or box.is_footer):
            if element in self._seen_headers:
                return
            self._seen_headers.add(element)
        if name == "a" and box.link and not isinstance(box, boxes.LineBox):
            is_new = self._role(parent) != "Link"
            parent = self._tag(element, "Link", self._in_paragraph(element, parent))
            if is_new:
                self.links.append(_link_area(box, self._leaf(parent)))
        elif (role := _ROLES.get(name)) and role != "Figure":
            parent = self._open(box, role, parent)
        for child in box.children:
            self._visit(child, parent)

    def _open(self, box: Any, role: str, parent: int | None) -> int | None:
        element, outer = box.element, self._role(parent)
        is_known = (element, role) in self._by_element
        if not is_known and _PARENT_ROLES.get(role, outer) != outer:
            return parent
        is_cell = role in ("TH", "TD") and not is_known
        tag = self._tag(element, role, parent, _cell_attributes(box) if is_cell else "")
        return self._tag(element, "LBody", tag) if role == "LI" else tag


def _cell_attributes(cell: Any) -> str:
    spans = {"ColSpan": getattr(cell, "colspan", 1), "RowSpan": getattr(cell, "rowspan", 1)}
    entries = "".join(f"/{name} {count}" for name, count in spans.items() if count > 1)
    if cell.element_tag == "th":
        heads_row = cell.element.get("scope", "").startswith("row")
        entries += "/Scope/Row" if heads_row else "/Scope/Column"
    attributes = f"/A<</O/Table{entries}>>" if entries else ""
    if description := cell.element.get("aria-description"):
        words = " ".join("".join(cell.element.itertext()).split())
        attributes += f"/Alt{pdf_string(f'{words} ({description})').decode()}"
    return attributes


def _link_area(box: Any, leaf: int) -> LinkArea:
    kind, target = box.link[1]
    is_internal = kind == "internal"
    words = "".join(each.text for each in box.descendants() if isinstance(each, boxes.TextBox))
    title = box.element.get("aria-label") or (words.rstrip("0") if is_internal else target)
    return LinkArea(leaf, box.hit_area(), target, is_internal, title.strip() or target)
