"""What the preview shows: its own last good files, and its last build's diagnostics.

The files are held in memory, so that nothing done to the output folder changes what is shown.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from secrets import token_hex
from typing import Any

from rulewright.bench.editor import Shown
from rulewright.diagnostics import Report
from rulewright.outputs.artifact import Artifact
from rulewright.pipeline.build import BuildResult
from rulewright.project.locate import Location
from rulewright.sources.files import Observations, digest
from rulewright.typeset.part_pdf import SourceMap

LONGEST_WAIT = 1.0
"""In seconds. A browser that is in sight asks for news at least this often."""


@dataclass(frozen=True)
class BuiltFile:
    data: bytes
    digest: str
    pages: int | None
    page_hashes: tuple[int, ...] = ()
    sources: SourceMap = field(default=list, compare=False)
    with_places: bytes = b""

    @classmethod
    def of(cls, artifact: Artifact, data: bytes) -> BuiltFile:
        hashes, sources = artifact.page_hashes, artifact.sources
        return cls(data, digest(data), artifact.pages, hashes, sources, artifact.with_places)

    @cached_property
    def version(self) -> str:
        """It also changes when a web page's blocks move to other lines of their files."""
        return digest(self.with_places) if self.with_places else self.digest

    @property
    def page_versions(self) -> list[str]:
        """For each page, a string that changes whenever its picture may have."""
        return [f"{each:x}" for each in self.page_hashes] or [self.digest] * (self.pages or 0)


@dataclass(frozen=True)
class Snapshot:
    """The files and diagnostics at one moment. It never changes, so threads can share it."""

    files: Mapping[str, BuiltFile] = field(default_factory=dict)
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    is_building: bool = True
    tag: str = field(default_factory=token_hex, init=False, compare=False)
    """Differs for each snapshot."""

    @property
    def views(self) -> list[str]:
        """The paths that can be shown: PDFs and web pages."""
        return sorted(p for p, file in self.files.items() if file.pages or p.endswith(".html"))

    def version(self, path: str) -> str:
        """A string that changes whenever the browser should reload `path`."""
        if path not in self.files:
            return "absent" if path or not self.files else "present"
        if path.endswith(".pdf"):
            return self.files[path].digest
        site = f"{path.rpartition('/')[0]}/"
        digests = sorted(file.version for p, file in self.files.items() if p.startswith(site))
        return digest("".join(digests).encode())

    def status(self, path: str) -> dict[str, Any]:
        """The reply to the script that polls from the view of `path`."""
        return {
            "tag": self.tag,
            "version": self.version(path),
            "pages": self.files[path].page_versions if path in self.files else [],
            "errors": self.errors,
            "warnings": self.warnings,
            "building": self.is_building,
            "views": self.views,
        }


class PreviewState:
    """Holds the current snapshot. The building thread replaces it, and the server's read it."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self._changed = threading.Condition()
        self._groups: dict[str, str] = {}
        """For each file's path, the group that it was built in."""
        self._for_gm: dict[str, bool] = {}
        self._digests: dict[str, str] = {}
        self._last_asked: dict[str, float] = {}

    def _publish(self, snapshot: Snapshot) -> None:
        with self._changed:
            if snapshot != self.snapshot:
                self.snapshot = snapshot
                self._changed.notify_all()

    def wait(self, view: str, tag: str, seconds: float) -> Snapshot:
        """For a browser that shows `view`: the snapshot after this tag, if it comes soon."""
        with self._changed:
            self._last_asked[view] = time.monotonic()
            self._changed.wait_for(lambda: self.snapshot.tag != tag, seconds)
            return self.snapshot

    def views_in_sight(self) -> list[str]:
        with self._changed:
            since = time.monotonic() - 2 * LONGEST_WAIT
            self._last_asked = {view: at for view, at in self._last_asked.items() if at > since}
            return list(self._last_asked)

    def groups_in_sight(self) -> list[str]:
        """Those of the PDFs that a browser is showing."""
        views = (view for view in self.views_in_sight() if view.endswith(".pdf"))
        return list(dict.fromkeys(filter(None, map(self._groups.get, views))))

    def shown(self, view: str, locations: Sequence[Location]) -> Shown | None:
        """What a page was built from."""
        if group := self._groups.get(view):
            book, variant, _, _ = group.rsplit("/", 3)
            for location in (location for location in locations if location.id == book):
                return Shown(location, variant, self._for_gm.get(group, False), self._digests)
        return None

    def _note_sources(self, observed: Observations, is_shown: bool) -> None:
        read = {q.removeprefix("bytes:"): v for q, v in observed.items() if q.startswith("bytes:")}
        self._digests = self._digests | read if is_shown else read | self._digests

    def set_current(self, is_current: bool) -> None:
        self._publish(replace(self.snapshot, is_building=not is_current))

    def show_early(self, artifacts: Sequence[Artifact]) -> None:
        """Show some files before the build that will write them."""
        files = {artifact.path: BuiltFile.of(artifact, artifact.data) for artifact in artifacts}
        self._publish(replace(self.snapshot, files={**self.snapshot.files, **files}))

    def update(self, result: BuildResult, report: Report, is_last: bool) -> None:
        """Show a build's result. Older files stay only if it failed, or more builds follow it."""
        old = self.snapshot.files
        files = dict(old) if report.errors or not is_last else {}
        errors, warnings = ([str(d) for d in found] for found in (report.errors, report.warnings))
        for written in result.written:
            file, made = old.get(written.path), result.made.get(written.path)
            if file is None or file.digest != written.digest:
                with suppress(OSError):
                    data = (result.out / written.path).read_bytes()
                    file = BuiltFile.of(made or Artifact(written.path, data, written.pages), data)
            elif made:
                file = replace(file, sources=made.sources, with_places=made.with_places)
            if file and file.digest == written.digest:
                files[written.path] = file
            else:
                errors.append(f"another program changed `{written.path}`; save a change to rebuild")
        self._groups |= {f.path: name for name, own in result.groups.items() for f in own.files}
        self._for_gm |= {name: group.for_gm for name, group in result.groups.items()}
        self._note_sources(result.observed, is_shown=not report.errors)
        self._publish(Snapshot(files, tuple(errors), tuple(warnings)))
