"""Finds a book's chapter files, reads their front matter and puts them in reading order."""

from __future__ import annotations

import math
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote

from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.project.front_matter import is_for_gm, read_front_matter
from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.project.sites import category_of, is_made_by_site
from rulewright.project.translation.secrets import require_gm_marks
from rulewright.project.vaults import is_vault, template_folders
from rulewright.sources.files import natural_order
from rulewright.sources.foreign_yaml import NO, YES
from rulewright.sources.gm_marks import gm_mark
from rulewright.sources.yaml_errors import SPACE_AFTER_DASH

_INDEX_STEMS = ("index", "_index", "readme")
_PAGES_HINT = "list the files and folders that should print under `chapters`"


@dataclass(frozen=True)
class ChapterFile:
    """One Markdown file, with the settings from its front matter."""

    path: str
    text: Text
    body_start: int
    """The offset in `text` at which the front matter ends."""
    title: str
    """From the front matter; empty if that gives none."""
    order: float
    section: str
    numbered: bool
    gm_only: bool | None
    """`None` if neither its own front matter nor its folder's index file says."""
    in_series: bool = False
    """Whether a number at the start of its name is a sort key (`01 Checks.md`, not `100 Names.md`).
    """
    is_unpublished: bool = False
    """Whether another tool's key hides it, such as `draft: true`."""
    listed_title: str = ""
    """What its site's menu calls it."""
    address: str = ""
    """What its site's links call it, if its front matter says."""

    @property
    def title_from_name(self) -> str:
        folder, name = posixpath.split(self.path)
        stem = posixpath.splitext(name)[0]
        stem = re.sub(r"^[0-9]{1,2} +(?=[^\W\d])", "", stem) if self.in_series else stem
        return self.listed_title or _title_from_file_name(
            posixpath.basename(folder) if _is_index_file(name) and folder else stem
        )


@dataclass(frozen=True)
class ChapterSelection:
    """A file to print, or with `anchor`, one section of it."""

    file: ChapterFile
    anchor: str = ""
    entry: Text | None = None
    """The entry of `chapters` that names this file; None if it was found in a folder."""


class ChapterFiles:
    """The Markdown files of one book, each read once."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._read: dict[str, ChapterFile] = {}
        self._gm_folders: dict[str, bool] = {}
        self._top = book.site.folder if book.site else book.location.folder

    def select(self, entries: Sequence[Text] | None, report: Report) -> list[ChapterSelection]:
        """The files that `entries` name, in reading order. `None` selects the whole book."""
        selected = self._select(entries, report)
        if not any(variant.gm for variant in self._book.manifest.variants.values()):
            for file in (each.file for each in selected if each.file.is_unpublished):
                hint = "add `gm: false` to print it, or `gm: true` if that is what you meant"
                message = "this file is not printed, since its front matter hides it"
                report.warn(message, file.text.span_at(0), hint)
        return selected

    def _select(self, entries: Sequence[Text] | None, report: Report) -> list[ChapterSelection]:
        location = self._book.location
        if entries is None:
            entries = self._book.manifest.chapters
        if entries is None:
            if location.only_chapter is None:
                return [ChapterSelection(file) for file in self._folder(self._top, report)]
            entries = [Text(location.only_chapter)]
        found: list[ChapterSelection] = []
        for entry in entries:
            with report.collecting():
                found += self._entry(entry, report)
        # A file that has its own entry prints there, and not again with its folder.
        named = {selection.file.path for selection in found if selection.entry is not None}
        # On Windows and macOS, an entry finds a file whose name has other capitals.
        in_folders = {selection.file.path for selection in found if selection.entry is None}
        respelt = {path.casefold() for path in named - in_folders}
        named |= {path for path in in_folders if path.casefold() in respelt}
        selected = []
        for selection in found:
            if selection.entry is not None or selection.file.path not in named:
                selected.append(selection)
                named.add(selection.file.path)
        return selected

    def read(self, path: str, span: Span | None = None) -> ChapterFile:
        """In a translation, the translated file. It hides all that its original does."""
        location = self._book.location
        path, original = location.translated(path), location.original(path)
        if path != original and path not in self._read and (first := self.original_of(path)):
            own = self._as_it_is(path, span)
            del self._read[path]
            require_gm_marks(first.text, own.text)
            self._read[path] = replace(own, gm_only=first.gm_only or own.gm_only)
        return self._as_it_is(path, span)

    def original_of(self, path: str) -> ChapterFile | None:
        original = self._book.location.original(path)
        is_there = original != path and self._book.files.is_file(original)
        return self._as_it_is(original, None) if is_there else None

    def _as_it_is(self, path: str, span: Span | None) -> ChapterFile:
        if path not in self._read:
            encoding, original = self._book.manifest.encoding, self._book.location.original(path)
            text = self._book.files.read_text(path, span, encoding)
            fields, body_start = read_front_matter(text)
            _check_titles(text, fields)
            gm_only = is_for_gm(text)
            is_unpublished = bool(gm_only) and not any(name[:2] == "gm" for name in fields)
            if gm_only is None:
                gm_only = self._is_in_gm_folder(original) or None
            listed = self._book.site.listed.get(original) if self._book.site else None
            folder = listed.part if listed else self._part_of(original)
            self._read[path] = ChapterFile(
                path,
                text,
                body_start,
                title=fields.get("title", ""),
                order=_order(fields, is_hugo=self._is_hugo(path)),
                section=fields.get("section") or (folder and fields.get("parent")) or folder,
                numbered=fields.get("numbered", "").lower() not in NO,
                gm_only=gm_only,
                in_series=self._is_in_series(path),
                is_unpublished=is_unpublished,
                listed_title=listed.title if listed else fields.get("sidebar_label", ""),
                address=next(filter(None, map(fields.get, ("permalink", "url", "slug", "id"))), ""),
            )
        return self._read[path]

    def _is_hugo(self, path: str) -> bool:
        site, folder = self._book.site, posixpath.dirname(path)
        return site.generator == "hugo" if site else "_index.md" in self._book.files.names(folder)

    def _part_of(self, path: str) -> str:
        folder, _, below = posixpath.relpath(path, self._top).partition("/")
        if not below or folder == "..":
            return ""
        label = self._category(posixpath.join(self._top, folder)).get("label")
        return label if isinstance(label, str) else _title_from_file_name(folder)

    def _category(self, folder: str) -> Mapping[str, Any]:
        return category_of(self._book.files, folder) if self._book.site else {}

    def _is_in_gm_folder(self, path: str) -> bool:
        """Whether the index file of its folder, or of the nearest one above that says, is for the
        GM."""
        folder, top = posixpath.dirname(path), self._top
        if posixpath.relpath(folder or ".", top or ".").split("/")[0] in (".", ".."):
            return False
        if folder not in self._gm_folders:
            files, encoding = self._book.files, self._book.manifest.encoding
            inside = (f"{folder}/{name}" for name in files.names(folder))
            pages = [*filter(_is_folder_note, inside), *filter(files.is_file, [f"{folder}.md"])]
            texts = (files.read_text(page, None, encoding) for page in pages)
            answers = [answer for answer in map(is_for_gm, texts) if answer is not None]
            self._gm_folders[folder] = any(answers) if answers else self._is_in_gm_folder(folder)
        return self._gm_folders[folder]

    def _is_in_series(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        if not re.match(r"[0-9]{1,2} ", name):
            return False
        return any(re.match(r"0?1 ", other) for other in self._book.files.names(folder))

    def _entry(self, entry: Text, report: Report) -> list[ChapterSelection]:
        files, location = self._book.files, self._book.location
        # A `#` may belong to the file's own name.
        whole = files.is_file(location.path(entry), entry.span)
        name, _, anchor = (entry, "", "") if whole else entry.partition("#")
        path = location.path(name)
        if files.is_folder(path, entry.span) and not anchor:
            if found := self._folder(path, report):
                return [ChapterSelection(file) for file in found]
            raise fault(f"there is no Markdown file in `{name}`", entry.span)
        for candidate in (path, *(path + suffix for suffix in MARKDOWN_SUFFIXES)):
            if files.is_file(candidate, entry.span):
                if not candidate.lower().endswith((*MARKDOWN_SUFFIXES, ".txt")):
                    raise fault(f"`{name}` is not Markdown", entry.span, "name a .md file")
                return [ChapterSelection(self.read(candidate, entry.span), unquote(anchor), entry)]
        known = [
            posixpath.relpath(path, location.folder)
            for path in files.walk(location.folder)
            if path.lower().endswith(MARKDOWN_SUFFIXES)
        ]
        hint = SPACE_AFTER_DASH if name.startswith("-") else did_you_mean(name, known)
        raise fault(f"there is no chapter `{name}`", entry.span, hint)

    def _folder(self, folder: str, report: Report) -> list[ChapterFile]:
        found = {}
        paths = self._book.original_files(MARKDOWN_SUFFIXES, folder)
        paths = [path for path in paths if "node_modules" not in path.split("/")]
        for path in self._pages(paths, report) if folder == self._top else paths:
            with report.collecting():
                found[path] = self.read(path)
        return [found[path] for path in self._in_order(found)]

    def _pages(self, paths: list[str], report: Report) -> list[str]:
        """Without what a site does not publish, or a vault's templates."""
        book, hint = self._book, "to print them, list them under `chapters` in `book.yaml`"
        if book.site:
            site = book.site
            paths = [path for path in paths if site.publishes(path)]
            paths = [p for p in paths if not site.is_draft(p) or self._says_published(p)]
        if book.site and book.has_manifest and book.manifest.chapters is None:
            # A loose folder is plainly the site. This one may be a book that also has a site.
            others = set(book.original_files(MARKDOWN_SUFFIXES)) - set(paths)
            names = sorted(map(book.location.name_of, others))
            if names := [name for name in names if not is_made_by_site(name)]:
                listed = ", ".join(f"`{name}`" for name in names[:5]) + ", …" * (len(names) > 5)
                message = f"these files are not pages of the site, and are not printed: {listed}"
                report.warn(message, book.manifest.origin, _PAGES_HINT)
        for folder in template_folders(book.files, paths) if is_vault(book) else ():
            report.warn(f"the notes in `{folder}` are templates, and are not printed", hint=hint)
            paths = [path for path in paths if not path.startswith(folder)]
        return paths

    def _says_published(self, path: str) -> bool:
        fields, _ = read_front_matter(self._book.files.read_text(path))
        return fields.get("published", "").lower() in YES

    def _in_order(self, files: Mapping[str, ChapterFile]) -> list[str]:
        orders = {path: file.order for path, file in files.items()}
        orders |= {posixpath.dirname(p): f.order for p, f in files.items() if _is_index_file(p)}
        for folder in set(map(posixpath.dirname, files)) - {""}:
            position = _order({"order": str(self._category(folder).get("position"))})
            orders[folder] = min(orders.get(folder, math.inf), position)
        site = self._book.site
        menu = {path: place for place, path in enumerate(site.listed if site else ())}
        return sorted(files, key=lambda p: (menu.get(p, math.inf), _reading_order(p, orders)))


def _reading_order(path: str, orders: Mapping[str, float]) -> list[object]:
    """A sort key. In each folder: the index file, then by `order`, then by name."""
    names = path.split("/")
    key: list[object] = []
    for depth, name in enumerate(names, 1):
        is_file = depth == len(names)
        key += [
            not (is_file and _is_index_file(name)),
            orders.get("/".join(names[:depth]), math.inf),
            not is_file and not name[0].isdigit(),
            natural_order(posixpath.splitext(name)[0] if is_file else name),
            name,
        ]
    return key


def _is_index_file(path: str) -> bool:
    return posixpath.splitext(posixpath.basename(path))[0].lower() in _INDEX_STEMS


def _is_folder_note(path: str) -> bool:
    """Whether a file describes its folder: an index file, or one named after it, as in Obsidian."""
    folder, stem = posixpath.split(posixpath.splitext(path)[0])
    is_named_alike = stem.casefold() == posixpath.basename(folder).casefold()
    return path.lower().endswith(MARKDOWN_SUFFIXES) and (_is_index_file(path) or is_named_alike)


def _title_from_file_name(name: str) -> str:
    """Turn `02-dark_magic` into `Dark magic`."""
    name = re.sub(r"^\d+(?:[._-]|\s-)[\s._-]*(?=[^\W\d])", "", name)
    words = " ".join((name if " " in name else name.replace("-", " ")).replace("_", " ").split())
    return words[:1].upper() + words[1:] or name


def _order(fields: Mapping[str, str], is_hugo: bool = False) -> float:
    # Elsewhere, a note's `weight` may be that of the item which it describes.
    for name in "order", "nav_order", "sidebar_position", *["weight"] * is_hugo:
        if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", fields.get(name, "")):
            return float(fields[name])
    return math.inf


def _check_titles(text: Text, fields: Mapping[str, str]) -> None:
    for name in "title", "section", "parent":
        if mark := gm_mark(fields.get(name, "")):
            hint = "tags are not run in front matter: put the title in a `#` heading"
            span = text.span_at(max(text.find(mark), 0))
            raise fault(f"this part of the `{name}` is not hidden", span, hint)
