"""All that rendering needs to know about one book in one edition."""

from __future__ import annotations

import functools
from dataclasses import dataclass

from rulewright.art.artist import Artist, artist_for
from rulewright.diagnostics import Report
from rulewright.pictures.assets import asset_url
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.sources.cache import Cache
from rulewright.sources.places import place
from rulewright.theme.direction import direction_of
from rulewright.theme.font_metrics import FontMetrics
from rulewright.theme.labels import Labels, load_labels
from rulewright.theme.templates import Templates
from rulewright.theme.theme import Theme, load_theme


@dataclass(frozen=True)
class Context:
    book: Book
    edition: Edition
    theme: Theme
    artist: Artist | None
    """Draws the theme's own pictures, if it has any."""
    labels: Labels
    templates: Templates
    cache: Cache
    report: Report
    is_for_print: bool = True
    """False if only web pages are made, where the browser finds a font for any character."""


def open_context(
    book: Book,
    report: Report,
    edition: Edition | None = None,
    theme_name: str | None = None,
    cache: Cache | None = None,
) -> Context:
    edition, cache = edition or Edition(), cache or Cache()
    theme = load_theme(book, edition, report, theme_name, cache)
    labels = load_labels(book, report)
    headings = functools.cache(lambda: FontMetrics.of_theme(theme, 700, "heading"))
    shared = {
        "language": book.manifest.language,
        "direction": direction_of(book.manifest.language),
        "labels": labels,
        "palette": theme.palette,
        "edition": edition,
        "place": place,
        "asset_url": asset_url,
        "art_url": theme.art_url,
        "heading_widths": lambda words: [round(headings().width(f"{w} "), 2) for w in words],
    }
    templates = Templates(book.files, shared, theme.name)
    artist = artist_for(book, edition, theme, report)
    return Context(book, edition, theme, artist, labels, templates, cache, report)
