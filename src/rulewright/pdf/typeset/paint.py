"""Paints laid-out pages into a part's PDF, leaving fonts and page numbers to the stitcher."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

import pydyf
from tinycss2.color4 import D50, D65
from weasyprint.draw import (
    draw_background,
    draw_inline_level,
    draw_page,
    draw_replacedbox,
    draw_stacking_context,
)
from weasyprint.draw.text import draw_first_line, draw_text
from weasyprint.formatting_structure import boxes
from weasyprint.matrix import Matrix
from weasyprint.pdf import _use_references
from weasyprint.pdf.stream import Stream
from weasyprint.text.line_break import split_first_line

from rulewright.pdf.stitch.slots import Slot, SlotLine, token
from rulewright.pdf.typeset.emphasis import Emphasis
from rulewright.pdf.typeset.likeness import TextStyles
from rulewright.pdf.typeset.proof import Proof
from rulewright.pdf.typeset.resources import BookFonts
from rulewright.pdf.typeset.tags import Structure, pdf_string
from rulewright.sources.files import digest

POINTS_PER_PIXEL = 0.75


class Painter:
    """Holds what a part's pages share: fonts, shaped runs of text, tags and slots."""

    def __init__(self, book_fonts: BookFonts, root: Element) -> None:
        self.fonts = _UsedFonts(book_fonts)
        self._emphasis = Emphasis(root)
        self.structure = Structure()
        self.slot_lines: list[SlotLine] = []
        self._open_lines: list[tuple[int, list[Slot]]] = []
        self._runs: dict[tuple[str, int, float], bytes | None] = {}
        self._text_styles = TextStyles()
        self._marker_styles: dict[int, tuple[Any, Any]] = {}
        self._grounds: dict[str, Any] = {}
        self.proof = Proof()

    def paint(self, pages: list[Any]) -> tuple[bytes, bytes]:
        """Return the part's PDF, and the proof that `pdf.visibility` reads."""
        pdf = pydyf.PDF()
        images: dict[str, Any] = {}
        kinds = ("ExtGState", "XObject", "Pattern", "Shading", "ColorSpace")
        resources = pydyf.Dictionary({kind: pydyf.Dictionary() for kind in kinds})
        for name, white in ("lab-d50", D50), ("lab-d65", D65):
            # WeasyPrint paints `oklch()` and its kin in these.
            lab = {"WhitePoint": pydyf.Array(white), "Range": pydyf.Array([-125, 125] * 2)}
            resources["ColorSpace"][name] = pydyf.Array(["/Lab", pydyf.Dictionary(lab)])
        fonts = pydyf.Dictionary()
        for shared in resources, fonts:
            pdf.add_object(shared)
        owners_by_page = [self._paint_page(pdf, page, resources, images) for page in pages]
        resources["Font"] = fonts.reference
        _use_references(pdf, resources, images, {})
        proof = self.proof.write(pdf)
        for tag in self.structure.tags:
            pdf.add_object(tag)
        for holder, owners in (pair for pairs in owners_by_page for pair in pairs):
            is_page = isinstance(owners, list)
            holder["Owners"] = (
                pydyf.Array(t.reference for t in owners) if is_page else owners.reference
            )
        pdf.catalog["Tags"] = self.structure.root.reference
        pdf.catalog["Fonts"] = fonts.reference
        output = io.BytesIO()
        pdf.write(output, b"1.7", identifier=False, compress=False)
        return output.getvalue(), proof

    def _paint_page(self, pdf: Any, box: Any, resources: Any, images: Any) -> list[tuple[Any, Any]]:
        """Returns the page and its links, each with the tags that will own it."""
        x, y, width, height = box.bleed_area
        top = box.margin_height() * POINTS_PER_PIXEL
        stream = _PageStream(
            self.fonts, box.bleed_area, resources, images, None, {}, None, compress=True
        )
        stream.painter = self
        pdf.add_object(stream)
        to_page = Matrix(POINTS_PER_PIXEL, 0, 0, -POINTS_PER_PIXEL, 0, top)

        def rectangle(x: float, y: float, width: float, height: float) -> Any:
            corners = (
                *to_page.transform_point(x, y + height),
                *to_page.transform_point(x + width, y),
            )
            return pydyf.Array(round(number, 3) for number in corners)

        # The stitcher moves only the last stream away from the spine, so the ground stays put.
        contents = [*self._paint_ground(pdf, box, stream, to_page), stream.reference]
        page = pydyf.Dictionary(
            {
                "Type": "/Page",
                "Parent": pdf.pages.reference,
                "MediaBox": rectangle(x, y, width, height),
                "BleedBox": rectangle(x, y, width, height),
                "TrimBox": rectangle(0, 0, box.margin_width(), box.margin_height()),
                "Contents": pydyf.Array(contents),
                "Resources": resources.reference,
            }
        )
        pdf.add_page(page)
        self._put_markers_in_flow(box)
        self.structure.add_page(box, page)
        with stream.stacked():
            stream.transform(*to_page.values)
            if box.text_area:
                self.proof.add_text_beneath(stream, box)
            draw_page(box, stream)
        self.proof.page += 1
        owned: list[tuple[Any, Any]] = [(page, self.structure.owners)]
        for tag, link in self.structure.links:
            annotation = _link_annotation(link, rectangle(*link.hit_area()))
            pdf.add_object(annotation)
            page.setdefault("Annots", pydyf.Array()).append(annotation.reference)
            tag.kids.append((page, annotation))
            owned.append((annotation, tag))
        return owned

    def _paint_ground(self, pdf: Any, box: Any, model: Any, to_page: Any) -> list[Any]:
        """The page's ground as a stream, if it has one. Pages that are alike share it."""
        key = repr([(ground.color, ground.layers) for ground in box.grounds])
        if box.grounds and key not in self._grounds:
            stream = self._grounds[key] = model.clone()
            pdf.add_object(stream)
            stream.stream.append(b"/Artifact BMC")
            with stream.stacked():
                stream.transform(*to_page.values)
                for ground in box.grounds:
                    draw_background(stream, ground, clip_box=False)
            stream.stream.append(b"EMC")
        return [self._grounds[key].reference] if box.grounds else []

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
        with self.proof.picture(stream, box):
            if stream.opacity == 1:
                draw_replacedbox(stream, box)
                return
            # As a group, so that its shapes do not show through one another.
            draw_replacedbox(group := stream.add_group(*stream.page_rectangle), box)
            stream.set_alpha(1, stroke=True, fill=True)
            stream.draw_x_object(group.id)

    def draw_lettering(self, stream: Any, box: Any, *others: Any) -> Any:
        """WeasyPrint's `draw_first_line`, which also sets the text in drawings."""
        if not isinstance(box, boxes.TextBox):
            self.proof.add_lettering(stream, box.pango_layout, others[-1])
        return draw_first_line(stream, box, *others)

    def _put_markers_in_flow(self, box: Any) -> None:
        """Positioned boxes are painted last, which would part "4." from its item in copied text."""
        for child in box.children:
            if child.is_outside_marker and isinstance(box, boxes.BlockBox):
                if id(child.style) not in self._marker_styles:
                    static = child.style.copy()
                    static["position"] = "static"
                    self._marker_styles[id(child.style)] = static, child.style
                child.style = self._marker_styles[id(child.style)][0]
            elif not isinstance(child, boxes.LineBox):
                self._put_markers_in_flow(child)

    def draw_inline(self, stream: Any, page: Any, box: Any, *others: Any) -> None:
        """WeasyPrint's function, but a line with slots can be moved as a whole at the stitch."""
        # A positioned or translucent span is painted apart from its line.
        is_loose = isinstance(box, boxes.InlineBox) and not self._open_lines
        if not (is_loose or isinstance(box, boxes.LineBox)) or not any(
            map(_slot_target, _own_text(box))
        ):
            draw_inline_level(stream, page, box, *others)
            return
        index, slots = len(self.slot_lines), list[Slot]()
        align = "left" if is_loose else _alignment(box)
        self.slot_lines.append(SlotLine(self.proof.page, box.position_x, box.width, align, slots))
        self._open_lines.append((index, slots))
        with stream.stacked():
            stream.stream.append(token("line", index))
            draw_inline_level(stream, page, box, *others)
        self._open_lines.pop()

    def draw_text(self, stream: Any, box: Any, offset: float, *_: Any) -> None:
        """WeasyPrint's function, but each distinct run is shaped once: tables repeat themselves.

        No words give way to an ellipsis. The audit reports the text that does not fit.
        """
        style = box.style
        if style["visibility"] != "visible":
            return
        stream.set_color(style["color"])
        self.proof.add_text(stream, box)
        is_stressed = box in self._emphasis and not _slot_target(box)
        if is_stressed and (run := self._shape(stream, box)):
            with self._emphasis.shown(stream, box, run, self.fonts.values()):
                self._show(stream, box, offset)
        else:
            self._show(stream, box, offset)

    def _show(self, stream: Any, box: Any, offset: float) -> None:
        target = _slot_target(box)
        is_plain = box.style["text_decoration_line"] == "none"
        run = self._shape(stream, box) if is_plain or target else None
        if run is None:
            draw_text(stream, box, offset, "clip", "none")
        elif run:
            x, y = box.position_x, box.position_y + box.baseline
            if target is None:
                stream.stream.append(b"BT 1 0 0 -1 %.2f %.2f Tm %b ET" % (x, y, run))
            else:
                index, slots = self._open_lines[-1]
                stream.stream.append(token("slot", index))
                slots.append(self._slot(stream, box, target, x, y))

    def _shape(self, stream: Any, box: Any) -> bytes | None:
        layout = box.pango_layout
        key = (box.text, self._text_styles.number(box.style), layout.justification_spacing)
        if key not in self._runs:
            scratch = Stream.clone(stream)
            layout.reactivate(box.style)
            colour_glyphs = draw_first_line(scratch, box, "clip", "none", Matrix())
            layout.deactivate()
            run = b" ".join(scratch.stream[1:])
            if box.style["letter_spacing"] != "normal" and len(box.text.strip()) > 1:
                # Or a search of the PDF would take the gaps for spaces.
                run = b"/Span<</ActualText%b>>BDC %b EMC" % (pdf_string(box.text), run)
            self._runs[key] = None if colour_glyphs else run
        return self._runs[key]

    def _slot(self, stream: Any, box: Any, target: str, x: float, y: float) -> Slot:
        def shaped(text: str) -> tuple[str, float]:
            sample = box.copy_with_text(text)
            sample.pango_layout, _, _, width, _, _ = split_first_line(
                text, box.style, None, None, 0
            )
            return (self._shape(stream, sample) or b"").decode(), width

        return Slot(
            target=target,
            x=x,
            y=y,
            width=box.width,
            digits=[shaped(str(digit)) for digit in range(10)],
            matrix=list(stream.ctm.values),
            colour=_colour_operators(stream, box.style["color"]),
        )


class _PageStream(Stream):  # type: ignore[misc]
    painter: Painter
    opacity = 1.0
    """Of the translucent boxes around what is being painted."""

    def set_alpha(self, alpha: float, stroke: bool = False, fill: bool | None = None) -> None:
        super().set_alpha(alpha * self.opacity, stroke, fill)

    @contextmanager
    def marked(self, box: Any, _tag: str) -> Iterator[None]:
        structure = self.painter.structure
        number = structure.numbers.get(box)
        if number is None:
            self.stream.append(b"/Artifact BMC")
        else:
            role = structure.owners[number].role.encode()
            self.stream.append(b"/%b<</MCID %d>>BDC" % (role, number))
        yield
        self.stream.append(b"EMC")

    @contextmanager
    def artifact(self) -> Iterator[None]:
        self.stream.append(b"/Artifact BMC")
        yield
        self.stream.append(b"EMC")


def draw_plain_background(stream: Any, background: Any, *others: Any, **named: Any) -> None:
    """WeasyPrint's function, but one flat rectangle needs no clipping paths."""
    if background is None:
        return
    layers = background.layers
    clips = layers[0].clipped_boxes if len(layers) == 1 and layers[0].image is None else None
    if not clips or background.style["box_shadow"] or any(any(r) for c in clips for r in c[4:]):
        draw_background(stream, background, *others, **named)
    elif background.color.alpha:
        with stream.artifact():
            stream.set_color(background.color)
            shapes = b"".join(b"%.2f %.2f %.2f %.2f re " % clip[:4] for clip in clips)
            stream.stream.append(shapes + b"f")


class _UsedFonts(dict[Any, Any]):
    """Names each font after its file, so that all parts agree and can share one subset."""

    def __init__(self, book_fonts: BookFonts) -> None:
        super().__init__()
        self._paths = book_fonts.paths_by_digest

    def __setitem__(self, key: Any, font: Any) -> None:
        file_digest = digest(font.file_content)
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


def _colour_operators(stream: Any, colour: Any) -> str:
    scratch = Stream.clone(stream)
    scratch.set_color(colour)
    # The first sets the opacity, by a name that another part's page may not know.
    return b" ".join(scratch.stream[1:]).decode()


def _link_annotation(box: Any, rectangle: Any) -> Any:
    kind, target = box.link[1]
    words = "".join(b.text for b in box.descendants() if isinstance(b, boxes.TextBox))
    title = box.element.get("aria-label") or (target if kind != "internal" else words.rstrip("0"))
    annotation = pydyf.Dictionary(
        {
            "Type": "/Annot",
            "Subtype": "/Link",
            "Rect": rectangle,
            "Border": pydyf.Array([0, 0, 0]),
            "Contents": pdf_string(title.strip() or target),
        }
    )
    if kind == "internal":
        annotation["Target"] = pdf_string(target)
    else:
        annotation["A"] = pydyf.Dictionary({"S": "/URI", "URI": pydyf.String(target)})
    return annotation


def _alignment(line: Any) -> str:
    """How a line closes up when its slots are filled."""
    align: str = line.style["text_align_all"]
    texts = [box for box in _own_text(line) if box.text.strip()]
    if line.style["direction"] == "rtl":
        # Its texts are not painted from left to right, so they cannot be moved in turn.
        return "fixed" if len(texts) > 1 else {"start": "right", "end": "left"}.get(align, align)
    is_stretched = any(box.justification_spacing for box in _own_text(line))
    return "left" if align == "justify" and not is_stretched else align


def _own_text(box: Any) -> Iterator[Any]:
    """The text of a line, but not that of the blocks within it, which have lines of their own."""
    for child in box.children:
        if isinstance(child, boxes.TextBox):
            yield child
        elif isinstance(child, boxes.InlineBox):
            yield from _own_text(child)


def _slot_target(text: Any) -> str | None:
    is_own = text.element is not None and "::" not in text.element_tag
    return text.element.get("data-slot") if is_own else None
