"""Finds the picture that a chapter names, and makes sure that it will print."""

from __future__ import annotations

import base64
import io
import posixpath
import re
import unicodedata
import warnings
from collections.abc import Mapping
from functools import cached_property
from urllib.parse import unquote
from xml.etree import ElementTree

from rulewright.diagnostics import Span, fault
from rulewright.render.assets import asset_url
from rulewright.render.context import Context
from rulewright.sources.cache import key_of
from rulewright.sources.files import beside, digest

MAX_PIXELS = 80_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_INLINE = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,([A-Za-z0-9+/]*={0,2})")
_REMOTE = re.compile(r"[A-Za-z][\w+.-]*:|//")
_FETCHES = re.compile(r"""@import|url\(\s*+["']?+(?!#|data:)""", re.IGNORECASE)
_OBSIDIAN_SIZE = re.compile(r"(?:^|\|) *([0-9]{1,4})(?:x[0-9]+)? *$")
_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?(%|px|pt|mm|cm|in|em|)")


class Pictures:
    def __init__(self, context: Context) -> None:
        self._book, self._cache = context.book, context.cache
        self._flaws: dict[str, str] = {}

    def address(self, name: str, span: Span) -> str:
        """The `src` for a picture named in the file that `span` is in."""
        if inline := _INLINE.fullmatch(name):
            data = base64.b64decode(inline[1].rstrip("=")[: len(inline[1]) // 4 * 4] + "==")
            if flaw := self._flaw(data, is_svg=False):
                raise fault(f"this picture {flaw}", span)
            return name
        if not name or _REMOTE.match(name):
            hint = "save a copy in the book's folder, and name that"
            raise fault(f"the picture `{name[:80]}` is not a file of the project", span, hint)
        return asset_url(self.checked(self._found(name, span), span))

    def checked(self, path: str, span: Span | None) -> str:
        if path not in self._flaws:
            data = self._book.files.read_bytes(path, span)
            if path.lower().endswith(SUFFIXES):
                self._flaws[path] = self._flaw(data, path.lower().endswith(".svg"))
            else:
                self._flaws[path] = "is not a PNG, JPEG, GIF, WebP or SVG file"
        if self._flaws[path]:
            raise fault(f"`{path}` {self._flaws[path]}", span)
        return path

    def _flaw(self, data: bytes, is_svg: bool) -> str:
        check = _svg_flaw if is_svg else _raster_flaw
        key = key_of("picture", digest(data), str(is_svg))
        return str(self._cache.remember(key, lambda: check(data)))

    def _found(self, name: str, span: Span) -> str:
        """Beside the chapter, in the book's folder, or as Obsidian has it, anywhere below that."""
        book = self._book
        decoded = unicodedata.normalize("NFC", unquote(re.sub(r"[?#].*", "", name)))
        if name.startswith("/"):
            places = [book.location.path(decoded.lstrip("/")), posixpath.normpath(decoded[1:])]
        else:
            places = [
                beside(span.path, decoded),
                beside(span.path, name),
                book.location.path(decoded),
            ]
        for path in places:
            if (path == places[0] or not path.startswith("..")) and book.files.is_file(path, span):
                return path
        alike = [
            path for path in self._all if f"/{path}".casefold().endswith(f"/{decoded}".casefold())
        ]
        return alike[0] if len(alike) == 1 else places[0]

    @cached_property
    def _all(self) -> list[str]:
        paths = self._book.files.walk(self._book.location.folder)
        return [unicodedata.normalize("NFC", p) for p in paths if p.lower().endswith(SUFFIXES)]


def alt_and_style(attributes: Mapping[str, str], caption: str, span: Span) -> dict[str, str]:
    """A picture always has a description: a tagged PDF needs one."""
    alt, width = attributes.get("alt", ""), attributes.get("width", "")
    if (size := _OBSIDIAN_SIZE.search(alt)) and ("|" in alt or "data-note" in attributes):
        alt, width = alt[: size.start()], size[1]
    if styled := re.search(r"(?<![\w-])width: ?([^;]*)", attributes.get("style", "")):
        width = styled[1]
    name = unquote(attributes.get("data-note") or attributes.get("src", ""))
    stem = "" if name.startswith("data:") else posixpath.splitext(posixpath.basename(name))[0]
    described = {"alt": alt.strip() or caption or re.sub("[-_]", " ", stem) or "image"}
    if width.strip() in ("", "auto"):
        return described
    found = _WIDTH.fullmatch(width.strip())
    if not found or not float(found[1]):
        raise fault(f"`{width}` is not a width", span, "write one such as `50%` or `4cm`")
    return described | {"style": f"width: {found[1]}{found[2] or 'px'}"}


def _raster_flaw(data: bytes) -> str:
    from PIL import Image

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
        return "is damaged, or is not a picture"
    return ""


def _svg_flaw(data: bytes) -> str:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return "is damaged, or is not a picture"
    if root.tag.rpartition("}")[2] != "svg":
        return "is not an SVG picture"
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
    return ""
