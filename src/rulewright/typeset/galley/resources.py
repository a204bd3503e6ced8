"""The fonts, pictures and style sheets of a part. Nothing else can be reached from a page."""

from __future__ import annotations

import io
import logging
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from PIL import Image
from weasyprint import CSS
from weasyprint.text import ffi as pango_bindings
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from rulewright.diagnostics import Diagnostic, Span, fault
from rulewright.pango.paths import native_path
from rulewright.pictures.assets import SCHEME, asset_paths
from rulewright.pictures.cleaning.pictures import clean_picture
from rulewright.sources.files import digest
from rulewright.theme.symbols import is_emoji_font
from rulewright.theme.typefaces import characters_of
from rulewright.typeset.galley.css_faults import place_in_css, reading_css
from rulewright.typeset.galley.fontconfig import add_font_file, empty_config
from rulewright.typeset.parts import Part, SourceChanged

Assets = Mapping[str, tuple[str, str]]

# WeasyPrint tells other files by their contents. `mimetypes` would read Windows' registry.
_MEDIA_TYPES = {".css": "text/css", ".svg": "image/svg+xml"}


class AssetFetcher(URLFetcher):  # type: ignore[misc]
    """Serves the part's own assets and `data:` URLs; no other file, and no network."""

    _fail_on_errors = False

    def __init__(self, assets: Assets) -> None:
        # The base class would set up handlers for the network, which takes 20 ms.
        self.assets = assets

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url.startswith("data:"):
            with closing(URLFetcher(allowed_protocols=["data"]).fetch(url)) as embedded:
                return URLFetcherResponse(url, _printable(embedded.read()), embedded.headers)
        path = unquote(url.removeprefix(SCHEME))
        if not url.startswith(SCHEME) or path not in self.assets:
            raise ValueError("it is not a file of the project")
        place, expected = self.assets[path]
        data = Path(place).read_bytes()
        if digest(data) != expected:
            raise SourceChanged(path)
        kind = _MEDIA_TYPES.get(Path(path).suffix.lower(), "")
        return URLFetcherResponse(url, _printable(data), {"Content-Type": kind})


def _printable(data: bytes) -> bytes:
    """WeasyPrint would copy a JPEG's thumbnail into the PDF, and draw an SVG's covered shapes."""
    return _in_eight_bits(clean_picture(data))


def _in_eight_bits(data: bytes) -> bytes:
    """WeasyPrint paints a PNG of 16-bit greys, as scanners save them, black."""
    if not data.startswith(b"\x89PNG"):
        return data
    with Image.open(io.BytesIO(data)) as image:
        if not image.mode.startswith("I"):
            return data
        greys = image.point(lambda grey: grey / 256).convert("L")
    greys.info.pop("transparency", None)
    greys.save(saved := io.BytesIO(), "PNG", compress_level=1, exif=image.getexif())
    return saved.getvalue()


class BookFonts(FontConfiguration):  # type: ignore[misc]
    """Knows the book's font files and none of the machine's, so nothing falls back unnoticed."""

    def __init__(self) -> None:
        self._config = empty_config()
        pangoft2 = pango_bindings.pangoft2
        self.font_map = pangoft2.pango_ft2_font_map_new()
        self._fontconfig_map = pango_bindings.ffi.cast("PangoFcFontMap *", self.font_map)
        pangoft2.pango_fc_font_map_set_config(self._fontconfig_map, self._config)
        self.strut_layouts: dict[Any, Any] = {}
        self.font_features: dict[Any, Any] = {}
        self.families: set[str] = set()
        self.characters: set[int] = set()
        self.paths_by_digest: dict[str, str] = {}

    @property
    def has_emoji(self) -> bool:
        return is_emoji_font(self.characters)

    def add_font_face(self, rule_descriptors: Mapping[str, Any], url_fetcher: AssetFetcher) -> None:
        """Add the first of the rule's files that loads. Pango crashes if it has no font."""
        urls = [url for kind, url in rule_descriptors["src"] if kind == "external"]
        sources = {path: url for url in urls for path in asset_paths(f'url("{url}")')}
        family = rule_descriptors["font_family"]
        for path, url in sources.items():
            place, file_digest = url_fetcher.assets[path]
            characters = characters_of(url_fetcher.fetch(url).read())
            # Pango asks for the family `emoji` wherever text calls for one, in any style.
            names = (family, "emoji") if is_emoji_font(characters) else (family,)
            if characters and add_font_file(self._config, _font_path(path, place), names):
                self.families.add(family.casefold())
                self.characters.update(characters)
                self.paths_by_digest[file_digest] = path
                pango_bindings.pangoft2.pango_fc_font_map_config_changed(self._fontconfig_map)
                return
        if first := next(iter(sources), None):
            hint = "replace it with an undamaged .ttf or .otf file"
            raise fault("this font cannot be loaded", Span(first), hint)


def _font_path(path: str, place: str) -> bytes:
    if (native := native_path(place)) is None:
        message = f"this font cannot be loaded from `{place}`"
        raise fault(message, Span(path), "move it to a short path of plain English letters")
    return native


@dataclass(frozen=True)
class Styles:
    sheets: tuple[CSS, ...]
    fonts: BookFonts
    diagnostics: tuple[Diagnostic, ...]


_FONT_FACE = re.compile(r"@font-face\s*\{[^}]*\}")


def styles_of(part: Part) -> Styles:
    """Parsed once for each process, since most parts of a book share them."""
    return _parse(part.css, tuple((path, part.assets[path]) for path in asset_paths(part.css)))


@lru_cache(maxsize=16)
def _parse(css: str, assets: tuple[tuple[str, tuple[str, str]], ...]) -> Styles:
    faces = "".join(_FONT_FACE.findall(css))
    rules = _FONT_FACE.sub(lambda face: "\n" * face[0].count("\n"), css)
    fetcher = AssetFetcher(dict(assets))
    with (
        logged_messages() as messages,
        reading_css(css, lambda rule: CSS(string=rule, url_fetcher=fetcher)),
    ):
        fonts = _fonts(faces, tuple(asset for asset in assets if asset[0] in asset_paths(faces)))
        sheet = CSS(string=rules, url_fetcher=fetcher)
    found = [Diagnostic(_locate_in_css(message, css), severity="warning") for message in messages]
    return Styles((sheet,), fonts, tuple(found))


@lru_cache(maxsize=8)
def _fonts(faces: str, assets: tuple[tuple[str, tuple[str, str]], ...]) -> BookFonts:
    fonts = BookFonts()
    # A variable font's range of weights draws a warning, but its file tells Fontconfig as much.
    with logged_messages():
        CSS(string=faces, url_fetcher=AssetFetcher(dict(assets)), font_config=fonts)
    return fonts


def _forget_fonts() -> None:
    _parse.cache_clear()
    _fonts.cache_clear()


if hasattr(os, "register_at_fork"):
    # A font map owns a thread, which a forked process does not inherit.
    os.register_at_fork(after_in_child=_forget_fonts)


def _locate_in_css(message: str, css: str) -> str:
    """Turn a position in the joined style sheets into one in the file that it came from."""
    position = re.search(r" at (\d+):\d+", message)
    if position and (span := place_in_css(css, int(position[1]))):
        return message.replace(position[0], f" at {span.path}:{span.line}")
    return message


@contextmanager
def logged_messages() -> Iterator[list[str]]:
    """WeasyPrint's warnings, which are its only word on what it left out."""
    messages: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        messages.append(record.getMessage())
        return False

    logger = logging.getLogger("weasyprint")
    outer, logger.filters = logger.filters, [keep]
    try:
        yield messages
    finally:
        logger.filters = outer
