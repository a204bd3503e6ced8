"""One zip for a store page. It is made from the sources, never from what lies in `build/`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from rulewright.diagnostics import Report, UsageError, fault
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.request import EDITIONS, MAIN_BOOK, Progress, Request, unreported
from rulewright.pipeline.outdated import origin_of
from rulewright.pipeline.plan import Plan
from rulewright.pipeline.store import Store
from rulewright.pipeline.store_page import cover_pictures, sample_pictures
from rulewright.project.edition import EditionName
from rulewright.project.load import load_book
from rulewright.project.locate import Location
from rulewright.project.manifest import Manifest
from rulewright.sources.files import Files
from rulewright.sources.zips import zipped
from rulewright.theme.direction import direction_of
from rulewright.typeset.pool.layout_pool import LayoutPool

Contents = dict[str, bytes]
"""Files by path."""

FOLDERS = {"digital": "digital", "home": "print-at-home", "press": "print-shop"}


def publish(
    location: Location,
    request: Request,
    report: Report,
    editions: Sequence[str] = EDITIONS,
    progress: Progress = unreported,
    samples: Sequence[str] | None = None,
) -> Path | None:
    """The zip's place, or None if there is an error. No variant is included unless it is the
    one requested. `samples` replace those in `book.yaml`."""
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
    files = Files(location.root)
    with LayoutPool(request.jobs) as layout_pool:
        layout_pool.start()
        plan = Plan(location, files, base, store.cache, layout_pool, progress)
        made = {
            edition: _make(replace(plan, request=each), own) for edition, each in requests.items()
        }
        pictures: Contents = {}
        if "digital" in made and not own.errors:
            with own.collecting():
                pictures = _pictures(plan, made["digital"], samples, own)
    if request.strict and own.warnings and not own.errors:
        own.error(f"`{location.id}` has warnings, and --strict is set")
    report.add(*own)
    if own.errors:
        return None
    if not any(made.values()):
        raise fault(f"`{location.id}` has nothing to publish", hint="list `outputs` in book.yaml")
    for_gm = any(file.for_gm for artifacts in made.values() for file in artifacts)
    # Text for the GM stays in the GM's own folder.
    path = f"{name}/{name}.zip" if for_gm else f"{name}.zip"
    contents = _package(name, made) | pictures
    archive = Artifact(path, zipped(sorted(contents.items())), for_gm=for_gm)
    origin = origin_of(location, store.out, files.observed)
    store.add(f"{location.id}/{base.variant}/publish/zip", [archive], origin)
    return store.place(archive.path)


def _make(plan: Plan, report: Report) -> list[Artifact]:
    """One edition's files. It has a report of its own, so that it shows its faults as well."""
    found, artifacts = Report(), []
    with found.collecting():
        artifacts = [file for group in plan.make(found).values() for file in group]
    report.add(*found)
    return artifacts


def _by_path(artifacts: Sequence[Artifact]) -> Contents:
    return {file.path.partition("/")[2]: file.data for file in artifacts}


def _pictures(
    plan: Plan, digital: Sequence[Artifact], samples: Sequence[str] | None, report: Report
) -> Contents:
    """Anyone sees these, so a GM's variant shows the players' book unless `samples` are given."""

    def manifest_of(variant: str | None) -> Manifest:
        name = None if variant == MAIN_BOOK else variant
        return load_book(plan.location, Report(), None, name, plan.files, plan.cache).manifest

    variant, shown = plan.request.variant, digital
    if samples is None and any(file.for_gm for file in digital):
        variant = _players_variant(manifest_of(MAIN_BOOK), variant or MAIN_BOOK)
        players = replace(plan.request, variant=variant, edition="digital", only=("pdf",))
        shown = _make(replace(plan, request=players), report)
    manifest = manifest_of(variant)
    names = manifest.samples if samples is None else samples
    is_mirrored = direction_of(manifest.language) == "rtl"
    pictures = [
        *cover_pictures(_by_path(shown)),
        *sample_pictures(_by_path(shown), names, is_mirrored),
    ]
    return {f"store-page/{path}": data for path, data in pictures}


def _players_variant(manifest: Manifest, gm_variant: str) -> str:
    """The players' copy in the same language, or else the book itself."""
    language = manifest.variants[gm_variant].language
    alike = (n for n, own in manifest.variants.items() if own.language == language and not own.gm)
    return next(alike, MAIN_BOOK) if language else MAIN_BOOK


def _package(name: str, made: Mapping[str, Sequence[Artifact]]) -> Contents:
    contents = {
        f"{FOLDERS[edition]}/{name}-{path}": data
        for edition, files in made.items()
        for path, data in _by_path(files).items()
        if not path.startswith("web/")
    }
    if site := _site(_by_path(made.get("digital", ()))):
        contents[f"{name}-web.zip"] = zipped(sorted(site.items()))
    return contents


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
