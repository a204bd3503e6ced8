"""Sets a cover's text on the author's pictures: in a calm place, and in a colour that shows."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from rulewright.outputs.cover import EMS_ACROSS, CoverView, FaceArt, PlacedText
from rulewright.outputs.job import Job
from rulewright.outputs.title_lines import fit_title
from rulewright.pictures.assets import asset_paths
from rulewright.pictures.backdrop import Backdrop, Patch, SoftShade, shaded_jpeg
from rulewright.pictures.pixels import read_pixels
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest
from rulewright.theme.page_design import PageDesign
from rulewright.theme.palette import WHITE, at_lightness, lightness
from rulewright.typeset.parts import Box

if TYPE_CHECKING:
    from PIL.Image import Image

TITLE_DEPTH, LARGEST_TITLE = 0.3, 7.0
"""The most of the page's height that a title takes from the art, and its size in the cover's em."""
TITLE_COSTS = {0.0: 0.0, 0.1: 0.04, 0.2: 0.08, 0.5: 0.3, 1.0: 0.14}
"""By how far down its room the title is. A picture's subject is usually in the middle."""
BACK_COSTS = {0.05: 0.04, 0.25: 0.02, 0.45: 0.0, 0.7: 0.04, 0.95: 0.08}
NAMED_PLACES = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
COST_OF_BUSYNESS = 5.0
"""Against that of shading, whose full strength costs 1."""
SAMPLED_SIDE, DRAWING_PPI = 800, 400


def with_art(job: Job, cover: CoverView, kind: str, design: PageDesign) -> CoverView:
    """For a front and a back that are pages of their own."""
    if not (cover.art or cover.back_art):
        return cover
    name = f"{kind} cover art{' with credits' * cover.has_credits}"
    return job.once(name, lambda: CoverSetter(job, cover, kind, design).faces())


@dataclass
class _Picture:
    """One picture, and the shades that its text has needed so far. Lengths are in points."""

    job: Job
    url: str
    width: float
    height: float
    shades: list[SoftShade] = field(default_factory=list)

    @cached_property
    def _data(self) -> bytes:
        [path] = asset_paths(f' src="{self.url}"')
        return self.job.book.files.read_asset(path)

    @cached_property
    def backdrop(self) -> Backdrop:
        return Backdrop(self._pixels(SAMPLED_SIDE), self.width, self.height)

    def _pixels(self, longest_side: int | None = None) -> Image:
        pixels = read_pixels(self._data, self.job.context.theme.palette.solid, longest_side)
        return pixels or self._drawn(longest_side)

    def _drawn(self, longest_side: int | None) -> Image:
        """An SVG picture, as it prints."""
        from rulewright.pdf.page_pictures import open_pdf, page_picture

        job, ppi = self.job, min(DRAWING_PPI, self.job.edition.image_ppi)
        html = job.context.templates.render(
            "cover/picture.html", url=self.url, width=self.width, height=self.height
        )
        css = job.context.theme.stylesheet()
        with open_pdf(job.stitch(job.lay_out([job.part("cover art", html, css)])).data) as pdf:
            pdf[0].set_cropbox(*pdf[0].get_trimbox())
            side = longest_side or round(max(self.width, self.height) * ppi / 72)
            return page_picture(pdf, 0, side)

    def printed_url(self) -> str:
        """The author's own file, unless it has to be shaded."""
        if not (shades := [shade for shade in self.shades if shade.strength]):
            return self.url
        context = self.job.context
        settings = self.width, self.height, shades, context.edition.image_ppi
        key = key_of("shaded", digest(self._data), repr(settings), context.theme.palette.solid)
        jpeg = context.cache.remember_bytes(key, lambda: shaded_jpeg(self._pixels(), *settings))
        return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


@dataclass(frozen=True)
class _Face:
    picture: _Picture
    x: float
    y: float
    """From the picture's corner to the trimmed page's."""

    def patch(self, box: Box) -> Patch:
        x, y = self.x + box.x, self.y + box.y
        return Patch(x, y, x + box.width, y + box.height)


@dataclass(frozen=True)
class CoverSetter:
    job: Job
    cover: CoverView
    kind: str
    design: PageDesign
    spine: float = 0.0

    def faces(self) -> CoverView:
        cover, (front, back) = self.cover, self._faces
        on_front = self._set_front(front) if front else None
        on_back = self._set_back(back) if back else None
        # Only now are all the shades known.
        if front and on_front:
            cover = replace(cover, on_front=replace(on_front, url=front.picture.printed_url()))
        if back and on_back:
            cover = replace(cover, on_back=replace(on_back, url=back.picture.printed_url()))
        return cover

    def spine_colour(self, type_size: float, top: float, length: float) -> str:
        """For words that run down a spine with a picture on it. Ask before `faces`."""
        front, _ = self._faces
        assert front
        middle, reach = front.picture.width / 2, type_size / 2
        patch = Patch(middle - reach, front.y + top, middle + reach, front.y + top + length)
        return self._letter(front.picture, patch, self._colours)

    @cached_property
    def _faces(self) -> tuple[_Face | None, _Face | None]:
        cover, paper, edition = self.cover, self.design.paper, self.job.edition
        past_trim = -self.design.edge if edition.saves_ink else edition.bleed
        width, height = paper.width + 2 * past_trim, paper.height + 2 * past_trim
        if cover.art and cover.art_wraps:
            picture = _Picture(self.job, cover.art, width + self.spine + paper.width, height)
            left = _Face(picture, past_trim, past_trim)
            right = _Face(picture, past_trim + paper.width + self.spine, past_trim)
            return (left, right) if self._is_mirrored else (right, left)
        front, back = (
            _Face(_Picture(self.job, url, width, height), past_trim, past_trim) if url else None
            for url in (cover.art, cover.back_art)
        )
        return front, back

    @property
    def _is_mirrored(self) -> bool:
        return self.job.context.theme.direction == "rtl"

    @cached_property
    def _colours(self) -> list[str]:
        ink = self.job.context.theme.palette.ink
        return [WHITE, at_lightness(ink, min(lightness(ink), 0.1))]

    @cached_property
    def _unplaced(self) -> FaceArt:
        """A face with no picture yet, and its text at the top."""
        cover, context, paper = self.cover, self.job.context, self.design.paper
        style = context.theme.cover_title
        box = {
            "width": EMS_ACROSS - 2 * cover.inset / cover.em,
            "height": TITLE_DEPTH * min(paper.height, 1.6 * paper.width) / cover.em,
            "largest": max(style.largest, LARGEST_TITLE),
        }
        title = fit_title(context, cover.typed_title, style.model_copy(update=box))
        text = PlacedText(context.theme.palette.on_solid, cover.inset, cover.inset)
        authors = replace(text, top=paper.height - 2 * cover.inset)
        full_width = self._faces[0].picture.width if self._faces[0] and cover.art_wraps else None
        return FaceArt("", cover.alt, text, authors, title, full_width)

    def _measure(self, layout: str) -> Mapping[str, Box]:
        """The text's boxes, from a layout without the picture."""
        cover = replace(self.cover, on_front=self._unplaced, on_back=self._unplaced)
        context = self.job.context
        html = context.templates.render(
            f"layouts/{layout}.html", kind=self.kind, design=self.design, cover=cover
        )
        part = self.job.part("cover text", html, context.theme.stylesheet("pages", "cover"))
        return self.job.lay_out([part])[0].boxes

    def _set_front(self, face: _Face) -> FaceArt:
        art, settings = self._unplaced, self.job.book.manifest.cover
        boxes = self._measure("front-cover") if self.cover.show_title else {}
        if not (titles := boxes.get("_cover-titles")):
            return art
        colours = [settings.title_colour] if settings.title_colour else self._colours
        costs = {NAMED_PLACES[settings.title_at]: 0.0} if settings.title_at else TITLE_COSTS
        foot = self.design.paper.height - self.cover.inset
        text = self._place(face, titles, art.text, foot, costs, colours)
        if not (authors := boxes.get("_cover-authors")):
            return replace(art, text=text)
        is_foot_taken = text.top + titles.height > foot - authors.height - self.cover.em
        end = {0.0 if is_foot_taken else 1.0: 0.0}
        colours = sorted(self._colours, key=lambda colour: colour != text.colour)
        return replace(
            art, text=text, authors=self._place(face, authors, art.authors, foot, end, colours)
        )

    def _set_back(self, face: _Face) -> FaceArt:
        art = self._unplaced
        if not self.cover.art_wraps:
            art = replace(art, alt=self.job.book.manifest.cover.back_alt or art.alt)
        boxes = self._measure("back-cover")
        if not (text := boxes.get("_cover-text")):
            return art
        foot = boxes["_cover-room"].y + boxes["_cover-room"].height
        return replace(art, text=self._place(face, text, art.text, foot, BACK_COSTS, self._colours))

    def _place(
        self,
        face: _Face,
        box: Box,
        asked: PlacedText,
        foot: float,
        costs: dict[float, float],
        colours: list[str],
    ) -> PlacedText:
        """The best place for `box`, among those that `costs` lists, down to `foot`."""
        if abs(box.y - asked.top) > 1:
            # The book's own CSS has placed it.
            return replace(asked, colour=self._letter(face.picture, face.patch(box), colours))
        inset, width, backdrop = self.cover.inset, self.design.paper.width, face.picture.backdrop
        across, down = max(0, width - 2 * inset - box.width), max(0, foot - inset - box.height)
        places = {
            replace(box, x=inset + across * x, y=inset + down * y): cost + 0.04 * (x != 0.5)
            for x in (0.5, 0, 1)
            for y, cost in costs.items()
        }

        def total_cost(place: Box) -> float:
            patch = face.patch(place)
            own = COST_OF_BUSYNESS * backdrop.busyness(patch)
            return places[place] + own + backdrop.shade_for(patch, colours).cost

        best = min(places, key=total_cost)
        start = width - best.x - best.width if self._is_mirrored else best.x
        colour = self._letter(face.picture, face.patch(best), colours)
        return PlacedText(colour, round(start, 2), round(best.y, 2))

    def _letter(self, picture: _Picture, patch: Patch, colours: list[str]) -> str:
        """Choose the colour for text in `patch`, and shade the picture there if it needs it."""
        picture.shades.append(picture.backdrop.shade_for(patch, colours))
        return picture.shades[-1].text_colour
