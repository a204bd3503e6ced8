"""Tells the files that a build wrote from the author's, so that output is never read as input."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

WORKING_FOLDER = ".rulewright"
RECORD = f"{WORKING_FOLDER}/written.json"
"""The file that lists what we wrote, each by its `path` from the output folder."""


def authors_entries(folder: Path) -> list[str]:
    """The names in a folder, without hidden ones, our files, and folders that hold only those."""
    ours = {path for above in folder.parents for path in _recorded_paths(above)}
    return _entries(folder, ours)


def _entries(folder: Path, ours: set[Path]) -> list[str]:
    ours = ours | _recorded_paths(folder)
    return [
        entry.name
        for entry in folder.iterdir()
        if not entry.name.startswith(".") and not _is_ours(entry, ours)
    ]


def _is_ours(entry: Path, ours: set[Path]) -> bool:
    if entry in ours or os.path.lexists(entry / WORKING_FOLDER):
        return not entry.is_symlink() and not (entry.is_dir() and _entries(entry, ours))
    return False


def _recorded_paths(folder: Path) -> set[Path]:
    """The files that the folder's record lists, and the folders that they are in."""
    paths: set[Path] = set()
    with suppress(OSError, ValueError, RecursionError):
        if (record := folder / RECORD).is_file():
            json.loads(record.read_bytes(), object_hook=lambda o: paths.add(_path_in(o)))
    return {folder / each for path in paths for each in (path, *path.parents)}


def _path_in(fields: dict[str, object]) -> Path:
    return Path(str(fields.get("path", "")))
