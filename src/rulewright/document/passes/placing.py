"""Reads the classes that place a picture, a box or a section on the page, such as `.outer`.

They become attributes and classes of our own, which are all that styles and the galley look at. So
a class that the book's own style sheet defines can keep the meaning that it has there.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace

from rulewright.diagnostics import Report
from rulewright.document import nodes
from rulewright.document.nodes import Content, Node, rewrite, with_attributes

SIDES = ("left", "right", "outer", "inner")
PAGE_PLACES = ("top", "foot", "fill", "spread")
PAGES_BY_CLASS = {"page": 1, "spread": 2}
COLUMN_COUNTS = ("1", "2", "3")
_KINDS: dict[str | None, str] = {"full-page": "is-plate", "spread": "is-plate", "fill": "is-fill"}


@dataclass(frozen=True)
class Placer:
    report: Report
    own_classes: Set[str]
    may_bleed: bool

    def placed(self, body: Content) -> Content:
        blocks = (each for block in body for each in self._with_pictures_out(block))
        return tuple(block if isinstance(block, str) else self._block(block) for block in blocks)

    def section(self, heading: Node) -> tuple[int | None, int | None]:
        """The pages that a heading's section must fill, and its columns, if it says."""
        counts = {PAGES_BY_CLASS[name] for name in self._classes(heading, *PAGES_BY_CLASS)}
        if len(counts) > 1:
            self.report.error("a section is a `.page` or a `.spread`", heading.span, "delete one")
        typed = heading.attributes.get("columns")
        if typed is not None and typed not in COLUMN_COUNTS:
            self.report.error(f"a section has 1, 2 or 3 columns, not `{typed}`", heading.span)
        return max(counts, default=None), int(typed) if typed in COLUMN_COUNTS else None

    def _classes(self, node: Node, *wanted: str) -> list[str]:
        return [name for name in wanted if name in node.classes and name not in self.own_classes]

    def _with_pictures_out(self, block: Node | str) -> Content:
        """A picture that is given a place leaves its line, and goes before the paragraph."""
        if not isinstance(block, nodes.Paragraph):
            return (block,)
        pictures = [
            child
            for child in block.children
            if isinstance(child, nodes.Picture) and self._classes(child, *SIDES, *PAGE_PLACES)
        ]
        if not pictures:
            return (block,)
        text = replace(block, children=tuple(c for c in block.children if c not in pictures))
        return *(replace(picture, span=block.span) for picture in pictures), text

    def _block(self, node: Node, is_inside: bool = False) -> Node:
        if node.children and not isinstance(node, nodes.Paragraph | nodes.TextTable | nodes.Drawn):
            node = replace(node, children=rewrite(node.children, self._inner))
        if not node.attributes:
            return node
        if isinstance(node, nodes.Heading):
            pages, columns = self.section(node)
            if is_inside and (pages or columns):
                self._refuse_inside("a section inside a box or a list cannot lay itself out", node)
            own = {"data-pages": str(pages or ""), "data-columns": str(columns or "")}
            return with_attributes(node, {"columns": None, **own})
        if isinstance(node, nodes.Picture):
            return self._picture(node, is_inside)
        is_box = isinstance(node, nodes.Callout | nodes.TextTable) or "device" in node.classes
        place = self._place(node, *SIDES) if is_box else None
        return _at(node, place) if place else node

    def _inner(self, node: Node) -> Content | None:
        if not node.is_block:
            return None
        blocks = (each for each in self._with_pictures_out(node) if isinstance(each, Node))
        return tuple(self._block(block, is_inside=True) for block in blocks)

    def _refuse_inside(self, message: str, node: Node) -> None:
        hint = "move it out; for the GM alone, put it between `{% if gm %}` and `{% endif %}`"
        self.report.error(message, node.span, hint)

    def _place(self, node: Node, *choices: str) -> str | None:
        # A book has always been able to restyle `.full-page`, which is as old as its style sheet.
        old = ["full-page"] if "full-page" in choices and "full-page" in node.classes else []
        first, *others = dict.fromkeys(old + self._classes(node, *choices)) or [""]
        if others:
            message = f"this cannot be both `.{first}` and `.{others[0]}`"
            self.report.error(message, node.span, "delete one")
        return first or None

    def _picture(self, picture: nodes.Picture, is_inside: bool) -> Node:
        place = self._place(picture, *SIDES, *PAGE_PLACES, "full-page")
        if is_inside and place in PAGE_PLACES:
            self._refuse_inside(f"a picture inside a box or a list cannot be `.{place}`", picture)
            return picture
        follows_outline = bool(self._classes(picture, "contour"))
        if follows_outline and place not in SIDES:
            hint = "add `.left`, `.right`, `.outer` or `.inner`"
            self.report.error("a `.contour` picture needs a side", picture.span, hint)
        may_crop = self.may_bleed and "whole" not in picture.classes and not is_inside
        bleeds = may_crop and (
            "bleed" in picture.classes if place == "full-page" else self._classes(picture, "bleed")
        )
        flags = {"data-bleed": "yes" * bool(bleeds), "data-contour": "yes" * follows_outline}
        if place in SIDES and picture.width:
            # The text wraps round the whole figure, so that takes the width.
            flags["style"], picture = f"width: {picture.width}", replace(picture, width="100%")
        return _at(with_attributes(picture, flags), place) if place or bleeds else picture


def _at(node: Node, place: str | None) -> Node:
    kind = "is-beside" if place in SIDES else _KINDS.get(place, "is-across")
    changes = {"class": " ".join([*node.classes, kind]), "data-place": place}
    return with_attributes(node, changes)


def differs_by_side(body: Content) -> bool:
    """Whether its pages depend on which of them are versos."""
    places = (node.attributes.get("data-place") for node in nodes.walk(body))
    return any(place in ("outer", "inner", "spread") for place in places)
