"""The book's colours for the web edition's dark mode."""

from __future__ import annotations

import re

from rulewright.theme.palette import WHITE, Palette, at_lightness, lightness, mix

INVERSION = 0.9
"""The strength of the CSS `invert()` filter that darkens drawings. Text colours match it."""
LIGHTEST_SERIES, SERIES_CURVE = 0.9, 0.6
"""The curve lifts a pale series, which plain inversion would leave almost as dark as the page."""
_PLOT = re.compile(r'<svg[^>]* class="plot".*?</svg>', re.DOTALL)
_PAINT = re.compile(r' (?:fill|stroke)="(#[0-9a-fA-F]{6})"')
_LUMA = (0.213, 0.715, 0.072)


def darkened(colour: str) -> str:
    """A colour after the CSS filters `invert()` and `hue-rotate(180deg)`: light and dark swap."""
    inverted = [255 * INVERSION - (2 * INVERSION - 1) * c for c in bytes.fromhex(colour[1:])]
    luma = sum(weight * channel for weight, channel in zip(_LUMA, inverted, strict=True))
    return "#" + bytes(max(0, min(255, round(2 * luma - c))) for c in inverted).hex()


def _without_paper(ground: str, paper: str) -> str:
    """A darkened ground with most of the paper's colour taken out, since cream turns to mud."""
    channels = (bytes.fromhex(c[1:]) for c in (ground, darkened(paper), darkened(WHITE)))
    levels = (
        round(own - 0.7 * (cream - white)) for own, cream, white in zip(*channels, strict=True)
    )
    return "#" + bytes(max(0, min(255, level)) for level in levels).hex()


def dark_variables(palette: Palette) -> dict[str, str]:
    colours = {name: darkened(colour) for name, colour in palette.variables().items()}
    for name, colour in colours.items():
        if name in ("paper", "tint") or name.startswith("shade"):
            colours[name] = _without_paper(colour, palette.paper)
    # Pale text could not be read on the strong shades.
    colours |= {f"strong-{name}": c for name, c in colours.items() if name.startswith("shade")}
    return colours | {
        "ink": mix(colours["ink"], WHITE, 0.55),
        "muted": mix(colours["muted"], WHITE, 0.2),
        "solid": at_lightness(palette.accent, max(0.2, min(0.3, lightness(palette.accent)))),
        "on-solid": WHITE,
        "second-on-solid": colours["second-text"],
        "highlight": palette.highlight,
        "on-highlight": palette.on_highlight,
    }


def chart_colours(html: str, palette: Palette) -> dict[str, str]:
    """The colour in dark mode of each that the page's charts are drawn in."""
    light, dark = palette.variables(), dark_variables(palette)
    named = {light[name]: dark[name] for name in ("muted", "ink", "paper")}
    ground = lightness(dark["paper"])

    def lifted(colour: str) -> str:
        strength = max(0, 1 - lightness(colour) / lightness(palette.paper)) ** SERIES_CURVE
        return at_lightness(darkened(colour), ground + strength * (LIGHTEST_SERIES - ground))

    used = {colour for plot in _PLOT.findall(html) for colour in _PAINT.findall(plot)}
    return {colour: named.get(colour) or lifted(colour) for colour in sorted(used)}
