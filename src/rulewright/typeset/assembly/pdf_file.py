"""Writes the objects of a part's PDF, or of its proof."""

from __future__ import annotations

import re
import zlib
from base64 import b64decode
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from rulewright.typeset.painting import (
    POINTS_PER_PIXEL,
    PaintedPage,
    PdfObject,
    Rectangle,
    Supplies,
)

_REFERENCE = re.compile(r"\b([0-9]+) 0 R\b")
CATALOG, PAGE_TREE, FONTS, RESOURCES = range(1, 5)


class PdfFile:
    """Objects are written as text, which is several times as quick as building them in pikepdf."""

    def __init__(self, supplies: Iterable[Supplies], is_proof: bool = False) -> None:
        self._is_proof = is_proof
        self._objects: list[bytes] = [b"", b"", b"<<>>", b""]
        self._shared: dict[bytes, int] = {}
        self.pages: list[int] = []
        resources: dict[str, dict[str, str]] = {}
        for each in supplies:
            numbers = {each.font_dictionary: FONTS}
            objects = {**each.objects, **(each.proof_objects if is_proof else {})}
            for kind, entries in each.resources.items():
                own = {k: self._renumbered(v, objects, numbers) for k, v in entries.items()}
                resources.setdefault(kind, {}).update(own)
        kinds = "".join(f"/{kind}<<{_entries(named)}>>" for kind, named in resources.items())
        self.set(RESOURCES, f"<<{kinds}/Font {FONTS} 0 R>>")

    def _renumbered(
        self, text: str, objects: Mapping[int, PdfObject], numbers: dict[int, int]
    ) -> str:
        """`text` with each object that it names copied into this file."""

        def copied(found: re.Match[str]) -> str:
            if (number := int(found[1])) not in numbers:
                head, stream = objects[number]
                data = self._renumbered(head, objects, numbers).encode("latin-1") + b64decode(
                    stream
                )
                numbers[number] = self._add_once(data)
            return f"{numbers[number]} 0 R"

        return _REFERENCE.sub(copied, text)

    def _add_once(self, data: bytes) -> int:
        """A picture that several batches use is stored once."""
        if data not in self._shared:
            self._objects.append(data)
            self._shared[data] = len(self._objects)
        return self._shared[data]

    def reserve(self) -> int:
        """The number of an object that `set` will give later."""
        self._objects.append(b"null")
        return len(self._objects)

    def set(self, number: int, text: str) -> None:
        self._objects[number - 1] = text.encode("latin-1")

    def add_stream(self, operators: str, is_shared: bool = False) -> int:
        data = operators.encode("latin-1")
        # A proof's marks are switched in its bytes.
        packing, data = (
            (b"", data) if self._is_proof else (b"/Filter/FlateDecode", zlib.compress(data))
        )
        stream = b"<<%b/Length %d>>\nstream\n%b\nendstream" % (packing, len(data), data)
        if is_shared:
            return self._add_once(stream)
        self._objects.append(stream)
        return len(self._objects)

    def set_page(
        self, number: int, page: PaintedPage, streams: Sequence[int], more: str = ""
    ) -> None:
        bleed = pdf_rectangle(page.bleed_area, page.height)
        trim = pdf_rectangle((0, 0, page.width, page.height), page.height)
        self.pages.append(number)
        self.set(
            number,
            f"<</Type/Page/Parent {PAGE_TREE} 0 R/MediaBox{bleed}/BleedBox{bleed}/TrimBox{trim}"
            f"/Contents[{references(streams)}]/Resources {RESOURCES} 0 R{more}>>",
        )

    def to_bytes(self, catalog_entries: str = "") -> bytes:
        self.set(CATALOG, f"<</Type/Catalog/Pages {PAGE_TREE} 0 R{catalog_entries}>>")
        kids = f"/Kids[{references(self.pages)}]/Count {len(self.pages)}"
        self.set(PAGE_TREE, f"<</Type/Pages{kids}>>")
        parts = [b"%PDF-1.7\n%\xf0\x9f\x8e\xb2\n"]
        parts += [b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(self._objects, 1)]
        *starts, end = accumulate(map(len, parts))
        size = len(parts)
        parts.append(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        parts += [b"%010d 00000 n \n" % start for start in starts]
        trailer = b"trailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        return b"".join([*parts, trailer % (size, CATALOG, end)])


def references(numbers: Iterable[int]) -> str:
    return " ".join([f"{number} 0 R" for number in numbers])


def pdf_rectangle(area: Rectangle, page_height: float) -> str:
    """In points, from the foot of the page."""
    x, y, width, height = area
    corners = x, page_height - y - height, x + width, page_height - y
    return f"[{' '.join(f'{n * POINTS_PER_PIXEL:.3f}' for n in corners)}]"


def _entries(named: Mapping[str, str]) -> str:
    return "".join(f"/{name} {value}" for name, value in named.items())
