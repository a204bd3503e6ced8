"""The web edition: the handbook's page, what other outputs' pages share, and the shelf."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from rulewright.book.manifest import Handbook
from rulewright.pipeline.job import Artifact, Job
from rulewright.render.assets import asset_url
from rulewright.render.web.bundle import bundle
from rulewright.render.web.handbook import index_entries, web_chapters
from rulewright.render.web.shelf import shelf_page
from rulewright.render.web.site import describe_site
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files


def pages(job: Job) -> list[Artifact]:
    manifest, prose = job.book.manifest, job.prose
    handbook, cover = manifest.outputs.handbook or Handbook(), manifest.cover
    manuscript = prose.manuscript(handbook.chapters) if handbook.chapters else job.manuscript
    subtitle = handbook.subtitle or manifest.subtitle
    if cover.art:
        job.book.files.read_bytes(job.book.location.path(cover.art), cover.art.span)
    return web_page(
        job,
        "index",
        "web/handbook.html",
        styles=("web-handbook",),
        scripts=("web/contents.js", "web/search.js"),
        title=str(handbook.title or manuscript.title),
        subtitle=prose.inline(subtitle) if subtitle else "",
        authors=[str(author) for author in manifest.authors],
        credits=prose.fragment(manifest.credits) if manifest.credits else "",
        blurb=prose.fragment(cover.back) if cover.back else "",
        emblem=prose.inline(cover.emblem) if cover.emblem and not cover.art else "",
        art=asset_url(job.book.location.path(cover.art)) if cover.art else "",
        art_alt=str(cover.alt or ""),
        chapters=list(web_chapters(job.context, manuscript, handbook.numbered)),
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
    context = job.context
    title = values["title"] if name == "index" else job.book.manifest.title
    html = context.templates.render(
        template, site=describe_site(context, name, str(title)), **values
    )
    files = bundle(context, name, str(html), styles, scripts)
    return [Artifact(f"web/{path}", data) for path, data in files.items()]


def shelf(out: Path, written: Iterable[str], files: Files, cache: Cache) -> Artifact:
    """`written` is every file of ours in `out`, relative to it."""
    return Artifact("index.html", shelf_page(Files(out), written, files, cache).encode())
