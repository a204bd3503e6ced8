"""The cache: results of slow work, stored under a hash of everything that went into them."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from rulewright.pango.libraries import find_pango
from rulewright.sources.files import digest

T = TypeVar("T")
MAX_CACHE_BYTES = 512 * 2**20
SECONDS_BETWEEN_TRIMS = 3600
_CHECKSUM_LENGTH = 8
_ENTRY_NAME = re.compile(rf"[0-9a-f]{{{len(digest(b''))}}}(\.\w+\.tmp)?")


@cache
def program_fingerprint() -> str:
    """A hash of our code, and the versions of Python, Pango and every installed package."""
    package = Path(__file__).parent.parent
    code = sorted(path for suffix in ("py", "lark") for path in package.rglob(f"*.{suffix}"))
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    installed = sorted(path.name for folder in folders for path in folder.glob("*.dist-info"))
    versions = sys.version, (pango := find_pango()) and pango.version, installed
    return digest(b"\0".join([repr(versions).encode(), *map(Path.read_bytes, code)]))


def key_of(*inputs: str) -> str:
    """A cache key for these inputs, which also changes when the program does."""
    hashed = hashlib.blake2b(program_fingerprint().encode(), digest_size=16)
    for text in inputs:
        hashed.update(b"%d:%b" % (len(text), text.encode(errors="surrogatepass")))
    return hashed.hexdigest()


class Cache:
    """A store of bytes by key. Each entry has a checksum, and a damaged one is a miss.

    With no folder, entries are kept in memory for the life of this object.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._in_memory: dict[str, bytes] = {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._kept_before: dict[Hashable, tuple[object, Any]] = {}

    def keep(self, key: Hashable, compute: Callable[[], T], inputs: object = None) -> T:
        """An object that stays in memory, for a later build that uses this same `Cache`.

        It is made again if `inputs` differ from last time. Nobody may change it or them, and
        `compute` must do nothing but return it: no reading of files, and no reporting.
        """
        entry = self._kept.get(key) or self._kept_before.get(key)
        if entry is None or entry[0] != inputs:
            entry = inputs, compute()
        kept: T = entry[1]
        self._kept[key] = inputs, kept
        return kept

    def has_kept(self, key: Hashable) -> bool:
        return key in self._kept or key in self._kept_before

    def forget_unused(self) -> None:
        """Let go of the kept objects that nobody has asked for since the last call."""
        self._kept_before, self._kept = self._kept, {}

    def get(self, key: str) -> bytes | None:
        if self.folder is None:
            return self._in_memory.get(key)
        try:
            entry = (self.folder / key).read_bytes()
            checksum, data = entry[:_CHECKSUM_LENGTH], entry[_CHECKSUM_LENGTH:]
            return data if checksum == _checksum(key, data) else None
        except OSError:
            return None

    def put(self, key: str, data: bytes) -> None:
        if self.folder is None:
            self._in_memory[key] = data
            return
        # Failing to store an entry only makes a later build slower, so it is not an error.
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(".tmp", f"{key}.", self.folder)
            with os.fdopen(handle, "wb") as file:
                file.writelines([_checksum(key, data), data])
            Path(name).replace(self.folder / key)

    def remember(self, key: str, compute: Callable[[], Any]) -> Any:
        """The cached value, or else `compute()`. Either way it has been through JSON."""
        return json.loads(self.remember_bytes(key, lambda: json.dumps(compute()).encode()))

    def remember_bytes(self, key: str, compute: Callable[[], bytes]) -> bytes:
        if (data := self.get(key)) is None:
            self.put(key, data := compute())
        return data

    def trim(self, limit: int = MAX_CACHE_BYTES) -> None:
        """Delete the oldest entries until the rest fit the limit.

        Listing a full cache would slow every rebuild, so most calls return at once.
        """
        if self.folder is None:
            return
        last_trim = self.folder / "last-trim"
        with suppress(OSError):
            if last_trim.exists():
                age = time.time() - last_trim.stat().st_mtime
                if 0 <= age < SECONDS_BETWEEN_TRIMS:
                    return
            last_trim.touch()
            entries = [
                (p.lstat(), p) for p in self.folder.iterdir() if _ENTRY_NAME.fullmatch(p.name)
            ]
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                limit -= status.st_size
                if limit < 0:
                    path.unlink()


def user_cache() -> Cache:
    """The cache that all of this user's projects share.

    It holds text for the GM, so it is kept away from the output folder, which people upload.
    """
    folder = os.environ.get("RULEWRIGHT_CACHE") or user_cache_path("rulewright", appauthor=False)
    return Cache(Path(folder).expanduser().absolute() / "entries")


def _checksum(key: str, data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data, zlib.crc32(key.encode()))
