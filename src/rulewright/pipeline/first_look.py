"""Makes one output's PDFs ahead of the whole build, in memory, for the preview to show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.diagnostics import Report
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.request import Request, share_options
from rulewright.pipeline.plan import Plan
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.typeset.collector import paused_collector
from rulewright.typeset.pool.layout_pool import LayoutPool


def first_look(
    locations: Sequence[Location],
    request: Request,
    group: str,
    layout_pool: LayoutPool,
    cache: Cache,
) -> list[Artifact]:
    """The files of a group of the last build, made again; none if the book has an error.

    The build that follows reports what is wrong, and finds this layout in the cache.
    """
    book, variant, output, _ = group.rsplit("/", 3)
    report = Report()
    for location, own in share_options(locations, request):
        if location.id == book:
            own = replace(own, variant=variant, is_first_look=True)
            plan = Plan(location, Files(location.root), own, cache, layout_pool)
            with paused_collector():
                artifacts = plan.make_pdfs(output, report)
            return artifacts if request.draft or not report.errors else []
    return []
