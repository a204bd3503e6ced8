"""Makes sure that a picture's file will print, and is safe to put on a web page."""

from __future__ import annotations

import io
import re
import warnings
from functools import cache
from xml.etree import ElementTree

from rulewright.diagnostics import Span, fault
from rulewright.pictures.cleaning.data_urls import read_data_url
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import Files

MAX_PIXELS = 80_000_000
MAX_SVG_SHAPES = 200_000
"""Each `use` element counts as all the shapes that it draws."""
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_DAMAGED = "is damaged, or is not a picture"
_FETCHES = re.compile(r"""@import|url\(\s*+["']?+(?!#|data:)""", re.IGNORECASE)


def check_picture(files: Files, cache: Cache, path: str, span: Span | None) -> None:
    _, file_digest = files.identify(path, span)
    if path.lower().endswith(SUFFIXES):
        check = _svg_problem if path.lower().endswith(".svg") else _raster_problem
        key = key_of("picture", file_digest, check.__name__)
        problem = cache.remember(key, lambda: check(files.read_asset(path, span)))
    else:
        problem = "is not a PNG, JPEG, GIF, WebP or SVG file"
    if problem:
        raise fault(f"`{path}` {problem}", span or Span(path))


def svg_text(data: bytes) -> str:
    """The text in an SVG picture that has passed `check_picture`."""
    texts = ElementTree.fromstring(data).iterfind(".//{*}text")
    return " ".join(words for text in texts for words in text.itertext())


def data_url_problem(url: str) -> str:
    """What is wrong with the picture in a `data:` URL, or an empty string."""
    try:
        data = read_data_url(url)
    except ValueError:
        return _DAMAGED
    return _svg_problem(data) if url.startswith("data:image/svg+xml") else _raster_problem(data)


def _raster_problem(data: bytes) -> str:
    from PIL import Image, ImageFile

    # Importing WeasyPrint makes Pillow accept truncated files, for the whole process.
    was_lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    too_large = f"has more than {MAX_PIXELS // 10**6} million pixels"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                return too_large
            image.draft(None, (1, 1))
            image.load()
    except Image.DecompressionBombError:
        return too_large
    except (OSError, ValueError, SyntaxError):
        return _DAMAGED
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = was_lenient
    return ""


def _svg_problem(data: bytes) -> str:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return _DAMAGED
    if root.tag.rpartition("}")[2] != "svg":
        return "is not an SVG picture"
    with_fallback = {first for switch in root.iterfind(".//{*}switch") for first in switch[:-1]}
    for element in root.iter():
        tag = element.tag.rpartition("}")[2].lower()
        attributes = {k.rpartition("}")[2].lower(): v for k, v in element.attrib.items()}
        if tag in ("script", "iframe", "embed", "object") or any(
            name.startswith("on") or "javascript:" in re.sub(r"\s", "", value.lower())
            for name, value in attributes.items()
        ):
            return "holds a script"
        address = attributes.get("src") or (attributes.get("href") if tag != "a" else "") or "#"
        styles = " ".join([element.text or "" if tag == "style" else "", *attributes.values()])
        if not address.startswith(("#", "data:image/")) or _FETCHES.search(styles):
            return "refers to another file; embed that in it"
        is_unprinted = tag in ("flowroot", "foreignobject") and element not in with_fallback
        if is_unprinted and "".join(element.itertext()).strip():
            return "has flowed or HTML text, which would not print; convert it to plain text"
        if address.startswith("data:") and (problem := data_url_problem(address)):
            return f"holds a picture that {problem}"
    try:
        if _count_shapes(root) > MAX_SVG_SHAPES:
            return f"draws more than {MAX_SVG_SHAPES:,} shapes; save it as a PNG"
    except RecursionError:
        return "is nested too deeply, or uses a shape inside itself"
    return ""


def _count_shapes(root: ElementTree.Element) -> int:
    named = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def count(element: ElementTree.Element) -> int:
        used = [
            named[value]
            for name, value in element.attrib.items()
            if element.tag.endswith("use") and name.endswith("href") and value in named
        ]
        return 1 + sum(map(count, [*element, *used]))

    return count(root)
