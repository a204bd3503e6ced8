"""Reads the pixels of an image in a PDF, alike with each version of pikepdf that we allow."""

from __future__ import annotations

from typing import Any

import pikepdf
from pikepdf import Name
from PIL import Image

_AS_STORED = {"apply_decode_array": False, "apply_mask": False}


def pixels_of(image: Any) -> Image.Image:
    """A `PdfImage` or an inline image as it is shown, but without its mask."""
    # Version 9, which Intel Macs have, applies neither and has no such options.
    options = {} if pikepdf.__version__.startswith("9.") else _AS_STORED
    pixels: Image.Image = image.as_pil_image(**options)
    ranges = [float(limit) for limit in image.obj.get(Name.Decode, ())]
    # Pillow knows from a JPEG itself whether its inks are inverted.
    is_jpeg = {"/DCTDecode", "/JPXDecode"} & set(map(str, image.filters))
    if is_jpeg or pixels.mode not in ("L", "RGB", "CMYK") or len(ranges) != 2 * len(pixels.mode):
        return pixels
    pairs = zip(ranges[::2], ranges[1::2], strict=True)
    return pixels.point([round(255 * a + n * (b - a)) for a, b in pairs for n in range(256)])
