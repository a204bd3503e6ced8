"""Gathers a page, its styles and its script with all that they need, to work with no network."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterable

from rulewright.diagnostics import Span, fault
from rulewright.render.assets import asset_paths, check_asset, replace_asset_urls
from rulewright.render.context import Context
from rulewright.render.typefaces import FOLDER as FONTS
from rulewright.render.web.dark import INVERSION, dark_variables
from rulewright.render.web.fonts import with_needed_fonts
from rulewright.render.web.roll_tables import mark_roll_tables
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest

LONGEST_SIDE = 2000
"""In pixels: twice the width of the text."""
_KEPT_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
PAGE = "templates/web/page.html"
_OPENING = re.compile(
    r'<!doctype html>\s*<html lang="[^"<>]*">\s*<head>\s*<meta charset="utf-8">\s*'
    r'<meta http-equiv="Content-Security-Policy" content="(?P<policy>[^"]*)">'
)
_SOURCE_LINE = re.compile(r'(<\w+(?: [\w:-]+(?:="[^"]*")?)*?) data-at="[^"]*"')


def bundle(
    context: Context, name: str, html: str, styles: Iterable[str], scripts: Iterable[str]
) -> dict[str, bytes]:
    """The files of the page `name`, by their paths in the site."""
    files = context.book.files

    def script(path: str) -> str:
        # Ours alone: a project's templates may not bring code.
        return files.bundled.read_text(f"templates/{path}")

    _check_policy(html, files.bundled.read_text(PAGE))
    html = mark_roll_tables(_SOURCE_LINE.sub(r"\1", html), context.book.rules)
    dark = context.templates.render(
        "web/dark.css", colours=dark_variables(context.theme.palette), inversion=INVERSION
    )
    # The book's own styles may set anything in any font.
    theme = context.theme if context.book.manifest.css else with_needed_fonts(context.theme, html)
    css = f"{theme.stylesheet('web', *styles)}\n{dark}"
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


def _check_policy(html: str, our_page: str) -> None:
    """The policy is what stops a script in a project's own template, so it has to come first."""
    ours, theirs = _OPENING.search(our_page), _OPENING.match(html.lstrip())
    assert ours
    if not theirs or theirs["policy"] != ours["policy"]:
        raise fault(
            "a web page must open as the bundled one does, up to its Content-Security-Policy",
            hint=f"extend `web/page.html`, or copy those five lines from our {PAGE}",
        )


def _site_path(path: str) -> str:
    """A name that any host serves as it is, and that cannot lead out of the site."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    words = "-".join([*re.findall(r"[A-Za-z0-9]+", stem[:40]), digest(path.encode())[:8]])
    return f"assets/{words}{re.sub(r'[^a-z0-9.]', '', suffix.lower())}"


def _for_the_web(context: Context, path: str) -> bytes:
    check_asset(context.book.files, context.cache, path)
    data = context.book.files.read_asset(path)
    suffix = posixpath.splitext(path)[1].lower()
    if suffix not in _KEPT_FORMATS:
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
            if moves or (is_fit and is_bare):
                return data
            wanted = _KEPT_FORMATS[suffix]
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
