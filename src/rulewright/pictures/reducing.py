"""Makes a picture no larger than its place on the page needs."""

from __future__ import annotations

import io

from PIL import Image, ImageOps

JPEG_QUALITY = 85


def reduced(data: bytes, size: tuple[int, int]) -> bytes:
    """A cleaned JPEG or PNG, upright and at this size."""
    with Image.open(io.BytesIO(data)) as image:
        kind = image.format
        # A JPEG can be read at a fraction of its size, which saves most of the time and memory.
        share = max(size) / max(image.size)
        image.draft(None, (round(image.width * share) or 1, round(image.height * share) or 1))
        picture = ImageOps.exif_transpose(image)
    if picture.mode in ("P", "1") or "transparency" in picture.info:
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture = picture.resize(size, reducing_gap=2.0)
    picture.info.clear()
    picture.save(saved := io.BytesIO(), kind, quality=JPEG_QUALITY, compress_level=1)
    return saved.getvalue()
