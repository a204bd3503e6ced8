"""A part's logical structure, which lets a screen reader follow it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

import pydyf
from weasyprint.formatting_structure import boxes

from rulewright.pdf.typeset.audit import SVG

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


@dataclass(eq=False)
class Tag(pydyf.Object):  # type: ignore[misc]
    """A structure element. A kid is a `Tag`, or a page with a content number or an annotation."""

    role: str
    parent: Tag | None
    page: Any
    attributes: bytes = b""
    kids: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        super().__init__()
        if self.parent:
            self.parent.kids.append(self)

    @property
    def data(self) -> bytes:
        kids = b" ".join(map(self._kid, self.kids))
        parent = b"/P %b" % self.parent.reference if self.parent else b""
        has_content = not all(isinstance(kid, Tag) for kid in self.kids)
        page = b"/Pg %b" % self.page.reference if has_content else b""
        kids = kids if len(self.kids) == 1 and self.parent else b"[%b]" % kids
        return b"<</S/%b%b%b/K %b%b>>" % (self.role.encode(), parent, page, kids, self.attributes)

    def _kid(self, kid: Any) -> bytes:
        if isinstance(kid, Tag):
            return bytes(kid.reference)
        page, content = kid
        if not isinstance(content, int):
            return b"<</Type/OBJR/Pg %b/Obj %b>>" % (page.reference, content.reference)
        if page is self.page:
            return b"%d" % content
        return b"<</Type/MCR/Pg %b/MCID %d>>" % (page.reference, content)


class Structure:
    """Built page by page. An element that goes over a page break stays one tag."""

    def __init__(self) -> None:
        self.root = Tag("Part", None, None)
        self.tags = [self.root]
        self._by_element: dict[tuple[Element, str], Tag] = {}
        self._seen_headers: set[Element] = set()
        self._page: Any = None
        self.numbers: dict[Any, int] = {}
        """For this page: the content number of each box that is not decoration."""
        self.owners: list[Tag] = []
        """For this page: the tag of each content number."""
        self.links: list[tuple[Tag, Any]] = []

    def add_page(self, page_box: Any, page: Any) -> None:
        self._page, self.numbers, self.owners, self.links = page, {}, [], []
        self._visit(page_box, self.root)

    def _tag(self, element: Element, role: str, parent: Tag, attributes: bytes = b"") -> Tag:
        if (element, role) not in self._by_element:
            tag = self._by_element[element, role] = Tag(role, parent, self._page, attributes)
            self.tags.append(tag)
        return self._by_element[element, role]

    def _own(self, box: Any, tag: Tag) -> None:
        self.numbers[box] = len(self.owners)
        tag.kids.append((self._page, len(self.owners)))
        self.owners.append(tag)

    def _visit(self, box: Any, parent: Tag) -> None:
        if isinstance(box, boxes.TextBox):
            if box.text.strip():
                needs_paragraph = parent.role in _GROUPING_ROLES
                self._own(box, self._tag(box.element, "P", parent) if needs_paragraph else parent)
            return
        box = getattr(box, "_box", box)
        element, name = box.element, box.element_tag
        if isinstance(box, boxes.MarginBox) or (
            element is not None and element.get("aria-hidden") == "true"
        ):
            return
        if isinstance(box, boxes.ReplacedBox):
            if description := element.get("alt") or element.get("aria-label"):
                self._own(
                    box, self._tag(element, "Figure", parent, b"/Alt" + pdf_string(description))
                )
            return
        if isinstance(box, boxes.TableRowGroupBox) and (box.is_header or box.is_footer):
            if element in self._seen_headers:
                return
            self._seen_headers.add(element)
        if name == "a" and box.link and not isinstance(box, boxes.LineBox):
            holder = self._tag(element, "P", parent) if parent.role in _GROUPING_ROLES else parent
            is_new = parent.role != "Link"
            parent = self._tag(element, "Link", holder)
            if is_new:
                self.links.append((parent, box))
        elif (role := _ROLES.get(name)) and role != "Figure":
            parent = self._open(box, role, parent)
        for child in box.children:
            self._visit(child, parent)

    def _open(self, box: Any, role: str, parent: Tag) -> Tag:
        element = box.element
        is_known = (element, role) in self._by_element
        if not is_known and _PARENT_ROLES.get(role, parent.role) != parent.role:
            return parent
        is_cell = role in ("TH", "TD") and not is_known
        tag = self._tag(element, role, parent, _cell_attributes(box) if is_cell else b"")
        return self._tag(element, "LBody", tag) if role == "LI" else tag


def _cell_attributes(cell: Any) -> bytes:
    spans = {b"ColSpan": getattr(cell, "colspan", 1), b"RowSpan": getattr(cell, "rowspan", 1)}
    entries = b"".join(b"/%b %d" % span for span in spans.items() if span[1] > 1)
    if cell.element_tag == "th":
        entries += (
            b"/Scope/Row" if cell.element.get("scope", "").startswith("row") else b"/Scope/Column"
        )
    return b"/A<</O/Table%b>>" % entries if entries else b""


def pdf_string(text: str) -> bytes:
    return b"<feff%b>" % text.encode("utf-16-be").hex().encode()
