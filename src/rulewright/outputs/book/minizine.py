"""The mini-zine: eight pages folded from one sheet."""

from __future__ import annotations

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.book.zine import bind_zine, zine_compositor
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

    minizine, sheet = _settings(job)
    pdf = bind_zine(_compositor(job), minizine, PAGES, has_covers=True).open()
    return [job.finish("minizine", impose_minizine(pdf, sheet))] if len(pdf.pages) == PAGES else []
