"""Replaces and deletes a set of files, all or none."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Change:
    place: Path
    data: bytes | None
    """None deletes the file."""
    staging: Path
    """A scratch folder on the same disk."""


def apply_all(changes: Sequence[Change], top: Path) -> None:
    """Make the changes in order. If one fails, as for a file that a viewer has locked, undo them.

    Each is a single rename, so even a killed process leaves only whole files. Folders below `top`
    that end up empty are removed.
    """
    stagings = {change.staging for change in changes}
    _remove_trees(stagings)
    try:
        _stage(changes)
        _move_into_place(changes)
    finally:
        _remove_trees(stagings)
        for place in (*stagings, *(change.place for change in changes)):
            _remove_empty_parents(place, top)


def _stage(changes: Sequence[Change]) -> None:
    # Everything is on the disk before anything is replaced, in case the disk fills.
    for number, change in enumerate(changes):
        change.staging.mkdir(parents=True, exist_ok=True)
        if change.data is not None:
            change.place.parent.mkdir(parents=True, exist_ok=True)
            (change.staging / str(number)).write_bytes(change.data)


def _move_into_place(changes: Sequence[Change]) -> None:
    done: list[tuple[Path, Path]] = []
    try:
        for number, change in enumerate(changes):
            backup = change.staging / f"{number}.old"
            if change.data is None:
                change.place.replace(backup)
            else:
                with suppress(FileNotFoundError):
                    shutil.copy2(change.place, backup)
                (change.staging / str(number)).replace(change.place)
            done.append((change.place, backup))
    except BaseException:
        with suppress(OSError):
            _undo(done)
        raise


def _undo(done: Sequence[tuple[Path, Path]]) -> None:
    for place, backup in reversed(done):
        if backup.exists():
            backup.replace(place)
        else:
            place.unlink()


def _remove_trees(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _remove_empty_parents(place: Path, top: Path) -> None:
    with suppress(OSError):
        for folder in place.parents:
            if folder == top:
                break
            folder.rmdir()
