"""The width and height of a picture, without reading its pixels."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree import ElementTree

from rulewright.pictures.cleaning.pictures import is_raster
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files

_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_ORIENTATION, _TURNED_ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


class PictureSize(NamedTuple):
    width: float
    height: float
    is_raster: bool
    """If not, the width and height give only its shape."""


def picture_size(files: Files, cache: Cache, path: str) -> PictureSize:
    """For a picture that has been checked."""
    return stored_size(cache, files.identify(path)[1], lambda: files.read_asset(path))


def stored_size(cache: Cache, file_digest: str, read: Callable[[], bytes]) -> PictureSize:
    key = key_of("picture size", file_digest)
    return PictureSize(*cache.remember(key, lambda: _measure(read())))


def _measure(data: bytes) -> PictureSize:
    if is_raster(data):
        from PIL import Image

        with Image.open(io.BytesIO(data)) as image:
            is_turned = image.getexif().get(_ORIENTATION) in _TURNED_ON_ITS_SIDE
            return PictureSize(*(image.size[::-1] if is_turned else image.size), is_raster=True)
    root = ElementTree.fromstring(data)
    stated = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    *_, width, height = 1.0, 1.0, *map(float, _NUMBER.findall(stated))
    return PictureSize(max(width, 1e-6), max(height, 1e-6), is_raster=False)
