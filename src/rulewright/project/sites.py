"""Reads the settings of a site generator: its title, which files are pages, and their order."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any

from rulewright.diagnostics import Span, fault
from rulewright.project.locate import Location
from rulewright.sources.files import Files
from rulewright.sources.foreign_yaml import read_foreign_yaml


@dataclass(frozen=True)
class ListedPage:
    title: str
    part: str


@dataclass(frozen=True)
class Site:
    generator: str
    title: str
    folder: str
    """The one that holds its pages."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    unpublished: tuple[str, ...] = ()
    """Patterns for the files and folders in `folder` that are not pages."""
    listed: Mapping[str, ListedPage] = field(default_factory=dict)
    """By path, in the order of the site's menu."""

    def publishes(self, path: str) -> bool:
        names = posixpath.relpath(path, self.folder).split("/")
        starts = ["/" + "/".join(names[:depth]) for depth in range(1, len(names) + 1)]
        verdicts = [
            pattern.startswith("!")
            for pattern in self.unpublished
            for start in starts
            if fnmatch(start, re.sub(r"^(?!/)(?:\*\*/)?", "*/", pattern.lstrip("!").rstrip("/")))
        ]
        return verdicts[-1] if verdicts else True


def find_site(location: Location, files: Files) -> Site | None:
    names = files.names(location.folder) if files.is_folder(location.folder) else []
    for name in () if location.only_chapter else names:
        if re.fullmatch(r"mkdocs\.ya?ml", name):
            return _mkdocs(location, _settings(files, location.path(name)))
        if re.fullmatch(r"_config\.ya?ml", name):
            return _jekyll(location, _settings(files, location.path(name)), names)
        if re.fullmatch(r"docusaurus\.config\.[mc]?[jt]s", name) and "docs" in names:
            title = re.search(
                r"""\btitle:\s*(["'`])(.*?)\1""", files.read_text(location.path(name))
            )
            return Site("docusaurus", title[2] if title else "", location.path("docs"), {}, ("_*",))
        if re.fullmatch(r"(?:hugo|config)\.(?:toml|ya?ml)", name) and "content" in names:
            settings = _settings(files, location.path(name))
            folder = location.path(_text(settings, "contentDir") or "content")
            return Site("hugo", _text(settings, "title"), folder, settings)
    return None


def is_made_by_site(name: str) -> bool:
    """Whether a file, named from the site's folder, is a copy or belongs to the site's theme."""
    return name.partition("/")[0] in ("_site", "site", "public", "build", "node_modules", "themes")


def category_of(files: Files, folder: str) -> Mapping[str, Any]:
    """Docusaurus keeps a folder's `label` and `position` in a file inside it."""
    names = (
        name for name in files.names(folder) if re.fullmatch(r"_category_\.(json|ya?ml)", name)
    )
    return next((_settings(files, posixpath.join(folder, name)) for name in names), {})


def read_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise fault(f"this is not valid TOML: {error}", Span(path, 1)) from error


def _settings(files: Files, path: str) -> Mapping[str, Any]:
    text = str(files.read_text(path))
    return (
        read_toml(text, path)
        if path.endswith(".toml")
        else read_foreign_yaml(text, "this file", path)
    )


def _text(settings: Mapping[str, Any], name: str) -> str:
    return value if isinstance(value := settings.get(name), str) else ""


def _mkdocs(location: Location, settings: Mapping[str, Any]) -> Site:
    folder = location.path(_text(settings, "docs_dir") or "docs")
    typed = f"{_text(settings, 'exclude_docs')}\n{_text(settings, 'draft_docs')}"
    patterns = (re.sub(r"(?:^|\s)#.*", "", line).strip() for line in typed.split("\n"))
    pages = _menu(settings.get("nav"), ListedPage("", ""))
    listed = {posixpath.normpath(posixpath.join(folder, name)): page for name, page in pages}
    return Site(
        "mkdocs", _text(settings, "site_name"), folder, settings, (*filter(None, patterns),), listed
    )


def _menu(entry: Any, page: ListedPage) -> Iterator[tuple[str, ListedPage]]:
    if isinstance(entry, str):
        yield entry, page
    for item in entry if isinstance(entry, list) else ():
        yield from _menu(item, ListedPage("", page.part or page.title))
    for title, item in entry.items() if isinstance(entry, dict) else ():
        yield from _menu(item, ListedPage(title, page.part))


def _jekyll(location: Location, settings: Mapping[str, Any], names: list[str]) -> Site:
    def each(name: str, kind: type) -> list[Any]:
        value = settings.get(name)
        return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []

    collections = settings.get("collections")
    shown = [
        f"!/_{name}"
        for name, own in (collections.items() if isinstance(collections, dict) else ())
        if isinstance(own, dict) and own.get("output") == "true"
    ]
    excluded = [*each("exclude", str), "vendor", "CONTRIBUTING.md", "CODE_OF_CONDUCT.md"]
    excluded += ["README.md"] * any(name.startswith("index.") for name in names)
    for default in each("defaults", dict):
        scope, values = default.get("scope"), default.get("values")
        if (
            isinstance(scope, dict)
            and isinstance(values, dict)
            and values.get("published") == "false"
        ):
            excluded.append(_text(scope, "path") or f"_{_text(scope, 'type')}")
    patterns = ("/_*", *shown, *(f"/{name.lstrip('/')}" for name in excluded))
    return Site("jekyll", _text(settings, "title"), location.folder, settings, patterns)
