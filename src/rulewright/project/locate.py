"""Finds the book that a command-line argument names."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.sources.files import BUNDLED, Files, beside

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
TRANSLATIONS = "translations"


@dataclass(frozen=True)
class TranslatedFiles:
    folder: str
    names: frozenset[str]
    """Each stands in for the file of the same name in the book's folder."""


@dataclass(frozen=True)
class Location:
    """Where a book's sources are. Paths are relative to `root`, which confines every read."""

    id: str
    root: Path
    folder: str
    only_chapter: str | None = None
    """Set when the book is a single Markdown file."""
    translation: TranslatedFiles | None = None

    @property
    def tables_folder(self) -> str:
        return f"tables/{self.id}" if self.folder == f"content/{self.id}" else self.path("tables")

    def output_name(self, variant: str | None) -> str:
        """The name of the output folder for the book, or for one of its variants."""
        return f"{self.id}-{variant}" if variant else self.id

    def path(self, name: str) -> str:
        """The path from `root` of a file that the book names."""
        path = posixpath.normpath(posixpath.join(self.folder, name.replace("\\", "/")))
        return self.translated(path)

    def beside(self, path: str, name: str) -> str:
        """The path of a file that the one at `path` names."""
        return self.translated(beside(self.original(path), name))

    def name_of(self, path: str) -> str:
        """A file's path from the book's folder, which is the same for its translation."""
        return posixpath.relpath(self.original(path) or ".", self.folder)

    def translation_folder(self, language: str) -> str:
        if self.folder == f"content/{self.id}":
            return f"{TRANSLATIONS}/{self.id}/{language}"
        return self.path(f"{TRANSLATIONS}/{language}")

    def translated(self, path: str) -> str:
        """The file that stands in for the original's at `path`, or else `path`."""
        if self.translation and (name := self.name_of(path)) in self.translation.names:
            return f"{self.translation.folder}/{name}"
        return path

    def original(self, path: str) -> str:
        if self.translation and path.startswith(start := f"{self.translation.folder}/"):
            return posixpath.normpath(posixpath.join(self.folder, path.removeprefix(start)))
        return path


def project_root(start: Path) -> Path:
    """The nearest folder at or above `start` that holds books, or else `start`."""
    start = start.resolve()
    return next((f for f in (start, *start.parents) if any(f.glob("content/*/book.yaml"))), start)


def book_ids(root: Path) -> list[str]:
    files = Files(root)
    return [name for name in files.names("content") if files.is_file(f"content/{name}/book.yaml")]


def locate(target: str, cwd: Path) -> Location:
    """Find a target: a book's id, a Markdown file or folder, or the id of a bundled game."""
    root = project_root(cwd)
    ids = book_ids(root)
    path = (cwd / target).resolve()
    if target in ids or (target.isidentifier() and (root / "tables" / target).is_dir()):
        return Location(target, root, f"content/{target}")
    if path.is_file() and path.name == "book.yaml":
        path = path.parent
    if path.is_dir():
        if path.parent.name == "content" and (path / "book.yaml").is_file():
            return Location(path.name, path.parent.parent, f"content/{path.name}")
        if not book_ids(path):
            return Location(path.name, path, ".")
    elif path.is_file():
        if path.suffix.lower() not in (*MARKDOWN_SUFFIXES, ".txt"):
            raise UsageError(f"`{target}` is not Markdown", "name a book, a folder or a .md file")
        for book in (Location(name, root, f"content/{name}") for name in ids):
            # A chapter cannot be built alone, since it needs its book's tables.
            if path.is_relative_to(root / book.folder):
                raise UsageError(
                    f"`{target}` is a chapter of a book", f"name the book: `{book.id}`"
                )
        return Location(path.stem, path.parent, ".", path.name)
    if target in book_ids(BUNDLED):
        return Location(target, BUNDLED, f"content/{target}")
    hint = did_you_mean(target, book_ids(path) if path.is_dir() else ids or book_ids(BUNDLED))
    raise UsageError(f"there is no book, file or folder of chapters called `{target}`", hint)


def locate_all(targets: Sequence[str], cwd: Path) -> list[Location]:
    """Find each target, or with none, the project's books. A project folder means all its books."""
    found: list[Location] = []
    root = project_root(cwd)
    for target in targets or [str(root)]:
        folder = (cwd / target).resolve()
        if target not in book_ids(root) and folder.is_dir() and (ids := book_ids(folder)):
            found += [Location(name, folder, f"content/{name}") for name in ids]
        elif targets:
            found.append(locate(target, cwd))
        else:
            raise UsageError(
                "there is no book here: no content/<book>/book.yaml",
                "name a Markdown file or folder, or start a project with `rulewright new DIR`",
            )
    found = list(dict.fromkeys(found))
    for index, location in enumerate(found):
        if any(other.id.casefold() == location.id.casefold() for other in found[:index]):
            message = f"two targets would both be written to `{location.id}`"
            raise UsageError(message, "build them one at a time, each with its own --out")
    return found
