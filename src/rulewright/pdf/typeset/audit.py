"""Proves that what went into a layout is on its pages, in place, legible and in our fonts."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint.anchors import rectangle_aabb
from weasyprint.formatting_structure import boxes

from rulewright.pdf.parts import Fault
from rulewright.pdf.typeset.proof import Proof, capitals_area, is_typed
from rulewright.pdf.typeset.resources import BookFonts
from rulewright.pdf.visibility import Mark
from rulewright.render.typefaces import MISSING_GLYPH_HINT, missing_glyphs

SVG = "{http://www.w3.org/2000/svg}svg"
TOLERANCE = 1.0
"""In CSS pixels: a third of a millimetre."""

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


class _Run(NamedTuple):
    """Some text on one line, from its baseline to the top of its capitals."""

    top: float
    bottom: float
    left: float
    right: float
    box: Any


def audit(
    root: Element, pages: Iterable[Any], fonts: BookFonts, proof: Proof, unseen: Mapping[int, float]
) -> list[Fault]:
    """`unseen` is what `pdf.visibility` found in the proof."""
    auditor = _Auditor(root, fonts, proof.painted)
    for page in pages:
        auditor.visit(
            page, (_Frame("page", 0, 0, page.margin_width(), page.margin_height()),), None
        )
        auditor.find_overprints()
    auditor.find_losses(root)
    explained = {place for place, _ in auditor.faults}
    for number, share in unseen.items():
        element, text = proof.sources[number]
        if auditor.places.get(element) not in explained:
            from_word = text[text.rfind(" ", 0, int(share * len(text))) + 1 :]
            what = _named(element, from_word) if text else "this picture"
            auditor.fault(element, "unseen", *_why_unseen(proof.marks[number], what))
    return list(auditor.faults.values())


def _why_unseen(mark: Mark, what: str) -> tuple[str, str]:
    """The message and the hint."""
    if mark.is_tiny:
        hint = "look for a style that sets its size, spacing or scale"
        return f"{what} is too small to be seen", hint
    return (
        f"{what} cannot be seen: it is covered, clipped or the colour of its ground",
        "look at `colours`, and for a style that sets a colour, a background, an opacity or a "
        "position here",
    )


class _Auditor:
    def __init__(self, root: Element, fonts: BookFonts, painted: set[Any]) -> None:
        self.fonts, self.painted = fonts, painted
        self.places = dict(_places(root, None))
        self.printed: dict[Element, list[str]] = defaultdict(list)
        self.drawn: set[Element] = set()
        self.checked_styles: set[int] = set()
        self.runs: list[_Run] = []
        self.faults: dict[tuple[int | None, str], Fault] = {}

    def fault(self, element: Element, kind: str, message: str, hint: str) -> None:
        place = self.places.get(element)
        self.faults.setdefault((place, kind), Fault(message, place, hint))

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
        if hasattr(box, "is_plate"):
            frames = ()
        elif hasattr(box, "frame"):
            frames = (*frames, _Frame("column", *box.frame))
        elif name := _frame_name(box):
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
            message = f"the words of “{_shortened(text)}” are printed over one another"
            self.fault(box.element, "overprint", message, "look for a negative `word-spacing`")
        edges = rectangle_aabb(matrix, *capitals_area(box))
        if "::first-letter" in (box.element_tag or "") and "data-slot" in box.element.attrib:
            hint = "set `::first-letter` on the chapters' paragraphs alone: `.chapter > p`"
            self.fault(box.element, "slot", "a page number would start with a stray 0", hint)
        self.check_inside(box.element, _named(box.element, text), edges, frames)
        # Slanted text, and text that a style adds, are left to the check of the pixels.
        is_square = not matrix or min(abs(matrix[0][0]), abs(matrix[0][1])) < 1e-6
        if is_typed(box) and is_square:
            self.runs.append(_Run(edges[1], edges[3], edges[0], edges[2], box))

    def check_picture(self, box: Any, frames: tuple[_Frame, ...], matrix: Any) -> None:
        if box in self.painted:
            self.drawn.add(box.element)
        if box.element.tag == SVG:
            self.check_glyphs(box.element, "".join(box.element.itertext()))
        if "data-bleeds" not in box.element.attrib:
            x, y = box.content_box_x(), box.content_box_y()
            edges = rectangle_aabb(matrix, x, y, box.width, box.height)
            self.check_inside(box.element, "this picture", edges, frames)

    def check_glyphs(self, element: Element, text: str) -> None:
        for message in missing_glyphs(text, self.fonts.characters):
            self.fault(element, message, message, MISSING_GLYPH_HINT)

    def check_inside(
        self, element: Element, what: str, edges: tuple[float, ...], frames: tuple[_Frame, ...]
    ) -> None:
        left, top, right, bottom = edges
        for frame in frames:
            across = max(frame.left - left, right - frame.right)
            down = max(frame.top - top, bottom - frame.bottom)
            if max(across, down) > TOLERANCE:
                millimetres = max(across, down) * 25.4 / 96
                self.fault(
                    element,
                    "outside",
                    f"{what} runs {millimetres:.1f} mm outside its {frame.name}",
                    "make it narrower or less deeply nested, or use larger paper"
                    if across > down
                    else "shorten it, or remove the fixed height or position that holds it",
                )
                return

    def find_overprints(self) -> None:
        """Among the runs seen since the last call, which are one page's."""
        level: list[_Run] = []
        for run in sorted(self.runs, key=lambda run: run.top):
            level = [other for other in level if other.bottom > run.top + TOLERANCE]
            for other in level:
                if min(run.right, other.right) - max(run.left, other.left) > 2 * TOLERANCE:
                    over, under = (_shortened(each.box.text) for each in (run, other))
                    hint = "look for a position, a negative margin or too small a line height"
                    message = f"“{over}” is printed over “{under}”"
                    self.fault(run.box.element, "overprint", message, hint)
                    break
            else:
                level.append(run)
        self.runs = []

    def find_losses(self, element: Element) -> None:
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
                lost = _shortened(" ".join(words[kept:]))
                self.fault(element, "lost", f"“{lost}” is not on any page", hint)
        for child in element:
            self.find_losses(child)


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


def _named(element: Element | None, text: str) -> str:
    if element is not None and element.tag == "html":
        return "the text under a running head"
    is_slot = element is not None and "data-slot" in element.attrib
    return "a page or chapter number" if is_slot else f"“{_shortened(text)}”"


def _shortened(text: str) -> str:
    text = text.strip()
    return text if len(text) <= 40 else f"{text[:39]}…"
