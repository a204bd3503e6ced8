"""The book's theme, for the bench. No HTML or CSS that came with the book reaches its page."""

from __future__ import annotations

import posixpath
from dataclasses import replace

from markupsafe import Markup, escape

from rulewright.context import open_context
from rulewright.diagnostics import Report, Span
from rulewright.figures.figures import FigureMaker
from rulewright.pictures.assets import asset_paths, replace_asset_urls
from rulewright.project.load import Book
from rulewright.rules.cell_words import words
from rulewright.sources.files import Files
from rulewright.theme.art_urls import replace_art_urls


class _WithOurTemplates(Files):
    """Hides the project's own layouts and styles, so that the bundled ones are used."""

    def is_file(self, path: str, span: Span | None = None) -> bool:
        name = posixpath.normpath(path)
        is_hidden = name.startswith("templates/") and name.endswith((".html", ".css"))
        return not is_hidden and super().is_file(path, span)


def figure_maker_for(book: Book) -> FigureMaker:
    """Its cells are plain text. A fault in the theme is for the build to report."""

    def as_words(markdown: str, span: Span | None) -> Markup:
        return escape(words(markdown))

    manifest = book.manifest.model_copy(update={"css": (), "background": None, "boxes": {}})
    book = replace(book, files=_WithOurTemplates(book.location.root), manifest=manifest)
    context = open_context(book, Report())
    # On a screen, flat colours are easier to tell apart than patterns. A theme that hatches may
    # give all its series one colour.
    style = context.theme.figures
    series = style.series if style.hatching == "none" else ()
    style = style.model_copy(update={"hatching": "none", "areas": False, "series": series})
    context = replace(context, theme=replace(context.theme, figures=style))
    return FigureMaker(context, as_words, as_words)


def theme_files(figures: FigureMaker) -> tuple[str, dict[str, bytes]]:
    """The style sheet, and the fonts that it names by their paths on the server."""
    theme = replace(figures.context.theme, direction="ltr")
    css = replace_art_urls(theme.stylesheet("changes"), None)
    names = {path: f"assets/{theme.files.identify(path)[1]}" for path in asset_paths(css)}
    assets = {name: theme.files.read_asset(path) for path, name in names.items()}
    return replace_asset_urls(css, lambda path: f"/{names[path]}"), assets
