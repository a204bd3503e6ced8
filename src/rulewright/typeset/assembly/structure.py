"""The tags of a part's PDF, put in order as their blocks are placed on the pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.typeset.painting import Tag
from rulewright.typeset.part_pdf import PartPdf, local_reference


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
    parent: int = 0
    attributes: str = ""
    kids: list[StructureElement | Leaf] = field(default_factory=list)

    def text(self) -> str:
        page = next((kid.page for kid in self.kids if isinstance(kid, Leaf) and kid.page), 0)
        kids = [text for kid in self.kids if (text := _kid_text(kid, page))]
        listed = kids[0] if len(kids) == 1 else f"[{' '.join(kids)}]"
        on_page = f"/Pg {local_reference(page)}" if page else ""
        parent = local_reference(self.parent)
        return f"<</S/{self.role}/P {parent}{on_page}/K {listed}{self.attributes}>>"


def _kid_text(kid: StructureElement | Leaf, page: int) -> str:
    if isinstance(kid, StructureElement):
        return local_reference(kid.number)
    if not kid.page:
        return ""
    if kid.annotation:
        return (
            f"<</Type/OBJR/Pg {local_reference(kid.page)}/Obj {local_reference(kid.annotation)}>>"
        )
    if kid.page == page:
        return str(kid.content_number)
    return f"<</Type/MCR/Pg {local_reference(kid.page)}/MCID {kid.content_number}>>"


class StructureTree:
    def __init__(self, file: PartPdf) -> None:
        self._file = file
        self.root = StructureElement(0, "Part")
        self._elements: list[StructureElement] = []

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
        file, kids = self._file, self.root.kids
        file.outermost_tags = [kid.number for kid in kids if isinstance(kid, StructureElement)]
        file.tag_numbers = [element.number for element in self._elements]
        file.tags = "\n".join([element.text() for element in self._elements])
