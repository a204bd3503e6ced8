"""Finds what an SVG picture draws out of sight: unpainted, off the page, clipped or covered."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from PIL import Image, ImageOps

from rulewright.pictures.cleaning import svg_geometry as geometry
from rulewright.pictures.cleaning.canvas import Canvas
from rulewright.pictures.cleaning.data_urls import data_url, read_data_url
from rulewright.pictures.cleaning.raster import painted_out
from rulewright.pictures.cleaning.svg_geometry import Outline, Rectangle, length, lengths
from rulewright.pictures.cleaning.svg_state import EFFECT_MARGIN, HREF, Drawing, State, known
from rulewright.pictures.cleaning.svg_styles import Style, paint_opacity, style_of

CANVAS_PIXELS = 1000
BORDER = 4
"""Pixels around the page that count as part of it."""
LETTER_WIDTH = 0.4
"""In em. It is narrow, so that a label is left out even if its last letter would show."""

_GROUPS = ("g", "a", "switch")
_DRAWN = (*_GROUPS, *geometry.SHAPES, "svg", "use", "text", "image", "foreignObject")


def unseen_elements(root: Element, named: Mapping[str, Element], off: set[Element]) -> set[Element]:
    """The elements that cannot be seen, apart from those in `off`, which are not drawn at all.

    It also blanks the unseen parts of texts and raster pictures.
    """
    try:
        canvas, matrix = _page(style_of(root))
    except ValueError:
        canvas, matrix = Canvas(1, 1), None
    finder = _Finder(Drawing(root, named, off, canvas))
    finder.any_shows(root, finder.entered(root, State(matrix, {})))
    return finder.unseen


def _page(style: Style) -> tuple[Canvas, Any]:
    view = geometry.numbers(style.get("viewBox", ""))
    try:
        width, height = length(style.get("width", "")), length(style.get("height", ""))
    except ValueError:
        width, height = view[2:]
    if not 0 < min(width, height) <= max(width, height) < math.inf:
        raise ValueError(view)
    x, y, across, down = view or (0, 0, width, height)
    width, height = (side * CANVAS_PIXELS / max(width, height) for side in (width, height))
    canvas = Canvas(math.ceil(width) + 2 * BORDER, math.ceil(height) + 2 * BORDER)
    return canvas, geometry.fitted((x, y, across, down), (BORDER, BORDER, width, height), style)


class _Finder:
    def __init__(self, drawing: Drawing) -> None:
        self.canvas, self.named, self.off = drawing.canvas, drawing.named, drawing.off
        self.entered = drawing.entered
        self.unseen: set[Element] = set()

    def any_shows(self, parent: Element, state: State) -> bool:
        """Whether any child shows. It goes from the front to the back, as `Canvas` requires."""
        children = [c for c in parent if c.tag in _DRAWN and c not in self.off][::-1]
        if parent.tag == "switch":
            # The others are alternatives to the last, which is what prints.
            return any(self.shows(child, replace(state, is_opaque=False)) for child in children[:1])
        unseen = [child for child in children if not self.shows(child, state)]
        if not state.is_shared:
            self.unseen.update(unseen)
        return len(unseen) < len(children)

    def shows(self, element: Element, outer: State) -> bool:
        state = self.entered(element, outer)
        if element.tag in _GROUPS:
            return self.any_shows(element, state)
        try:
            if element.tag in ("use", "svg", "symbol"):
                return self._content_shows(element, state)
            if element.tag == "text":
                return self._text_shows(element, state)
            if state.style.get("visibility") in ("hidden", "collapse"):
                return False
            if element.tag == "image":
                return self._image_shows(element, state)
            return element.tag not in geometry.SHAPES or self._shape_shows(element, state)
        except ValueError:
            return True

    def _is_visible(self, outlines: Sequence[Outline], state: State, margin: float = 0) -> bool:
        box = self.canvas.box_of(outlines, margin + state.margin)
        return self.canvas.visible(box, state.clips).getbbox() is not None

    def _content_shows(self, element: Element, state: State) -> bool:
        """Whether a `use`, or an element with a coordinate system of its own, shows."""
        try:
            matrix = known(state.matrix).translate(*lengths(state.style, "x", "y"))
            if element.tag != "use" and "viewBox" in state.style:
                x, y, width, height = geometry.numbers(state.style["viewBox"])
                size = lengths(state.style, "width", "height")
                frame = geometry.fitted(
                    (x, y, width, height), (0, 0, size[0], size[1]), state.style
                )
                matrix = matrix.transform(frame)
        except ValueError:
            matrix = None
        if element.tag != "use":
            return self.any_shows(element, replace(state, matrix=matrix, is_opaque=False))
        target = self.named.get(element.get(HREF, ""))
        if target is None or (target in self.off and target.tag != "symbol"):
            return False
        if target.tag in ("svg", "symbol") and "viewBox" in target.attrib:
            width, height = lengths(style_of(target) | state.style, "width", "height")
            frame = geometry.corners((0, 0, width, height), known(matrix))
            is_framed = width and height and style_of(target).get("overflow") != "visible"
            return not is_framed or self._is_visible([frame], state)
        return self.shows(target, replace(state, matrix=matrix))

    def _shape_shows(self, element: Element, state: State) -> bool:
        style = state.style
        has_markers = any(n.startswith("marker") and v != "none" for n, v in style.items())
        if not _is_painted(style) and not has_markers and not state.margin:
            return False
        matrix = known(state.matrix)
        outlines = geometry.outlines(element, style, matrix)
        margin: float = EFFECT_MARGIN * has_markers
        if paint_opacity(style, "stroke"):
            scale = max(math.hypot(*matrix[:2]), math.hypot(*matrix[2:4]))
            if style.get("vector-effect") == "non-scaling-stroke":
                scale = max(scale, BORDER)
            margin += length(style.get("stroke-width", "1")) * scale
        if not outlines or not self._is_visible(outlines, state, margin):
            return False
        # A gradient or a pattern is fitted to the whole path.
        is_divisible = (
            not state.is_shared and "url(" not in f"{style.get('fill')}{style.get('stroke')}"
        )
        if outlines[1:] and is_divisible and not has_markers:
            kept = [self._is_visible([outline], state, margin) for outline in outlines]
            if not all(kept):
                element.set(
                    "d", geometry.path_with_only(element.get("d", ""), outlines, kept, matrix)
                )
        if state.is_opaque and paint_opacity(style, "fill") >= 1:
            self.canvas.cover(outlines, state.clips)
        return True

    def _text_shows(self, text: Element, state: State) -> bool:
        lines = [line for line in text if line not in self.off]
        is_set_by_lines = all("x" in line.attrib and "y" in line.attrib for line in lines)
        if lines and is_set_by_lines and not _own_words(text) and not state.is_shared:
            unseen = [n for n in lines if not self._words_show(n, self.entered(n, state))]
            self.unseen.update(unseen)
            return len(unseen) < len(lines)
        return self._words_show(text, state)

    def _words_show(self, text: Element, state: State) -> bool:
        runs = list(self._painted_runs(text, state))
        if not any(words for words, _ in runs):
            return False
        boxes = (geometry.corners(box, known(state.matrix)) for box in _word_boxes(runs))
        return any(self._is_visible([box], state) for box in boxes)

    def _painted_runs(self, text: Element, state: State) -> Iterator[tuple[str, State]]:
        """Each stretch of words with its style. Those that are not painted are deleted."""
        is_painted = _is_painted(state.style)
        if not is_painted and not state.is_shared:
            text.text = ""
            for child in text:
                child.tail = ""
        if text.tag == "textPath":
            state = replace(state, matrix=None)
        yield " ".join((text.text or "").split()), state
        for child in text:
            if child not in self.off:
                yield from self._painted_runs(child, self.entered(child, state))
            unplaced = {k: v for k, v in state.style.items() if k not in ("x", "y", "dx", "dy")}
            yield " ".join((child.tail or "").split()), replace(state, style=unplaced)

    def _image_shows(self, element: Element, state: State) -> bool:
        x, y, width, height = lengths(state.style, "x", "y", "width", "height")
        frame = geometry.corners((x, y, width, height), known(state.matrix))
        if not width or not height:
            return True
        if not self._is_visible([frame], state):
            return False
        if element.get(HREF, "").startswith(("data:image/png", "data:image/jpeg")):
            picture = Image.open(io.BytesIO(read_data_url(element.attrib[HREF])))
            size: Rectangle = (0, 0, *ImageOps.exif_transpose(picture).size)
            matrix = state.matrix.transform(
                geometry.fitted(size, (x, y, width, height), state.style)
            )
            visible = self.canvas.visible(self.canvas.box, state.clips)
            if (
                not state.is_shared
                and not state.margin
                and (data := painted_out(picture, visible, matrix))
            ):
                element.set(HREF, data_url(data))
            if state.is_opaque and not picture.has_transparency_data:
                clips = (*state.clips, self.canvas.clip([[frame]]))
                self.canvas.cover([geometry.corners(size, matrix)], clips)
        return True


def _is_painted(style: Style) -> bool:
    is_hidden = style.get("visibility") in ("hidden", "collapse")
    return not is_hidden and bool(paint_opacity(style, "fill") or paint_opacity(style, "stroke"))


def _own_words(text: Element) -> str:
    return "".join([text.text or "", *(child.tail or "" for child in text)]).strip()


def _word_boxes(runs: Sequence[tuple[str, State]]) -> Iterator[Rectangle]:
    """Roughly where each run's letters stand, without measuring a font."""
    x = y = 0.0
    for words, state in runs:
        style, em = state.style, state.em
        is_turned = re.match("tb|vertical", style.get("writing-mode", ""))
        if state.matrix is None or is_turned or style.get("direction") == "rtl":
            raise ValueError(words)
        xs, ys, dx, dy = (
            [length(value, em) for value in style.get(name, "").replace(",", " ").split()]
            for name in ("x", "y", "dx", "dy")
        )
        x, y = (xs or [x])[0] + sum(dx[:1]), (ys or [y])[0] + sum(dy[:1])
        width = max(len(words) * em * LETTER_WIDTH, *lengths(style, "textLength"))
        width = max(width, max(xs, default=x) - x)
        share = {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
        hangs = any("baseline" in k and v not in ("auto", "baseline") for k, v in style.items())
        if words:
            yield x - share * width, y - em / 2, width, em if hangs else em / 2
        x += (1 - share) * width
