"""Every colour on a page, worked out from the five that a theme or a book names."""

from __future__ import annotations

from dataclasses import dataclass, replace

WHITE, BLACK = "#ffffff", "#000000"
SHADE_LIGHTNESS = (0.965, 0.92, 0.875, 0.825, 0.77)
"""The lightness of each table shade. Even steps still read in grey, and text on the darkest."""
MAX_SHADE_CHROMA = 0.36
"""A bright colour that suits a thin rule glares when it fills half a table."""
STRONG_SHADE_SHARES = (0.12, 0.27, 0.44, 0.62, 0.8)
"""Of the highlight. At full strength, a photocopier would lose the figures on it."""
TEXT_CONTRAST = 4.5
"""The least that WCAG allows between text and its ground."""
PALEST_TEXT = 0.42
"""The lightness of the palest colour that can be read as text on white."""
NEAR_BLACK = 0.2
"""A grey at most this light is printed as solid black, and not as dots."""
NEUTRAL_CAST = 0.12
"""How far a grey's channels may differ, for each unit of its darkness."""


@dataclass(frozen=True)
class Palette:
    """A book's colours. Each is a CSS variable: `on_solid` is `--on-solid`, `shades[0]`
    `--shade-1`."""

    paper: str
    """White where ink is to be saved."""
    ink: str
    art_ink: str
    """For pictures and bands. It keeps its colour in print, where `ink` turns black."""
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
    highlight: str
    """`second` as a ground for text: paler if the ink needs it, or if ink is to be saved."""
    on_highlight: str
    shades: tuple[str, ...]

    def variables(self) -> dict[str, str]:
        named = {n.replace("_", "-"): c for n, c in vars(self).items() if isinstance(c, str)}
        for name, shades in ("shade", self.shades), ("strong-shade", self.strong_shades):
            named |= {f"{name}-{step}": shade for step, shade in enumerate(shades, 1)}
        grounds = self.paper, self.tint, self.strong_shades[0]
        return named | {
            "second-text": _legible(self.second, self.ink, *grounds),
            "second-on-solid": _legible(self.second, self.on_solid, self.solid),
        }

    @property
    def strong_shades(self) -> tuple[str, ...]:
        """The ordinary shades, where ink is to be saved."""
        if self.solid == self.paper:
            return self.shades
        return tuple(mix(self.paper, self.highlight, share) for share in STRONG_SHADE_SHARES)

    def toned(self, colour: str, on_white: float) -> str:
        """`colour`, as far from the paper as one of lightness `on_white` is from white."""
        return _toned(colour, on_white, self.paper)

    def readable(self, colour: str) -> str:
        """`colour`, far enough from the paper to be read as text."""
        return _readable(colour, self.paper)

    def text_on(self, ground: str, threshold: float = 0.6) -> str:
        return _text_on(ground, self.ink, self.paper, threshold)

    def recoloured(self, colour: str) -> Palette:
        """The palette in another hue. Grounds keep their lightness, so text still reads on them."""

        def like(ground: str) -> str:
            return at_lightness(_desaturated(colour), lightness(ground))

        tint, shades = like(self.tint), tuple(map(like, self.shades))
        away = WHITE if is_dark(self.paper) else BLACK
        accent = _legible(colour, away, self.paper, tint, shades[0])
        saves_ink = self.solid == self.paper
        return replace(
            self,
            accent=accent,
            second=at_lightness(colour, lightness(self.second)),
            tint=tint,
            solid=self.solid if saves_ink else accent,
            on_solid=accent if saves_ink else self.paper,
            highlight=_legible(like(self.highlight), self.paper, self.ink),
            shades=shades,
        )


def make_palette(
    ink: str,
    accent: str,
    second: str,
    tint: str,
    saves_ink: bool,
    paper: str = WHITE,
    art_ink: str | None = None,
) -> Palette:
    steps = [1 - (1 - step) * (0.75 if saves_ink else 1) for step in SHADE_LIGHTNESS]
    on_accent = _text_on(accent, ink, paper, 0.6)
    base = _desaturated(second)
    shades = tuple(_overprinted(at_lightness(base, step), paper) for step in steps)
    return Palette(
        paper=paper,
        ink=ink,
        art_ink=art_ink or ink,
        muted=mix(ink, paper, 0.33),
        rule=mix(ink, paper, 0.7),
        accent=accent,
        second=second,
        tint=mix(tint, paper, 0.45) if saves_ink else tint,
        solid=paper if saves_ink else accent,
        on_solid=accent if saves_ink else on_accent,
        highlight=shades[2] if saves_ink else _legible(second, paper, ink),
        on_highlight=ink,
        shades=shades,
    )


def for_paper(role: str, colour: str, chosen_for: str, paper: str) -> str:
    """The `ink`, `accent`, `second` or `tint` that was chosen for one paper, to suit another."""
    if chosen_for == paper:
        return colour
    if role == "tint":
        return _overprinted(_on_white(colour, chosen_for), paper)
    if is_dark(chosen_for) == is_dark(paper) or role == "second":
        return colour
    if role == "ink":
        colour = at_lightness(colour, 1 - lightness(colour))
    return _readable(colour, paper)


def is_dark(colour: str) -> bool:
    return lightness(colour) < 0.45


def _text_on(ground: str, ink: str, paper: str, threshold: float) -> str:
    dark, light = sorted((ink, paper), key=lightness)
    return light if lightness(ground) < threshold else dark


def _legible(colour: str, towards: str, *others: str) -> str:
    """`colour`, moved until it has the contrast that text needs with each of `others`."""
    trials = (mix(colour, towards, step / 20) for step in range(20))
    legible = (c for c in trials if all(contrast(c, other) >= TEXT_CONTRAST for other in others))
    return next(legible, towards)


def _toned(colour: str, on_white: float, paper: str) -> str:
    own = lightness(paper)
    return at_lightness(colour, 1 - on_white * (1 - own) if is_dark(paper) else on_white * own)


def _readable(colour: str, paper: str) -> str:
    furthest = max if is_dark(paper) else min
    return furthest(colour, _toned(colour, PALEST_TEXT, paper), key=lightness)


def _overprinted(tint: str, paper: str) -> str:
    """A tint for white paper, printed on this paper. On a dark one it is lighter, not darker."""
    if is_dark(paper):
        return mix(paper, at_lightness(tint, 0.8), min(1, 1.4 * (1 - lightness(tint))))
    pairs = zip(_channels(tint), _channels(paper), strict=True)
    return "#" + bytes(round(a * b / 255) for a, b in pairs).hex()


def _on_white(tint: str, paper: str) -> str:
    """What a tint of this paper would be on white."""
    if is_dark(paper):
        return at_lightness(tint, 1 - abs(lightness(tint) - lightness(paper)))
    pairs = zip(_channels(tint), _channels(paper), strict=True)
    white = "#" + bytes(min(255, round(255 * a / max(b, 1))) for a, b in pairs).hex()
    # A tint that is paler than its paper would vanish on white.
    return white if lightness(tint) < lightness(paper) else mix(WHITE, paper, 0.6)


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


def is_neutral(*rgb: float) -> bool:
    """Whether a colour passes for grey. Its channels run from 0 to 1."""
    return max(rgb) - min(rgb) <= NEUTRAL_CAST * (1 - grey_of(*rgb)) + 1e-6


def is_near_black(*rgb: float) -> bool:
    return is_neutral(*rgb) and grey_of(*rgb) <= NEAR_BLACK + 1e-6


def blackened(colour: str) -> str:
    """Black in place of a colour that is nearly so."""
    return BLACK if is_near_black(*(level / 255 for level in _channels(colour))) else colour


def lightness(colour: str) -> float:
    """From 0 (black) to 1."""
    return grey_of(*_channels(colour)) / 255


def contrast(one: str, other: str) -> float:
    """As WCAG defines it: from 1, for equal colours, to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def at_lightness(colour: str, wanted: float) -> str:
    now = lightness(colour)
    if wanted >= now:
        return mix(colour, WHITE, (wanted - now) / (1 - now)) if now < 1 else colour
    return mix(colour, BLACK, 1 - wanted / now)
