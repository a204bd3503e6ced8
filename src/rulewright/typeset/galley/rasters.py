"""Gives WeasyPrint a part's photographs and scans without their pixels, which it would hold."""

from __future__ import annotations

import io
from typing import Any

import pydyf
from msgspec import msgpack
from PIL import Image
from weasyprint import DEFAULT_OPTIONS
from weasyprint.images import RasterImage

from rulewright.pictures.assets import asset_url
from rulewright.pictures.reducing import reduced
from rulewright.pictures.sizes import stored_size
from rulewright.sources.cache import Cache, key_of, user_cache
from rulewright.typeset.galley.resources import AssetFetcher
from rulewright.typeset.parts import Part

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


class LazyRaster(RasterImage):  # type: ignore[misc]
    """It is read only once its printed size is known. What is made of it is cached."""

    def __init__(self, part: Part, path: str, cache: Cache) -> None:
        self._fetcher, self._url, self._store = AssetFetcher(part.assets), asset_url(path), cache
        self.id, self._dpi = part.assets[path][1], part.image_ppi
        self.width, self.height, _ = stored_size(cache, self.id, self._read)
        self.ratio = self.width / self.height

    def _read(self) -> bytes:
        data: bytes = self._fetcher.fetch(self._url).read()
        return data

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> Any:
        size = max(1, round(self.width * dpi_ratio)), max(1, round(self.height * dpi_ratio))
        key = key_of("printed picture", self.id, repr(size), repr(interpolate))
        packed = self._store.remember_bytes(key, lambda: self._encoded(size, interpolate))
        image, *masks = (pydyf.Stream([data], entries) for entries, data in msgpack.decode(packed))
        if masks:
            image.extra["SMask"] = masks[0]
        return image

    def _encoded(self, size: tuple[int, int], interpolate: bool) -> bytes:
        """The entries and the data of its PDF image, and then of its mask if it has one."""
        data = self._read() if size == (self.width, self.height) else reduced(self._read(), size)
        with Image.open(io.BytesIO(data)) as picture:
            raster = RasterImage(picture, self.id, data, None, None, "from-image", DEFAULT_OPTIONS)
            image = raster.get_x_object(interpolate, 1)
        streams = filter(None, [image, image.extra.pop("SMask", None)])
        return msgpack.encode([_entries_and_data(stream) for stream in streams])


def _entries_and_data(stream: Any) -> tuple[dict[str, Any], bytes]:
    entries = {name: getattr(value, "data", value) for name, value in stream.extra.items()}
    return entries, stream.stream[0].data


def raster_images(part: Part) -> dict[str, LazyRaster]:
    """By URL, to fill WeasyPrint's cache of images."""
    paths = [path for path in part.assets if path.lower().endswith(_SUFFIXES)]
    return {asset_url(path): LazyRaster(part, path, user_cache()) for path in paths}
