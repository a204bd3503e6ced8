"""Loads a book: its manifest, and its rules under the chosen options."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulewright.diagnostics import BookError, Report, Text, UsageError, did_you_mean
from rulewright.project.brews import is_brew
from rulewright.project.front_matter import read_front_matter
from rulewright.project.locate import MARKDOWN_SUFFIXES, Location
from rulewright.project.manifest import Cover, Handbook, Manifest, Outputs, Variant
from rulewright.project.paper import LETTER
from rulewright.project.sites import Site, find_site
from rulewright.project.translation.files import (
    WORDING,
    read_wording,
    translated_location,
    translated_manifest,
)
from rulewright.rules.formats import decimal_mark_for
from rulewright.rules.load import load_rules
from rulewright.rules.rules import Rules
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml

LONGEST_SUBTITLE = 90
"""In characters. A brew's description that is longer goes on the back cover."""


@dataclass(frozen=True)
class Book:
    location: Location
    files: Files
    manifest: Manifest
    has_manifest: bool
    """False for loose Markdown, whose title is only a guess from the file's or folder's name."""
    rules: Rules
    variant_name: str | None
    variant: Variant
    site: Site | None = None
    """Set if the book's folder is that of a site generator."""

    @property
    def id(self) -> str:
        return self.location.id

    @property
    def decimal_mark(self) -> str:
        return decimal_mark_for(self.manifest.language)

    def with_gm_text(self, is_shown: bool = True) -> Book:
        """The same variant, as the GM would read it or else as the players would."""
        return replace(self, variant=self.variant.model_copy(update={"gm": is_shown}))

    def original_files(self, suffixes: tuple[str, ...], folder: str | None = None) -> list[str]:
        """Those in the book's folder, or in one inside it, without any translation's."""
        others = posixpath.dirname(self.location.translation_folder("any")) + "/"
        paths = list(self.files.walk(self.location.folder if folder is None else folder))
        is_translated = any(variant.language for variant in self.manifest.variants.values())
        # A translation's files outlast its variant.
        is_translated |= any(p.startswith(others) and p.endswith(f"/{WORDING}") for p in paths)
        return [
            path
            for path in paths
            if path.lower().endswith(suffixes) and not (is_translated and path.startswith(others))
        ]


def load_book(
    location: Location,
    report: Report,
    options: Mapping[str, str] | None = None,
    variant_name: str | None = None,
    files: Files | None = None,
    cache: Cache | None = None,
) -> Book:
    """Load a book, adding its errors to `report`. Only a manifest that cannot be read raises."""
    files = files or Files(location.root)
    path = location.path("book.yaml")
    has_manifest = location.only_chapter is None and files.is_file(path)
    try:
        site = find_site(location, files)
        if has_manifest:
            manifest = validate(Manifest, parse_yaml(files.read_text(path)), report)
        else:
            manifest = _manifest_of_loose_files(location, files, site)
    except BookError:
        # Report the tables' errors too, so that one run shows them all.
        load_rules(files, location.tables_folder, {}, report).check(report)
        raise
    if has_manifest:
        _check_manifest(manifest, location, files, report)
    if variant_name is not None and variant_name not in manifest.variants:
        hint = did_you_mean(variant_name, manifest.variants)
        raise UsageError(f"`{location.id}` has no variant `{variant_name}`", hint)
    variant = manifest.variants[variant_name] if variant_name else Variant()
    overrides: dict[str, str] = dict([*variant.set.items(), *(options or {}).items()])
    decimal_mark = decimal_mark_for(manifest.language)
    rules = load_rules(files, location.tables_folder, overrides, report, decimal_mark, cache)
    if language := variant.language:
        rules.translate(wording := read_wording(location, manifest, language, files, report))
        translated = translated_manifest(location, language, wording, files, report)
        location = translated_location(location, manifest, language, files, report)
        manifest = translated
    return Book(location, files, manifest, has_manifest, rules, variant_name, variant, site)


def _check_manifest(manifest: Manifest, location: Location, files: Files, report: Report) -> None:
    if not manifest.title.strip():
        report.error("the book's `title` is empty", manifest.title.span, "write it after the colon")
    for name in manifest.variants if location.folder != "." else ():
        folder = location.output_name(name)
        if files.is_file(f"content/{folder}/book.yaml"):
            message = f"the variant `{name}` would overwrite the book `{folder}`"
            report.error(message, manifest.variants[name].origin, "rename one of them")
    spellings: dict[str, str] = {}
    for name, variant in manifest.variants.items():
        if (first := spellings.setdefault(name.casefold(), name)) != name:
            message = f"the variants `{first}` and `{name}` share a folder on Windows and macOS"
            report.error(message, variant.origin, "rename one of them")
    outputs = manifest.outputs
    for name, output in ("screen", outputs.screen), ("sheet", outputs.sheet):
        if output is None and files.is_file(location.path(f"{name}.yaml")):
            hint = f"add `{name}: {{}}` under `outputs`, or rename the file"
            report.warn(f"`{name}.yaml` is not built", outputs.origin or manifest.origin, hint)


def _manifest_of_loose_files(location: Location, files: Files, site: Site | None) -> Manifest:
    title = Text((site and site.title) or _title_from_name(location.id))
    if location.only_chapter:
        names = [location.only_chapter]
    else:
        names = [n for n in files.names(location.folder) if n.lower().endswith(MARKDOWN_SUFFIXES)]
    if len(names) == 1 and is_brew(text := files.read_text(location.path(names[0]))):
        return Manifest(title=title, **_settings_of_brew(read_front_matter(text)[0]))
    return Manifest(title=title)


def _settings_of_brew(header: Mapping[str, str]) -> dict[str, Any]:
    names = re.split(r"(?:^| )- |,", header.get("authors", "").strip("[]"))
    settings: dict[str, Any] = {
        "outputs": Outputs(handbook=Handbook(paper=LETTER)),
        "authors": [Text(name.strip(" '\"")) for name in names if name.strip()],
    }
    if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", header.get("lang", "")):
        settings["language"] = header["lang"]
    if blurb := Text(header.get("description", "")):
        is_short = len(blurb) < LONGEST_SUBTITLE
        settings |= {"subtitle": blurb} if is_short else {"cover": Cover(back=blurb)}
    return settings


def _title_from_name(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip()
    return words.title() if words.islower() else words or name
