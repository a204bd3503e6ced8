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
from rulewright.outputs.screen.web import tabs_of, web_panels
from rulewright.outputs.web.page import web_page
from rulewright.typeset.batches import WholePart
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
            stitched = job.stitch(typesets, job.context.labels[label])
            pdf = stitched.open()
            facts = [typeset.facts for typeset in typesets for _ in range(typeset.page_count)]
            for page, known in zip(pdf.pages, facts, strict=True):
                mark_page(page, known)
            artifacts.append(job.finish(stem, pdf, sources=stitched.sources))
    return artifacts


def web_pages(job: Job) -> list[Artifact]:
    panels = web_panels(_screen(job))
    styles, scripts = ("web-search", "screen-web"), ("web/search.js", "screen/web.js")
    return web_page(
        job, "screen", "screen/web.html", styles, scripts, panels=panels, tabs=tabs_of(panels)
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


def _type_sizes(facts: Mapping[str, Any]) -> list[float]:
    """Of each panel that a planning task could fit."""
    return [panel["plans"][0]["size"] for panel in facts["panels"] if not panel["overflows"]]


@dataclass(frozen=True)
class _ScreenFitter:
    """Plans and prints panels in the layout pool."""

    job: Job
    css: str

    def fit(self, panels: Sequence[PanelHtml]) -> list[list[Typeset]]:
        """Each panel's pages. All panels take each step together, to keep the pool busy."""
        art = {n: self._part(p, p.art()) for n, p in enumerate(panels) if p.panel.is_art}
        done = {n: [t] for n, t in zip(art, self.job.lay_out(list(art.values())), strict=True)}
        tasks = {n: self._planning(p) for n, p in enumerate(panels) if n not in art}
        tight = list(tasks)
        for allowance in ALLOWANCES:
            tasks |= {n: replace(tasks[n], allowance=allowance) for n in tight}
            facts = self._planned_alike(panels, tasks)
            printing = {n: self._printing_tasks(panels[n], known) for n, known in facts.items()}
            results = iter(self.job.try_out([task for own in printing.values() for task in own]))
            printed = {n: [next(results) for _ in own] for n, own in printing.items()}
            tight = [n for n, own in printed.items() if not all(t.page_count for t in own)]
            if not tight:
                break
        for n in tasks:
            if n in tight:
                hint = "look for a style or raw HTML that gives something a fixed size"
                message = "this panel's blocks keep overflowing"
                self.job.report.error(message, panels[n].panel.span, hint)
            else:
                self._report_overflows(panels[n], facts[n])
                done[n] = self.job.reported(printing[n], printed[n])
        return [done.get(n, []) for n in range(len(panels))]

    def _planned(self, tasks: Mapping[int, PlanningTask]) -> dict[int, Mapping[str, Any]]:
        results = self.job.lay_out(list(tasks.values()))
        return {n: result.facts for n, result in zip(tasks, results, strict=True)}

    def _planned_alike(
        self, panels: Sequence[PanelHtml], tasks: Mapping[int, PlanningTask]
    ) -> dict[int, Mapping[str, Any]]:
        """Plan each panel alone, then again if another of its group needs smaller type."""
        facts = self._planned(tasks)
        groups = {n: group for n in tasks if (group := panels[n].panel.size_group)}
        sizes = [(n, size) for n in groups for size in _type_sizes(facts[n])]
        again = {}
        for n, size in sizes:
            shared = min(other for m, other in sizes if groups[m] == groups[n])
            if size > shared:
                again[n] = replace(tasks[n], shared_size=shared)
        return facts | self._planned(again)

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

    def _printing_tasks(self, source: PanelHtml, facts: Mapping[str, Any]) -> list[Task]:
        if not self.job.draft and any(panel["overflows"] for panel in facts["panels"]):
            return []
        height = round(source.paper.height - source.margin - facts["top"], 3)
        tasks: list[Task] = []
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
                tasks.append(WholePart(self._part(source, html)))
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
