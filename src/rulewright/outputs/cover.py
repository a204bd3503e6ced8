"""Gathers the text and art that the cover and title page templates print."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from rulewright.context import Context
from rulewright.diagnostics import Span, Text
from rulewright.document.cells import cell_html, cell_text
from rulewright.document.passes.typography import curled
from rulewright.document.prose import Prose
from rulewright.outputs.title_lines import FittedTitle, fit_title
from rulewright.pictures.assets import asset_url
from rulewright.project.manifest import Cover, Handbook, Manifest, MiniZine, Pamphlet, Volume, Zine
from rulewright.project.paper import Paper

EMS_ACROSS = 32
"""A cover's em is this fraction of the page's shorter side."""
LEAST_INSET, HOME_BORDER = 3.0, 2.2
"""In that em: from the trim to the text, and from the `home` edition's white border to it."""


@dataclass(frozen=True)
class Barcode:
    isbn: str
    digits: str
    bars: str
    """A character for each of the 95 modules: `0` is a space, `1` a bar and `G` a longer bar."""


@dataclass(frozen=True)
class PlacedText:
    """A block of text on a picture. Lengths are in points, from the top and the leading edge."""

    colour: str
    start: float
    top: float


@dataclass(frozen=True)
class FaceArt:
    """The author's picture on the front or the back, with the text that is set on it."""

    url: str
    """Empty if the picture is printed under the face, and not as a part of it."""
    alt: str
    text: PlacedText
    authors: PlacedText
    title: FittedTitle
    full_width: float | None = None
    """In points, if the picture runs on to the other face."""


@dataclass(frozen=True)
class CoverView:
    title: str
    typed_title: str
    title_html: Markup
    fitted_title: FittedTitle
    subtitle: Markup
    variant: Markup
    authors: tuple[str, ...]
    credits: Markup
    version: str
    barcode: Barcode | None
    emblem: Markup
    back: Markup
    has_back: bool
    """Whether a handbook has a back cover."""
    art: str | None
    """The front's picture, or else the one that runs right round."""
    art_wraps: bool
    back_art: str | None
    alt: str
    show_title: bool
    em: float
    inset: float
    """In points: how far text keeps from the trim."""
    span: Span | None
    has_barcode_room: bool = False
    """Whether the foot of the back is kept clear, for our barcode or the printer's."""
    on_front: FaceArt | None = None
    on_back: FaceArt | None = None
    """This and `on_front` are set by `book.cover_art`, which needs the page's size."""

    @property
    def title_size(self) -> float:
        """In em. A project's own copy of `layouts/cover.html` may ask for it."""
        return self.fitted_title.size

    @property
    def has_credits(self) -> bool:
        return bool(self.credits or self.version or self.barcode)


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
    if isinstance(volume, Pamphlet) and volume.art:
        cover = Cover().model_copy(update={"art": volume.art, "alt": volume.alt})
    title = volume.title or title or manifest.title

    def picture(name: Text | None) -> str | None:
        with context.report.collecting():
            return asset_url(prose.picture(name)) if name else None
        return None

    def line(text: Text | None) -> Markup:
        return prose.inline(text) if text else Markup()

    def blocks(text: Text | None) -> Markup:
        return prose.fragment(text) if text else Markup()

    width = width or (volume.paper or Handbook().paper).portrait.width
    own = {} if book.has_manifest else prose.own_cover
    art = picture(cover.wrap_art or cover.art) or str(own.get("art", "")) or None
    back_art = picture(cover.back_art) or str(own.get("back_art", "")) or None
    back, edition = own.get("back") or blocks(cover.back), context.edition
    em = round(width / EMS_ACROSS, 2)
    # A pamphlet's front is narrow, but lies at the edge of a whole sheet.
    is_panel = isinstance(volume, Pamphlet)
    margin = 2 + (edition.loose_margin if is_panel else edition.margin_on(Paper(width, width)))
    inset = round(max(LEAST_INSET * em, margin + HOME_BORDER * em * edition.saves_ink), 2)
    style = context.theme.cover_title
    style = style.model_copy(update={"width": min(style.width, (width - 2 * inset) / em)})
    barcode, printed = _barcode(manifest, volume), curled(title, prose.quotes)
    return CoverView(
        title=" ".join(cell_text(title).splitlines()),
        typed_title=title,
        title_html=cell_html(printed),
        fitted_title=fit_title(context, printed, style),
        subtitle=own.get("subtitle") or line(volume.subtitle or manifest.subtitle),
        variant=line(book.variant.title),
        authors=tuple(map(str, manifest.authors)),
        credits=own.get("credits") or blocks(manifest.credits),
        version=str(manifest.version or ""),
        barcode=barcode,
        emblem=prose.emblem(cover.emblem) if cover.emblem else Markup(),
        back=back,
        has_back=any([back, back_art, cover.wrap_art, cover.inside_back, manifest.isbn]),
        art=art,
        art_wraps=bool(art and cover.wrap_art),
        back_art=back_art,
        alt=str(cover.alt or context.labels["cover"]),
        show_title=cover.show_title or art is None,
        em=em,
        inset=inset,
        span=manifest.title.span if book.has_manifest else None,
        has_barcode_room=bool(barcode) or (edition.adds_barcode and isinstance(volume, Handbook)),
    )


def _barcode(manifest: Manifest, volume: Volume | MiniZine) -> Barcode | None:
    """An ISBN names one publication: the handbook, or else the zine."""
    if not manifest.isbn or not isinstance(volume, Handbook if manifest.outputs.handbook else Zine):
        return None
    from barcode.ean import EAN13

    digits = manifest.isbn.replace("-", "")
    return Barcode(manifest.isbn, digits, EAN13(digits, guardbar=True).build()[0])
