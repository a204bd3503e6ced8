"""The zine: a choice of chapters between two covers, in a multiple of four pages."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import Markup

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book import handbook
from rulewright.outputs.book.volume import Compositor, finish_volume
from rulewright.outputs.book.zine_pages import zine_text
from rulewright.outputs.cover import cover_view
from rulewright.outputs.job import Job
from rulewright.pdf.stitch.stitched import Stitched
from rulewright.project.edition import round_up
from rulewright.project.manifest import MiniZine, Zine
from rulewright.project.paper import A4, Paper
from rulewright.project.printing import PAGES_PER_SHEET, Booklet
from rulewright.theme.page_design import PageDesign, design_pages
from rulewright.typeset.makeup.book import BookSection, page_count
from rulewright.typeset.parts import Part


def _settings(job: Job) -> Zine:
    return job.book.manifest.outputs.zine or Zine()


def _paper(job: Job, zine: Zine) -> Paper:
    """A desk-sized `--paper` is the sheet that the zine is folded from."""
    if job.paper is None or job.paper.portrait.width < A4.width - 1:
        return job.paper or zine.paper
    sheet = job.paper.landscape
    return Paper(sheet.width / 2, sheet.height)


def _compositor(job: Job) -> Compositor:
    def compose() -> Compositor:
        zine = _settings(job)
        paper = _paper(job, zine)
        is_alone = not job.request.wants("handbook")
        columns = (job.request.columns if is_alone else None) or zine.columns
        design = design_pages(
            paper,
            job.edition,
            columns,
            zine.type_size,
            zine.margins,
            running_heads=False,
            defaults=job.context.theme.page,
        )
        return zine_compositor(job, "zine", zine, design, paper.portrait.width)

    return job.once("zine", compose)


def zine_compositor(
    job: Job, kind: str, zine: Zine | MiniZine, design: PageDesign, title_width: float
) -> Compositor:
    cover = cover_view(job.context, job.prose, zine, width=title_width)
    manuscript = job.prose.at_measure(design.chart_measure).manuscript(
        zine.chapters, glossary=False
    )
    return Compositor(job, kind, design, cover, manuscript.chapters)


def check(job: Job) -> None:
    _compositor(job).check_glyphs()


def web_pages(job: Job) -> list[Artifact]:
    """A book with no handbook has its zine for a web edition."""
    return [] if job.book.manifest.outputs.handbook else handbook.web_pages(job)


def pdfs(job: Job) -> list[Artifact]:
    zine, compositor = _settings(job), _compositor(job)
    inside, has_credits = zine_text(compositor, zine, cover_parts(compositor) * zine.cover)
    if has_credits:
        compositor = replace(
            compositor, cover=replace(compositor.cover, credits=Markup(), version="")
        )
    pdf = bind_zine(compositor, inside, zine.pages, zine.cover)
    _warn_of_spare_pages(job, zine, page_count(inside) + 2 * zine.cover)
    return finish_volume(job, "zine", pdf, zine, zine.booklet or Booklet(), zine.cover)


def cover_parts(compositor: Compositor) -> list[Part]:
    return [compositor.cover_part(face) for face in ("front-cover", "back-cover")]


def bind_zine(
    compositor: Compositor, inside: list[BookSection], pages: int | None, has_covers: bool
) -> Stitched:
    faces = compositor.job.lay_out(cover_parts(compositor)) if has_covers else []
    covers = [BookSection(face, is_cover=True) for face in faces]
    count = page_count([*inside, *covers])
    notes = compositor.fillers("notes", max(pages or 0, round_up(count, PAGES_PER_SHEET)) - count)
    return compositor.bind([*covers[:1], *inside, *notes, *covers[1:]])


def _warn_of_spare_pages(job: Job, zine: Zine, count: int) -> None:
    """A players' copy may be short of the pages that the GM's copy fills."""
    has_fuller_copy = any(each.gm for each in job.book.manifest.variants.values())
    enough = round_up(count, PAGES_PER_SHEET)
    if zine.pages and enough < zine.pages and (job.book.variant.gm or not has_fuller_copy):
        job.report.warn(
            f"the zine's text leaves {zine.pages - count} of its {zine.pages} pages for notes",
            zine.origin,
            f"add text or pictures, or set `pages: {enough}`",
        )
