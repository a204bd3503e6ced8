"""Puts pixels into a PDF's image objects."""

from __future__ import annotations

import zlib

import pikepdf
from pikepdf import Name
from PIL import Image

DEVICE_SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
QUICK_COMPRESSION = 3


def store_pixels(image: pikepdf.Object, pixels: Image.Image) -> None:
    """Replace an image's data, without loss: JPEG would put back ink that a limit has taken out."""
    image.write(zlib.compress(pixels.tobytes(), QUICK_COMPRESSION), filter=Name.FlateDecode)
    image.Type, image.Subtype = Name.XObject, Name.Image
    image.Width, image.Height = pixels.size
    if pixels.mode == "1":
        image.ImageMask, image.BitsPerComponent = True, 1
    else:
        image.ColorSpace, image.BitsPerComponent = DEVICE_SPACES[pixels.mode], 8
    if Name.Decode in image:
        del image.Decode
