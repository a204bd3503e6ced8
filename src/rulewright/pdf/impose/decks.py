"""Gathers the cards of several decks on sheets, each as often as it is wanted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pikepdf

from rulewright.book.paper import Paper
from rulewright.pdf.impose.cards import impose_cards
from rulewright.pdf.impose.sheets import Sheets


@dataclass(frozen=True)
class Printed:
    """One card, as pages of the stitched decks."""

    size: Paper
    front: int
    back: int


def on_sheets(
    pdf: pikepdf.Pdf,
    cards: Sequence[Printed],
    sheet: Paper,
    backs: Literal["long-edge", "short-edge", "none"],
) -> pikepdf.Pdf:
    """Cards of one size share sheets, whatever their deck."""
    imposed = []
    for size in dict.fromkeys(card.size for card in cards):
        same = [card for card in cards if card.size == size]
        fronts = _pages(pdf, [card.front for card in same])
        if backs == "none":
            imposed.append(impose_cards(fronts, sheet))
        else:
            imposed.append(impose_cards(fronts, sheet, _pages(pdf, [c.back for c in same]), backs))
    for later in imposed[1:]:
        imposed[0].pages.extend(later.pages)
    return imposed[0]


def _pages(pdf: pikepdf.Pdf, numbers: Sequence[int]) -> pikepdf.Pdf:
    chosen = Sheets(pdf).pdf
    for number in numbers:
        chosen.pages.append(pdf.pages[number])
    return chosen
