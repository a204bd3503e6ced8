"""`screen.pdf`, `reference.pdf` and the screen's web page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.diagnostics import fault
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.screen.fit.overflow import BlockOverflow
from rulewright.outputs.screen.fit.overflow_messages import overflow_message
from rulewright.outputs.screen.fit.plans import PanelPlan
from rulewright.outputs.screen.fit.stats import mark_page
from rulewright.outputs.screen.fit.tasks import LevellingTask, PlanningTask
from rulewright.outputs.screen.pages import PanelHtml
from rulewright.outputs.screen.panels import Screen
from rulewright.outputs.web.page import web_page
from rulewright.typeset.parts import Part, Task, Typeset

ALLOWANCES = (1.0, 1.015, 1.04, 1.1, 1.25, 1.6)
"""A panel that overflows when printed is planned again, with its blocks taken as this large."""
SMALLEST_FRAME = 72.0


def check(job: Job) -> None:
    _panels_by_file(job)


def pdfs(job: Job) -> list[Artifact]:
    files = _panels_by_file(job)
    fitter = _ScreenFitter(job, job.context.theme.stylesheet("screen"))
    fitted = iter(fitter.fit([source for panels in files.values() for source in panels]))
    artifacts = []
    for stem, panels in files.items():
        typesets = [typeset for _ in panels for typeset in next(fitted)]
        if typesets:
            label = "gm_screen" if stem == "screen" else "quick_reference"
            pdf = job.stitch(typesets, job.context.labels[label]).open()
            facts = [typeset.facts for typeset in typesets for _ in range(typeset.page_count)]
            for page, known in zip(pdf.pages, facts, strict=True):
                mark_page(page, known)
            artifacts.append(job.finish(stem, pdf))
    return artifacts


def web_pages(job: Job) -> list[Artifact]:
    panels = [
        {
            "title": panel.title,
            "art": panel.art,
            "alt": panel.alt,
            "groups": [
                (block.summary.span, [each.view for each in block.printed()])
                for block in sorted(panel.blocks, key=lambda block: block.summary.rank)
            ],
        }
        for panel in _screen(job).panels
        if not panel.panorama
    ]
    return web_page(
        job, "screen", "screen/web.html", ("screen-web",), ("screen/web.js",), panels=panels
    )


def _screen(job: Job) -> Screen:
    return job.once("screen", lambda: Screen(job.context, job.prose))


def _panels_by_file(job: Job) -> dict[str, list[PanelHtml]]:
    screen = _screen(job)
    paper = job.desk_paper(screen.output.paper, landscape=True)
    files = {"screen": [PanelHtml(screen, panel, paper) for panel in screen.panels]}
    if screen.reference:
        own = screen.reference_paper(paper)
        sheet = job.desk_paper(own).turned_like(own)
        files["reference"] = [PanelHtml(screen, screen.reference, sheet)]
    for first in (panels[0] for panels in files.values() if panels):
        if first.paper.portrait.width - 2 * first.margin < SMALLEST_FRAME:
            hint = "use a smaller `margin` or larger paper"
            raise fault("the margins leave no room on a panel", screen.file.origin, hint)
    return files


@dataclass(frozen=True)
class _ScreenFitter:
    """Plans and prints panels in the layout pool."""

    job: Job
    css: str

    def fit(self, panels: Sequence[PanelHtml]) -> list[list[Typeset]]:
        """Each panel's pages. All panels take each step together, to keep the pool busy."""
        art = {n: self._part(p, p.art()) for n, p in enumerate(panels) if p.panel.is_art}
        done = {n: [t] for n, t in zip(art, self.job.lay_out(list(art.values())), strict=True)}
        pending = {n: self._planning(p) for n, p in enumerate(panels) if n not in art}
        for allowance in ALLOWANCES:
            planned = self.job.lay_out([replace(t, allowance=allowance) for t in pending.values()])
            facts = {n: result.facts for n, result in zip(pending, planned, strict=True)}
            tasks = {n: self._printing_tasks(panels[n], known) for n, known in facts.items()}
            results = iter(self.job.lay_out([task for own in tasks.values() for task in own]))
            for n, own in tasks.items():
                typesets = [next(results) for _ in own]
                if all(typeset.page_count for typeset in typesets):
                    self._report_overflows(panels[n], facts[n])
                    done[n] = typesets
                    del pending[n]
        for n in pending:
            hint = "look for a style or raw HTML that gives something a fixed size"
            self.job.report.error(
                "this panel's blocks keep overflowing", panels[n].panel.span, hint
            )
        return [done.get(n, []) for n in range(len(panels))]

    def _part(self, source: PanelHtml, html: str) -> Part:
        return self.job.part(f"panel {source.panel.title.striptags()}".strip(), html, self.css)

    def _planning(self, source: PanelHtml) -> PlanningTask:
        panel, paper = source.panel, source.paper
        return PlanningTask(
            self._part(source, source.to_measure()),
            tuple(block.summary for block in panel.blocks),
            paper.width,
            source.margin,
            paper.height - source.margin,
            panel.limits,
            panel.count,
        )

    def _printing_tasks(self, source: PanelHtml, facts: Mapping[str, Any]) -> list[Part | Task]:
        if not self.job.draft and any(panel["overflows"] for panel in facts["panels"]):
            return []
        height = round(source.paper.height - source.margin - facts["top"], 3)
        tasks: list[Part | Task] = []
        for number, panel in enumerate(facts["panels"], 1):
            number = number if len(facts["panels"]) > 1 else 0
            for page, plan in enumerate(map(PanelPlan.from_data, panel["plans"])):
                part = self._part(source, source.fitted(plan.settings, plan.size, number, page > 0))
                changed = tuple(
                    n
                    for n, setting in enumerate(plan.settings)
                    if setting.changes_block or setting.index in facts["with_notes"]
                )
                tasks.append(
                    LevellingTask(part, plan.size, plan.region, plan.extents, changed, height)
                )
            if panel["loose"]:
                html = source.loose(panel["loose"], facts["smallest_type"], number)
                tasks.append(self._part(source, html))
        return tasks

    def _report_overflows(self, source: PanelHtml, facts: Mapping[str, Any]) -> None:
        is_reference = source.panel is source.screen.reference
        for panel in facts["panels"]:
            for overflow in panel["overflows"]:
                found = overflow_message(
                    BlockOverflow(**overflow),
                    source.panel,
                    facts["smallest_type"],
                    is_reference,
                    facts["remedies"],
                )
                self.job.report.add(found)
