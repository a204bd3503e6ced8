"""Puts pixels into a PDF's image objects."""

from __future__ import annotations

import io
import zlib
from collections.abc import Callable

import pikepdf
from pikepdf import Name
from PIL import Image

DEVICE_SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
QUICK_COMPRESSION = 3
JPEG_QUALITY = 95


def store_pixels(image: pikepdf.Object, pixels: Image.Image) -> None:
    """Replace an image's data, without loss."""
    image.write(zlib.compress(pixels.tobytes(), QUICK_COMPRESSION), filter=Name.FlateDecode)
    _describe(image, pixels)


def store_photograph(
    image: pikepdf.Object, pixels: Image.Image, is_acceptable: Callable[[Image.Image], bool]
) -> None:
    """The same as a JPEG, which is far smaller, if what it decodes to `is_acceptable`.

    JPEG's noise can put back ink that a limit has taken out.
    """
    pixels.save(jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY, subsampling=0)
    if not is_acceptable(Image.open(jpeg)):
        store_pixels(image, pixels)
        return
    image.write(jpeg.getvalue(), filter=Name.DCTDecode)
    _describe(image, pixels)
    if pixels.mode == "CMYK":
        # Such a JPEG holds each ink inverted.
        image.Decode = pikepdf.Array([1, 0] * 4)


def _describe(image: pikepdf.Object, pixels: Image.Image) -> None:
    image.Type, image.Subtype = Name.XObject, Name.Image
    image.Width, image.Height = pixels.size
    if pixels.mode == "1":
        image.ImageMask, image.BitsPerComponent = True, 1
    else:
        image.ColorSpace, image.BitsPerComponent = DEVICE_SPACES[pixels.mode], 8
    if Name.Decode in image:
        del image.Decode
