"""Pictures of a finished PDF's pages, with their form fields drawn."""

from __future__ import annotations

import io

import pypdfium2
from PIL import Image


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    return document


def page_picture(document: pypdfium2.PdfDocument, index: int, long_side: int) -> Image.Image:
    page = document[index]
    # PDFium rounds the size up, so ask for slightly less.
    picture: Image.Image = page.render(scale=(long_side - 0.01) / max(page.get_size())).to_pil()
    return picture.convert("RGB")


def png(picture: Image.Image, compression: int = 6) -> bytes:
    picture.save(saved := io.BytesIO(), "PNG", compress_level=compression)
    return saved.getvalue()
