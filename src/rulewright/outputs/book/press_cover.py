"""`cover-press.pdf`: a handbook's back, spine and front on one page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.cover_art import CoverSetter
from rulewright.outputs.book.inside_covers import press_files
from rulewright.outputs.cover import CoverView
from rulewright.outputs.job import Job
from rulewright.pdf.press.cover_template import CoverTemplate, place_on_template, read_template
from rulewright.project.paper import INCH, Paper
from rulewright.project.printer_presets import check_spine_pages, load_printer, spine_width
from rulewright.theme.font_metrics import FontMetrics

if TYPE_CHECKING:
    import pikepdf

NARROWEST_LETTERED_SPINE = INCH / 4
"""Lettering takes half a spine's width, and a fold may be a sixteenth of an inch out."""
SMALLEST_TYPE, LARGEST_TYPE = 6.0, 22.0
AUTHORS_SIZE, AUTHORS_SPACING, GAP = 0.7, 0.14, 3.0
"""In em; the first two are as in `wrap.css`."""


@dataclass(frozen=True)
class Spine:
    width: float
    length: float
    """The room for lettering."""
    type_size: float = 0.0
    """0 leaves the spine plain."""
    authors: str = ""
    title_length: float = 0.0
    authors_length: float = 0.0
    colours: tuple[str, str] | None = None
    """Of the title and the authors, if they are on a picture."""


def pdfs(job: Job, pages: pikepdf.Pdf) -> list[Artifact]:
    """`pages` are the handbook's."""
    book, handbook = job.book, job.handbook
    if not handbook.cover:
        return []
    press, page = book.manifest.press, handbook.paper
    printer = load_printer(book.files, press, job.edition.preset)
    template = _template(job, len(pages.pages))
    width = (
        template.spine if template else spine_width(printer, press, len(pages.pages), job.report)
    )
    cover = job.cover
    end_margin = max(job.edition.safe_margin + 2, page.height / 12)
    spine = _lettered(job, cover, width, page.height - 2 * end_margin)
    setter = CoverSetter(job, cover, "handbook", job.design, width)
    if cover.art_wraps and spine.type_size:
        spine = replace(spine, colours=_colours_on_art(setter, spine, end_margin))
    cover, wrap_art = _without_wrap_art(setter.faces())
    html = job.context.templates.render(
        "cover/wrap.html", cover=cover, page=page, spine=spine, wrap_art=wrap_art
    )
    part = job.part("cover", html, job.context.theme.stylesheet("cover", "wrap"))
    pdf = job.stitch(job.lay_out([part]), job.context.labels["cover"], title=cover.title).open()
    if template:
        place_on_template(pdf, template)
    return [job.finish("cover", pdf), *press_files(job, pages, width)]


def _template(job: Job, pages: int) -> CoverTemplate | None:
    book, page, bleed = job.book, job.handbook.paper, job.edition.bleed
    press = book.manifest.press
    if not (name := press.cover_template):
        return None
    check_spine_pages(press, pages)
    if press.spine_pages is None:
        hint = f"if you asked for {pages} pages, set `spine_pages: {pages}` under `press`"
        job.report.warn("nothing says how many pages this template is for", name.span, hint)
    data = book.files.read_bytes(book.location.path(name), name.span)
    faces = Paper(2 * (page.width + bleed), page.height + 2 * bleed)
    return read_template(data, name.span, faces, press.spine, press.cover_at)


def _colours_on_art(setter: CoverSetter, spine: Spine, top: float) -> tuple[str, str]:
    """The title is at the head and the authors at the foot, or else it is in the middle."""
    size, spare = spine.type_size, spine.length - spine.title_length
    if setter.job.context.theme.direction == "rtl" and spine.authors:
        title_top, authors_top = top + spare, top
    else:
        title_top = top if spine.authors else top + spare / 2
        authors_top = top + spine.length - spine.authors_length
    title = setter.spine_colour(size, title_top, spine.title_length)
    return title, spine.authors and setter.spine_colour(size, authors_top, spine.authors_length)


def _without_wrap_art(cover: CoverView) -> tuple[CoverView, str]:
    """A picture that runs right round is printed once, under both faces and the spine."""
    front, back = cover.on_front, cover.on_back
    if not (cover.art_wraps and front and back):
        return cover, ""
    return replace(cover, on_front=replace(front, url=""), on_back=replace(back, url="")), front.url


def _lettered(job: Job, cover: CoverView, width: float, length: float) -> Spine:
    """The title and the authors if both can be read, or else the title, or else nothing."""
    if width >= NARROWEST_LETTERED_SPINE:
        metrics = FontMetrics.of_theme(job.context.theme, weight=700)
        title_width = FontMetrics.of_theme(job.context.theme, 700, "heading").width(cover.title)
        tallest = min(LARGEST_TYPE, width / 2)
        for authors in (" · ".join(cover.authors), ""):
            ems = AUTHORS_SIZE * (metrics.width(authors.upper()) + AUTHORS_SPACING * len(authors))
            size = round(min(tallest, length / (title_width + GAP + ems)), 1)
            if size * (AUTHORS_SIZE if authors else 1) >= SMALLEST_TYPE:
                return Spine(width, length, size, authors, size * title_width, size * ems)
    return Spine(width, length)
