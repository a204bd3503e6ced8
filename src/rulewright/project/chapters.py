"""Finds a book's chapter files, reads their front matter and puts them in reading order."""

from __future__ import annotations

import math
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import unquote

import yaml

from rulewright.diagnostics import Report, Span, Text, did_you_mean, fault
from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.project.translation.secrets import require_gm_marks
from rulewright.sources.files import natural_order
from rulewright.sources.gm_marks import GM_WORD, gm_mark, says_gm_only
from rulewright.sources.yaml_errors import SPACE_AFTER_DASH

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FRONT_MATTER_START = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n((?:.+\n?)*)")
_FIELD = re.compile(r"^([\"']?[\w$][\w .$\"'/-]*):(?!\S)(.*(?:\n[ \t].*)*)", re.MULTILINE)
_HIDING_FIELD = re.compile(
    r"(?:^[ \t-]*|[{,] *)[\"']?([gd]m(?:[-_ ]?only)?|secret|spoiler|hidden|private|draft|unlisted"
    r"|(?:dg-)?publish(?:ed)?|visibility)[\"']? *[:=]([^,}\n]*)",
    re.IGNORECASE | re.MULTILINE,
)
_UNCLEAR_FIELD = re.compile(
    rf"^(?:(?:is|for)[-_]?)?{GM_WORD}(?:[-_ ]only)?: *true\b|^(?:players?|public): *false\b"
    r"|^(?:audience|variant): *[\"']?[gd]m\b",
    re.IGNORECASE | re.MULTILINE,
)
_TAGS_FIELD = re.compile(r"^(?:tags?|cssclass(?:es)?) *:(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_YES, _NO = ("true", "yes", "on", "only"), ("false", "no", "off")
_INDEX_STEMS = ("index", "_index", "readme")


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

    @property
    def title_from_name(self) -> str:
        folder, name = posixpath.split(self.path)
        stem = posixpath.splitext(name)[0]
        stem = re.sub(r"^[0-9]{1,2} +(?=[^\W\d])", "", stem) if self.in_series else stem
        return _title_from_file_name(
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
                return [ChapterSelection(file) for file in self._folder(location.folder, report)]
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
            encoding = self._book.manifest.encoding
            text = self._book.files.read_text(path, span, encoding)
            fields, body_start = read_front_matter(text)
            _check_titles(text, fields)
            gm_only = _is_for_gm(text)
            is_unpublished = bool(gm_only) and not any(name[:2] == "gm" for name in fields)
            if gm_only is None:
                gm_only = self._is_in_gm_folder(self._book.location.original(path)) or None
            folders = self._book.location.name_of(path).split("/")[:-1]
            folder = _title_from_file_name(folders[0]) if folders and folders[0] != ".." else ""
            self._read[path] = ChapterFile(
                path,
                text,
                body_start,
                title=fields.get("title", ""),
                order=_order(fields),
                section=fields.get("section") or (folder and fields.get("parent")) or folder,
                numbered=fields.get("numbered", "").lower() not in _NO,
                gm_only=gm_only,
                in_series=self._is_in_series(path),
                is_unpublished=is_unpublished,
            )
        return self._read[path]

    def _is_in_gm_folder(self, path: str) -> bool:
        """Whether the index file of its folder, or of the nearest one above that says, is for the
        GM."""
        folder, top = posixpath.dirname(path), self._book.location.folder
        if posixpath.relpath(folder or ".", top or ".").split("/")[0] in (".", ".."):
            return False
        if folder not in self._gm_folders:
            files, encoding = self._book.files, self._book.manifest.encoding
            inside = (f"{folder}/{name}" for name in files.names(folder))
            pages = [*filter(_is_folder_note, inside), *filter(files.is_file, [f"{folder}.md"])]
            texts = (files.read_text(page, None, encoding) for page in pages)
            answers = [answer for answer in map(_is_for_gm, texts) if answer is not None]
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
        for path in self._book.original_files(MARKDOWN_SUFFIXES, folder):
            if "node_modules" not in path.split("/"):
                with report.collecting():
                    found[path] = self.read(path)
        orders = {path: file.order for path, file in found.items()}
        orders |= {posixpath.dirname(p): f.order for p, f in found.items() if _is_index_file(p)}
        return [found[path] for path in sorted(found, key=lambda p: _reading_order(p, orders))]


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


def _order(fields: Mapping[str, str]) -> float:
    for name in "order", "nav_order", "sidebar_position":
        if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", fields.get(name, "")):
            return float(fields[name])
    return math.inf


def _check_titles(text: Text, fields: Mapping[str, str]) -> None:
    for name in "title", "section", "parent":
        if mark := gm_mark(fields.get(name, "")):
            hint = "tags are not run in front matter: put the title in a `#` heading"
            span = text.span_at(max(text.find(mark), 0))
            raise fault(f"this part of the `{name}` is not hidden", span, hint)


def _is_for_gm(text: Text) -> bool | None:
    """Whether the front matter hides the file from players; None if it does not say.

    This is stricter than `read_front_matter`, because a misreading here would print a secret.
    """
    front_matter = _FRONT_MATTER.match(text)
    if not (block := front_matter or _FRONT_MATTER_START.match(text)):
        return None
    own_answers, hidden = [], None
    # Under another key, as in `cover: {hidden: true}`, another tool's key is not about the file.
    top_level = read_front_matter(text)[0]
    for field in _HIDING_FIELD.finditer(text, *block.span(1)):
        name, answer = field[1].lower(), _scalar(field[2]).lower()
        is_ours, span = name.startswith("gm"), text.span_at(field.start(1))
        if _hides(name, answer) and not front_matter:
            hint = "write `gm: true` between two lines of `---`"
            raise fault("this is not front matter, so the file is not hidden", span, hint)
        if front_matter and is_ours and answer not in _YES + _NO:
            hint = "write `gm: true` to keep this file from players; for a name, use another key"
            raise fault(f"`{field[1]}` takes `true` or `false`", span, hint)
        if is_ours and front_matter:
            own_answers.append(answer in _YES)
        elif _hides(name, answer) and (name in top_level or not top_level or name[:2] == "dm"):
            hidden = True
    if own_answers:
        return any(own_answers)
    if not hidden:
        _refuse_unclear_fields(text, *block.span(1))
    return hidden


def _refuse_unclear_fields(text: Text, start: int, end: int) -> None:
    """Raise if the front matter suggests that its file is for the GM, but does not hide it."""
    hint = "add `gm: true` to keep this file from players, or `gm: false` to show it"
    if field := _UNCLEAR_FIELD.search(text, start, end):
        raise fault(f"`{field[0]}` does not hide a file", text.span_at(field.start()), hint)
    for tags in _TAGS_FIELD.finditer(text, start, end):
        if tag := next(filter(says_gm_only, re.split(r"[\s,/]+", tags[1])), None):
            message = f"the tag `{tag.strip('[]#-')}` does not hide a file"
            raise fault(message, text.span_at(tags.start()), hint)


def _hides(name: str, answer: str) -> bool:
    """Whether a field hides its file. The keys of Jekyll, Hugo, Docusaurus and Obsidian count."""
    if "publish" in name:
        return answer in _NO
    return says_gm_only(answer) if name == "visibility" else answer in _YES


def read_front_matter(text: str) -> tuple[dict[str, str], int]:
    """The fields, and the offset at which the body starts.

    Other tools write YAML that a strict reader refuses, so each field is read by itself.
    """
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, 0
    if found[1].lstrip().startswith("{"):
        with suppress(yaml.YAMLError):
            if isinstance(flow := yaml.load(found[1], yaml.CBaseLoader), dict):
                return {k.lower(): v for k, v in flow.items() if isinstance(v, str)}, found.end()
    fields = _FIELD.findall(found[1])
    rest = _FIELD.sub("", found[1])
    # Text between two horizontal rules is not front matter.
    if re.search(r"^[^\s#\]}-]", rest, re.MULTILINE) if fields else rest.strip():
        return {}, 0
    return {name.strip("\"' ").lower(): _scalar(value) for name, value in fields}, found.end()


def _scalar(typed: str) -> str:
    """One front-matter value as plain text, without its quotes or a trailing comment."""
    if typed.strip().startswith(("'", '"', ">", "|")):
        with suppress(yaml.YAMLError):
            if isinstance(value := yaml.load(typed, yaml.CBaseLoader), str):
                return " ".join(value.split())
    return " ".join(re.sub(r"\s# .*", "", typed).split())
