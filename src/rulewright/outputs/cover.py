"""Gathers the text and art that the cover and title page templates print."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import Span, Text
from rulewright.document.cells import cell_html, cell_text
from rulewright.document.prose import Prose
from rulewright.pictures.assets import asset_url
from rulewright.project.manifest import MiniZine, Volume
from rulewright.theme.font_metrics import FontMetrics

LARGEST_TITLE, TITLE_WIDTH = 4.3, 24.0
"""In the cover's own em, which is 1/32 of the page's shorter side."""


@dataclass(frozen=True)
class CoverView:
    title: str
    title_html: Markup
    title_size: float
    subtitle: Markup
    variant: Markup
    authors: tuple[str, ...]
    credits: Markup
    emblem: Markup
    back: Markup
    art: str | None
    alt: str
    show_title: bool
    em: float
    span: Span | None


def cover_view(
    context: Context,
    prose: Prose,
    volume: Volume | MiniZine,
    title: str | None = None,
    width: float | None = None,
) -> CoverView:
    """`title` replaces the manifest's title, and `width` the paper's shorter side."""
    book, manifest = context.book, context.book.manifest
    cover = manifest.cover
    title = volume.title or title or manifest.title
    art = None
    if cover.art:
        with context.report.collecting():
            art = asset_url(prose.picture(cover.art))

    def line(text: Text | None) -> Markup:
        return prose.inline(text) if text else Markup()

    def blocks(text: Text | None) -> Markup:
        return prose.fragment(text) if text else Markup()

    if width is None:
        width = volume.paper.portrait.width if volume.paper else 0.0
    plain = cell_text(title)
    return CoverView(
        title=plain,
        title_html=cell_html(title),
        title_size=_title_size(plain, FontMetrics.of_theme(context.theme, 700, "heading")),
        subtitle=line(volume.subtitle or manifest.subtitle),
        variant=line(book.variant.title),
        authors=tuple(map(str, manifest.authors)),
        credits=blocks(manifest.credits),
        emblem=prose.emblem(cover.emblem) if cover.emblem else Markup(),
        back=blocks(cover.back),
        art=art,
        alt=str(cover.alt or context.labels["cover"]),
        show_title=cover.show_title or art is None,
        em=round(width / 32, 2),
        span=manifest.title.span if book.has_manifest else None,
    )


def _title_size(title: str, metrics: FontMetrics) -> float:
    """The title's type size. It is cut by up to a fifth if that saves a line, down to two lines."""
    words = [metrics.width(word) for word in title.split()] or [1.0]
    largest = min(LARGEST_TITLE, 0.9 * TITLE_WIDTH / max(*words, 1), 23 / sqrt(len(title) + 1))

    def line_count(size: float) -> int:
        count, room = 0, 0.0
        for word in words:
            if word > room:
                count, room = count + 1, TITLE_WIDTH / size
            room -= word + metrics.width(" ")
        return max(2, count)

    return round(min((largest * share / 100 for share in range(100, 79, -2)), key=line_count), 2)
