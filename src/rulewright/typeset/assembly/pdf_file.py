"""Writes a PDF's objects as text, which is many times as quick as building them in pikepdf."""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageChops

from rulewright.sources.files import digest
from rulewright.typeset.painting import (
    POINTS_PER_PIXEL,
    PaintedPage,
    PdfObject,
    Rectangle,
    Resources,
)

CATALOG, PAGE_TREE, FONTS = range(1, 4)
OBJECTS_IN_PACK = 500
_REFERENCE = re.compile(r"\b([0-9]+) 0 R\b")
_SHORTEST_DEFLATED = 200
_ROW = 8
"""Bytes in a row of the cross-reference stream: its predictor, its kind, and fields of 4 and 2."""
_FREE, _LOOSE, _PACKED = 0xFFFF, 1 << 48, 2 << 48

Named = dict[str, dict[str, str]]
"""The entries of a resource dictionary: for each kind, each name's value."""


class Pack(NamedTuple):
    """An object stream."""

    numbers: Sequence[int]
    stream: PdfObject


def packed(numbers: Sequence[int], texts: Sequence[str]) -> list[Pack]:
    packs = []
    for start in range(0, len(numbers), OBJECTS_IN_PACK):
        end = start + OBJECTS_IN_PACK
        own, lines = numbers[start:end], texts[start:end]
        offsets = accumulate([len(line) + 1 for line in lines], initial=0)
        index = "".join([f"{number} {at} " for number, at in zip(own, offsets, strict=False)])
        data = (index + "\n".join(lines)).encode("latin-1")
        entries = f"/Type/ObjStm/N {len(own)}/First {len(index)}"
        packs.append(Pack(own, deflated(data, entries)))
    return packs


def stream_of(data: bytes, entries: str = "") -> PdfObject:
    return PdfObject(f"<<{entries}/Length {len(data)}>>", b"\nstream\n%b\nendstream" % data)


def deflated(data: bytes, entries: str = "") -> PdfObject:
    if len(data) < _SHORTEST_DEFLATED:
        return stream_of(data, entries)
    return stream_of(zlib.compress(data, 5), f"{entries}/Filter/FlateDecode")


def data_of(stream: PdfObject) -> bytes:
    """What was given to `deflated`."""
    data = stream.stream.removeprefix(b"\nstream\n").removesuffix(b"\nendstream")
    return zlib.decompress(data) if "/FlateDecode" in stream.head else data


class PdfFile:
    def __init__(self) -> None:
        self.size = FONTS + 1
        """The number that the next object will get."""
        self.pages: list[int] = []
        self._texts: dict[int, str] = {FONTS: "<<>>"}
        self._loose: dict[int, PdfObject] = {}
        self._shared: dict[PdfObject, int] = {}
        self._packs: list[Pack] = []

    def reserve(self, count: int = 1) -> int:
        """The first of some numbers, whose objects are given later or never."""
        self.size += count
        return self.size - count

    def set(self, number: int, text: str) -> int:
        self._texts[number] = text
        return number

    def add(self, text: str) -> int:
        return self.set(self.reserve(), text)

    def add_stream(self, stream: PdfObject) -> int:
        self._loose[number := self.reserve()] = stream
        return number

    def add_once(self, stream: PdfObject) -> int:
        """A picture that many pages use is stored once."""
        if stream not in self._shared:
            self._shared[stream] = self.add_stream(stream)
        return self._shared[stream]

    def add_packs(self, packs: Iterable[Pack]) -> None:
        self._packs += packs

    def add_resources(self, sets: Iterable[Resources]) -> Named:
        """Copy the objects that they name, and return their names."""
        named: Named = {"XObject": {}}
        for each in sets:
            numbers = {each.font_dictionary: FONTS}
            for kind, entries in each.entries.items():
                own = {k: self._renumbered(v, each.objects, numbers) for k, v in entries.items()}
                named.setdefault(kind, {}).update(own)
        return named

    def _renumbered(
        self, text: str, objects: Mapping[int, PdfObject], numbers: dict[int, int]
    ) -> str:
        def copied(found: re.Match[str]) -> str:
            if (number := int(found[1])) not in numbers:
                head, stream = objects[number]
                own = PdfObject(self._renumbered(head, objects, numbers), stream)
                numbers[number] = self.add_once(own)
            return f"{numbers[number]} 0 R"

        return _REFERENCE.sub(copied, text)

    def set_page(self, number: int, boxes: str, streams: Sequence[int], more: str) -> None:
        self.pages.append(number)
        contents = f"/Contents[{references(streams)}]"
        self.set(number, f"<</Type/Page/Parent {PAGE_TREE} 0 R{boxes}{contents}{more}>>")

    def to_bytes(self, catalog_entries: str = "", trailer_entries: str = "") -> bytes:
        """Call it once."""
        self.set(CATALOG, f"<</Type/Catalog/Pages {PAGE_TREE} 0 R{catalog_entries}>>")
        kids = f"/Kids[{references(self.pages)}]/Count {len(self.pages)}"
        self.set(PAGE_TREE, f"<</Type/Pages{kids}>>")
        packs = [*packed(list(self._texts), list(self._texts.values())), *self._packs]
        homes = [self.add_stream(pack.stream) for pack in packs]
        own_number = self.reserve()
        rows = [_FREE] * self.size
        for home, pack in zip(homes, packs, strict=True):
            for row, number in enumerate(pack.numbers, _PACKED | home << 16):
                rows[number] = row
        pieces = [b"%PDF-1.7\n%\xf0\x9f\x8e\xb2\n"]
        at, checksum = len(pieces[0]), 0
        for number, each in self._loose.items():
            rows[number] = _LOOSE | at << 16
            pieces += _written(number, each)
            at += sum(map(len, pieces[-3:]))
            checksum = zlib.crc32(each.stream, checksum)
        rows[own_number] = _LOOSE | at << 16
        table = _predicted(rows)
        name = digest(b"%d%b" % (checksum, table))
        entries = (
            f"/Type/XRef/Size {self.size}/W[1 4 2]/DecodeParms<</Predictor 12/Columns 7>>"
            f"/Filter/FlateDecode/Root {CATALOG} 0 R/ID[<{name}><{name}>]{trailer_entries}"
        )
        pieces += _written(own_number, stream_of(table, entries))
        return b"".join([*pieces, b"startxref\n%d\n%%%%EOF\n" % at])


def _written(number: int, each: PdfObject) -> tuple[bytes, bytes, bytes]:
    return f"{number} 0 obj\n{each.head}".encode("latin-1"), each.stream, b"\nendobj\n"


def _predicted(rows: Sequence[int]) -> bytes:
    """Each byte as its difference from the one above it, which then deflates to almost nothing."""
    data, size = struct.pack(f">{len(rows)}Q", *rows), (_ROW, len(rows))
    own, above = (Image.frombytes("L", size, each) for each in (data, bytes(_ROW) + data))
    differences = bytearray(ImageChops.subtract_modulo(own, above).tobytes())
    differences[::_ROW] = b"\2" * len(rows)
    return zlib.compress(differences, 5)


def with_only(resources: Resources, drawn: Set[str]) -> Resources:
    """Without the pictures and forms whose names are not in `drawn`."""
    forms = {k: v for k, v in resources.entries["XObject"].items() if k in drawn}
    entries = resources.entries | {"XObject": forms}
    objects: dict[int, PdfObject] = {}
    texts = [text for named in entries.values() for text in named.values()]
    for text in texts:
        for number in map(int, _REFERENCE.findall(text)):
            if number in resources.objects and number not in objects:
                objects[number] = resources.objects[number]
                texts.append(objects[number].head)
    return Resources(entries, objects, resources.font_dictionary)


def resource_dictionary(named: Named) -> str:
    kinds = (
        f"/{kind}<<{''.join(f'/{name} {value}' for name, value in entries.items())}>>"
        for kind, entries in named.items()
    )
    return f"<<{''.join(kinds)}/Font {FONTS} 0 R>>"


def references(numbers: Iterable[int]) -> str:
    return " ".join([f"{number} 0 R" for number in numbers])


def pdf_corners(area: Rectangle, page_height: float) -> Rectangle:
    """Left, bottom, right and top, in points from the foot of the page."""
    x, y, width, height = (n * POINTS_PER_PIXEL for n in area)
    top = page_height * POINTS_PER_PIXEL - y
    return x, top - height, x + width, top


def pdf_array(numbers: Iterable[float]) -> str:
    return f"[{' '.join([f'{n:.3f}'.rstrip('0').rstrip('.') for n in numbers])}]"


def page_boxes(page: PaintedPage) -> str:
    bleed = pdf_array(pdf_corners(page.bleed_area, page.height))
    trim = pdf_array(pdf_corners((0, 0, page.width, page.height), page.height))
    return f"/MediaBox{bleed}/BleedBox{bleed}/TrimBox{trim}"
