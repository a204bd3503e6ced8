"""A book's colours on a page whose own colours the reader chooses: white, sepia or black.

An e-reader does not say which it is, so each colour here has to work on all of them.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.context import Context
from rulewright.theme.palette import (
    BLACK,
    WHITE,
    Palette,
    contrast,
    for_paper,
    is_dark,
    lightness,
    make_palette,
    mix,
)
from rulewright.theme.theme import Theme

PALE = 0.66
"""A ground of at least this lightness is translucent, and leaves its text to the reader."""
WASH_LIGHTNESS = 0.45
"""Of the colour of a translucent ground, which so lightens a black page and darkens a white one."""
NEARLY_BLACK = 0.12
LEAST_ON_BLACK, LEAST_ON_WHITE = 3.5, 4.5
"""The contrasts of coloured text."""


def on_light_paper(context: Context) -> Theme:
    """The theme, with the colours of a book on dark paper adapted to white."""
    theme, palette = context.theme, context.theme.palette
    if not is_dark(palette.paper):
        return theme
    roles = ("ink", "accent", "second", "tint")
    ink, accent, second, tint = (
        for_paper(role, getattr(palette, role), palette.paper, WHITE) for role in roles
    )
    light = make_palette(ink, accent, second, tint, saves_ink=False)
    boxes = {kind: light.recoloured(own.accent) for kind, own in theme.box_palettes.items()}
    return replace(theme, palette=light, box_palettes=boxes)


@dataclass(frozen=True)
class PageColours:
    """How to write a colour that lies straight on the reader's page."""

    palette: Palette

    def is_ink(self, colour: str) -> bool:
        return colour == self.palette.ink or lightness(colour) < NEARLY_BLACK

    def is_paper(self, colour: str) -> bool:
        return colour in (self.palette.paper, WHITE)

    def is_readers_text(self, colour: str) -> bool:
        """Whether text of this colour takes the reader's instead."""
        return self.is_ink(colour) or self.is_paper(colour)

    def is_pale(self, colour: str) -> bool:
        return self.is_paper(colour) or lightness(colour) >= PALE

    def pale_ground(self, colour: str) -> str:
        """A translucent colour that looks the same on white."""
        if self.is_paper(colour):
            return "transparent"
        channels = bytes.fromhex(colour[1:])
        alpha = max(1 - min(channels) / 255, (1 - lightness(colour)) / (1 - WASH_LIGHTNESS))
        red, green, blue = (max(0, round(255 - (255 - level) / alpha)) for level in channels)
        return f"rgba({red}, {green}, {blue}, {alpha:.3f})"


def middle_tone(colour: str) -> str:
    """The nearest colour that can be read as text on both white and black."""
    return _moved(_moved(colour, BLACK, WHITE, LEAST_ON_WHITE), WHITE, BLACK, LEAST_ON_BLACK)


def mixed_with_readers(colour: str) -> str:
    """CSS for `colour` where the reader's text is black, and a pale tone where it is white."""
    channels = bytes.fromhex(_moved(colour, BLACK, WHITE, LEAST_ON_WHITE)[1:])
    share = max(channels) / 255
    bright = bytes(round(level / share) for level in channels).hex()
    return f"color-mix(in srgb, #{bright} {share:.0%}, currentColor)"


def legible_on(ground: str, colour: str) -> str:
    """`colour`, unless it would be lost on that ground."""
    best = max(WHITE, BLACK, key=lambda each: contrast(each, ground))
    return colour if contrast(colour, ground) >= 2 else best


def _moved(colour: str, towards: str, page: str, least: float) -> str:
    trials = (mix(colour, towards, step / 40) for step in range(41))
    return next(trial for trial in trials if contrast(trial, page) >= least)
