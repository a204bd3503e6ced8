"""Cleans a picture of any kind."""

from __future__ import annotations

import re

from rulewright.pictures.cleaning.data_urls import data_url, read_data_url

_RASTER = re.compile(rb"\x89PNG|\xff\xd8|GIF8|RIFF....WEBP", re.DOTALL)
_XML = re.compile(rb"\xff\xfe|\xfe\xff|\x00<|(?:\xef\xbb\xbf)?\s*<")


def is_raster(data: bytes) -> bool:
    return bool(_RASTER.match(data))


def clean_picture(data: bytes) -> bytes:
    """An SVG, a JPEG or a PNG, for a file that has been checked. A font comes back as it is."""
    if is_raster(data):
        from rulewright.pictures.cleaning.raster import clean_raster

        return clean_raster(data)
    if _XML.match(data):
        from rulewright.pictures.cleaning.svg import clean_svg

        return clean_svg(data, clean_data_url)
    return data


def clean_data_url(url: str) -> str:
    return data_url(clean_picture(read_data_url(url)))
