"""One zip for a store page. It is made from the sources, never from what lies in `build/`."""

from __future__ import annotations

import io
import stat
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from rulewright.diagnostics import Report, UsageError, fault
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.request import EDITIONS, MAIN_BOOK, Progress, Request, unreported
from rulewright.pdf.page_pictures import png
from rulewright.pdf.store_listing import listing_picture, sample_pages, sample_picture
from rulewright.pipeline.outdated import origin_of
from rulewright.pipeline.plan import Plan
from rulewright.pipeline.store import Store
from rulewright.project.edition import EditionName
from rulewright.project.locate import Location
from rulewright.sources.files import Files
from rulewright.typeset.pool.layout_pool import LayoutPool

Contents = dict[str, bytes]
"""Files by path."""

FOLDERS = {"digital": "digital", "home": "print-at-home", "press": "print-shop"}
BOOKS, PIECES = ("handbook", "zine"), ("screen", "sheet", "cards", "minizine", "pamphlet")
SAMPLE_PAGES = 4


def publish(
    location: Location,
    request: Request,
    report: Report,
    editions: Sequence[str] = EDITIONS,
    progress: Progress = unreported,
) -> Path | None:
    """The zip's place, or None if there is an error. No variant is included unless it is the
    one requested."""
    if not editions:
        raise UsageError("name at least one edition", f"choose from {', '.join(EDITIONS)}")
    base = replace(request, variant=request.variant or MAIN_BOOK, draft=False)
    requests = {
        e: replace(base, edition=cast(EditionName, e), only=() if e == "digital" else ("pdf",))
        for e in editions
    }
    name = location.output_name(base.variant)
    store, own = Store(request.out), Report()
    store.prepare()
    made: dict[str, Contents] = {}
    files, for_gm = Files(location.root), False
    with LayoutPool(request.jobs) as layout_pool:
        layout_pool.start()
        for edition, each in requests.items():
            found = Report()
            with found.collecting():
                groups = Plan(location, files, each, store.cache, layout_pool, progress).make(found)
                artifacts = [file for group in groups.values() for file in group]
                made[edition] = {file.path.partition("/")[2]: file.data for file in artifacts}
                for_gm |= any(file.for_gm for file in artifacts)
            own.add(*found)
    if request.strict and own.warnings and not own.errors:
        own.error(f"`{location.id}` has warnings, and --strict is set")
    report.add(*own)
    if own.errors:
        return None
    if not any(made.values()):
        raise fault(f"`{location.id}` has nothing to publish", hint="list `outputs` in book.yaml")
    # Text for the GM stays in the GM's own folder.
    path = f"{name}/{name}.zip" if for_gm else f"{name}.zip"
    archive = Artifact(path, _zipped(_package(name, made)), for_gm=for_gm)
    origin = origin_of(location, store.out, files.observed)
    store.add(f"{location.id}/{base.variant}/publish/zip", [archive], origin)
    return store.place(archive.path)


def _package(name: str, made: Mapping[str, Contents]) -> Contents:
    contents = {
        f"{FOLDERS[edition]}/{name}-{path}": data
        for edition, files in made.items()
        for path, data in files.items()
        if not path.startswith("web/")
    }
    digital = made.get("digital", {})
    if site := _site(digital):
        contents[f"{name}-web.zip"] = _zipped(site)
    return contents | {f"store-page/{path}": data for path, data in _pictures(digital)}


def _site(digital: Contents) -> Contents:
    """The web pages, with the PDFs that they link to moved in beside them."""
    site = {p.removeprefix("web/"): data for p, data in digital.items() if p.startswith("web/")}
    pages = sorted(path for path in site if path.endswith(".html"))
    for page in pages:
        for path, data in digital.items():
            if (link := f'<a href="../{path}"'.encode()) in site[page]:
                site[page] = site[page].replace(link, link.replace(b"../", b"", 1))
                site[path] = data
    if pages:
        site.setdefault("index.html", site[pages[0]])
    return site


def _pictures(digital: Contents) -> Iterator[tuple[str, bytes]]:
    pdfs = {stem: digital[f"{stem}.pdf"] for stem in (*BOOKS, *PIECES) if f"{stem}.pdf" in digital}
    for position, (stem, data) in enumerate(pdfs.items()):
        if position == 0:
            cover = sample_picture(data)
            yield "cover.png", png(cover)
            listing = listing_picture(cover)
            yield f"cover-{listing.width}x{listing.height}.png", png(listing)
        if stem in PIECES:
            yield f"sample-{stem}.png", png(sample_picture(data))
        elif position == 0:
            for index in sample_pages(data, SAMPLE_PAGES):
                yield f"sample-page-{index + 1}.png", png(sample_picture(data, index))


def _zipped(contents: Contents) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(contents):
            # A bare entry is dated 1980, whenever it is made.
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, contents[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
