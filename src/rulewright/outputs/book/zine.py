"""The zine: a choice of chapters run on between two covers, in a multiple of four pages."""

from __future__ import annotations

from math import ceil

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.page_count import FitPages
from rulewright.outputs.book.volume import Compositor, finish_volume
from rulewright.outputs.cover import cover_view
from rulewright.outputs.job import Job
from rulewright.pdf.stitch.stitched import Stitched
from rulewright.project.manifest import MiniZine, Zine
from rulewright.project.paper import A4, Paper
from rulewright.project.printing import Booklet
from rulewright.theme.page_design import PageDesign, design_pages
from rulewright.typeset.makeup.book import BookSection
from rulewright.typeset.parts import Part, Task, Typeset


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
            paper, job.edition, columns, zine.type_size, zine.margins, running_heads=False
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
    job = compositor.job
    covers = [compositor.cover_part(face) for face in ("front-cover", "back-cover") if has_covers]
    text = compositor.part(compositor.kind, "chapter", chapters=compositor.bodies(), ordinals={})
    inside: Part | Task = text
    if pages:
        smallest, largest = sorted((zine.smallest_type, zine.largest_type))
        inside = FitPages(text, pages - len(covers), smallest, largest)
    body, *faces = job.lay_out([inside, *covers])
    count = body.page_count + len(faces)
    if pages and count > pages:
        _report_excess(compositor, zine, body, pages, pages - len(faces))
    notes = compositor.fillers("notes", max(pages or 0, 4 * ceil(count / 4)) - count)
    front, back = (
        [BookSection(face, is_cover=True) for face in side] for side in (faces[:1], faces[1:])
    )
    return compositor.bind([*front, BookSection(body, ""), *notes, *back])


def _report_excess(
    compositor: Compositor, zine: Zine | MiniZine, body: Typeset, pages: int, room: int
) -> None:
    extent = body.facts["extent"]
    # Headings and the gaps at the feet of pages do not shrink with the words.
    share = min(0.99, (extent - 0.93 * room) / extent)
    words = sum(len(html.striptags().split()) for _, html in compositor.bodies())
    remedies = [f"cut about {ceil(share * 100)}% (some {ceil(share * words / 10) * 10} words)"]
    if isinstance(zine, Zine):
        remedies.append(f"set `pages: {4 * ceil((body.page_count + pages - room) / 4)}`")
    if size := body.facts["fits_at"]:
        remedies.append(f"set `smallest_type: {size:g}pt`")
    compositor.job.report.error(
        f"the {compositor.kind} is {ceil((extent - room) * 10) / 10} pages too long for {pages}, "
        f"even in {body.facts['type_size']:g} pt type",
        zine.origin,
        "; or ".join(remedies),
    )
