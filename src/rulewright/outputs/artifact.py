"""What an output hands back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.typeset.part_pdf import SourceMap


@dataclass(frozen=True)
class Artifact:
    """A finished file. `path` is relative to the book's output folder."""

    path: str
    data: bytes
    pages: int | None = None
    for_gm: bool = False
    page_hashes: tuple[int, ...] = ()
    """If they are known. The preview draws a page again only when its hash changes."""
    sources: SourceMap = list
    """For the preview: where each block on a PDF's pages was typed, if that is known."""
    with_places: bytes = b""
    """For the preview: a web page whose blocks say where they were typed. It is never written."""
