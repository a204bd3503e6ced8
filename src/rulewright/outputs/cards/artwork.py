"""What sets one card of a deck apart: its picture, its colour, its back and its icons."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import quote

from rulewright.context import Context
from rulewright.diagnostics import Span, Text, fault
from rulewright.document.cells import cell_tree
from rulewright.document.nodes import Picture, find
from rulewright.document.prose import Prose
from rulewright.pictures.pixels import read_pixels
from rulewright.pictures.sizes import picture_size
from rulewright.project.cards import Deck, parse_colour
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.names import fold, plain
from rulewright.rules.numerals import is_dash
from rulewright.rules.reshape import find_columns
from rulewright.sources.cache import key_of
from rulewright.theme.palette import BLACK, TEXT_CONTRAST, WHITE, Palette, contrast


@dataclass(frozen=True)
class CardPicture:
    path: str
    alt: str
    shape: float
    """Its height over its width."""
    may_crop: bool
    is_cut_out: bool
    """A picture with a clear ground is an object, and is shown whole with room around it."""


@dataclass(frozen=True)
class Artwork:
    picture: CardPicture | None = None
    colour: str = ""
    back: str = ""
    """A picture's path, if the card has a back of its own."""


@dataclass(frozen=True)
class DeckArtwork:
    rows: tuple[Artwork, ...]
    colour: str
    back: str
    """These two are the deck's own, for the cards that have none."""
    unprinted: tuple[Text, ...]
    """The columns that hold file names or colours."""


def read_artwork(deck: Deck, grid: Grid, context: Context, prose: Prose) -> DeckArtwork:
    def cells(column: Text | None) -> list[Cell | None]:
        if column is None:
            return [None] * len(grid.rows)
        place = find_columns(grid, [column])[0]
        own = (replace(row[place], span=row[place].span or column.span) for row in grid.rows)
        return [cell if cell.text.strip() and not is_dash(cell.text) else None for cell in own]

    if deck.colours and not deck.colour:
        raise fault("`colours` needs a column", deck.origin, "name one with `colour`")
    is_file = deck.back and not _is_column(deck.back, grid)
    back_column = None if is_file else deck.back
    one_colour = _deck_colour(deck.colour, grid)
    colour_column = None if one_colour else deck.colour
    names = [row[find_columns(grid, [deck.name])[0] if deck.name else 0] for row in grid.rows]
    rows = (
        Artwork(
            _picture(picture, name, context, prose) if picture else None,
            _colour(colour, deck.colours) if colour else one_colour,
            _file(back, prose)[0] if back else "",
        )
        for name, picture, colour, back in zip(
            names, cells(deck.picture), cells(colour_column), cells(back_column), strict=True
        )
    )
    unprinted = deck.picture, back_column, None if deck.colours else colour_column
    back = prose.picture(deck.back) if deck.back and is_file else ""
    return DeckArtwork(tuple(rows), one_colour, back, tuple(filter(None, unprinted)))


def _deck_colour(name: Text | None, grid: Grid) -> str:
    """`colour` names a column if there is one, and otherwise may be a colour itself."""
    return (parse_colour(name) or "") if name and not _is_column(name, grid) else ""


def _is_column(name: str, grid: Grid) -> bool:
    return any(fold(name) in (fold(column.name), fold(column.label)) for column in grid.columns)


def _colour(cell: Cell, colours: Mapping[Text, str]) -> str:
    known = {fold(name): colour for name, colour in colours.items()}
    word = plain(cell.original_text)
    if colour := known.get(fold(word)) or (not colours and parse_colour(word)):
        return colour
    if colours:
        hint = f"add it, as in `{word}: teal`"
        raise fault(f"`{word}` is not among the deck's `colours`", cell.span, hint)
    hint = f"write `teal` or `#8a2421`; or give the deck `colours: {{{word}: teal}}`"
    raise fault(f"`{word}` is not a colour", cell.span, hint)


def _file(cell: Cell, prose: Prose) -> tuple[str, str]:
    """The path and the description, from a file's name or a Markdown picture."""
    typed = cell.text.strip()
    shown = next(find(cell_tree(typed, cell.span), Picture), None) if "![" in typed else None
    name, alt = (shown.source, shown.alt) if shown else (quote(typed, ":/%"), "")
    return prose.picture_in_cell(name, cell.span or Span("")), alt


def _picture(cell: Cell, name: Cell, context: Context, prose: Prose) -> CardPicture:
    files, cache = context.book.files, context.cache
    path, alt = _file(cell, prose)

    def ground_of() -> str:
        dark, light = (read_pixels(files.read_asset(path), ground, 32) for ground in (BLACK, WHITE))
        return "unknown" if dark is None else "opaque" if dark == light else "clear"

    size = picture_size(files, cache, path)
    ground = cache.remember(key_of("ground", files.identify(path)[1]), ground_of)
    shape = size.height / size.width
    return CardPicture(path, alt or name.plain_text, shape, ground == "opaque", ground == "clear")


def card_palette(palette: Palette, colour: str) -> Palette:
    """Filled areas get the colour itself, under whichever text can be read on it."""
    own = replace(palette.recoloured(colour), second=colour)
    if palette.solid == palette.paper:
        return own
    texts = palette.paper, palette.ink, WHITE, BLACK
    on_solid = next(text for text in texts if contrast(text, colour) >= TEXT_CONTRAST)
    return replace(own, solid=colour, on_solid=on_solid, second=own.accent)


class Icons:
    """Puts a small picture wherever a card's text has one of the deck's `icons`."""

    def __init__(self, icons: Mapping[Text, Text], prose: Prose) -> None:
        for name in icons.values():
            prose.picture(name)
        self._files = {str(symbol): str(name) for symbol, name in icons.items() if symbol}
        symbols = "|".join(map(_whole, sorted(self._files, key=len, reverse=True))) or "(?!)"
        # Code, addresses and pictures are matched only to be passed over.
        self._pattern = re.compile(rf"((?<=\d) )?({symbols})|`[^`]*`|!\[[^\]]*\]|\]\([^)]*\)")

    def are_in(self, text: str) -> bool:
        return any(found[2] for found in self._pattern.finditer(text))

    def as_markdown(self, text: str) -> str:
        def picture(found: re.Match[str]) -> str:
            if not found[2]:
                return found[0]
            alt = " ".join(re.findall(r"[^\W_]+", found[2]))
            space = "\N{NO-BREAK SPACE}" if found[1] else ""  # An amount stays with its unit.
            return f"{space}![{alt}](/{quote(self._files[found[2]])})"

        return self._pattern.sub(picture, text) if self._files else text

    def as_letters(self, text: str) -> str:
        """With letters at least as wide as each icon, to measure by."""
        return self._pattern.sub(lambda m: f"{m[1] or ''}Wi" if m[2] else m[0], text)


def _whole(symbol: str) -> str:
    """`gp` is found in "5gp", but not in "magpie"."""
    before = r"(?<![^\W\d_])" if symbol[0].isalnum() else ""
    return before + re.escape(symbol) + (r"(?![^\W_])" if symbol[-1].isalnum() else "")
