"""A summary of the sources that a build read, which can be checked later and names none of them.

It is kept beside the built files, where the name of a chapter or a picture could give away a
secret, and where it outlasts the cache.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from rulewright.sources.cache import key_of
from rulewright.sources.files import BUNDLED, QUESTIONS, Observations, digest, is_inside

HASH_LENGTH = 8
_ANCESTOR = "ancestor"
"""Marks a folder on the way to a path that was asked about."""


@dataclass(frozen=True)
class Fingerprint:
    """The empty one is never current."""

    questions: str = ""
    """A short hash of each question that was asked of the disk, separated by spaces."""
    answers: str = ""
    """One digest of all the answers, and of this program's version."""

    @classmethod
    def of(cls, root: Path, observed: Observations) -> Fingerprint:
        hashes = set()
        for label, top in _roots(root):
            for question in observed:
                kind, _, place = question.partition(":")
                normal = Path(os.path.normpath(place))
                if normal.is_relative_to(top) and not _is_known_absent(normal, observed):
                    path = normal.relative_to(top)
                    hashes.add(_hash(label, kind, path))
                    hashes.update(_hash(label, _ANCESTOR, folder) for folder in path.parents)
        return cls(" ".join(sorted(hashes)), _digest_answers(root, hashes, observed))

    def is_current(self, root: Path) -> bool:
        """Whether the project at `root` would give the same answers now."""
        hashes = set(self.questions.split())
        return bool(self.answers) and self.answers == _digest_answers(root, hashes, {})


def _roots(root: Path) -> list[tuple[str, Path]]:
    return [("project", root.resolve()), ("bundled", BUNDLED)]


def _is_known_absent(place: Path, observed: Observations) -> bool:
    """Whether a listing already shows that it is absent.

    Leaving out such questions gives a cached build the same fingerprint as a clean one.
    """
    for entry in (place, *place.parents[:-1]):
        listing = observed.get(f"names:{entry.parent}")
        if listing is not None and not entry.name.startswith("."):
            return entry.name not in listing.split("/") and not os.path.lexists(entry)
    return False


def _hash(label: str, kind: str, path: Path) -> str:
    # Some systems find a file by another case or another spelling of its accents.
    name = unicodedata.normalize("NFC", path.as_posix()).casefold()
    return digest(os.fsencode(f"{label} {kind} {name}"))[:HASH_LENGTH]


def _digest_answers(root: Path, hashes: Collection[str], known: Observations) -> str:
    try:
        return key_of(*(a for label, top in _roots(root) for a in _ask(label, top, hashes, known)))
    except OSError:
        return ""


def _ask(label: str, top: Path, hashes: Collection[str], known: Observations) -> Iterator[str]:
    """Find the paths by walking down from `top`. One that is absent gives no answer."""
    paths = [Path()]
    for path in paths:
        place = top / path
        kinds = [kind for kind in (*QUESTIONS, _ANCESTOR) if _hash(label, kind, path) in hashes]
        if not kinds or not is_inside(place, top):
            continue
        for kind in kinds:
            if kind == _ANCESTOR:
                paths += [path / e.name for e in sorted(place.iterdir())] if place.is_dir() else []
            elif kind != "bytes" or place.is_file():
                answer = known.get(f"{kind}:{place}") or QUESTIONS[kind](place)
                yield f"{label} {kind} {path.as_posix()} {answer}"
