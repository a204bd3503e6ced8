"""Prepares pictures for the web: reduced to screen size, and stripped of hidden data."""

from __future__ import annotations

import io
import os
import posixpath
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from math import ceil

from rulewright.diagnostics import Span, fault
from rulewright.pictures.assets import check_asset
from rulewright.pictures.cleaning.pictures import clean_picture, is_raster
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files

LONGEST_SIDE = 2000
"""In pixels: twice the width of the text."""
_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP", ".gif": "GIF"}
MAX_THREADS = 4
"""Kept low, since each thread holds a whole picture in memory."""


def web_assets(files: Files, cache: Cache, paths: Iterable[str]) -> dict[str, bytes]:
    """The bytes to serve for each asset. Fonts are unchanged."""
    served: dict[str, bytes] = {}
    uncached: dict[str, str] = {}
    for path in paths:
        check_asset(files, cache, path)
        if (suffix := _suffix(path)) not in (*_FORMATS, ".svg"):
            served[path] = files.read_asset(path)
            continue
        key = key_of("web picture", suffix, files.identify(path)[1])
        served[path] = cache.get(key) or b""
        if not served[path]:
            uncached[path] = key
    # Pillow lets other threads run while it works. Each reads its own file, and then lets it go.
    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
        pictures = pool.map(lambda path: _web_picture(files.read_asset(path), path), uncached)
        for (path, key), picture in zip(uncached.items(), pictures, strict=True):
            served[path] = picture
            cache.put(key, picture)
    return served


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def _web_picture(data: bytes, path: str) -> bytes:
    """A picture at screen size, without its metadata or any hidden parts."""
    from PIL import Image, ImageOps

    from rulewright.pictures.cleaning.canvas import TooIntricate

    try:
        is_lossless = b"VP8L" in data[:4096]
        if not is_raster(data := clean_picture(data)):
            return data
        wanted = _FORMATS[_suffix(path)]
        with Image.open(io.BytesIO(data)) as image:
            is_small_rgb = max(image.size) <= LONGEST_SIDE and image.mode != "CMYK"
            if is_small_rgb and image.format == wanted and "exif" not in image.info:
                return data
            profile = image.info.get("icc_profile") if image.mode.startswith("RGB") else None
            # A JPEG can be read at a fraction of its size.
            scale = min(1, LONGEST_SIDE / max(image.size))
            image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))
            ImageOps.exif_transpose(image, in_place=True)
            picture: Image.Image = image
        if picture.mode.startswith("I"):
            picture = picture.point(lambda grey: grey / 256)
        if not (is_small_rgb and picture.mode == "P" and wanted == "GIF"):
            has_alpha = picture.has_transparency_data and wanted != "JPEG"
            mode = "RGBA" if has_alpha else "RGB"
            picture = picture if picture.mode == mode else picture.convert(mode)
            picture.info.clear()
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        quality = {"quality": 88, "compress_level": 3, "lossless": is_lossless}
        picture.save(saved := io.BytesIO(), wanted, icc_profile=profile, **quality)
    except (TooIntricate, RecursionError):
        message = f"`{path}` is too intricate to check for hidden parts"
        raise fault(message, Span(path), "save it as a PNG") from None
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise fault(f"`{path}` cannot be read as a picture", Span(path)) from error
    return saved.getvalue()
