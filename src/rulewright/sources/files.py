"""Reads a project's files, refuses any outside it, and records what was looked at."""

from __future__ import annotations

import hashlib
import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import webencodings

from rulewright.diagnostics import BookError, Span, Text, did_you_mean, fault
from rulewright.sources.own_output import authors_entries

MAX_TEXT_BYTES = 16 * 2**20
MAX_FILE_BYTES = 256 * 2**20
PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the data folders inside the package; a checkout holds them at its top.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent

Observations = dict[str, str]
"""What each question about the disk, as `kind:absolute path`, was answered with."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def natural_order(name: str) -> list[tuple[int, int, str]]:
    """A sort key that puts `2-magic` before `10-gear`."""
    pieces = re.split(r"([0-9]{1,18})", name.casefold())
    return [(1, 0, p) if i % 2 == 0 else (0, int(p), "") for i, p in enumerate(pieces)]


def beside(path: str, relative: str) -> str:
    """The project path that `relative` means when written in the file at `path`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative.replace("\\", "/")))


def is_inside(place: Path, folder: Path) -> bool:
    """Whether `place` is in `folder` once links are followed."""
    return "\0" not in str(place) and Path(os.path.realpath(place)).is_relative_to(folder)


def _kind(path: Path) -> str:
    try:
        return "file" if path.is_file() else "folder" if path.is_dir() else "absent"
    except OSError:
        return "absent"


def _names(path: Path) -> str:
    return "/".join(sorted(authors_entries(path))) if path.is_dir() else ""


QUESTIONS: dict[str, Callable[[Path], str]] = {
    "kind": _kind,
    "names": _names,
    "bytes": lambda path: digest(path.read_bytes()),
}


class Files:
    """The files under one root. Paths are relative to it, with forward slashes."""

    def __init__(self, root: Path, observed: Observations | None = None) -> None:
        self.root = root.resolve()
        self.observed: Observations = {} if observed is None else observed
        self._identities: dict[str, tuple[str, str]] = {}

    @cached_property
    def bundled(self) -> Files:
        return Files(BUNDLED, self.observed)

    def holder(self, path: str) -> Files:
        """Who supplies `path`: the project, or for a template that it does not override, we do."""
        is_template = posixpath.normpath(path).startswith("templates/")
        return self.bundled if is_template and not self.is_file(path) else self

    def identify(self, path: str) -> tuple[str, str]:
        """An asset's file and its digest, found once however many parts use it."""
        if path not in self._identities:
            holder = self.holder(path)
            self._identities[path] = str(holder.locate(path)), digest(holder.read_bytes(path))
        return self._identities[path]

    def locate(self, path: str, span: Span | None = None) -> Path:
        """The real place of `path`, which must lie inside the project once links are followed."""
        if "\0" not in path:
            # macOS saves accents decomposed, whatever was typed.
            spellings = (path, *(unicodedata.normalize(form, path) for form in ("NFC", "NFD")))
            places = [self.root / spelling for spelling in dict.fromkeys(spellings)]
            place = next((p for p in places if os.path.lexists(p)), places[0])
            if is_inside(place, self.root):
                return place
        raise fault(f"`{path}` is outside the project", span, "copy the file into the project")

    def is_file(self, path: str, span: Span | None = None) -> bool:
        return self._ask("kind", self.locate(path, span)) == "file"

    def is_folder(self, path: str, span: Span | None = None) -> bool:
        return self._ask("kind", self.locate(path, span)) == "folder"

    def names(self, folder: str) -> list[str]:
        """A folder's entries in natural order, without hidden ones or any that we built."""
        listing = self._ask("names", self.locate(folder))
        return sorted(filter(None, listing.split("/")), key=natural_order)

    def walk(self, folder: str) -> Iterator[str]:
        """Every file below a folder, in natural order. Links to folders are not followed."""
        for name in self.names(folder):
            path = posixpath.normpath(posixpath.join(folder, name))
            place = self.root / path
            if not place.is_dir():
                yield path
            elif not place.is_symlink():
                yield from self.walk(path)

    def read_bytes(self, path: str, span: Span | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        place = self.locate(path, span)
        self._refuse_hidden(path, place, span)
        if self._ask("kind", place) != "file":
            raise self._missing(path, span)
        try:
            if place.stat().st_size > limit:
                raise fault(f"`{path}` is larger than {limit // 2**20} MB", span or Span(path))
            data = place.read_bytes()
        except OSError as error:
            raise fault(f"cannot read `{path}`: {error.strerror}", span) from error
        self.observed.setdefault(f"bytes:{place}", digest(data))
        return data

    def read_asset(self, path: str, span: Span | None = None) -> bytes:
        """A font or a picture: the project's, or else one that comes with our templates."""
        return self.holder(path).read_bytes(path, span)

    def read_text(self, path: str, span: Span | None = None, encoding: str = "utf-8") -> Text:
        """A text file with `\\n` line ends. A byte-order mark outranks `encoding`."""
        data = self.read_bytes(path, span, MAX_TEXT_BYTES)
        try:
            text, _ = webencodings.decode(data, encoding, errors="strict")
        except LookupError as error:
            raise fault(f"unknown encoding `{encoding}`", span, "try `windows-1252`") from error
        except UnicodeDecodeError as error:
            line = len((error.object[: error.start] + b".").splitlines())
            raise _not_text(Span(path, line), encoding) from error
        if "\0" in text:
            line = len(text[: text.index("\0") + 1].splitlines())
            hint = "delete it; if the file is full of them, save it again as UTF-8"
            raise fault("this line holds a null character", Span(path, line), hint)
        return Text.whole(unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)), path)

    def _refuse_hidden(self, path: str, place: Path, span: Span | None) -> None:
        """Files such as `.env` and `.git/config` hold passwords, which a book could print.

        Some editors keep pictures in a hidden folder, such as `.gitbook/assets`, so those pass.
        """
        real = Path(os.path.realpath(place)).relative_to(self.root)
        is_hidden = any(name.startswith(".") for name in real.parts)
        if is_hidden and real.suffix.lower() not in PICTURE_SUFFIXES:
            hint = "copy it to a place where no name starts with a dot"
            raise fault(f"`{path}` is a hidden file, which a book may not read", span, hint)

    def _ask(self, question: str, place: Path) -> str:
        try:
            answer: str = QUESTIONS[question](place)
        except OSError as error:
            raise fault(f"cannot read `{place.name}`: {error.strerror}") from error
        self.observed.setdefault(f"{question}:{place}", answer)
        return answer

    def _missing(self, path: str, span: Span | None) -> BookError:
        folder, name = posixpath.split(path)
        siblings = self.names(folder) if self.is_folder(folder) else []
        return fault(f"there is no file `{path}`", span, did_you_mean(name, siblings))

    def still_true(self, observed: Observations) -> bool:
        """Whether the disk would answer an earlier build's questions in the same way."""
        try:
            for question, answer in observed.items():
                kind, _, place = question.partition(":")
                real = Path(os.path.realpath(place))
                inside = real.is_relative_to(self.root) or real.is_relative_to(BUNDLED)
                if not inside or QUESTIONS[kind](real) != answer:
                    return False
        except (OSError, KeyError, ValueError):
            return False
        return True


def _not_text(span: Span, encoding: str) -> BookError:
    return fault(
        f"this file is not in the {encoding.upper()} encoding",
        span,
        "save it as UTF-8, or name its legacy encoding, as in `encoding: windows-1252`",
    )
