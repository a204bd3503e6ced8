"""The `asset:<project path>` URLs by which our HTML and CSS name pictures and fonts."""

from __future__ import annotations

import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from rulewright.diagnostics import Span, Text, fault
from rulewright.pictures.checks import check_picture, data_url_problem
from rulewright.pictures.cleaning.pictures import clean_data_url
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files, beside

SCHEME = "asset:"
FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")

# An author's text cannot match this, because the quotes in text are escaped.
_ASSET = re.compile(
    r"""asset:(?:(?<= src="asset:)|(?<=url\("asset:)|(?<= href="asset:))([\w%./~-]+)(?=")"""
)
_EMBEDDED = re.compile(r"""(?<= src=")data:image/[\w+]+;base64,[A-Za-z0-9+/=]+(?=")""")
_CSS_URL = re.compile(r"""/\*.*?\*/|@import\b|url\(\s*(["']?)(.*?)\1\s*\)""", re.DOTALL | re.I)


def asset_url(path: str) -> str:
    return SCHEME + quote(path)


def asset_paths(document: str) -> list[str]:
    """The files that a page or a style sheet uses. Read one with `files.holder(path)`."""
    return list(dict.fromkeys(unquote(path) for path in _ASSET.findall(document)))


def replace_asset_urls(document: str, new_url: Callable[[str], str]) -> str:
    """Replace each asset URL with `new_url(path)`, and strip hidden data from `data:` pictures."""
    document = _EMBEDDED.sub(lambda found: _checked_data_url(found[0], None), document)
    return _ASSET.sub(lambda found: new_url(unquote(found[1])), document)


def _checked_data_url(data_url: str, span: Span | None) -> str:
    if problem := data_url_problem(data_url):
        raise fault(f"this picture {problem}", span)
    return clean_data_url(data_url)


def bundled_scripts(files: Files, *names: str) -> str:
    """These scripts of `templates/`, joined. Never the project's: a book may not bring code."""
    return "\n".join(files.bundled.read_text(f"templates/{name}") for name in names)


def check_asset(files: Files, cache: Cache, path: str, span: Span | None = None) -> None:
    """Raise unless the file is a font or a valid picture. A page may use no other kind."""
    if path.lower().endswith(FONT_SUFFIXES):
        files.read_asset(path, span)
    else:
        check_picture(files, cache, path, span)


def resolve_css_urls(css: Text, files: Files, cache: Cache) -> str:
    """A style sheet with each `url()` checked, and written as an asset."""

    def resolve(found: re.Match[str]) -> str:
        target = found[2]
        if found[0].startswith("/*") or (target or "").startswith("#"):
            return found[0]
        span = css.span_at(found.start())
        if target is None:
            raise fault("`@import` is not read", span, "list each style sheet under `css:`")
        if target.startswith("art:") and '"' not in target:
            return f'url("{target}")'
        if target.startswith("data:"):
            is_picture = target.startswith("data:image/")
            return f'url("{_checked_data_url(target, span)}")' if is_picture else found[0]
        if re.match(r"[A-Za-z][\w+.-]*:|//", target):
            raise fault(f"`{target}` is outside the project", span, "copy the file into it")
        path = beside(css.source.path, unquote(target))
        check_asset(files, cache, path, span)
        return f'url("{asset_url(path)}")'

    return _CSS_URL.sub(resolve, css)
