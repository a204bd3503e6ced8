"""Our versions of WeasyPrint's drawing functions. They leave page numbers to the stitcher."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.draw import (
    draw_background,
    draw_inline_level,
    draw_replacedbox,
    draw_stacking_context,
)
from weasyprint.draw.text import draw_first_line, draw_text
from weasyprint.formatting_structure import boxes
from weasyprint.images import RasterImage
from weasyprint.pdf.stream import Stream

from rulewright.typeset.galley.art import without_tiled_art
from rulewright.typeset.galley.drawings import DrawingNode
from rulewright.typeset.galley.emphasis import Emphasis
from rulewright.typeset.galley.glyph_runs import GlyphWriter
from rulewright.typeset.galley.marks import Marker, content_area
from rulewright.typeset.galley.patches import patched
from rulewright.typeset.galley.pdf_resources import PdfResources
from rulewright.typeset.galley.shadows import draw_shadow, shadow_colour
from rulewright.typeset.galley.slot_lines import (
    OpenLine,
    has_slots,
    open_line,
    slot_target,
    words_of,
)
from rulewright.typeset.galley.streams import LayerStream
from rulewright.typeset.galley.tags import Structure
from rulewright.typeset.makeup.blocks import Strip
from rulewright.typeset.painting import Rectangle
from rulewright.typeset.slots import LABEL_END, Slot, token

SHADOW_REACH = 100
"""In pixels."""


class _LiningFigures(dict[str, Any]):
    """The style of a drawing's text. Old-style figures would sit badly on a die or an axis."""

    def __getitem__(self, name: str) -> Any:
        return ("lining-nums",) if name == "font_variant_numeric" else super().__getitem__(name)


class Painter:
    """Holds what a document's layers share, such as its shaped runs of text."""

    def __init__(
        self,
        resources: PdfResources,
        structure: Structure,
        marker: Marker,
        root: Element,
        glyphs: GlyphWriter,
    ) -> None:
        self._resources, self._structure, self._marker = resources, structure, marker
        self._emphasis = Emphasis(root)
        self._open_line: OpenLine | None = None
        self._glyphs = glyphs

    def new_stream(self, bounds: Rectangle, extent: Strip, is_content: bool) -> LayerStream:
        fonts, names, images = (
            self._resources.fonts,
            self._resources.dictionary,
            self._resources.images,
        )
        stream = LayerStream(fonts, bounds, names, images, None, {}, None, compress=True)
        stream.start(extent, is_content, self._structure.leaf_of)
        return stream

    def draw_stacked(self, stream: Any, context: Any) -> None:
        """WeasyPrint's function, but a translucent box is not a group, which could hold no tags."""
        box, outer = context.box, stream.opacity
        if (opacity := box.style["opacity"]) == 1:
            draw_stacking_context(stream, context)
            return
        style, box.style = box.style, box.style.copy()
        box.style["opacity"] = 1
        stream.opacity *= opacity
        draw_stacking_context(stream, context)
        box.style, stream.opacity = style, outer

    def draw_picture(self, stream: Any, box: Any) -> None:
        if box.style["visibility"] != "visible":
            return
        is_inline_svg = box.element_tag.endswith("svg")
        figures = patched(Style=_LiningFigures) if is_inline_svg else nullcontext()
        with self._marker.picture(stream, box), figures, patched(Node=DrawingNode):
            if stream.opacity == 1 and not _may_use_patterns(box):
                draw_replacedbox(stream, box)
                return
            # A translucent picture is a form too, so that its shapes do not show through others.
            with stream.form(_grown(content_area(box), max(box.width, box.height))) as form:
                draw_replacedbox(form, box)
                _stop_gradients_tiling(form)

    def draw_lettering(self, stream: Any, box: Any, *others: Any) -> Any:
        """WeasyPrint's `draw_first_line`, which also sets the text in drawings."""
        if not isinstance(box, boxes.TextBox):
            self._marker.add_lettering(stream, box.pango_layout, others[-1])
        return draw_first_line(stream, box, *others)

    def draw_inline(self, stream: Any, page: Any, box: Any, *others: Any) -> None:
        """WeasyPrint's function, but a line with slots can be closed up at the stitch."""
        # A positioned or translucent span is painted apart from its line.
        is_loose = isinstance(box, boxes.InlineBox) and not self._open_line
        if isinstance(box, boxes.LineBox) or is_loose:
            outer = self._open_line
            self._open_line = open_line(box, len(stream.slot_lines)) if has_slots(box) else None
            if line := self._open_line:
                stream.slot_lines.append(line.record)
                with stream.stacked():
                    stream.stream.append(token("line", line.number))
                    draw_inline_level(stream, page, box, *others)
            else:
                draw_inline_level(stream, page, box, *others)
            self._open_line = outer
        elif self._open_line and not isinstance(box, boxes.InlineBox | boxes.TextBox):
            # A die, a picture or an inline block moves as one.
            self._start_run(stream, getattr(box, "box", box).position_x)
            outer, self._open_line = self._open_line, None
            draw_inline_level(stream, page, box, *others)
            self._open_line = outer
        else:
            self._start_run(stream, getattr(box, "position_x", 0))
            draw_inline_level(stream, page, box, *others)

    def _start_run(self, stream: Any, x: float) -> None:
        if line := self._open_line:
            line.record.runs.append(x)
            stream.stream.append(token("run", line.number))

    def draw_text(self, stream: Any, box: Any, offset: float, *_: Any) -> None:
        """WeasyPrint's function, but with no second shaping of the text.

        No words give way to an ellipsis. The audit reports the text that does not fit.
        """
        style = box.style
        if style["visibility"] != "visible":
            return
        if (shadow := shadow_colour(style)) and (run := self._glyphs.operators(stream, box)):
            draw_shadow(stream, box, shadow, run, self._resources.fonts.values())
        stream.set_color(style["color"])
        self._marker.add_text(stream, box)
        if line := self._open_line:
            self._show_among_slots(stream, box, offset, line)
        else:
            self._show_with_emphasis(stream, box, offset)

    def _show_among_slots(self, stream: Any, box: Any, offset: float, line: OpenLine) -> None:
        record, label = line.record, line.labels.get(box)
        if target := slot_target(box):
            self._start_run(stream, box.position_x)
            stream.stream.append(token("slot", line.number))
            record.slots.append(self._slot(stream, box, target, label.width if label else 0.0))
        elif label:
            self._start_run(stream, box.position_x)
            record.labels.append(label.target)
            with stream.stacked():
                stream.stream.append(token("label", line.number))
                self._show(stream, box, offset)
                stream.stream.append(LABEL_END)
        elif record.align == "justify" and _is_plain(box) and box not in self._emphasis:
            for word in words_of(box, self._glyphs.with_text):
                self._start_run(stream, word.position_x)
                self._show(stream, word, offset)
                if word.text[-1].isspace():
                    record.spaces.append(word.position_x + word.width - 0.1)
        else:
            self._start_run(stream, box.position_x)
            self._show_with_emphasis(stream, box, offset)

    def _show_with_emphasis(self, stream: Any, box: Any, offset: float) -> None:
        if box in self._emphasis and (run := self._glyphs.operators(stream, box)):
            with self._emphasis.shown(stream, box, run, self._resources.fonts.values()):
                self._show(stream, box, offset)
        else:
            self._show(stream, box, offset)

    def _show(self, stream: Any, box: Any, offset: float) -> None:
        run = self._glyphs.operators(stream, box) if _is_plain(box) else None
        if run is None:
            box.pango_layout.setup(box.style)  # It finds where an underline goes.
            draw_text(stream, box, offset, "clip", "none")
        elif run:
            x, y = box.position_x, box.position_y + box.baseline
            stream.stream.append(b"BT 1 0 0 -1 %.2f %.2f Tm %b ET" % (x, y, run))

    def _slot(self, stream: Any, box: Any, target: str, labelled_width: float) -> Slot:
        return Slot(
            target=target,
            x=box.position_x,
            y=box.position_y + box.baseline,
            width=box.width,
            digits=self._glyphs.digits(stream, box),
            matrix=list(stream.ctm.values),
            colour=_colour_operators(stream, box.style["color"]),
            labelled_width=labelled_width,
        )


def _is_plain(text: Any) -> bool:
    return bool(text.style["text_decoration_line"] == "none")


def draw_any_background(stream: Any, background: Any, *others: Any, **named: Any) -> None:
    """WeasyPrint's function, but a flat rectangle needs no clipping, and a pattern needs a form."""
    if background is None or not (layers := background.layers):
        return
    if any(layer.image for layer in layers):
        bounds = _grown(layers[-1].painting_area, SHADOW_REACH)
        with stream.artifact(), stream.form(bounds) as form:
            draw_background(form, without_tiled_art(background), *others, **named)
        return
    clips = layers[0].clipped_boxes if len(layers) == 1 else None
    if not clips or background.style["box_shadow"] or any(any(r) for c in clips for r in c[4:]):
        draw_background(stream, background, *others, **named)
    elif background.color.alpha:
        with stream.artifact():
            stream.set_color(background.color)
            shapes = b"".join(b"%.2f %.2f %.2f %.2f re " % clip[:4] for clip in clips)
            stream.stream.append(shapes + b"f")


def _grown(area: Rectangle, by: float) -> Rectangle:
    x, y, width, height = area
    return x - by, y - by, width + 2 * by, height + 2 * by


def _may_use_patterns(picture: Any) -> bool:
    if isinstance(picture.replacement, RasterImage):
        return False
    if picture.element.tag == "img":
        return True
    return any("url(" in value for each in picture.element.iter() for value in each.attrib.values())


def _stop_gradients_tiling(stream: Any) -> None:
    """WeasyPrint paints an SVG's gradient as a tile, and viewers show a seam or drop the fill."""
    for pattern in stream._resources["Pattern"].values():
        if any(group and group._resources["Shading"] for group in _forms_of(pattern)):
            pattern.extra["XStep"] *= 4
            pattern.extra["YStep"] *= 4
    for form in filter(None, _forms_of(stream)):
        _stop_gradients_tiling(form)


def _forms_of(stream: Any) -> Iterable[Any]:
    """Raster pictures are among them, as `None`."""
    forms: Iterable[Any] = stream._resources["XObject"].values()
    return forms


def _colour_operators(stream: Any, colour: Any) -> str:
    scratch = Stream.clone(stream)
    scratch.set_color(colour)
    # The first sets the opacity, by a name that another part's page may not know.
    return b" ".join(scratch.stream[1:]).decode()
