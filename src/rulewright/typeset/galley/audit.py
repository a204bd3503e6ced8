"""Proves that what went into a layout was painted, inside its cell or column, in our fonts.

What depends on where a block falls is checked when the pages are assembled.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint.anchors import rectangle_aabb
from weasyprint.formatting_structure import boxes

from rulewright.diagnostics import Diagnostic
from rulewright.theme.missing_glyphs import lacking, missing_glyphs
from rulewright.typeset.assembly.messages import TOLERANCE, named, outside, quoted
from rulewright.typeset.galley.marks import capitals_area, content_area, is_typed
from rulewright.typeset.galley.resources import BookFonts
from rulewright.typeset.painting import MarkKind
from rulewright.typeset.parts import layout_error

SVG = "{http://www.w3.org/2000/svg}svg"
SMALLEST_LABEL = 4.5
"""In points."""
POINTS_PER_PIXEL = 0.75

_NOT_TEXT = frozenset(["head", "script", "style", "template", "select", "textarea", "datalist"])
_GENERIC_FAMILIES = frozenset(["serif", "sans-serif", "monospace", "cursive", "system-ui"])
# Layout adds hyphens, and drops or folds spaces and invisible marks.
_IGNORED = re.compile(r"[\s\-\u00ad\u2010\u200b-\u200f\u2060\ufeff\u0300-\u036f]+")


class _Frame(NamedTuple):
    name: str
    left: float
    top: float
    right: float
    bottom: float


class Auditor:
    def __init__(self, root: Element, fonts: BookFonts) -> None:
        self.fonts = fonts
        self.language = root.get("lang", "")
        self.places = dict(_places(root, None))
        self.painted: set[Any] = set()
        """The painter adds each text box and picture box that it reaches."""
        self.printed: dict[Element, list[str]] = defaultdict(list)
        self.drawn: set[Element] = set()
        self.checked_styles: set[int] = set()
        self._found: dict[tuple[int | None, str], Diagnostic] = {}

    def take_diagnostics(self) -> list[Diagnostic]:
        """Those found since the last call."""
        found, self._found = list(self._found.values()), {}
        self.checked_styles.clear()
        return found

    def fault(self, element: Element, kind: str, message: str, hint: str) -> None:
        place = self.places.get(element)
        self._found.setdefault((place, kind), layout_error(message, place, hint))

    def check_page(self, page: Any) -> None:
        self.visit(page, (_Frame("page", 0, 0, page.margin_width(), page.margin_height()),), None)

    def check_block(self, box: Any, width: float | None) -> None:
        self.visit(box, () if width is None else (_Frame("column", 0, -inf, width, inf),), None)

    def visit(self, box: Any, frames: tuple[_Frame, ...], matrix: Any) -> None:
        if isinstance(box, boxes.TextBox):
            self.check_text(box, frames, matrix)
            return
        box = getattr(box, "_box", box)
        if box.transformation_matrix:
            own = box.transformation_matrix
            matrix = own @ matrix if matrix else own
        if isinstance(box, boxes.ReplacedBox):
            self.check_picture(box, frames, matrix)
            return
        if name := _frame_name(box):
            x, y = box.border_box_x(), box.border_box_y()
            edges = rectangle_aabb(matrix, x, y, box.border_width(), box.border_height())
            frames = (*frames, _Frame(name, *edges))
        for child in box.children:
            self.visit(child, frames, matrix)

    def check_text(self, box: Any, frames: tuple[_Frame, ...], matrix: Any) -> None:
        style, text = box.style, box.text
        if style["visibility"] != "visible" or not text.strip():
            return
        if is_typed(box) and box in self.painted:
            self.printed[box.element].append(text)
        self.check_glyphs(box.element, text)
        if id(style) not in self.checked_styles:
            self.checked_styles.add(id(style))
            family = style["font_family"][0]
            if family.casefold() not in self.fonts.families | _GENERIC_FAMILIES:
                hint = "check its spelling, or put its files in the book's fonts/ folder"
                self.fault(box.element, family, f"no font file has the family `{family}`", hint)
        if style["word_spacing"] < -0.4 * style["font_size"] and " " in text.strip():
            message = f"the words of {quoted(text)} are printed over one another"
            self.fault(box.element, "overprint", message, "look for a negative `word-spacing`")
        edges = rectangle_aabb(matrix, *capitals_area(box))
        if "::first-letter" in (box.element_tag or "") and "data-slot" in box.element.attrib:
            hint = "set `::first-letter` on the chapters' paragraphs alone: `.chapter > p`"
            self.fault(box.element, "slot", "a page number would start with a stray 0", hint)
        kind: MarkKind = (
            "number" if box.element is not None and "data-slot" in box.element.attrib else "text"
        )
        self.check_inside(box.element, named(kind, text), edges, frames)

    def check_picture(self, box: Any, frames: tuple[_Frame, ...], matrix: Any) -> None:
        if box in self.painted:
            self.drawn.add(box.element)
        if box.element.tag == SVG:
            self.check_glyphs(box.element, "".join(box.element.itertext()))
            self.check_labels(box)
        if "data-bleeds" not in box.element.attrib:
            edges = rectangle_aabb(matrix, *content_area(box))
            self.check_inside(box.element, "this picture", edges, frames)

    def check_labels(self, drawing: Any) -> None:
        if (size := POINTS_PER_PIXEL * smallest_label(drawing)) < SMALLEST_LABEL:
            place = self.places.get(drawing.element)
            message = f"this chart is shrunk to fit, so its labels print in {size:.1f} pt type"
            hint = "remove `wide=true`, or give it more room"
            warning = replace(layout_error(message, place, hint), severity="warning")
            self._found.setdefault((place, "labels"), warning)

    def check_glyphs(self, element: Element, text: str) -> None:
        if lacked := lacking(text, self.fonts.characters):
            for missing in missing_glyphs(lacked, self.language):
                self.fault(element, missing.cause, missing.message, missing.hint)

    def check_inside(
        self, element: Element, what: str, edges: tuple[float, ...], frames: tuple[_Frame, ...]
    ) -> None:
        left, top, right, bottom = edges
        for frame in frames:
            across = max(frame.left - left, right - frame.right)
            down = max(frame.top - top, bottom - frame.bottom)
            if max(across, down) > TOLERANCE:
                self.fault(element, "outside", *outside(what, frame.name, across, down))
                return

    def find_losses(self, element: Element, skipped: Element | None = None) -> None:
        """Report the text and pictures in `element` that were not painted, but for `skipped`."""
        if element is skipped:
            return
        is_decoration = "hidden" in element.attrib or element.get("aria-hidden") == "true"
        if is_decoration or not isinstance(element.tag, str) or element.tag in _NOT_TEXT:
            return
        hint = "look for a style that hides it, or that gives it a fixed height, float or position"
        if element.tag in ("img", SVG):
            if element not in self.drawn and self.places[element] is not None:
                self.fault(element, "lost", "this picture is not on any page", hint)
            return
        own = " ".join([element.text or "", *(child.tail or "" for child in element)])
        if (wanted := _plain(own)) and self.places[element] is not None:
            printed = self.printed.get(element, [])
            if wanted not in _plain("".join(printed)):
                words = own.split()
                found = _plain("".join(printed))
                kept = next(
                    n for n in range(len(words)) if _plain("".join(words[: n + 1])) not in found
                )
                lost = quoted(" ".join(words[kept:]))
                self.fault(element, "lost", f"{lost} is not on any page", hint)
        for child in element:
            self.find_losses(child, skipped)


def _frame_name(box: Any) -> str | None:
    if isinstance(box, boxes.TableCellBox):
        return "cell"
    if not isinstance(
        box, boxes.BlockContainerBox | boxes.FlexContainerBox | boxes.GridContainerBox
    ):
        return None
    if box.element is None or box.element_tag in ("html", "body"):
        return None
    style = box.style
    is_fixed = getattr(style["height"], "value", 0) > 0 or style["max_height"].value != float("inf")
    is_own = getattr(style, "cascaded", None) is not None
    is_declared = is_own and "data-frame" in box.element.attrib
    return (
        "box"
        if is_declared or is_fixed or box.is_flex_item or style["overflow"] != "visible"
        else None
    )


def _places(element: Element, inherited: int | None) -> Iterator[tuple[Element, int | None]]:
    own = element.get("data-at", "")
    place = int(own) if own.isdecimal() else inherited
    yield element, place
    for child in element:
        yield from _places(child, place)


def _plain(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text.upper().casefold()))


def smallest_label(picture: Any) -> float:
    """The printed size of the smallest label in a drawing that is as wide as its column."""
    if getattr(picture.style["width"], "unit", "") != "%":
        return inf
    sizes = [
        float(size) for element in picture.element.iter() if (size := element.get("font-size"))
    ]
    if not sizes:
        return inf
    return float(min(sizes) * picture.width / float(picture.element.get("viewBox").split()[2]))
