"""The mini-zine: eight pages folded from one sheet."""

from __future__ import annotations

from rulewright.book.manifest import MiniZine
from rulewright.book.paper import Paper
from rulewright.pipeline.job import Job
from rulewright.pipeline.outputs.volume import Compositor
from rulewright.pipeline.outputs.zine import bind_zine, zine_compositor
from rulewright.pipeline.store import Artifact
from rulewright.render.print.page_design import design_pages


def _settings(job: Job) -> tuple[MiniZine, Paper]:
    minizine = job.book.manifest.outputs.minizine or MiniZine()
    return minizine, job.desk_paper(minizine.paper)


def _compositor(job: Job) -> Compositor:
    def compose() -> Compositor:
        from rulewright.pdf.impose.minizine import panel_size

        minizine, sheet = _settings(job)
        design = design_pages(panel_size(sheet), job.edition, running_heads=False)
        return zine_compositor(job, "minizine", minizine, design, design.paper.width)

    return job.once("minizine", compose)


def check(job: Job) -> None:
    _compositor(job).check_glyphs()


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.pdf.impose.minizine import PAGES, impose_minizine

    minizine, sheet = _settings(job)
    pdf = bind_zine(_compositor(job), minizine, PAGES, has_covers=True)
    return [job.finish("minizine", impose_minizine(pdf, sheet))] if len(pdf.pages) == PAGES else []
