"""What an output hands back."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Artifact:
    """A finished file. `path` is relative to the book's output folder."""

    path: str
    data: bytes
    pages: int | None = None
    for_gm: bool = False
    page_hashes: tuple[int, ...] = ()
    """If they are known. The preview draws a page again only when its hash changes."""
