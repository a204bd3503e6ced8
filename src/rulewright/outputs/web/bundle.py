"""Bundles a web page with its styles, scripts, fonts and pictures, so that it works offline."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterable

from rulewright.context import Context
from rulewright.diagnostics import fault
from rulewright.outputs.web.art import with_art_files
from rulewright.outputs.web.dark_mode import INVERSION, chart_colours, dark_variables
from rulewright.outputs.web.fonts import with_needed_fonts, with_symbol_fonts
from rulewright.outputs.web.pictures import web_assets
from rulewright.pictures.assets import asset_paths, bundled_scripts, replace_asset_urls
from rulewright.sources.files import Files, digest
from rulewright.sources.places import replace_places
from rulewright.theme.palette import is_dark
from rulewright.theme.typefaces import FOLDER as FONTS

PAGE = "templates/web/page.html"
COMMON_SCRIPTS = ("web/lettering.js", "web/site.js", "web/landing.js", "web/roll.js")
_OPENING = re.compile(
    r'<!doctype html>\s*<html lang="[^"<>]*"(?: dir="[^"<>]*")?>\s*'
    r'<head>\s*<meta charset="utf-8">\s*'
    r'<meta http-equiv="Content-Security-Policy" content="(?P<policy>[^"]*)">'
)


def bundle(
    context: Context, name: str, html: str, styles: Iterable[str], scripts: Iterable[str]
) -> dict[str, bytes]:
    """The files of the page `name`, by their paths in the site. The page still has its places."""
    files = context.book.files

    _check_policy(html, files.bundled.read_text(PAGE))
    palette = context.theme.palette
    colours = None if is_dark(palette.paper) else dark_variables(palette)
    boxes = {kind: dark_variables(own) for kind, own in context.theme.box_palettes.items()}
    charts = chart_colours(html, palette) if colours else {}
    dark = context.templates.render(
        "web/dark.css", colours=colours, boxes=boxes, charts=charts, inversion=INVERSION
    )
    # A book's own CSS may use any font, so then none can be left out.
    printed = replace_places(html, lambda _: None)
    theme = with_symbol_fonts(context.theme, printed)
    theme = theme if context.book.manifest.css else with_needed_fonts(theme, printed)
    css = f"{theme.stylesheet('web', *styles)}\n{dark}"
    html, page_art = with_art_files(html, context.artist)
    css, style_art = with_art_files(css, context.artist)
    site = {
        **page_art,
        **style_art,
        f"{name}.html": replace_asset_urls(html, _site_path).encode(),
        f"{name}.css": replace_asset_urls(css, _site_path).encode(),
        f"{name}.js": bundled_scripts(files, *COMMON_SCRIPTS, *scripts).encode(),
        "assets/scheme.js": bundled_scripts(files, "web/scheme.js").encode(),
    }
    assets = web_assets(files, context.cache, [*asset_paths(html), *asset_paths(css)])
    site |= {_site_path(path): data for path, data in assets.items()}
    licences = font_licences(files.bundled, assets)
    return site | {f"assets/{name}": text for name, text in licences.items()}


def font_licences(bundled: Files, assets: Collection[str]) -> dict[str, bytes]:
    """`LICENSE-Name.txt` goes with each bundled font whose file's name starts with `Name`."""
    licences = {}
    for name in bundled.names(FONTS):
        family = posixpath.splitext(name)[0].partition("LICENSE-")[2]
        if family and any(path.startswith(f"{FONTS}/{family}") for path in assets):
            licences[name] = bundled.read_bytes(f"{FONTS}/{name}")
    return licences


def _check_policy(html: str, our_page: str) -> None:
    """Raise unless the page opens with our Content-Security-Policy.

    The policy is what blocks a script in a project's own template, so it has to come first.
    """
    ours, theirs = _OPENING.search(our_page), _OPENING.match(html.lstrip())
    assert ours
    if not theirs or theirs["policy"] != ours["policy"]:
        raise fault(
            "a web page must open as the bundled one does, up to its Content-Security-Policy",
            hint=f"extend `web/page.html`, or copy those five lines from our {PAGE}",
        )


def _site_path(path: str) -> str:
    """An asset's path in the site: plain characters that any host serves, and no way out of it."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    words = "-".join([*re.findall(r"[A-Za-z0-9]+", stem[:40]), digest(path.encode())[:8]])
    return f"assets/{words}{re.sub(r'[^a-z0-9.]', '', suffix.lower())}"
