"""Reads the pictures and text boxes of a drawing, in Word's newer markup or its older VML."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from rulewright.importers.word import left_out
from rulewright.importers.word.content import (
    ListMarker,
    WordBlock,
    WordBox,
    WordParagraph,
    WordPicture,
    WordRun,
)
from rulewright.importers.word.covered_pictures import SHAPES
from rulewright.importers.word.package import is_on, setting, shown_alternative, whole_number
from rulewright.importers.word.pictures import PictureEdits
from rulewright.importers.word.reading import WordPart
from rulewright.pictures.units import PIXELS_PER_UNIT

EMU_IN_A_MILLIMETRE = 36_000

_WRAPS = ("wrapSquare", "wrapTight", "wrapThrough")
_MACHINE_NOTE = re.compile(r"Description automatically generated.*|AI-generated content may be.*")


@dataclass(frozen=True)
class DrawingReader:
    part: WordPart
    drawing: Element
    read_text_box: Callable[[Element, str | None], list[WordBlock]]
    """Is given the box and its colour."""

    def blocks(self, element: Element, shape: Element) -> Iterator[WordBlock]:
        """All that `element` shows. `shape` is the nearest shape or picture round it."""
        if _is_hidden(element):
            self.part.omit(left_out.HIDDEN)
        elif element.tag == "AlternateContent" and len(element):
            yield from self.blocks(shown_alternative(element), shape)
        elif element.tag == "txbxContent":
            yield WordBox("sidebar", tuple(self.read_text_box(element, _fill(shape))))
        elif element.tag == "textpath" and element.get("string"):
            yield WordParagraph((WordRun(element.attrib["string"]),))
        elif element in self.part.file.covered_pictures:
            self.part.omit(left_out.COVERED_PICTURES)
        elif element.tag == "blipFill":
            yield from self._picture(element, shape)
        elif element.tag == "imagedata" and element.get("id"):
            yield from self._vml_picture(element, shape)
        elif element.tag == "relIds":
            yield from self._diagram(element)
        elif element.tag in ("chart", "OLEObject"):
            self.part.omit(left_out.CHARTS if element.tag == "chart" else left_out.EMBEDDED_FILES)
        else:
            shape = element if element.tag in (*SHAPES, "pic") else shape
            found = [block for child in element for block in self.blocks(child, shape)]
            is_empty = all(isinstance(block, WordBox) and not block.blocks for block in found)
            if element.tag in SHAPES and is_empty and not element.get("hr"):
                self.part.omit(left_out.SHAPES)
            yield from found

    def _picture(self, fill: Element, shape: Element) -> Iterator[WordPicture]:
        outline = setting(shape, "spPr/prstGeom", "prst") or "rect"
        is_rectangle = outline.lower().endswith("rect") and shape.find("spPr/custGeom") is None
        if outline != "ellipse" and not is_rectangle:
            self.part.omit(left_out.SHAPED_PICTURES)
            return
        edits = PictureEdits(
            _crop(fill),
            outline == "ellipse",
            is_on(setting(shape, "spPr/xfrm", "flipH")),
            is_on(setting(shape, "spPr/xfrm", "flipV")),
            whole_number(setting(shape, "spPr/xfrm", "rot")) / 60_000 % 360,
        )
        width, height = (
            whole_number(setting(shape, "spPr/xfrm/ext", axis) or self._setting("extent", axis))
            / EMU_IN_A_MILLIMETRE
            for axis in ("cx", "cy")
        )
        if round(edits.degrees / 90) % 2:
            width, height = height, width
        description = self._setting("docPr", "descr") or setting(shape, "nvPicPr/cNvPr", "descr")
        description = _MACHINE_NOTE.sub("", description or self._setting("docPr", "title"))
        if path := self._saved(setting(fill, "blip", "embed"), edits):
            yield WordPicture(path, description, width, height, self._side(width))

    def _setting(self, tag: str, attribute: str) -> str:
        return setting(self.drawing, f"*/{tag}", attribute)

    def _side(self, width: float) -> str:
        anchor = self.drawing.find("anchor")
        if anchor is None or not any(child.tag in _WRAPS for child in anchor):
            return ""
        if aligned := anchor.findtext("positionH/align"):
            return aligned if aligned in ("left", "right") else ""
        offset = whole_number(anchor.findtext("positionH/posOffset")) / EMU_IN_A_MILLIMETRE
        return "left" if offset + width / 2 < self.part.file.page_width * 0.4 else "right"

    def _vml_picture(self, data: Element, shape: Element) -> Iterator[WordPicture]:
        sides = (data.get(f"crop{side}", "") for side in ("left", "top", "right", "bottom"))
        crop = tuple(max(_share(typed, 1), 0) for typed in sides)
        style = shape.get("style", "")
        lengths = re.findall(r"(?<![\w-])(width|height): *([0-9]+(?:\.[0-9]+)?)(\w*)", style)
        pixels = {name: float(n) * PIXELS_PER_UNIT.get(unit, 0) for name, n, unit in lengths}
        width, height = (pixels.get(n, 0) / PIXELS_PER_UNIT["mm"] for n in ("width", "height"))
        if path := self._saved(data.attrib["id"], PictureEdits(crop)):
            yield WordPicture(path, shape.get("alt", ""), width, height)

    def _saved(self, id: str, edits: PictureEdits) -> str | None:
        stored = self.part.relationships.get(id)
        if stored is None or stored.is_external:
            self.part.omit(left_out.LINKED_PICTURES)
            return None
        if (path := self.part.file.pictures.save(stored.target, edits)) is None:
            self.part.omit(left_out.UNREADABLE_PICTURES)
        return path

    def _diagram(self, element: Element) -> Iterator[WordParagraph]:
        """The words of a SmartArt diagram, as a list."""
        self.part.omit(left_out.SHAPES)
        if stored := self.part.relationships.get(element.get("dm", "")):
            for line in self.part.file.package.xml(stored.target).iterfind(".//t/p"):
                if words := "".join(text.text or "" for text in line.iter("t")).strip():
                    yield WordParagraph((WordRun(words),), marker=ListMarker((0, 0), ""))


def _is_hidden(element: Element) -> bool:
    labels = ("docPr", "cNvPr", "nvPicPr/cNvPr")
    is_switched_off = any(is_on(setting(element, label, "hidden")) for label in labels)
    return is_switched_off or bool(re.search("visibility: *hidden", element.get("style", "")))


def _fill(shape: Element) -> str | None:
    if setting(shape, "spPr/solidFill/schemeClr") in ("lt1", "bg1"):
        is_tinted = shape.find("spPr/solidFill/schemeClr/*") is not None
        return None if is_tinted else "FFFFFF"
    colour = setting(shape, "spPr/solidFill/srgbClr")
    return colour if re.fullmatch("[0-9A-Fa-f]{6}", colour) else None


def _crop(fill: Element) -> tuple[float, ...]:
    """A picture is cut by `srcRect`, and then by the edges of its shape, if it reaches past."""
    cut, beyond = (
        [max(sign * _share(setting(fill, path, side), 100_000), 0) for side in "ltrb"]
        for path, sign in (("srcRect", 1), ("stretch/fillRect", -1))
    )
    # An index less 2 is the opposite side's.
    return tuple(
        cut[n] + (1 - cut[n] - cut[n - 2]) * beyond[n] / (1 + beyond[n] + beyond[n - 2])
        for n in range(4)
    )


def _share(typed: str, whole: int) -> float:
    found = re.fullmatch(r"(-?[0-9]{0,9}\.?[0-9]{1,20})([%f]?)", typed)
    return float(found[1]) / {"%": 100, "f": 65_536, "": whole}[found[2]] if found else 0
