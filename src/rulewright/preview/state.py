"""What the preview shows: its own last good files, and its last build's diagnostics.

The files are held in memory, so that nothing done to the output folder changes what is shown.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.diagnostics import Report
from rulewright.pipeline.build import BuildResult
from rulewright.sources.files import digest


@dataclass(frozen=True)
class BuiltFile:
    data: bytes
    digest: str
    pages: int | None


@dataclass(frozen=True)
class Snapshot:
    """The files and diagnostics at one moment. It never changes, so threads can share it."""

    files: Mapping[str, BuiltFile] = field(default_factory=dict)
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    is_building: bool = True

    @property
    def views(self) -> list[str]:
        """The paths that can be shown: PDFs and web pages."""
        return sorted(p for p, file in self.files.items() if file.pages or p.endswith(".html"))

    def version(self, path: str) -> str:
        """A string that changes whenever the browser should reload `path`."""
        if path not in self.files:
            return "absent" if path or not self.views else "present"
        if path.endswith(".pdf"):
            return self.files[path].digest
        site = f"{path.rpartition('/')[0]}/"
        digests = sorted(file.digest for p, file in self.files.items() if p.startswith(site))
        return digest("".join(digests).encode())

    def status(self, path: str) -> dict[str, Any]:
        """The reply to the script that polls from the view of `path`."""
        return {
            "version": self.version(path),
            "errors": self.errors,
            "warnings": self.warnings,
            "building": self.is_building,
            "views": self.views,
        }


class PreviewState:
    """Holds the current snapshot. The building thread replaces it, and the server's read it."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()

    def set_current(self, is_current: bool) -> None:
        self.snapshot = replace(self.snapshot, is_building=not is_current)

    def update(self, result: BuildResult, report: Report, is_last: bool) -> None:
        """Show a build's result. Older files stay only if it failed, or more builds follow it."""
        old = self.snapshot.files
        files = dict(old) if report.errors or not is_last else {}
        errors, warnings = ([str(d) for d in found] for found in (report.errors, report.warnings))
        for written in result.written:
            file = old.get(written.path)
            if file is None or file.digest != written.digest:
                with suppress(OSError):
                    data = (result.out / written.path).read_bytes()
                    file = BuiltFile(data, digest(data), written.pages)
            if file and file.digest == written.digest:
                files[written.path] = file
            else:
                errors.append(f"another program changed `{written.path}`; save a change to rebuild")
        self.snapshot = Snapshot(files, tuple(errors), tuple(warnings))
