"""Starts a project from the starter game, or from a copy of a bundled one."""

from __future__ import annotations

import json
import os
import posixpath
import re
from pathlib import Path

from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.importers.json_schema import MODELS, json_schema, schema_name_for
from rulewright.importers.new_files import write_all_new
from rulewright.project.locate import book_ids
from rulewright.sources.files import BUNDLED, Files
from rulewright.theme.theme import theme_names

SCHEMAS = ".schemas"


def new_project(
    folder: Path, bundled_book: str | None = None, theme: str | None = None
) -> list[Path]:
    """Write a new project, and return its files. If one of the book's exists, none is written."""
    if bundled_book is not None and bundled_book not in book_ids(BUNDLED):
        hint = did_you_mean(bundled_book, book_ids(BUNDLED))
        raise UsageError(f"there is no bundled game `{bundled_book}`", hint)
    if theme is not None and theme not in (themes := theme_names(Files(folder))):
        raise UsageError(f"there is no theme `{theme}`", did_you_mean(theme, themes))
    book_id = (
        bundled_book or re.sub(r"\W+", "-", folder.resolve().name.lower()).strip("-") or "game"
    )
    files, book = Files(BUNDLED), {}
    for top in "content", "tables":
        origin = f"{top}/{bundled_book}" if bundled_book else f"templates/starter/{top}"
        for path in files.walk(origin):
            target = f"{top}/{book_id}/{posixpath.relpath(path, origin)}"
            book[target] = _with_schema(target, files.read_bytes(path))
    if theme is not None:
        manifest = f"content/{book_id}/book.yaml"
        book[manifest] = _with_theme(book[manifest].decode(), theme).encode()

    shared = {
        f"{SCHEMAS}/{kind}.json": json.dumps(json_schema(kind), indent=1).encode()
        for kind in MODELS
    }
    shared[".gitignore"] = b"/build/\n"
    wanted = book | {
        path: data for path, data in shared.items() if not os.path.lexists(folder / path)
    }
    write_all_new({folder / path: data for path, data in wanted.items()})
    return [folder / path for path in wanted]


def _with_theme(manifest: str, theme: str) -> str:
    """Name another theme, and drop the colours that were chosen to suit the old one."""
    manifest = re.sub(r"(?m)^colours:.*\n(?: .*\n)*", "", manifest)
    name = theme if theme.isalpha() else json.dumps(theme)
    return re.sub(r"(?m)^theme:.*", lambda _: f"theme: {name}", manifest)


def _with_schema(path: str, data: bytes) -> bytes:
    """Add the first line that names a file's schema, for editors with the YAML language server."""
    if (kind := schema_name_for(path)) is None:
        return data
    schema = posixpath.relpath(f"{SCHEMAS}/{kind}.json", posixpath.dirname(path))
    return f"# yaml-language-server: $schema={schema}\n".encode() + data
