"""The zine: a choice of chapters run on between two covers, in a multiple of four pages."""

from __future__ import annotations

from math import ceil

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.allotting import Allotter
from rulewright.outputs.book.excess import cut_hint, excess_pages
from rulewright.outputs.book.page_count import FitPages
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.segments import Segment, run_on, segments_of
from rulewright.outputs.book.volume import Compositor, finish_volume
from rulewright.outputs.cover import cover_view
from rulewright.outputs.job import Job
from rulewright.pdf.stitch.stitched import Stitched
from rulewright.project.manifest import MiniZine, Zine
from rulewright.project.paper import A4, Paper
from rulewright.project.printing import Booklet
from rulewright.theme.page_design import PageDesign, design_pages
from rulewright.typeset.fitting import TypeRange
from rulewright.typeset.makeup.book import BookSection, page_count
from rulewright.typeset.parts import Part, Typeset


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


def pdfs(job: Job) -> list[Artifact]:
    zine = _settings(job)
    pdf = bind_zine(_compositor(job), zine, zine.pages, zine.cover)
    return finish_volume(job, "zine", pdf, zine, zine.booklet or Booklet(), zine.cover)


def bind_zine(
    compositor: Compositor, zine: Zine | MiniZine, pages: int | None, has_covers: bool
) -> Stitched:
    covers = [compositor.cover_part(face) for face in ("front-cover", "back-cover") if has_covers]
    if pages:
        inside, faces = _fitted(compositor, zine, covers, pages)
    else:
        inside, faces = _run_on(compositor, zine, covers)
    count = page_count(inside) + len(faces)
    notes = compositor.fillers("notes", max(pages or 0, 4 * ceil(count / 4)) - count)
    front, back = (
        [BookSection(face, is_cover=True) for face in side] for side in (faces[:1], faces[1:])
    )
    return compositor.bind([*front, *inside, *notes, *back])


def _run_on(
    compositor: Compositor, zine: Zine | MiniZine, covers: list[Part]
) -> tuple[list[BookSection], list[Typeset]]:
    """The text in as many pages as it takes, and the covers."""
    segments = run_on([each for chapter in compositor.chapters for each in segments_of(chapter)])
    sizes = TypeRange.around(compositor.design.type_size, zine.smallest_type, None)
    allotter = Allotter(SegmentWriter(compositor), sizes)
    front, text = allotter.lay_out(segments or [Segment(())], covers[:1], covers[1:])
    inside: list[BookSection] = []
    for has_filler, typeset in text:
        inside += [*compositor.fillers("notes", int(has_filler)), BookSection(typeset, "")]
    return inside, front + compositor.job.lay_out(covers[1:])


def _fitted(
    compositor: Compositor, zine: Zine | MiniZine, covers: list[Part], pages: int
) -> tuple[list[BookSection], list[Typeset]]:
    """The text in the largest type that keeps it to these pages, and the covers."""
    room, (smallest, largest) = pages - len(covers), sorted((zine.smallest_type, zine.largest_type))
    smallest *= compositor.design.reduction
    text = FitPages(SegmentWriter(compositor).whole(), room, smallest, largest, bool(covers))
    body, *faces = compositor.job.lay_out([text, *covers])
    if body.page_count > room:
        _report_excess(compositor, zine, body, pages, room)
    return [BookSection(body, "")], faces


def _report_excess(
    compositor: Compositor, zine: Zine | MiniZine, body: Typeset, pages: int, room: int
) -> None:
    extent = body.facts["extent"]
    remedies = [cut_hint(compositor.chapters, extent, room)]
    if isinstance(zine, Zine):
        remedies.append(f"set `pages: {4 * ceil((body.page_count + pages - room) / 4)}`")
    if size := body.facts["fits_at"]:
        remedies.append(f"set `smallest_type: {size:g}pt`")
    compositor.job.report.error(
        f"the {compositor.kind} is {excess_pages(extent, room)} pages too long for {pages}, "
        f"even in {body.facts['type_size']:g} pt type",
        zine.origin,
        "; or ".join(remedies),
    )
