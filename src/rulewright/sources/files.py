"""Reads a project's files, refuses any outside it, and records each read and look-up."""

from __future__ import annotations

import hashlib
import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import webencodings

from rulewright.diagnostics import BookError, Span, Text, did_you_mean, fault
from rulewright.sources.own_output import authors_entries
from rulewright.sources.windows import LONG_PATH_HINT, is_too_long

MAX_TEXT_BYTES = 16 * 2**20
MAX_FILE_BYTES = 256 * 2**20
PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the data folders inside the package; a checkout holds them at its top.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent

Observations = dict[str, str]
"""What a build asked of the disk: each query, as `kind:absolute path`, with its result."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def natural_order(name: str) -> list[tuple[int, int, str]]:
    """A sort key that puts `2-magic` before `10-gear`."""
    pieces = re.split(r"([0-9]{1,18})", name.casefold())
    return [(1, 0, p) if i % 2 == 0 else (0, int(p), "") for i, p in enumerate(pieces)]


def beside(path: str, relative: str) -> str:
    """Resolve `relative` against the folder of the file at `path`, to a project path."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative.replace("\\", "/")))


def is_inside(location: Path, folder: Path) -> bool:
    """Whether `location` is in `folder` once links are followed."""
    return "\0" not in str(location) and Path(os.path.realpath(location)).is_relative_to(folder)


def _file_type(path: Path) -> str:
    try:
        return "file" if path.is_file() else "folder" if path.is_dir() else "absent"
    except OSError:
        return "absent"


def _listing(path: Path) -> str:
    return "/".join(sorted(authors_entries(path))) if path.is_dir() else ""


QUERIES: dict[str, Callable[[Path], str]] = {
    "kind": _file_type,
    "names": _listing,
    "bytes": lambda path: digest(path.read_bytes()),
}


class Files:
    """The files under one root. Paths are relative to it, with forward slashes.

    Every read, listing and existence check is added to `observed`, which is how the cache and
    `--watch` know what a build depends on.
    """

    def __init__(self, root: Path, observed: Observations | None = None) -> None:
        self.root = root.resolve()
        self.observed: Observations = {} if observed is None else observed
        self._identities: dict[str, tuple[str, str]] = {}
        self._holders: dict[str, Files] = {}

    @cached_property
    def bundled(self) -> Files:
        """The files that come with Rulewright. Reads of them are recorded here too."""
        return _BundledFiles(self.observed)

    def holder(self, path: str) -> Files:
        """The `Files` to read `path` from: these, or ours for a template that is not overridden."""
        if path not in self._holders:
            is_template = posixpath.normpath(path).startswith("templates/")
            self._holders[path] = self.bundled if is_template and not self.is_file(path) else self
        return self._holders[path]

    def is_ours(self, path: str) -> bool:
        """Whether it is a template that came with Rulewright, whose checkout may be the project."""
        return path.startswith("templates/") and self.holder(path).root == BUNDLED

    def identify(self, path: str, span: Span | None = None) -> tuple[str, str]:
        """An asset's absolute path and the digest of its bytes. The file is read only once."""
        if path not in self._identities:
            holder = self.holder(path)
            location = holder.locate(path, span)
            if (query := f"bytes:{location}") not in self.observed:
                holder.read_bytes(path, span)
            self._identities[path] = str(location), self.observed[query]
        return self._identities[path]

    def locate(self, path: str, span: Span | None = None) -> Path:
        """The absolute path for `path`. Raises if it, or a link in it, leaves the project."""
        # On Windows, even to look for `//host/share/file` sends that host the user's login.
        if "\0" not in path and (self.root / path).drive.casefold() == self.root.drive.casefold():
            # macOS saves accents decomposed, whatever was typed.
            spellings = (path, *(unicodedata.normalize(form, path) for form in ("NFC", "NFD")))
            candidates = [self.root / spelling for spelling in dict.fromkeys(spellings)]
            location = next((p for p in candidates if os.path.lexists(p)), candidates[0])
            if is_inside(location, self.root):
                return location
        raise fault(f"`{path}` is outside the project", span, "copy the file into the project")

    def is_file(self, path: str, span: Span | None = None) -> bool:
        return self._query("kind", self.locate(path, span)) == "file"

    def is_folder(self, path: str, span: Span | None = None) -> bool:
        return self._query("kind", self.locate(path, span)) == "folder"

    def names(self, folder: str) -> list[str]:
        """A folder's entries in natural order, without hidden ones or any that we built."""
        listing = self._query("names", self.locate(folder))
        # `~$` marks the lock that Excel keeps beside an open workbook.
        names = (name for name in listing.split("/") if name and not name.startswith("~$"))
        return sorted(names, key=natural_order)

    def walk(self, folder: str) -> Iterator[str]:
        """Every file below a folder, in natural order. Links to folders are not followed."""
        for name in self.names(folder):
            path = posixpath.normpath(posixpath.join(folder, name))
            location = self.root / path
            if is_too_long(location) and not os.path.lexists(location):
                # It may be a folder of chapters, which must not be passed over.
                raise fault(f"cannot read `{path}`", hint=LONG_PATH_HINT)
            if not location.is_dir():
                yield path
            elif not location.is_symlink():
                yield from self.walk(path)

    def read_bytes(self, path: str, span: Span | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        location = self.locate(path, span)
        self._refuse_hidden(path, location, span)
        if self._query("kind", location) != "file":
            raise self._missing_file_error(path, span)
        try:
            if location.stat().st_size > limit:
                raise fault(f"`{path}` is larger than {limit // 2**20} MB", span or Span(path))
            data = location.read_bytes()
        except OSError as error:
            raise fault(f"cannot read `{path}`: {error.strerror}", span) from error
        if (query := f"bytes:{location}") not in self.observed:
            self.observed[query] = digest(data)
        return data

    def read_asset(self, path: str, span: Span | None = None) -> bytes:
        """A font or a picture: the project's, or else one that comes with our templates."""
        return self.holder(path).read_bytes(path, span)

    def read_text(self, path: str, span: Span | None = None, encoding: str = "utf-8") -> Text:
        """A text file, with `\\n` line ends. A byte-order mark overrides `encoding`."""
        data = self.read_bytes(path, span, MAX_TEXT_BYTES)
        try:
            text, _ = webencodings.decode(data, encoding, errors="strict")
        except LookupError as error:
            raise fault(f"unknown encoding `{encoding}`", span, "try `windows-1252`") from error
        except UnicodeDecodeError as error:
            line = len((error.object[: error.start] + b".").splitlines())
            raise _encoding_error(Span(path, line), encoding) from error
        if "\0" in text:
            line = len(text[: text.index("\0") + 1].splitlines())
            hint = "delete it; if the file is full of them, save it again as UTF-8"
            raise fault("this line holds a null character", Span(path, line), hint)
        return Text.whole(unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)), path)

    def _refuse_hidden(self, path: str, location: Path, span: Span | None) -> None:
        """Refuse dot files such as `.env` and `.git/config`, whose passwords a book could print.

        Pictures are allowed, since some editors keep them in a folder such as `.gitbook/assets`.
        """
        real = Path(os.path.realpath(location)).relative_to(self.root)
        is_hidden = any(name.startswith(".") for name in real.parts)
        if is_hidden and real.suffix.lower() not in PICTURE_SUFFIXES:
            hint = "copy it to a place where no name starts with a dot"
            raise fault(f"`{path}` is a hidden file, which a book may not read", span, hint)

    def _query(self, query: str, location: Path) -> str:
        try:
            result: str = QUERIES[query](location)
        except OSError as error:
            raise fault(f"cannot read `{location.name}`: {error.strerror}") from error
        self.observed.setdefault(f"{query}:{location}", result)
        return result

    def _missing_file_error(self, path: str, span: Span | None) -> BookError:
        folder, name = posixpath.split(path)
        siblings = self.names(folder) if self.is_folder(folder) else []
        return fault(f"there is no file `{path}`", span, did_you_mean(name, siblings))

    def still_true(self, observed: Observations, other_roots: Sequence[Path] = ()) -> bool:
        """Whether each of an earlier build's queries would have the same result now."""
        roots = (self.root, BUNDLED, *other_roots)
        try:
            for query, result in observed.items():
                kind, _, location = query.partition(":")
                real = Path(os.path.realpath(location))
                if not any(map(real.is_relative_to, roots)) or QUERIES[kind](real) != result:
                    return False
        except (OSError, KeyError, ValueError):
            return False
        return True


class _BundledFiles(Files):
    """Our own files. A build asks for each many times, so its links are followed only once."""

    def __init__(self, observed: Observations) -> None:
        super().__init__(BUNDLED, observed)
        self._locations: dict[str, Path] = {}

    def locate(self, path: str, span: Span | None = None) -> Path:
        if path not in self._locations:
            self._locations[path] = super().locate(path, span)
        return self._locations[path]


def _encoding_error(span: Span, encoding: str) -> BookError:
    return fault(
        f"this file is not in the {encoding.upper()} encoding",
        span,
        "save it as UTF-8, or name its legacy encoding, as in `encoding: windows-1252`",
    )
