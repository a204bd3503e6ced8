"""Gathers a page, its styles and its script with all that they need, to work with no network."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterable

from rulewright.diagnostics import Span, fault
from rulewright.render.assets import asset_paths, replace_asset_urls
from rulewright.render.context import Context
from rulewright.render.typefaces import FOLDER as FONTS
from rulewright.render.web.dark import INVERSION, dark_variables
from rulewright.render.web.roll_tables import mark_roll_tables
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest

LONGEST_SIDE = 2000
"""In pixels: twice the width of the text."""
_KEPT_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_UNKNOWN_TO_BROWSERS = (".tif", ".tiff", ".bmp", ".jp2")
_SOURCE_LINE = re.compile(r'(<\w+(?: [\w:-]+(?:="[^"]*")?)*?) data-at="[^"]*"')


def bundle(
    context: Context, name: str, html: str, styles: Iterable[str], scripts: Iterable[str]
) -> dict[str, bytes]:
    """The files of the page `name`, by their paths in the site."""
    files = context.book.files

    def script(path: str) -> str:
        return files.holder(f"templates/{path}").read_text(f"templates/{path}")

    html = mark_roll_tables(_SOURCE_LINE.sub(r"\1", html), context.book.rules)
    dark = context.templates.render(
        "web/dark.css", colours=dark_variables(context.theme.palette), inversion=INVERSION
    )
    css = f"{context.theme.stylesheet('web', *styles)}\n{dark}"
    site = {
        f"{name}.html": replace_asset_urls(html, _site_path).encode(),
        f"{name}.css": replace_asset_urls(css, _site_path).encode(),
        f"{name}.js": "\n".join(map(script, ("web/site.js", *scripts))).encode(),
        "assets/scheme.js": script("web/scheme.js").encode(),
    }
    for path in (*asset_paths(html), *asset_paths(css)):
        site[_site_path(path)] = _for_the_web(context, path)
    for path in files.bundled.walk(FONTS):
        if posixpath.basename(path).startswith("LICENSE"):
            site[f"assets/{posixpath.basename(path)}"] = files.bundled.read_bytes(path)
    return site


def _site_path(path: str) -> str:
    """A name that any host serves as it is, and that cannot lead out of the site."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    suffix = ".png" if suffix.lower() in _UNKNOWN_TO_BROWSERS else suffix.lower()
    words = "-".join([*re.findall(r"[A-Za-z0-9]+", stem[:40]), digest(path.encode())[:8]])
    return f"assets/{words}{re.sub(r'[^a-z0-9.]', '', suffix)}"


def _for_the_web(context: Context, path: str) -> bytes:
    data = context.book.files.holder(path).read_bytes(path)
    suffix = posixpath.splitext(path)[1].lower()
    if suffix not in (*_KEPT_FORMATS, *_UNKNOWN_TO_BROWSERS):
        return data
    key = key_of("web picture", suffix, digest(data))
    if (picture := context.cache.get(key)) is None:
        picture = _reduced(data, suffix, path)
        context.cache.put(key, picture)
    return picture


def _reduced(data: bytes, suffix: str, path: str) -> bytes:
    """A picture at screen size, without the place and time that a camera writes into it."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data)) as image:
            is_fit = max(image.size) <= LONGEST_SIDE and image.mode != "CMYK"
            is_bare = not image.getexif() and "xmp" not in image.info
            moves = getattr(image, "is_animated", False) and image.format != "MPO"
            if suffix in _KEPT_FORMATS and (moves or (is_fit and is_bare)):
                return data
            wanted = _KEPT_FORMATS.get(suffix, "PNG")
            profile = image.info.get("icc_profile") if image.mode.startswith("RGB") else None
            upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):
            upright = upright.point(lambda grey: grey / 256)
        clear = upright.has_transparency_data and wanted != "JPEG"
        picture = upright.convert("RGBA" if clear else "RGB")
        picture.info.clear()
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        picture.save(saved := io.BytesIO(), wanted, quality=88, icc_profile=profile)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise fault(f"`{path}` cannot be read as a picture", Span(path)) from error
    return saved.getvalue()
