"""The mini-zine: eight pages folded from one sheet."""

from __future__ import annotations

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.book.zine import bind_zine, cover_parts, zine_compositor
from rulewright.outputs.book.zine_pages import run_on_in
from rulewright.outputs.job import Job
from rulewright.project.manifest import MiniZine
from rulewright.project.paper import Paper
from rulewright.theme.page_design import design_pages


def _settings(job: Job) -> tuple[MiniZine, Paper]:
    minizine = job.book.manifest.outputs.minizine or MiniZine()
    return minizine, job.desk_paper(minizine.paper)


def _compositor(job: Job) -> Compositor:
    def compose() -> Compositor:
        minizine, sheet = _settings(job)
        design = design_pages(sheet.eighth, job.edition, running_heads=False)
        return zine_compositor(job, "minizine", minizine, design, design.paper.width)

    return job.once("minizine", compose)


def check(job: Job) -> None:
    _compositor(job).check_glyphs()


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.pdf.impose.minizine import PAGES, impose_minizine

    (minizine, sheet), compositor = _settings(job), _compositor(job)
    inside = run_on_in(compositor, minizine, PAGES, cover_parts(compositor))
    pdf = bind_zine(compositor, inside, PAGES, has_covers=True).open()
    return [job.finish("minizine", impose_minizine(pdf, sheet))] if len(pdf.pages) == PAGES else []
