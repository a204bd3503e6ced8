"""Colours and fonts, as a theme sets them and `book.yaml` changes them."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rulewright.diagnostics import Text
from rulewright.project.paper import TypeSize
from rulewright.sources.schema import Model


def _hex_colour(colour: str) -> str:
    digits = colour.strip().lower().removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise ValueError(f"`{colour}` is not a colour", 'write hex digits in quotes: "#8a2421"')
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


Colour = Annotated[str, AfterValidator(_hex_colour)]


class Colours(Model):
    accent: Colour | None = None
    """Headings, rules, dice and the cover."""
    second: Colour | None = None
    """Shaded cells, notes and a chart's second series."""
    ink: Colour | None = None
    """Body text."""
    tint: Colour | None = None
    """The pale background of boxes and of every other row."""
    paper: Colour | None = None
    """Printed under every page, except in the `home` edition."""


class Fonts(Model):
    body: Text | None = None
    """The family for running text."""
    heading: Text | None = None
    """The family for titles and headings."""
    label: Text | None = None
    """The family for tables, boxes, captions and page numbers."""
    fallback: tuple[Text, ...] = ()
    """Families to try for characters that those lack, such as another script's."""


class CoverTitle(Model):
    """How a theme fits the title on a cover. Lengths are in 32nds of the page's shorter side."""

    width: float = Field(default=24, ge=4, le=32)
    height: float = Field(default=13, ge=1, le=100)
    largest: float = Field(default=5.6, ge=0.5, le=32)
    """The type size that a short title stops at."""
    weight: int = Field(default=700, ge=100, le=900)
    capitals: bool = False
    spacing: float = Field(default=0, ge=-0.2, le=1)
    """Between letters, in em."""
    line_height: float = Field(default=1.02, ge=0.6, le=2)
    minor_words: float = Field(default=1, ge=0.2, le=1)
    """The size of a line such as "The" or "of the", as a share of the others'."""
    fill: bool = False
    """Whether each line has its own size, to fill the width."""


class PageDefaults(Model):
    """How a theme would have a handbook's pages. What `book.yaml` sets comes first."""

    columns: int | None = Field(default=None, ge=1, le=3)
    """On paper that is wide enough for them."""
    type_size: TypeSize | None = None
    margin_scale: float = Field(default=1, ge=0.5, le=2)
    """Multiplies the usual margins."""
    tabs: bool = False
    """Whether each chapter has a thumb tab on the outer edge."""
    running_heads: Literal["top", "foot"] = "top"
    """Where the theme's CSS puts them. At the foot, they leave the top margin slim."""
    deep_top: bool = False
    """Keeps the top margin deep, though the running heads are at the foot."""
    justified: bool | None = None
    """Unless set, only wide columns are justified."""


def _named_or_hex_colour(colour: str) -> str:
    names = {*Colours.model_fields, "muted", "rule", "art-ink"} - {"origin"}
    return colour if colour in names else _hex_colour(colour)


class FigureStyle(Model):
    """How a theme draws charts and shaded tables, which its CSS cannot decide."""

    series: tuple[Annotated[str, AfterValidator(_named_or_hex_colour)], ...] = ()
    """The colours of a chart's series, in order: hex digits, or names such as `accent`."""
    hatching: Literal["none", "lines", "dots"] = "none"
    """Fills bars and areas with a pattern, in place of flat colour."""
    areas: bool = False
    """Fills the area under each line of a chart."""
    shade_key: bool = False
    """Explains the shades beneath each shaded table of chances."""


class ThemeFile(Model):
    """`templates/themes/<name>.yaml`."""

    colours: Colours = Field(default_factory=Colours)
    fonts: Fonts = Field(default_factory=Fonts)
    cover_title: CoverTitle = Field(default_factory=CoverTitle)
    art: Text | None = None
    """The style in which it draws covers, openers and spot art. Unless set, it draws none."""
    page: PageDefaults = Field(default_factory=PageDefaults)
    drop_caps: bool | None = None
    """Whether each chapter opens with a drop cap."""
    figures: FigureStyle = Field(default_factory=FigureStyle)
