"""Makes see-through pictures opaque, by mixing in whatever is printed behind them."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import pikepdf
import pypdfium2
from pikepdf import Array, ContentStreamInstruction, Dictionary, Matrix, Name
from PIL import Image

from rulewright.pdf.press.geometry import numbers
from rulewright.pdf.press.pictures import store_pixels

BACKDROP_SIDE = 3000
"""The most pixels that a backdrop is drawn with; it shows only through a picture's soft parts."""
EVERYWHERE = (-1e5, -1e5, 1e5, 1e5)


@dataclass(frozen=True)
class _Layer:
    """What a page or a form has drawn so far, and the matrix that it began with."""

    steps: list[Any]
    resources: Any
    matrix: Matrix


def flatten(pdf: pikepdf.Pdf) -> None:
    """Other transparency is left for preflight to report: only rasterising text would remove it."""
    streams = [thing for thing in pdf.objects if isinstance(thing, pikepdf.Stream)]
    for holder in [*streams, *(page.obj for page in pdf.pages)]:
        # A group changes nothing unless something in it or over it is see-through.
        if Name.Group in holder:
            del holder.Group
    if any(Name.SMask in stream for stream in streams):
        names = (Name(f"/Flat{number}") for number in count())
        for page in pdf.pages:
            if content := _flattened(pdf, page.obj, Matrix(), [], names):
                page.Contents = pdf.make_stream(content)
        pdf.remove_unreferenced_resources()


def _flattened(
    pdf: pikepdf.Pdf, holder: Any, start: Matrix, behind: list[_Layer], names: Iterator[Name]
) -> bytes | None:
    """New content for a page or a form, if it needs any. Each placing gets a copy of its own."""
    if not _draws_see_through_picture(holder):
        return None
    resources = holder.Resources
    steps: list[Any] = []
    layers = [*behind, _Layer(steps, resources, start)]
    matrix, saved = start, []
    for step in pikepdf.parse_content_stream(holder):
        operator, replacement = str(step.operator), None
        operands: Any = step.operands
        if operator == "q":
            saved.append(matrix)
        elif operator == "Q" and saved:
            matrix = saved.pop()
        elif operator == "cm":
            matrix = Matrix(*map(float, operands)) @ matrix
        elif operator == "Do":
            drawing = resources.XObject[operands[0]]
            if Name.SMask in drawing:
                replacement = _opaque(pdf, drawing, matrix, layers)
            elif drawing.Subtype == Name.Form:
                inner = Matrix(drawing.get(Name.Matrix, Matrix().as_array())) @ matrix
                if content := _flattened(pdf, drawing, inner, layers, names):
                    replacement = pdf.make_stream(content, drawing.stream_dict.copy())
                    replacement.write(content)
        if replacement is not None:
            name = next(names)
            resources.XObject[name] = replacement
            step = ContentStreamInstruction(Array([name]), step.operator)
        steps.append(step)
    return pikepdf.unparse_content_stream(steps)


def _draws_see_through_picture(holder: Any) -> bool:
    calls = pikepdf.parse_content_stream(holder, "Do")
    drawings = (holder.Resources.XObject[call.operands[0]] for call in calls)
    return any(
        _draws_see_through_picture(drawing)
        if drawing.Subtype == Name.Form
        else Name.SMask in drawing
        for drawing in drawings
    )


def _opaque(pdf: pikepdf.Pdf, image: Any, matrix: Matrix, layers: list[_Layer]) -> Any:
    pixels = pikepdf.PdfImage(image).as_pil_image().convert("RGBA")
    alpha = pixels.getchannel("A")
    opaque = pdf.make_stream(b"")
    if alpha.getextrema()[0] != 255 and matrix.a * matrix.d != matrix.b * matrix.c:
        pixels = Image.alpha_composite(_backdrop(pdf, layers, matrix, pixels.size), pixels)
        if alpha.getextrema()[0] == 0:
            # A stencil is not transparency, and it leaves what is behind the clear parts sharp.
            opaque.Mask = pdf.make_stream(b"")
            store_pixels(opaque.Mask, alpha.point(lambda level: 0 if level else 255, "1"))
    store_pixels(opaque, pixels.convert("RGB"))
    return opaque


def _backdrop(
    pdf: pikepdf.Pdf, layers: list[_Layer], matrix: Matrix, size: tuple[int, int]
) -> Image.Image:
    """The layers as seen through the picture's frame, a pixel for each of its pixels."""
    width, height = (min(side, BACKDROP_SIDE) for side in size)
    to_pixels = matrix.inverse() @ Matrix(width, 0, 0, height, 0, 0)
    scratch = pikepdf.new()
    forms, content = Dictionary(), []
    for index, layer in enumerate(layers):
        forms[f"/Layer{index}"] = scratch.make_stream(
            pikepdf.unparse_content_stream(layer.steps),
            Subtype=Name.Form,
            BBox=Array(EVERYWHERE),
            Resources=scratch.copy_foreign(pdf.make_indirect(_used_by(layer))),
        )
        content.append(f"q {numbers(*(layer.matrix @ to_pixels).shorthand)} cm /Layer{index} Do Q")
    page = scratch.add_blank_page()
    page.MediaBox = Array([0, 0, width, height])
    page.Resources = Dictionary(XObject=forms)
    page.Contents = scratch.make_stream(" ".join(content).encode())
    buffer = io.BytesIO()
    scratch.save(buffer, compress_streams=False)
    with pypdfium2.PdfDocument(buffer.getvalue()) as viewer:
        drawn: Image.Image = viewer[0].render().to_pil().convert("RGBA")
    return drawn.resize(size)


def _used_by(layer: _Layer) -> Any:
    """A layer's resources, without the rest of the book's pictures."""
    drawn = [step.operands[0] for step in layer.steps if str(step.operator) == "Do"]
    used = layer.resources.copy()
    used.XObject = Dictionary({str(name): layer.resources.XObject[name] for name in drawn})
    return used
