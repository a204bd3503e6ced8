"""The editor beside the preview: opens the source of a block, and saves it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rulewright.bench.editing.passages import (
    has_yaml_comment,
    lines_of,
    may_hide_text,
    may_show_hidden_text,
    passage_around,
    with_passage,
)
from rulewright.bench.editing.source_text import SourceText
from rulewright.bench.editing.writing import (
    FileChange,
    changed_meanwhile,
    source_file,
    writable_file,
)
from rulewright.bench.workspace import workspace_for
from rulewright.diagnostics import BookError, Report, fault
from rulewright.project.locate import Location
from rulewright.project.manifest import Manifest
from rulewright.sources.files import MAX_TEXT_BYTES, Files, beside, digest
from rulewright.sources.yaml_text import YAML_SUFFIXES


@dataclass(frozen=True)
class Shown:
    """What a page of the preview was built from."""

    location: Location
    variant: str
    is_for_gm: bool
    digests: Mapping[str, str]
    """Of each file that a build has read, by its absolute path, as the last good build found it."""


class Opening(Struct, frozen=True):
    view: str
    """The path of the preview's page."""
    path: str
    line: int
    is_whole: bool = False
    """Whether the whole file was asked for, and not just the block."""
    reveals: bool = False
    """Whether the block was asked for even if it holds text for the GM."""


class Saving(Struct, frozen=True):
    view: str
    path: str
    version: str
    """The file's digest when it was opened."""
    first: int
    count: int
    """With `first`, the lines that `text` replaces."""
    text: str


def open_passage(shown: Shown, opening: Opening) -> dict[str, Any]:
    data, source, manifest = _read(shown, opening.path)
    lines, block = lines_of(source), passage_around(source, opening.line - 1)
    is_asked_for = shown.is_for_gm or opening.is_whole or opening.reveals
    if not is_asked_for and (reason := _reason_to_ask(shown, source, data, block, manifest)):
        return {"withheld": reason}
    passage, refusals = range(len(lines)) if opening.is_whole else block, Report()
    with refusals.collecting():
        writable_file(shown.location.root, opening.path)
    return {
        "text": "\n".join(lines[passage.start : passage.stop]),
        "first": passage.start + 1,
        "count": len(passage),
        "version": digest(data),
        "refusal": "\n".join(map(str, refusals)),
    }


def _reason_to_ask(
    shown: Shown, source: SourceText, data: bytes, block: range, manifest: Manifest | None
) -> str:
    """Why a block is not simply shown beside a page for players, if it is not."""
    location = shown.location
    has_gm_copy = manifest is None or any(variant.gm for variant in manifest.variants.values())
    if may_show_hidden_text(source, block):
        return "This passage may hold text that players do not see."
    if has_gm_copy and source.path.startswith(f"{location.tables_folder}/"):
        return "This table may have rows or columns that players do not see."
    if has_gm_copy and has_yaml_comment(source, block):
        return "This passage has a comment, which players do not see."
    is_older = shown.digests[str(Files(location.root).locate(source.path))] != digest(data)
    if is_older and may_hide_text(source.text):
        return "The file has changed since this page was made, so this may be another passage."
    return ""


def passage_change(shown: Shown, saving: Saving) -> FileChange:
    data, source, _ = _read(shown, saving.path)
    if digest(data) != saving.version:
        raise changed_meanwhile([saving.path])
    passage = range(saving.first - 1, saving.first - 1 + saving.count)
    if not 0 <= passage.start < passage.stop <= len(lines_of(source)):
        raise fault(f"`{saving.path}` has no such lines")
    return FileChange(
        shown.location.root, saving.path, data, with_passage(source, passage, saving.text)
    )


def _read(shown: Shown, path: str) -> tuple[bytes, SourceText, Manifest | None]:
    """A file's bytes and text, and the book's manifest unless that has an error."""
    files = Files(shown.location.root)
    source_file(files.root, path)
    if str(files.locate(path)) not in shown.digests:
        raise fault(f"`{path}` is not a file that the book reads")
    data, manifest, encoding = files.read_bytes(path, limit=MAX_TEXT_BYTES), None, None
    with suppress(BookError):
        book = workspace_for(shown.location, "").baseline.book
        manifest = book.manifest
        encodings = {
            beside(table.name.source.path, table.spec.file): table.spec.encoding
            for table in book.rules.tables.values()
            if table.spec.file
        }
        is_chapter = not path.lower().endswith((*YAML_SUFFIXES, ".csv", ".tsv"))
        encoding = manifest.encoding if is_chapter else encodings.get(path)
    return data, SourceText.decode(path, data, encoding or "utf-8"), manifest
