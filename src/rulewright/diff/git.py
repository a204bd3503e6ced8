"""Reads a project as it was at a git revision.

Only git's plumbing is run, on stored objects. It writes nothing, consults no attribute, and starts
no filter, hook or fetch, so a stranger's repository has no way to run a program.
"""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rulewright.diagnostics import Span, UsageError, fault
from rulewright.sources.files import MAX_FILE_BYTES, MAX_TEXT_BYTES, Files
from rulewright.sources.own_output import RECORD

MAX_TREE_ENTRIES = 200_000
MAX_LINK_BYTES = 4096
WITHOUT_GIT = "or try an option with --set NAME=VALUE, which needs no git"

_LINK_MODE = b"120000"
_LFS_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\noid sha256:([0-9a-f]{64})\n"
)
# A hook exports these, and they would be wrong for another folder.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# A partial clone would fetch what it lacks, through a program that its settings name.
_NO_FETCH = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1"}


class Repository:
    def __init__(self, project: Path) -> None:
        self.project = project

    @contextmanager
    def start(self, *words: str) -> Iterator[subprocess.Popen[bytes]]:
        environment = {name: v for name, v in os.environ.items() if name not in _INHERITED}
        # Without this, Windows would first look for `git.exe` in the current folder.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
        try:
            process = subprocess.Popen(
                ["git", "-C", self.project, "-c", "core.fsmonitor=", *words],
                env=environment | _NO_FETCH | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError:
            message = "comparing with a revision needs git, which is not installed"
            raise UsageError(message, f"install it, {WITHOUT_GIT}") from None
        with process:
            try:
                yield process
            finally:
                process.kill()

    def read(self, *words: str) -> bytes:
        with self.start(*words) as process:
            output, complaint = process.communicate()
        if process.returncode:
            raise _refusal(complaint, self.project)
        return output

    def resolve(self, name: str) -> str | None:
        if name.startswith("-") or "\0" in name:
            return None
        with self.start("rev-parse", "--verify", "--quiet", name) as process:
            found = process.communicate()[0].decode(errors="replace").strip()
        return found if not process.returncode and re.fullmatch("[0-9a-f]+", found) else None

    def commit(self, name: str) -> str:
        self.read("rev-parse", "--git-dir")
        if (found := self.resolve(name)) and (commit := self.resolve(f"{found}^{{commit}}")):
            return commit
        if name == "HEAD":
            hint = f"commit the book first, {WITHOUT_GIT}"
            raise UsageError("this repository has no commit to compare with", hint)
        hint = "name a commit, a branch or a tag, such as `HEAD~1`; `git log --oneline` lists them"
        raise UsageError(f"git knows no revision `{name}`", hint)

    def entries(self, commit: str) -> Iterator[tuple[str, Blob]]:
        """The files below the project's folder.

        Their number is limited, since a few nested trees can list billions of files.
        """
        with self.start("ls-tree", "-r", "-z", "-l", commit) as process:
            assert process.stdout is not None
            count, rest = 0, b""
            while chunk := process.stdout.read(2**16):
                *records, rest = (rest + chunk).split(b"\0")
                if (count := count + len(records)) > MAX_TREE_ENTRIES:
                    raise fault(f"this revision has more than {MAX_TREE_ENTRIES:,} files")
                for facts, _, path in (record.partition(b"\t") for record in records):
                    mode, kind, id, size = facts.split()
                    if kind == b"blob":
                        length = int(size) if size.isdigit() else 0
                        yield os.fsdecode(path), Blob(id.decode(), length, mode == _LINK_MODE)
            complaint = process.communicate()[1]
            if process.returncode:
                raise _refusal(complaint, self.project)

    def contents(self, blob: Blob) -> bytes:
        data = self.read("cat-file", "blob", blob.id)
        if not (pointer := _LFS_POINTER.match(data)):
            return data
        id = pointer[1].decode()
        folder = os.fsdecode(self.read("rev-parse", "--git-common-dir").rstrip(b"\r\n"))
        store, path = Files(self.project / folder), f"lfs/objects/{id[:2]}/{id[2:4]}/{id}"
        if not store.is_file(path):
            raise fault("Git LFS has no copy of an old file here: run `git lfs fetch --all`")
        return store.read_bytes(path)


def _refusal(complaint: bytes, project: Path) -> UsageError:
    reason = complaint.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
    if reason.startswith("not a git repository"):
        hint = f"run `git init` and commit the book, {WITHOUT_GIT}"
        return UsageError(f"`{project}` is not in a git repository", hint)
    return UsageError(f"git cannot read this repository: {reason}")


@dataclass(frozen=True)
class Blob:
    id: str
    size: int
    is_link: bool


class Revision(Files):
    """A commit's files in a scratch folder. Each is empty until it is first read."""

    def __init__(self, repository: Repository, name: str, scratch: Path) -> None:
        super().__init__(scratch)
        self.name, self.commit, self._repository = name, repository.commit(name), repository
        self._unread: dict[Path, Blob] = {}
        links = {}
        for path, blob in repository.entries(self.commit):
            place = Path(os.path.normpath(self.root / path))
            if place.parent.is_relative_to(self.root):
                # What this disk cannot hold is missed only if the book asks for it.
                with suppress(OSError):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    if blob.is_link:
                        links[place] = blob
                    else:
                        place.touch(exist_ok=False)
                        self._unread[place] = blob
        # Listings read these directly, to leave out the files of a build that was committed.
        for place in [place for place in self._unread if place.match(RECORD)]:
            self._fetch(place, MAX_TEXT_BYTES)
        # Links come last, so that nothing is made through one. `Files` refuses any that lead out.
        for place, blob in links.items():
            if blob.size <= MAX_LINK_BYTES:
                with suppress(OSError, ValueError):
                    place.symlink_to(self._retargeted(os.fsdecode(repository.contents(blob))))

    def _retargeted(self, target: str) -> Path:
        """A link that names the project by its full path means the project as it was."""
        path, project = Path(target), self._repository.project
        return self.root / path.relative_to(project) if path.is_relative_to(project) else path

    @property
    def subject(self) -> str:
        """The first line of the commit's message."""
        message = self._repository.read("cat-file", "commit", self.commit).partition(b"\n\n")[2]
        return message.decode(errors="replace").partition("\n")[0]

    @property
    def date(self) -> str:
        """The day of the commit, as year, month and day."""
        commit = self._repository.read("cat-file", "commit", self.commit)
        found = re.search(rb"^committer .* (\d{1,10}) [+-]\d+$", commit, re.MULTILINE)
        return datetime.fromtimestamp(int(found[1]), UTC).date().isoformat() if found else ""

    def read_bytes(self, path: str, span: Span | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        self._fetch(Path(os.path.realpath(self.locate(path, span))), limit, span)
        return super().read_bytes(path, span, limit)

    def _fetch(self, place: Path, limit: int, span: Span | None = None) -> None:
        if blob := self._unread.get(place):
            if blob.size > limit:
                path = place.relative_to(self.root).as_posix()
                raise fault(f"`{path}` is larger than {limit // 2**20} MB", span or Span(path))
            place.write_bytes(self._repository.contents(blob))
            del self._unread[place]


@contextmanager
def open_revision(project: Path, name: str) -> Iterator[Revision]:
    with TemporaryDirectory(prefix="rulewright-") as scratch:
        yield Revision(Repository(project), name, Path(scratch))
