"""The output folder. Files are replaced whole, and only those that we wrote are ever deleted."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from rulewright.book.locate import project_root
from rulewright.diagnostics import fault
from rulewright.sources.cache import user_cache
from rulewright.sources.files import digest

WORKING_FOLDER = ".rulewright"


@dataclass(frozen=True)
class Artifact:
    """A finished file. `path` is relative to the book's output folder."""

    path: str
    data: bytes
    pages: int | None = None


@dataclass(frozen=True)
class Written:
    """A file in the output folder. `path` is relative to it."""

    path: str
    digest: str
    pages: int | None


Ledger = dict[str, list[Written]]
"""The files of each group, such as one book's screen in one edition."""


def default_out(cwd: Path) -> Path:
    out = project_root(cwd) / "build"
    if out.is_symlink():
        raise fault("`build` is a link, and may lead anywhere", hint="name the folder with --out")
    return out


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out.resolve()
        self.cache = user_cache()
        # Version 0.1.0 kept its cache here, with text for the GM in it.
        shutil.rmtree(self.place(WORKING_FOLDER) / "cache", ignore_errors=True)

    def place(self, path: str) -> Path:
        place = self.out / path
        if not Path(os.path.realpath(place)).is_relative_to(self.out):
            raise fault(
                f"`{place}` leads outside the output folder", hint="remove the link, or use --out"
            )
        return place

    def holds(self, written: Written) -> bool:
        """Whether a file is as we left it."""
        place = Path(os.path.realpath(self.out / written.path))
        try:
            return place.is_relative_to(self.out) and digest(place.read_bytes()) == written.digest
        except OSError:
            return False

    def ledger(self) -> Ledger:
        try:
            groups = json.loads(self.place(f"{WORKING_FOLDER}/written.json").read_bytes())
            return {name: [Written(**file) for file in files] for name, files in groups.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def commit(
        self, groups: Mapping[str, Sequence[Artifact]], retired: Collection[str] = ()
    ) -> list[Written]:
        """Write each group's files, and delete what it or a `retired` group no longer has."""
        artifacts = {artifact.path: artifact for group in groups.values() for artifact in group}
        files = {path: Written(path, digest(a.data), a.pages) for path, a in artifacts.items()}
        with self._staging() as staging:
            before = self.ledger()
            ledger = {name: group for name, group in before.items() if name not in retired}
            ledger |= {name: [files[a.path] for a in group] for name, group in groups.items()}
            record = json.dumps(
                {name: [asdict(f) for f in group] for name, group in sorted(ledger.items())}
            )
            changed = {
                path: artifacts[path].data for path, file in files.items() if not self.holds(file)
            }
            changed[f"{WORKING_FOLDER}/written.json"] = record.encode()
            # Everything is on the disk before anything is replaced, in case the disk fills.
            for number, (path, data) in enumerate(changed.items()):
                self.place(path).parent.mkdir(parents=True, exist_ok=True)
                (staging / str(number)).write_bytes(data)
            for number, path in enumerate(changed):
                (staging / str(number)).replace(self.place(path))
            kept = {file.path for group in ledger.values() for file in group}
            for file in (file for group in before.values() for file in group):
                if file.path not in kept and self.holds(file):
                    self._delete(self.place(file.path))
        return list(files.values())

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        """An empty folder, held by one build at a time. A killed build's leavings go with it."""
        from filelock import FileLock

        staging = self.place(f"{WORKING_FOLDER}/staging")
        try:
            staging.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.place(f"{WORKING_FOLDER}/lock")):
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                try:
                    yield staging
                finally:
                    shutil.rmtree(staging, ignore_errors=True)
        except OSError as error:
            place = error.filename2 or self.out
            hint = "check that the disk has room, and that no viewer holds the file open"
            raise fault(f"cannot write to `{place}`: {error.strerror}", hint=hint) from error

    def _delete(self, place: Path) -> None:
        with suppress(OSError):
            place.unlink()
            for folder in place.parents:
                if folder == self.out:
                    break
                folder.rmdir()
