"""Every colour on a page, worked out from the four that a theme or a book names."""

from __future__ import annotations

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
SHADE_LIGHTNESS = (0.965, 0.92, 0.875, 0.825, 0.77)
"""The lightness of each table shade. Even steps still read in grey, and text on the darkest."""
MAX_SHADE_CHROMA = 0.36
"""A bright colour that suits a thin rule glares when it fills half a table."""


@dataclass(frozen=True)
class Palette:
    """A book's colours. Each is a CSS variable: `on_solid` is `--on-solid`, `shades[0]`
    `--shade-1`."""

    ink: str
    muted: str
    """Notes and axis labels."""
    rule: str
    """Hairlines."""
    accent: str
    second: str
    tint: str
    solid: str
    """Large filled areas: the accent, or white where ink is to be saved."""
    on_solid: str
    shades: tuple[str, ...]

    def variables(self) -> dict[str, str]:
        named = {n.replace("_", "-"): c for n, c in vars(self).items() if isinstance(c, str)}
        return named | {f"shade-{step}": shade for step, shade in enumerate(self.shades, 1)}


def make_palette(ink: str, accent: str, second: str, tint: str, saves_ink: bool) -> Palette:
    steps = [1 - (1 - step) * (0.75 if saves_ink else 1) for step in SHADE_LIGHTNESS]
    on_accent = WHITE if lightness(accent) < 0.6 else ink
    base = _desaturated(second)
    return Palette(
        ink=ink,
        muted=mix(ink, WHITE, 0.33),
        rule=mix(ink, WHITE, 0.7),
        accent=accent,
        second=second,
        tint=mix(tint, WHITE, 0.45) if saves_ink else tint,
        solid=WHITE if saves_ink else accent,
        on_solid=accent if saves_ink else on_accent,
        shades=tuple(at_lightness(base, step) for step in steps),
    )


def _desaturated(colour: str) -> str:
    """`colour`, mixed with grey until its darkest shade is within `MAX_SHADE_CHROMA`."""
    darkest = _channels(at_lightness(colour, SHADE_LIGHTNESS[-1]))
    chroma = max((max(darkest) - min(darkest)) / 255, MAX_SHADE_CHROMA)
    return mix(colour, mix(BLACK, WHITE, lightness(colour)), 1 - MAX_SHADE_CHROMA / chroma)


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour.removeprefix("#")))


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def grey_of(red: float, green: float, blue: float) -> float:
    """What a black-and-white printer makes of a colour, on the scale of its channels."""
    return 0.299 * red + 0.587 * green + 0.114 * blue


def lightness(colour: str) -> float:
    """From 0 (black) to 1."""
    return grey_of(*_channels(colour)) / 255


def at_lightness(colour: str, wanted: float) -> str:
    now = lightness(colour)
    if wanted >= now:
        return mix(colour, WHITE, (wanted - now) / (1 - now)) if now < 1 else colour
    return mix(colour, BLACK, 1 - wanted / now)
