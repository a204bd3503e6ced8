"""The output folder. We replace or delete only files that are still as we wrote them."""

from __future__ import annotations

import os
import posixpath
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.diagnostics import BookError, Diagnostic, fault
from rulewright.outputs.artifact import Artifact
from rulewright.pipeline.records import (
    Group,
    Ledger,
    Origin,
    Records,
    Written,
    encode_record,
    record_path,
    top_folder,
)
from rulewright.pipeline.transaction import Change, apply_all
from rulewright.project.locate import project_root
from rulewright.sources.cache import Cache, user_cache
from rulewright.sources.files import digest, is_inside
from rulewright.sources.own_output import WORKING_FOLDER
from rulewright.sources.windows import LONG_PATH_HINT, is_too_long

STAGING = f"{WORKING_FOLDER}/staging"
_UNFINISHED = "unfinished:"
"""Starts the name of a group whose files were being moved into place."""


@dataclass(frozen=True)
class Cleanup:
    """What became of the files that a commit had no more use for."""

    removed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    """Changed by the user, and so theirs now."""


def group_of(artifacts: Sequence[Artifact], origin: Origin) -> Group:
    files = tuple(Written(each.path, digest(each.data), each.pages) for each in artifacts)
    return Group(files, origin, any(each.for_gm for each in artifacts))


def files_of(ledger: Ledger) -> list[Written]:
    return list(dict.fromkeys(file for group in ledger.values() for file in group.files))


def default_out(cwd: Path) -> Path:
    out = project_root(cwd) / "build"
    if out.is_symlink():
        raise fault("`build` is a link, and may lead anywhere", hint="name the folder with --out")
    return out


class Store:
    def __init__(self, out: Path, cache: Cache | None = None) -> None:
        self.out = out.resolve()
        self.cache = cache or user_cache()
        self._records = Records(self.out, self.cache)

    def prepare(self) -> None:
        """Restore lost records, and remove what a killed build left.

        Call it before reading any source: the records keep our files out of the book.
        """
        with self._explaining_errors():
            self.place(WORKING_FOLDER).mkdir(parents=True, exist_ok=True)
            # Version 0.1.0 kept its cache here, with text for the GM in it.
            shutil.rmtree(self.place(WORKING_FOLDER) / "cache", ignore_errors=True)
            folders = self._records.folders()
            leftovers = [p for f in folders if os.path.lexists(p := self.out / f / STAGING)]
            if leftovers or any(map(self._records.is_lost, folders)):
                with self._locked():
                    for staging in leftovers:
                        shutil.rmtree(staging, ignore_errors=True)
                    for folder in filter(self._records.is_lost, folders):
                        self._records.restore(folder)

    def place(self, path: str) -> Path:
        if not is_inside(self.out / path, self.out):
            message = f"`{self.out / path}` leads outside the output folder"
            raise fault(message, hint="remove the link, or use --out")
        return self.out / path

    def holds(self, written: Written) -> bool:
        """Whether a file is as we left it."""
        try:
            return self._digest(written.path) == written.digest
        except OSError:
            return False

    def ledger(self) -> Ledger:
        return self._records.ledger()

    def add(self, name: str, artifacts: Sequence[Artifact], origin: Origin) -> None:
        """Write one group in place of the last of that name."""
        self.commit(lambda ledger: ledger | {name: group_of(artifacts, origin)}, artifacts)

    def commit(
        self,
        update: Callable[[Ledger], Ledger],
        artifacts: Iterable[Artifact],
        adopted: Iterable[Written] = (),
    ) -> Cleanup:
        """Bring the folder to the state that `update` makes of the ledger, or change nothing.

        A group with no files is dropped.
        `artifacts` are the new files. `adopted` are files known to be ours without a record.
        """
        contents = {artifact.path: artifact.data for artifact in artifacts}
        with self._explaining_errors(), self._locked():
            before = self.ledger()
            recorded = [*files_of(before), *adopted]
            after = update({n: g for n, g in before.items() if not n.startswith(_UNFINISHED)})
            after = self._reconciled(after, recorded, contents)
            kept = {file.path for file in files_of(after)}
            cleanup = self._cleanup([file for file in recorded if file.path not in kept])
            writes = self._writes(contents, recorded, cleanup.removed)
            # If the process is killed midway, the records must list the old files and the new.
            unfinished = {
                f"{_UNFINISHED}{digest(repr(group).encode())}": group.outdated()
                for group in after.values()
                if any(file.path in writes for file in group.files)
            }
            during = before | unfinished
            self._apply(during, after, dict.fromkeys(cleanup.removed) | writes)
        return cleanup

    def _reconciled(
        self, ledger: Ledger, recorded: Sequence[Written], contents: Mapping[str, bytes]
    ) -> Ledger:
        """Groups share files, such as pictures. Each lists the version that will be on the disk."""
        versions: dict[str, list[Written]] = {}
        for file in recorded:
            versions.setdefault(file.path, []).append(file)
        new = {path: digest(data) for path, data in contents.items()}

        def version(file: Written) -> Written:
            if file.path in new:
                return replace(file, digest=new[file.path])
            known = versions.get(file.path, [])
            return next(filter(self.holds, known), file) if len(known) > 1 else file

        reconciled = {}
        for name, group in ledger.items():
            files = tuple(map(version, group.files))
            if any(file.path in new or os.path.lexists(self.out / file.path) for file in files):
                is_same = files == group.files
                reconciled[name] = group if is_same else replace(group, files=files).outdated()
        return reconciled

    def _cleanup(self, unwanted: Sequence[Written]) -> Cleanup:
        removed = {file.path for file in unwanted if self._digest(file.path) == file.digest}
        present = {file.path for file in unwanted if os.path.lexists(self.out / file.path)}
        return Cleanup(sorted(removed), sorted(present - removed))

    def _writes(
        self, contents: Mapping[str, bytes], recorded: Sequence[Written], removed: Sequence[str]
    ) -> dict[str, bytes]:
        """The contents that are not in place yet. It refuses to write over a file of the user's."""
        # Where case does not matter, a name that differs only in case is the same file.
        ours = {(file.path.casefold(), file.digest) for file in recorded}
        vacated = {path.casefold() for path in removed}
        writes, refusals = {}, []
        for path, data in contents.items():
            place, present = self.place(path), self._digest(path)
            if present == digest(data) and path.casefold() not in vacated:
                continue
            if os.path.lexists(place) and (path.casefold(), present) not in ours:
                refusals.append(self._refusal(path, recorded))
            writes[path] = data
        if refusals:
            raise BookError(*refusals)
        return writes

    def _refusal(self, path: str, recorded: Sequence[Written]) -> Diagnostic:
        reason = "is not on record as one of our files"
        hint = "rename or move it to keep it, or else delete it; then run this again"
        folder = top_folder(path)
        if any(file.path == path for file in recorded):
            reason = "has been changed since it was built"
        elif folder and not any(top_folder(file.path) == folder for file in recorded):
            # If its record is lost, the folder may hold other old files that we cannot remove.
            hint = f"if `{folder}` is an old build, move that whole folder away; if not, {hint}"
        return Diagnostic(f"`{self.out / path}` {reason}, so nothing was written", hint=hint)

    def _apply(self, during: Ledger, after: Ledger, files: Mapping[str, bytes | None]) -> None:
        """Write the records as `during`, then the files, then the records as `after`."""
        groups = (*during.values(), *after.values())
        # The top record comes last, since one from version 0.1.0 speaks for the other folders.
        folders = sorted({"", *(group.folder for group in groups)}, reverse=True)
        old = {folder: self._records.read(folder) for folder in folders}
        first, last = ({f: encode_record(f, each) for f in folders} for each in (during, after))
        changes = [
            *(self._change(f, record_path(f), first[f]) for f in folders if first[f] != old[f]),
            *(self._change(top_folder(path), path, data) for path, data in files.items()),
            *(self._change(f, record_path(f), last[f]) for f in folders if last[f] != first[f]),
        ]
        apply_all(changes, self.out)
        for folder in folders:
            self._records.keep_spare(folder, last[folder])

    def _change(self, folder: str, path: str, data: bytes | None) -> Change:
        # Each folder has its own staging, so that a killed build leaves no secret in another.
        return Change(self.place(path), data, self.place(posixpath.join(folder, STAGING)))

    def _digest(self, path: str) -> str | None:
        """A file's digest, or None unless it is a plain file inside the output folder."""
        place = self.out / path
        if is_inside(place, self.out) and place.is_file() and not place.is_symlink():
            return digest(place.read_bytes())
        return None

    def _locked(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(self.place(f"{WORKING_FOLDER}/lock"))

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            names = [Path(name) for name in (error.filename, error.filename2) if name]
            place = next((name for name in names if WORKING_FOLDER not in name.parts), self.out)
            hint = "check that the disk has room, and that no viewer holds the file open"
            if isinstance(error, FileNotFoundError) and any(map(is_too_long, names)):
                hint = LONG_PATH_HINT
            raise fault(f"cannot write to `{place}`: {error.strerror}", hint=hint) from error
