"""Finds the opaque outline of a laid-out picture, for text to follow."""

from __future__ import annotations

import io
from math import ceil
from typing import Any

from PIL import Image, ImageOps
from weasyprint import HTML
from weasyprint.formatting_structure import boxes
from weasyprint.images import RasterImage
from weasyprint.layout.replaced import replacedbox_layout

SAMPLES_ACROSS = 160
LEAST_OPACITY = 24
"""Of 255. A fainter shadow or glow is not part of the outline."""

Row = tuple[float, float, float, float]
"""Top, bottom, left and right."""


def outline_of(block: Any, fetcher: Any, step: float) -> list[Row]:
    """A row for each `step` of the block's picture that is not clear, and one for any caption."""
    image = next((box for box in block.descendants() if isinstance(box, boxes.ReplacedBox)), None)
    if image is None or not (image.width and image.height):
        return []
    # A picture that is limited in height is drawn smaller than its box, or larger and cropped.
    width, height, x, y = replacedbox_layout(image)
    count, head = ceil(height / step), image.content_box_y()
    # Averaging would lose a thin line, such as a spear, so each row takes the most of eight.
    alpha = _opacity(image, fetcher, width, height)
    alpha = alpha.resize((SAMPLES_ACROSS, 8 * count), Image.Resampling.BOX)
    alpha = alpha.point(lambda level: 255 * (level >= LEAST_OPACITY))
    across, down, rows = width / SAMPLES_ACROSS, height / count, []
    for number in range(count):
        top, bottom = (
            max(head, y + number * down),
            min(head + image.height, y + (number + 1) * down),
        )
        found = alpha.crop((0, 8 * number, SAMPLES_ACROSS, 8 * number + 8)).getbbox()
        if found and top < bottom:
            rows.append((top, bottom, x + found[0] * across, x + found[2] * across))
    if any(box.element_tag == "figcaption" for box in block.descendants()):
        foot = block.border_box_y() + block.border_height()
        rows.append((head + image.height, foot, block.position_x, block.position_x + block.width))
    return rows


def _opacity(box: Any, fetcher: Any, width: float, height: float) -> Image.Image:
    address = box.element.get("src", "")
    if isinstance(box.replacement, RasterImage):
        with Image.open(io.BytesIO(fetcher.fetch(address).read())) as image:
            return ImageOps.exif_transpose(image).convert("RGBA").getchannel("A")
    import pypdfium2

    size = f"{width}px {height}px"
    style = f"@page {{ size: {size}; margin: 0; background: url({address!r}) 0 0 / {size} }}"
    pdf = HTML(string=f"<style>{style}</style>", url_fetcher=fetcher).write_pdf()
    with pypdfium2.PdfDocument(pdf) as document:
        drawn: Image.Image = document[0].render(2, fill_color=(0, 0, 0, 0)).to_pil()
        return drawn.convert("RGBA").getchannel("A")
