"""The `art:` URLs by which HTML and CSS ask the theme for a picture: `art:spot?variant=3`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulewright.diagnostics import Span, fault

MOST_CLEAR_AREAS = 12
_LENGTH = r"-?\d{1,4}(?:\.\d+)?"
_EDGE = "(?:top|right|bottom|left)"
_AREA = ",".join([_LENGTH] * 4)
_PARAMETERS = {
    "variant": (r"\d{1,9}", "3"),
    "edges": (rf"{_EDGE}(?:,{_EDGE})*", "left,bottom"),
    "clear": (rf"{_AREA}(?:,{_AREA}){{0,{MOST_CLEAR_AREAS - 1}}}", "0,0,120,40"),
    "web": (r"\d{1,4}x\d{1,4}", "180x60"),
    "fit": ("stretch|crop|top|bottom", "stretch"),
}
"""What each parameter's value must match, and an example."""
USUAL_WEB_SIZE = (120, 60)
"""In millimetres, for a picture whose URL gives none."""
_OPTION = (r"[\w.-]{1,24}", "word")
_FITS = {
    "stretch": "none",
    "crop": "xMidYMid slice",
    "top": "xMidYMin slice",
    "bottom": "xMidYMax slice",
}
# An author's text cannot match this, because the quotes in text are escaped.
_URL = re.compile(r"""(?<= src=")(?P<html>art:[^"]*)|url\("(?P<css>art:[^"]*)"\)""")
_TYPED_URL = re.compile(r"""/\*.*?\*/|url\(\s*(["']?)(art:.*?)\1\s*\)""", re.DOTALL)


@dataclass(frozen=True)
class ArtRequest:
    motif: str
    variant: int
    edges: tuple[str, ...]
    """The sides that run off the page."""
    clear: tuple[tuple[float, ...], ...]
    """Areas to leave blank: left, top, width and height, in points from the picture's corner."""
    web_size: tuple[int, ...]
    """In millimetres. A browser cannot ask for the size of a box."""
    fit: str
    """How a browser fits it to a box of another shape, as SVG's `preserveAspectRatio`."""
    options: Mapping[str, str]


def write_art_url(
    motif: str,
    variant: int = 0,
    edges: Iterable[str] = (),
    clear: Iterable[Sequence[float]] = (),
    **options: object,
) -> str:
    parameters = {
        "variant": variant,
        "edges": ",".join(sorted(edges)),
        "clear": ",".join(f"{length:.1f}" for area in clear for length in area),
    }
    given = {name: value for name, value in parameters.items() if value} | options
    query = "&".join(f"{name}={value}" for name, value in given.items())
    return f"art:{motif}?{query}".removesuffix("?")


def read_art_url(url: str, span: Span | None = None) -> ArtRequest:
    motif, _, query = url.removeprefix("art:").partition("?")
    given = {}
    for parameter in filter(None, re.split("&amp;|&", query)):
        name, _, given[name] = parameter.partition("=")
        pattern, example = _PARAMETERS.get(name, _OPTION)
        if not re.fullmatch(pattern, given[name], re.ASCII):
            hint = f"write it like `{name}={example}`"
            raise fault(f"`{parameter}` cannot be read in `{url}`", span, hint)
    lengths = [float(length) for length in _split(given.get("clear"), ",")]
    return ArtRequest(
        motif=motif,
        variant=int(given.get("variant", 0)),
        edges=tuple(_split(given.get("edges"), ",")),
        clear=tuple(tuple(lengths[n : n + 4]) for n in range(0, len(lengths), 4)),
        web_size=tuple(map(int, _split(given.get("web"), "x"))),
        fit=_FITS[given.get("fit", "crop")],
        options={name: value for name, value in given.items() if name not in _PARAMETERS},
    )


def _split(value: str | None, separator: str) -> list[str]:
    return value.split(separator) if value else []


@lru_cache(maxsize=16)
def find_art_urls(css: str) -> Sequence[tuple[int, str]]:
    """Each URL in a style sheet as it was typed, with its position."""
    return [(found.start(), found[2]) for found in _TYPED_URL.finditer(css) if found[2]]


def art_urls(document: str) -> list[str]:
    """The URLs in a finished page or style sheet, as a layout engine will ask for them."""
    if '"art:' not in document:
        return []
    urls = (
        found["css"] or found["html"].replace("&amp;", "&") for found in _URL.finditer(document)
    )
    return list(dict.fromkeys(urls))


def replace_art_urls(document: str, new_url: Callable[[str], str] | None) -> str:
    """For the web. A background with no `web` size is for paper alone, and becomes `none`."""

    def replace(found: re.Match[str]) -> str:
        if found["html"]:
            return new_url(found["html"]) if new_url else ""
        is_for_web = read_art_url(found["css"]).web_size
        return f'url("{new_url(found["css"])}")' if new_url and is_for_web else "none"

    return _URL.sub(replace, document) if '"art:' in document else document
