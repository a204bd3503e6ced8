"""The book's colours for the web edition's dark mode."""

from __future__ import annotations

from rulewright.theme.palette import WHITE, Palette, at_lightness, lightness, mix

INVERSION = 0.9
"""The strength of the CSS `invert()` filter that darkens drawings. Text colours match it."""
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
