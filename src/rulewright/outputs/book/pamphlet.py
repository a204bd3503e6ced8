"""The pamphlet: a cover and five panels of text, on one sheet that is folded in three."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.excess import cut_hint, excess_pages
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.spot_art import allowed_hole
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.book.zine import zine_compositor
from rulewright.outputs.job import Job
from rulewright.project.manifest import Pamphlet
from rulewright.project.paper import MM, Paper
from rulewright.theme.page_design import PageDesign, design_pages
from rulewright.typeset.density import PageQuota
from rulewright.typeset.fitting import FitSection, TypeRange
from rulewright.typeset.makeup.book import BookSection

SIDE_MARGIN, END_MARGIN = 8.5 * MM, 9 * MM
TYPE_SIZE = 9.0


def _settings(job: Job) -> tuple[Pamphlet, Paper]:
    pamphlet = job.book.manifest.outputs.pamphlet or Pamphlet()
    return pamphlet, job.desk_paper(pamphlet.paper)


def _design(job: Job, sheet: Paper) -> PageDesign:
    """Any panel may lie at the sheet's edge, and none has a folio."""
    from rulewright.pdf.impose.pamphlet import TUCK, widest_panel

    panel, theme = widest_panel(sheet), job.context.theme.page
    design = design_pages(panel, job.edition, 1, TYPE_SIZE, running_heads=False, defaults=theme)
    least = job.edition.loose_margin + 1.5
    side, end = max(SIDE_MARGIN, least + TUCK / 2), max(END_MARGIN, least)
    return replace(design, inner=side, outer=side, top=end, bottom=end)


def _compositor(job: Job) -> Compositor:
    def compose() -> Compositor:
        pamphlet, sheet = _settings(job)
        design = _design(job, sheet)
        return zine_compositor(job, "pamphlet", pamphlet, design, design.paper.width)

    return job.once("pamphlet", compose)


def check(job: Job) -> None:
    _compositor(job).check_glyphs()


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.pdf.impose.pamphlet import PANELS, impose_pamphlet
    from rulewright.pdf.impose.sheets import imposed_areas

    (pamphlet, sheet), compositor, room = _settings(job), _compositor(job), PANELS - 1
    text = SegmentWriter(compositor).whole("pamphlet", cover=compositor.cover)
    sizes = TypeRange.around(TYPE_SIZE, *sorted((pamphlet.smallest_type, pamphlet.largest_type)))
    quota = PageQuota(room, allowed_hole(job, len(compositor.chapters)))
    fitted = FitSection((text,), (1,), quota, sizes, True)
    body, front = job.lay_out([fitted, compositor.cover_part("front-cover")])
    if body.page_count > room:
        extent = body.facts["extent"]
        message = f"the pamphlet is {excess_pages(extent, room)} panels too long"
        message += f", even in {sizes.smallest:g} pt type"
        job.report.error(message, pamphlet.origin, cut_hint(compositor.chapters, extent, room))
        return []
    panels = compositor.bind([BookSection(front, is_cover=True), BookSection(body)])
    pdf = panels.open()
    sides = impose_pamphlet(pdf, sheet, marks_folds=job.edition.saves_ink)
    return [job.finish("pamphlet", pdf, sources=partial(imposed_areas, panels.sources, sides))]
