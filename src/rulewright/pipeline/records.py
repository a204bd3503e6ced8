"""The record of the files that we wrote, and of what they were made from.

The output folder has a record of its loose files. Each book's or variant's folder has its own, so
the names of the GM's files stay in the GM's folder.
"""

from __future__ import annotations

import json
import os
import posixpath
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from rulewright.sources.cache import Cache
from rulewright.sources.files import digest, is_inside
from rulewright.sources.fingerprint import Fingerprint
from rulewright.sources.own_output import RECORD


@dataclass(frozen=True)
class Written:
    """A file in the output folder. `path` is relative to it."""

    path: str
    digest: str
    pages: int | None


@dataclass(frozen=True)
class Origin:
    """What some files were made from."""

    book: str = ""
    parent: str = ""
    """A digest of the relative path from the output folder to the one that holds the source."""
    source: str = ""
    """The book's manifest, folder or single file, as a path from that folder."""
    options: str | None = None
    """A digest of a build's `--set` options. Zips and reports have none."""
    fingerprint: Fingerprint = field(default_factory=Fingerprint)


@dataclass(frozen=True)
class Group:
    """Files that are made together, such as one book's screen in one edition."""

    files: tuple[Written, ...]
    origin: Origin
    for_gm: bool = False
    is_outdated: bool = False
    """Set by a partial build that found the sources changed, and left the files alone."""

    @property
    def folder(self) -> str:
        return top_folder(self.files[0].path)

    def outdated(self) -> Group:
        """The same files, marked as matching no state of the sources."""
        origin = replace(self.origin, fingerprint=Fingerprint())
        return replace(self, origin=origin, is_outdated=True)


Ledger = dict[str, Group]
"""The groups of one record, or of all the records in an output folder, by name."""


def top_folder(path: str) -> str:
    """The book's or variant's folder that holds a file, or empty for a loose file."""
    return posixpath.dirname(path).partition("/")[0]


def record_path(folder: str) -> str:
    return posixpath.join(folder, RECORD)


class Records:
    """The records of one output folder. The cache has a spare of each, in case one is deleted."""

    def __init__(self, out: Path, cache: Cache) -> None:
        self._out, self._cache = out, cache

    def folders(self) -> list[str]:
        """Those that may have a record. The empty name is the output folder itself."""
        entries = self._out.iterdir() if self._out.is_dir() else ()
        names = ["", *sorted(e.name for e in entries if e.is_dir() and not e.is_symlink())]
        return [name for name in names if is_inside(self._out / record_path(name), self._out)]

    def ledger(self) -> Ledger:
        records = (self._groups(folder) for folder in self.folders())
        return {name: group for record in records for name, group in record.items()}

    def read(self, folder: str) -> bytes | None:
        place = self._out / record_path(folder)
        try:
            return place.read_bytes() if place.is_file() else None
        except OSError:
            return None

    def keep_spare(self, folder: str, record: bytes | None) -> None:
        if self._spare(folder) != (record or b""):
            self._cache.put(self._spare_key(folder), record or b"")

    def is_lost(self, folder: str) -> bool:
        """Whether the record is missing, damaged or another's, and can be restored."""
        return not self._groups(folder) and bool(self._spare(folder))

    def restore(self, folder: str) -> None:
        place = self._out / record_path(folder)
        place.parent.mkdir(exist_ok=True)
        place.unlink(missing_ok=True)
        place.write_bytes(self._spare(folder))

    def _groups(self, folder: str) -> Ledger:
        return _decode_record(folder, self.read(folder) or b"")

    def _spare(self, folder: str) -> bytes:
        return self._cache.get(self._spare_key(folder)) or b""

    def _spare_key(self, folder: str) -> str:
        """The spare's cache key. Unlike others, it stays the same when the program is upgraded."""
        return digest(os.fsencode(f"record {self._out}\0{folder}"))


def encode_record(folder: str, ledger: Ledger) -> bytes | None:
    """The record of one folder, or None if we have no files there."""
    groups = {name: asdict(g) for name, g in sorted(ledger.items()) if g.folder == folder}
    for file in (file for group in groups.values() for file in group["files"]):
        file["path"] = file["path"].removeprefix(f"{folder}/")
    return json.dumps({"folder": folder, "groups": groups}).encode() if groups else None


def _decode_record(folder: str, data: bytes) -> Ledger:
    """Empty if it is damaged, or if the folder is a copy that the user made under a new name."""
    try:
        record = json.loads(data)
        if "groups" not in record:
            groups = {} if folder else {n: _first_format(n, files) for n, files in record.items()}
        elif record["folder"].casefold() == folder.casefold():
            groups = {
                name: decode_group(g, record["folder"]) for name, g in record["groups"].items()
            }
        else:
            groups = {}
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return {}
    return {name: group for name, group in groups.items() if group.files}


def decode_group(fields: dict[str, Any], folder: str = "") -> Group:
    """A group from its JSON, whose paths are relative to `folder`."""
    origin = fields["origin"] | {"fingerprint": Fingerprint(**fields["origin"]["fingerprint"])}
    files = _files(folder, fields["files"])
    return Group(files, Origin(**origin), fields["for_gm"], fields["is_outdated"])


def _files(folder: str, files: list[dict[str, Any]]) -> tuple[Written, ...]:
    return tuple(Written(posixpath.join(folder, f["path"]), f["digest"], f["pages"]) for f in files)


def _first_format(name: str, files: list[dict[str, Any]]) -> Group:
    """Version 0.1.0 had one record, of groups named `BOOK/…`, `changes:BOOK` and `shelf`."""
    book = "" if name == "shelf" else name.removeprefix("changes:").partition("/")[0]
    return Group(_files("", files), Origin(book)).outdated()
