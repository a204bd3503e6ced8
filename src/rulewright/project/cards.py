"""Decks of cards, made from a table's rows."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from rulewright.diagnostics import Text
from rulewright.project.figure_options import Names, RowsAndColumns
from rulewright.project.paper import INCH, MM, Paper, PaperSize, TypeSize, parse_paper
from rulewright.sources.schema import Model, OptionalMarkdown

MAX_CARDS = 2000

POKER = Paper(2.5 * INCH, 3.5 * INCH)
_CARD_SIZES = {
    "poker": POKER,
    "bridge": Paper(2.25 * INCH, 3.5 * INCH),
    "tarot": Paper(2.75 * INCH, 4.75 * INCH),
    "mini": Paper(1.75 * INCH, 2.5 * INCH),
    "mini-euro": Paper(44 * MM, 68 * MM),
    "mini-american": Paper(41 * MM, 63 * MM),
    "square": Paper(2.5 * INCH, 2.5 * INCH),
    "small-square": Paper(2 * INCH, 2 * INCH),
    "large-square": Paper(3.5 * INCH, 3.5 * INCH),
}


def _card_size(words: object) -> Paper:
    try:
        return _CARD_SIZES.get("-".join(str(words).lower().split())) or parse_paper(words)
    except ValueError as error:
        names = ", ".join(f"`{name}`" for name in _CARD_SIZES)
        hint = f"choose from {names}, or give a size from 1.5in up, such as `63x88mm`"
        raise ValueError(f"a card cannot be `{words}`", hint) from error


def parse_colour(words: str) -> str | None:
    """Hex digits or one of CSS's names, as `#rrggbb`."""
    from PIL import ImageColor

    typed = "".join(words.lower().split())
    typed = f"#{typed}" if re.fullmatch(r"[0-9a-f]{6}", typed) else typed
    if typed in ImageColor.colormap or re.fullmatch(r"#(?:[0-9a-f]{3}){1,2}", typed):
        return "#" + bytes(ImageColor.getrgb(typed)).hex()
    return None


def _colour(words: str) -> str:
    if colour := parse_colour(words):
        return colour
    raise ValueError(f"`{words}` is not a colour", 'write a name such as `teal`, or "#8a2421"')


class Deck(RowsAndColumns):
    """One card for each row. The row's heading is the card's name."""

    table: Text
    title: OptionalMarkdown = None
    """On the backs and at each card's foot, in place of the table's."""
    size: Annotated[Paper, PlainValidator(_card_size, json_schema_input_type=str)] = POKER
    """`poker`, `bridge`, `tarot`, `mini`, `square` and the like, or a size such as `63x88mm`."""
    name: Text | None = None
    """The column that names a card, in place of the first."""
    subtitle: Names = ()
    """Columns to print under the name, such as a spell's school."""
    corner: Text | None = None
    """A column with a short value for the top corner, such as a level or a cost."""
    text: Names | None = None
    """Columns to print as paragraphs. Unless set, those that hold sentences."""
    copies: Text | None = None
    """How many of each card: a number, or a column of numbers."""
    notes: bool = True
    """Whether the table's general notes get a card of their own."""
    picture: Text | None = None
    """A column of file names: the picture under each card's name."""
    colour: Text | None = None
    """A column that gives each card's colour, or one colour for the deck."""
    colours: dict[Text, Annotated[str, AfterValidator(_colour)]] = Field(default_factory=dict)
    """The colour for each word in that column, such as a spell's school."""
    icons: dict[Text, Text] = Field(default_factory=dict)
    """The picture to print in place of each symbol or word."""
    back: Text | None = None
    """A picture that fills the back, or a column of them."""
    emblem: OptionalMarkdown = None
    """Shown on a back with no picture, such as `{{ die(20, sides=20) }}`."""
    smallest_type: TypeSize = 6.5
    largest_type: TypeSize | None = None
    """Chosen for the card's width, unless set."""


class CardsSettings(Model):
    """The settings under `outputs.cards` in `book.yaml`."""

    decks: Annotated[tuple[Deck, ...], Field(min_length=1)]
    paper: PaperSize | None = None
    """The sheets to print on. Letter or A4 to match the handbook, unless set."""
    backs: Literal["long-edge", "short-edge", "none"] = "long-edge"
    """The edge that your printer turns the sheet on, or `none` for fronts alone."""
    export: Annotated[
        tuple[Literal["png", "tabletop-simulator"], ...],
        BeforeValidator(
            lambda value: [value] if isinstance(value, str) else value,
            json_schema_input_type=list[str] | str,
        ),
    ] = ()
    """Pictures of the cards to write too: `png`, `tabletop-simulator` or both."""
