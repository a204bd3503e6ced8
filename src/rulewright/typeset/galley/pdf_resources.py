"""Gathers the fonts, pictures and patterns that painting used, as plain data."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

import pydyf
from tinycss2.color4 import D50, D65
from weasyprint.pdf import _use_references
from weasyprint.pdf.stream import Stream

from rulewright.sources.files import digest
from rulewright.typeset.galley.resources import BookFonts
from rulewright.typeset.galley.streams import print_and_proof
from rulewright.typeset.painting import Layer, PdfObject, Resources, Supplies, Tag

_KINDS = ("ExtGState", "XObject", "Pattern", "Shading", "ColorSpace")
_NUMBERED_NAME = "[xpsi][0-9a-f]+"
_USE = re.compile(rf"/({_NUMBERED_NAME})(?= (?:Do|scn|SCN|sh|gs)\b)")
_file_digest = lru_cache(maxsize=32)(digest)


class PdfResources:
    def __init__(self, book_fonts: BookFonts, document_key: str) -> None:
        self.fonts = _UsedFonts(book_fonts)
        self.images: dict[str, Any] = {}
        self.dictionary = pydyf.Dictionary({kind: pydyf.Dictionary() for kind in _KINDS})
        for name, white in ("lab-d50", D50), ("lab-d65", D65):
            # WeasyPrint paints `oklch()` and its kin in these.
            lab = {"WhitePoint": pydyf.Array(white), "Range": pydyf.Array([-125, 125] * 2)}
            self.dictionary["ColorSpace"][name] = pydyf.Array(["/Lab", pydyf.Dictionary(lab)])
        self._suffix = f"-{document_key[:8]}"

    def renamed(self, layer: Layer) -> Layer:
        """WeasyPrint numbers its resources from 0, and a page may hold blocks of two documents."""
        if not (self.dictionary["XObject"] or self.dictionary["Pattern"] or self._has_shading):
            return layer
        named = rf"/\1{self._suffix}"
        return layer._replace(
            operators=_USE.sub(named, layer.operators), proof=_USE.sub(named, layer.proof)
        )

    @property
    def _has_shading(self) -> bool:
        states = self.dictionary["ExtGState"]
        return bool(self.dictionary["Shading"]) or any(name[0] == "s" for name in states)

    def supplies(self, tags: list[Tag]) -> Supplies:
        pdf = pydyf.PDF()
        pdf.add_object(fonts := pydyf.Dictionary())
        self.dictionary["Font"] = fonts.reference
        _use_references(pdf, self.dictionary, self.images, {})
        objects, proof_objects = {}, {}
        for each in pdf.objects[fonts.number + 1 :]:
            if isinstance(each, Stream):
                printed, each.stream = print_and_proof(each.stream)
                if printed != each.stream:
                    proof_objects[each.number] = _plain(each)
                each.stream = printed
            objects[each.number] = _plain(each)
        entries = {
            kind: {self._name(name): _text(value) for name, value in self.dictionary[kind].items()}
            for kind in _KINDS
        }
        used = self.fonts.facts()
        return Supplies(tags, used, Resources(entries, objects, fonts.number), proof_objects)

    def _name(self, name: str) -> str:
        return name + self._suffix if re.fullmatch(_NUMBERED_NAME, name) else name


def _text(value: Any) -> str:
    return bytes(getattr(value, "data", value)).decode("latin-1")


def _plain(pdf_object: Any) -> PdfObject:
    head, keyword, stream = pdf_object.data.partition(b"\nstream\n")
    return PdfObject(head.decode("latin-1"), keyword + stream)


class _UsedFonts(dict[Any, Any]):
    """Names each font after its file, so that all parts agree and can share one subset."""

    def __init__(self, book_fonts: BookFonts) -> None:
        super().__init__()
        self._paths = book_fonts.paths_by_digest

    def __setitem__(self, key: Any, font: Any) -> None:
        file_digest = _file_digest(font.file_content)
        font.path = self._paths[file_digest]
        font.instance = font.weight if "fvar" in font.tables else None
        font.hash = f"F{file_digest[:8]}{font.instance or ''}"
        super().__setitem__(key, font)

    def facts(self) -> dict[str, Any]:
        used: dict[str, Any] = {}
        for font in self.values():
            entry = used.setdefault(
                font.hash, {"path": font.path, "weight": font.instance, "glyphs": {}}
            )
            entry["glyphs"] |= {
                str(g): [font.widths[g], text] for g, text in font.to_unicode.items()
            }
        return used
