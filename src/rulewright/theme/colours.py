"""Chooses a book's colours and background, from `book.yaml` and its theme."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.diagnostics import Report
from rulewright.pictures.checks import check_picture
from rulewright.pictures.pixels import average_colour, read_pixels
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.project.theme_file import Colours
from rulewright.sources.cache import Cache, key_of
from rulewright.sources.files import digest
from rulewright.theme.palette import (
    BLACK,
    WHITE,
    Palette,
    blackened,
    for_paper,
    is_dark,
    make_palette,
)


def find_background(book: Book, cache: Cache, report: Report) -> str | None:
    """The path of the picture under every page."""
    if name := book.manifest.background:
        with report.collecting():
            check_picture(book.files, cache, book.location.path(name), name.span)
            return book.location.path(name)
    return None


def with_paper_of(background: bytes, layers: Sequence[Colours], cache: Cache) -> list[Colours]:
    """A book with a background and no `paper` takes the picture's average colour as its paper."""
    own, ground = layers[0], _paper(layers)

    def measure() -> str | None:
        pixels = read_pixels(background, ground, 64)
        return average_colour(pixels) if pixels else None

    paper = own.paper or cache.remember(key_of("paper", digest(background), ground), measure)
    return [own.model_copy(update={"paper": paper}), *layers[1:]]


def choose_palette(layers: Sequence[Colours], edition: Edition) -> Palette:
    """Each colour comes from the first layer that sets it, and is adapted if that layer's paper
    is not the one that will be printed."""
    paper = WHITE if edition.saves_ink else _paper(layers)

    def colour(role: str) -> str:
        first = next(n for n, layer in enumerate(layers) if getattr(layer, role))
        return for_paper(role, getattr(layers[first], role), _paper(layers[first:]), paper)

    ink, accent, second, tint = map(colour, ("ink", "accent", "second", "tint"))
    if edition.name == "digital":
        return make_palette(ink, accent, second, tint, False, paper)
    # Any other colour is printed as dots, which blur small text. An author's own ink is kept.
    text = BLACK if is_dark(ink) and not layers[0].ink else blackened(ink)
    return make_palette(
        text, blackened(accent), second, tint, edition.saves_ink, paper, art_ink=blackened(ink)
    )


def _paper(layers: Sequence[Colours]) -> str:
    return next((layer.paper for layer in layers if layer.paper), WHITE)
