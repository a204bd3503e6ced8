"""Reads a picture's pixels, for choices that depend on what it shows."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from rulewright.pictures.cleaning.pictures import is_raster

if TYPE_CHECKING:
    from PIL import Image


def read_pixels(data: bytes, ground: str, longest_side: int | None = None) -> Image.Image | None:
    """A checked picture, upright and in RGB or CMYK, with `ground` behind it. None for an SVG."""
    from PIL import Image, ImageOps

    if not is_raster(data):
        return None
    with Image.open(io.BytesIO(data)) as image:
        if longest_side:
            image.draft(None, (longest_side, longest_side))
        picture = ImageOps.exif_transpose(image)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 256)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(
            Image.new("RGBA", picture.size, ground), picture.convert("RGBA")
        )
    if picture.mode not in ("RGB", "CMYK"):
        picture = picture.convert("RGB")
        picture.info.clear()
    if longest_side:
        picture.thumbnail((longest_side, longest_side))
    return picture


def average_colour(picture: Image.Image) -> str:
    from PIL import ImageStat

    return "#" + bytes(map(round, ImageStat.Stat(picture.convert("RGB")).mean)).hex()
