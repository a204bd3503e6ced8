"""Notes each run of text and each picture as it is painted, for the proof that they can be seen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.matrix import Matrix
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from rulewright.typeset.galley.streams import ProofOnly
from rulewright.typeset.painting import MARK_SWITCH, Mark, MarkKind, Rectangle

CAPITAL_HEIGHT = 0.62
"""In em."""

_SWITCH = MARK_SWITCH.encode()
_PICTURE_SWITCH = ProofOnly(_SWITCH + b"%0 0 0 0 re W n")
"""Goes after the `q` that opens a picture. Switched, it clips the picture away."""


class Marker:
    def __init__(self, places: Mapping[Element, int | None], painted: set[Any]) -> None:
        """`painted` is given every text box and picture box that the painter reaches."""
        self._places, self._painted = places, painted
        self._drawing: tuple[Any, Element] | None = None

    def _add(
        self, stream: Any, matrix: Any, area: Rectangle, kind: MarkKind, text: str, element: Element
    ) -> None:
        x, y, width, height = area
        a, b, c, d, e, f = matrix.values
        points = (x, y), (x, y + height), (x + width, y + height), (x + width, y)
        corners: Any = tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in points])
        stream.marks.append(Mark(corners, kind, text, self._places.get(element)))

    def add_text(self, stream: Any, box: Any) -> None:
        """Call it with the text's colour set. Text that a style adds may cover, but is no mark."""
        self._painted.add(box)
        if not (text := box.text.strip()):
            return
        is_marker = (box.element_tag or "").endswith("::marker")
        if is_typed(box) or (is_marker and any(map(str.isalnum, text))):
            kind: MarkKind = "number" if "data-slot" in box.element.attrib else "text"
            area = capitals_area(box)
            self._add(stream, stream.ctm, area, "marker" if is_marker else kind, text, box.element)
            stream.stream.append(ProofOnly(_SWITCH + _bar(*area)))
        elif not is_marker:
            box.pango_layout.reactivate(box.style)
            x, y, width, height = _ink_area(box.pango_layout)
            box.pango_layout.deactivate()
            x, y = x + box.position_x, y + box.position_y + box.baseline
            stream.stream.append(ProofOnly(_bar(x, y, width, height)))

    def add_text_beneath(self, stream: Any, page: Any) -> None:
        """Under running heads, lines that stand for the text of the pages that will have them."""
        root, (x, top, width, height) = page.children[0], page.text_area
        stream.set_color(root.style["color"])
        for y in range(int(top) + 4, int(top + height) - 8, 12):
            self._add(stream, stream.ctm, (x, y, width, 8), "beneath", "…", root.element)
            stream.stream.append(ProofOnly(_SWITCH + _bar(x, y, width, 8)))

    @contextmanager
    def picture(self, stream: Any, box: Any) -> Iterator[None]:
        self._painted.add(box)
        kind: MarkKind = "bleed" if "data-bleeds" in box.element.attrib else "picture"
        with stream.stacked():
            self._add(stream, stream.ctm, content_area(box), kind, "", box.element)
            stream.stream.append(_PICTURE_SWITCH)
            self._drawing = stream, box.element
            yield

    def add_lettering(self, stream: Any, layout: Any, matrix: Any) -> None:
        """Text in an SVG drawing. That of our charts and dice is checked, but not an artist's."""
        area, text, switch = _ink_area(layout), layout.text.strip(), b""
        to_stream = Matrix(d=-1) @ matrix
        if self._drawing and self._drawing[0] is stream and any(map(str.isalnum, text)):
            self._add(stream, to_stream @ stream.ctm, area, "lettering", text, self._drawing[1])
            switch = _SWITCH
        placed = b"q %f %f %f %f %f %f cm\n" % tuple(to_stream.values)
        stream.stream.append(ProofOnly(placed + switch + _bar(*area) + b"\nQ"))


def _bar(x: float, y: float, width: float, height: float) -> bytes:
    """Stands for a run of text. Its first space becomes a `%` to switch it off."""
    return b" %.2f %.2f %.2f %.2f re f" % (x, y, width, height)


def content_area(box: Any) -> Rectangle:
    return box.content_box_x(), box.content_box_y(), box.width, box.height


def is_typed(box: Any) -> bool:
    """Whether a text box holds the document's own text, and not text that a style adds."""
    tag = (box.element_tag or "::").removesuffix("::first-letter").removesuffix("::first-line")
    return "::" not in tag and box.element is not None and not tag.startswith("@")


def capitals_area(box: Any) -> Rectangle:
    """A text box from its baseline to the top of its capitals, without a last space."""
    size = box.style["font_size"]
    width = box.width - (0.3 * size if box.text.endswith(" ") else 0)
    height = CAPITAL_HEIGHT * size
    return box.position_x, box.position_y + box.baseline - height, max(width, size / 10), height


def _ink_area(layout: Any) -> Rectangle:
    """Measured from the start of the baseline."""
    ink = ffi.new("PangoRectangle *")
    pango.pango_layout_line_get_extents(layout.get_first_line()[0], ink, ffi.NULL)
    return ink.x * FROM_UNITS, ink.y * FROM_UNITS, ink.width * FROM_UNITS, ink.height * FROM_UNITS
