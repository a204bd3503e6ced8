"""The EPUB's pictures. Each is a JPEG or a PNG, since those are all that every e-reader shows."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import unquote
from xml.etree import ElementTree

from rulewright.context import Context
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.job import Job
from rulewright.outputs.web.pictures import web_assets
from rulewright.pictures.assets import SCHEME, asset_url
from rulewright.pictures.cleaning.data_urls import data_url, read_data_url
from rulewright.pictures.cleaning.pictures import clean_picture, is_raster
from rulewright.pictures.sizes import stored_size
from rulewright.pictures.units import PIXELS_PER_UNIT
from rulewright.project.paper import MM
from rulewright.sources.cache import key_of
from rulewright.sources.files import digest
from rulewright.theme.art_urls import USUAL_WEB_SIZE, read_art_url
from rulewright.theme.palette import WHITE, is_dark
from rulewright.typeset.parts import Part, Typeset

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2000
"""In pixels. Stores refuse a picture of much more than the square of this."""
COVER_SIDE = 2560
"""Stores want a cover at least 1,400 pixels wide."""
ART_PIXELS_PER_MM, WIDEST_ART = 16, 1400
DRAWING_SIDE = 500
"""In points: the size at which an SVG picture is laid out."""
MOST_FLAT_COLOURS = 4096
"""A picture with more is a painting or a photograph, and is much smaller as a JPEG."""
DARK_LEVEL, MOST_DARK_SHARE = 70, 0.2
"""A picture on a clear ground with more dark pixels than this would be lost on a black page."""


@dataclass(frozen=True)
class PictureFile:
    data: bytes
    width: int | None = None
    """In CSS pixels, for a drawing that says how wide it is."""

    @property
    def path(self) -> str:
        """Named by its contents, so that a file's own name tells the reader nothing."""
        suffix = "png" if self.data.startswith(b"\x89PNG") else "jpg"
        return f"pictures/{digest(self.data)[:16]}.{suffix}"


def size_of(context: Context, url: str) -> tuple[float, float]:
    data = _read(context, [url])[url]
    return stored_size(context.cache, digest(data), lambda: data)[:2]


def own_cover(job: Job, path: str) -> PictureFile:
    """The author's finished cover, which may be larger than other pictures."""
    if not is_raster(data := job.book.files.read_asset(path)):
        return picture_files(job, [asset_url(path)])[asset_url(path)]
    paper = job.context.theme.palette.paper

    def convert() -> bytes:
        return _converted(clean_picture(data), paper, COVER_SIDE)

    return PictureFile(_cached(job, convert, "cover", digest(data), paper))


def printed_cover(job: Job) -> PictureFile:
    """The handbook's front cover."""
    part = Compositor(job, "handbook", job.design, job.cover, ()).cover_part("front-cover")
    [typeset] = job.lay_out([part])

    def draw() -> bytes:
        return _saved(_rendered(job, typeset, COVER_SIDE, WHITE).convert("RGB"), "JPEG")

    return PictureFile(_cached(job, draw, "cover", part.key()))


def picture_files(job: Job, urls: Iterable[str]) -> dict[str, PictureFile]:
    """For `asset:`, `data:` and `art:` URLs. What is not pixels already is drawn as on paper."""
    urls = list(dict.fromkeys(urls))
    read = _read(job.context, [url for url in urls if not url.startswith("art:")])
    drawings = {url: _drawing(job, url, read.get(url)) for url in urls if _is_drawn(read.get(url))}
    typesets = dict(zip(drawings, job.try_out([p for p, _ in drawings.values()]), strict=True))
    paper = job.context.theme.palette.paper
    files = {}
    for url in urls:
        if url in drawings:
            part, side = drawings[url]
            draw = partial(_drawn, job, typesets[url], side, url.startswith("art:"))
            data = _cached(job, draw, part.key(), paper)
            files[url] = PictureFile(data, _stated_width(read[url]) if url in read else None)
        else:
            convert = partial(_converted, read[url], paper)
            files[url] = PictureFile(_cached(job, convert, digest(read[url]), paper))
    return files


def _is_drawn(data: bytes | None) -> bool:
    return data is None or not is_raster(data)


def _read(context: Context, urls: Iterable[str]) -> dict[str, bytes]:
    """Each picture without its hidden parts."""
    paths = {url: unquote(url.removeprefix(SCHEME)) for url in urls}
    files = [path for url, path in paths.items() if url.startswith(SCHEME)]
    assets = web_assets(context.book.files, context.cache, files)
    return {
        url: assets[path] if url.startswith(SCHEME) else clean_picture(read_data_url(url))
        for url, path in paths.items()
    }


def _cached(job: Job, make: Callable[[], bytes], *inputs: str) -> bytes:
    return job.context.cache.remember_bytes(key_of("epub picture", *inputs), make)


def _drawing(job: Job, url: str, svg: bytes | None) -> tuple[Part, int]:
    """A page that holds only this picture, and its longer side in pixels."""
    context = job.context
    if svg is None:
        across, down = (max(1, side) for side in read_art_url(url).web_size or USUAL_WEB_SIZE)
        scale, side = MM, min(WIDEST_ART, ART_PIXELS_PER_MM * max(across, down))
        size: tuple[float, float] = across, down
    else:
        size = stored_size(context.cache, digest(svg), lambda: svg)[:2]
        scale, url = DRAWING_SIDE / max(size), data_url(svg)
        side = min(LONGEST_SIDE, max(600, 3 * (_stated_width(svg) or LONGEST_SIDE)))
    width, height = (max(1, scale * length) for length in size)
    html = context.templates.render("epub/drawing.html", url=url, width=width, height=height)
    css = context.templates.render("epub/drawing.css", theme=context.theme, url=asset_url)
    return job.part("picture", html, css), side


def _stated_width(svg: bytes) -> int | None:
    stated = re.fullmatch(r"(\d+(?:\.\d+)?) *(\w*)", ElementTree.fromstring(svg).get("width", ""))
    unit = stated and PIXELS_PER_UNIT.get(stated[2] or "px")
    return round(float(stated[1]) * unit) if stated and unit else None


def _rendered(job: Job, typeset: Typeset, side: int, ground: str | None) -> Image:
    from rulewright.pdf.page_pictures import open_pdf

    with open_pdf(job.stitch([typeset]).data) as pdf:
        fill = (*bytes.fromhex(ground[1:]), 255) if ground else (255, 255, 255, 0)
        picture: Image = (
            pdf[0].render((side - 0.01) / max(pdf[0].get_size()), fill_color=fill).to_pil()
        )
        return picture.convert("RGBA")


def _drawn(job: Job, typeset: Typeset, side: int, is_art: bool) -> bytes:
    picture = _rendered(job, typeset, side, None)
    return _encoded(picture, job.context.theme.palette.paper, is_art)


def _converted(data: bytes, paper: str, side: int = LONGEST_SIDE) -> bytes:
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(data)) as image:
        is_plain = image.mode in ("RGB", "L") and "exif" not in image.info
        if image.format == "JPEG" and is_plain and max(image.size) <= side:
            return data
        picture = ImageOps.exif_transpose(image)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((side, side))
    return _encoded(picture, paper)


def _encoded(picture: Image, paper: str, is_art: bool = False) -> bytes:
    """A clear ground stays clear, unless the picture would be lost on a white or a black page."""
    from PIL import Image

    seen = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    levels = picture.convert("L").histogram(seen)
    is_opaque = picture.getchannel("A").getextrema() == (255, 255)
    is_lost_at_night = sum(levels[:DARK_LEVEL]) > MOST_DARK_SHARE * sum(levels)
    is_ornament = is_art and min(picture.size) < WIDEST_ART / 5
    if not is_opaque and (is_ornament or not (is_lost_at_night or is_dark(paper))):
        return _saved(picture.quantize(dither=Image.Dither.NONE) if is_art else picture, "PNG")
    ground = Image.new("RGBA", picture.size, paper if is_dark(paper) else WHITE)
    picture = Image.alpha_composite(ground, picture).convert("RGB")
    colours = picture.getcolors(MOST_FLAT_COLOURS)
    if colours and len(colours) <= 256:
        picture = picture.quantize(len(colours))
    return _saved(picture, "PNG" if colours else "JPEG")


def _saved(picture: Image, kind: str) -> bytes:
    picture.info.clear()
    picture.save(saved := io.BytesIO(), kind, quality=86, optimize=kind == "JPEG")
    return saved.getvalue()
