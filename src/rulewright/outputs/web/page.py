"""Makes one page of the web edition, with the files that it needs."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.web.bundle import bundle
from rulewright.outputs.web.site import describe_site
from rulewright.sources.places import replace_places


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
    with_places = files.pop(page := f"{name}.html")
    published = replace_places(with_places.decode(), lambda _: None).encode()
    return [
        Artifact(f"web/{page}", published, with_places=with_places),
        *(Artifact(f"web/{path}", data) for path, data in files.items()),
    ]
