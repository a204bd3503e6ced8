"""Pictures of a PDF's pages, for a store's listing."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageOps, ImageStat

from rulewright.pdf.page_pictures import open_pdf, page_picture

LONG_SIDE = 1600
LISTING_SIZE = (630, 500)
"""itch.io's size for a project's cover."""
LISTING_BORDER = 24


def sample_picture(data: bytes, indices: Sequence[int] = (0,)) -> Image.Image:
    """These pages side by side, from left to right."""
    with open_pdf(data) as pdf:
        pages = [page_picture(pdf, index, LONG_SIDE) for index in indices]
    width, height = pages[0].size
    picture = Image.new("RGB", (width * len(pages), height), "white")
    for position, page in enumerate(pages):
        picture.paste(page, (position * width, 0))
    return picture


def listing_picture(cover: Image.Image) -> Image.Image:
    """The whole cover, centred on a darker shade of its average colour."""
    background = tuple(round(level * 0.4) for level in ImageStat.Stat(cover).mean)
    width, height = LISTING_SIZE
    room = (width - 2 * LISTING_BORDER, height - 2 * LISTING_BORDER)
    small = ImageOps.contain(cover, room, Image.Resampling.LANCZOS)
    picture = Image.new("RGB", LISTING_SIZE, background)
    picture.paste(small, ((width - small.width) // 2, (height - small.height) // 2))
    return picture
