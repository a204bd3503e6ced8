"""Pictures that are written into a page or an SVG file as `data:` URLs."""

from __future__ import annotations

import base64
import re
from urllib.parse import unquote_to_bytes

_DATA_URL = re.compile(r"data:image/[\w+.-]+(?:;[\w=-]+)*?(;base64)?,(.*)", re.DOTALL)


def read_data_url(url: str) -> bytes:
    """The picture's bytes. Raises `ValueError` if the URL is damaged."""
    if not (found := _DATA_URL.fullmatch(url)):
        raise ValueError("not a picture's URL")
    data = unquote_to_bytes(found[2])
    return base64.b64decode(data + b"==") if found[1] else data


def data_url(picture: bytes) -> str:
    """The URL of a picture that has been cleaned, and so is a PNG, a JPEG or an SVG."""
    kind = {b"\x89": "png", b"\xff": "jpeg"}.get(picture[:1], "svg+xml")
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
