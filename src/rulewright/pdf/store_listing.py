"""Pictures of a PDF's pages, for a store's listing."""

from __future__ import annotations

import pypdfium2
from PIL import Image, ImageOps, ImageStat

from rulewright.pdf.page_pictures import open_pdf, page_picture

LONG_SIDE = 1600
LISTING_SIZE = (630, 500)
"""itch.io's size for a project's cover."""
LISTING_BORDER = 24


def sample_picture(data: bytes, index: int = 0) -> Image.Image:
    with open_pdf(data) as pdf:
        return page_picture(pdf, index, LONG_SIDE)


def sample_pages(data: bytes, count: int) -> list[int]:
    """Of the pages after the first, the one with the most text in each of `count` equal ranges."""
    with pypdfium2.PdfDocument(data) as pdf:
        letters = [page.get_textpage().count_chars() for page in pdf]
    pages = [index for index in range(1, len(letters)) if letters[index]]
    ranges = [pages[len(pages) * n // count : len(pages) * (n + 1) // count] for n in range(count)]
    return [max(indices, key=letters.__getitem__) for indices in ranges if indices]


def listing_picture(cover: Image.Image) -> Image.Image:
    """The whole cover, centred on a darker shade of its average colour."""
    background = tuple(round(level * 0.4) for level in ImageStat.Stat(cover).mean)
    width, height = LISTING_SIZE
    room = (width - 2 * LISTING_BORDER, height - 2 * LISTING_BORDER)
    small = ImageOps.contain(cover, room, Image.Resampling.LANCZOS)
    picture = Image.new("RGB", LISTING_SIZE, background)
    picture.paste(small, ((width - small.width) // 2, (height - small.height) // 2))
    return picture
