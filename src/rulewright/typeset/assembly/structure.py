"""The tags of a part's PDF, put in order as their blocks are placed on the pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.typeset.assembly.pdf_file import PdfFile
from rulewright.typeset.painting import Tag


@dataclass(eq=False, slots=True)
class Leaf:
    """A run of content or a link. It has a page once it has been painted."""

    owner: StructureElement
    page: int = 0
    content_number: int = 0
    annotation: int = 0


@dataclass(eq=False, slots=True)
class StructureElement:
    number: int
    """Of its PDF object. So are a leaf's `page` and `annotation`."""
    role: str
    parent: int | None = None
    attributes: str = ""
    kids: list[StructureElement | Leaf] = field(default_factory=list)

    def text(self) -> str:
        page = next((kid.page for kid in self.kids if isinstance(kid, Leaf) and kid.page), 0)
        kids = [text for kid in self.kids if (text := _kid_text(kid, page))]
        listed = kids[0] if len(kids) == 1 and self.parent else f"[{' '.join(kids)}]"
        parent = f"/P {self.parent} 0 R" if self.parent else ""
        on_page = f"/Pg {page} 0 R" if page else ""
        return f"<</S/{self.role}{parent}{on_page}/K {listed}{self.attributes}>>"


def _kid_text(kid: StructureElement | Leaf, page: int) -> str:
    if isinstance(kid, StructureElement):
        return f"{kid.number} 0 R"
    if not kid.page:
        return ""
    if kid.annotation:
        return f"<</Type/OBJR/Pg {kid.page} 0 R/Obj {kid.annotation} 0 R>>"
    if kid.page == page:
        return str(kid.content_number)
    return f"<</Type/MCR/Pg {kid.page} 0 R/MCID {kid.content_number}>>"


class StructureTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.root = StructureElement(file.reserve(), "Part")
        self._elements = [self.root]

    def add(
        self, tags: Sequence[Tag], indexes: range, made: dict[int, StructureElement | Leaf]
    ) -> None:
        """Make some of a galley's tags, unless that is done. `made` has them by their indexes."""
        if indexes.start in made:
            return
        for index in indexes:
            role, parent_index, attributes = tags[index]
            parent = self.root if parent_index is None else made[parent_index]
            assert isinstance(parent, StructureElement)
            if role:
                element = StructureElement(self._file.reserve(), role, parent.number, attributes)
                self._elements.append(element)
            parent.kids.append(made.setdefault(index, element if role else Leaf(parent)))

    def write(self) -> None:
        for element in self._elements:
            self._file.set(element.number, element.text())
