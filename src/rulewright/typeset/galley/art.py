"""Gives WeasyPrint the theme's art, as images that are drawn to fit whatever box they are in."""

from __future__ import annotations

from base64 import b64decode
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import pydyf

from rulewright.art.artist import Artist, drawing_size
from rulewright.art.canvas import UNITS_PER_MM
from rulewright.art.pdf_writer import XObject
from rulewright.sources.cache import key_of
from rulewright.theme.art_urls import art_urls
from rulewright.typeset.parts import Part

MM_PER_PIXEL = 25.4 / 96
_urls_in_css = lru_cache(maxsize=8)(art_urls)


@dataclass(frozen=True)
class ArtImage:
    artist: Artist
    url: str
    is_background: bool = False

    def get_intrinsic_size(self, *_: object) -> tuple[None, None, None]:
        return None, None, None

    def draw(self, stream: Any, width: float, height: float, _style: object) -> None:
        if self.is_background:
            # WeasyPrint has made a transparency group for it, which PDF/X-1a forbids.
            del stream.extra["Group"]
        size = drawing_size(width * MM_PER_PIXEL, height * MM_PER_PIXEL)
        name = stream.add_image(_SizedArt(self.artist, self.url, size), False, 1)
        stream.transform(a=width / size[0], d=height / size[1])
        stream.transform(a=1 / UNITS_PER_MM, d=1 / UNITS_PER_MM)
        stream.draw_x_object(name)


@dataclass(frozen=True)
class _SizedArt:
    """WeasyPrint takes it for a raster image, and so stores it once however often it is used."""

    artist: Artist
    url: str
    size: tuple[float, float]

    @property
    def id(self) -> str:
        return key_of(self.url, repr(self.size))

    def get_x_object(self, *_: object) -> Any:
        return _stream(self.artist.form(self.url, *self.size))


def art_images(part: Part) -> dict[str, ArtImage]:
    """By URL, to fill WeasyPrint's cache of images. Any other `art:` URL fails to load."""
    if part.artist is None:
        return {}
    urls = [*_urls_in_css(part.css), *art_urls(part.html)]
    return {url: ArtImage(part.artist, url) for url in urls}


def without_tiled_art(background: Any) -> Any:
    """Art is drawn to fit, so it never repeats. As a pattern, viewers would blur it."""
    layers = [
        layer._replace(image=replace(layer.image, is_background=True), repeat=("no-repeat",) * 2)
        if isinstance(layer.image, ArtImage)
        else layer
        for layer in background.layers
    ]
    return background._replace(layers=layers)


def _stream(xobject: XObject) -> Any:
    extra = pydyf.Dictionary(xobject["entries"])
    if "mask" in xobject:
        extra["SMask"] = _stream(xobject["mask"])
    if "xobjects" in xobject:
        inner = {name: _stream(each) for name, each in xobject["xobjects"].items()}
        shadings = {name: pydyf.Dictionary(each) for name, each in xobject["shadings"].items()}
        extra["Resources"] = pydyf.Dictionary(
            {
                "XObject": pydyf.Dictionary(inner),
                "Shading": pydyf.Dictionary(shadings),
                "Font": None,
            }
        )
    return pydyf.Stream([b64decode(xobject["data"])], extra)
