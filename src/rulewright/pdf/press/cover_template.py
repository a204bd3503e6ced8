"""Finds the cover's place on a printer's template, and puts the cover there."""

from __future__ import annotations

import os
import threading
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

import pikepdf
import pypdfium2
from pikepdf import Name
from PIL import Image, ImageChops, ImageDraw

from rulewright.diagnostics import Span, fault
from rulewright.pdf.geometry import Rect, bleed_of, format_operands
from rulewright.pdf.preflight.messages import format_length
from rulewright.pdf.press.pictures import store_pixels
from rulewright.project.paper import INCH, Paper
from rulewright.project.printing import TRIM_TOLERANCE, WIDEST_SPINE
from rulewright.typeset.pool.limits import limit_memory
from rulewright.typeset.pool.worker import process_pool

PIXELS_PER_POINT = 300 / INCH
LARGEST_SHEET = 40 * INCH
MOST_SECONDS = 60
LEAST_CHROMA = 12
"""Out of 255. A template marks the cover in pale colours, and has its notes in black."""


@dataclass(frozen=True)
class CoverTemplate:
    """Lengths are in points, from the sheet's top left corner."""

    sheet: Paper
    pixels: Image.Image
    left: float
    top: float
    """The corner of the cover's bleed."""
    spine: float


def read_template(
    data: bytes,
    span: Span,
    faces: Paper,
    spine: float | None = None,
    corner: tuple[float, float] | None = None,
) -> CoverTemplate:
    """`faces` is the size of the cover with its bleed and no spine. The template is measured for
    whichever of `spine` and `corner` the author has not given."""
    sheet, pixels = _rendered_apart(data, span)
    if corner is None or spine is None:
        left, top, measured = _measure(sheet, pixels, faces, span)
        if spine is not None and abs(spine - measured) > TRIM_TOLERANCE:
            message = f"this template has a spine of {format_length(measured)}, "
            message += f"but `spine` is {format_length(spine)}"
            raise fault(message, span, "remove `spine`, or get a new template")
        corner, spine = corner or (left, top), measured if spine is None else spine
    beyond = corner[0] + faces.width + spine - sheet.width, corner[1] + faces.height - sheet.height
    if max(beyond) > TRIM_TOLERANCE:
        message = f"the cover runs {format_length(max(beyond))} off this template"
        raise fault(message, span, "measure `cover_at` again, or get a template for this book")
    return CoverTemplate(sheet, pixels, *corner, spine)


def _rendered_apart(data: bytes, span: Span) -> tuple[Paper, Image.Image]:
    """In a process of its own, since a small PDF can ask for endless work that nothing can stop."""
    try:
        with process_pool(1, limit_memory) as pool:
            return pool.submit(_rendered, data, span, MOST_SECONDS).result()
    except (BrokenProcessPool, MemoryError) as error:
        message = "this template takes too much time or memory to draw"
        raise fault(message, span, "download it again, or set `spine` in its place") from error


def _rendered(data: bytes, span: Span, seconds: float) -> tuple[Paper, Image.Image]:
    watchdog = threading.Timer(seconds, os._exit, [1])
    watchdog.start()
    hint = "download the printer's cover template as a PDF"
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            sheet = Paper(*pdf[0].get_size())
            if max(sheet.width, sheet.height) > LARGEST_SHEET:
                raise fault("this page is too large to be a cover template", span, hint)
            return sheet, pdf[0].render(scale=PIXELS_PER_POINT).to_pil().convert("RGB")
    except pypdfium2.PdfiumError as error:
        raise fault("this file is damaged, or is not a PDF", span, hint) from error
    finally:
        watchdog.cancel()


def _measure(
    sheet: Paper, pixels: Image.Image, faces: Paper, span: Span
) -> tuple[float, float, float]:
    """The bleed's left and top, and the spine: of the coloured area, or else of the sheet."""
    (left, right), (top, bottom) = _coloured_area(pixels, faces)
    for x, y, size in (left, top, Paper(right - left, bottom - top)), (0.0, 0.0, sheet):
        spine = size.width - faces.width
        is_as_high = abs(size.height - faces.height) <= TRIM_TOLERANCE
        if is_as_high and -TRIM_TOLERANCE <= spine <= WIDEST_SPINE:
            return x, y, max(0.0, spine)
    raise fault(
        f"this template has no place for a cover that is {format_length(faces.height)} high",
        span,
        "get the template for this book's paper size; or set `spine`, and give the distance from "
        "the sheet's left and top edges to the bleed, as in `cover_at: [2in, 0.5in]`",
    )


def _coloured_area(pixels: Image.Image, faces: Paper) -> list[tuple[float, float]]:
    """Its extent across and down. Small patches, such as a key to the colours, are left out."""
    red, green, blue = pixels.split()
    chroma = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(red, blue))
    coloured = chroma.point(lambda level: 255 * (level >= LEAST_CHROMA))
    extents = []
    for size, across, least in (
        ((coloured.width, 1), coloured.height, faces.height / 2),
        ((1, coloured.height), coloured.width, faces.width / 2),
    ):
        shares = coloured.resize(size, Image.Resampling.BOX).tobytes()
        lines = [n for n, s in enumerate(shares) if s / 255 * across >= least * PIXELS_PER_POINT]
        first, last = (lines[0], lines[-1] + 1) if lines else (0, 0)
        extents.append((first / PIXELS_PER_POINT, last / PIXELS_PER_POINT))
    return extents


def place_on_template(pdf: pikepdf.Pdf, template: CoverTemplate) -> None:
    """Enlarge the cover's page to the sheet, with the template's notes and marks around the cover.

    They are kept as a grey picture, so that nothing in the template can spoil the file's PDF/X.
    """
    [page] = pdf.pages
    bleed, size = bleed_of(page), template.sheet
    if max(size.width - bleed.size.width, size.height - bleed.size.height) <= TRIM_TOLERANCE:
        return
    sheet = Rect.at(bleed.left - template.left, bleed.top + template.top - size.height, size)
    notes = template.pixels.convert("L")
    right, bottom = template.left + bleed.size.width, template.top + bleed.size.height
    covered = template.left - 1, template.top - 1, right + 1, bottom + 1
    ImageDraw.Draw(notes).rectangle([edge * PIXELS_PER_POINT for edge in covered], fill=255)
    store_pixels(picture := pdf.make_stream(b""), notes)
    name = page.add_resource(picture, Name.XObject, Name.CoverTemplate)
    matrix = format_operands(size.width, 0, 0, size.height, sheet.left, sheet.bottom)
    page.contents_add(f"q {matrix} cm {name} Do Q q {bleed.clip()}\n".encode(), prepend=True)
    page.contents_add(b"\nQ")
    page.BleedBox, page.MediaBox = bleed.array(), sheet.array()
