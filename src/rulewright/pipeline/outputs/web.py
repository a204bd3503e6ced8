"""The web edition: the handbook's page, and what other outputs' pages share."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.pipeline.job import Job
from rulewright.pipeline.store import Artifact
from rulewright.render.web.bundle import bundle
from rulewright.render.web.handbook import index_entries, web_chapters
from rulewright.render.web.site import describe_site


def pages(job: Job) -> list[Artifact]:
    manifest, manuscript = job.book.manifest, job.manuscript
    return web_page(
        job,
        "index",
        "web/handbook.html",
        styles=("web-handbook",),
        scripts=("web/contents.js", "web/search.js"),
        cover=job.cover,
        chapters=list(web_chapters(job.context, manuscript, job.handbook.numbered)),
        index=index_entries(manuscript, manifest.language),
    )


def web_page(
    job: Job,
    name: str,
    template: str,
    /,
    styles: Iterable[str] = (),
    scripts: Iterable[str] = (),
    **values: object,
) -> list[Artifact]:
    """`web/<name>.html` from a template that extends `web/page.html`, with all that it needs."""
    site = describe_site(job.context, name, job.title, job.request.covers)
    html = job.context.templates.render(template, site=site, **values)
    files = bundle(job.context, name, str(html), styles, scripts)
    return [Artifact(f"web/{path}", data) for path, data in files.items()]
