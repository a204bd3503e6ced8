"""Adds to the painted pages the bars and switches that `pdf.visibility` checks."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pydyf
from weasyprint.matrix import Matrix
from weasyprint.pdf.stream import Stream
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from rulewright.pdf.visibility import Mark, bar, picture_switch

CAPITAL_HEIGHT = 0.62
"""In em."""


class _ProofOnly(bytes):
    """Operators that are left out of the real PDF."""


class Source(NamedTuple):
    """What a mark stands for. A picture has no text."""

    element: Any
    text: str


class Proof:
    def __init__(self) -> None:
        self.page = 0
        self.marks: list[Mark] = []
        self.sources: list[Source] = []
        self.painted: set[Any] = set()
        """Every text box and picture box that the painter reached."""
        self.grounds: dict[int, int] = {}
        """For each page with a ground, the proof's page that shows it."""
        self._drawing: tuple[Any, Any] | None = None

    def _mark(self, matrix: Any, area: tuple[float, ...], source: Source) -> int:
        x, y, width, height = area
        a, b, c, d, e, f = matrix.values
        points = (x, y), (x, y + height), (x + width, y + height), (x + width, y)
        corners: Any = tuple((a * x + c * y + e, b * x + d * y + f) for x, y in points)
        letters = sum(map(str.isalnum, source.text))
        self.marks.append(Mark(self.page, corners, not source.text, letters))
        self.sources.append(source)
        return len(self.marks) - 1

    def add_text(self, stream: Any, box: Any) -> None:
        """Call it with the text's colour set. Text that a style adds is not checked."""
        self.painted.add(box)
        tag = box.element_tag or ""
        if not (text := box.text.strip()):
            return
        if is_typed(box) or (tag.endswith("::marker") and any(map(str.isalnum, text))):
            area = capitals_area(box)
            number = self._mark(stream.ctm, area, Source(box.element, text))
            stream.stream.append(_ProofOnly(bar(number, *area)))
        elif not tag.endswith("::marker"):
            box.pango_layout.reactivate(box.style)
            x, y, width, height = _ink_area(box.pango_layout)
            box.pango_layout.deactivate()
            x, y = x + box.position_x, y + box.position_y + box.baseline
            stream.stream.append(_ProofOnly(bar(None, x, y, width, height)))

    def add_text_beneath(self, stream: Any, page: Any) -> None:
        """Under running heads, lines that stand for the text of the pages that will wear them."""
        root, (x, top, width, height) = page.children[0], page.text_area
        stream.set_color(root.style["color"])
        for y in range(int(top) + 4, int(top + height) - 8, 12):
            number = self._mark(stream.ctm, (x, y, width, 8), Source(root.element, "…"))
            stream.stream.append(_ProofOnly(bar(number, x, y, width, 8)))

    @contextmanager
    def picture(self, stream: Any, box: Any) -> Iterator[None]:
        self.painted.add(box)
        area = box.content_box_x(), box.content_box_y(), box.width, box.height
        with stream.stacked():
            number = self._mark(stream.ctm, area, Source(box.element, ""))
            stream.stream.append(_ProofOnly(picture_switch(number)))
            self._drawing = stream, box.element
            yield

    def add_lettering(self, stream: Any, layout: Any, matrix: Any) -> None:
        """Text in an SVG drawing. That of our charts and dice is checked, but not an artist's."""
        area, number = _ink_area(layout), None
        to_stream = Matrix(d=-1) @ matrix
        if self._drawing and self._drawing[0] is stream and self._drawing[1].tag != "img":
            source = Source(self._drawing[1], layout.text.strip())
            if any(map(str.isalnum, source.text)):
                number = self._mark(to_stream @ stream.ctm, area, source)
        placed = b"q %f %f %f %f %f %f cm\n" % tuple(to_stream.values)
        stream.stream.append(_ProofOnly(placed + bar(number, *area) + b"\nQ"))

    def write(self, pdf: Any) -> bytes:
        """Return the proof, and take its operators out of `pdf`."""
        streams = [(each, each.stream) for each in pdf.objects if isinstance(each, Stream)]
        for stream, items in streams:
            stream.stream, stream.compress = [i for i in items if not _is_glyphs(i)], False
        with self._grounds_apart(pdf):
            pdf.write(output := io.BytesIO(), b"1.7", identifier=False, compress=False)
        pdf.current_position = 0
        for stream, items in streams:
            stream.stream, stream.compress = [i for i in items if type(i) is not _ProofOnly], True
        return output.getvalue()

    @contextmanager
    def _grounds_apart(self, pdf: Any) -> Iterator[None]:
        """Move each distinct ground, the first of a page's two streams, to a page of its own."""
        pages = [pdf.objects[number] for number in pdf.pages["Kids"][::3]]
        contents, count, known = [page["Contents"] for page in pages], len(pdf.objects), {}
        for index, page in enumerate(pages):
            *under, content = page["Contents"]
            for ground in under:
                if ground not in known:
                    known[ground] = pdf.pages["Count"]
                    pdf.add_page(pydyf.Dictionary({**page, "Contents": ground}))
                self.grounds[index], page["Contents"] = known[ground], content
        yield
        del pdf.objects[count:], pdf.pages["Kids"][3 * len(pages) :]
        pdf.pages["Count"] = len(pages)
        for page, own in zip(pages, contents, strict=True):
            page["Contents"] = own


def is_typed(box: Any) -> bool:
    """Whether a text box holds the document's own text, and not text that a style adds."""
    tag = (box.element_tag or "::").removesuffix("::first-letter").removesuffix("::first-line")
    return "::" not in tag and box.element is not None and not tag.startswith("@")


def capitals_area(box: Any) -> tuple[float, float, float, float]:
    """A text box from its baseline to the top of its capitals, without a last space."""
    size = box.style["font_size"]
    width = box.width - (0.3 * size if box.text.endswith(" ") else 0)
    height = CAPITAL_HEIGHT * size
    return box.position_x, box.position_y + box.baseline - height, max(width, size / 10), height


def _ink_area(layout: Any) -> tuple[float, float, float, float]:
    """Measured from the start of the baseline."""
    ink = ffi.new("PangoRectangle *")
    pango.pango_layout_line_get_extents(layout.get_first_line()[0], ink, ffi.NULL)
    return ink.x * FROM_UNITS, ink.y * FROM_UNITS, ink.width * FROM_UNITS, ink.height * FROM_UNITS


def _is_glyphs(item: Any) -> bool:
    """Whether an item of a content stream shows text, or chooses a font for it."""
    return isinstance(item, bytes) and item.endswith((b"TJ ET", b"EMC ET", b"TJ", b"Tf"))
