"""Turns the HTML of each page into styled XHTML, and gathers the one style sheet that they use."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from rulewright.context import Context
from rulewright.diagnostics import fault
from rulewright.document.html_reader import parse_html
from rulewright.outputs.epub.cascade import EpubCascade, read_block, rules_for_screens
from rulewright.outputs.epub.colours import PageColours, on_light_paper
from rulewright.outputs.epub.css_values import Unsupported, words_of
from rulewright.outputs.epub.declarations import Simplifier
from rulewright.outputs.epub.tables import divide_wide_tables
from rulewright.outputs.epub.xhtml import to_xhtml
from rulewright.outputs.web.bundle import font_licences
from rulewright.outputs.web.fonts import with_needed_fonts
from rulewright.pictures.assets import FONT_SUFFIXES, asset_paths
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest
from rulewright.theme.art_urls import replace_art_urls
from rulewright.theme.font_metrics import FontMetrics

_DESCRIPTORS = ("font-family", "font-weight", "font-style")


@dataclass(frozen=True)
class StyledPage:
    body: str
    rules: Mapping[str, tuple[str, str]]
    """For each class that it uses: the rules for any e-reader, and those for a recent one."""


@dataclass(frozen=True)
class EpubFont:
    descriptors: str
    source: str
    """Its path in the project."""

    @property
    def path(self) -> str:
        stem, suffix = posixpath.splitext(posixpath.basename(self.source))
        words = [*re.findall(r"[A-Za-z0-9]+", stem[:40]), digest(self.source.encode())[:6]]
        return f"fonts/{'-'.join(words)}{suffix.lower()}"


class Styler:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._theme = on_light_paper(context)
        # Art that is only for paper is taken out.
        self._css = replace_art_urls(self._theme.stylesheet("epub"), lambda url: url)

    def styled(self, html: str, title: str) -> StyledPage:
        """`html` is what goes inside the page's `body`."""
        key = key_of("epub page", self._key, html)
        try:
            return StyledPage(*self._context.cache.remember(key, lambda: self._styled(html)))
        except RecursionError:
            hint = "look for tags such as `<div>` that are opened and not closed"
            raise fault(f"`{title}` is nested too deeply for an EPUB", hint=hint) from None

    @cached_property
    def _key(self) -> str:
        context = self._context
        _, font = context.book.files.identify(self._theme.face("label", 700).path)
        return key_of(self._css, font, context.labels["continued"], context.book.manifest.language)

    @cached_property
    def _cascade(self) -> EpubCascade:
        simplifier = Simplifier(PageColours(self._theme.palette), self._theme.direction)
        return self._context.cache.keep(
            ("epub cascade", self._key), lambda: EpubCascade(self._css, simplifier)
        )

    @cached_property
    def _table_font(self) -> FontMetrics:
        return FontMetrics.of_theme(self._theme, 700)

    def _styled(self, html: str) -> tuple[str, dict[str, tuple[str, str]]]:
        language = self._context.book.manifest.language
        root = Element("html", lang=language, dir=self._theme.direction)
        content, body = parse_html(html), SubElement(root, "body", {"class": "web epub"})
        body.extend(content)
        divide_wide_tables(body, self._table_font.width, self._context.labels["continued"])
        if self._theme.direction == "rtl":
            # Or a cell's "+1" would read "1+". An EPUB's CSS may not set a direction.
            for cell in *body.iter("td"), *body.iter("th"):
                cell.attrib.setdefault("dir", "auto")
        rules = self._cascade.apply(root)
        return to_xhtml(body), rules

    def fonts(self, text: str) -> list[EpubFont]:
        """Those that `text` needs, which is all of the pages and their rules."""
        # Unlike a browser, an e-reader may have no emoji of its own.
        faces = (*self._theme.typefaces, *self._theme.symbol_faces)
        needed = with_needed_fonts(replace(self._theme, typefaces=faces), text).typefaces
        unneeded = {face.path for face in faces if face not in needed}
        return [
            font
            for family, font in self._declared_fonts()
            if font.source not in unneeded and family.strip('"') in text
        ]

    def _declared_fonts(self) -> Iterator[tuple[str, EpubFont]]:
        for rule in rules_for_screens(self._theme.symbol_font_rules() + self._css):
            if rule.type != "at-rule" or rule.lower_at_keyword != "font-face":
                continue
            typed = dict(read_block(rule.content).normal)
            sources = [p for p in asset_paths(typed.get("src", "")) if _is_font(p)]
            with suppress(Unsupported):
                own = {n: " ".join(words_of(typed[n])) for n in _DESCRIPTORS if typed.get(n)}
                if sources and "font-family" in own:
                    descriptors = "; ".join(f"{name}: {value}" for name, value in own.items())
                    yield own["font-family"], EpubFont(descriptors, sources[0])


def font_files(context: Context, fonts: Iterable[EpubFont]) -> dict[str, bytes]:
    """The fonts, whole as their licences ask, and those licences."""
    files, sources = context.book.files, {font.path: font.source for font in fonts}
    licences = font_licences(files.bundled, list(sources.values()))
    return {
        **{path: files.read_asset(source) for path, source in sources.items()},
        **{f"fonts/{posixpath.splitext(name)[0]}.txt": data for name, data in licences.items()},
    }


def _is_font(path: str) -> bool:
    return unquote(path).lower().endswith(FONT_SUFFIXES)
