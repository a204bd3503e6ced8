"""Makes transparent pictures opaque, by blending them with whatever is printed behind them."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import pikepdf
import pypdfium2
from fontTools.misc.transform import Transform
from pikepdf import Array, ContentStreamInstruction, Dictionary, Matrix, Name
from PIL import Image

from rulewright.art.pdf_writer import ART_MARK
from rulewright.pdf.geometry import format_operands
from rulewright.pdf.pixels import pixels_of
from rulewright.pdf.press.pictures import store_pixels

MAX_BACKDROP_SIDE = 3000
"""In pixels. This is enough, since a backdrop shows only through half-transparent parts."""
UNBOUNDED_BOX = (-1e5, -1e5, 1e5, 1e5)


@dataclass(frozen=True)
class _Layer:
    """What a page or a form XObject has drawn so far, and the matrix that it began with."""

    instructions: list[Any]
    resources: Any
    matrix: Matrix


def flatten(pdf: pikepdf.Pdf) -> None:
    """Flatten pictures only. Preflight reports other transparency, which needs text rasterised."""
    streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
    for owner in [*streams, *(page.obj for page in pdf.pages)]:
        # A transparency group has no effect once everything is opaque.
        if Name.Group in owner:
            del owner.Group
    if any(Name.SMask in stream for stream in streams):
        names = (Name(f"/Flat{number}") for number in count())
        for page in pdf.pages:
            if content := _flattened_content(pdf, page.obj, Matrix(), [], names):
                page.Contents = pdf.make_stream(content)
        pdf.remove_unreferenced_resources()


def _flattened_content(
    pdf: pikepdf.Pdf, owner: Any, start: Matrix, behind: list[_Layer], names: Iterator[Name]
) -> bytes | None:
    """The new content stream of a page or form XObject, or None if it needs no change.

    A picture that is drawn twice gets two opaque copies, since the backdrops differ.
    """
    if not _draws_masked_image(owner):
        return None
    resources = owner.Resources
    instructions: list[Any] = []
    layers = [*behind, _Layer(instructions, resources, start)]
    matrix, saved = start, []
    for instruction in pikepdf.parse_content_stream(owner):
        operator, replacement = str(instruction.operator), None
        operands: Any = instruction.operands
        if operator == "q":
            saved.append(matrix)
        elif operator == "Q" and saved:
            matrix = saved.pop()
        elif operator == "cm":
            matrix = Matrix(*map(float, operands)) @ matrix
        elif operator == "Do":
            xobject = resources.XObject[operands[0]]
            if Name.SMask in xobject:
                replacement = _opaque_image(pdf, xobject, matrix, layers)
            elif xobject.Subtype == Name.Form:
                inner = Matrix(xobject.get(Name.Matrix, Matrix().as_array())) @ matrix
                if content := _flattened_content(pdf, xobject, inner, layers, names):
                    replacement = pdf.make_stream(content, Dictionary(xobject.stream_dict))
                    replacement.write(content)
        if replacement is not None:
            name = next(names)
            resources.XObject[name] = replacement
            instruction = ContentStreamInstruction(Array([name]), instruction.operator)
        instructions.append(instruction)
    return pikepdf.unparse_content_stream(instructions)


def _draws_masked_image(owner: Any) -> bool:
    calls = pikepdf.parse_content_stream(owner, "Do")
    xobjects = (owner.Resources.XObject[call.operands[0]] for call in calls)
    return any(
        _draws_masked_image(xobject) if xobject.Subtype == Name.Form else Name.SMask in xobject
        for xobject in xobjects
    )


def _opaque_image(pdf: pikepdf.Pdf, image: Any, matrix: Matrix, layers: list[_Layer]) -> Any:
    pixels = pixels_of(pikepdf.PdfImage(image)).convert("RGBA")
    alpha = pixels_of(pikepdf.PdfImage(image.SMask)).convert("L").resize(pixels.size)
    pixels.putalpha(alpha)
    opaque = pdf.make_stream(b"")
    if f"/{ART_MARK}" in image:
        opaque[f"/{ART_MARK}"] = True
    if alpha.getextrema()[0] != 255 and matrix.a * matrix.d != matrix.b * matrix.c:
        pixels = Image.alpha_composite(_backdrop(pdf, layers, matrix, pixels.size), pixels)
        if alpha.getextrema()[0] == 0:
            # A 1-bit mask is not transparency, and keeps text behind the clear parts sharp.
            opaque.Mask = pdf.make_stream(b"")
            store_pixels(opaque.Mask, alpha.point(lambda level: 0 if level else 255, "1"))
    store_pixels(opaque, pixels.convert("RGB"))
    return opaque


def _backdrop(
    pdf: pikepdf.Pdf, layers: list[_Layer], matrix: Matrix, size: tuple[int, int]
) -> Image.Image:
    """Render what lies behind the picture that `matrix` places, at the picture's own size."""
    width, height = (min(side, MAX_BACKDROP_SIDE) for side in size)
    # pikepdf's own inverse has the wrong offset, in the version that Macs can install.
    inverse = Matrix(*Transform(*matrix.shorthand).inverse())
    to_pixels = inverse @ Matrix(width, 0, 0, height, 0, 0)
    scratch = pikepdf.new()
    forms, content = Dictionary(), []
    for index, layer in enumerate(layers):
        forms[f"/Layer{index}"] = scratch.make_stream(
            pikepdf.unparse_content_stream(layer.instructions),
            Subtype=Name.Form,
            BBox=Array(UNBOUNDED_BOX),
            Resources=scratch.copy_foreign(pdf.make_indirect(_used_resources(layer))),
        )
        content.append(
            f"q {format_operands(*(layer.matrix @ to_pixels).shorthand)} cm /Layer{index} Do Q"
        )
    page = scratch.add_blank_page()
    page.MediaBox = Array([0, 0, width, height])
    page.Resources = Dictionary(XObject=forms)
    page.Contents = scratch.make_stream(" ".join(content).encode())
    buffer = io.BytesIO()
    scratch.save(buffer, compress_streams=False)
    with pypdfium2.PdfDocument(buffer.getvalue()) as pdfium:
        drawn: Image.Image = pdfium[0].render().to_pil().convert("RGBA")
    return drawn.resize(size)


def _used_resources(layer: _Layer) -> Any:
    """A layer's resources, without the rest of the book's pictures."""
    drawn = [
        instruction.operands[0]
        for instruction in layer.instructions
        if str(instruction.operator) == "Do"
    ]
    used = Dictionary(layer.resources)
    used.XObject = Dictionary({str(name): layer.resources.XObject[name] for name in drawn})
    return used
