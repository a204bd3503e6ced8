"""`cover-press.pdf`: a handbook's back, spine and front on one page."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.cover import CoverView
from rulewright.outputs.job import Job
from rulewright.project.paper import INCH
from rulewright.project.printer_presets import load_printer, spine_width
from rulewright.theme.font_metrics import FontMetrics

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


def pdfs(job: Job) -> list[Artifact]:
    book, handbook = job.book, job.handbook
    if not handbook.cover:
        return []
    press, page = book.manifest.press, handbook.paper
    printer = load_printer(book.files, press, job.edition.preset)
    width = spine_width(printer, press, job.page_counts["handbook"], job.report)
    cover = job.cover
    end_margin = max(job.edition.safe_margin + 2, page.height / 12)
    spine = _lettered(job, cover, width, page.height - 2 * end_margin)
    html = job.context.templates.render("cover/wrap.html", cover=cover, page=page, spine=spine)
    part = job.part("cover", html, job.context.theme.stylesheet("cover", "wrap"))
    pdf = job.stitch(job.lay_out([part]), job.context.labels["cover"], title=cover.title)
    return [job.finish("cover", pdf)]


def _lettered(job: Job, cover: CoverView, width: float, length: float) -> Spine:
    """The title and the authors if both can be read, or else the title, or else nothing."""
    if width >= NARROWEST_LETTERED_SPINE:
        metrics = FontMetrics.of_theme(job.context.theme, weight=700)
        title_width = FontMetrics.of_theme(job.context.theme, 700, "heading").width(cover.title)
        tallest = min(LARGEST_TYPE, width / 2)
        for authors in (" · ".join(cover.authors), ""):
            ems = title_width + GAP
            ems += AUTHORS_SIZE * (metrics.width(authors.upper()) + AUTHORS_SPACING * len(authors))
            size = round(min(tallest, length / ems), 1)
            if size * (AUTHORS_SIZE if authors else 1) >= SMALLEST_TYPE:
                return Spine(width, length, size, authors)
    return Spine(width, length)
