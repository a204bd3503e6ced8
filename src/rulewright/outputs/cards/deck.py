"""A deck as HTML: a page for each card's front, and one for their back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from markupsafe import Markup, escape

from rulewright.context import Context
from rulewright.diagnostics import Span, Text, errors_at, fault
from rulewright.document.prose import Prose
from rulewright.figures.entries import Fact, TableEntry, make_entries
from rulewright.figures.selection import sliced
from rulewright.outputs.cards.artwork import Artwork, Icons, card_palette, read_artwork
from rulewright.project.cards import MAX_CARDS, Deck
from rulewright.project.figure_options import EntriesOptions, RowsAndColumns
from rulewright.project.paper import Paper
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.numerals import is_dash
from rulewright.rules.reshape import find_columns, with_columns
from rulewright.theme.font_metrics import FontMetrics

MARGIN = 10.0
"""In points. It leaves room for an inexact cut."""
BORDER = 0.75
WIDTH_PER_POINT = 16.5
"""A card's width over its usual type size."""
# A note such as `† Needs a free hand`, but not one that opens with emphasis.
_MARKED_NOTE = re.compile(r"([†‡§¹²³]+|(?:\\\*)+|\*+(?= |[^*]*$)) ?(.+)", re.DOTALL)
LONGEST_CORNER = 10
BATCH = 18


@dataclass(frozen=True)
class Card:
    entry: TableEntry
    corner: str = ""
    copies: int = 1
    symbols: tuple[tuple[str, Markup], ...] = ()
    """The symbols that it prints, with their meanings."""
    artwork: Artwork = field(default_factory=Artwork)
    corner_html: Markup = field(default_factory=Markup)
    """The corner with its icons, where `corner` has letters as wide."""
    may_run_on: bool = False
    """Whether it may continue on further cards if it is too long."""


@dataclass(frozen=True)
class PrintedDeck:
    """A deck's cards and their design, ready to render. Lengths are in points."""

    context: Context
    deck: Deck
    title: Markup
    cards: tuple[Card, ...]
    back: str
    emblem: Markup
    variant: int
    """Which of the theme's drawings its back has, so that decks can be told apart."""
    colour: str

    @property
    def margin(self) -> float:
        edition = self.context.edition
        return max(MARGIN, min(edition.margin_on(self.deck.size), edition.loose_margin))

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
        """The room for a card's name and text, inside its border."""
        size, borders = self.deck.size, 2 * BORDER
        return Paper(
            size.width - 2 * self.margin - borders, size.height - self.margin - self.foot - borders
        )

    def batches(self) -> list[PrintedDeck]:
        """The deck in parts that are fitted and cached separately, so that an edit is quick."""
        starts = range(0, len(self.cards), BATCH)
        return [replace(self, cards=self.cards[start : start + BATCH]) for start in starts]

    def backs(self) -> dict[str, PrintedDeck]:
        """The deck with each back that its cards have, by the card's own picture for it."""
        pictures = (card.artwork.back for card in self.cards)
        return {picture: replace(self, back=picture or self.back) for picture in pictures}

    def html(self, side: Literal["fronts", "back"]) -> Markup:
        palette = self.context.theme.palette
        colours = [self.colour] if side == "back" else [c.artwork.colour for c in self.cards]
        return self.context.templates.render(
            "cards/back.html" if side == "back" else "cards/fronts.html",
            measuring=False,  # A project's own copy of the template may ask.
            size=self.deck.size,
            margin=self.margin,
            foot=self.foot,
            border=BORDER,
            smallest=self.deck.smallest_type,
            largest=self.largest_type,
            title=self.title,
            cards=self.cards,
            width_of=FontMetrics.of_theme(self.context.theme, 700).width,
            picture=self.back,
            emblem=self.emblem,
            variant=self.variant,
            colours={c: card_palette(palette, c).variables() for c in colours if c},
            span=self.deck.origin,
        )


def read_deck(deck: Deck, context: Context, prose: Prose, position: int) -> PrintedDeck:
    figures, rules, span = prose.figure_maker, context.book.rules, deck.table.span
    if deck.largest_type and deck.largest_type < deck.smallest_type:
        raise fault("`largest_type` is smaller than `smallest_type`", deck.origin)
    with errors_at(span):
        table = rules.grid(deck.table, span)
        # `whole` keeps every column, since `copies` and `corner` may name ones that are left out.
        whole = sliced(rules, table, RowsAndColumns(rows=deck.rows, origin=deck.origin))
        grid = sliced(rules, table, deck)
    copies = _copies(deck.copies, whole)
    if not 0 < sum(copies) <= MAX_CARDS:
        raise fault(f"a deck has from 1 to {MAX_CARDS:,} cards, not {sum(copies):,}", span)
    artwork, icons = read_artwork(deck, whole, context, prose), Icons(deck.icons, prose)

    def with_icons(text: str, span: Span | None) -> Markup:
        return figures.cell_markdown(icons.as_markdown(text), span)

    corners = _corners(deck.corner, whole, icons)
    copies_column = None if (deck.copies or "1").isdecimal() else deck.copies
    elsewhere = filter(None, [deck.corner, copies_column, *artwork.unprinted])
    taken = {whole.columns[_column(whole, name)].name for name in elsewhere}
    options = EntriesOptions(subtitle=deck.subtitle, text=deck.text)
    printed = _open_to_icons(_for_entries(grid, deck.name, taken), icons)
    entries = make_entries(printed, options, with_icons, None)

    def words(text: str) -> Markup:
        return figures.line_markdown(icons.as_markdown(text), grid.span)

    keys = _symbols_by_card(printed, corners, icons, words)
    drawn = [with_icons(text, span) if icons.are_in(text) else escape(text) for text in corners]
    letters = map(icons.as_letters, corners)
    cards = list(map(Card, entries, letters, copies, keys, artwork.rows, drawn))
    title = prose.inline(deck.title) if deck.title else words(grid.title)
    title = title or prose.inline(context.book.manifest.title)
    if deck.notes and (notes := _general_notes(table)):
        paragraphs = tuple(Fact(Markup(), words(note)) for note in notes)
        entry = TableEntry(None, title, (), (), (), paragraphs, grid.span)
        cards.append(Card(entry, artwork=Artwork(colour=artwork.colour), may_run_on=True))
    return PrintedDeck(
        context,
        deck,
        title,
        tuple(card for card in cards if card.copies),
        artwork.back,
        prose.emblem(deck.emblem) if deck.emblem else Markup(),
        position,
        artwork.colour,
    )


def _symbols_by_card(
    grid: Grid, corners: Sequence[str], icons: Icons, words: Callable[[str], Markup]
) -> Iterator[tuple[tuple[str, Markup], ...]]:
    """For each row, the table's symbols and footnotes that it uses, with their meanings."""
    meanings = [*grid.symbols, *filter(None, map(_footnote, grid.notes))]
    for row, corner in zip(grid.rows, corners, strict=True):
        texts = [corner, *_texts_of(row, grid)]
        yield tuple(
            (words(symbol) if icons.are_in(symbol) else symbol, words(meaning))
            for symbol, meaning in meanings
            if _uses_symbol(symbol, texts)
        )


def _column(grid: Grid, name: Text) -> int:
    return find_columns(grid, [name])[0]


def _corners(column: Text | None, grid: Grid, icons: Icons) -> list[str]:
    if column is None:
        return [""] * len(grid.rows)
    texts = [row[_column(grid, column)].text for row in grid.rows]
    for text in texts:
        if len(icons.as_letters(text)) > LONGEST_CORNER:
            hint = f"a corner holds {LONGEST_CORNER} characters; list this column under `subtitle`"
            raise fault(f"`{text}` is too long for a card's corner", column.span, hint)
    return ["" if is_dash(text) else text for text in texts]


def _open_to_icons(grid: Grid, icons: Icons) -> Grid:
    """A number such as `5 gp` is not Markdown, but has to be for its unit to become an icon."""
    rows = tuple(
        tuple(replace(cell, markdown=True) if icons.are_in(cell.text) else cell for cell in row)
        for row in grid.rows
    )
    return replace(grid, rows=rows)


def _footnote(note: str) -> tuple[str, str] | None:
    """The mark that a note starts with, and the rest of it."""
    found = _MARKED_NOTE.fullmatch(note)
    return (found[1].replace("\\", ""), found[2]) if found else None


def _texts_of(row: Sequence[Cell], grid: Grid) -> Iterator[str]:
    """The text of a row's cells, and of the headings that print with them."""
    for cell, column in zip(row, grid.columns, strict=True):
        yield from (cell.text, column.full_label) if cell.text else ()


def _uses_symbol(symbol: str, texts: Sequence[str]) -> bool:
    is_mark = not symbol[:1].isalnum() and not is_dash(symbol)
    return any(text == symbol or (is_mark and symbol in text) for text in texts)


def _general_notes(table: Grid) -> list[str]:
    """A table's notes, other than footnotes to its cells."""
    texts = [text for row in table.rows for text in _texts_of(row, table)]
    footnotes = zip(table.notes, map(_footnote, table.notes), strict=True)
    return [note for note, marked in footnotes if not (marked and _uses_symbol(marked[0], texts))]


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
    return replace(with_columns(grid, keys + rest), key_columns=len(keys))
