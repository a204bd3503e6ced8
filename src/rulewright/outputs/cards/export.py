"""Cards as pictures, for playing online: a PNG each, and sheets for Tabletop Simulator."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil

import pypdfium2
from PIL import Image

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.cards.impose import CardPages
from rulewright.pdf.page_pictures import page_picture, png
from rulewright.project.paper import INCH, Paper
from rulewright.rules.names import file_stem
from rulewright.sources.windows import is_device_name

PPI = 300
LONGEST_FILE_NAME = 40
# Tabletop Simulator's limits. It shows a sheet's last place for a card in another player's hand.
MOST_COLUMNS, MOST_ROWS, LONGEST_SIDE = 10, 7, 4096
CARDS_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1


@dataclass(frozen=True)
class ExportedDeck:
    name: str
    cards: Sequence[tuple[str, CardPages]]
    """Each copy of each card, with its name."""


def export_cards(
    pdf: bytes, decks: Sequence[ExportedDeck], formats: Sequence[str]
) -> Iterator[Artifact]:
    """`pdf` has a page for each front and each back."""
    names = [_folder_name(deck.name) for deck in decks]
    with pypdfium2.PdfDocument(pdf) as document:
        for position, (name, deck) in enumerate(zip(names, decks, strict=True), 1):
            folder = f"cards/{name}" if names.count(name) == 1 else f"cards/{name}.{position}"
            files = [*_single_cards(document, deck)] if "png" in formats else []
            files += _sheets(document, deck) if "tabletop-simulator" in formats else []
            yield from (Artifact(f"{folder}/{path}", data) for path, data in files)


def _single_cards(
    document: pypdfium2.PdfDocument, deck: ExportedDeck
) -> Iterator[tuple[str, bytes]]:
    cards = list(dict.fromkeys(deck.cards))
    long_side = min(LONGEST_SIDE, round(cards[0][1].size.portrait.height * PPI / INCH))
    drawn = cache(lambda page: png(page_picture(document, page, long_side)))
    share_a_back = len({card.back for _, card in cards}) == 1
    for number, (name, card) in enumerate(cards, 1):
        stem = f"{number:03}-{_file_name(name)}"
        yield f"{stem}.png", drawn(card.front)
        if not share_a_back:
            yield f"{stem}-back.png", drawn(card.back)
    if share_a_back:
        yield "back.png", drawn(cards[0][1].back)


def _sheets(document: pypdfium2.PdfDocument, deck: ExportedDeck) -> Iterator[tuple[str, bytes]]:
    """Each file's name has the three numbers that the import dialog asks for."""
    for number, start in enumerate(range(0, len(deck.cards), CARDS_ON_A_SHEET), 1):
        cards = [card for _, card in deck.cards[start : start + CARDS_ON_A_SHEET]]
        grid = _grid(len(cards), cards[0].size)
        stem = f"tts-{number}-{grid.columns}x{grid.rows}-{len(cards)}-cards"
        backs = [card.back for card in cards]
        # Where backs differ, any one of them in the last place would pass for a clue.
        hidden = backs[0] if len(set(backs)) == 1 else None
        yield f"{stem}.png", png(_sheet(document, grid, [card.front for card in cards], hidden))
        if hidden is None:
            yield f"{stem}-unique-backs.png", png(_sheet(document, grid, backs, None))
        else:
            yield f"{stem}-back.png", png(page_picture(document, hidden, max(grid.card)))


@dataclass(frozen=True)
class _SheetGrid:
    columns: int
    rows: int
    card: tuple[int, int]
    """In pixels."""


def _grid(count: int, size: Paper) -> _SheetGrid:
    """The grid with the sharpest cards, and then with the fewest empty places."""

    def with_columns(columns: int) -> _SheetGrid:
        rows = max(2, ceil((count + 1) / columns))
        scale = min(PPI / INCH, LONGEST_SIDE / max(columns * size.width, rows * size.height))
        return _SheetGrid(columns, rows, (int(size.width * scale), int(size.height * scale)))

    grids = (g for g in map(with_columns, range(2, MOST_COLUMNS + 1)) if g.rows <= MOST_ROWS)
    return max(grids, key=lambda grid: (grid.card, -grid.columns * grid.rows))


def _sheet(
    document: pypdfium2.PdfDocument, grid: _SheetGrid, pages: Sequence[int], last: int | None
) -> Image.Image:
    width, height = grid.card
    sheet = Image.new("RGB", (grid.columns * width, grid.rows * height), "grey")
    drawn = cache(lambda page: page_picture(document, page, max(grid.card)).resize(grid.card))
    for place, page in (*enumerate(pages), (grid.columns * grid.rows - 1, last)):
        if page is not None:
            row, column = divmod(place, grid.columns)
            sheet.paste(drawn(page), (column * width, row * height))
    return sheet


def _folder_name(deck: str) -> str:
    name = _file_name(deck)
    return f"{name}-deck" if is_device_name(name) else name


def _file_name(words: str) -> str:
    return file_stem(words, LONGEST_FILE_NAME) or "card"
