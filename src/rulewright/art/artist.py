"""Draws a book's pictures, each once: the results are cached."""

from __future__ import annotations

import math
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds
from rulewright.art.lettering import WEIGHT, Lettering
from rulewright.art.outline import joined, polygon
from rulewright.art.pdf_writer import XObject, write_form
from rulewright.art.scene import Scene
from rulewright.art.styles import motifs_of, style_names
from rulewright.art.svg_writer import write_svg
from rulewright.diagnostics import Report, Span, did_you_mean, fault
from rulewright.project.paper import MM
from rulewright.sources.cache import Cache, key_of
from rulewright.theme.art_urls import USUAL_WEB_SIZE, ArtRequest, find_art_urls, read_art_url
from rulewright.theme.palette import Palette

if TYPE_CHECKING:  # A layout process imports this module, and should not wait for these.
    from rulewright.project.edition import Edition
    from rulewright.project.load import Book
    from rulewright.theme.theme import Theme

LONGEST_SIDE, LARGEST_AREA = 1300, 300_000
"""A larger box gets a smaller picture, magnified, so that no box can make a build hang."""
SHORTEST_SIDE = 1
SCREEN_PPI, PRESS_PPI = 150, 300
_OPPOSITE = {"left": "right", "right": "left"}


@dataclass(frozen=True)
class Artist:
    """All that one book's pictures depend on. It is sent to the layout processes."""

    style: str
    seed: str
    palette: Palette
    saves_ink: bool
    is_mirrored: bool
    dice: tuple[int, ...]
    bleed: float
    ppi: int
    font: tuple[str, str]
    """The heading font's file, and that file's digest."""
    cache_folder: Path | None = field(default=None, repr=False)

    def key(self) -> str:
        return key_of(repr(vars(self) | {"font": self.font[1], "cache_folder": None}))

    def form(self, url: str, width: float, height: float) -> XObject:
        """The picture for a PDF, at a size that `drawing_size` gave."""
        key = key_of(
            "art form", self.key(), repr(request := read_art_url(url)), f"{width} {height}"
        )
        form: XObject = Cache(self.cache_folder).remember(
            key, lambda: write_form(self.draw(request, width, height))
        )
        return form

    def svg(self, url: str) -> bytes:
        request = read_art_url(url)
        size = drawing_size(*request.web_size or USUAL_WEB_SIZE)
        return Cache(self.cache_folder).remember_bytes(
            key_of("art svg", self.key(), repr(request)),
            lambda: write_svg(self.draw(request, *size), *size, request.fit),
        )

    def draw(self, request: ArtRequest, width: float, height: float) -> ArtCanvas:
        scene = self._scene(request, width, height)
        canvas = scene.canvas
        with ExitStack() as stack:
            if self.is_mirrored:
                stack.enter_context(canvas.moved(width, flip=True))
            stack.enter_context(canvas.clipped(scene.bounds.corners))
            for area in scene.clear:
                around = joined([polygon(scene.bounds.corners), polygon(area.corners)])
                stack.enter_context(canvas.clipped(around, even_odd=True))
            motifs_of(self.style)[request.motif](scene)
        return canvas

    def _scene(self, request: ArtRequest, width: float, height: float) -> Scene:
        edges = request.edges
        clear = [Bounds(x / MM, y / MM, (x + w) / MM, (y + h) / MM) for x, y, w, h in request.clear]
        if self.is_mirrored:
            edges = tuple(_OPPOSITE.get(edge, edge) for edge in edges)
            clear = [c._replace(left=width - c.right, right=width - c.left) for c in clear]
        return Scene(
            canvas=ArtCanvas(),
            width=width,
            height=height,
            seed=f"{self.seed} {request.motif}",
            variant=request.variant,
            palette=self.palette,
            saves_ink=self.saves_ink,
            dice=self.dice,
            edges=frozenset(edges),
            bleed=self.bleed,
            clear=tuple(clear),
            options=request.options,
            lettering=Lettering(Path(self.font[0]).read_bytes(), self.is_mirrored),
            ppi=self.ppi,
        )


def drawing_size(width: float, height: float) -> tuple[float, float]:
    """The size at which to draw the picture for a box."""
    excess = max(1, max(width, height) / LONGEST_SIDE, math.sqrt(width * height / LARGEST_AREA))
    width, height = (max(SHORTEST_SIDE, round(side / excess, 1)) for side in (width, height))
    return width, height


def artist_for(book: Book, edition: Edition, theme: Theme, report: Report) -> Artist | None:
    """`None` for a plain theme. Reports each `art:` URL in a style sheet that cannot be drawn."""
    from rulewright.art.book_dice import dice_of

    artist = None
    if theme.art and theme.art not in style_names():
        hint = did_you_mean(theme.art, style_names())
        raise fault(f"there is no style of art `{theme.art}`", theme.art.span, hint)
    if theme.art:
        artist = Artist(
            style=str(theme.art),
            seed=f"{book.id} {book.manifest.title}",
            palette=theme.palette,
            saves_ink=edition.saves_ink,
            is_mirrored=theme.direction == "rtl",
            dice=dice_of(book),
            bleed=edition.bleed / MM,
            ppi=PRESS_PPI if edition.name == "press" else SCREEN_PPI,
            font=theme.files.identify(theme.face("heading", WEIGHT).path),
            cache_folder=theme.cache.folder,
        )
    for path in theme.own_styles:
        css = theme.files.holder(path).read_text(path)
        for position, url in find_art_urls(css):
            with report.collecting():
                check_art_url(artist, url, css.span_at(position))
    return artist


def check_art_url(artist: Artist | None, url: str, span: Span | None = None) -> None:
    motif = read_art_url(url, span).motif
    if artist is None:
        hint = f"choose a theme that does, or give yours a style, such as `art: {style_names()[0]}`"
        raise fault(f"`{url}` needs a theme that draws its own art", span, hint)
    if motif not in (motifs := motifs_of(artist.style)):
        message = f"the style `{artist.style}` has no motif `{motif}`"
        raise fault(message, span, did_you_mean(motif, motifs))
