"""A deck as HTML: a page for each card's front, and one for their back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from rulewright.book.cards import MAX_CARDS, Deck
from rulewright.book.figures import EntriesOptions, Reshaping
from rulewright.book.paper import Paper
from rulewright.diagnostics import Span, Text, fault
from rulewright.render.context import Context
from rulewright.render.figures.entries import Entry, make_entries
from rulewright.render.figures.tables import Inline
from rulewright.render.prose.prose import Prose
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.numerals import is_dash
from rulewright.rules.reshape import find_columns

MARGIN = 10.0
"""In points: enough for a cut that strays."""
BORDER = 0.75
WIDTH_PER_POINT = 16.5
"""A card's width over its usual type size."""
# A note such as `† Needs a free hand`, but not one that opens with emphasis.
_MARKED_NOTE = re.compile(r"([†‡§¹²³]+|(?:\\\*)+|\*+(?= |[^*]*$)) ?(.+)", re.DOTALL)
LONGEST_CORNER = 6


@dataclass(frozen=True)
class Card:
    entry: Entry
    corner: Markup
    copies: int
    symbols: tuple[tuple[str, Markup], ...]
    """Those that its cells use, with their meanings."""


@dataclass(frozen=True)
class Cards:
    """Lengths are in points."""

    context: Context
    deck: Deck
    title: Markup
    cards: tuple[Card, ...]
    back: str
    emblem: Markup

    @property
    def margin(self) -> float:
        return max(MARGIN, self.context.edition.margin_on(self.deck.size))

    @property
    def largest_type(self) -> float:
        usual = round(2 * self.deck.size.portrait.width / WIDTH_PER_POINT) / 2
        return max(self.deck.smallest_type, self.deck.largest_type or usual)

    @property
    def foot(self) -> float:
        """The margin below the text, which holds the deck's title."""
        return self.margin + 1.5 * self.deck.smallest_type

    @property
    def room(self) -> Paper:
        """For the name and the text, inside the border."""
        size, borders = self.deck.size, 2 * BORDER
        return Paper(
            size.width - 2 * self.margin - borders, size.height - self.margin - self.foot - borders
        )

    def html(self, side: Literal["measuring", "fronts", "back"]) -> Markup:
        return self.context.templates.render(
            "cards/back.html" if side == "back" else "cards/fronts.html",
            measuring=side == "measuring",
            size=self.deck.size,
            margin=self.margin,
            foot=self.foot,
            border=BORDER,
            smallest=self.deck.smallest_type,
            largest=self.largest_type,
            title=self.title,
            cards=self.cards,
            picture=self.back,
            emblem=self.emblem,
            span=self.deck.origin,
        )


def read_deck(deck: Deck, context: Context, prose: Prose) -> Cards:
    figures, span = prose.figure_maker, deck.table.span
    if deck.largest_type and deck.largest_type < deck.smallest_type:
        raise fault("`largest_type` is smaller than `smallest_type`", deck.origin)
    # Every column is kept at first, since `copies` and `corner` may name ones that are left out.
    slicing = Reshaping(rows=deck.rows, origin=deck.origin)
    whole = figures.shaped(deck.table, slicing, span)
    wanted = slicing.model_copy(update={"columns": deck.columns, "headings": deck.headings})
    grid = figures.shaped(deck.table, wanted, span)
    copies = _copies(deck.copies, whole)
    if not 0 < sum(copies) <= MAX_CARDS:
        raise fault(f"a deck has from 1 to {MAX_CARDS:,} cards, not {sum(copies):,}", span)
    corners = [Markup()] * len(grid.rows)
    if deck.corner:
        corners = [
            _corner(row[_column(whole, deck.corner)].text, deck.corner) for row in whole.rows
        ]
    counted = None if (deck.copies or "1").isdecimal() else deck.copies
    taken = {whole.columns[_column(whole, name)].name for name in (deck.corner, counted) if name}
    options = EntriesOptions(subtitle=deck.subtitle, text=deck.text)
    entries = make_entries(
        _for_entries(grid, deck.name, taken), options, figures.cell_markdown, None
    )
    keys = [_symbols_in(row, grid, figures.line_markdown) for row in grid.rows]
    cards = map(Card, entries, corners, copies, keys)
    title = prose.inline(deck.title) if deck.title else figures.line_markdown(grid.title, grid.span)
    return Cards(
        context,
        deck,
        title or prose.inline(context.book.manifest.title),
        tuple(card for card in cards if card.copies),
        prose.picture(deck.back) if deck.back else "",
        prose.emblem(deck.emblem) if deck.emblem else Markup(),
    )


def _column(grid: Grid, name: Text) -> int:
    return find_columns(grid, [name])[0]


def _corner(text: str, column: Text) -> Markup:
    if len(text) > LONGEST_CORNER:
        hint = f"a corner holds {LONGEST_CORNER} characters; list this column under `subtitle`"
        raise fault(f"`{text}` is too long for a card's corner", column.span, hint)
    return Markup.escape("" if is_dash(text) else text)


def _symbols_in(
    row: Sequence[Cell], grid: Grid, markdown: Inline
) -> tuple[tuple[str, Markup], ...]:
    marked = filter(None, map(_MARKED_NOTE.fullmatch, grid.notes))
    footnotes = [(note[1].replace("\\", ""), note[2]) for note in marked]
    return tuple(
        (symbol, markdown(meaning, grid.span))
        for symbol, meaning in (*grid.symbols, *footnotes)
        if any(
            c.text == symbol
            or (not symbol[:1].isalnum() and not is_dash(symbol) and symbol in c.text)
            for c in row
        )
    )


def _copies(copies: Text | None, grid: Grid) -> list[int]:
    def number(text: str, span: Span | None) -> int:
        if not (text.isdecimal() and len(text) < 10):
            raise fault(f"`{text}` is not a number of copies", span, "write a whole number")
        return int(text)

    if copies is None or copies.isdecimal():
        return [number(copies, copies.span) if copies else 1] * len(grid.rows)
    cells = [row[_column(grid, copies)] for row in grid.rows]
    return [number(cell.text or "1", cell.span or copies.span) for cell in cells]


def _for_entries(grid: Grid, name: Text | None, taken: set[str]) -> Grid:
    """The grid with the naming column first, and without the columns that print elsewhere."""
    keys = [_column(grid, name)] if name else list(range(grid.key_columns))
    rest = [
        p for p, column in enumerate(grid.columns) if p not in keys and column.name not in taken
    ]
    return replace(
        grid,
        columns=tuple(grid.columns[place] for place in keys + rest),
        rows=tuple(tuple(row[place] for place in keys + rest) for row in grid.rows),
        key_columns=len(keys),
    )
