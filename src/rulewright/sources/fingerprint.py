"""A summary of the files that a build read, which can be checked later but names none of them.

It is stored beside the built files, so it outlasts the cache. There, the name of a chapter or a
picture could give away a secret, so paths are only hashed.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from rulewright.sources.cache import key_of
from rulewright.sources.files import BUNDLED, QUERIES, Observations, digest, is_inside

HASH_LENGTH = 8
_ANCESTOR = "ancestor"
"""A made-up kind of query, for each folder above a queried path. It guides the walk down."""


@dataclass(frozen=True)
class Fingerprint:
    """The hashes of a build's queries of the disk, and of their results. Empty, it is stale."""

    queries: str = ""
    """A short hash of each query, separated by spaces."""
    results: str = ""
    """One digest of all the results, and of this program's version."""

    @classmethod
    def of(cls, root: Path, observed: Observations) -> Fingerprint:
        hashes = set()
        for label, top in _roots(root):
            for query in observed:
                kind, _, location = query.partition(":")
                normal = Path(os.path.normpath(location))
                if normal.is_relative_to(top) and not _is_known_absent(normal, observed):
                    path = normal.relative_to(top)
                    hashes.add(_hash(label, kind, path))
                    hashes.update(_hash(label, _ANCESTOR, folder) for folder in path.parents)
        return cls(" ".join(sorted(hashes)), _digest_results(root, hashes, observed))

    def is_current(self, root: Path) -> bool:
        """Whether the queries would have the same results in the project at `root` now."""
        hashes = set(self.queries.split())
        return bool(self.results) and self.results == _digest_results(root, hashes, {})


def _roots(root: Path) -> list[tuple[str, Path]]:
    return [("project", root.resolve()), ("bundled", BUNDLED)]


def _is_known_absent(location: Path, observed: Observations) -> bool:
    """Whether a recorded folder listing already shows that `location` does not exist.

    Such queries are left out, so that a cached build has the same fingerprint as a clean one.
    """
    for entry in (location, *location.parents[:-1]):
        listing = observed.get(f"names:{entry.parent}")
        if listing is not None and not entry.name.startswith("."):
            return entry.name not in listing.split("/") and not os.path.lexists(entry)
    return False


def _hash(label: str, kind: str, path: Path) -> str:
    # Some systems find a file by another case or another spelling of its accents.
    name = unicodedata.normalize("NFC", path.as_posix()).casefold()
    return digest(os.fsencode(f"{label} {kind} {name}"))[:HASH_LENGTH]


def _digest_results(root: Path, hashes: Collection[str], known: Observations) -> str:
    try:
        return key_of(
            *(a for label, top in _roots(root) for a in _query_results(label, top, hashes, known))
        )
    except OSError:
        return ""


def _query_results(
    label: str, top: Path, hashes: Collection[str], known: Observations
) -> Iterator[str]:
    """Walk down from `top`, and yield the result of each query whose hash is in `hashes`."""
    paths = [Path()]
    for path in paths:
        location = top / path
        kinds = [kind for kind in (*QUERIES, _ANCESTOR) if _hash(label, kind, path) in hashes]
        if not kinds or not is_inside(location, top):
            continue
        for kind in kinds:
            if kind == _ANCESTOR:
                paths += (
                    [path / e.name for e in sorted(location.iterdir())] if location.is_dir() else []
                )
            elif kind != "bytes" or location.is_file():
                result = known.get(f"{kind}:{location}") or QUERIES[kind](location)
                yield f"{label} {kind} {path.as_posix()} {result}"
