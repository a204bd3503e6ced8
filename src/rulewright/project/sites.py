"""Reads the settings of a site generator: its title, which files are pages, and their order."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any

from rulewright.diagnostics import Span, fault
from rulewright.project.locate import Location
from rulewright.sources.files import Files
from rulewright.sources.foreign_regex import searcher
from rulewright.sources.foreign_yaml import NO, YES, read_foreign_yaml

MAX_INHERITANCE = 10

_HUGO_SETTING = re.compile(
    rb"(?im)^\[?(?:baseURL|languageCode|contentDir|defaultContentLanguage|markup|module|menu)\b"
)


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
    drafts: tuple[str, ...] = ()
    """Patterns for the files that are pages only if they say `published: true`."""
    ignored: tuple[Callable[[str], bool], ...] = ()
    """Tests for more that are not pages. Each is given a path from `folder`."""

    def setting(self, name: str) -> str:
        """The text at a name such as `params.rope`, in any capitals. Empty if there is none."""
        value: Any = self.settings
        for part in name.lower().split("."):
            inside = value.items() if isinstance(value, Mapping) else ()
            value = next((each for key, each in inside if key.lower() == part), None)
        return str(value) if isinstance(value, str | int | float) else ""

    def publishes(self, path: str) -> bool:
        is_ignored = any(test(start[1:]) for test in self.ignored for start in self._starts(path))
        return not is_ignored and not self._matches(self.unpublished, path)

    def is_draft(self, path: str) -> bool:
        return self._matches(self.drafts, path)

    def _starts(self, path: str) -> list[str]:
        """Such as `/plots` and `/plots/duke.md`."""
        names = posixpath.relpath(path, self.folder).split("/")
        return ["/" + "/".join(names[:depth]) for depth in range(1, len(names) + 1)]

    def _matches(self, patterns: tuple[str, ...], path: str) -> bool:
        """As in `.gitignore`, the last pattern that matches decides, and `!` lets a file back."""
        starts = self._starts(path)
        for pattern in reversed(patterns):
            # A pattern that does not start with a slash matches at any depth.
            glob = re.sub(r"^(?!/)(?:\*\*/)?", "*/", pattern.lstrip("!").rstrip("/"))
            globs = {glob.replace("/**/", folders) for folders in ("/", "/*/")}
            if any(fnmatch(start, each) for start in starts for each in globs):
                return not pattern.startswith("!")
        return False


def find_site(location: Location, files: Files) -> Site | None:
    if location.only_chapter or not files.is_folder(location.folder):
        return None
    names = files.names(location.folder)
    for name in [*names, *_hugo_settings_folder(location, files)]:
        site, path = None, location.path(name)
        if re.fullmatch(r"mkdocs\.ya?ml", name):
            site = _mkdocs(location, _inherited_settings(files, path), path)
        elif re.fullmatch(r"_config\.(?:ya?ml|toml)", name):
            site = _jekyll(location, _settings(files, path), names)
        elif re.fullmatch(r"docusaurus\.config\.[mc]?[jt]s", name):
            site = _docusaurus(location, files.read_text(path))
        elif _is_for_hugo(files, path):
            site = _hugo(location, _settings(files, path), path)
        if site and files.is_folder(site.folder):
            return site
        # To print the folder as plain files would print the pages that the site leaves out.
        if site and site.generator != "docusaurus" and (site.unpublished or site.ignored):
            message = f"the site's pages should be in `{site.folder}`, which is not a folder"
            raise fault(message, Span(path), "correct the folder's name, with its capitals")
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


def _inherited_settings(files: Files, path: str, depth: int = 0) -> Mapping[str, Any]:
    """MkDocs lays a file's settings over those of the file that it names with `INHERIT`."""
    settings = _settings(files, path)
    if not (name := _text(settings, "INHERIT")):
        return settings
    if depth == MAX_INHERITANCE:
        raise fault("`INHERIT` leads in a circle, or through too many files", Span(path))
    parent = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
    return _merged(_inherited_settings(files, parent, depth + 1), settings)


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Mapping[str, Any]:
    shared = (k for k in over if isinstance(over[k], dict) and isinstance(under.get(k), dict))
    return {**under, **over, **{key: _merged(under[key], over[key]) for key in shared}}


def _in_lower_case(value: Any) -> Any:
    """With its keys, at every depth, in lower case."""
    if isinstance(value, Mapping):
        return {key.lower(): _in_lower_case(each) for key, each in value.items()}
    return list(map(_in_lower_case, value)) if isinstance(value, list) else value


def _text(settings: Mapping[str, Any], name: str) -> str:
    return value if isinstance(value := settings.get(name), str) else ""


def _items(settings: Any, *names: str) -> list[Any]:
    """The list under these keys, each inside the one before it. A lone value is a list of one."""
    for name in names:
        settings = settings.get(name) if isinstance(settings, Mapping) else None
    return settings if isinstance(settings, list) else [] if settings in (None, "") else [settings]


def _texts(settings: Any, *names: str) -> list[str]:
    return [item for item in _items(settings, *names) if isinstance(item, str)]


def _says(answers: tuple[str, ...], settings: Any, *names: str) -> bool:
    return any(str(answer).lower() in answers for answer in _items(settings, *names))


def _hugo_settings_folder(location: Location, files: Files) -> list[str]:
    folder = "config/_default"
    return [f"{folder}/{name}" for name in files.names(location.path(folder))]


def _is_for_hugo(files: Files, path: str) -> bool:
    """Many programs have a `config.yaml`, so that one must also hold a setting of Hugo's."""
    found = re.fullmatch(r"(hugo|config)\.(?:toml|ya?ml)", posixpath.basename(path))
    if not found or found[1] == "hugo":
        return bool(found)
    return bool(_HUGO_SETTING.search(files.read_bytes(path)))


def _hugo(location: Location, settings: Mapping[str, Any], path: str) -> Site:
    settings = _in_lower_case(settings)
    name = _text(settings, "contentdir") or "content"
    ignored = tuple(_hugo_rule(rule, name, path) for rule in _texts(settings, "ignorefiles"))
    title, unpublished = _text(settings, "title"), tuple(_hugo_unpublished(settings, name))
    return Site("hugo", title, location.path(name), settings, unpublished, ignored=ignored)


def _hugo_rule(rule: str, folder: str, path: str) -> Callable[[str], bool]:
    """Hugo tries a rule on a file's whole path, which began otherwise on its author's computer."""
    is_in = searcher(re.sub(rf"^\^/.*(?=/{re.escape(folder)}/)", "", rule), path)
    return lambda page: any(is_in(start + page) for start in ("", f"{folder}/", f"/{folder}/"))


def _hugo_unpublished(settings: Mapping[str, Any], folder: str) -> Iterator[str]:
    for mount in _items(settings, "module", "mounts"):
        if _texts(mount, "source") == [folder]:
            yield from _texts(mount, "excludefiles")
    for cascade in _items(settings, "cascade"):
        is_unbuilt = any(_says(("never",), cascade, key, "render") for key in ("build", "_build"))
        if is_unbuilt or _says(YES, cascade, "draft"):
            globs = [*_texts(cascade, "target", "path"), *_texts(cascade, "_target", "path")]
            # A page's path has no suffix, and a glob may be a choice: `{/plots,/plots/**}`.
            for glob in (each for typed in globs for each in _choices(typed)):
                yield from (_from_top(glob), _from_top(f"{glob}.md"))


def _choices(glob: str) -> list[str]:
    found = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", glob)
    return [found[1] + each + found[3] for each in found[2].split(",")] if found else [glob]


def _docusaurus(location: Location, script: str) -> Site:
    """Its settings are a program, which is searched and not run."""
    title = re.search(r"""\btitle:\s*(["'`])(.*?)\1""", script)
    lists = " ".join(re.findall(r"\bexclude:\s*\[([^\[\]]*)\]", script))
    excluded = ("_*", *re.findall(r"""["'`]([^"'`]+)["'`]""", lists))
    return Site("docusaurus", title[2] if title else "", location.path("docs"), {}, excluded)


def _mkdocs(location: Location, settings: Mapping[str, Any], path: str) -> Site:
    folder = location.path(_text(settings, "docs_dir") or "docs")
    typed = f"{_text(settings, 'exclude_docs')}\n{_text(settings, 'draft_docs')}"
    patterns = (re.sub(r"(?:^|\s)#.*", "", line).strip() for line in typed.split("\n"))
    plugins = _items(settings, "plugins")
    of_plugin = (glob for plugin in plugins for glob in _texts(plugin, "exclude", "glob"))
    rules = (rule for plugin in plugins for rule in _texts(plugin, "exclude", "regex"))
    ignored = tuple(searcher(f"^(?:{rule})", path) for rule in rules)
    unpublished = (*filter(None, patterns), *(f"/{glob}" for glob in of_plugin))
    pages = _menu(settings.get("nav"), ListedPage("", ""))
    listed = {posixpath.normpath(posixpath.join(folder, name)): page for name, page in pages}
    title = _text(settings, "site_name")
    return Site("mkdocs", title, folder, settings, unpublished, listed, ignored=ignored)


def _menu(entry: Any, page: ListedPage) -> Iterator[tuple[str, ListedPage]]:
    if isinstance(entry, str):
        yield entry, page
    for item in entry if isinstance(entry, list) else ():
        yield from _menu(item, ListedPage("", page.part or page.title))
    for title, item in entry.items() if isinstance(entry, dict) else ():
        yield from _menu(item, ListedPage(title, page.part))


def _jekyll(location: Location, settings: Mapping[str, Any], names: list[str]) -> Site:
    collections = settings.get("collections")
    own = collections if isinstance(collections, dict) else {}
    shown = [f"!/_{name}" for name in own if _says(YES, own, name, "output")]
    excluded = [*_texts(settings, "exclude"), "vendor", "CONTRIBUTING.md", "CODE_OF_CONDUCT.md"]
    if any(name.startswith("index.") for name in names):
        excluded.append("README.md")
    patterns = ("/_*", *shown, *map(_from_top, excluded))
    title, drafts = _text(settings, "title"), tuple(_jekyll_drafts(settings))
    return Site("jekyll", title, location.folder, settings, patterns, drafts=drafts)


def _jekyll_drafts(settings: Mapping[str, Any]) -> Iterator[str]:
    """The default with the longest path wins, so it comes last."""
    defaults = _items(settings, "defaults")
    for default in sorted(defaults, key=lambda each: len("".join(_texts(each, "scope", "path")))):
        types = [f"_{name}" for name in _texts(default, "scope", "type") if name != "pages"]
        for pattern in map(_from_top, _texts(default, "scope", "path") or types or ["*"]):
            if _says(NO, default, "values", "published"):
                yield pattern
            elif _says(YES, default, "values", "published"):
                yield f"!{pattern}"


def _from_top(name: str) -> str:
    return f"/{name.removeprefix('./').lstrip('/')}"
