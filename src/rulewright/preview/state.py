"""What the preview shows: the last good files, and the last build's diagnostics."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from typing import Any

from rulewright.diagnostics import Report
from rulewright.pipeline.store import Store, Written
from rulewright.sources.files import digest


@dataclass(frozen=True)
class Snapshot:
    files: dict[str, Written] = field(default_factory=dict)
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    is_building: bool = True

    def version(self, path: str) -> str:
        """Changes when the view of `path` should be loaded again."""
        if path.endswith(".pdf") or path == "index.html" or path not in self.files:
            return self.files[path].digest if path in self.files else f"{len(self.files)} files"
        site = path.rpartition("/")[0]
        return digest(
            "".join(f.digest for p, f in self.files.items() if p.startswith(site)).encode()
        )

    def message(self, path: str) -> dict[str, Any]:
        """What the script on the view of `path` is told."""
        return {
            "version": self.version(path),
            "errors": self.errors,
            "warnings": self.warnings,
            "building": self.is_building,
            "views": [
                p for p, f in self.files.items() if "/" in p and (f.pages or p.endswith(".html"))
            ],
        }


class State:
    """Written by the building thread, and read by the server's."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.snapshot = Snapshot(self._files())
        self._changed = threading.Condition()

    def _files(self) -> dict[str, Written]:
        files = (file for group in self.store.ledger().values() for file in group)
        return {file.path: file for file in sorted(files, key=lambda file: file.path)}

    def update(self, report: Report, is_building: bool) -> None:
        errors, warnings = (tuple(map(str, found)) for found in (report.errors, report.warnings))
        with self._changed:
            self.snapshot = Snapshot(self._files(), errors, warnings, is_building)
            self._changed.notify_all()

    def after(self, seen: Snapshot | None, seconds: float) -> Snapshot:
        """The next snapshot, or the same one if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot is not seen, seconds)
            return self.snapshot
