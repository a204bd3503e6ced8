"""A raster picture with only what shows: no notes, thumbnails, later frames or erased pixels."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator
from typing import Any

from PIL import Image, ImageFilter, ImageOps

_ORIENTATION = 0x0112
_LARGEST_PIXEL = 16
"""In pixels of a mask. A coarser picture is not painted out."""
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_CHUNKS = re.compile(rb"IHDR|PLTE|tRNS|IDAT|IEND|gAMA|cHRM|sRGB|iCCP|cICP|sBIT|pHYs")
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JFIF, _ICC, _ADOBE, _END = 0xE0, 0xE2, 0xEE, 0xD9


def clean_raster(data: bytes) -> bytes:
    """A JPEG stays one, and any other kind becomes a PNG. No visible pixel changes."""
    with Image.open(io.BytesIO(data)) as image:
        orientation = image.getexif().get(_ORIENTATION, 1) if "exif" in image.info else 1
        if image.format in ("JPEG", "MPO"):
            return b"".join(_jpeg_segments(data, orientation))
        repainted = _without_erased_pixels(image)
        if image.format == "PNG" and repainted is None and orientation == 1:
            return b"".join(_png_chunks(data))
        picture = ImageOps.exif_transpose(repainted or image)
    picture.info = {k: v for k, v in picture.info.items() if k in ("transparency", "icc_profile")}
    picture.save(saved := io.BytesIO(), "PNG", compress_level=3)
    return saved.getvalue()


def _without_erased_pixels(image: Image.Image) -> Image.Image | None:
    """The picture without the colours that erasers leave under transparency, if it has any."""
    if not image.has_transparency_data or image.mode.startswith("I"):
        return None
    picture = image.convert("LA" if image.mode in ("L", "LA") else "RGBA")
    erased = picture.getchannel("A").point(lambda alpha: 0 if alpha else 255)
    if sum(map(bool, picture.histogram(erased))) <= len(picture.getbands()):
        return None
    # The colours of visible neighbours, since viewers blend them into the edge.
    weighted = picture.convert(picture.mode[:-1] + "a").filter(ImageFilter.BoxBlur(2))
    filler = weighted.convert(picture.mode)
    filler.putalpha(0)
    picture.paste(filler, mask=erased)
    return picture


def _png_chunks(data: bytes) -> Iterator[bytes]:
    yield _PNG_SIGNATURE
    start, kind = len(_PNG_SIGNATURE), b""
    while start < len(data) and kind != b"IEND":
        end = start + 12 + int.from_bytes(data[start : start + 4])
        kind = data[start + 4 : start + 8]
        if _PNG_CHUNKS.fullmatch(kind):
            yield data[start:end]
        start = end


def _jpeg_segments(data: bytes, orientation: int) -> Iterator[bytes]:
    """Copies the first picture's own segments, so that it is not compressed a second time."""
    yield data[:2]
    if orientation in range(2, 9):
        exif = Image.Exif()
        exif[_ORIENTATION] = orientation
        yield _segment(0xE1, exif.tobytes())
    marker = _JPEG_MARKER.search(data, 2)
    while marker and (kind := marker[0][1]) != _END:
        start = marker.end()
        end = start + int.from_bytes(data[start : start + 2])
        body, marker = data[start + 2 : end], _JPEG_MARKER.search(data, end)
        if kind < _JFIF:
            # The compressed pixels follow a scan's segment, up to the next marker.
            yield data[start - 2 : marker.start() if marker else None]
        elif kind == _JFIF and body.startswith(b"JFIF\0"):
            yield _segment(kind, body[:12] + b"\0\0")  # With a thumbnail of no size.
        elif (kind, body[:5]) in ((_ICC, b"ICC_P"), (_ADOBE, b"Adobe")):
            yield _segment(kind, body)
    yield bytes([0xFF, _END])


def _segment(kind: int, body: bytes) -> bytes:
    return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body


def painted_out(picture: Image.Image, visible: Image.Image, matrix: Any) -> bytes | None:
    """The picture without its unseen pixels, if it has any. `matrix` leads from it to `visible`."""
    upright = ImageOps.exif_transpose(picture)
    reach = math.ceil(max(map(abs, matrix[:4])))
    if reach > _LARGEST_PIXEL or upright.mode.startswith("I"):
        return None
    xx, xy, yx, yy, dx, dy = matrix
    mask = _grown(visible, reach).transform(
        upright.size, Image.Transform.AFFINE, (xx, yx, dx, xy, yy, dy)
    )
    unseen = ImageOps.invert(_grown(mask, 2))
    if unseen.getbbox() is None:
        return None
    if upright.mode in ("P", "1"):
        upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    upright.paste(Image.new("RGB", upright.size, "grey").convert(upright.mode), mask=unseen)
    profile = picture.info.get("icc_profile")
    upright.save(saved := io.BytesIO(), picture.format, quality=95, icc_profile=profile)
    return saved.getvalue()


def _grown(mask: Image.Image, pixels: int) -> Image.Image:
    for radius in ((pixels, 0), (0, pixels)):
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda value: 255 if value else 0)
    return mask
