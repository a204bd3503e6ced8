"""Writes the author's files: all of them or none, and never over a change that is not ours."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from rulewright.diagnostics import BookError, fault
from rulewright.project.locate import MARKDOWN_SUFFIXES, project_root
from rulewright.sources.files import BUNDLED, Files
from rulewright.sources.spreadsheet import WORKBOOK_SUFFIXES
from rulewright.sources.yaml_text import YAML_SUFFIXES

SOURCE_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", *YAML_SUFFIXES, ".csv", ".tsv")


@dataclass(frozen=True)
class FileChange:
    root: Path
    path: str
    before: bytes
    after: bytes

    def reversed(self) -> FileChange:
        return replace(self, before=self.after, after=self.before)


def source_file(root: Path, path: str) -> Path:
    """Where one of a project's text files really is. Raises for any other path."""
    files = Files(root)
    real = Path(os.path.realpath(files.locate(path)))
    if any(
        n.startswith(".") for n in (*PurePosixPath(path).parts, *real.relative_to(files.root).parts)
    ):
        raise fault(f"`{path}` is a hidden file")
    if real.suffix.lower() in WORKBOOK_SUFFIXES:
        hint = "make the change in your spreadsheet program"
        raise fault(f"`{path}` is a workbook, which Rulewright cannot write", hint=hint)
    if real.suffix.lower() not in SOURCE_SUFFIXES:
        raise fault(f"`{path}` is not a chapter, a YAML file or a table")
    return real


def writable_file(root: Path, path: str) -> Path:
    real = source_file(root, path)
    if _is_bundled(real):
        hint = "copy the game into a project of your own, with `rulewright new DIR --from GAME`"
        raise fault(f"`{path}` comes with Rulewright, and is never changed", hint=hint)
    if real.exists() and not os.access(real, os.W_OK):
        raise fault(f"`{path}` is read-only")
    return real


def _is_bundled(file: Path) -> bool:
    """The games of a checkout are the project of somebody who is working in it."""
    is_checkout = (BUNDLED / "pyproject.toml").is_file()
    if is_checkout and project_root(Path.cwd()) == BUNDLED:
        return False
    return any(file.is_relative_to(BUNDLED / name) for name in ("content", "tables", "templates"))


def changed_meanwhile(paths: Sequence[str]) -> BookError:
    names = ", ".join(f"`{path}`" for path in paths)
    return fault(f"{names} {'have' if paths[1:] else 'has'} changed meanwhile; nothing was written")


def commit(changes: Sequence[FileChange]) -> None:
    targets = [writable_file(change.root, change.path) for change in changes]
    if len(set(targets)) < len(targets):
        raise fault("two of these files are links to the same one", hint="keep one at a time")
    with ExitStack() as temporaries:
        # The old text is written out too, so that going back needs no room on the disk.
        staged = [
            [_stage(target, data, temporaries) for data in (change.after, change.before)]
            for change, target in zip(changes, targets, strict=True)
        ]
        pairs = zip(changes, targets, strict=True)
        if stale := [c.path for c, at in pairs if not at.is_file() or at.read_bytes() != c.before]:
            raise changed_meanwhile(stale)
        with ExitStack() as rollback:
            for (new, old), target in zip(staged, targets, strict=True):
                new.replace(target)
                rollback.callback(old.replace, target)
            rollback.pop_all()


def _stage(target: Path, data: bytes, temporaries: ExitStack) -> Path:
    """A hidden file beside the target, with its permissions."""
    handle, name = tempfile.mkstemp(".tmp", ".rulewright-", target.parent)
    temporaries.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(handle, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(handle)
    if target.exists():
        shutil.copymode(target, name)
    return Path(name)
