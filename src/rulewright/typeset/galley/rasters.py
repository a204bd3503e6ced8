"""Gives WeasyPrint a part's photographs and scans without their pixels, which it would hold."""

from __future__ import annotations

import io
from typing import Any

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
    """It is read only once its printed size is known. The reduced picture is cached."""

    def __init__(self, part: Part, path: str, cache: Cache) -> None:
        self._fetcher, self._url, self._store = AssetFetcher(part.assets), asset_url(path), cache
        self.id, self._dpi = part.assets[path][1], part.image_ppi
        self.width, self.height, _ = stored_size(cache, self.id, self._read)
        self.ratio = self.width / self.height

    def _read(self) -> bytes:
        data: bytes = self._fetcher.fetch(self._url).read()
        return data

    def _reduced(self, share: float) -> bytes:
        size = max(1, round(self.width * share)), max(1, round(self.height * share))
        key = key_of("reduced picture", self.id, repr(size))
        if (data := self._store.get(key)) is None:
            self._store.put(key, data := reduced(self._read(), size))
        return data

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> Any:
        data = self._read() if dpi_ratio == 1 else self._reduced(dpi_ratio)
        with Image.open(io.BytesIO(data)) as picture:
            image = RasterImage(picture, self.id, data, None, None, "from-image", DEFAULT_OPTIONS)
            return image.get_x_object(interpolate, 1)


def raster_images(part: Part) -> dict[str, LazyRaster]:
    """By URL, to fill WeasyPrint's cache of images."""
    paths = [path for path in part.assets if path.lower().endswith(_SUFFIXES)]
    return {asset_url(path): LazyRaster(part, path, user_cache()) for path in paths}
